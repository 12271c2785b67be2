/* The interpreter is the oracle of other tests, so these expect values worked out by hand. */
#include "base/memory.h"
#include "ir/interpret.h"
#include "tests/unit/unit.h"
#include <math.h>

#define SHAPE(...) ((Extents){COUNT_OF(((int64_t[]){__VA_ARGS__})), {__VA_ARGS__}})
#define VALUES(...) ((const double[8]){__VA_ARGS__})
#define SCALAR ((Extents){0})
enum { JUNK = -999 };

typedef struct {
  Ir ir;
  Op op;
  Tensor operands[4];
} Case;

static SizeId size(Case *c, int64_t value) { return size_constant(&c->ir, value); }
static TypeId type_of(Case *c, Element element, Extents shape) {
  return type_static(&c->ir, element, shape.rank, shape.dims);
}

static Tensor tensor_of(Element element, Extents shape, const double *values) {
  Tensor tensor = tensor_new(element, shape);
  for (int64_t at = 0; at < tensor_count(&tensor); at++)
    tensor_set(&tensor, at, (Cell){scalar_from_double(element, values[at]), values[at] == JUNK});
  return tensor;
}

static Case start(OpKind kind, Element element, Extents shape) {
  Case c = {0};
  c.op = op_blank(kind, type_of(&c, element, shape));
  return c;
}

static void add_operand(Case *c, Element element, Extents shape, const double *values) {
  c->operands[c->op.operand_count] = tensor_of(element, shape, values);
  op_add_operand(&c->op, type_of(c, element, shape));
}

static void finish(Case *c) {
  for (size_t i = 0; i < COUNT_OF(c->operands); i++) tensor_free(&c->operands[i]);
  ir_free(&c->ir);
}

static bool run(Case *c, Tensor *result, Diag *diag) {
  const Tensor *operands[] = {&c->operands[0], &c->operands[1], &c->operands[2], &c->operands[3]};
  return interpret_op(&c->ir, op_intern(&c->ir, &c->op), NULL, operands, result, diag);
}

static bool read_operand(void *context, uint32_t operand, const int64_t *position, Cell *cell) {
  const Tensor *tensor = &((Case *)context)->operands[operand];
  *cell = tensor_get(tensor, extents_offset(&tensor->shape, position));
  return true;
}

static void expect_same(const Tensor *expected, Tensor *actual) {
  Text why = {0};
  ck_assert_msg(tensor_agrees(expected, actual, 0, &why) && tensor_agrees(actual, expected, 0, &why), "%s",
                text_string(&why));
  tensor_free(actual);
}

/* Both as a whole and one element at a time. */
static void expect(Case *c, const double *values) {
  Tensor expected =
      tensor_of(type_at(&c->ir, c->op.type)->element, extents_of_type(&c->ir, c->op.type, NULL), values);
  Tensor whole = {0}, sampled = tensor_new(expected.element, expected.shape);
  Diag diag = {0};
  ck_assert_msg(run(c, &whole, &diag), "%s", text_string(&diag.messages));
  expect_same(&expected, &whole);
  Evaluation evaluation;
  ck_assert(interpret_begin(&evaluation, &c->ir, op_intern(&c->ir, &c->op), NULL,
                            (OperandReader){read_operand, c}, &diag));
  for (int64_t at = 0, position[IR_MAX_RANK]; at < tensor_count(&expected); at++) {
    Cell cell = {0};
    extents_position(&expected.shape, at, position);
    ck_assert(interpret_element(&evaluation, position, &cell));
    tensor_set(&sampled, at, cell);
  }
  expect_same(&expected, &sampled);
  tensor_free(&expected);
  finish(c);
}

static void expect_fault(Case *c, const char *reason) {
  Tensor result = {0};
  Diag diag = {0};
  ck_assert(!run(c, &result, &diag));
  ck_assert_msg(strstr(text_string(&diag.messages), reason), "%s", text_string(&diag.messages));
  diag_free(&diag);
  finish(c);
}

/* Columns in tiles of 2, with the column tiles outermost. */
static Case column_tiling(OpKind kind, Extents result, Extents source, const double *values) {
  Case c = start(kind, ELEMENT_F32, result);
  add_operand(&c, ELEMENT_F32, source, values);
  c.op.tiling = (Tiling){.tile_count = 1, .tiled_dims = {1}, .tiles = {size(&c, 2)}, .outer_dims = {1, 0}};
  return c;
}

START_TEST(packs_pad_with_their_scalar_or_with_junk) {
  Case c = column_tiling(OP_PACK, SHAPE(2, 2, 2), SHAPE(2, 3), VALUES(1, 2, 3, 4, 5, 6));
  expect(&c, VALUES(1, 2, 4, 5, 3, JUNK, 6, JUNK));
  c = column_tiling(OP_PACK, SHAPE(2, 2, 2), SHAPE(2, 3), VALUES(1, 2, 3, 4, 5, 6));
  add_operand(&c, ELEMENT_F32, SCALAR, VALUES(-0.0));
  expect(&c, VALUES(1, 2, 4, 5, 3, -0.0, 6, -0.0));
  c = column_tiling(OP_UNPACK, SHAPE(2, 3), SHAPE(2, 2, 2), VALUES(1, 2, 4, 5, 3, JUNK, 6, JUNK));
  expect(&c, VALUES(1, 2, 3, 4, 5, 6));
  c = column_tiling(OP_PACK, SHAPE(3, 2, 2), SHAPE(2, 3), VALUES(1, 2, 3, 4, 5, 6));
  expect_fault(&c, "sizes do not fit");
}

/* A cycle of three tells outer_dims_perm from its inverse, and swapped tiles show their order. */
START_TEST(packs_follow_their_permutations) {
  Case c = start(OP_PACK, ELEMENT_I8, SHAPE(3, 1, 2));
  add_operand(&c, ELEMENT_I8, SHAPE(2, 3, 1), VALUES(1, 2, 3, 4, 5, 6));
  c.op.tiling = (Tiling){.outer_dims = {1, 2, 0}};
  expect(&c, VALUES(1, 4, 2, 5, 3, 6));
  c = start(OP_UNPACK, ELEMENT_I8, SHAPE(2, 3));
  add_operand(&c, ELEMENT_I8, SHAPE(1, 1, 3, 2), VALUES(1, 4, 2, 5, 3, 6));
  c.op.tiling = (Tiling){2, .tiled_dims = {1, 0}, .tiles = {size(&c, 3), size(&c, 2)}, .outer_dims = {0, 1}};
  expect(&c, VALUES(1, 2, 3, 4, 5, 6));
}

/* Columns `first` and `first` + 2 of row 1. */
static Window two_columns(Case *c, int64_t first) {
  return (Window){{size(c, 1), size(c, first)}, {size(c, 1), size(c, 2)}, {size(c, 1), size(c, 2)}};
}

START_TEST(windows_stride_and_drop_unit_dimensions) {
  Case c = start(OP_SLICE, ELEMENT_F16, SHAPE(2));
  add_operand(&c, ELEMENT_F16, SHAPE(2, 3), VALUES(1, 2, 3, 4, 5, 6));
  c.op.window = two_columns(&c, 0);
  expect(&c, VALUES(4, 6));
  c = start(OP_INSERT, ELEMENT_BF16, SHAPE(2, 3));
  add_operand(&c, ELEMENT_BF16, SHAPE(2), VALUES(8, 9));
  add_operand(&c, ELEMENT_BF16, SHAPE(2, 3), VALUES(1, JUNK, 3, JUNK, 5, 6));
  c.op.window = two_columns(&c, 0);
  expect(&c, VALUES(1, JUNK, 3, 8, 5, 9));
  c = start(OP_SLICE, ELEMENT_F16, SHAPE(2));
  add_operand(&c, ELEMENT_F16, SHAPE(2, 3), VALUES(1, 2, 3, 4, 5, 6));
  c.op.window = two_columns(&c, 1);
  expect_fault(&c, "sizes do not fit");
  /* No rows, but columns beyond the edge: a slice of a row vector at the same columns would not be empty. */
  c = start(OP_SLICE, ELEMENT_F16, SHAPE(0, 2));
  add_operand(&c, ELEMENT_F16, SHAPE(2, 3), VALUES(1, 2, 3, 4, 5, 6));
  c.op.window = two_columns(&c, 1);
  c.op.window.sizes[0] = size(&c, 0);
  expect_fault(&c, "sizes do not fit");
}

START_TEST(pads_concats_fills_and_reshapes_move_elements) {
  Case c = start(OP_PAD, ELEMENT_I64, SHAPE(4));
  add_operand(&c, ELEMENT_I64, SHAPE(2), VALUES(1, 2));
  add_operand(&c, ELEMENT_I64, SCALAR, VALUES(-7));
  c.op.low[0] = size(&c, 1);
  expect(&c, VALUES(-7, 1, 2, -7));
  c = start(OP_CONCAT, ELEMENT_F64, SHAPE(2, 3));
  add_operand(&c, ELEMENT_F64, SHAPE(2, 1), VALUES(1, 4));
  add_operand(&c, ELEMENT_F64, SHAPE(2, 0), VALUES(0));
  add_operand(&c, ELEMENT_F64, SHAPE(2, 2), VALUES(2, 3, 5, 6));
  c.op.dim = 1;
  expect(&c, VALUES(1, 2, 3, 4, 5, 6));
  c = start(OP_FILL, ELEMENT_I1, SHAPE(2));
  add_operand(&c, ELEMENT_I1, SCALAR, VALUES(1));
  expect(&c, VALUES(1, 1));
  c = start(OP_EMPTY, ELEMENT_F32, SHAPE(2));
  expect(&c, VALUES(JUNK, JUNK));
  c = start(OP_RESHAPE, ELEMENT_I16, SHAPE(2, 2));
  add_operand(&c, ELEMENT_I16, SHAPE(4), VALUES(1, 2, JUNK, 4));
  expect(&c, VALUES(1, 2, JUNK, 4));
  c = start(OP_CAST, ELEMENT_I16, SHAPE(2, 1));
  add_operand(&c, ELEMENT_I16, SHAPE(1, 2), VALUES(1, 2));
  expect_fault(&c, "sizes do not fit");
}

START_TEST(softmax_survives_large_values_and_spreads_junk_along_its_row) {
  Case c = start(OP_SOFTMAX, ELEMENT_F32, SHAPE(2, 3));
  add_operand(&c, ELEMENT_F32, SHAPE(2, 3), VALUES(1000, -INFINITY, 1000, 1, JUNK, 2));
  c.op.dim = 1;
  expect(&c, VALUES(0.5, 0, 0.5, JUNK, JUNK, JUNK));
}

static MapId follow(Case *c, uint32_t loop) { return map_of_loops(&c->ir, 1, &loop); }
static MapId follow_sum(Case *c) { return map_intern(&c->ir, &(Map){1, {{0, 2, {{0, 1}, {1, 1}}}}}); }

static void set_loops(Case *c, Extents extents) {
  c->op.generic.loop_count = extents.rank;
  for (uint32_t i = 0; i < extents.rank; i++) c->op.generic.extents[i] = size(c, extents.dims[i]);
}

/* Adds an operand, and returns the instruction that reads it. */
static uint8_t add_input(Case *c, BodyBuilder *body, MapId map, Extents shape, const double *values) {
  c->op.generic.maps[c->op.operand_count] = map;
  add_operand(c, ELEMENT_I32, shape, values);
  return body_add_source(body, SCALAR_OPERAND, ELEMENT_I32, c->op.operand_count - 1);
}

static void set_output(Case *c, const BodyBuilder *body, uint8_t yield, MapId map, uint32_t init) {
  c->op.generic.output_count = 1;
  c->op.generic.outputs[0] = (Output){c->op.type, map, init};
  ck_assert(body_finish(&c->ir, body, &yield, 1, &c->op.generic.body));
}

/* out = 10 * out + x shows the order of the terms in its digits. */
static uint8_t append_digit(BodyBuilder *body, uint8_t out, uint8_t x) {
  uint8_t ten = body_add_constant(body, (Scalar){ELEMENT_I32, 10});
  return body_add_binary(body, SCALAR_ADDI, body_add_binary(body, SCALAR_MULI, out, ten), x);
}

START_TEST(reductions_run_in_order_from_their_init) {
  for (int64_t window = 0; window <= 2; window += 2) {
    Case c = start(OP_GENERIC, ELEMENT_I32, SHAPE(3));
    BodyBuilder body = {0};
    set_loops(&c, SHAPE(3, window));
    uint8_t x = add_input(&c, &body, follow_sum(&c), SHAPE(4), VALUES(1, 2, 3, JUNK));
    uint8_t out = add_input(&c, &body, follow(&c, 0), SHAPE(3), VALUES(7, 8, 9));
    set_output(&c, &body, append_digit(&body, out, x), follow(&c, 0), 1);
    expect(&c, window ? VALUES(712, 823, JUNK) : VALUES(7, 8, 9));
  }
}

START_TEST(an_output_may_be_written_through_a_sum_of_loops) {
  Case c = start(OP_GENERIC, ELEMENT_I32, SHAPE(4));
  BodyBuilder body = {0};
  set_loops(&c, SHAPE(2, 2));
  uint8_t x = add_input(&c, &body, map_identity(&c.ir, 2), SHAPE(2, 2), VALUES(1, 2, 3, 4));
  uint8_t out = add_input(&c, &body, follow_sum(&c), SHAPE(4), VALUES(0, 0, 0, 9));
  set_output(&c, &body, append_digit(&body, out, x), follow_sum(&c), 1);
  expect(&c, VALUES(1, 23, 4, 9));
}

START_TEST(an_output_sees_its_siblings_accumulator) {
  Case c = start(OP_GENERIC, ELEMENT_I32, SHAPE(3));
  BodyBuilder body = {0};
  set_loops(&c, SHAPE(3));
  uint8_t x = add_input(&c, &body, follow(&c, 0), SHAPE(3), VALUES(1, 2, 3));
  uint8_t total = add_input(&c, &body, map_identity(&c.ir, 0), SCALAR, VALUES(10));
  uint8_t sum = body_add_binary(&body, SCALAR_ADDI, total, x);
  c.op.generic.output_count = 2;
  c.op.generic.selected = 1;
  c.op.generic.outputs[0] = (Output){c.op.operands[1], map_identity(&c.ir, 0), 1};
  c.op.generic.outputs[1] = (Output){c.op.type, follow(&c, 0), IR_NONE};
  ck_assert(body_finish(&c.ir, &body, (uint8_t[]){sum, sum}, 2, &c.op.generic.body));
  expect(&c, VALUES(11, 13, 16));
}

typedef uint8_t Formula(BodyBuilder *body, uint8_t x, uint8_t y);

static Case elementwise(Formula *formula, const double *xs, const double *ys) {
  Case c = start(OP_GENERIC, ELEMENT_I32, SHAPE(2));
  BodyBuilder body = {0};
  set_loops(&c, SHAPE(2));
  uint8_t x = add_input(&c, &body, follow(&c, 0), SHAPE(2), xs),
          y = add_input(&c, &body, follow(&c, 0), SHAPE(2), ys);
  set_output(&c, &body, formula(&body, x, y), follow(&c, 0), IR_NONE);
  return c;
}

static uint8_t quotient(BodyBuilder *body, uint8_t x, uint8_t y) {
  return body_add_binary(body, SCALAR_DIVSI, x, y);
}

static uint8_t x_then_y(BodyBuilder *body, uint8_t x, uint8_t y) {
  uint8_t index = body_add_source(body, SCALAR_INDEX, ELEMENT_INDEX, 0);
  return body_add_select(
      body, body_add_compare(body, CMPI_EQ, index, body_add_constant(body, (Scalar){ELEMENT_INDEX, 0})), x,
      y);
}

static uint8_t x_at_y(BodyBuilder *body, uint8_t x, uint8_t y) {
  (void)x;
  uint8_t position = body_add_unary(body, SCALAR_INDEX_CAST, ELEMENT_INDEX, y);
  return body_add_unary(body, SCALAR_EXTRACT, ELEMENT_I32, position);
}

static uint8_t x_if_less(BodyBuilder *body, uint8_t x, uint8_t y) {
  body_add_unary(body, SCALAR_ASSERT, ELEMENT_I1, body_add_compare(body, CMPI_SLT, x, y));
  return x;
}

START_TEST(junk_may_flow_but_not_steer) {
  Case c = elementwise(x_then_y, VALUES(1, JUNK), VALUES(JUNK, 2));
  expect(&c, VALUES(1, 2));
  c = elementwise(quotient, VALUES(JUNK, -7), VALUES(2, 2));
  expect(&c, VALUES(JUNK, -3));
  c = elementwise(quotient, VALUES(1, 1), VALUES(1, JUNK));
  expect_fault(&c, "divides by an undefined value");
  c = elementwise(quotient, VALUES(1, 1), VALUES(1, 0));
  expect_fault(&c, "by zero");
  c = elementwise(x_at_y, VALUES(5, 6), VALUES(1, 0));
  expect(&c, VALUES(6, 5));
  c = elementwise(x_at_y, VALUES(5, 6), VALUES(1, 2));
  expect_fault(&c, "out of bounds");
  c = elementwise(x_at_y, VALUES(5, 6), VALUES(1, JUNK));
  expect_fault(&c, "undefined position");
  c = elementwise(x_if_less, VALUES(1, 2), VALUES(3, 3));
  expect(&c, VALUES(1, 2));
  c = elementwise(x_if_less, VALUES(1, 3), VALUES(3, 3));
  expect_fault(&c, "assertion fails");
}

/* x[n:], where both x's size and n are known only at run time. */
START_TEST(programs_take_their_sizes_from_the_inputs) {
  Ir ir = {0};
  Program program = {0};
  SizeId length = size_dim(&ir, 0, 0), skipped = size_index(&ir, 1), rest = size_sub(&ir, length, skipped);
  TypeId whole = type_tensor(&ir, ELEMENT_F32, 1, &length);
  ValueId x = program_add_input(&program, &ir, (Input){.type = whole});
  program_add_input(&program, &ir, (Input){.type = type_scalar(&ir, ELEMENT_INDEX)});
  Op slice = op_blank(OP_SLICE, type_tensor(&ir, ELEMENT_F32, 1, &rest));
  op_add_operand(&slice, whole);
  slice.window = (Window){{skipped}, {rest}, {size_constant(&ir, 1)}};
  vec_push(&program.roots, (Root){.value = program_add(&program, &ir, op_intern(&ir, &slice), &x)});
  for (int64_t n = 0; n <= 4; n++) {
    const double values[8] = {1, 2, 3};
    Tensor inputs[] = {tensor_of(ELEMENT_F32, SHAPE(3), values),
                       tensor_of(ELEMENT_INDEX, SCALAR, VALUES((double)n))};
    Tensor result = {0}, expected = n <= 3 ? tensor_of(ELEMENT_F32, SHAPE(3 - n), values + n) : (Tensor){0};
    Diag diag = {0};
    ck_assert(interpret_program(&ir, &program, inputs, &result, &diag) == (n <= 3));
    if (n <= 3) expect_same(&expected, &result);
    tensor_free(&expected);
    tensor_free(&inputs[0]);
    tensor_free(&inputs[1]);
    diag_free(&diag);
  }
  program_free(&program);
  ir_free(&ir);
}

static bool agree(Element element, const double *expected, const double *actual, double tolerance) {
  Tensor a = tensor_of(element, SHAPE(2), expected), b = tensor_of(element, SHAPE(2), actual);
  bool agrees = tensor_agrees(&a, &b, tolerance, NULL);
  tensor_free(&a);
  tensor_free(&b);
  return agrees;
}

START_TEST(comparison_lets_only_junk_change) {
  ck_assert(agree(ELEMENT_F32, VALUES(JUNK, NAN), VALUES(1, -NAN), 0));
  ck_assert(!agree(ELEMENT_F32, VALUES(NAN, 1), VALUES(JUNK, 1), 1));
  ck_assert(!agree(ELEMENT_F32, VALUES(0, 1), VALUES(-0.0, 1), 0));
  ck_assert(agree(ELEMENT_F32, VALUES(0, 0), VALUES(-0.0, 0), 1e-9));
  ck_assert(agree(ELEMENT_F32, VALUES(100, 1), VALUES(100, 1.5), 0.01));
  ck_assert(!agree(ELEMENT_F32, VALUES(INFINITY, 1), VALUES(INFINITY, 1.5), 0.01));
  ck_assert(!agree(ELEMENT_F32, VALUES(1, 1), VALUES(1, NAN), 0.5));
  ck_assert(!agree(ELEMENT_I32, VALUES(100, 1), VALUES(100, 2), 0.5));
}

START_TEST(corner_values_appear_in_every_float_type) {
  for (Element element = ELEMENT_F16; element_is_float(element); element++) {
    Tensor corners = tensor_random(element, SHAPE(500), FILL_CORNERS, &(Random){1});
    Tensor mild = tensor_random(element, SHAPE(500), FILL_MILD, &(Random){1});
    bool nan = false, infinity = false, negative_zero = false, bounded = true;
    for (int64_t at = 0; at < 500; at++) {
      double value = scalar_to_double(tensor_get(&corners, at).value);
      nan |= isnan(value) != 0;
      infinity |= isinf(value) != 0;
      negative_zero |= value == 0 && signbit(value);
      bounded &= fabs(scalar_to_double(tensor_get(&mild, at).value)) <= 1;
    }
    ck_assert(nan && infinity && negative_zero && bounded);
    tensor_free(&corners);
    tensor_free(&mild);
  }
}

Suite *unit_suite(void) {
  return UNIT_SUITE("interpret", packs_pad_with_their_scalar_or_with_junk, packs_follow_their_permutations,
                    windows_stride_and_drop_unit_dimensions, pads_concats_fills_and_reshapes_move_elements,
                    softmax_survives_large_values_and_spreads_junk_along_its_row,
                    reductions_run_in_order_from_their_init, an_output_may_be_written_through_a_sum_of_loops,
                    an_output_sees_its_siblings_accumulator, junk_may_flow_but_not_steer,
                    programs_take_their_sizes_from_the_inputs, comparison_lets_only_junk_change,
                    corner_values_appear_in_every_float_type);
}
