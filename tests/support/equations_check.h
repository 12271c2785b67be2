/* The half of equations.h that runs the interpreter. */
#pragma once

#include "ir/program.h"

typedef struct {
  uint32_t name;
  OpId op; /* IR_NONE for an undefined scalar of any type */
  uint32_t operands[IR_MAX_OPERANDS];
  bool given; /* data on which this one faults proves nothing */
} Equation;

typedef struct {
  Ir *ir;
  const Symbols *symbols;
  const Program *program; /* for the data of constants */
  bool rounds;            /* floats may differ as a reordered sum does */
  uint32_t name_count;
  Vec(Equation) list;
} Equations;

/* Fails the test, naming `context`, unless they hold on plain data and on corner values. Frees the list, and
 * returns whether any data got through the given equations. */
bool equations_check(Equations *equations, uint64_t seed, const char *context);
