/* The reasoning about sizes, against trying every small value. */
#include "base/memory.h"
#include "base/random.h"
#include "ir/bounds.h"
#include "tests/unit/unit.h"

enum { SYMBOLS = 3, LOWEST = -5, VALUES = 14, TRIALS = 400 };

/* Input 0 is an index and the others are tensors. */
static SizeId symbol(Ir *ir, uint32_t input) { return input ? size_dim(ir, input, 0) : size_index(ir, 0); }

static SizeId random_size(Ir *ir, Random *random, uint32_t depth) {
  uint32_t kind = random_below(random, depth ? 10 : 3);
  if (kind < 2) return symbol(ir, random_below(random, SYMBOLS));
  if (kind == 2) return size_constant(ir, (int64_t)random_below(random, 9) - 3);
  SizeId left = random_size(ir, random, depth - 1), right = random_size(ir, random, depth - 1);
  if (kind < 6) return size_sub(ir, left, right);
  if (kind == 6) return size_mul(ir, left, right);
  if (kind == 7) return (random_below(random, 2) ? size_min : size_max)(ir, left, right);
  return (kind == 8 ? size_floordiv : size_ceildiv)(ir, left, size_constant(ir, 2 + random_below(random, 3)));
}

static int64_t value_of(const void *values, const Size *size) {
  return ((const int64_t *)values)[size->input];
}

/* A symbol that the bounds made up has no value here. */
static bool has_new_symbol(const Ir *ir, SizeId id) {
  const Size *size = size_at(ir, id);
  if (size->kind >= SIZE_ADD) return has_new_symbol(ir, size->left) || has_new_symbol(ir, size->right);
  return size->kind == SIZE_DIM && size->value;
}

static void check_everywhere(Bounds *bounds, const Sizes *facts, SizeId size, bool follows) {
  const Ir *ir = bounds->ir;
  SizeId simple = bounds_simplify(bounds, size);
  for (int64_t point = 0; point < (int64_t)VALUES * VALUES * VALUES; point++) {
    int64_t values[SYMBOLS] = {LOWEST + point % VALUES, point / VALUES % VALUES, point / VALUES / VALUES};
    Symbols symbols = {value_of, values};
    bool possible = true;
    vec_each (fact, facts) possible = possible && size_evaluate(ir, *fact, &symbols) >= 0;
    int64_t value = size_evaluate(ir, size, &symbols);
    if (possible && (bounds->contradictory || (follows && value < 0) ||
                     (!has_new_symbol(ir, simple) && size_evaluate(ir, simple, &symbols) != value)))
      ck_abort_msg("a wrong conclusion at point %d", (int)point);
  }
}

START_TEST(concludes_only_what_holds) {
  Random random = {1};
  uint32_t conclusions = 0;
  for (uint32_t trial = 0; trial < TRIALS; trial++) {
    Ir ir = {0};
    Sizes facts = {0};
    for (uint32_t i = 1 + random_below(&random, 3); i--;) {
      vec_push(&facts, random_size(&ir, &random, 2));
      if (!random_below(&random, 3)) vec_push(&facts, size_sub(&ir, size_constant(&ir, 0), vec_last(&facts)));
    }
    SizeId size = random_size(&ir, &random, 2);
    Bounds bounds;
    bounds_open(&bounds, &ir, &facts);
    bool follows = bounds_never_negative(&bounds, size);
    conclusions += follows && !size_at_most(&ir, size_constant(&ir, 0), size);
    check_everywhere(&bounds, &facts, size, follows);
    bounds_close(&bounds);
    vec_free(&facts);
    ir_free(&ir);
  }
  ck_assert_uint_gt(conclusions, TRIALS / 20);
}
END_TEST

START_TEST(solves_for_whole_tiles) {
  Ir ir = {0};
  SizeId length = symbol(&ir, 1), tile = size_constant(&ir, 8), quotient;
  SizeId rest = size_sub(&ir, size_mul(&ir, size_ceildiv(&ir, length, tile), tile), length);
  Sizes facts = {0};
  vec_push(&facts, size_sub(&ir, size_constant(&ir, 0), rest));
  Bounds bounds;
  bounds_open(&bounds, &ir, &facts);
  ck_assert(size_divide_exactly(&ir, bounds_simplify(&bounds, length), tile, &quotient));
  ck_assert(SAME(bounds_simplify(&bounds, size_floordiv(&ir, length, tile)), quotient));
  bounds_close(&bounds);
  vec_free(&facts);
  ir_free(&ir);
}
END_TEST

Suite *unit_suite(void) { return UNIT_SUITE("bounds", concludes_only_what_holds, solves_for_whole_tiles); }
