/* Generics with several results, of which some are not wanted. */
#include "rules/primitives.h"
#include "rules/uses.h"

static uint32_t needed_outputs(Terms *terms, const Op *op, uint32_t list) {
  uint32_t needed = 0;
  for (uint32_t i = 0; i < op->generic.output_count; i++) {
    uint32_t sibling =
        egraph_lookup(terms->graph, TERM_SOURCE, (uint32_t[]){op_sibling(terms->ir, op, i).at, list});
    needed |= (uint32_t)(sibling != NO_CLASS && uses_of(terms, sibling)) << i;
  }
  return needed;
}

/* A bit for each operand that the chosen outputs are computed from. */
static uint32_t operands_read(const Body *body, uint32_t outputs) {
  bool needed[BODY_MAX_INSTRUCTIONS] = {0};
  uint32_t read = 0;
  for (uint32_t i = 0; i < body->yield_count; i++) needed[body->yields[i]] |= outputs >> i & 1;
  for (uint32_t i = body->count; i--;) {
    const Instruction *instruction = &body->at[i];
    for (uint32_t arg = 0; needed[i] && arg < instruction->arg_count; arg++)
      needed[instruction->args[arg]] = true;
    if (needed[i] && instruction_reads_operand(instruction)) read |= 1U << instruction->source;
  }
  return read;
}

/* An output stays if one that stays reads its running value. */
static uint32_t add_accumulators(const Ir *ir, const Generic *generic, uint32_t outputs) {
  uint32_t read = operands_read(body_at(ir, generic->body), outputs), more = outputs;
  for (uint32_t i = 0; i < generic->output_count; i++)
    if (generic->outputs[i].init != IR_NONE && read >> generic->outputs[i].init & 1) more |= 1U << i;
  return more == outputs ? outputs : add_accumulators(ir, generic, more);
}

/* A bit for each output that stays; fails if all do, or if the selected one does not. */
static uint32_t kept_results(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  if (op->kind != OP_GENERIC || op->generic.output_count < 2) return NO_CLASS;
  uint32_t kept = add_accumulators(terms->ir, &op->generic, needed_outputs(terms, op, a[1]));
  bool drops = kept + 1 != 1U << op->generic.output_count;
  return drops && kept >> op->generic.selected & 1 ? egraph_integer(terms->graph, kept) : NO_CLASS;
}

/* The number that an item gets when only those with a bit are left. */
static uint32_t place_among(uint32_t kept, uint32_t item) {
  return (uint32_t)__builtin_popcount(kept & ((1U << item) - 1));
}

static bool narrow_body(Ir *ir, const Body *body, uint32_t outputs, uint32_t operands, BodyId *id) {
  BodyBuilder builder = {0};
  uint8_t yields[IR_MAX_OUTPUTS];
  for (; builder.body.count < body->count; builder.body.count++) {
    Instruction *instruction = &builder.body.at[builder.body.count];
    *instruction = body->at[builder.body.count];
    if (instruction_reads_operand(instruction))
      instruction->source = place_among(operands, instruction->source);
  }
  for (uint32_t i = 0; i < body->yield_count; i++)
    if (outputs >> i & 1) yields[place_among(outputs, i)] = body->yields[i];
  return body_finish(ir, &builder, yields, place_among(outputs, body->yield_count), id);
}

static uint32_t with_results(Terms *terms, const uint32_t *a) {
  const Op *whole = primitive_op(terms, a[0]);
  const Generic *from = &whole->generic;
  Term term = term_of(terms, a[0], a[1]);
  uint32_t outputs = primitive_position(terms, a[2]), operands = (1U << term.count) - 1;
  for (uint32_t i = 0; i < from->output_count; i++)
    if (!(outputs >> i & 1) && from->outputs[i].init != IR_NONE) operands &= ~(1U << from->outputs[i].init);
  Op op = op_blank(OP_GENERIC, whole->type);
  Generic *to = &op.generic;
  to->loop_count = from->loop_count, to->reductions = from->reductions;
  to->selected = place_among(outputs, from->selected);
  memcpy(to->extents, from->extents, sizeof to->extents);
  for (uint32_t i = 0; i < term.count; i++) {
    if (!(operands >> i & 1)) continue;
    to->maps[op.operand_count] = from->maps[i];
    term.operands[op.operand_count] = term.operands[i];
    op_add_operand(&op, whole->operands[i]);
  }
  for (uint32_t i = 0; i < from->output_count; i++) {
    Output output = from->outputs[i];
    if (output.init != IR_NONE) output.init = place_among(operands, output.init);
    if (outputs >> i & 1) to->outputs[to->output_count++] = output;
  }
  if (!narrow_body(terms->ir, body_at(terms->ir, from->body), outputs, operands, &to->body)) return NO_CLASS;
  return TERM(terms, TERM_SOURCE, op_intern(terms->ir, &op).at,
              term_list(terms, term.operands, op.operand_count));
}

const Primitive RESULT_PRIMITIVES[] = {
    {"kept-results", "OA:i", kept_results},
    {"with-results", "OAi:T", with_results},
    {0},
};
