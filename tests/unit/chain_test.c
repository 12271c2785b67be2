/* Chains form where they can and pay, and never change what a program computes. */
#include "base/memory.h"
#include "ir/interpret.h"
#include "kernels/runtime.h"
#include "tests/support/kernel_check.h"
#include "tests/support/kernel_sketch.h"
#include "tests/unit/unit.h"

enum { MAX_OPS = 8, MAX_INPUTS = 16 };

/* Each op is its operands, an equals sign and its sketch. An operand is the number of an earlier op, in any
 * shape, or a dot for a new argument. An op that has a star before it is a result, as the last one is. */
typedef struct {
  uint32_t longest; /* of its chains */
  const char *ops[MAX_OPS];
} Case;

#define ROWS(body) "r=192 c=96 | f32 r c, " body
#define DOUBLED "m=192 n=96 | f32 m n, out f32 m n | 0 0 addf"
#define SCORES "...=h=2 m=96 n=96 k=2 | f32 m h k, f32 h k n, acc f32 h m n | 0 1 mulf 2 addf"
#define VALUES "h=2 m=96 n=16 k=96 | f32 h m k, f32 k h n, acc f32 m h n | 0 1 mulf 2 addf"

static const Case CASES[] = {
    {6,
     {SCORES, "0.=" ROWS("acc f32 r | 0 1 maximumf"), "01=" ROWS("f32 r, out f32 r c | 0 1 subf exp"),
      "2.=" ROWS("acc f32 r | 0 1 addf"), "23=" ROWS("f32 r, out f32 r c | 0 1 divf"), "4..=" VALUES}},
    {3, {SCORES, "0=softmax f32 | 2 96 96 | 2", "1..=" VALUES}},
    {2, {".=" DOUBLED, "0=softmax f32 | 24 8 96 | 1"}},
    /* An index may run within a chunk, and an output that nothing names still needs room. */
    {3,
     {".=" DOUBLED, "0..=" ROWS("acc f32 r, acc index r | 0 1 maximumf @c 2 addi"),
      "01=" ROWS("f32 r, out f32 r c | 0 1 subf")}},
    {3,
     {".=" DOUBLED, "00=" ROWS("f32 r c, out f32 r c | 0 1 mulf"),
      "1=slice f32 | 192 96 | 0 3 | 192 40 | 1 2"}},
    {2, {".=" DOUBLED, "0=a=3 b=64 c=96 | f32 a b c, out f32 b a c | 0 negf"}},
    {2,
     {"..=m=768 n=96 | i8 m n, i8 n, out i8 m n | 0 1 addi",
      "0..=m=768 n=16 k=96 | i8 m k, i8 k n, acc i32 m n | 0 extsi:i32 1 extsi:i32 muli 2 addi"}},

    /* None of these may be cut: the value is needed whole, or a chunk would need another's piece. */
    {1, {"*.=" DOUBLED, "0=" DOUBLED}},
    {1, {".=" DOUBLED, "0.=" ROWS("acc f32 c | 0 1 addf")}},
    {1, {".=" DOUBLED, "0=softmax f32 | 192 96 | 0"}},
    {1, {".=" DOUBLED, "0=" ROWS("out f32 r c | 0 @r index_cast:i32 sitofp:f32 addf")}},
    {1, {".=" DOUBLED, "0.=r=190 c=96 w=3 | f32 r+w c, acc f32 r c | 0 1 addf"}},
    {1, {".=" DOUBLED, "0=slice f32 | 192 96 | 1 0 | 191 48 | 1 1"}},
    {1,
     {".=m=128 n=128 | f32 m n, out f32 m n | 0 negf",
      "00=m=128 n=128 | f32 m n, f32 n m, out f32 m n | 0 1 subf"}},
    {1, {".=" DOUBLED, "*0=slice f32 | 192 96 | 8 0 | 8 96 | 1 1", "0=" DOUBLED}},
    {1, {".=m=?192 n=96 | f32 m n, out f32 m n | 0 negf", "0=m=?192 n=96 | f32 m n, out f32 m n | 0 exp"}},
};

static ValueId reshaped(Ir *ir, Program *program, ValueId value, TypeId type) {
  Op reshape = op_blank(OP_RESHAPE, type);
  op_add_operand(&reshape, program_op(program, ir, value)->type);
  return SAME(type, reshape.operands[0]) ? value : program_add(program, ir, op_intern(ir, &reshape), &value);
}

static Program program_of(Ir *ir, const Case *test) {
  Program program = {0};
  ValueId results[MAX_OPS];
  for (uint32_t at = 0; at < MAX_OPS && test->ops[at]; at++) {
    bool is_marked = *test->ops[at] == '*';
    const char *sources = test->ops[at] + is_marked;
    OpId op = sketch_op(ir, strchr(sources, '=') + 1);
    ValueId operands[IR_MAX_OPERANDS];
    for (uint32_t i = 0; i < op_at(ir, op)->operand_count; i++) {
      TypeId type = op_at(ir, op)->operands[i];
      operands[i] = sources[i] == '.' ? program_add_input(&program, ir, (Input){.type = type})
                                      : reshaped(ir, &program, results[sources[i] - '0'], type);
    }
    results[at] = program_add(&program, ir, op, operands);
    if (is_marked || !test->ops[at + 1]) vec_push(&program.roots, (Root){.value = results[at]});
  }
  return program;
}

static Plan plan_of(Ir *ir, const Program *program, Target target, uint32_t threads) {
  return plan_program(ir, program, (uint32_t)program->roots.count,
                      &(ChainOptions){{.target = target}, threads});
}

static uint32_t longest_chain(const Plan *plan) {
  uint32_t longest = 0;
  for (uint32_t i = 0; i < intern_count(&plan->chains); i++)
    if (plan_chain(plan, i)->link_count > longest) longest = plan_chain(plan, i)->link_count;
  return longest;
}

static Target with_cache(uint32_t bytes) {
  Target target = kernel_target(ISA_AVX2);
  target.level2_bytes = bytes;
  return target;
}

START_TEST(chains_form_only_where_values_outgrow_the_cache_and_can_be_cut) {
  for (const Case *test = CASES; test < CASES + COUNT_OF(CASES); test++) {
    Ir ir = {0};
    Program program = program_of(&ir, test);
    Plan tight = plan_of(&ir, &program, with_cache(8192), 1),
         roomy = plan_of(&ir, &program, with_cache(1 << 20), 1);
    ck_assert_msg(longest_chain(&tight) == test->longest, "case %td has %u links", test - CASES,
                  longest_chain(&tight));
    ck_assert_uint_eq(longest_chain(&roomy), 1);
    plan_free(&tight);
    plan_free(&roomy);
    program_free(&program);
    ir_free(&ir);
  }
}
END_TEST

static void load_input(void *context, const Op *leaf, void *elements) {
  const Tensor *input = (const Tensor *)context + leaf->number;
  memcpy(elements, input->data, tensor_bytes(input));
}

static void check_results(RuntimeOptions options, const Tensor *expected) {
  Plan plan = plan_of(options.ir, options.program, with_cache(8192), options.threads);
  ck_assert(plan_assign_offsets(&plan, options.ir, NULL));
  ck_assert_uint_gt(longest_chain(&plan), 1);
  options.plan = &plan;
  Diag diag = {0};
  Runtime *runtime = runtime_new(&options, &diag);
  ck_assert_msg(runtime, "%.3000s", text_string(&diag.messages));
  ck_assert(!runtime_prepare(runtime).status && !runtime_call(runtime, NULL).status);
  Tensor actual = {expected->element, expected->shape, (void *)runtime_result(runtime, 0), NULL};
  Text why = {0};
  ck_assert_msg(tensor_agrees(expected, &actual, options.exact ? 0 : 1e-4, &why), "%s", text_string(&why));
  runtime_free(runtime);
  plan_free(&plan);
}

START_TEST(chains_agree_with_the_interpreter) {
  Host host = {0};
  kernel_check_open_host(&host, ISA_AVX512);
  Random random = {1};
  for (const Case *test = CASES; test->longest > 1; test++) {
    Ir ir = {0};
    Program program = program_of(&ir, test);
    Tensor inputs[MAX_INPUTS] = {0}, expected;
    for (size_t i = 0; i < program.inputs.count; i++) {
      TypeId type = program.inputs.at[i].type;
      inputs[i] =
          tensor_random(type_at(&ir, type)->element, extents_of_type(&ir, type, NULL), FILL_WIDE, &random);
    }
    ck_assert(interpret_program(&ir, &program, inputs, &expected, &(Diag){0}));
    RuntimeOptions options = {
        .host = &host, .ir = &ir, .program = &program, .load = load_input, .context = inputs};
    options.threads = 3;
    check_results(options, &expected);
    options.threads = 1, options.exact = true;
    check_results(options, &expected);
    for (size_t i = 0; i < MAX_INPUTS; i++) tensor_free(&inputs[i]);
    tensor_free(&expected);
    program_free(&program);
    ir_free(&ir);
  }
  host_close(&host);
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("chain", chains_form_only_where_values_outgrow_the_cache_and_can_be_cut,
                    chains_agree_with_the_interpreter);
}
