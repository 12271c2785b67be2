#include "pipeline/menu.h"

#include "base/memory.h"
#include "ir/corner.h"
#include "ir/tiling.h"

/* Among equal costs: fewer ops, then the input's own. */
enum { TIE_OP = 8, TIE_REWRITTEN = 1 };

typedef struct {
  Menu *menu;
  Terms *terms;
  bool fuses;
  Vec(ValueId) roots; /* the input's value for each of the problem's first classes */
  uint32_t *numbers;  /* by e-graph class: its number in the problem, plus one */
  Interner asked;     /* groups, of which `accepted` says whether they are one kernel */
  Vec(bool) accepted;
  Interner calls; /* generics with several outputs and their operands, of which `tolls` has the classes */
  U32Vec tolls;
  U32Vec producers;
  uint32_t *producer_starts; /* by e-graph class: where its list of them starts, plus one */
} Builder;

static uint32_t class_number(Builder *builder, uint32_t id) {
  uint32_t root = egraph_find(builder->terms->graph, id);
  if (!builder->numbers[root]) {
    vec_push(&builder->menu->classes, root);
    builder->numbers[root] = ++builder->menu->problem.class_count;
  }
  return builder->numbers[root] - 1;
}

/* Generics that were rewritten away are left out, since the input's own ops stand for them. */
static bool is_on_offer(Terms *terms, const Term *term) {
  Facts facts = facts_of(terms, term->class_id);
  if (term->subsumed && term->kind == TERM_GENERIC) return false;
  if (term->kind == TERM_SOURCE && facts.uniform != NO_CLASS) return false;
  for (uint32_t i = 0; i < term->count; i++)
    if (term->operands[i] == term->class_id) return false;
  return term_epoch(terms, term) <= facts.epoch;
}

static OpId priced_op(Terms *terms, const Term *term) {
  if (term->kind == TERM_FORGET || term_stage(terms, term) == STAGE_WEIGHT) return NO_OP;
  if (term->kind != TERM_PERMUTE) return term->op;
  return tiling_transpose(terms->ir, facts_of(terms, term->class_id).element,
                          permutation_at(terms->ir, term->permutation));
}

static uint32_t tie_break(const Term *term) {
  if (!term->count) return 0;
  return (term->kind == TERM_FORGET ? 0 : TIE_OP) + (term->kind == TERM_SOURCE ? 0 : TIE_REWRITTEN);
}

/* The results of one generic are computed together. Its cost lies in a class that they all need, so that it
 * is paid once. */
static uint32_t toll_class(Builder *builder, const Candidate *candidate, const uint32_t *kids,
                           uint32_t count) {
  Ir *ir = builder->terms->ir;
  uint32_t key[IR_MAX_OPERANDS + 2] = {op_sibling(ir, op_at(ir, candidate->group.main), 0).at};
  memcpy(key + 1, kids, count * sizeof *kids);
  uint32_t id = intern(&builder->calls, key, (count + 1) * sizeof *key);
  if (id < builder->tolls.count) return builder->tolls.at[id];
  vec_push(&builder->menu->classes, NO_CLASS);
  vec_push(&builder->tolls, builder->menu->problem.class_count++);
  extract_add_node(&builder->menu->problem, vec_last(&builder->tolls), 0, 0, kids, 0);
  vec_push(&builder->menu->candidates, *candidate);
  return vec_last(&builder->tolls);
}

static bool has_siblings(const Ir *ir, OpId id) {
  return !SAME(id, NO_OP) && op_at(ir, id)->kind == OP_GENERIC && op_at(ir, id)->generic.output_count > 1;
}

static void add_candidate(Builder *builder, uint32_t owner, Candidate candidate) {
  Terms *terms = builder->terms;
  Term parts[ROLE_COUNT];
  uint32_t kids[GROUP_MAX_OPERANDS], count = 0, tie = 0;
  for (uint32_t role = 0; role < ROLE_COUNT; role++) {
    if (candidate.nodes[role] == NO_CLASS) continue;
    parts[role] = term_read(terms, candidate.nodes[role]);
    tie += tie_break(&parts[role]);
  }
  if (candidate.nodes[ROLE_INIT] == NO_CLASS && candidate.nodes[ROLE_EPILOGUE] == NO_CLASS) {
    for (; count < parts[ROLE_MAIN].count; count++) kids[count] = parts[ROLE_MAIN].operands[count];
  } else {
    GroupOperand operands[GROUP_MAX_OPERANDS];
    uint32_t total = group_operands(terms->ir, &candidate.group, operands);
    for (; count < total; count++)
      kids[count] = parts[operands[count].role].operands[operands[count].operand];
  }
  for (uint32_t i = 0; i < count; i++) {
    candidate.group.weights |= (uint32_t)(facts_of(terms, kids[i]).stage == STAGE_WEIGHT) << i;
    kids[i] = class_number(builder, kids[i]);
  }
  if (has_siblings(terms->ir, candidate.group.main)) {
    kids[count] = toll_class(builder, &candidate, kids, count);
    count++, candidate.group = group_of(NO_OP);
  }
  extract_add_node(&builder->menu->problem, owner, 0, tie, kids, count);
  vec_push(&builder->menu->candidates, candidate);
}

/* `group` has just been given its init, or else its epilogue. */
static bool is_one_kernel(Builder *builder, const Group *group) {
  uint32_t id = intern(&builder->asked, group, sizeof *group);
  if (id < builder->accepted.count) return builder->accepted.at[id];
  Group smaller = *group;
  bool has_epilogue = !SAME(group->epilogue, NO_OP);
  if (has_epilogue)
    smaller.epilogue = NO_OP, smaller.epilogue_operand = 0;
  else
    smaller.init = NO_OP;
  vec_push(&builder->accepted, has_epilogue ? group_accepts_epilogue(builder->terms->ir, &smaller,
                                                                     group->epilogue, group->epilogue_operand)
                                            : group_accepts_init(builder->terms->ir, &smaller, group->init));
  return vec_last(&builder->accepted);
}

static void add_finished(Builder *builder, uint32_t owner, Candidate candidate, const Candidate *finish) {
  if (finish) {
    candidate.nodes[ROLE_EPILOGUE] = finish->nodes[ROLE_EPILOGUE];
    candidate.group.epilogue = finish->group.epilogue,
    candidate.group.epilogue_operand = finish->group.epilogue_operand;
  }
  if (!finish || is_one_kernel(builder, &candidate.group)) add_candidate(builder, owner, candidate);
}

static bool may_join(Terms *terms, const Term *term) {
  return term->kind != TERM_PINNED && term->kind != TERM_FORGET && term->op.at != IR_NONE &&
         is_on_offer(terms, term) && term_stage(terms, term) != STAGE_WEIGHT;
}

/* Adds a reduction with each init that it can take. A fill is always taken, as that costs nothing. */
static void add_reduction(Builder *builder, uint32_t owner, uint32_t node, const Term *term,
                          const Candidate *finish) {
  Terms *terms = builder->terms;
  Candidate alone = {{node, NO_CLASS, NO_CLASS}, group_of(term->op)};
  bool filled = false;
  EgraphCursor at =
      egraph_class_nodes(terms->graph, term->operands[group_init_operand(terms->ir, term->op)], EGRAPH_ANY);
  while (egraph_next(terms->graph, &at)) {
    Term init = term_read(terms, at.node);
    Candidate candidate = alone;
    candidate.nodes[ROLE_INIT] = at.node, candidate.group.init = init.op;
    if (!may_join(terms, &init) || !is_one_kernel(builder, &candidate.group)) continue;
    add_finished(builder, owner, candidate, finish);
    filled |= init.kind == TERM_UNIFORM;
  }
  if (!filled) add_finished(builder, owner, alone, finish);
}

static bool is_reduction(const Builder *builder, const Term *term) {
  return builder->fuses && (term->kind == TERM_GENERIC || term->kind == TERM_SOURCE) &&
         group_init_operand(builder->terms->ir, term->op) != IR_NONE && may_join(builder->terms, term);
}

/* The nodes of a class that are reductions or Forgets, up to a NO_CLASS. Many readers ask about each class.
 */
static uint32_t list_producers(Builder *builder, uint32_t id) {
  uint32_t *start = &builder->producer_starts[egraph_find(builder->terms->graph, id)];
  if (*start) return *start - 1;
  *start = (uint32_t)builder->producers.count + 1;
  for (EgraphCursor at = egraph_class_nodes(builder->terms->graph, id, EGRAPH_ANY);
       egraph_next(builder->terms->graph, &at);) {
    Term term = term_read(builder->terms, at.node);
    if (term.kind == TERM_FORGET || is_reduction(builder, &term)) vec_push(&builder->producers, at.node);
  }
  vec_push(&builder->producers, NO_CLASS);
  return *start - 1;
}

static void add_as_epilogue(Builder *builder, uint32_t owner, uint32_t operand, const Candidate *finish,
                            uint32_t forgets) {
  for (uint32_t at = list_producers(builder, operand); builder->producers.at[at] != NO_CLASS; at++) {
    Term term = term_read(builder->terms, builder->producers.at[at]);
    if (term.kind != TERM_FORGET)
      add_reduction(builder, owner, builder->producers.at[at], &term, finish);
    else if (forgets)
      add_as_epilogue(builder, owner, term.operands[0], finish, forgets - 1);
  }
}

/* Export copies a corner that would newly leave the block. See ir/corner.h. */
static bool needs_copy(const Builder *builder, uint32_t owner, const Term *term) {
  Terms *terms = builder->terms;
  if (owner >= builder->roots.count || term->op.at == IR_NONE) return false;
  const Op *op = op_at(terms->ir, term->op);
  if (op->kind != OP_SLICE || !corner_is_cut_by(terms->ir, op)) return false;
  ValueId root = builder->roots.at[owner];
  const Type *type = type_at(terms->ir, program_op(terms->program, terms->ir, root)->type);
  bool has_dynamic_rows = false;
  for (uint32_t dim = 1; dim < type->rank; dim++)
    has_dynamic_rows |= !size_is_static(terms->ir, type->dims[dim]);
  return has_dynamic_rows && !corner_holds(terms->ir, terms->program, root, false);
}

static OpId copy_of(Ir *ir, TypeId type) {
  Permutation same = {.source = shape_of(ir, type)};
  for (uint32_t dim = 0; dim < same.source.rank; dim++) same.order[dim] = dim;
  return tiling_transpose(ir, type_at(ir, type)->element, &same);
}

static void add_node(Builder *builder, uint32_t owner, uint32_t node) {
  Terms *terms = builder->terms;
  Term term = term_read(terms, node);
  if (!is_on_offer(terms, &term)) return;
  if (is_reduction(builder, &term)) return add_reduction(builder, owner, node, &term, NULL);
  OpId priced = needs_copy(builder, owner, &term) ? copy_of(terms->ir, op_at(terms->ir, term.op)->type)
                                                  : priced_op(terms, &term);
  add_candidate(builder, owner, (Candidate){{node, NO_CLASS, NO_CLASS}, group_of(priced)});
  if (!builder->fuses || !may_join(terms, &term) || op_at(terms->ir, term.op)->kind != OP_GENERIC) return;
  for (uint32_t i = 0; i < term.count; i++) {
    Candidate finish = {.nodes[ROLE_EPILOGUE] = node, .group = {.epilogue = term.op, .epilogue_operand = i}};
    add_as_epilogue(builder, owner, term.operands[i], &finish, MENU_MAX_FORGETS);
  }
}

void menu_build(Menu *menu, Search *search, bool fuses) {
  EGraph *graph = search->terms.graph;
  Builder builder = {.menu = menu,
                     .terms = &search->terms,
                     .fuses = fuses,
                     .numbers = NEW(uint32_t, egraph_id_count(graph)),
                     .producer_starts = NEW(uint32_t, egraph_id_count(graph))};
  for (size_t i = 0; i < search->roots.count; i++) {
    vec_push(&menu->problem.roots, class_number(&builder, search->roots.at[i]));
    if (builder.roots.count < menu->problem.class_count)
      vec_push(&builder.roots, search->terms.program->roots.at[i].value);
  }
  for (uint32_t owner = 0; owner < menu->classes.count; owner++) {
    if (menu_is_toll(menu, owner)) continue;
    for (EgraphCursor at = egraph_class_nodes(graph, menu->classes.at[owner], EGRAPH_ANY);
         egraph_next(graph, &at);)
      add_node(&builder, owner, at.node);
  }
  free(builder.numbers);
  free(builder.producer_starts);
  vec_free(&builder.producers);
  vec_free(&builder.roots);
  intern_free(&builder.asked);
  vec_free(&builder.accepted);
  intern_free(&builder.calls);
  vec_free(&builder.tolls);
}

void menu_price_node(Menu *menu, size_t node, PriceCache *prices) {
  const Group *group = &menu->candidates.at[node].group;
  menu->problem.nodes.at[node].cost = SAME(group->main, NO_OP) ? 0 : price_cached(prices, group).cost;
}

void menu_price(Menu *menu, PriceCache *prices) {
  for (size_t node = 0; node < menu->candidates.count; node++) menu_price_node(menu, node, prices);
}

void menu_free(Menu *menu) {
  extract_problem_free(&menu->problem);
  vec_free(&menu->candidates);
  vec_free(&menu->classes);
}
