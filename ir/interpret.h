/* The plain interpreter: the oracle for the rules and the kernels.
 *
 * Whatever is computed from an undefined element is undefined, except the side of a select not taken.
 * What could stop a real run is a fault, reported as an error: sizes that disagree, a position out of
 * bounds, a failed assert, a division by zero, or an undefined divisor, position or assertion. */
#pragma once

#include "base/diag.h"
#include "ir/program.h"
#include "ir/tensor.h"

/* Gives an element of an operand, at a position within its bounds. False passes a fault on. */
typedef struct {
  bool (*read)(void *context, uint32_t operand, const int64_t *position, Cell *cell);
  void *context;
} OperandReader;

/* An op with its sizes made concrete. It owns nothing. */
typedef struct {
  const Ir *ir;
  OpId id;
  const Op *op;
  const Symbols *symbols;
  OperandReader reader;
  const Tensor *const *tensors; /* what the reader reads, if the operands exist as a whole; otherwise NULL */
  Diag *diag;
  Extents shape, operands[IR_MAX_OPERANDS];
} Evaluation;

/* Checks that the op's sizes fit each other. The op must not be an input or a constant. */
bool interpret_begin(Evaluation *evaluation, const Ir *ir, OpId op, const Symbols *symbols,
                     OperandReader reader, Diag *diag);
/* One element of the result, reading only what it depends on, so tensors need not exist as a whole. */
bool interpret_element(const Evaluation *evaluation, const int64_t *position, Cell *cell);

/* The whole result, for the caller to free. A scalar is a tensor of rank 0. */
bool interpret_op(const Ir *ir, OpId op, const Symbols *symbols, const Tensor *const *operands,
                  Tensor *result, Diag *diag);

/* Takes a tensor for each of Program.inputs, and on success gives one for each root, for the caller to
 * free. A constant without data is filled with values seeded by its number. */
bool interpret_program(const Ir *ir, const Program *program, const Tensor *inputs, Tensor *results,
                       Diag *diag);
