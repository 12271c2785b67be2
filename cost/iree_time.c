/* Times a group with iree-compile and iree-benchmark-module. */
#include "cost/iree.h"

#include "base/memory.h"
#include "base/process.h"
#include <jansson.h>
#include <math.h>
#include <string.h>

enum { MAX_COPIES = 24, RUNS = 7, COMPILE_SECONDS = 30, MAX_BYTES = 1 << 30 };

#define COMPILER "iree-compile"
#define BENCHMARK "iree-benchmark-module"
/* The program states its layouts, so IREE's own data tiling stays off. Nor may it fold a transpose into the
 * product before it, which would reorder that product's loops, or take an mmt4d from its microkernel. */
#define COMPILER_FLAGS                                                                                       \
  "--iree-hal-target-device=local --iree-hal-local-target-device-backends=llvm-cpu --iree-opt-level=O3 "     \
  "--iree-global-opt-propagate-transposes=false --iree-opt-generalize-matmul=false"

static const char *processor_name(const Target *target) {
  return target->isa == ISA_AVX2 ? "x86-64-v3" : "host";
}

static bool ask(const char *words, Text *answer, Diag *diag) {
  CommandLine command = {0};
  process_add_words(&command, words);
  bool ok = process_run(&command, &(Text){0}, answer) ||
            diag_error(diag, NULL,
                       "the profile 'iree' cannot run %s; put it on the PATH with 'pip install "
                       "iree-base-compiler iree-base-runtime'",
                       command.at[0]);
  process_free_command(&command);
  return ok;
}

bool iree_identify(const Target *target, Text *out, Diag *diag) {
  Text answer = {0};
  bool ok = ask(COMPILER " --version", &answer, diag) && ask(BENCHMARK " --help", &answer, diag);
  const char *version = strstr(text_string(&answer), "IREE compiler version");
  if (ok && version)
    text_printf(out, "%.*s " COMPILER_FLAGS " for %s", (int)strcspn(version, "\r\n"), version,
                processor_name(target));
  else if (ok)
    ok = diag_error(diag, NULL, "'" COMPILER " --version' does not state IREE's version");
  vec_free(&answer);
  return ok;
}

/* The function that is timed. It runs the group on one copy of its weights after another. */
typedef struct {
  Ir *ir;
  Group group;
  Program program;
  uint32_t copies;
  ValueId shared[GROUP_MAX_OPERANDS];
  uint32_t copy;
  /* Dynamic sizes stay dynamic. Each symbol becomes the length of one of the first inputs. */
  Interner symbols;
  const Symbols *assumed;
} Harness;

static SizeId length_for_symbol(void *context, SizeId symbol) {
  Harness *harness = context;
  uint32_t input = intern(&harness->symbols, &symbol, sizeof symbol);
  SizeId length = size_dim(harness->ir, input, 0);
  if (input == harness->program.inputs.count)
    program_add_input(&harness->program, harness->ir,
                      (Input){.type = type_tensor(harness->ir, ELEMENT_I8, 1, &length)});
  return length;
}

static int64_t value_of_length(const void *context, const Size *length) {
  const Harness *harness = context;
  const SizeId *symbol = intern_data(&harness->symbols, length->input);
  return size_evaluate(harness->ir, *symbol, harness->assumed);
}

static SizeId in_lengths(void *context, SizeId size) {
  Harness *harness = context;
  return size_substitute(harness->ir, size, &(SizeMapper){length_for_symbol, harness});
}

static void adopt_sizes(Harness *harness) {
  OpId *ops[] = {&harness->group.main, &harness->group.init, &harness->group.epilogue};
  for (size_t i = 0; i < COUNT_OF(ops); i++)
    if (!SAME(*ops[i], NO_OP))
      *ops[i] = op_map_sizes(harness->ir, *ops[i], &(SizeMapper){in_lengths, harness});
}

/* Enough to push the weights out of the cache that the model's would not fit in. */
static uint32_t count_copies(const Machine *machine, Ir *ir, const Group *group, size_t all_weights) {
  KernelSummary summary = kernel_summarize(ir, group, &machine->kernels);
  if (summary.weight_bytes * 4 < summary.bytes_written || !summary.weight_bytes) return 1;
  double wanted = fmin((double)all_weights, 1.5 * (double)machine->last_level_bytes);
  return (uint32_t)fmax(1, fmin(MAX_COPIES, wanted / summary.weight_bytes));
}

/* Scalars are constants, as in most models: IREE treats a sum that starts from zero specially. */
static ValueId make_operand(Harness *harness, const GroupOperand *operand) {
  const Type *type = type_at(harness->ir, operand->type);
  if (!type->is_scalar)
    return program_add_input(&harness->program, harness->ir, (Input){.type = operand->type});
  uint64_t bits = operand->role != ROLE_INIT && !element_is_float(type->element);
  return program_add(&harness->program, harness->ir, op_splat(harness->ir, operand->type, bits), NULL);
}

/* `inner` is the value that passes from the op before, if that is not NO_VALUE. */
static ValueId add_op(Harness *harness, GroupRole role, OpId id, uint32_t inner_operand, ValueId inner) {
  Ir *ir = harness->ir;
  GroupOperand outer[GROUP_MAX_OPERANDS];
  ValueId operands[IR_MAX_OPERANDS];
  for (uint32_t i = 0, count = group_operands(ir, &harness->group, outer); i < count; i++) {
    if (outer[i].role != role) continue;
    if (!harness->copy || harness->group.weights >> i & 1)
      harness->shared[i] = make_operand(harness, &outer[i]);
    operands[outer[i].operand] = harness->shared[i];
  }
  if (!SAME(inner, NO_VALUE)) {
    TypeId given = program_op(&harness->program, ir, inner)->type;
    TypeId wanted = op_at(ir, id)->operands[inner_operand];
    operands[inner_operand] =
        SAME(given, wanted)
            ? inner
            : program_add(&harness->program, ir, op_simple(ir, OP_RESHAPE, wanted, &given), &inner);
  }
  return program_add(&harness->program, ir, id, operands);
}

static void build_harness(Harness *harness) {
  const Group *group = &harness->group;
  for (; harness->copy < harness->copies; harness->copy++) {
    ValueId value =
        SAME(group->init, NO_OP) ? NO_VALUE : add_op(harness, ROLE_INIT, group->init, 0, NO_VALUE);
    value = add_op(harness, ROLE_MAIN, group->main, group_init_operand(harness->ir, group->main), value);
    if (!SAME(group->epilogue, NO_OP))
      value = add_op(harness, ROLE_EPILOGUE, group->epilogue, group->epilogue_operand, value);
    vec_push(&harness->program.roots, (Root){.value = value});
  }
}

static bool is_runnable(const Harness *harness) {
  double bytes = 0;
  vec_each (value, &harness->program.values) {
    TypeId type = op_at(harness->ir, value->op)->type;
    if (type_at(harness->ir, type)->element >= ELEMENT_FOREIGN) return false;
    bytes += type_bytes(harness->ir, type, &(Symbols){value_of_length, harness});
  }
  return bytes < MAX_BYTES;
}

/* Takes the command. */
static bool run_tool(CommandLine *command, const Text *input, unsigned cpu_seconds, Text *output) {
  ProcessResult result;
  process_capture(command, input, cpu_seconds, &result);
  process_free_command(command);
  vec_free(&result.errors);
  *output = result.output;
  return !result.status;
}

static void add_option(CommandLine *command, Text *option) {
  process_add_argument(command, text_string(option));
  vec_free(option);
}

static bool compile(const Machine *machine, const Text *source, Text *module) {
  CommandLine command = {0};
  Text processor = {0};
  process_add_words(&command, COMPILER " - " COMPILER_FLAGS);
  text_printf(&processor, "--iree-llvmcpu-target-cpu=%s", processor_name(&machine->kernels.target));
  add_option(&command, &processor);
  return run_tool(&command, source, COMPILE_SECONDS, module);
}

static bool benchmark(const Machine *machine, const Harness *harness, const Text *module, Text *report) {
  CommandLine command = {0};
  Text options = {0};
  text_printf(&options,
              BENCHMARK " --module=- --function=main --device=%s --task_topology_group_count=%u "
                        "--device_allocator=caching --benchmark_format=json --benchmark_min_time=1x "
                        "--benchmark_repetitions=%d",
              machine->threads > 1 ? "local-task" : "local-sync", machine->threads, RUNS);
  vec_each (input, &harness->program.inputs) {
    const Type *type = type_at(harness->ir, input->type);
    text_printf(&options, " --input=");
    for (uint32_t i = 0; i < type->rank; i++)
      text_printf(&options, "%lldx",
                  (long long)size_evaluate(harness->ir, type->dims[i], &(Symbols){value_of_length, harness}));
    text_printf(&options, "%s=1", type->element == ELEMENT_INDEX ? "i64" : element_name(type->element));
  }
  process_add_words(&command, options.at);
  vec_free(&options);
  /* Under a limit, Linux would count the processor time that is measured in whole ticks. */
  return run_tool(&command, module, 0, report);
}

/* One thread's processor time is little disturbed by other programs. */
static Timing read_report(const Text *report, uint32_t threads, uint32_t copies) {
  json_t *json = json_loadb(text_string(report), report->count, 0, NULL);
  const json_t *rows = json_object_get(json, "benchmarks");
  double runs[RUNS];
  uint32_t count = 0;
  for (; count < RUNS; count++) {
    const json_t *time = json_object_get(json_array_get(rows, count), threads > 1 ? "real_time" : "cpu_time");
    runs[count] = 1e-3 * json_number_value(time) / copies;
    if (!(runs[count] > 0)) break;
  }
  json_decref(json);
  return count == RUNS ? timing_of_runs(runs, count) : (Timing){.status = TIMING_REFUSED};
}

static Timing time_harness(const Machine *machine, ProgramPrinter *print, const Harness *harness) {
  Text source = {0}, module = {0}, report = {0};
  print(harness->ir, &harness->program, &source);
  Timing timing = {.status = compile(machine, &source, &module) ? TIMING_REFUSED : TIMING_UNCOMPILED};
  if (timing.status == TIMING_REFUSED && benchmark(machine, harness, &module, &report))
    timing = read_report(&report, machine->threads, harness->copies);
  vec_free(&source);
  vec_free(&module);
  vec_free(&report);
  return timing;
}

Timing iree_time(const Machine *machine, ProgramPrinter *print, Ir *ir, const Sample *sample) {
  Harness harness = {.ir = ir, .group = sample->stated, .assumed = sample->symbols};
  harness.copies = count_copies(machine, ir, &sample->group, sample->weight_bytes);
  adopt_sizes(&harness);
  build_harness(&harness);
  iree_respell(ir, &harness.program);
  Timing timing =
      is_runnable(&harness) ? time_harness(machine, print, &harness) : (Timing){.status = TIMING_REFUSED};
  program_free(&harness.program);
  intern_free(&harness.symbols);
  return timing;
}
