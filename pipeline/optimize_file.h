/* From the bytes of an MLIR file to those of its optimized form. */
#pragma once

#include "pipeline/optimize.h"

typedef struct {
  OptimizeOptions optimize;
  bool split_input;   /* each part between `// -----` lines is a module of its own */
  bool split_prepare; /* as export_split_prepare */
  ModuleFormat format;
} OptimizeFileOptions;

/* The form of the output, as a user spells it. */
typedef struct {
  bool split_input, bytecode, lower_packs, split_prepare;
} OutputSettings;

OptimizeFileOptions optimize_file_options(const OptimizeOptions *optimize, const OutputSettings *settings);

/* Rewrites a valid module, and verifies it. */
bool optimize_in_place(Workspace *workspace, Module *module, const char *name,
                       const OptimizeFileOptions *options, OptimizeReport *report, Diag *diag);
/* Frees `text` as early as it can, and appends the result. */
bool optimize_text(Workspace *workspace, const char *name, Text *text, const OptimizeFileOptions *options,
                   Text *output, OptimizeReport *report, Diag *diag);
/* Either path may be "-". After a failure the output file is as it was. */
bool optimize_file(Workspace *workspace, const char *input, const char *output,
                   const OptimizeFileOptions *options, OptimizeReport *report, Diag *diag);

/* Appends the report as JSON, with costs in the given unit. */
void optimize_report_json(const OptimizeReport *report, const char *unit, Text *out);
