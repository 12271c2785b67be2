/* Symbolic sizes against plain arithmetic at every point of a small grid. */
#include "base/random.h"
#include "ir/bounds.h"
#include "ir/shape.h"
#include "ir/unify.h"
#include "tests/unit/unit.h"

/* Two dimensions, from 0, and an index, which may be negative. */
enum { SIDE = 7, POINTS = SIDE * SIDE * SIDE, ROUNDS = 1500 };

static int64_t coordinate(uint32_t point, uint32_t input) {
  return input == 0   ? point % SIDE
         : input == 1 ? point / SIDE % SIDE
                      : (int64_t)(point / SIDE / SIDE) - SIDE / 2;
}

static int64_t symbol_value(const void *point, const Size *symbol) {
  return coordinate(*(const uint32_t *)point, symbol->input);
}

static int64_t value_at(const Ir *ir, SizeId size, uint32_t point) {
  return size_evaluate(ir, size, &(Symbols){symbol_value, &point});
}

typedef struct {
  SizeId id;
  int64_t values[POINTS];
} Sample;

static int64_t floor_quotient(int64_t a, int64_t b) {
  int64_t quotient = a / b;
  return quotient * b > a ? quotient - 1 : quotient;
}

static int64_t operate(SizeKind kind, int64_t a, int64_t b) {
  switch (kind) {
  case SIZE_ADD: return a + b;
  case SIZE_MUL: return a * b;
  case SIZE_FLOORDIV: return floor_quotient(a, b);
  case SIZE_CEILDIV: return -floor_quotient(-a, b);
  case SIZE_MIN: return a < b ? a : b;
  default: return a > b ? a : b;
  }
}

static Sample constant(Ir *ir, int64_t value) {
  Sample sample = {.id = size_constant(ir, value)};
  for (uint32_t point = 0; point < POINTS; point++) sample.values[point] = value;
  return sample;
}

static Sample symbol(Ir *ir, uint32_t input) {
  Sample sample = {.id = input < 2 ? size_dim(ir, input, 0) : size_index(ir, input)};
  for (uint32_t point = 0; point < POINTS; point++) sample.values[point] = coordinate(point, input);
  return sample;
}

static Sample combine(Ir *ir, SizeKind kind, Sample a, const Sample *b) {
  a.id = size_operate(ir, kind, a.id, b->id);
  for (uint32_t point = 0; point < POINTS; point++)
    a.values[point] = operate(kind, a.values[point], b->values[point]);
  return a;
}

static Sample random_divisor(Ir *ir, Random *random) {
  Sample divisor = constant(ir, 1 + random_below(random, 4));
  return random_below(random, 4) ? divisor
                                 : combine(ir, SIZE_ADD, symbol(ir, random_below(random, 2)), &divisor);
}

static Sample random_size(Ir *ir, Random *random, uint32_t depth) {
  if (!depth || !random_below(random, 5))
    return random_below(random, 2) ? symbol(ir, random_below(random, 3))
                                   : constant(ir, (int64_t)random_below(random, 9) - 3);
  SizeKind kind = SIZE_ADD + random_below(random, SIZE_MAX_OF - SIZE_ADD + 1);
  Sample left = random_size(ir, random, depth - 1);
  Sample right = kind == SIZE_FLOORDIV || kind == SIZE_CEILDIV ? random_divisor(ir, random)
                                                               : random_size(ir, random, depth - 1);
  return combine(ir, kind, left, &right);
}

static void fail_on(const Ir *ir, const char *claim, SizeId a, SizeId b, uint32_t point) {
  Text text = {0};
  size_print(ir, a, &text);
  text_printf(&text, " %s ", claim);
  size_print(ir, b, &text);
  ck_abort_msg("%s is false at point %u", text.at, point);
}

START_TEST(normal_form_keeps_the_value) {
  Ir ir = {0};
  Random random = {1};
  for (uint32_t round = 0; round < ROUNDS; round++, ir.overflowed = false) {
    Sample size = random_size(&ir, &random, 4);
    for (uint32_t point = 0; !ir.overflowed && point < POINTS; point++)
      if (value_at(&ir, size.id, point) != size.values[point])
        fail_on(&ir, "=", size.id, size_constant(&ir, size.values[point]), point);
  }
  ir_free(&ir);
}

START_TEST(equal_polynomials_have_one_id) {
  Ir ir = {0};
  Random random = {2};
  for (uint32_t round = 0; round < ROUNDS; round++, ir.overflowed = false) {
    SizeId a = random_size(&ir, &random, 2).id, b = random_size(&ir, &random, 2).id,
           c = random_size(&ir, &random, 1).id;
    SizeId factored = size_mul(&ir, size_add(&ir, a, b), c);
    SizeId expanded = size_add(&ir, size_mul(&ir, c, b), size_mul(&ir, a, c));
    ck_assert(ir.overflowed || SAME(factored, expanded));
    ck_assert(SAME(size_sub(&ir, size_add(&ir, a, b), b), a) || ir.overflowed);
  }
  ir_free(&ir);
}

START_TEST(comparisons_and_divisions_never_lie) {
  Ir ir = {0};
  Random random = {3};
  uint32_t orders = 0, differences = 0, divisions = 0;
  for (uint32_t round = 0; round < 2 * ROUNDS; round++, ir.overflowed = false) {
    Sample b = random_size(&ir, &random, 2), a = random_size(&ir, &random, 2);
    if (round % 2) a = combine(&ir, (SizeKind[]){SIZE_ADD, SIZE_MUL, SIZE_MIN}[round % 3], a, &b);
    SizeId quotient = {0};
    bool at_most = size_at_most(&ir, a.id, b.id), differs = size_differs(&ir, a.id, b.id),
         divides = size_divide_exactly(&ir, a.id, b.id, &quotient);
    for (uint32_t point = 0; !ir.overflowed && point < POINTS; point++) {
      if (at_most && a.values[point] > b.values[point]) fail_on(&ir, "<=", a.id, b.id, point);
      if (differs && a.values[point] == b.values[point]) fail_on(&ir, "!=", a.id, b.id, point);
      if (divides && value_at(&ir, quotient, point) * b.values[point] != a.values[point])
        fail_on(&ir, "is a multiple of", a.id, b.id, point);
    }
    orders += at_most, differences += differs, divisions += divides;
  }
  ck_assert(orders > ROUNDS / 4 && differences > ROUNDS / 4 && divisions > ROUNDS / 4);
  ir_free(&ir);
}

START_TEST(rounding_to_a_tile_is_bounded) {
  Ir ir = {0};
  SizeId rows = size_dim(&ir, 0, 0), tile = size_constant(&ir, 8);
  SizeId up = size_mul(&ir, size_ceildiv(&ir, rows, tile), tile),
         down = size_mul(&ir, size_floordiv(&ir, rows, tile), tile);
  ck_assert(size_at_most(&ir, rows, up) && !size_at_most(&ir, up, rows));
  ck_assert(size_at_most(&ir, down, rows) && !size_at_most(&ir, rows, down));
  ck_assert(size_at_most(&ir, up, size_add(&ir, rows, size_constant(&ir, 7))));
  ck_assert(!size_at_most(&ir, up, size_add(&ir, rows, size_constant(&ir, 6))));
  ck_assert(size_at_most(&ir, size_sub(&ir, rows, size_constant(&ir, 7)), down));
  ck_assert(!size_at_most(&ir, size_sub(&ir, rows, size_constant(&ir, 6)), down));
  ir_free(&ir);
}

START_TEST(overflow_is_noticed) {
  Ir ir = {0};
  SizeId large = size_constant(&ir, INT64_C(1) << 62);
  size_mul(&ir, size_mul(&ir, size_dim(&ir, 0, 0), large), size_constant(&ir, 2));
  ck_assert(ir.overflowed);
  ir.overflowed = false;
  size_add(&ir, large, large);
  ck_assert(ir.overflowed);
  ir_free(&ir);
}

START_TEST(bounds_follow_from_their_facts) {
  Ir ir = {0};
  Random random = {4};
  uint32_t proved = 0;
  for (uint32_t round = 0; round < ROUNDS; round++, ir.overflowed = false) {
    Sample minus_one = constant(&ir, -1), first = random_size(&ir, &random, 2);
    Sample second = round % 3 ? random_size(&ir, &random, 2) : combine(&ir, SIZE_MUL, first, &minus_one);
    Sample asked = combine(&ir, round % 2 ? SIZE_ADD : SIZE_MIN, random_size(&ir, &random, 2), &first);
    Bounds bounds;
    bounds_open(&bounds, &ir, &(Sizes){(SizeId[]){first.id, second.id}, 2, 2});
    SizeId simpler = bounds_simplify(&bounds, asked.id);
    bool holds = bounds_never_negative(&bounds, simpler);
    for (uint32_t point = 0; !ir.overflowed && point < POINTS; point++) {
      if (first.values[point] < 0 || second.values[point] < 0) continue;
      if (bounds.contradictory) fail_on(&ir, "contradicts", first.id, second.id, point);
      if (value_at(&ir, simpler, point) != asked.values[point]) fail_on(&ir, "=", asked.id, simpler, point);
      if (holds && asked.values[point] < 0) fail_on(&ir, ">= 0 given", asked.id, first.id, point);
    }
    proved += holds && !size_at_most(&ir, size_constant(&ir, 0), asked.id);
    bounds_close(&bounds);
  }
  ck_assert_uint_gt(proved, ROUNDS / 10);
  ir_free(&ir);
}

static TypeId vector_of(Ir *ir, SizeId size) { return type_tensor(ir, ELEMENT_F32, 1, &size); }

static SizeId length_of(const Ir *ir, const Program *program, uint32_t value) {
  return type_at(ir, program_op(program, ir, (ValueId){value})->type)->dims[0];
}

static void add_cast(Ir *ir, Program *program, uint32_t input, SizeId size, uint32_t epoch) {
  ValueId cast =
      program_add(program, ir, op_simple(ir, OP_CAST, vector_of(ir, size), &program->inputs.at[input].type),
                  &(ValueId){input});
  program_value(program, cast)->epoch = epoch;
}

static Program two_vectors(Ir *ir) {
  Program program = {0};
  for (uint32_t input = 0; input < 2; input++)
    program_add_input(&program, ir, (Input){.type = vector_of(ir, size_dim(ir, input, 0))});
  program_add_input(&program, ir, (Input){.type = type_scalar(ir, ELEMENT_INDEX)});
  return program;
}

START_TEST(unified_sizes_are_equal_where_the_casts_hold) {
  Random random = {5};
  uint32_t changed = 0;
  for (uint32_t round = 0; round < ROUNDS / 3; round++) {
    Ir ir = {0};
    Program program = two_vectors(&ir);
    Sample asserted[2] = {random_size(&ir, &random, 2), random_size(&ir, &random, 1)};
    for (uint32_t input = 0; input < 2; input++) add_cast(&ir, &program, input, asserted[input].id, 0);
    unify_sizes(&ir, &program);
    for (uint32_t point = 0; point < POINTS; point++) {
      if (asserted[0].values[point] != coordinate(point, 0) ||
          asserted[1].values[point] != coordinate(point, 1))
        continue;
      for (uint32_t input = 0; input < 2; input++) {
        ck_assert_int_eq(value_at(&ir, length_of(&ir, &program, input), point), coordinate(point, input));
        ck_assert_int_eq(value_at(&ir, length_of(&ir, &program, 3 + input), point), coordinate(point, input));
      }
    }
    changed += !SAME(length_of(&ir, &program, 0), size_dim(&ir, 0, 0));
    program_free(&program);
    ir_free(&ir);
  }
  ck_assert_uint_gt(changed, ROUNDS / 20);
}

START_TEST(a_cast_does_not_reach_past_a_side_effect) {
  Ir ir = {0};
  Program program = two_vectors(&ir);
  vec_push(&program.barriers, 1);
  add_cast(&ir, &program, 0, size_constant(&ir, 4), 0);
  add_cast(&ir, &program, 1, size_constant(&ir, 5), 1);
  unify_sizes(&ir, &program);
  ck_assert(size_is(&ir, length_of(&ir, &program, 0), 4));
  ck_assert(SAME(length_of(&ir, &program, 1), size_dim(&ir, 1, 0)));
  program_free(&program);
  ir_free(&ir);
}

START_TEST(casts_that_contradict_change_nothing) {
  Ir ir = {0};
  Program program = two_vectors(&ir);
  add_cast(&ir, &program, 0, size_constant(&ir, 4), 0);
  add_cast(&ir, &program, 0, size_constant(&ir, 5), 0);
  unify_sizes(&ir, &program);
  ck_assert(SAME(length_of(&ir, &program, 0), size_dim(&ir, 0, 0)));
  program_free(&program);
  ir_free(&ir);
}

Suite *unit_suite(void) {
  return UNIT_SUITE("size", normal_form_keeps_the_value, equal_polynomials_have_one_id,
                    comparisons_and_divisions_never_lie, rounding_to_a_tile_is_bounded, overflow_is_noticed,
                    bounds_follow_from_their_facts, unified_sizes_are_equal_where_the_casts_hold,
                    a_cast_does_not_reach_past_a_side_effect, casts_that_contradict_change_nothing);
}
