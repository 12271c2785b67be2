/* Checks each step from a program to its optimized form, by evaluating both sides at sampled positions. */
#pragma once

#include "pipeline/optimize.h"

/* Adds to the report's counts of steps. The error for a wrong step names its rule, and has `subject`. */
bool verify_steps(Optimization *optimization, const char *subject, OptimizeReport *report, Diag *diag);
