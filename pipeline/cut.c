#include "pipeline/cut.h"

#include "egraph/explain.h"
#include "ir/tiling.h"

enum { MAX_CLASSES = 400, BOTH_SIDES = 3 };

static uint32_t definition(const Cut *cut, uint32_t id) {
  while (cut->elders[id] != id) id = cut->elders[id];
  return id;
}

/* The operands are the nodes that it was added with, since the classes may be those of an earlier time. */
static Term read_node(const Cut *cut, uint32_t node) {
  const EGraph *graph = cut->terms->graph;
  Term term = term_read(cut->terms, node);
  const EgraphSignature *signature = egraph_table_signature(graph, term.kind);
  const uint32_t *arguments = egraph_original_arguments(graph, node);
  bool has_list = signature->arity && signature->arguments[signature->arity - 1] != signature->result;
  for (uint32_t i = 0; i < term.count; i++) {
    if (has_list) arguments = egraph_original_arguments(graph, arguments[i ? 1 : signature->arity - 1]);
    term.operands[i] =
        definition(cut, has_list ? arguments[0] : arguments[signature->arity - term.count + i]);
  }
  if (term.kind == TERM_PINNED) term.count = op_at(cut->terms->ir, term.op)->operand_count;
  return term;
}

static OpKind kind_of(const Cut *cut, const Term *term) {
  return term->op.at == IR_NONE ? OP_KIND_COUNT : op_at(cut->terms->ir, term->op)->kind;
}

static bool is_leaf(const Cut *cut, const Term *term) {
  return kind_of(cut, term) == OP_INPUT || kind_of(cut, term) == OP_CONSTANT;
}

static bool is_sum(const Cut *cut, const Term *term) {
  return kind_of(cut, term) == OP_SOFTMAX ||
         (kind_of(cut, term) == OP_GENERIC && op_at(cut->terms->ir, term->op)->generic.reductions);
}

static size_t find_class(const Cut *cut, uint32_t node) {
  size_t number = 0;
  while (number < cut->classes.count && cut->classes.at[number].node != node) number++;
  return number;
}

static void reach_operands(Cut *cut, uint32_t node, uint32_t sides);

/* Rules read the values of scalars and fills, so those are never arbitrary. */
static void reach(Cut *cut, uint32_t node, uint32_t sides) {
  size_t number = find_class(cut, node);
  if (number == cut->classes.count) {
    Term term = term_read(cut->terms, node);
    bool is_known = !term.count || kind_of(cut, &term) == OP_FILL || term.kind == TERM_UNIFORM;
    vec_push(&cut->classes, (CutClass){node, 0, is_known && !is_leaf(cut, &term), 0});
  }
  CutClass *class = &cut->classes.at[number];
  if (!(sides & ~class->sides)) return;
  class->sides |= sides;
  if (class->is_open) reach_operands(cut, node, sides);
}

static void reach_operands(Cut *cut, uint32_t node, uint32_t sides) {
  Term term = read_node(cut, node);
  for (uint32_t i = 0; i < term.count; i++) reach(cut, term.operands[i], sides);
}

static void open_class(Cut *cut, size_t number) {
  cut->classes.at[number].is_open = true;
  reach_operands(cut, cut->classes.at[number].node, cut->classes.at[number].sides);
}

static bool can_open(const Cut *cut, const CutClass *class) {
  return !class->is_open && term_read(cut->terms, class->node).count && cut->classes.count < MAX_CLASSES;
}

/* Where only one side has classes of its own left, they may be operands that a rule dropped. They are opened
 * if they just move data, and either are the rules' work or read something that is in the cut already. */
static bool looks_derived(const Cut *cut, uint32_t node) {
  Term term = read_node(cut, node);
  if (kind_of(cut, &term) == OP_GENERIC || is_sum(cut, &term)) return false;
  return term.kind != TERM_SOURCE || find_class(cut, term.operands[0]) < cut->classes.count;
}

/* Opens what only one side reaches, youngest first. */
static void meet(Cut *cut) {
  for (;;) {
    const CutClass *youngest = NULL;
    uint32_t sides = 0;
    vec_each (class, &cut->classes) sides |= class->is_open || class->sides == BOTH_SIDES ? 0 : class->sides;
    vec_each (class, &cut->classes)
      if (class->sides != BOTH_SIDES && (!youngest || class->node > youngest->node) && can_open(cut, class) &&
          (sides == BOTH_SIDES || looks_derived(cut, class->node)))
        youngest = class;
    if (!youngest) return;
    open_class(cut, (size_t)(youngest - cut->classes.at));
  }
}

void cut_start(Cut *cut, uint32_t from, uint32_t to) {
  cut->ends[0] = from, cut->ends[1] = to, cut->classes.count = 0;
  for (uint32_t side = 0; side < 2; side++) {
    uint32_t node = cut->ends[side];
    if (definition(cut, node) == node)
      reach(cut, node, 1U << side);
    else
      reach_operands(cut, node, 1U << side);
  }
  meet(cut);
}

bool cut_deepen(Cut *cut, bool opens_sum) {
  size_t youngest_sum = SIZE_MAX;
  bool moved = false;
  for (size_t number = cut->classes.count; number--;) {
    const CutClass *class = &cut->classes.at[number];
    Term term = term_read(cut->terms, class->node);
    if (!can_open(cut, class)) continue;
    if (!is_sum(cut, &term))
      open_class(cut, number), moved = true;
    else if (youngest_sum == SIZE_MAX || class->node > cut->classes.at[youngest_sum].node)
      youngest_sum = number;
  }
  if (!opens_sum || youngest_sum == SIZE_MAX) return moved;
  open_class(cut, youngest_sum);
  return true;
}

bool cut_hides_dependence(const Cut *cut) {
  vec_each (class, &cut->classes) {
    if (class->sides == BOTH_SIDES || class->is_open) continue;
    Term term = read_node(cut, class->node);
    uint32_t inside = 0;
    while (inside < term.count && find_class(cut, term.operands[inside]) < cut->classes.count) inside++;
    if (inside && inside == term.count) return true;
  }
  return false;
}

static uint32_t add_part(Sketch *sketch, Part part, const uint32_t *operands, uint32_t count) {
  part.first_operand = (uint32_t)sketch->operands.count;
  for (uint32_t i = 0; i < count; i++) vec_push(&sketch->operands, operands[i]);
  vec_push(&sketch->parts, part);
  return (uint32_t)sketch->parts.count - 1;
}

static OpId transpose(const Cut *cut, const Term *term) {
  return tiling_transpose(cut->terms->ir, facts_of(cut->terms, term->operands[0]).element,
                          permutation_at(cut->terms->ir, term->permutation));
}

/* Padding anything at all with undefined, and permuting that, shows which elements are forgotten. */
static uint32_t add_forget(const Cut *cut, const Term *term, const uint32_t *operands, Sketch *sketch) {
  Ir *ir = cut->terms->ir;
  OpId source = op_simple(ir, OP_EMPTY, op_at(ir, term->op)->operands[0], NULL);
  uint32_t padded[] = {add_part(sketch, (Part){PART_RANDOM, source, 0}, NULL, 0), operands[1]};
  uint32_t masked[] = {operands[0], add_part(sketch, (Part){PART_OP, term->op, 0}, padded, 2)};
  if (!permutation_is_identity(ir, term->permutation))
    masked[1] = add_part(sketch, (Part){PART_OP, transpose(cut, term), 0}, &masked[1], 1);
  return add_part(sketch, (Part){PART_MASKED, term->op, 0}, masked, 2);
}

/* An index argument is the size that it stands for; any other leaf matters only for its type. */
static uint32_t add_arbitrary(const Cut *cut, const Term *term, Sketch *sketch) {
  Ir *ir = cut->terms->ir;
  OpId op = term->kind == TERM_PERMUTE ? transpose(cut, term) : term->op, size = op_as_size(ir, op);
  if (!SAME(size, op)) return add_part(sketch, (Part){PART_OP, size, 0}, NULL, 0);
  return add_part(sketch, (Part){PART_RANDOM, op_simple(ir, OP_EMPTY, op_at(ir, op)->type, NULL), 0}, NULL,
                  0);
}

static uint32_t add_class(Cut *cut, uint32_t node, Sketch *sketch);

static uint32_t add_node(Cut *cut, uint32_t node, Sketch *sketch) {
  Term term = read_node(cut, node);
  uint32_t operands[IR_MAX_OPERANDS] = {0};
  if (is_leaf(cut, &term)) return add_arbitrary(cut, &term, sketch);
  if (term.kind == TERM_JUNK || term.kind == TERM_UNDEFINED)
    return add_part(sketch, (Part){.kind = PART_UNDEFINED}, NULL, 0);
  for (uint32_t i = 0; i < term.count; i++) operands[i] = add_class(cut, term.operands[i], sketch);
  if (term.kind == TERM_FORGET) return add_forget(cut, &term, operands, sketch);
  if (term.kind == TERM_PERMUTE && permutation_is_identity(cut->terms->ir, term.permutation))
    return operands[0];
  return add_part(sketch, (Part){PART_OP, term.kind == TERM_PERMUTE ? transpose(cut, &term) : term.op, 0},
                  operands, term.count);
}

static uint32_t add_class(Cut *cut, uint32_t node, Sketch *sketch) {
  CutClass *class = &cut->classes.at[find_class(cut, node)];
  if (class->part != IR_NONE) return class->part;
  Term term = term_read(cut->terms, node);
  return class->part = class->is_open ? add_node(cut, node, sketch) : add_arbitrary(cut, &term, sketch);
}

void cut_sketch(Cut *cut, Sketch *sketch) {
  sketch->parts.count = sketch->operands.count = 0;
  vec_each (class, &cut->classes) class->part = IR_NONE;
  for (uint32_t side = 0; side < 2; side++) {
    uint32_t node = cut->ends[side];
    sketch->sides[side] = (definition(cut, node) == node ? add_class : add_node)(cut, node, sketch);
  }
}
