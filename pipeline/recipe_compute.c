/* The steps that make elementwise ops, gathers and reductions. No body turns the sign of a zero into a larger
 * difference, since a sum may lose that sign. */
#include "pipeline/recipe_loops.h"

static Map draw_permutation(Draft *draft, uint32_t rank) {
  uint32_t order[IR_MAX_RANK];
  draft_shuffle(draft, rank, order);
  return *map_at(&draft->ir, map_of_loops(&draft->ir, rank, order));
}

/* Leaves out each loop with the given odds. */
static Map draw_projection(Draft *draft, uint32_t rank, uint32_t odds) {
  Map whole = draft_one_in(draft, 5) ? draw_permutation(draft, rank) : loops_identity(rank), map = {0};
  for (uint32_t dim = 0; dim < rank; dim++)
    if (!draft_one_in(draft, odds)) map.at[map.rank++] = whole.at[dim];
  return map;
}

/* The result keeps the source's shape, and so whatever is known of its packing. */
static Piece finish_like(Loops *loops, uint8_t result, Piece source) {
  source.value = loops_finish(loops, result, loops_identity(loops->op.generic.loop_count), false);
  return source;
}

Piece step_transpose(Draft *draft, Piece source) {
  Loops loops;
  Type type = draft_type(draft, source.value), result = type;
  if (type.rank < 2) return step_broadcast(draft, source);
  Map map = draw_permutation(draft, type.rank);
  for (uint32_t dim = 0; dim < type.rank; dim++) result.dims[access_loop(&map.at[dim])] = type.dims[dim];
  loops_begin(&loops, draft, result.rank, result.dims);
  return (Piece){
      .value = loops_finish(&loops, loops_read(&loops, source.value, map), loops_identity(type.rank), false)};
}

Piece step_broadcast(Draft *draft, Piece source) {
  Loops loops;
  Type type = draft_type(draft, source.value);
  uint32_t added = draft_draw(draft, type.rank + 1);
  SizeId extents[IR_MAX_RANK];
  Map map = {.rank = type.rank};
  extents[added] = draft_extent(draft);
  for (uint32_t dim = 0; dim < type.rank; dim++) {
    extents[dim + (dim >= added)] = type.dims[dim];
    map.at[dim] = access_of_loop(dim + (dim >= added));
  }
  loops_begin(&loops, draft, type.rank + 1, extents);
  return (Piece){.value = loops_finish(&loops, loops_read(&loops, source.value, map),
                                       loops_identity(type.rank + 1), false)};
}

static uint8_t draw_position(Loops *loops) {
  uint32_t count = loops->op.generic.loop_count;
  if (!count) return loops_number(loops, ELEMENT_INDEX, 1);
  return body_add_source(&loops->body, SCALAR_INDEX, ELEMENT_INDEX, draft_draw(loops->draft, count));
}

static uint8_t position_as(Loops *loops, Element element) {
  bool is_float = element_is_float(element);
  uint8_t whole =
      body_add_unary(&loops->body, SCALAR_INDEX_CAST, is_float ? ELEMENT_I32 : element, draw_position(loops));
  return is_float ? body_add_unary(&loops->body, SCALAR_SITOFP, element, whole) : whole;
}

static uint8_t draw_unary(Loops *loops, uint8_t x) {
  Element element = loops_element(loops, x);
  bool is_float = element_is_float(element);
  switch (draft_draw(loops->draft, 7)) {
  case 0: return loops_apply(loops, SCALAR_ADDF, SCALAR_ADDI, x, loops_number(loops, element, 1));
  case 1: return loops_apply(loops, SCALAR_MULF, SCALAR_MULI, x, x);
  case 2: return loops_apply(loops, SCALAR_MAXIMUMF, SCALAR_MAXSI, x, loops_number(loops, element, 0));
  case 3: return loops_apply(loops, SCALAR_MULF, SCALAR_MULI, x, loops_number(loops, element, -2));
  case 4: return body_add_unary(&loops->body, is_float ? SCALAR_NEGF : SCALAR_ABSI, element, x);
  case 5: return is_float ? body_add_unary(&loops->body, SCALAR_EXP, element, x) : x;
  default: return loops_apply(loops, SCALAR_ADDF, SCALAR_ADDI, x, position_as(loops, element));
  }
}

static uint8_t draw_binary(Loops *loops, uint8_t x, uint8_t y) {
  Element element = loops_element(loops, x);
  switch (draft_draw(loops->draft, 8)) {
  case 1: return loops_apply(loops, SCALAR_MULF, SCALAR_MULI, x, y);
  case 2: return loops_apply(loops, SCALAR_SUBF, SCALAR_SUBI, y, x);
  case 3: return loops_apply(loops, SCALAR_MAXIMUMF, SCALAR_MINSI, x, y);
  case 4:
    return body_add_select(&loops->body,
                           body_add_compare(&loops->body, element_is_float(element) ? CMPF_OGT : CMPI_SGT, x,
                                            loops_number(loops, element, 0)),
                           x, y);
  case 5: return draw_unary(loops, x);
  default: return loops_apply(loops, SCALAR_ADDF, SCALAR_ADDI, x, y);
  }
}

static uint8_t read_partner(Loops *loops, Piece source) {
  Draft *draft = loops->draft;
  Type type = draft_type(draft, source.value);
  if (source.packed && type_at(&draft->ir, source.plain)->element == type.element && draft_one_in(draft, 2))
    return loops_read(loops, draft_pack(draft, draft_like(draft, source.plain), &source.tiling),
                      loops_identity(type.rank));
  if (draft_one_in(draft, 10)) return loops_read(loops, draft_scalar(draft, type.element), loops_identity(0));
  return loops_read_any(loops, type.element,
                        draft_one_in(draft, 2) ? draw_projection(draft, type.rank, 3)
                                               : loops_identity(type.rank));
}

Piece step_elementwise(Draft *draft, Piece source) {
  static const uint32_t PARTNERS[] = {0, 1, 1, 0, 1, 2};
  Loops loops;
  uint8_t x = loops_begin_over(&loops, draft, source.value);
  uint32_t partners = DRAFT_PICK(draft, PARTNERS), rank = loops.op.generic.loop_count;
  if (!partners || draft_one_in(draft, 4)) x = draw_unary(&loops, x);
  while (partners--) {
    uint8_t y = read_partner(&loops, source);
    x = draw_binary(&loops, x, draft_one_in(draft, 4) ? draw_unary(&loops, y) : y);
  }
  if (!draft_one_in(draft, 4)) return finish_like(&loops, x, source);
  Map map = draw_permutation(draft, rank);
  bool accumulates = draft_one_in(draft, 2);
  if (accumulates)
    x = loops_apply(&loops, SCALAR_ADDF, SCALAR_ADDI, loops_read_any(&loops, loops_element(&loops, x), map),
                    x);
  return (Piece){.value = loops_finish(&loops, x, map, accumulates)};
}

Piece step_convert(Draft *draft, Piece source) {
  Loops loops;
  uint8_t x = loops_begin_over(&loops, draft, source.value);
  Element from = loops_element(&loops, x), to = from == ELEMENT_F32 ? ELEMENT_F16 : ELEMENT_F32;
  if (!element_is_float(from) && !draft_one_in(draft, 3)) to = from == ELEMENT_I32 ? ELEMENT_I8 : ELEMENT_I32;
  return finish_like(&loops, loops_convert(&loops, x, to), source);
}

/* The divisor is positive wherever the program looks, but its padding is not. */
Piece step_divide(Draft *draft, Piece source) {
  static const Opcode DIVISIONS[] = {SCALAR_DIVSI, SCALAR_REMSI, SCALAR_DIVUI, SCALAR_FLOORDIVSI};
  Loops loops;
  uint8_t x = loops_begin_over(&loops, draft, source.value);
  Type type = draft_type(draft, source.value);
  ValueId divisor = draft_argument(draft, draft_type_id(draft, source.value));
  vec_last(&draft->inputs).positive = true;
  if (type.rank && draft_one_in(draft, 2)) {
    Piece packed = step_pack(draft, (Piece){.value = divisor});
    Op unpack = op_blank(OP_UNPACK, packed.plain);
    unpack.tiling = packed.tiling;
    divisor = draft_add(draft, &unpack, 1, &packed.value);
  }
  uint8_t y = loops_read(&loops, divisor, loops_identity(type.rank));
  return finish_like(&loops, loops_apply(&loops, SCALAR_DIVF, DRAFT_PICK(draft, DIVISIONS), x, y), source);
}

/* Looks the source up at positions that an argument gives, or reverses it. */
Piece step_gather(Draft *draft, Piece source) {
  Loops loops;
  Type type = draft_type(draft, source.value);
  if (!type.rank) return step_broadcast(draft, source);
  uint32_t along = draft_draw(draft, type.rank);
  int64_t rows = draft_least(draft, type.dims[along]);
  bool reverses = draft_one_in(draft, 2);
  type.dims[along] = reverses ? draft_number(draft, rows) : draft_extent(draft);
  loops_begin(&loops, draft, type.rank, type.dims);
  Instruction extract = {.opcode = SCALAR_EXTRACT, .element = type.element, .arg_count = (uint8_t)type.rank};
  for (uint32_t dim = 0; dim < type.rank; dim++)
    extract.args[dim] = body_add_source(&loops.body, SCALAR_INDEX, ELEMENT_INDEX, dim);
  uint8_t *row = &extract.args[along];
  if (reverses) {
    *row = body_add_binary(&loops.body, SCALAR_SUBI, loops_number(&loops, ELEMENT_INDEX, rows - 1), *row);
  } else {
    Map map = {1, {access_of_loop(along)}};
    uint8_t raw = loops_read(&loops, draft_argument(draft, loops_type(&loops, ELEMENT_I32, map)), map);
    *row = body_add_unary(
        &loops.body, SCALAR_INDEX_CAST, ELEMENT_INDEX,
        body_add_binary(&loops.body, SCALAR_REMUI, raw, loops_number(&loops, ELEMENT_I32, rows)));
  }
  extract.source = loops_add_operand(&loops, source.value, loops_identity(0));
  return (Piece){.value =
                     loops_finish(&loops, body_add(&loops.body, extract), loops_identity(type.rank), false)};
}

/* One element of the source fills a tensor of its shape. */
Piece step_extract(Draft *draft, Piece source) {
  Loops loops;
  Type type = draft_type(draft, source.value);
  loops_begin(&loops, draft, 0, NULL);
  Instruction extract = {.opcode = SCALAR_EXTRACT, .element = type.element, .arg_count = (uint8_t)type.rank};
  for (uint32_t dim = 0; dim < type.rank; dim++)
    extract.args[dim] =
        loops_number(&loops, ELEMENT_INDEX, draft_draw(draft, (uint32_t)draft_least(draft, type.dims[dim])));
  extract.source = loops_add_operand(&loops, source.value, loops_identity(0));
  uint8_t element = body_add(&loops.body, extract);
  Generic *generic = &loops.op.generic;
  loops.op.type = type_scalar(&draft->ir, type.element);
  generic->outputs[generic->output_count++] = (Output){loops.op.type, generic->maps[0], IR_NONE};
  body_finish(&draft->ir, &loops.body, &element, 1, &generic->body);
  ValueId scalar = draft_add(draft, &loops.op, 1, loops.operands);
  source.value = draft_convert(draft, OP_FILL, scalar, draft_type_id(draft, source.value));
  return source;
}

/* One generic with two results: a sum and a maximum, over no loops or some. */
Piece step_two_results(Draft *draft, Piece source) {
  Loops loops;
  Generic *generic = &loops.op.generic;
  uint8_t x = loops_begin_over(&loops, draft, source.value), yields[2];
  Map map = draw_projection(draft, generic->loop_count, 4);
  loops.op.type = loops_type(&loops, loops_element(&loops, x), map);
  generic->reductions = ((1U << generic->loop_count) - 1) & ~map_loops(&map);
  for (uint32_t i = 0; i < 2; i++) {
    uint8_t total = loops_read_any(&loops, loops_element(&loops, x), map);
    yields[i] =
        loops_apply(&loops, i ? SCALAR_MAXIMUMF : SCALAR_ADDF, i ? SCALAR_MAXSI : SCALAR_ADDI, total, x);
    generic->outputs[generic->output_count++] = (Output){loops.op.type, generic->maps[1 + i], 1 + i};
  }
  body_finish(&draft->ir, &loops.body, yields, 2, &generic->body);
  ValueId results[2];
  for (uint32_t i = 0; i < 2; i++) {
    Op op = loops.op;
    op.generic.selected = i;
    results[i] = draft_add(draft, &op, loops.count, loops.operands);
  }
  return draft_one_in(draft, 3) ? (Piece){.value = results[draft_draw(draft, 2)]}
                                : loops_subtract(draft, results);
}

Piece step_reduce(Draft *draft, Piece source) {
  Loops loops;
  uint8_t x = loops_begin_over(&loops, draft, source.value);
  uint32_t rank = loops.op.generic.loop_count;
  if (!rank) return step_broadcast(draft, source);
  if (draft_one_in(draft, 3)) x = draw_unary(&loops, x);
  if (draft_one_in(draft, 5)) x = draw_binary(&loops, x, read_partner(&loops, source));
  Map map = draw_projection(draft, rank, 4);
  if (map.rank == rank) map.at[--map.rank] = (Access){0};
  return loops_accumulate(&loops, x, map, DRAFT_PICK(draft, COMBINERS));
}

Piece step_softmax(Draft *draft, Piece source) {
  Type type = draft_type(draft, source.value);
  if (!type.rank || !element_is_float(type.element)) return step_reduce(draft, source);
  Op op = op_blank(OP_SOFTMAX, draft_type_id(draft, source.value));
  op.dim = type.rank - 1 - draft_draw(draft, type.rank);
  source.value = draft_add(draft, &op, 1, &source.value);
  return source;
}
