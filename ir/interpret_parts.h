/* What the interpreter's files share. */
#pragma once

#include "ir/interpret.h"

static inline int64_t interpret_size(const Evaluation *evaluation, SizeId size) {
  return size_evaluate(evaluation->ir, size, evaluation->symbols);
}

/* Reports "<the op>: error: <reason>" and returns false. */
bool interpret_fault(const Evaluation *evaluation, const char *reason);
/* Reads an operand's element; a position out of bounds is a fault. */
bool interpret_read(const Evaluation *evaluation, uint32_t operand, const int64_t *position, Cell *cell);

/* Whether the sizes of the result, the operands and the attributes fit each other. */
bool interpret_sizes_fit(const Evaluation *evaluation);

bool interpret_generic_element(const Evaluation *evaluation, const int64_t *position, Cell *cell);
bool interpret_generic(const Evaluation *evaluation, Tensor *result);
