/* Uses the size equalities that a program's casts and ops assert, to replace symbols by what they equal.
 * An assertion reaches back to a symbol's input only if no side effect lies between the two. */
#pragma once

#include "ir/program.h"

/* A program whose assertions contradict each other is left as it is. */
void unify_sizes(Ir *ir, Program *program);
