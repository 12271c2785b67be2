#include "cost/bytes.h"

enum { OPERATIONS_PER_BYTE = 8, SOFTMAX_OPERATIONS = 5 /* max, subtract, exp, add, divide */ };

/* Whether every result is an element of an operand. Computing which one is not counted as work. */
static bool only_chooses_by_position(const Ir *ir, const Op *op) {
  const Body *body = body_at(ir, op->generic.body);
  bool is_copy[BODY_MAX_INSTRUCTIONS] = {0};
  bool is_data[BODY_MAX_INSTRUCTIONS] = {0};
  for (uint32_t i = 0; i < body->count; i++) {
    const Instruction *instruction = &body->at[i];
    const uint8_t *args = instruction->args;
    for (uint32_t arg = 0; arg < instruction->arg_count; arg++) is_data[i] |= is_data[args[arg]];
    if (instruction->opcode == SCALAR_OPERAND) {
      is_copy[i] = is_data[i] = !type_at(ir, op->operands[instruction->source])->is_scalar;
    } else if (instruction->opcode == SCALAR_EXTRACT) {
      is_copy[i] = !is_data[i];
      is_data[i] = true;
    } else if (instruction->opcode == SCALAR_SELECT) {
      is_copy[i] = !is_data[args[0]] && (is_copy[args[1]] || is_copy[args[2]]);
    }
  }
  for (uint32_t i = 0; i < body->yield_count; i++)
    if (!is_copy[body->yields[i]]) return false;
  return true;
}

static double generic_cost(const Ir *ir, const Op *op, const Symbols *symbols) {
  const Generic *generic = &op->generic;
  if (type_at(ir, op->type)->is_scalar) return 0;
  double written = 0;
  for (uint32_t i = 0; i < generic->output_count; i++)
    written += type_bytes(ir, generic->outputs[i].type, symbols);
  double work = only_chooses_by_position(ir, op) ? 0 : body_work(body_at(ir, generic->body));
  for (uint32_t loop = 0; loop < generic->loop_count; loop++) {
    int64_t extent = size_evaluate(ir, generic->extents[loop], symbols);
    work *= extent > 0 ? (double)extent : 0;
  }
  return written + work / OPERATIONS_PER_BYTE;
}

double bytes_cost(const Ir *ir, OpId id, const Symbols *symbols) {
  const Op *op = op_at(ir, id);
  switch (op->kind) {
  case OP_FILL:
  case OP_PACK:
  case OP_UNPACK:
  case OP_PAD:
  case OP_CONCAT: return type_bytes(ir, op->type, symbols);
  case OP_INSERT: return type_bytes(ir, op->operands[0], symbols);
  case OP_SOFTMAX: {
    double written = type_bytes(ir, op->type, symbols);
    double elements = written / element_bytes(type_at(ir, op->type)->element);
    return written + elements * SOFTMAX_OPERATIONS / OPERATIONS_PER_BYTE;
  }
  case OP_GENERIC: return generic_cost(ir, op, symbols);
  default: return 0;
  }
}
