/* The steps that make matmuls, convolutions and pooling. */
#include "pipeline/recipe_loops.h"

/* From a string of digits, each a loop. */
static Map spelled(const char *digits) {
  Map map = {0};
  for (; *digits; digits++) map.at[map.rank++] = access_of_loop((uint32_t)(*digits - '0'));
  return map;
}

/* Narrow operands may be widened first, and integers may have a zero point. */
static Piece contract(Loops *loops, uint8_t left, uint8_t right, Map result) {
  Element element = loops_element(loops, left);
  if (element_bits(element) < 32 && !draft_one_in(loops->draft, 4)) {
    element = element_is_float(element) ? ELEMENT_F32 : ELEMENT_I32;
    left = loops_convert(loops, left, element), right = loops_convert(loops, right, element);
  }
  if (!element_is_float(element) && draft_one_in(loops->draft, 3)) {
    left = body_add_binary(&loops->body, SCALAR_SUBI, left, loops_number(loops, element, 3));
    right = body_add_binary(&loops->body, SCALAR_SUBI, right, loops_number(loops, element, -1));
  }
  uint8_t product = loops_apply(loops, SCALAR_MULF, SCALAR_MULI, left, right);
  return loops_accumulate(loops, product, result, COMBINERS[2 * draft_one_in(loops->draft, 6)]);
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
  loops_begin(&loops, draft, count, extents);
  uint8_t reads[2];
  for (uint32_t i = 0; i < 2; i++)
    reads[i] =
        i == side ? loops_read(&loops, source.value, maps[i]) : loops_read_any(&loops, type.element, maps[i]);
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
    loops_begin(&loops, draft, 3, extents);
    uint8_t x = loops_read(&loops, source.value, spelled("02"));
    uint8_t y = loops_read(&loops, draft_weight(draft, loops_type(&loops, type.element, spelled("21"))),
                           spelled("21"));
    ValueId init = draft_convert(draft, OP_FILL, zero, loops_type(&loops, type.element, loops_identity(2)));
    uint8_t product = loops_apply(&loops, SCALAR_MULF, SCALAR_MULI, x, y),
            total = loops_read(&loops, init, loops_identity(2));
    results[i] = loops_finish(&loops, loops_apply(&loops, SCALAR_ADDF, SCALAR_ADDI, total, product),
                              loops_identity(2), true);
  }
  return loops_subtract(draft, results);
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
  loops_begin(&loops, draft, 6 + (kind.filters != IR_NONE), extents);
  uint8_t x = loops_read(&loops, image, reads);
  if (!kind.pools)
    return contract(&loops, x, loops_read_any(&loops, type.element, filter), spelled(kind.pattern.result));
  Op window = op_blank(OP_EMPTY, loops_type(&loops, type.element, filter));
  loops_add_operand(&loops, draft_add(draft, &window, 0, NULL), filter);
  return loops_accumulate(&loops, x, spelled(kind.pattern.result), COMBINERS[draft_draw(draft, 3)]);
}
