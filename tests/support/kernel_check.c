#include "tests/support/kernel_check.h"

#include "base/memory.h"
#include "ir/interpret.h"
#include "kernels/library.h"
#include "tests/support/kernel_sketch.h"
#include <check.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void kernel_batch_add(KernelBatch *batch, const char *format, ...) {
  Text text = {0};
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&text, format, arguments);
  va_end(arguments);
  vec_push(&batch->cases, (KernelCase){text.at, batch->fill, batch->tolerance, batch->failure});
}

typedef struct {
  Ir *ir;
  const KernelCase *test;
  Group group;
  GroupOperand roles[GROUP_MAX_OPERANDS];
  uint32_t operand_count, result_count;
  Tensor operands[GROUP_MAX_OPERANDS], results[IR_MAX_OUTPUTS];
} Trial;

/* `passed` is the operand that comes from the group's previous op, in whatever shape. It is freed. */
static Tensor interpret_role(const Trial *trial, GroupRole role, OpId op, Tensor passed) {
  const Tensor *operands[IR_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < trial->operand_count; i++)
    if (trial->roles[i].role == role) operands[trial->roles[i].operand] = &trial->operands[i];
  for (uint32_t i = 0; i < op_at(trial->ir, op)->operand_count; i++) {
    if (operands[i]) continue;
    passed.shape = extents_of_type(trial->ir, op_at(trial->ir, op)->operands[i], &SKETCH_SYMBOLS);
    operands[i] = &passed;
  }
  Tensor result = {0};
  Diag diag = {0};
  bool succeeded = interpret_op(trial->ir, op, &SKETCH_SYMBOLS, operands, &result, &diag);
  ck_assert_msg(succeeded == !trial->test->failure, "%s: the interpreter says: %s", trial->test->sketch,
                text_string(&diag.messages));
  diag_free(&diag);
  tensor_free(&passed);
  return succeeded ? result
                   : tensor_new(ELEMENT_I64,
                                extents_of_type(trial->ir, op_at(trial->ir, op)->type, &SKETCH_SYMBOLS));
}

static Tensor interpret_group(const Trial *trial, uint32_t output) {
  const Group *group = &trial->group;
  Op main = *op_at(trial->ir, group->main);
  if (output) {
    main.generic.selected = output;
    main.type = main.generic.outputs[output].type;
  }
  Tensor value = {0};
  if (group->init.at != IR_NONE) value = interpret_role(trial, ROLE_INIT, group->init, value);
  value = interpret_role(trial, ROLE_MAIN, op_intern(trial->ir, &main), value);
  return group->epilogue.at == IR_NONE ? value : interpret_role(trial, ROLE_EPILOGUE, group->epilogue, value);
}

typedef struct {
  char *pages;
  size_t bytes;
} Fence;

/* Room between two forbidden pages, touching the second if `at_end` and otherwise the first. */
static void *fenced(Fence *fence, size_t bytes, bool at_end) {
  size_t page = (size_t)getpagesize(), room = (bytes + page - 1) / page * page;
  *fence =
      (Fence){mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), room + 2 * page};
  ck_assert(fence->pages != MAP_FAILED && !mprotect(fence->pages + page, room, PROT_READ | PROT_WRITE));
  memset(fence->pages + page, 0x7B, room);
  return fence->pages + page + (at_end ? room - bytes : 0);
}

static void run(const Trial *trial, const Kernel *kernel, KernelFunction *function, int parts, bool exact) {
  Fence fences[GROUP_MAX_BUFFERS + 1];
  void *buffers[COUNT_OF(fences)] = {0};
  uint32_t count = 0;
  for (const Tensor *operand = trial->operands; count < trial->operand_count; operand++, count++)
    buffers[count] = memcpy(fenced(&fences[count], tensor_bytes(operand), parts == 1), operand->data,
                            tensor_bytes(operand));
  for (uint32_t i = 0; i < trial->result_count; i++, count++)
    buffers[count] = fenced(&fences[count], tensor_bytes(&trial->results[i]), parts == 1);
  if (parts == 2 && group_work(trial->ir, trial->group.main) == WORK_IN_PLACE) buffers[2] = buffers[1];
  void *scratch = fenced(&fences[count++], (kernel->scratch_bytes + 63) / 64 * 64, true);
  int64_t *sizes = NEW(int64_t, kernel->sizes.count);
  for (size_t i = 0; i < kernel->sizes.count; i++)
    sizes[i] = size_evaluate(trial->ir, kernel->sizes.at[i], &SKETCH_SYMBOLS);
  int failure = 0;
  ck_assert_msg(function, "%s does not compile", trial->test->sketch);
  for (int part = parts; part-- && !failure;) failure = function(buffers, sizes, scratch, part, parts);
  ck_assert_msg(failure == trial->test->failure, "%s returns %d", trial->test->sketch, failure);
  for (uint32_t i = 0; i < trial->result_count && !failure; i++) {
    const Tensor *expected = &trial->results[i],
                 actual = {expected->element, expected->shape, buffers[trial->operand_count + i], NULL};
    Text why = {0};
    ck_assert_msg(tensor_agrees(expected, &actual, exact ? 0 : trial->test->tolerance, &why),
                  "%s, in %d parts: %s", trial->test->sketch, parts, text_string(&why));
  }
  free(sizes);
  while (count--) munmap(fences[count].pages, fences[count].bytes);
}

static void check_case(Ir *ir, const KernelCase *test, const Kernel *kernel, KernelFunction *function,
                       bool exact) {
  Trial trial = {.ir = ir, .test = test, .group = sketch_group(ir, test->sketch)};
  TypeId results[IR_MAX_OUTPUTS];
  Random random = {strlen(test->sketch)};
  trial.operand_count = group_operands(ir, &trial.group, trial.roles);
  trial.result_count = group_results(ir, &trial.group, results);
  for (uint32_t i = 0; i < trial.operand_count; i++)
    trial.operands[i] =
        tensor_random(type_at(ir, trial.roles[i].type)->element,
                      extents_of_type(ir, trial.roles[i].type, &SKETCH_SYMBOLS), test->fill, &random);
  for (uint32_t i = 0; i < trial.result_count; i++) trial.results[i] = interpret_group(&trial, i);
  for (int parts = 1; parts <= 3; parts++) run(&trial, kernel, function, parts, exact);
  for (uint32_t i = 0; i < trial.operand_count; i++) tensor_free(&trial.operands[i]);
  for (uint32_t i = 0; i < trial.result_count; i++) tensor_free(&trial.results[i]);
}

void kernel_check_open_host(Host *host, Isa isa) {
#ifdef __SANITIZE_ADDRESS__
  setenv("CC", "gcc -fsanitize=address", 1);
#endif
  Diag diag = {0};
  ck_assert_msg(host_open(host, &diag), "%s", text_string(&diag.messages));
  if (isa != host->target.isa)
    host->target = kernel_target(isa == ISA_AVX2 && host->target.isa == ISA_AVX512 ? isa : ISA_PORTABLE);
  /* With so small a cache, small operands are blocked too. */
  host->target.level2_bytes = 16384;
}

void kernel_batch_check(KernelBatch *batch, Isa isa, bool exact) {
  Host host = {0};
  Ir ir = {0};
  Diag diag = {0};
  kernel_check_open_host(&host, isa);
  size_t count = batch->cases.count;
  Kernel *kernels = NEW(Kernel, count);
  KernelFunction **functions = NEW(KernelFunction *, count);
  for (size_t i = 0; i < count; i++) {
    Group group = sketch_group(&ir, batch->cases.at[i].sketch);
    ck_assert_msg(group.init.at == IR_NONE || group_accepts_init(&ir, &group, group.init), "%s",
                  batch->cases.at[i].sketch);
    ck_assert_msg(group.epilogue.at == IR_NONE || group_accepts_epilogue(&ir, &group, group.epilogue, 0),
                  "%s", batch->cases.at[i].sketch);
    kernels[i] = kernel_generate(&ir, &group, &(KernelOptions){host.target, exact});
  }
  ck_assert_msg(library_load(&host, exact, kernels, count, functions, NULL, &diag), "%.3000s",
                text_string(&diag.messages));
  for (size_t i = 0; i < count; i++) {
    check_case(&ir, &batch->cases.at[i], &kernels[i], functions[i], exact);
    kernel_free(&kernels[i]);
    free(batch->cases.at[i].sketch);
  }
  free(kernels);
  free(functions);
  vec_free(&batch->cases);
  ir_free(&ir);
  host_close(&host);
}
