#include "rules/terms.h"

static void read_list(const Terms *terms, uint32_t list, Term *term) {
  for (EgraphNode cell = egraph_node(terms->graph, list); cell.table == TERM_CONS;
       cell = egraph_node(terms->graph, cell.arguments[1]))
    term->operands[term->count++] = cell.arguments[0];
}

Term term_of(const Terms *terms, uint32_t op, uint32_t list) {
  Term term = {.kind = TERM_SOURCE, .class_id = NO_CLASS, .op = {op}, .pinned = NO_VALUE};
  read_list(terms, list, &term);
  return term;
}

Term term_read(const Terms *terms, uint32_t node) {
  EgraphNode raw = egraph_node(terms->graph, node);
  Term term = {.kind = raw.table,
               .subsumed = raw.subsumed,
               .class_id = raw.class_id,
               .op = {raw.arguments[0]},
               .pinned = NO_VALUE};
  uint32_t first = 1, arity = egraph_table_signature(terms->graph, raw.table)->arity;
  switch (term.kind) {
  case TERM_PINNED:
    term.pinned.at = raw.arguments[0];
    term.op.at = raw.arguments[1];
    __attribute__((fallthrough));
  case TERM_SOURCE:
  case TERM_CONCAT:
  case TERM_GENERIC: read_list(terms, raw.arguments[arity - 1], &term); return term;
  case TERM_FORGET: term.permutation.at = raw.arguments[first++]; break;
  case TERM_PERMUTE: term.permutation.at = raw.arguments[0]; __attribute__((fallthrough));
  case TERM_JUNK:
  case TERM_UNDEFINED: term.op.at = IR_NONE; break;
  default: break;
  }
  for (uint32_t i = first; i < arity; i++) term.operands[term.count++] = raw.arguments[i];
  return term;
}

bool term_find(const Terms *terms, uint32_t id, TermKind kind, Term *term) {
  for (EgraphCursor at = egraph_class_nodes(terms->graph, id, kind); egraph_next(terms->graph, &at);) {
    *term = term_read(terms, at.node);
    if (!term->subsumed) return true;
  }
  return false;
}

uint32_t term_add(Terms *terms, TermKind kind, const uint32_t *arguments) {
  return terms->ir->overflowed ? NO_CLASS : egraph_add(terms->graph, kind, arguments);
}

bool term_unite(Terms *terms, uint32_t a, uint32_t b) {
  if (a == NO_CLASS || b == NO_CLASS || terms->ir->overflowed) return false;
  egraph_union(terms->graph, a, b, EGRAPH_BY_ACTION);
  return true;
}

bool term_same(const Terms *terms, uint32_t a, uint32_t b) {
  return egraph_find(terms->graph, a) == egraph_find(terms->graph, b);
}

bool term_is(const Terms *terms, uint32_t id, TermKind kind) {
  return id != NO_CLASS && egraph_node(terms->graph, id).table == kind;
}

bool term_is_anything(const Terms *terms, uint32_t scalar) {
  return term_is(terms, scalar, TERM_JUNK) || term_is(terms, scalar, TERM_UNDEFINED);
}

uint32_t term_list(Terms *terms, const uint32_t *items, uint32_t count) {
  uint32_t list = TERM(terms, TERM_NIL, 0);
  while (count--) list = TERM(terms, TERM_CONS, items[count], list);
  return list;
}

static uint32_t leaf(Terms *terms, OpId op) {
  return TERM(terms, TERM_SOURCE, op.at, TERM(terms, TERM_NIL, 0));
}

uint32_t term_scalar(Terms *terms, Scalar value) {
  return leaf(terms, op_splat(terms->ir, type_scalar(terms->ir, value.element), value.bits));
}

uint32_t term_size(Terms *terms, SizeId size) { return leaf(terms, op_size(terms->ir, size)); }

uint32_t term_uniform(Terms *terms, OpKind kind, Element element, const Shape *shape, uint32_t scalar) {
  Ir *ir = terms->ir;
  if (scalar == NO_CLASS || term_is(terms, scalar, TERM_JUNK)) return NO_CLASS;
  Shape flat = shape_flat(ir, shape);
  TypeId type = shape_type(ir, element, &flat), scalar_type = type_scalar(ir, element);
  OpId op;
  if (term_is(terms, scalar, TERM_UNDEFINED))
    op = op_simple(ir, OP_EMPTY, type, NULL);
  else if (kind == OP_SPLAT && !type_dynamic_count(ir, type))
    op = op_splat(ir, type, op_at(ir, facts_of(terms, scalar).constant)->bits);
  else
    op = op_simple(ir, OP_FILL, type, &scalar_type);
  return TERM(terms, TERM_UNIFORM, op.at, scalar);
}

uint32_t term_uniform_scalar(const Terms *terms, uint32_t id) {
  uint32_t node = facts_of(terms, id).uniform;
  return node == NO_CLASS ? NO_CLASS : term_read(terms, node).operands[0];
}

uint32_t term_resized(Terms *terms, uint32_t uniform, const Shape *shape) {
  Facts facts = facts_of(terms, uniform);
  Term term = term_read(terms, facts.uniform);
  return term_uniform(terms, op_at(terms->ir, term.op)->kind, facts.element, shape, term.operands[0]);
}

uint32_t term_permute(Terms *terms, PermutationId permutation, uint32_t source) {
  if (permutation_is_identity(terms->ir, permutation)) return source;
  return TERM(terms, TERM_PERMUTE, permutation.at, source);
}

static Built just(uint32_t class_id) { return (Built){.class_id = class_id, .op = {IR_NONE}}; }

Built term_box(Terms *terms, Box *box, const uint32_t *operands) {
  if (box_is_trivial(box)) return just(operands[0]);
  for (uint32_t piece = 0; piece < box->piece_count; piece++) {
    Shape shape = box_shape(box, piece);
    if (shape_is_empty(terms->ir, &shape)) return NOT_BUILT;
  }
  Built built = {.op = box_close(box)};
  built.count = op_at(terms->ir, built.op)->operand_count;
  memcpy(built.operands, operands, built.count * sizeof *operands);
  if (box->kind == OP_CONCAT)
    built.class_id = TERM(terms, TERM_CONCAT, built.op.at, term_list(terms, operands, built.count));
  else if (box->kind == OP_SLICE)
    built.class_id = TERM(terms, TERM_SLICE, built.op.at, operands[0]);
  else
    built.class_id =
        TERM(terms, box->kind == OP_PAD ? TERM_PAD : TERM_INSERT, built.op.at, operands[0], operands[1]);
  return built;
}

uint32_t term_crop(Terms *terms, const Box *pad, uint32_t whole) {
  Box slice = *pad;
  slice.kind = OP_SLICE;
  return term_box(terms, &slice, &whole).class_id;
}

bool term_open_nest(const Terms *terms, const Term *term, Nest *nest) {
  const Op *op = op_at(terms->ir, term->op);
  return op->kind == OP_GENERIC && nest_open(terms->ir, op, term->operands, nest);
}

/* A generic that computes nothing has a simpler form; otherwise NO_CLASS. */
static uint32_t simpler_form(Terms *terms, const Built *built) {
  Ir *ir = terms->ir;
  const Op *op = op_at(ir, built->op);
  const Body *body = body_at(ir, op->generic.body);
  const Instruction *result = &body->at[0];
  Shape shape = shape_of(ir, op->type);
  if (body->count != 1 || op->generic.reductions) return NO_CLASS;
  if (result->opcode == SCALAR_CONSTANT)
    return term_uniform(terms, OP_FILL, result->element, &shape,
                        term_scalar(terms, (Scalar){result->element, result->bits}));
  if (result->opcode != SCALAR_OPERAND) return NO_CLASS;
  uint32_t source = built->operands[result->source], order[IR_MAX_RANK] = {0};
  if (type_at(ir, op->operands[result->source])->is_scalar)
    return term_uniform(terms, OP_FILL, result->element, &shape, source);
  const Map *map = map_at(ir, op->generic.maps[result->source]);
  if (!map_is_projection(map) || map->rank != shape.rank) return NO_CLASS;
  for (uint32_t dim = 0; dim < map->rank; dim++) order[access_loop(&map->at[dim])] = dim;
  Shape from = shape_of(ir, op->operands[result->source]);
  return term_permute(terms, permutation_of(ir, &from, order), source);
}

static bool settle_values(Terms *terms, Nest *nest) {
  uint32_t read = nest_slots_read(nest) | (nest->reductions ? 1U << NEST_OUTPUT : 0);
  for (uint32_t i = 0; i < nest->slot_count; i++) {
    Slot *slot = &nest->slots[i];
    if (!(read >> i & 1)) continue;
    if (slot->value == NO_CLASS) return false;
    slot->value = egraph_find(terms->graph, slot->value);
    OpId constant = facts_of(terms, slot->value).constant;
    if (constant.at != IR_NONE && slot->element < ELEMENT_FOREIGN)
      nest_make_constant(nest, i, op_at(terms->ir, constant)->bits);
  }
  return true;
}

Built term_nest(Terms *terms, Nest *nest) {
  Built built = {0};
  if (!settle_values(terms, nest) || !nest_close(nest, &built.op, built.operands) || terms->ir->overflowed)
    return NOT_BUILT;
  const Op *op = op_at(terms->ir, built.op);
  built.count = op->operand_count;
  uint32_t simpler = simpler_form(terms, &built);
  if (simpler != NO_CLASS) return just(simpler);
  for (uint32_t i = 0; i < built.count; i++) {
    if (built.operands[i] != NO_CLASS) continue;
    Shape shape = shape_of(terms->ir, op->operands[i]);
    built.operands[i] = term_uniform(terms, OP_FILL, type_at(terms->ir, op->operands[i])->element, &shape,
                                     TERM(terms, TERM_UNDEFINED, 0));
  }
  built.class_id = TERM(terms, TERM_GENERIC, built.op.at, term_list(terms, built.operands, built.count));
  return built;
}

uint32_t term_index_reads(Terms *terms, const Built *built) {
  if (built->class_id == NO_CLASS || built->op.at == IR_NONE) return built->class_id;
  uint32_t list = term_list(terms, built->operands, built->count);
  for (uint32_t i = 0; i < built->count; i++)
    TERM(terms, TERM_READS, built->operands[i], egraph_integer(terms->graph, i), built->op.at, list);
  return built->class_id;
}

void term_index_flow(Terms *terms, uint32_t level, uint32_t result, const Built *built) {
  if (built->class_id == NO_CLASS || built->op.at == IR_NONE || facts_of(terms, result).stage == STAGE_WEIGHT)
    return;
  uint32_t list = term_list(terms, built->operands, built->count), tag = egraph_integer(terms->graph, level);
  TERM(terms, TERM_MAKES, tag, result, built->op.at, list);
  for (uint32_t i = 0; i < built->count; i++) {
    Facts facts = facts_of(terms, built->operands[i]);
    if (type_at(terms->ir, op_at(terms->ir, built->op)->operands[i])->is_scalar) continue;
    if (facts.stage != STAGE_WEIGHT && facts.uniform == NO_CLASS)
      TERM(terms, TERM_USES, tag, built->operands[i], egraph_integer(terms->graph, i), result, built->op.at,
           list);
  }
}

Proposals terms_propose(Terms *terms, const ContractionShape *shape) {
  const TileSource *source = &terms->options.tiles;
  uint32_t id = intern(&terms->shapes, shape, sizeof *shape);
  if (id < terms->proposals.count) return terms->proposals.at[id];
  Tile tiles[TILE_MAX_PROPOSALS];
  Proposals proposals = {.count = source->propose ? source->propose(source->context, shape, tiles) : 0};
  memcpy(proposals.tiles, tiles, proposals.count * sizeof *tiles);
  vec_push(&terms->proposals, proposals);
  return proposals;
}
