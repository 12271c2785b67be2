/* Standard error as the user sees it: errors, the progress line and Ctrl-C. */
#pragma once

#include "base/diag.h"

/* Call once, before a command runs. */
void terminal_start(void);

/* Erases the progress line and prints the errors, in colour on a terminal unless NO_COLOR is set. */
void terminal_print_errors(const Diag *diag);
