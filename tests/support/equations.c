#include "tests/support/equations.h"

#include "ir/tiling.h"

uint32_t equations_name(Equations *equations) { return equations->name_count++; }

void equations_state(Equations *equations, uint32_t name, OpId op, const uint32_t *operands) {
  Equation equation = {.name = name, .op = op};
  for (uint32_t i = 0; operands && op.at != IR_NONE && i < op_at(equations->ir, op)->operand_count; i++)
    equation.operands[i] = operands[i];
  vec_push(&equations->list, equation);
}

uint32_t equations_apply(Equations *equations, OpId op, const uint32_t *operands) {
  uint32_t name = equations_name(equations);
  equations_state(equations, name, op, operands);
  return name;
}

uint32_t equations_random(Equations *equations, TypeId type) {
  Op input = op_blank(OP_INPUT, type);
  input.number = equations->name_count;
  return equations_apply(equations, op_intern(equations->ir, &input), NULL);
}

uint32_t equations_permute(Equations *equations, Element element, PermutationId permutation,
                           uint32_t source) {
  Ir *ir = equations->ir;
  if (permutation_is_identity(ir, permutation)) return source;
  return equations_apply(equations, tiling_transpose(ir, element, permutation_at(ir, permutation)), &source);
}

void equations_equate(Equations *equations, TypeId type, uint32_t name, uint32_t other) {
  equations_state(equations, name, op_simple(equations->ir, OP_RESHAPE, type, &type), &other);
}
