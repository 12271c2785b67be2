/* Normal forms merge every dimension that they can. Before an op is written out, this gives it shapes that
 * suit its neighbours, so that few reshapes remain and back ends recognize it. */
#pragma once

#include "ir/op.h"
#include "ir/permutation.h"

#define NO_TYPE ((TypeId){IR_NONE})

/* The types that the operands have and that the result is wanted in. Any may be NO_TYPE. */
typedef struct {
  TypeId result, operands[IR_MAX_OPERANDS];
} Neighbours;

/* Both give an op that does the same to the same operands, taken as runs of elements. */
OpId spell_op(Ir *ir, OpId op, const Neighbours *neighbours);
OpId spell_permutation(Ir *ir, Element element, PermutationId permutation, const Neighbours *neighbours);
