#include "cost/design.h"

#include "base/memory.h"
#include "base/random.h"
#include "cost/specimen.h"
#include "cost/tiles.h"

#define PICK(random, ...)                                                                                    \
  (((const int64_t[]){__VA_ARGS__})[random_below(random, COUNT_OF(((const int64_t[]){__VA_ARGS__})))])

typedef struct {
  const Machine *machine;
  Ir *ir;
  Random *random;
  uint32_t variant; /* counts the earlier kernels from the same maker */
} Draw;

/* Larger products take longer to time and teach nothing more. */
static const double MAX_MULTIPLY_ADDS = 2e8;

static ContractionShape f32_shape(void) {
  return (ContractionShape){1, 1, 1, 1, 1, ELEMENT_F32, ELEMENT_F32, .rhs_is_weight = true};
}

static bool is_too_large(const ContractionShape *shape) {
  return (double)(shape->batch * shape->m * shape->n) * (double)(shape->k * shape->window) >
         MAX_MULTIPLY_ADDS;
}

static ContractionShape projection_shape(Random *random, bool few_rows) {
  ContractionShape shape = f32_shape();
  do {
    shape.m = few_rows ? PICK(random, 1, 1, 1, 2, 4, 5, 7)
                       : PICK(random, 16, 32, 49, 64, 128, 196, 256, 384, 784, 3136);
    shape.n = PICK(random, 24, 64, 96, 128, 256, 384, 512, 768, 1000, 1024, 2048, 3072);
    shape.k = PICK(random, 32, 64, 128, 144, 256, 512, 768, 1024, 2048);
  } while (is_too_large(&shape));
  return shape;
}

static ContractionShape convolution_shape(Random *random) {
  ContractionShape shape = f32_shape();
  do {
    int64_t side = PICK(random, 7, 8, 14, 16, 28, 32, 56);
    shape.m = side * side;
    shape.n = PICK(random, 16, 32, 64, 64, 128, 256, 512);
    shape.k = PICK(random, 3, 16, 32, 64, 64, 128, 256);
    shape.window = shape.k == 3 ? PICK(random, 9, 25, 49) : 9;
  } while (is_too_large(&shape));
  return shape;
}

ContractionShape design_shape(uint32_t number) {
  Random random = {.state = ~(uint64_t)number << 20};
  return number % 5 == 4 ? convolution_shape(&random) : projection_shape(&random, number % 5 == 2);
}

/* Mostly in a candidate's layout, and otherwise as models are written. */
static Group product(const Draw *draw, const ContractionShape *shape) {
  Tile tiles[TILE_MAX_CANDIDATES];
  uint32_t count = tile_candidates(draw->machine, shape, tiles);
  Tile tile = count && draw->variant % 8 % 3 != 1 ? tiles[random_below(draw->random, count)] : (Tile){0};
  return specimen_product(draw->ir, shape, tile, !random_below(draw->random, 3));
}

static Group projection(const Draw *draw) {
  ContractionShape shape = projection_shape(draw->random, false);
  return product(draw, &shape);
}

static Group thin_projection(const Draw *draw) {
  ContractionShape shape = projection_shape(draw->random, true);
  return product(draw, &shape);
}

static Group narrow_projection(const Draw *draw) {
  ContractionShape shape = projection_shape(draw->random, draw->variant % 5 == 3);
  shape.operand = draw->variant % 3 == 2 ? ELEMENT_I8 : draw->variant % 7 == 6 ? ELEMENT_F16 : ELEMENT_BF16;
  shape.result = shape.operand == ELEMENT_I8 ? ELEMENT_I32 : ELEMENT_F32;
  /* Some models round after every step. */
  if (draw->variant % 4 == 0 || draw->variant % 9 == 5) shape.result = shape.operand;
  return product(draw, &shape);
}

static Group attention(const Draw *draw) {
  ContractionShape shape = f32_shape();
  shape.rhs_is_weight = false;
  shape.batch = PICK(draw->random, 2, 4, 8, 12);
  shape.m = PICK(draw->random, 8, 32, 64, 128, 256);
  int64_t head = PICK(draw->random, 32, 64, 128);
  shape.n = draw->variant % 2 ? head : shape.m;
  shape.k = draw->variant % 2 ? shape.m : head;
  return product(draw, &shape);
}

static Group convolution(const Draw *draw) {
  ContractionShape shape = convolution_shape(draw->random);
  return product(draw, &shape);
}

static Group depthwise(const Draw *draw) {
  ContractionShape shape = f32_shape();
  int64_t side = PICK(draw->random, 7, 14, 28, 56);
  shape.m = side * side;
  shape.batch = PICK(draw->random, 32, 96, 144, 192, 384);
  shape.window = PICK(draw->random, 9, 9, 25);
  return product(draw, &shape);
}

/* Layouts that importers produce and that packing replaces: transposed weights, channels first. */
static Group awkward_product(const Draw *draw) {
  static const char *const formulas[] = {"mk,nk>mn", "kHW,nkrs>nhw", "mkil,nklj>mnij", "nHW,nrs>nhw",
                                         "km,nk>nm"};
  const char *formula = formulas[draw->variant % COUNT_OF(formulas)];
  bool blocked = formula[2] == 'i';
  int64_t side = PICK(draw->random, 7, 14, 28, 32);
  Einsum einsum = {formula,
                   {['h'] = side, ['w'] = side, ['r'] = 3, ['s'] = 3, ['i'] = 32, ['j'] = 32, ['l'] = 32},
                   (int32_t)PICK(draw->random, 1, 1, 2),
                   ELEMENT_F32,
                   ELEMENT_F32};
  int64_t scale = blocked ? 1 : draw->variant % COUNT_OF(formulas) == 1 ? 8 : 32;
  einsum.extents['m'] = scale * PICK(draw->random, 1, 2, 4, 8);
  einsum.extents['n'] = scale * PICK(draw->random, 2, 4, 8, 16);
  einsum.extents['k'] = scale * PICK(draw->random, 2, 4, 8, 16);
  Group group = specimen_einsum(draw->ir, &einsum, SPECIMEN_PRODUCT);
  group.weights = 2;
  return group;
}

/* Sizes for b, m and n whose product runs from a few hundred bytes to more than the caches hold. */
static Einsum tensor_einsum(const Draw *draw, const char *formula) {
  int64_t elements =
      INT64_C(1) << PICK(draw->random, 7, 10, 12, 13, 14, 15, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22);
  int64_t n = PICK(draw->random, 16, 32, 56, 64, 128, 196, 256, 512, 768, 1024);
  int64_t b = elements / n >= 64 ? PICK(draw->random, 2, 4, 12) : 2;
  return (Einsum){formula, {['b'] = b, ['m'] = elements / n / b + 1, ['n'] = n}, 1, ELEMENT_F32, ELEMENT_F32};
}

typedef struct {
  const char *formula;
  SpecimenBody body;
} Recipe;

static Group follow(const Draw *draw, const Recipe *recipes, size_t count) {
  const Recipe *recipe = &recipes[draw->variant % count];
  Einsum einsum = tensor_einsum(draw, recipe->formula);
  bool needs_floats = recipe->body == SPECIMEN_EXP || recipe->body == SPECIMEN_TANH ||
                      recipe->body == SPECIMEN_GELU || recipe->body == SPECIMEN_NORMALIZE;
  if (!needs_floats && !random_below(draw->random, 6))
    einsum.operand = einsum.result = (Element)PICK(draw->random, ELEMENT_BF16, ELEMENT_I8);
  return specimen_einsum(draw->ir, &einsum, recipe->body);
}

static Group elementwise(const Draw *draw) {
  static const Recipe recipes[] = {
      {"bmn,bmn>bmn", SPECIMEN_SUM},      {"bmn>bmn", SPECIMEN_GELU}, {"bmn,n>bmn", SPECIMEN_BIAS_RELU},
      {"bmn,bm>bmn", SPECIMEN_NORMALIZE}, {"bmn>bmn", SPECIMEN_EXP},  {"bmn>bmn", SPECIMEN_RELU},
      {"bmn,bmn,n>bmn", SPECIMEN_SUM},    {"bmn>bmn", SPECIMEN_TANH}, {"bnm,n>bmn", SPECIMEN_SUM},
  };
  return follow(draw, recipes, COUNT_OF(recipes));
}

static Group transpose(const Draw *draw) {
  static const Recipe recipes[] = {{"bnm>bmn", SPECIMEN_COPY},
                                   {"mbn>bmn", SPECIMEN_COPY},
                                   {"n>bmn", SPECIMEN_COPY},
                                   {"nbm>bmn", SPECIMEN_COPY},
                                   {"bm>bmn", SPECIMEN_COPY}};
  return follow(draw, recipes, COUNT_OF(recipes));
}

static Group reduction(const Draw *draw) {
  static const Recipe recipes[] = {
      {"bmn>bm", SPECIMEN_SUM}, {"bmn>bn", SPECIMEN_SUM}, {"bmn>bm", SPECIMEN_MAXIMUM}};
  if (draw->variant % 4 != 3) return follow(draw, recipes, COUNT_OF(recipes));
  int64_t side = PICK(draw->random, 7, 14, 28, 56);
  int64_t window = PICK(draw->random, 2, 3);
  Einsum einsum = {draw->variant % 8 == 3 ? "HWn>hwn" : "nHW>nhw",
                   {['h'] = side, ['w'] = side, ['r'] = window, ['s'] = window},
                   2,
                   ELEMENT_F32,
                   ELEMENT_F32};
  einsum.extents['n'] = PICK(draw->random, 16, 64, 128);
  return specimen_einsum(draw->ir, &einsum, SPECIMEN_MAXIMUM);
}

static Group move_or_softmax(const Draw *draw) {
  static const OpKind kinds[] = {OP_SOFTMAX, OP_PAD, OP_FILL, OP_SOFTMAX, OP_SLICE, OP_CONCAT};
  Einsum einsum = tensor_einsum(draw, "");
  return specimen_move(draw->ir, kinds[draw->variant % COUNT_OF(kinds)],
                       (int64_t[]){einsum.extents['b'], einsum.extents['m'], einsum.extents['n']});
}

static Group pack(const Draw *draw) {
  int64_t lanes = draw->machine->kernels.target.vector_bytes / element_bytes(ELEMENT_F32);
  Einsum einsum = tensor_einsum(draw, "");
  int64_t dims[] = {einsum.extents['b'] * einsum.extents['m'] + 8, einsum.extents['n']};
  int64_t rows = PICK(draw->random, 4, 6, 8, 8, 16);
  int64_t width = lanes * PICK(draw->random, 1, 2, 2, 4);
  /* The result of a matmul, its lhs, its rhs as stored by rows and by columns, and the result again. */
  const int64_t tiles[][2] = {{rows, width}, {rows, 1}, {1, width}, {width, 1}, {rows, width}};
  uint32_t form = draw->variant % COUNT_OF(tiles);
  return specimen_pack(draw->ir, form ? OP_PACK : OP_UNPACK, ELEMENT_F32, dims, tiles[form], form == 2);
}

Sample design_sample(const Machine *machine, Ir *ir, uint32_t number) {
  static Group (*const makers[])(const Draw *) = {
      projection,      elementwise, pack,
      thin_projection, convolution, reduction,
      move_or_softmax, attention,   projection,
      elementwise,     transpose,   narrow_projection,
      depthwise,       pack,        awkward_product,
      convolution,
  };
  uint32_t round = number / COUNT_OF(makers);
  uint32_t place = number % COUNT_OF(makers);
  uint32_t per_round = 0;
  uint32_t earlier = 0;
  for (uint32_t i = 0; i < COUNT_OF(makers); i++) {
    per_round += makers[i] == makers[place];
    earlier += makers[i] == makers[place] && i < place;
  }
  Random random = {.state = (uint64_t)number << 20};
  Group group = makers[place](&(Draw){machine, ir, &random, round * per_round + earlier});
  /* Rounds differ in where their weights come from. */
  static const double weights_by_last_level[] = {4, 0.25, 4, 0, 1, 0.5};
  CostScope scope = {.ir = ir,
                     .weight_bytes = weights_by_last_level[round % COUNT_OF(weights_by_last_level)] *
                                     (double)machine->last_level_bytes};
  Sample sample = {0};
  sample_of_group(machine, &scope, &group, &sample);
  return sample;
}
