/* Interprets ops and programs on whole tensors. */
#include "ir/interpret_parts.h"

#include "base/memory.h"

static bool read_tensor(void *context, uint32_t operand, const int64_t *position, Cell *cell) {
  const Tensor *tensor = ((const Tensor *const *)context)[operand];
  *cell = tensor_get(tensor, extents_offset(&tensor->shape, position));
  return true;
}

static bool has_type(const Ir *ir, const Tensor *tensor, TypeId type, const Symbols *symbols) {
  Extents shape = extents_of_type(ir, type, symbols);
  return tensor->element == type_at(ir, type)->element && extents_equals(&tensor->shape, &shape);
}

static bool compute_elements(const Evaluation *evaluation, Tensor *result) {
  *result = tensor_new(type_at(evaluation->ir, evaluation->op->type)->element, evaluation->shape);
  for (int64_t at = 0, count = tensor_count(result); at < count; at++) {
    int64_t position[IR_MAX_RANK] = {0};
    extents_position(&result->shape, at, position);
    Cell cell;
    if (!interpret_element(evaluation, position, &cell)) {
      tensor_free(result);
      return false;
    }
    tensor_set(result, at, cell);
  }
  return true;
}

bool interpret_op(const Ir *ir, OpId op, const Symbols *symbols, const Tensor *const *operands,
                  Tensor *result, Diag *diag) {
  Evaluation evaluation;
  if (!interpret_begin(&evaluation, ir, op, symbols, (OperandReader){read_tensor, (void *)operands}, diag))
    return false;
  evaluation.tensors = operands;
  for (uint32_t i = 0; i < evaluation.op->operand_count; i++)
    if (!has_type(ir, operands[i], evaluation.op->operands[i], symbols))
      return interpret_fault(&evaluation, "an operand has another type than the op states");
  return evaluation.op->kind == OP_GENERIC ? interpret_generic(&evaluation, result)
                                           : compute_elements(&evaluation, result);
}

static int64_t input_symbol(const void *context, const Size *symbol) {
  const Tensor *input = (const Tensor *)context + symbol->input;
  return symbol->kind == SIZE_DIM ? input->shape.dims[symbol->value]
                                  : scalar_to_signed(tensor_get(input, 0).value);
}

static Tensor constant_tensor(const Ir *ir, const Program *program, const Op *op, const Symbols *symbols) {
  Element element = type_at(ir, op->type)->element;
  Extents shape = extents_of_type(ir, op->type, symbols);
  if (!program->constants.at[op->number].has_data)
    return tensor_random(element, shape, FILL_MILD, &(Random){op->number});
  Tensor tensor = tensor_new(element, shape);
  program_read_constant(program, ir, op, tensor.data);
  return tensor;
}

static bool compute_value(const Ir *ir, const Program *program, const Tensor *inputs, ValueId id,
                          Tensor *values, Diag *diag) {
  const Op *op = program_op(program, ir, id);
  Symbols symbols = {input_symbol, inputs};
  if (op->kind == OP_CONSTANT) {
    values[id.at] = constant_tensor(ir, program, op, &symbols);
    return true;
  }
  if (op->kind == OP_INPUT) {
    values[id.at] = tensor_copy(&inputs[op->number]);
    return has_type(ir, &values[id.at], op->type, &symbols) ||
           diag_error(diag, NULL, "input %u has another type than the program states", op->number);
  }
  const Tensor *operands[IR_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) operands[i] = &values[program_operand(program, id, i).at];
  return interpret_op(ir, program_value(program, id)->op, &symbols, operands, &values[id.at], diag);
}

bool interpret_program(const Ir *ir, const Program *program, const Tensor *inputs, Tensor *results,
                       Diag *diag) {
  Tensor *values = NEW(Tensor, program->values.count);
  bool ok = true;
  for (ValueId id = {0}; ok && id.at < program->values.count; id.at++)
    ok = compute_value(ir, program, inputs, id, values, diag);
  for (size_t i = 0; ok && i < program->roots.count; i++)
    results[i] = tensor_copy(&values[program->roots.at[i].value.at]);
  for (size_t i = 0; i < program->values.count; i++) tensor_free(&values[i]);
  free(values);
  return ok;
}
