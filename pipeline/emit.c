#include "pipeline/emit.h"

#include "base/memory.h"
#include "ir/spell.h"
#include "pipeline/placement.h"

typedef struct {
  uint32_t candidate; /* the one chosen, or EXTRACT_NONE */
  ValueId imported;   /* the first of the input's values in the class */
  TypeId wanted;
  ValueId value;
} ClassState;

/* How the input spelled a generic of this normal form. */
typedef struct {
  OpId op;
  uint32_t positions[IR_MAX_OPERANDS]; /* in `op`, of each operand of the normal form */
} Spelling;

typedef struct {
  Terms *terms;
  Ir *ir;
  const Menu *menu;
  Program *program;
  ClassState *classes; /* by e-graph id */
  Interner made;       /* an op and its operands, numbered as the values */
  Interner normal_forms, casts;
  Vec(Spelling) spellings;
  U32Vec nodes;
} Emitter;

static ClassState *state_of(const Emitter *emitter, uint32_t id) {
  return &emitter->classes[egraph_find(emitter->terms->graph, id)];
}

static ValueId add_value(Emitter *emitter, OpId op, const ValueId operands[IR_MAX_OPERANDS], ValueId pinned) {
  uint32_t key[IR_MAX_OPERANDS + 2] = {op.at, pinned.at}, count = op_at(emitter->ir, op)->operand_count;
  for (uint32_t i = 0; i < count; i++) key[i + 2] = operands[i].at;
  ValueId id = {intern(&emitter->made, key, (count + 2) * sizeof *key)};
  if (id.at < emitter->program->values.count) return id;
  vec_push(&emitter->nodes, NO_CLASS);
  program_add(emitter->program, emitter->ir, op, operands);
  program_value(emitter->program, id)->epoch = ANY_EPOCH;
  return id;
}

static TypeId type_of(const Emitter *emitter, ValueId id) {
  return program_op(emitter->program, emitter->ir, id)->type;
}

/* A cast is the plainer spelling, where the elements provably keep their places. */
static OpKind conversion_kind(const Emitter *emitter, TypeId from_id, TypeId to_id) {
  const Type *from = type_at(emitter->ir, from_id), *to = type_at(emitter->ir, to_id);
  uint32_t unused, unsure = 0;
  if (intern_find(&emitter->casts, (TypeId[]){from_id, to_id}, 2 * sizeof(TypeId), &unused)) return OP_CAST;
  for (uint32_t dim = 0; dim < from->rank; dim++)
    unsure += !SAME(from->dims[dim], to->dims[dim]) || !size_is_static(emitter->ir, from->dims[dim]);
  bool is_empty = size_is(emitter->ir, type_element_count(emitter->ir, from_id), 0);
  return from->rank == to->rank && unsure == 1 && !is_empty ? OP_CAST : OP_RESHAPE;
}

static ValueId convert(Emitter *emitter, ValueId value, TypeId type) {
  TypeId own = type_of(emitter, value);
  if (SAME(own, type)) return value;
  return add_value(emitter, op_simple(emitter->ir, conversion_kind(emitter, own, type), type, &own),
                   (ValueId[IR_MAX_OPERANDS]){value}, NO_VALUE);
}

static ValueId value_as(Emitter *emitter, uint32_t id, TypeId type);

static ValueId add_uniform(Emitter *emitter, const Term *term, TypeId type) {
  Op op = *op_at(emitter->ir, term->op);
  if (op.kind != OP_SPLAT || !type_dynamic_count(emitter->ir, type)) op.type = type;
  ValueId scalar = op.operand_count ? value_as(emitter, term->operands[0], op.operands[0]) : NO_VALUE;
  return add_value(emitter, op_intern(emitter->ir, &op), (ValueId[IR_MAX_OPERANDS]){scalar}, NO_VALUE);
}

static Term main_term(const Emitter *emitter, const ClassState *state) {
  return term_read(emitter->terms, emitter->menu->candidates.at[state->candidate].nodes[ROLE_MAIN]);
}

/* A uniform tensor takes the shape in which it is first read, and any shape if it costs nothing. */
static ValueId value_as(Emitter *emitter, uint32_t id, TypeId type) {
  ClassState *state = state_of(emitter, id);
  if (term_is_anything(emitter->terms, id))
    return add_value(emitter, op_splat(emitter->ir, type, 0), (ValueId[IR_MAX_OPERANDS]){0}, NO_VALUE);
  ValueId value = state->value;
  if (SAME(value, NO_VALUE)) {
    Term term = main_term(emitter, state);
    if (term.kind == TERM_FORGET) return value_as(emitter, term.operands[0], type);
    value = add_uniform(emitter, &term, type);
    if (op_at(emitter->ir, term.op)->kind == OP_FILL) state->value = value;
  }
  return convert(emitter, value, type);
}

/* Restores the input's spelling, reordering the operands to match. */
static bool respell(const Emitter *emitter, Term *term, ValueId *inner) {
  uint32_t id;
  if (!intern_find(&emitter->normal_forms, &term->op, sizeof term->op, &id)) return false;
  const Spelling *spelling = &emitter->spellings.at[id];
  Term normal = *term;
  ValueId normal_inner[IR_MAX_OPERANDS];
  memcpy(normal_inner, inner, sizeof normal_inner);
  for (uint32_t i = 0; i < normal.count; i++) {
    term->operands[spelling->positions[i]] = normal.operands[i];
    inner[spelling->positions[i]] = normal_inner[i];
  }
  term->op = spelling->op;
  return true;
}

static OpId choose_spelling(Emitter *emitter, Term *term, ValueId *inner) {
  if (term->kind == TERM_SOURCE || term->kind == TERM_PINNED || respell(emitter, term, inner))
    return term->op;
  Neighbours neighbours = {.result = state_of(emitter, term->class_id)->wanted};
  for (uint32_t i = 0; i < term->count; i++) {
    ValueId value = SAME(inner[i], NO_VALUE) ? state_of(emitter, term->operands[i])->value : inner[i];
    neighbours.operands[i] = SAME(value, NO_VALUE) ? NO_TYPE : type_of(emitter, value);
  }
  if (term->kind != TERM_PERMUTE) return spell_op(emitter->ir, term->op, &neighbours);
  return spell_permutation(emitter->ir, facts_of(emitter->terms, term->class_id).element, term->permutation,
                           &neighbours);
}

static void inherit_place(Emitter *emitter, const Term *term, ValueId id) {
  ValueId imported = term->kind == TERM_PINNED ? term->pinned : state_of(emitter, term->class_id)->imported;
  Value *value = program_value(emitter->program, id);
  if (SAME(imported, NO_VALUE)) return;
  const Value *original = program_value(emitter->terms->program, imported);
  value->origin = original->origin, value->epoch = original->epoch, value->pinned = term->kind == TERM_PINNED;
}

/* `fused` is a node that makes operand `position` inside the same kernel, whatever its class chose. */
static ValueId add_node(Emitter *emitter, uint32_t node, uint32_t position, ValueId fused,
                        uint32_t fused_uniform) {
  Term term = term_read(emitter->terms, node);
  ValueId inner[IR_MAX_OPERANDS], operands[IR_MAX_OPERANDS] = {0};
  memset(inner, 0xFF, sizeof inner);
  if (position != IR_NONE) inner[position] = fused;
  uint32_t fused_class = position == IR_NONE ? NO_CLASS : term.operands[position];
  OpId id = choose_spelling(emitter, &term, inner);
  const Op *op = op_at(emitter->ir, id);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (fused_uniform != NO_CLASS && term.operands[i] == fused_class) {
      Term uniform = term_read(emitter->terms, fused_uniform);
      inner[i] = add_uniform(emitter, &uniform, op->operands[i]);
    }
    operands[i] = SAME(inner[i], NO_VALUE) ? value_as(emitter, term.operands[i], op->operands[i])
                                           : convert(emitter, inner[i], op->operands[i]);
  }
  ValueId destination = NO_VALUE;
  if (term.kind == TERM_PINNED && term.count > op->operand_count) {
    const Program *input = emitter->terms->program;
    destination =
        value_as(emitter, term.operands[op->operand_count],
                 program_op(input, emitter->ir, program_value(input, term.pinned)->destination)->type);
  }
  ValueId value = add_value(emitter, id, operands, term.pinned);
  program_value(emitter->program, value)->destination = destination;
  emitter->nodes.at[value.at] = node;
  inherit_place(emitter, &term, value);
  return value;
}

static void add_class(Emitter *emitter, ClassState *state) {
  const Candidate *candidate = &emitter->menu->candidates.at[state->candidate];
  Term term = main_term(emitter, state);
  if (term.kind == TERM_FORGET) state->value = state_of(emitter, term.operands[0])->value;
  if (term.kind == TERM_FORGET || term.kind == TERM_UNIFORM || term.kind == TERM_JUNK ||
      term.kind == TERM_UNDEFINED)
    return;
  uint32_t init = candidate->nodes[ROLE_INIT],
           position = init == NO_CLASS ? IR_NONE : group_init_operand(emitter->ir, term.op);
  bool fills = term_is(emitter->terms, init, TERM_UNIFORM);
  ValueId start = init == NO_CLASS || fills ? NO_VALUE : add_node(emitter, init, IR_NONE, NO_VALUE, NO_CLASS);
  state->value = add_node(emitter, candidate->nodes[ROLE_MAIN], position, start, fills ? init : NO_CLASS);
  if (candidate->nodes[ROLE_EPILOGUE] != NO_CLASS)
    state->value = add_node(emitter, candidate->nodes[ROLE_EPILOGUE], candidate->group.epilogue_operand,
                            state->value, NO_CLASS);
}

/* The problem's classes that are needed, operands first. */
static void order_classes(const Menu *menu, const uint32_t *choice, U32Vec *order) {
  uint32_t *visited = NEW(uint32_t, menu->problem.class_count); /* how many kids, plus one */
  U32Vec path = {0};
  vec_each (root, &menu->problem.roots) {
    if (!visited[*root]) visited[*root] = 1, vec_push(&path, *root);
    while (path.count) {
      const ExtractNode *node = &menu->problem.nodes.at[choice[vec_last(&path)]];
      uint32_t next = visited[vec_last(&path)]++ - 1;
      uint32_t kid = next < node->kid_count ? menu->problem.kids.at[node->first_kid + next] : EXTRACT_NONE;
      if (kid == EXTRACT_NONE)
        vec_push(order, vec_pop(&path));
      else if (!visited[kid] && !menu_is_toll(menu, kid))
        visited[kid] = 1, vec_push(&path, kid);
    }
  }
  vec_free(&path);
  free(visited);
}

static void learn_spelling(Emitter *emitter, OpId id) {
  const Op *op = op_at(emitter->ir, id);
  Spelling spelling = {.op = id};
  uint32_t names[IR_MAX_OPERANDS], used = 0;
  OpId normal;
  Nest nest;
  for (uint32_t i = 0; i < IR_MAX_OPERANDS; i++) names[i] = i;
  if (op->kind != OP_GENERIC || !op->generic.reductions || op->generic.output_count != 1 ||
      !nest_open(emitter->ir, op, names, &nest) || !nest_close(&nest, &normal, spelling.positions) ||
      op_at(emitter->ir, normal)->operand_count != op->operand_count)
    return;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (spelling.positions[i] != IR_NONE) used |= 1U << spelling.positions[i];
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (spelling.positions[i] != IR_NONE) continue;
    /* An input that only bounds loops, such as a pooling window, must have kept its size. */
    spelling.positions[i] = (uint32_t)__builtin_ctz(~used);
    used |= 1U << spelling.positions[i];
    if (!SAME(op->operands[spelling.positions[i]], op_at(emitter->ir, normal)->operands[i])) return;
  }
  if (intern(&emitter->normal_forms, &normal, sizeof normal) == emitter->spellings.count)
    vec_push(&emitter->spellings, spelling);
}

static void learn_input(Emitter *emitter, const Search *search) {
  const Program *input = emitter->terms->program;
  bool *seen = NEW(bool, intern_count(&emitter->ir->ops));
  for (ValueId id = {0}; id.at < input->values.count; id.at++) {
    ClassState *state = state_of(emitter, search->nodes.at[id.at]);
    OpId op_id = program_value(input, id)->op;
    const Op *op = op_at(emitter->ir, op_id);
    if (SAME(state->imported, NO_VALUE)) state->imported = id, state->wanted = op->type;
    if (op->kind == OP_CAST)
      intern(&emitter->casts, (TypeId[]){op->operands[0], op->type}, 2 * sizeof(TypeId));
    if (!seen[op_id.at]) learn_spelling(emitter, op_id);
    seen[op_id.at] = true;
  }
  free(seen);
}

/* Readers whose shapes are fixed say in which shape they want a class. The roots have the last word. */
static void collect_wishes(Emitter *emitter, const Search *search, const U32Vec *order) {
  const Program *input = emitter->terms->program;
  vec_each (number, order) {
    Term term = main_term(emitter, state_of(emitter, emitter->menu->classes.at[*number]));
    ValueId inner[IR_MAX_OPERANDS] = {0};
    if (term.kind != TERM_SOURCE && term.kind != TERM_PINNED &&
        !(term.kind == TERM_GENERIC && respell(emitter, &term, inner)))
      continue;
    const Op *op = op_at(emitter->ir, term.op);
    for (uint32_t i = 0; i < op->operand_count; i++)
      state_of(emitter, term.operands[i])->wanted = op->operands[i];
  }
  for (size_t i = 0; i < input->roots.count; i++)
    state_of(emitter, search->roots.at[i])->wanted =
        program_op(input, emitter->ir, input->roots.at[i].value)->type;
}

bool emit_program(Search *search, const Menu *menu, const uint32_t *choice, Program *program, U32Vec *nodes) {
  const Program *input = search->terms.program;
  uint32_t id_count = egraph_id_count(search->terms.graph);
  Emitter emitter = {.terms = &search->terms,
                     .ir = search->terms.ir,
                     .menu = menu,
                     .program = program,
                     .classes = NEW(ClassState, id_count)};
  memset(emitter.classes, 0xFF, id_count * sizeof *emitter.classes);
  U32Vec order = {0};
  order_classes(menu, choice, &order);
  vec_each (number, &order) emitter.classes[menu->classes.at[*number]].candidate = choice[*number];
  learn_input(&emitter, search);
  collect_wishes(&emitter, search, &order);

  program_inherit(program, input);
  vec_each (number, &order) add_class(&emitter, &emitter.classes[menu->classes.at[*number]]);
  for (size_t i = 0; i < input->roots.count; i++) {
    Root root = input->roots.at[i];
    root.value = value_as(&emitter, search->roots.at[i], program_op(input, emitter.ir, root.value)->type);
    vec_push(&program->roots, root);
  }
  for (size_t i = 0; nodes && i < emitter.nodes.count; i++) vec_push(nodes, emitter.nodes.at[i]);

  vec_free(&order);
  vec_free(&emitter.nodes);
  vec_free(&emitter.spellings);
  intern_free(&emitter.made);
  intern_free(&emitter.casts);
  intern_free(&emitter.normal_forms);
  free(emitter.classes);
  return place_values(emitter.ir, program);
}
