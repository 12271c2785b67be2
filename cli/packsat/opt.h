#pragma once

#include "cli/command.h"
#include "pipeline/optimize.h"

extern const Command opt_command;

/* Writes the report and the summary of an optimization that went `fine`, and the warnings of any. */
bool opt_conclude(bool fine, const Workspace *workspace, const OptimizeReport *report,
                  const char *report_path, bool quiet, Diag *diag);
