/* The steps that make generics. No body turns the sign of a zero into a larger difference, since a sum may
 * lose that sign. */
#include "pipeline/recipe_parts.h"

#include <math.h>

enum { MAX_POINTS = 6000 };

/* A generic in the making. */
typedef struct {
  Draft *draft;
  Op op;
  BodyBuilder body;
  uint32_t count;
  ValueId operands[IR_MAX_OPERANDS];
} Loops;

static void begin(Loops *loops, Draft *draft, uint32_t count, const SizeId *extents) {
  *loops = (Loops){.draft = draft, .op = op_blank(OP_GENERIC, (TypeId){0})};
  loops->op.generic.loop_count = count;
  for (uint32_t loop = 0; loop < count; loop++) loops->op.generic.extents[loop] = extents[loop];
}

static Map identity(uint32_t rank) {
  Map map = {.rank = rank};
  for (uint32_t dim = 0; dim < rank; dim++) map.at[dim] = access_of_loop(dim);
  return map;
}

/* From a string of digits, each a loop. */
static Map spelled(const char *digits) {
  Map map = {0};
  for (; *digits; digits++) map.at[map.rank++] = access_of_loop((uint32_t)(*digits - '0'));
  return map;
}

static Map draw_permutation(Draft *draft, uint32_t rank) {
  uint32_t order[IR_MAX_RANK];
  draft_shuffle(draft, rank, order);
  return *map_at(&draft->ir, map_of_loops(&draft->ir, rank, order));
}

/* Leaves out each loop with the given odds. */
static Map draw_projection(Draft *draft, uint32_t rank, uint32_t odds) {
  Map whole = draft_one_in(draft, 5) ? draw_permutation(draft, rank) : identity(rank), map = {0};
  for (uint32_t dim = 0; dim < rank; dim++)
    if (!draft_one_in(draft, odds)) map.at[map.rank++] = whole.at[dim];
  return map;
}

static TypeId mapped_type(Loops *loops, Element element, Map map) {
  Type type = {.element = element, .rank = map.rank};
  for (uint32_t dim = 0; dim < map.rank; dim++)
    type.dims[dim] = loops->op.generic.extents[access_loop(&map.at[dim])];
  return draft_intern(loops->draft, &type);
}

static uint32_t add_operand(Loops *loops, ValueId value, Map map) {
  loops->op.generic.maps[loops->count] = map_intern(&loops->draft->ir, &map);
  loops->operands[loops->count] = value;
  return loops->count++;
}

static uint8_t read_value(Loops *loops, ValueId value, Map map) {
  return body_add_source(&loops->body, SCALAR_OPERAND, draft_type(loops->draft, value).element,
                         add_operand(loops, value, map));
}

static uint8_t read_any(Loops *loops, Element element, Map map) {
  return read_value(loops, draft_like(loops->draft, mapped_type(loops, element, map)), map);
}

static uint8_t begin_over(Loops *loops, Draft *draft, ValueId source) {
  Type type = draft_type(draft, source);
  begin(loops, draft, type.rank, type.dims);
  return read_value(loops, source, identity(type.rank));
}

static Element element_of(const Loops *loops, uint8_t value) { return loops->body.body.at[value].element; }

static uint8_t number(Loops *loops, Element element, int64_t value) {
  return body_add_constant(&loops->body, element_is_float(element)
                                             ? scalar_from_double(element, (double)value)
                                             : scalar_from_signed(element, value));
}

static uint8_t apply(Loops *loops, Opcode on_floats, Opcode on_integers, uint8_t left, uint8_t right) {
  return body_add_binary(&loops->body, element_is_float(element_of(loops, left)) ? on_floats : on_integers,
                         left, right);
}

/* The init, if the generic has one, is its last operand. */
static ValueId finish(Loops *loops, uint8_t result, Map map, bool has_init) {
  Draft *draft = loops->draft;
  Generic *generic = &loops->op.generic;
  loops->op.type = mapped_type(loops, element_of(loops, result), map);
  generic->reductions = ((1U << generic->loop_count) - 1) & ~map_loops(&map);
  generic->output_count = 1;
  generic->outputs[0] =
      (Output){loops->op.type, map_intern(&draft->ir, &map), has_init ? loops->count - 1 : IR_NONE};
  body_finish(&draft->ir, &loops->body, &result, 1, &generic->body);
  for (uint32_t i = 0; i < SIZING_COUNT; i++) {
    double points = 1;
    for (uint32_t loop = 0; loop < generic->loop_count; loop++)
      points *= (double)draft_evaluate(draft, generic->extents[loop], i);
    draft->failed |= points > MAX_POINTS;
  }
  return draft_add(draft, &loops->op, loops->count, loops->operands);
}

/* The result keeps the source's shape, and so whatever is known of its packing. */
static Piece finish_like(Loops *loops, uint8_t result, Piece source) {
  source.value = finish(loops, result, identity(loops->op.generic.loop_count), false);
  return source;
}

Piece step_transpose(Draft *draft, Piece source) {
  Loops loops;
  Type type = draft_type(draft, source.value), result = type;
  if (type.rank < 2) return step_broadcast(draft, source);
  Map map = draw_permutation(draft, type.rank);
  for (uint32_t dim = 0; dim < type.rank; dim++) result.dims[access_loop(&map.at[dim])] = type.dims[dim];
  begin(&loops, draft, result.rank, result.dims);
  return (Piece){.value = finish(&loops, read_value(&loops, source.value, map), identity(type.rank), false)};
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
  begin(&loops, draft, type.rank + 1, extents);
  return (Piece){.value =
                     finish(&loops, read_value(&loops, source.value, map), identity(type.rank + 1), false)};
}

static uint8_t draw_position(Loops *loops) {
  uint32_t count = loops->op.generic.loop_count;
  if (!count) return number(loops, ELEMENT_INDEX, 1);
  return body_add_source(&loops->body, SCALAR_INDEX, ELEMENT_INDEX, draft_draw(loops->draft, count));
}

static uint8_t position_as(Loops *loops, Element element) {
  bool is_float = element_is_float(element);
  uint8_t whole =
      body_add_unary(&loops->body, SCALAR_INDEX_CAST, is_float ? ELEMENT_I32 : element, draw_position(loops));
  return is_float ? body_add_unary(&loops->body, SCALAR_SITOFP, element, whole) : whole;
}

static uint8_t draw_unary(Loops *loops, uint8_t x) {
  Element element = element_of(loops, x);
  bool is_float = element_is_float(element);
  switch (draft_draw(loops->draft, 7)) {
  case 0: return apply(loops, SCALAR_ADDF, SCALAR_ADDI, x, number(loops, element, 1));
  case 1: return apply(loops, SCALAR_MULF, SCALAR_MULI, x, x);
  case 2: return apply(loops, SCALAR_MAXIMUMF, SCALAR_MAXSI, x, number(loops, element, 0));
  case 3: return apply(loops, SCALAR_MULF, SCALAR_MULI, x, number(loops, element, -2));
  case 4: return body_add_unary(&loops->body, is_float ? SCALAR_NEGF : SCALAR_ABSI, element, x);
  case 5: return is_float ? body_add_unary(&loops->body, SCALAR_EXP, element, x) : x;
  default: return apply(loops, SCALAR_ADDF, SCALAR_ADDI, x, position_as(loops, element));
  }
}

static uint8_t draw_binary(Loops *loops, uint8_t x, uint8_t y) {
  Element element = element_of(loops, x);
  switch (draft_draw(loops->draft, 8)) {
  case 1: return apply(loops, SCALAR_MULF, SCALAR_MULI, x, y);
  case 2: return apply(loops, SCALAR_SUBF, SCALAR_SUBI, y, x);
  case 3: return apply(loops, SCALAR_MAXIMUMF, SCALAR_MINSI, x, y);
  case 4:
    return body_add_select(&loops->body,
                           body_add_compare(&loops->body, element_is_float(element) ? CMPF_OGT : CMPI_SGT, x,
                                            number(loops, element, 0)),
                           x, y);
  case 5: return draw_unary(loops, x);
  default: return apply(loops, SCALAR_ADDF, SCALAR_ADDI, x, y);
  }
}

static uint8_t read_partner(Loops *loops, Piece source) {
  Draft *draft = loops->draft;
  Type type = draft_type(draft, source.value);
  if (source.packed && type_at(&draft->ir, source.plain)->element == type.element && draft_one_in(draft, 2))
    return read_value(loops, draft_pack(draft, draft_like(draft, source.plain), &source.tiling),
                      identity(type.rank));
  if (draft_one_in(draft, 10)) return read_value(loops, draft_scalar(draft, type.element), identity(0));
  return read_any(loops, type.element,
                  draft_one_in(draft, 2) ? draw_projection(draft, type.rank, 3) : identity(type.rank));
}

Piece step_elementwise(Draft *draft, Piece source) {
  static const uint32_t PARTNERS[] = {0, 1, 1, 0, 1, 2};
  Loops loops;
  uint8_t x = begin_over(&loops, draft, source.value);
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
    x = apply(&loops, SCALAR_ADDF, SCALAR_ADDI, read_any(&loops, element_of(&loops, x), map), x);
  return (Piece){.value = finish(&loops, x, map, accumulates)};
}

static uint8_t convert(Loops *loops, uint8_t x, Element to) {
  Element from = element_of(loops, x);
  bool widens = element_bits(to) > element_bits(from);
  Opcode opcode = element_is_float(from) ? (widens ? SCALAR_EXTF : SCALAR_TRUNCF)
                  : element_is_float(to) ? SCALAR_SITOFP
                                         : (widens ? SCALAR_EXTSI : SCALAR_TRUNCI);
  return from == to ? x : body_add_unary(&loops->body, opcode, to, x);
}

Piece step_convert(Draft *draft, Piece source) {
  Loops loops;
  uint8_t x = begin_over(&loops, draft, source.value);
  Element from = element_of(&loops, x), to = from == ELEMENT_F32 ? ELEMENT_F16 : ELEMENT_F32;
  if (!element_is_float(from) && !draft_one_in(draft, 3)) to = from == ELEMENT_I32 ? ELEMENT_I8 : ELEMENT_I32;
  return finish_like(&loops, convert(&loops, x, to), source);
}

/* The divisor is positive wherever the program looks, but its padding is not. */
Piece step_divide(Draft *draft, Piece source) {
  static const Opcode DIVISIONS[] = {SCALAR_DIVSI, SCALAR_REMSI, SCALAR_DIVUI, SCALAR_FLOORDIVSI};
  Loops loops;
  uint8_t x = begin_over(&loops, draft, source.value);
  Type type = draft_type(draft, source.value);
  ValueId divisor = draft_argument(draft, draft_type_id(draft, source.value));
  vec_last(&draft->inputs).positive = true;
  if (type.rank && draft_one_in(draft, 2)) {
    Piece packed = step_pack(draft, (Piece){.value = divisor});
    Op unpack = op_blank(OP_UNPACK, packed.plain);
    unpack.tiling = packed.tiling;
    divisor = draft_add(draft, &unpack, 1, &packed.value);
  }
  uint8_t y = read_value(&loops, divisor, identity(type.rank));
  return finish_like(&loops, apply(&loops, SCALAR_DIVF, DRAFT_PICK(draft, DIVISIONS), x, y), source);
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
  begin(&loops, draft, type.rank, type.dims);
  Instruction extract = {.opcode = SCALAR_EXTRACT, .element = type.element, .arg_count = (uint8_t)type.rank};
  for (uint32_t dim = 0; dim < type.rank; dim++)
    extract.args[dim] = body_add_source(&loops.body, SCALAR_INDEX, ELEMENT_INDEX, dim);
  uint8_t *row = &extract.args[along];
  if (reverses) {
    *row = body_add_binary(&loops.body, SCALAR_SUBI, number(&loops, ELEMENT_INDEX, rows - 1), *row);
  } else {
    Map map = {1, {access_of_loop(along)}};
    uint8_t raw = read_value(&loops, draft_argument(draft, mapped_type(&loops, ELEMENT_I32, map)), map);
    *row = body_add_unary(&loops.body, SCALAR_INDEX_CAST, ELEMENT_INDEX,
                          body_add_binary(&loops.body, SCALAR_REMUI, raw, number(&loops, ELEMENT_I32, rows)));
  }
  extract.source = add_operand(&loops, source.value, identity(0));
  return (Piece){.value = finish(&loops, body_add(&loops.body, extract), identity(type.rank), false)};
}

/* One element of the source fills a tensor of its shape. */
Piece step_extract(Draft *draft, Piece source) {
  Loops loops;
  Type type = draft_type(draft, source.value);
  begin(&loops, draft, 0, NULL);
  Instruction extract = {.opcode = SCALAR_EXTRACT, .element = type.element, .arg_count = (uint8_t)type.rank};
  for (uint32_t dim = 0; dim < type.rank; dim++)
    extract.args[dim] =
        number(&loops, ELEMENT_INDEX, draft_draw(draft, (uint32_t)draft_least(draft, type.dims[dim])));
  extract.source = add_operand(&loops, source.value, identity(0));
  uint8_t element = body_add(&loops.body, extract);
  Generic *generic = &loops.op.generic;
  loops.op.type = type_scalar(&draft->ir, type.element);
  generic->outputs[generic->output_count++] = (Output){loops.op.type, generic->maps[0], IR_NONE};
  body_finish(&draft->ir, &loops.body, &element, 1, &generic->body);
  ValueId scalar = draft_add(draft, &loops.op, 1, loops.operands);
  source.value = draft_convert(draft, OP_FILL, scalar, draft_type_id(draft, source.value));
  return source;
}

static Piece subtract(Draft *draft, const ValueId values[2]) {
  Loops loops;
  uint8_t x = begin_over(&loops, draft, values[0]);
  uint8_t y = read_value(&loops, values[1], identity(loops.op.generic.loop_count));
  return finish_like(&loops, apply(&loops, SCALAR_SUBF, SCALAR_SUBI, x, y), (Piece){0});
}

/* One generic with two results: a sum and a maximum, over no loops or some. */
Piece step_two_results(Draft *draft, Piece source) {
  Loops loops;
  Generic *generic = &loops.op.generic;
  uint8_t x = begin_over(&loops, draft, source.value), yields[2];
  Map map = draw_projection(draft, generic->loop_count, 4);
  loops.op.type = mapped_type(&loops, element_of(&loops, x), map);
  generic->reductions = ((1U << generic->loop_count) - 1) & ~map_loops(&map);
  for (uint32_t i = 0; i < 2; i++) {
    uint8_t total = read_any(&loops, element_of(&loops, x), map);
    yields[i] = apply(&loops, i ? SCALAR_MAXIMUMF : SCALAR_ADDF, i ? SCALAR_MAXSI : SCALAR_ADDI, total, x);
    generic->outputs[generic->output_count++] = (Output){loops.op.type, generic->maps[1 + i], 1 + i};
  }
  body_finish(&draft->ir, &loops.body, yields, 2, &generic->body);
  ValueId results[2];
  for (uint32_t i = 0; i < 2; i++) {
    Op op = loops.op;
    op.generic.selected = i;
    results[i] = draft_add(draft, &op, loops.count, loops.operands);
  }
  return draft_one_in(draft, 3) ? (Piece){.value = results[draft_draw(draft, 2)]} : subtract(draft, results);
}

typedef struct {
  Opcode on_floats, on_integers;
  double start;
} Combiner;
static const Combiner COMBINERS[] = {
    {SCALAR_ADDF, SCALAR_ADDI, 0},    {SCALAR_MAXIMUMF, SCALAR_MAXSI, -INFINITY},
    {SCALAR_ADDF, SCALAR_ADDI, -0.0}, {SCALAR_MINIMUMF, SCALAR_MINUI, 3},
    {SCALAR_MULF, SCALAR_MULI, 1},    {SCALAR_SUBF, SCALAR_XORI, 0}};

static Piece accumulate(Loops *loops, uint8_t term, Map map, Combiner combiner) {
  Draft *draft = loops->draft;
  Element element = element_of(loops, term);
  TypeId type = mapped_type(loops, element, map);
  ValueId init = draft_one_in(draft, 3)
                     ? draft_like(draft, type)
                     : draft_convert(draft, OP_FILL, draft_constant(draft, element, combiner.start), type);
  uint8_t total = apply(loops, combiner.on_floats, combiner.on_integers, read_value(loops, init, map), term);
  return (Piece){.value = finish(loops, total, map, true)};
}

Piece step_reduce(Draft *draft, Piece source) {
  Loops loops;
  uint8_t x = begin_over(&loops, draft, source.value);
  uint32_t rank = loops.op.generic.loop_count;
  if (!rank) return step_broadcast(draft, source);
  if (draft_one_in(draft, 3)) x = draw_unary(&loops, x);
  if (draft_one_in(draft, 5)) x = draw_binary(&loops, x, read_partner(&loops, source));
  Map map = draw_projection(draft, rank, 4);
  if (map.rank == rank) map.at[--map.rank] = (Access){0};
  return accumulate(&loops, x, map, DRAFT_PICK(draft, COMBINERS));
}

Piece step_softmax(Draft *draft, Piece source) {
  Type type = draft_type(draft, source.value);
  if (!type.rank || !element_is_float(type.element)) return step_reduce(draft, source);
  Op op = op_blank(OP_SOFTMAX, draft_type_id(draft, source.value));
  op.dim = type.rank - 1 - draft_draw(draft, type.rank);
  source.value = draft_add(draft, &op, 1, &source.value);
  return source;
}

/* Narrow operands may be widened first, and integers may have a zero point. */
static Piece contract(Loops *loops, uint8_t left, uint8_t right, Map result) {
  Element element = element_of(loops, left);
  if (element_bits(element) < 32 && !draft_one_in(loops->draft, 4)) {
    element = element_is_float(element) ? ELEMENT_F32 : ELEMENT_I32;
    left = convert(loops, left, element), right = convert(loops, right, element);
  }
  if (!element_is_float(element) && draft_one_in(loops->draft, 3)) {
    left = body_add_binary(&loops->body, SCALAR_SUBI, left, number(loops, element, 3));
    right = body_add_binary(&loops->body, SCALAR_SUBI, right, number(loops, element, -1));
  }
  uint8_t product = apply(loops, SCALAR_MULF, SCALAR_MULI, left, right);
  return accumulate(loops, product, result, COMBINERS[2 * draft_one_in(loops->draft, 6)]);
}

typedef struct {
  const char *operands[2], *result;
} Pattern;

/* The source is one operand. The other loops get sizes of their own. */
static Piece contract_as(Draft *draft, Piece source, Pattern pattern, uint32_t side) {
  Loops loops;
  Type type = draft_type(draft, source.value);
  Map maps[] = {spelled(pattern.operands[0]), spelled(pattern.operands[1])};
  uint32_t count = (uint32_t)__builtin_popcount(map_loops(&maps[0]) | map_loops(&maps[1]));
  SizeId extents[IR_MAX_LOOPS] = {0};
  for (uint32_t loop = 0; loop < count; loop++)
    if (!(map_loops(&maps[side]) >> loop & 1)) extents[loop] = draft_extent(draft);
  for (uint32_t dim = 0; dim < type.rank; dim++) extents[access_loop(&maps[side].at[dim])] = type.dims[dim];
  begin(&loops, draft, count, extents);
  uint8_t reads[2];
  for (uint32_t i = 0; i < 2; i++)
    reads[i] =
        i == side ? read_value(&loops, source.value, maps[i]) : read_any(&loops, type.element, maps[i]);
  return contract(&loops, reads[0], reads[1], spelled(pattern.result));
}

Piece step_matmul(Draft *draft, Piece source) {
  static const Pattern PLAIN[] = {
      {{"02", "21"}, "01"}, {{"02", "12"}, "01"}, {{"02", "21"}, "01"}, {{"20", "21"}, "01"}};
  static const Pattern BATCHED[] = {{{"013", "032"}, "012"}, {{"013", "023"}, "012"}, {{"013", "32"}, "012"}};
  switch (draft_type(draft, source.value).rank) {
  case 1: return contract_as(draft, source, (Pattern){{"1", "10"}, "0"}, 0);
  case 2: {
    Pattern pattern = DRAFT_PICK(draft, PLAIN);
    return contract_as(draft, source, pattern, draft_one_in(draft, 4));
  }
  case 3: return contract_as(draft, source, DRAFT_PICK(draft, BATCHED), 0);
  case 4: return step_mmt4d(draft, source);
  default: return step_reshape(draft, source);
  }
}

/* Two matmuls that differ only in their weights. */
Piece step_siblings(Draft *draft, Piece source) {
  Type type = draft_type(draft, source.value);
  if (type.rank != 2) return step_matmul(draft, source);
  SizeId extents[] = {type.dims[0], draft_extent(draft), type.dims[1]};
  ValueId results[2], zero = draft_constant(draft, type.element, 0);
  for (uint32_t i = 0; i < 2; i++) {
    Loops loops;
    begin(&loops, draft, 3, extents);
    uint8_t x = read_value(&loops, source.value, spelled("02"));
    uint8_t y = read_value(&loops, draft_weight(draft, mapped_type(&loops, type.element, spelled("21"))),
                           spelled("21"));
    ValueId init = draft_convert(draft, OP_FILL, zero, mapped_type(&loops, type.element, identity(2)));
    uint8_t product = apply(&loops, SCALAR_MULF, SCALAR_MULI, x, y),
            total = read_value(&loops, init, identity(2));
    results[i] = finish(&loops, apply(&loops, SCALAR_ADDF, SCALAR_ADDI, total, product), identity(2), true);
  }
  return subtract(draft, results);
}

Piece step_mmt4d(Draft *draft, Piece source) {
  static const Pattern MMT4D = {{"0235", "1245"}, "0134"};
  Type type = draft_type(draft, source.value);
  if (type.rank != 2 && type.rank != 4) return step_matmul(draft, source);
  Tiling tiling = {2, {0, 1}, .outer_dims = {0, 1}};
  if (type.rank == 2) {
    for (uint32_t i = 0; i < 2; i++) tiling.tiles[i] = draft_amount(draft, 1, draft_number(draft, 4));
    source.value = draft_pack(draft, source.value, &tiling);
  }
  Piece result = contract_as(draft, source, MMT4D, 0);
  Type packed = draft_type(draft, result.value), plain = {.element = packed.element, .rank = 2};
  for (uint32_t i = 0; i < 2; i++) {
    tiling.tiles[i] = packed.dims[2 + i];
    plain.dims[i] = size_mul(&draft->ir, packed.dims[i], tiling.tiles[i]);
  }
  return (Piece){result.value, .packed = true, .tiling = tiling, .plain = draft_intern(draft, &plain)};
}

/* Convolutions and pooling, with the loops of their named ops. */
typedef struct {
  Pattern pattern;  /* the image's map without the window */
  uint32_t height;  /* the first of the image's two spatial dimensions */
  uint32_t window;  /* the first of the window's two loops */
  uint32_t filters; /* the loop that the image does not size, or IR_NONE */
  bool pools;
} WindowPattern;

static const WindowPattern WINDOWS[] = {
    {{{"0126", "4563"}, "0123"}, 1, 4, 3, false},      {{{"0423", "1456"}, "0123"}, 2, 5, 1, false},
    {{{"0123", "453"}, "0123"}, 1, 4, IR_NONE, false}, {{{"0123", "45"}, "0123"}, 1, 4, IR_NONE, true},
    {{{"0123", "45"}, "0123"}, 2, 4, IR_NONE, true},
};

static ValueId as_image(Draft *draft, ValueId source) {
  Type type = draft_type(draft, source), image = {.element = type.element, .rank = 4};
  for (uint32_t dim = 0; dim < 4; dim++)
    image.dims[dim] = dim + type.rank < 4 ? draft_number(draft, 1) : type.dims[dim + type.rank - 4];
  return draft_convert(draft, OP_RESHAPE, source, draft_intern(draft, &image));
}

Piece step_window(Draft *draft, Piece source) {
  Ir *ir = &draft->ir;
  if (draft_type(draft, source.value).rank > 4) return step_reshape(draft, source);
  WindowPattern kind = DRAFT_PICK(draft, WINDOWS);
  ValueId image = as_image(draft, source.value);
  Type type = draft_type(draft, image);
  Map reads = spelled(kind.pattern.operands[0]), filter = spelled(kind.pattern.operands[1]);
  SizeId extents[IR_MAX_LOOPS] = {0};
  for (uint32_t dim = 0; dim < 4; dim++) extents[access_loop(&reads.at[dim])] = type.dims[dim];
  if (kind.filters != IR_NONE) extents[kind.filters] = draft_extent(draft);
  for (uint32_t i = 0; i < 2; i++) {
    Access *access = &reads.at[kind.height + i];
    SizeId *extent = &extents[access_loop(access)];
    int64_t stride = 1 + draft_one_in(draft, 4), dilation = 1 + draft_one_in(draft, 6);
    int64_t most = (draft_least(draft, *extent) - 1) / dilation + 1;
    int64_t taps = 1 + draft_draw(draft, most < 3 ? (uint32_t)most : 3);
    extents[kind.window + i] = draft_number(draft, taps);
    *extent = size_ceildiv(ir, size_sub(ir, *extent, draft_number(draft, (taps - 1) * dilation)),
                           draft_number(draft, stride));
    access->terms[0].stride = (int32_t)stride;
    access_add_term(access, kind.window + i, dilation);
  }
  Loops loops;
  begin(&loops, draft, 6 + (kind.filters != IR_NONE), extents);
  uint8_t x = read_value(&loops, image, reads);
  if (!kind.pools)
    return contract(&loops, x, read_any(&loops, type.element, filter), spelled(kind.pattern.result));
  Op window = op_blank(OP_EMPTY, mapped_type(&loops, type.element, filter));
  add_operand(&loops, draft_add(draft, &window, 0, NULL), filter);
  return accumulate(&loops, x, spelled(kind.pattern.result), COMBINERS[draft_draw(draft, 3)]);
}
