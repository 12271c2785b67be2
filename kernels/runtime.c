#include "kernels/runtime.h"

#include "base/clock.h"
#include "base/memory.h"
#include "kernels/launch.h"
#include "kernels/library.h"
#include "kernels/pages.h"
#include <string.h>

/* A step with its addresses and sizes worked out. */
typedef struct {
  Launch launch; /* only a kernel has more than `buffers` */
  uint64_t bits; /* of a scalar */
  size_t bytes;  /* of a scalar or a copy */
} BoundStep;

struct Runtime {
  RuntimeOptions options;
  Pool *pool;
  Pages regions[REGION_COUNT], scratch;
  Arena arena;
  BoundStep *steps[PHASE_COUNT];
};

static Phase phase_limit(const Runtime *runtime) {
  return runtime->options.prepare_only ? PHASE_CALL : PHASE_COUNT;
}

static int64_t evaluate(const Runtime *runtime, SizeId size) {
  return size_evaluate(runtime->options.ir, size, runtime->options.symbols);
}

static void *address_of(const Runtime *runtime, Place place) {
  const Block *block = &runtime->options.plan->blocks.at[place.block];
  /* An empty slice may start anywhere. */
  size_t offset = (size_t)evaluate(runtime, place.offset);
  return runtime->regions[block->region].at + block->offset + (offset < block->room ? offset : 0);
}

static bool map_regions(Runtime *runtime, Diag *diag) {
  const size_t *bytes = runtime->options.plan->region_bytes;
  Region limit = runtime->options.prepare_only ? REGION_ARENA : REGION_COUNT;
  double total = 0;
  for (Region region = 0; region < limit; region++) total += (double)bytes[region];
  bool ok = total < pages_installed_bytes();
  for (Region region = 0; ok && region < limit; region++)
    ok = pages_map(&runtime->regions[region], bytes[region]);
  return ok || diag_error(diag, NULL, "the program needs %.1f GB of memory, which is more than is available",
                          total / 1e9);
}

static Launch describe_launch(Runtime *runtime, const Chain *chain, Kernel *kernel) {
  const RuntimeOptions *options = &runtime->options;
  const KernelOptions kernel_options = {.target = options->host->target, .exact = options->exact};
  *kernel = chain_generate(options->ir, chain, &kernel_options);
  int64_t *sizes = arena_alloc(&runtime->arena, kernel->sizes.count * sizeof *sizes);
  for (size_t i = 0; i < kernel->sizes.count; i++) sizes[i] = evaluate(runtime, kernel->sizes.at[i]);
  KernelSummary summary = kernel_summarize(options->ir, &chain->links->group, &kernel_options);
  bool is_short = chain->link_count == 1 && !kernel->sizes.count && launch_is_too_short_to_share(&summary);
  return (Launch){.sizes = sizes, .is_serial = options->threads == 1 || is_short};
}

/* Sets all but the buffers of a launch for each chain. */
static bool load_kernels(Runtime *runtime, Launch *launches, Diag *diag) {
  const RuntimeOptions *options = &runtime->options;
  /* Chains are numbered in order of first use, so those of the preparation come first. */
  uint32_t count = 0;
  for (Phase phase = 0; phase < phase_limit(runtime); phase++)
    vec_each (step, &options->plan->steps[phase])
      if (step->kind == STEP_KERNEL && step->chain >= count) count = step->chain + 1;
  Kernel *kernels = NEW(Kernel, count);
  KernelFunction **functions = NEW(KernelFunction *, count);
  size_t scratch_bytes = 0;
  for (uint32_t i = 0; i < count; i++) {
    launches[i] = describe_launch(runtime, plan_chain(options->plan, i), &kernels[i]);
    if (kernels[i].scratch_bytes > scratch_bytes) scratch_bytes = pages_align(kernels[i].scratch_bytes);
  }
  bool ok = library_load(options->host, options->exact, kernels, count, functions, options->progress, diag) &&
            (pages_map(&runtime->scratch, scratch_bytes * options->threads) ||
             diag_error(diag, NULL, "out of memory"));
  for (uint32_t i = 0; i < count; i++) {
    launches[i].function = functions[i];
    launches[i].scratch = runtime->scratch.at;
    launches[i].scratch_bytes = scratch_bytes;
    kernel_free(&kernels[i]);
  }
  free(functions);
  free(kernels);
  return ok;
}

static BoundStep bind_step(Runtime *runtime, const Step *step, const Launch *launches) {
  const RuntimeOptions *options = &runtime->options;
  const Op *op = program_op(options->program, options->ir, step->value);
  BoundStep bound = {.bits = op->kind == OP_SIZE ? (uint64_t)evaluate(runtime, op->size) : op->bits,
                     .bytes = (size_t)type_bytes(options->ir, op->type, options->symbols)};
  if (step->kind == STEP_KERNEL) bound.launch = launches[step->chain];
  void **buffers = arena_alloc(&runtime->arena, step->place_count * sizeof *buffers);
  for (uint32_t i = 0; i < step->place_count; i++)
    buffers[i] = address_of(runtime, plan_places(options->plan, step)[i]);
  bound.launch.buffers = buffers;
  return bound;
}

static void load_arguments(const Runtime *runtime) {
  const RuntimeOptions *options = &runtime->options;
  vec_each (block, &options->plan->blocks) {
    if (block->region != REGION_ARGUMENT) continue;
    Op input = op_blank(OP_INPUT, options->program->inputs.at[block->number].type);
    input.number = block->number;
    options->load(options->context, &input, runtime->regions[REGION_ARGUMENT].at + block->offset);
  }
}

Runtime *runtime_new(const RuntimeOptions *options, Diag *diag) {
  Runtime *runtime = NEW(Runtime, 1);
  runtime->options = *options;
  const Plan *plan = options->plan;
  Launch *launches = arena_alloc(&runtime->arena, intern_count(&plan->chains) * sizeof *launches);
  if (!map_regions(runtime, diag) || !load_kernels(runtime, launches, diag)) {
    runtime_free(runtime);
    return NULL;
  }
  for (Phase phase = 0; phase < phase_limit(runtime); phase++) {
    runtime->steps[phase] = arena_alloc(&runtime->arena, plan->steps[phase].count * sizeof(BoundStep));
    for (size_t i = 0; i < plan->steps[phase].count; i++)
      runtime->steps[phase][i] = bind_step(runtime, &plan->steps[phase].at[i], launches);
  }
  if (!options->prepare_only) load_arguments(runtime);
  runtime->pool = pool_new(options->threads);
  return runtime;
}

void runtime_free(Runtime *runtime) {
  if (!runtime) return;
  pool_free(runtime->pool);
  for (Region region = 0; region < REGION_COUNT; region++) pages_unmap(&runtime->regions[region]);
  pages_unmap(&runtime->scratch);
  arena_free(&runtime->arena);
  free(runtime);
}

static int run_step(const Runtime *runtime, const Step *step, const BoundStep *bound) {
  const RuntimeOptions *options = &runtime->options;
  void *const *buffers = bound->launch.buffers;
  switch (step->kind) {
  case STEP_KERNEL: return launch_run(runtime->pool, &bound->launch);
  case STEP_LOAD:
    options->load(options->context, program_op(options->program, options->ir, step->value), buffers[0]);
    break;
  case STEP_SCALAR: memcpy(buffers[0], &bound->bits, bound->bytes); break;
  case STEP_COPY: memcpy(buffers[1], buffers[0], bound->bytes); break;
  }
  return 0;
}

static Fault run_phase(const Runtime *runtime, Phase phase, double *seconds) {
  const Step *steps = runtime->options.plan->steps[phase].at;
  size_t count = runtime->options.plan->steps[phase].count;
  for (size_t i = 0; i < count; i++) {
    double start = seconds ? clock_seconds() : 0;
    int status = run_step(runtime, &steps[i], &runtime->steps[phase][i]);
    if (status) return (Fault){status, steps[i].value};
    if (seconds) seconds[i] = clock_seconds() - start;
    if (phase == PHASE_PREPARE) progress_report(runtime->options.progress, "preparing weights", i + 1, count);
  }
  return (Fault){0};
}

Fault runtime_prepare(Runtime *runtime) {
  Fault fault = run_phase(runtime, PHASE_PREPARE, NULL);
  pages_unmap(&runtime->regions[REGION_SETUP]);
  return fault;
}

Fault runtime_call(Runtime *runtime, double *seconds) { return run_phase(runtime, PHASE_CALL, seconds); }

const void *runtime_result(const Runtime *runtime, uint32_t number) {
  return address_of(runtime, runtime->options.plan->results.at[number]);
}

const void *runtime_weights(const Runtime *runtime) { return runtime->regions[REGION_WEIGHTS].at; }
