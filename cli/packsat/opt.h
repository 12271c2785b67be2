#pragma once

#include "cli/command.h"
#include "pipeline/optimize.h"

extern const Command opt_command;

/* Prints the warnings, after the summary if that is wanted. */
void opt_conclude(bool summarize, const Workspace *workspace, const OptimizeReport *report);
