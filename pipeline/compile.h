/* Writes one function of a file as standalone C. */
#pragma once

#include "pipeline/instance.h"

typedef struct {
  Text header_path, weights_path;
  Text flags; /* that the C file is fastest with */
  uint32_t made_up_weights;
} CompileReport;

/* `output` ends in ".c"; the header and the weights go beside it. Free the report even after a failure. */
bool compile_file(const char *path, const char *output, const InstanceOptions *options, CompileReport *report,
                  Diag *diag);
void compile_report_free(CompileReport *report);
