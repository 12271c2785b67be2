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

/* What a file has become. Free it even after a failure. */
typedef struct {
  Text parts;     /* of a split input */
  Module *module; /* of any other */
  ModuleFormat format;
} Optimized;

/* Frees the input as early as it can. */
bool optimize_view(Workspace *workspace, FileView *input, const OptimizeFileOptions *options,
                   Optimized *result, OptimizeReport *report, Diag *diag);
/* An output that prints the result while it is written. */
FileOutput optimized_output(Optimized *result, const char *path);
void optimized_free(Optimized *result);

/* Takes over `text`, and appends the result. */
bool optimize_text(Workspace *workspace, const char *name, Text *text, const OptimizeFileOptions *options,
                   Text *output, OptimizeReport *report, Diag *diag);

/* Either may be "-". */
typedef struct {
  const char *program;
  const char *report; /* may be NULL */
} OutputPaths;

bool optimize_may_write(const Store *store, const OutputPaths *paths, Diag *diag);
/* After a failure of this or the next, both files are as they were. */
bool optimize_write(const Workspace *workspace, Optimized *result, const OptimizeReport *report,
                    const OutputPaths *paths, Diag *diag);
bool optimize_file(Workspace *workspace, const char *input, const OutputPaths *paths,
                   const OptimizeFileOptions *options, OptimizeReport *report, Diag *diag);
