/* The options of every command that writes optimized programs. */
#pragma once

#include "cli/command.h"
#include "pipeline/optimize_file.h"

extern const Option OUTPUT_OPTIONS[];

bool output_settings_check(const OutputSettings *settings, Diag *diag);
