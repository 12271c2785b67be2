#include "kernels/group.h"

#include "ir/box.h"
#include "kernels/lower.h"

uint32_t group_init_operand(const Ir *ir, OpId main) {
  const Op *op = op_at(ir, main);
  const Generic *generic = &op->generic;
  if (op->kind != OP_GENERIC || generic->output_count != 1 || !generic->reductions ||
      lower_reduced_loops(ir, generic) == IR_NONE)
    return IR_NONE;
  return generic->outputs[0].init;
}

static bool is_elementwise(const Ir *ir, const Op *op) {
  const Generic *generic = &op->generic;
  return op->kind == OP_GENERIC && generic->output_count == 1 && !lower_reduced_loops(ir, generic) &&
         !body_may_trap(body_at(ir, generic->body));
}

static uint32_t operands_in(const Ir *ir, OpId op) {
  return op.at == IR_NONE ? 0 : op_at(ir, op)->operand_count;
}

static bool is_one_kernel(Ir *ir, const Group *group) {
  uint32_t operand_count =
      operands_in(ir, group->main) + operands_in(ir, group->init) + operands_in(ir, group->epilogue);
  if (group_init_operand(ir, group->main) == IR_NONE || operand_count > GROUP_MAX_OPERANDS) return false;
  Lowering lowering;
  bool lowered = lower_group(ir, group, &lowering);
  vec_free(&lowering.nests);
  return lowered;
}

bool group_accepts_init(Ir *ir, const Group *group, OpId init) {
  const Op *op = op_at(ir, init);
  Group grown = *group;
  grown.init = init;
  return (op->kind == OP_FILL || op->kind == OP_SPLAT || is_elementwise(ir, op)) && is_one_kernel(ir, &grown);
}

bool group_accepts_epilogue(Ir *ir, const Group *group, OpId epilogue, uint32_t operand) {
  const Op *op = op_at(ir, epilogue);
  if (!is_elementwise(ir, op) ||
      !has_bit(body_sources(body_at(ir, op->generic.body), SCALAR_OPERAND), operand))
    return false;

  Group grown = *group;
  grown.epilogue = epilogue;
  grown.epilogue_operand = operand;
  return !lower_repeating_loops(ir, &op->generic, op->operands[operand], op->generic.maps[operand]) &&
         is_one_kernel(ir, &grown);
}

uint32_t group_operands(const Ir *ir, const Group *group, GroupOperand operands[GROUP_MAX_OPERANDS]) {
  const OpId ops[ROLE_COUNT] = {group->main, group->init, group->epilogue};
  const uint32_t inside[ROLE_COUNT] = {group->init.at == IR_NONE ? IR_NONE
                                                                 : group_init_operand(ir, group->main),
                                       IR_NONE, group->epilogue_operand};
  uint32_t count = 0;
  for (GroupRole role = 0; role < ROLE_COUNT; role++)
    for (uint32_t i = 0; i < operands_in(ir, ops[role]); i++)
      if (i != inside[role]) operands[count++] = (GroupOperand){role, i, op_at(ir, ops[role])->operands[i]};
  return count;
}

uint32_t group_results(const Ir *ir, const Group *group, TypeId results[IR_MAX_OUTPUTS]) {
  const Op *op = op_at(ir, group->epilogue.at == IR_NONE ? group->main : group->epilogue);
  results[0] = op->type;
  if (op->kind != OP_GENERIC) return 1;
  for (uint32_t i = 0; i < op->generic.output_count; i++) results[i] = op->generic.outputs[i].type;
  return op->generic.output_count;
}

uint32_t group_buffer_types(const Ir *ir, const Group *group, TypeId types[GROUP_MAX_BUFFERS]) {
  GroupOperand operands[GROUP_MAX_OPERANDS];
  uint32_t count = group_operands(ir, group, operands);
  for (uint32_t i = 0; i < count; i++) types[i] = operands[i].type;
  return count + group_results(ir, group, types + count);
}

static bool is_contiguous(Ir *ir, const Op *slice) {
  Box box;
  box_open(ir, slice, &box);
  return box_is_contiguous(&box);
}

Work group_work(Ir *ir, OpId id) {
  const Op *op = op_at(ir, id);
  switch (op->kind) {
  case OP_INPUT:
  case OP_CONSTANT:
  case OP_SIZE:
  case OP_EMPTY: return WORK_NONE;
  case OP_SPLAT: return type_at(ir, op->type)->is_scalar ? WORK_NONE : WORK_KERNEL;
  case OP_RESHAPE:
  case OP_CAST: return WORK_VIEW;
  case OP_SLICE: return is_contiguous(ir, op) ? WORK_VIEW : WORK_KERNEL;
  case OP_INSERT: return WORK_IN_PLACE;
  default: return WORK_KERNEL;
  }
}

bool group_is_free_view(const Ir *ir, OpId id) {
  const Op *op = op_at(ir, id);
  return op->kind == OP_RESHAPE || (op->kind == OP_CAST && SAME(op->type, op->operands[0]));
}

SizeId group_view_offset(Ir *ir, OpId view) {
  const Op *op = op_at(ir, view);
  return amount_size(ir, op->kind == OP_SLICE ? lower_window_offset(ir, op->operands[0], &op->window)
                                              : amount(0));
}
