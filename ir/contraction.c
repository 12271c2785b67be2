#include "ir/contraction.h"

static bool is_conversion(const Instruction *instruction) {
  return instruction->opcode >= SCALAR_EXTF && instruction->opcode <= SCALAR_UITOFP;
}

static const Instruction *unconverted(const Body *body, const Instruction *instruction) {
  while (is_conversion(instruction)) instruction = &body->at[instruction->args[0]];
  return instruction;
}

/* The tensor operand behind one factor of the product, or IR_NONE. */
static uint32_t factor_operand(const Ir *ir, const Op *op, const Body *body, uint8_t factor) {
  const Instruction *read = unconverted(body, &body->at[factor]);
  if (read->opcode == SCALAR_SUBI) {
    const Instruction *zero_point = unconverted(body, &body->at[read->args[1]]);
    bool uniform =
        zero_point->opcode == SCALAR_CONSTANT ||
        (zero_point->opcode == SCALAR_OPERAND && type_at(ir, op->operands[zero_point->source])->is_scalar);
    if (!uniform) return IR_NONE;
    read = unconverted(body, &body->at[read->args[0]]);
  }
  if (read->opcode != SCALAR_OPERAND || type_at(ir, op->operands[read->source])->is_scalar) return IR_NONE;
  return read->source;
}

static bool match_body(const Ir *ir, const Op *op, Contraction *found) {
  const Body *body = body_at(ir, op->generic.body);
  const Instruction *sum = &body->at[body->yields[0]];
  if ((sum->opcode != SCALAR_ADDF && sum->opcode != SCALAR_ADDI) || body_may_trap(body)) return false;
  bool product_first = body->at[sum->args[0]].opcode != SCALAR_OPERAND;
  const Instruction *product = &body->at[sum->args[!product_first]],
                    *total = &body->at[sum->args[product_first]];
  if (total->opcode != SCALAR_OPERAND || total->source != found->init) return false;
  if (product->opcode != SCALAR_MULF && product->opcode != SCALAR_MULI) return false;
  uint32_t a = factor_operand(ir, op, body, product->args[0]),
           b = factor_operand(ir, op, body, product->args[1]);
  found->lhs = a < b ? a : b;
  found->rhs = a < b ? b : a;
  return found->rhs != IR_NONE && a != b && a != found->init && b != found->init;
}

/* A window of one position does not slide. */
static uint32_t sliding_loops(const Ir *ir, const Generic *generic, uint32_t operand) {
  const Map *map = map_at(ir, generic->maps[operand]);
  uint32_t sliding = 0;
  for (const Access *access = map->at; access < map->at + map->rank; access++) {
    uint32_t loops = 0;
    for (const AccessTerm *term = access->terms; term < access->terms + access->term_count; term++)
      if (!size_is(ir, generic->extents[term->loop], 1)) loops |= 1U << term->loop;
    if (loops & (loops - 1)) sliding |= loops;
  }
  return sliding;
}

bool contraction_match(const Ir *ir, const Op *op, Contraction *contraction) {
  const Generic *generic = &op->generic;
  if (op->kind != OP_GENERIC || generic->output_count != 1 || !generic->reductions) return false;
  Contraction found = {.init = generic->outputs[0].init, .k = generic->reductions};
  if (found.init == IR_NONE || !match_body(ir, op, &found)) return false;
  if (sliding_loops(ir, generic, found.rhs)) {
    uint32_t image = found.rhs;
    found.rhs = found.lhs;
    found.lhs = image;
  }
  const Map *image = map_at(ir, generic->maps[found.lhs]), *filter = map_at(ir, generic->maps[found.rhs]);
  uint32_t lhs = map_loops(image), rhs = map_loops(filter),
           out = map_loops(map_at(ir, generic->outputs[0].map));
  uint32_t parallel = ((1U << generic->loop_count) - 1) & ~found.k;
  if (sliding_loops(ir, generic, found.rhs) || out != parallel || (lhs & rhs & found.k) != found.k)
    return false;
  found.batch = parallel & lhs & rhs;
  found.m = parallel & ~rhs;
  found.n = parallel & rhs & ~lhs;
  found.window = found.k & sliding_loops(ir, generic, found.lhs);
  *contraction = found;
  return true;
}
