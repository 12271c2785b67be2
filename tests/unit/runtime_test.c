/* Plans share memory in many ways; none may change what a program computes. */
#include "base/memory.h"
#include "ir/interpret.h"
#include "kernels/measure.h"
#include "kernels/runtime.h"
#include "tests/unit/unit.h"

enum { ROWS = 4, COLUMNS = 16, BYTES = ROWS * COLUMNS * 4, INPUTS = 3 };

/* Programs over matrices of one shape, so that any value can feed any op and few kernels are needed. */
typedef struct {
  Ir ir;
  Program program;
  TypeId matrix, half;
} Maker;

static TypeId type_of(const Maker *maker, ValueId value) {
  return program_op(&maker->program, &maker->ir, value)->type;
}

static ValueId add_op(Maker *maker, Op op, const ValueId *operands, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) op_add_operand(&op, type_of(maker, operands[i]));
  return program_add(&maker->program, &maker->ir, op_intern(&maker->ir, &op), operands);
}

static Op half_window(Maker *maker, OpKind kind, int64_t row) {
  Ir *ir = &maker->ir;
  Op op = op_blank(kind, kind == OP_SLICE ? maker->half : maker->matrix);
  for (uint32_t d = 0; d < 2; d++) {
    op.window.offsets[d] = size_constant(ir, d ? 0 : row);
    op.window.sizes[d] = type_at(ir, maker->half)->dims[d];
    op.window.strides[d] = size_constant(ir, 1);
  }
  return op;
}

static ValueId add_move(Maker *maker, ValueId source, int64_t from, ValueId base, int64_t to) {
  ValueId rows = add_op(maker, half_window(maker, OP_SLICE, from), &source, 1);
  return add_op(maker, half_window(maker, OP_INSERT, to), (ValueId[]){rows, base}, 2);
}

static ValueId add_difference(Maker *maker, ValueId left, ValueId right) {
  Ir *ir = &maker->ir;
  Op op = op_blank(OP_GENERIC, maker->matrix);
  BodyBuilder body = {0};
  uint8_t first = body_add_source(&body, SCALAR_OPERAND, ELEMENT_I32, 0);
  uint8_t result =
      body_add_binary(&body, SCALAR_SUBI, first, body_add_source(&body, SCALAR_OPERAND, ELEMENT_I32, 1));
  ck_assert(body_finish(ir, &body, &result, 1, &op.generic.body));
  op.generic.loop_count = 2;
  op.generic.output_count = 1;
  op.generic.outputs[0] = (Output){maker->matrix, map_identity(ir, 2), IR_NONE};
  for (uint32_t i = 0; i < 2; i++) {
    op.generic.extents[i] = type_at(ir, maker->matrix)->dims[i];
    op.generic.maps[i] = map_identity(ir, 2);
  }
  return add_op(maker, op, (ValueId[]){left, right}, 2);
}

static ValueId add_fill(Maker *maker, uint64_t bits) {
  ValueId scalar = program_add(&maker->program, &maker->ir,
                               op_splat(&maker->ir, type_scalar(&maker->ir, ELEMENT_I32), bits), NULL);
  return add_op(maker, op_blank(OP_FILL, maker->matrix), &scalar, 1);
}

/* Its values start with an argument and two weights. */
static Maker new_maker(void) {
  Maker maker = {0};
  maker.matrix = type_static(&maker.ir, ELEMENT_I32, 2, (int64_t[]){ROWS, COLUMNS});
  maker.half = type_static(&maker.ir, ELEMENT_I32, 2, (int64_t[]){ROWS / 2, COLUMNS});
  for (uint32_t i = 0; i < INPUTS; i++)
    program_add_input(&maker.program, &maker.ir, (Input){.type = maker.matrix, .is_weight = i > 0});
  return maker;
}

static void free_maker(Maker *maker) {
  program_free(&maker->program);
  ir_free(&maker->ir);
}

static void add_random_ops(Maker *maker, Random *random) {
  enum { OPS = 14 };
  ValueId matrices[INPUTS + OPS] = {{0}, {1}, {2}};
  for (uint32_t count = INPUTS; count < COUNT_OF(matrices); count++) {
    ValueId any = matrices[random_below(random, count)],
            recent = matrices[count - 1 - random_below(random, 3)];
    uint32_t choice = random_below(random, 8);
    if (choice < 4)
      matrices[count] = add_move(maker, any, random_below(random, 3), recent, choice % 2);
    else if (choice < 6)
      matrices[count] = add_difference(maker, any, recent);
    else if (choice < 7)
      matrices[count] = add_op(maker, op_blank(OP_CAST, maker->matrix), &recent, 1);
    else
      matrices[count] = add_fill(maker, count % 2);
  }
  ValueId any = matrices[random_below(random, COUNT_OF(matrices))];
  vec_push(&maker->program.roots, (Root){.value = add_op(maker, half_window(maker, OP_SLICE, 1), &any, 1)});
  for (uint32_t i = 0; i < 3; i++)
    vec_push(&maker->program.roots,
             (Root){.value = matrices[COUNT_OF(matrices) - 1 - random_below(random, 6)]});
}

static Plan plan_of(Maker *maker) {
  Plan plan = plan_program(&maker->ir, &maker->program, (uint32_t)maker->program.roots.count,
                           &(ChainOptions){{.target = kernel_target(ISA_PORTABLE)}, 1});
  ck_assert(plan_assign_offsets(&plan, &maker->ir, NULL));
  return plan;
}

static void load_input(void *context, const Op *leaf, void *elements) {
  memcpy(elements, ((const Tensor *)context)[leaf->number].data, BYTES);
}

static void check_against_interpreter(Host *host, Maker *maker, Tensor *inputs, uint32_t threads) {
  Tensor expected[4];
  Diag diag = {0};
  ck_assert(interpret_program(&maker->ir, &maker->program, inputs, expected, &diag));
  Plan plan = plan_of(maker);
  Runtime *runtime = runtime_new(&(RuntimeOptions){.host = host,
                                                   .ir = &maker->ir,
                                                   .program = &maker->program,
                                                   .plan = &plan,
                                                   .threads = threads,
                                                   .load = load_input,
                                                   .context = inputs},
                                 &diag);
  ck_assert_msg(runtime, "%s", text_string(&diag.messages));
  ck_assert_int_eq(runtime_prepare(runtime).status, 0);
  /* The second call shows whether the first overwrote an argument or a weight. */
  for (int call = 0; call < 2; call++) {
    ck_assert_int_eq(runtime_call(runtime, NULL).status, 0);
    for (uint32_t i = 0; i < COUNT_OF(expected); i++)
      ck_assert_mem_eq(runtime_result(runtime, i), expected[i].data, tensor_bytes(&expected[i]));
  }
  for (uint32_t i = 0; i < COUNT_OF(expected); i++) tensor_free(&expected[i]);
  runtime_free(runtime);
  plan_free(&plan);
}

START_TEST(random_programs_agree_with_the_interpreter) {
  Host host;
  ck_assert(host_open(&host, &(Diag){0}));
  for (uint64_t seed = 0; seed < 200; seed++) {
    Random random = {seed};
    Maker maker = new_maker();
    add_random_ops(&maker, &random);
    Tensor inputs[INPUTS];
    for (uint32_t i = 0; i < INPUTS; i++)
      inputs[i] = tensor_random(ELEMENT_I32, (Extents){2, {ROWS, COLUMNS}}, FILL_WIDE, &random);
    check_against_interpreter(&host, &maker, inputs, 1 + seed % 3);
    for (uint32_t i = 0; i < INPUTS; i++) tensor_free(&inputs[i]);
    free_maker(&maker);
  }
  host_close(&host);
}
END_TEST

START_TEST(long_programs_reuse_memory_and_keep_only_final_weights) {
  Maker maker = new_maker();
  ValueId activation = {0}, weight = {1};
  for (int i = 0; i < 10; i++) weight = add_difference(&maker, weight, (ValueId){2});
  for (int i = 0; i < 10; i++) activation = add_difference(&maker, activation, weight);
  vec_push(&maker.program.roots, (Root){.value = activation});
  Plan plan = plan_of(&maker);
  ck_assert_uint_eq(plan.steps[PHASE_CALL].count, 10);
  ck_assert_uint_eq(plan.region_bytes[REGION_ARENA], 2 * BYTES);
  ck_assert_uint_eq(plan.region_bytes[REGION_WEIGHTS], BYTES);
  plan_free(&plan);
  free_maker(&maker);
}
END_TEST

START_TEST(inserts_build_the_result_in_place) {
  Maker maker = new_maker();
  ValueId base = add_fill(&maker, 0);
  for (int i = 0; i < 5; i++) base = add_move(&maker, (ValueId){0}, 0, base, i % 3);
  vec_push(&maker.program.roots, (Root){.value = base});
  Plan plan = plan_of(&maker);
  ck_assert_uint_lt(plan.region_bytes[REGION_ARENA], BYTES);
  plan_free(&plan);
  free_maker(&maker);
}
END_TEST

START_TEST(groups_are_timed_only_where_their_sizes_fit) {
  Maker maker = new_maker();
  Group groups[2];
  for (int i = 0; i < 2; i++)
    groups[i] = group_of(
        program_value(&maker.program, add_move(&maker, (ValueId){1}, 0, (ValueId){0}, i * ROWS))->op);
  Host host;
  Timing timings[2];
  ck_assert(host_open(&host, &(Diag){0}));
  ck_assert(measure_groups(&host, &maker.ir, groups, 2, false, &(TimingOptions){0}, timings, &(Diag){0}));
  ck_assert(timings[0].status == TIMING_DONE && timings[1].status == TIMING_REFUSED);
  host_close(&host);
  free_maker(&maker);
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("runtime", random_programs_agree_with_the_interpreter,
                    long_programs_reuse_memory_and_keep_only_final_weights, inserts_build_the_result_in_place,
                    groups_are_timed_only_where_their_sizes_fit);
}
