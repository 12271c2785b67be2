/* From the bytes of an MLIR file to those of its optimized form. */
#pragma once

#include "pipeline/optimize.h"

typedef struct {
  OptimizeOptions optimize;
  bool split_input;   /* each part between `// -----` lines is a module of its own */
  bool split_prepare; /* as export_split_prepare */
  ModuleFormat format;
} OptimizeFileOptions;

/* Appends the result. The source's text must be followed by a zero byte. */
bool optimize_source(Workspace *workspace, const Source *source, const OptimizeFileOptions *options,
                     Text *output, OptimizeReport *report, Diag *diag);
/* Either path may be "-". After a failure the output file is as it was. */
bool optimize_file(Workspace *workspace, const char *input, const char *output,
                   const OptimizeFileOptions *options, OptimizeReport *report, Diag *diag);

/* Appends the report as JSON, with costs in the given unit. */
void optimize_report_json(const OptimizeReport *report, const char *unit, Text *out);
