#include "ir/corner.h"

#include "ir/tiling.h"

bool corner_is_cut_by(Ir *ir, const Op *op) {
  Box box;
  PermutationId unused;
  if (op->kind == OP_UNPACK)
    tiling_open(ir, op, &box, &unused);
  else if (op->kind == OP_SLICE)
    box_open(ir, op, &box);
  else
    return false;
  return box_starts_at_origin(&box) && !box_is_contiguous(&box);
}

/* The value whose memory this one may take over, or NO_VALUE. */
static ValueId memory_source(Ir *ir, const Program *program, ValueId value) {
  const Op *op = program_op(program, ir, value);
  if (op->kind == OP_RESHAPE || op->kind == OP_CAST || op->kind == OP_SLICE)
    return program_operand(program, value, 0);
  if (op->kind == OP_INSERT) return program_operand(program, value, 1);
  uint32_t init = op->kind == OP_GENERIC ? op->generic.outputs[op->generic.selected].init : IR_NONE;
  return init == IR_NONE ? program_value(program, value)->destination : program_operand(program, value, init);
}

bool corner_holds(Ir *ir, const Program *program, ValueId value, bool lowers_unpacks) {
  for (; !SAME(value, NO_VALUE); value = memory_source(ir, program, value)) {
    const Op *op = program_op(program, ir, value);
    if ((op->kind == OP_SLICE || lowers_unpacks) && corner_is_cut_by(ir, op)) return true;
  }
  return false;
}
