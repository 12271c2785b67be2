/* Which ops share a kernel, and what the generator says of groups without running them. */
#include "kernels/generate.h"
#include "tests/support/kernel_sketch.h"
#include "tests/unit/unit.h"

#define MATMUL "m=12 n=32 k=5 | f32 m k, f32 k n, acc f32 m n | 0 1 mulf 2 addf"
#define RELU "i=384 | f32 i, out f32 i | 0 #0:f32 maximumf"

static bool takes_epilogue(const char *main, const char *epilogue) {
  Ir ir = {0};
  Group group = sketch_group(&ir, main);
  bool accepted = group_accepts_epilogue(&ir, &group, sketch_op(&ir, epilogue), 0);
  ir_free(&ir);
  return accepted;
}

START_TEST(epilogues_read_each_result_once) {
  ck_assert(takes_epilogue(MATMUL, RELU));
  ck_assert(takes_epilogue(MATMUL, "a=3 b=4 h=2 n=16 | f32 a b h n, out f32 h a b n | 0"));
  ck_assert(!takes_epilogue(MATMUL, "a=32 b=12 | f32 a b, out f32 b a | 0"));
  ck_assert(!takes_epilogue(MATMUL, "m=12 n=32 r=2 | f32 m n, out f32 m n r | 0"));
  ck_assert(!takes_epilogue(MATMUL, "m=12 n=32 | f32 m n, acc f32 m | 0 1 addf"));
  ck_assert(!takes_epilogue(MATMUL, "i=384 | f32 i, out f32 i | 0 0 cmpf.1 assert.0 0"));
  ck_assert(!takes_epilogue(RELU, RELU));
  ck_assert(takes_epilogue("m=384 k=9 | f32 m k, acc f32 m 0 | 0 1 addf", RELU));
}

static Work work_of(const char *sketch, int64_t *offset) {
  Ir ir = {0};
  OpId op = sketch_op(&ir, sketch);
  Work work = group_work(&ir, op);
  *offset = size_evaluate(&ir, group_view_offset(&ir, op), &SKETCH_SYMBOLS);
  ir_free(&ir);
  return work;
}

START_TEST(contiguous_slices_are_views) {
  int64_t offset;
  ck_assert_int_eq(work_of("slice f32 | 4 5 ?6 | 2 1 0 | 1 3 ?6 | 1 1 1", &offset), WORK_VIEW);
  ck_assert_int_eq(offset, 66);
  ck_assert_int_eq(work_of("slice f32 | 4 5 6 | 2 1 0 | 2 3 6 | 1 1 1", &offset), WORK_KERNEL);
  ck_assert_int_eq(work_of("slice f32 | 4 5 6 | 2 0 0 | 1 3 6 | 1 2 1", &offset), WORK_KERNEL);
}

typedef struct {
  Ir ir;
  Program program;
  ValueId fill, product, result;
} Layer;

static ValueId add_input(Layer *layer, TypeId type, bool is_weight) {
  return program_add_input(&layer->program, &layer->ir, (Input){.type = type, .is_weight = is_weight});
}

/* relu(reshape(input * weight)) */
static void build_layer(Layer *layer) {
  Ir *ir = &layer->ir;
  Program *program = &layer->program;
  OpId matmul = sketch_op(ir, MATMUL), relu = sketch_op(ir, RELU);
  const Op *op = op_at(ir, matmul);
  ValueId zero = program_add(program, ir, op_splat(ir, type_scalar(ir, ELEMENT_F32), 0), NULL);
  layer->fill = program_add(program, ir, sketch_op(ir, "fill f32 | 12 32"), &zero);
  ValueId operands[] = {add_input(layer, op->operands[0], false), add_input(layer, op->operands[1], true),
                        layer->fill};
  layer->product = program_add(program, ir, matmul, operands);
  ValueId flat =
      program_add(program, ir, op_simple(ir, OP_RESHAPE, op_at(ir, relu)->type, &op->type), &layer->product);
  layer->result = program_add(program, ir, relu, &flat);
  vec_push(&program->roots, (Root){layer->result, 0});
}

static GroupCalls calls_of(Layer *layer, bool *absorbed) {
  GroupCalls calls = {0};
  group_program(&layer->ir, &layer->program, &calls, absorbed);
  program_free(&layer->program);
  ir_free(&layer->ir);
  return calls;
}

START_TEST(a_layer_is_one_call) {
  Layer layer = {0};
  bool absorbed[8];
  build_layer(&layer);
  GroupCalls calls = calls_of(&layer, absorbed);
  ck_assert_uint_eq(calls.count, 1);
  ck_assert(SAME(calls.at[0].results[0], layer.result));
  ck_assert_uint_eq(calls.at[0].operand_count, 3);
  ck_assert_uint_eq(calls.at[0].group.weights, 2);
  ck_assert(absorbed[layer.fill.at] && absorbed[layer.product.at] && !absorbed[layer.result.at]);
  vec_free(&calls);
}

START_TEST(values_with_other_uses_are_kept) {
  Layer layer = {0};
  build_layer(&layer);
  vec_push(&layer.program.roots, (Root){layer.product, 0});
  vec_push(&layer.program.roots, (Root){layer.fill, 0});
  GroupCalls calls = calls_of(&layer, NULL);
  ck_assert_uint_eq(calls.count, 3);
  ck_assert(SAME(calls.at[1].group.init, calls.at[0].group.main));
  ck_assert(SAME(calls.at[1].group.epilogue, NO_OP));
  vec_free(&calls);
}

static Kernel kernel_of(const char *sketch) {
  Ir ir = {0};
  Group group = sketch_group(&ir, sketch);
  Kernel kernel = kernel_generate(&ir, &group, &(KernelOptions){.target = kernel_target(ISA_AVX2)});
  ir_free(&ir);
  return kernel;
}

START_TEST(equal_work_has_equal_text) {
  Kernel plain = kernel_of(MATMUL "; ; " RELU);
  Kernel spelled =
      kernel_of("k=5 u=1 n=32 a=3 b=4 | f32 a b k, f32 u k n, acc f32 a u b n | 0 1 mulf 2 addf; ;"
                "x=6 y=64 | f32 x y, out f32 x y | 0 #0:f32 maximumf");
  ck_assert_str_eq(plain.text.at, spelled.text.at);
  kernel_free(&plain);
  kernel_free(&spelled);
}

START_TEST(summaries_count_the_work) {
  Ir ir = {0};
  Group group = sketch_group(&ir, MATMUL "; fill f32 | 12 32; " RELU);
  group.weights = 2;
  KernelSummary summary =
      kernel_summarize(&ir, &group, &(KernelOptions){.target = kernel_target(ISA_AVX512)});
  ck_assert_int_eq(summary.class, KERNEL_CONTRACTION);
  ck_assert_double_eq(summary.flops, 12 * 32 * (2 * 5 + 1));
  ck_assert_double_eq(summary.bytes_read, 4 * (12 * 5 + 5 * 32 + 1));
  ck_assert_double_eq(summary.weight_bytes, 4 * 5 * 32);
  ck_assert_double_eq(summary.bytes_written, 4 * 12 * 32);
  ck_assert_double_eq(summary.lane_use, 1);
  ir_free(&ir);
}

Suite *unit_suite(void) {
  return UNIT_SUITE("group", epilogues_read_each_result_once, contiguous_slices_are_views,
                    a_layer_is_one_call, values_with_other_uses_are_kept, equal_work_has_equal_text,
                    summaries_count_the_work);
}
