#include "rules/terms.h"

Stage term_stage(const Terms *terms, const Term *term) {
  if (term->kind == TERM_JUNK || term->kind == TERM_UNDEFINED) return STAGE_UNIFORM;
  if (term->kind == TERM_PERMUTE || term->kind == TERM_FORGET)
    return facts_of(terms, term->operands[0]).stage;
  const Op *op = op_at(terms->ir, term->op);
  if (op->kind == OP_INPUT)
    return terms->program->inputs.at[op->number].is_weight ? STAGE_WEIGHT : STAGE_CALL;
  Stage stages[IR_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) stages[i] = facts_of(terms, term->operands[i]).stage;
  return op_stage(terms->ir, op, stages);
}

uint32_t term_epoch(Terms *terms, const Term *term) {
  uint32_t epoch =
      term->op.at == IR_NONE ? 0 : program_op_epoch(terms->program, terms->ir, term->op, &terms->op_epochs);
  if (term->kind == TERM_PERMUTE) {
    const Shape *factors = &permutation_at(terms->ir, term->permutation)->source;
    for (uint32_t i = 0; i < factors->rank; i++)
      epoch = program_size_epoch(terms->program, terms->ir, factors->dims[i], epoch);
  }
  for (uint32_t i = 0; i < term->count; i++)
    if (facts_of(terms, term->operands[i]).epoch > epoch) epoch = facts_of(terms, term->operands[i]).epoch;
  return epoch;
}

/* A list's facts change with its items', which carries the change up to the op that holds it. */
static Facts list_facts(const Terms *terms, const EgraphNode *list) {
  Facts facts = {.uniform = NO_CLASS, .constant = {IR_NONE}, .stage = STAGE_CALL};
  if (list->table != TERM_CONS) return facts;
  Facts head = facts_of(terms, list->arguments[0]), tail = facts_of(terms, list->arguments[1]);
  facts.earliness = head.earliness + tail.earliness;
  facts.epoch = head.epoch > tail.epoch ? head.epoch : tail.epoch;
  return facts;
}

void facts_make(void *context, const EGraph *graph, uint32_t node, void *value) {
  Terms *terms = context;
  Facts *facts = value;
  EgraphNode raw = egraph_node(graph, node);
  if (raw.table >= TERM_NIL) {
    *facts = list_facts(terms, &raw);
    return;
  }
  static const uint32_t EARLINESS[] = {[STAGE_CALL] = 0, [STAGE_UNIFORM] = 1, [STAGE_WEIGHT] = 2};
  Term term = term_read(terms, node);
  *facts = (Facts){.stage = term_stage(terms, &term),
                   .uniform = term.kind == TERM_UNIFORM ? node : NO_CLASS,
                   .constant = {IR_NONE}};
  facts->earliness = EARLINESS[facts->stage];
  facts->epoch = term_epoch(terms, &term);
  if (term.kind == TERM_PERMUTE) facts->element = facts_of(terms, term.operands[0]).element;
  if (term.op.at == IR_NONE) return;
  const Op *op = op_at(terms->ir, term.op);
  facts->element = type_at(terms->ir, op->type)->element;
  if (op->kind == OP_SPLAT && type_at(terms->ir, op->type)->is_scalar) facts->constant = term.op;
}

bool facts_merge(void *context, void *into, const void *from) {
  (void)context;
  Facts *facts = into;
  const Facts *other = from;
  bool changed = false;
  if (other->earliness > facts->earliness)
    facts->earliness = other->earliness, facts->stage = other->stage, changed = true;
  if (other->epoch < facts->epoch) facts->epoch = other->epoch, changed = true;
  if (other->uniform < facts->uniform) facts->uniform = other->uniform, changed = true;
  if (other->constant.at < facts->constant.at) facts->constant = other->constant, changed = true;
  return changed;
}
