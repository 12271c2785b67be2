/* The list that declares arguments to be weights. */
#pragma once

#include "base/diag.h"

/* Appends the positions of a list such as "0,2-5". NULL is the empty list. */
bool constant_args_parse(const char *list, U32Vec *positions, Diag *diag);
