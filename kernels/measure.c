#include "kernels/measure.h"

#include "base/memory.h"
#include "kernels/launch.h"
#include "kernels/library.h"
#include "kernels/pages.h"
#include "kernels/requirements.h"
#include <math.h>

/* A kernel counts as hung once it is far slower than any processor could make it. */
static const double LEAST_PATIENCE = 2, SLOWEST_CYCLES_PER_SECOND = 2e7;

static bool fits_assumed_sizes(Ir *ir, const Group *group) {
  Requirements requirements = {0};
  const OpId ops[] = {group->main, group->init, group->epilogue};
  for (size_t i = 0; i < COUNT_OF(ops); i++)
    if (!SAME(ops[i], NO_OP)) requirements_of_op(ir, ops[i], &requirements);
  bool fits = true;
  vec_each (requirement, &requirements) fits = fits && requirement_holds(ir, requirement, NULL);
  vec_free(&requirements);
  return fits;
}

static TrialBuffer buffer_of(const Ir *ir, TypeId type) {
  return (TrialBuffer){.bytes = (size_t)fmin(type_bytes(ir, type, NULL), pages_installed_bytes()),
                       .element = type_at(ir, type)->element};
}

static Trial describe_trial(Ir *ir, const Group *group, const Kernel *kernel, const KernelOptions *options,
                            Arena *arena) {
  KernelSummary summary = kernel_summarize(ir, group, options);
  int64_t *sizes = arena_alloc(arena, kernel->sizes.count * sizeof *sizes);
  for (size_t i = 0; i < kernel->sizes.count; i++) sizes[i] = size_evaluate(ir, kernel->sizes.at[i], NULL);
  Trial trial = {.sizes = sizes,
                 .scratch_bytes = kernel->scratch_bytes,
                 .is_serial = launch_is_too_short_to_share(&summary),
                 .patience =
                     LEAST_PATIENCE + (summary.cycles + summary.flops / 16) / SLOWEST_CYCLES_PER_SECOND};
  GroupOperand operands[GROUP_MAX_OPERANDS];
  for (uint32_t i = 0, count = group_operands(ir, group, operands); i < count; i++) {
    trial.buffers[trial.buffer_count] = buffer_of(ir, operands[i].type);
    trial.buffers[trial.buffer_count++].is_weight = group->weights >> i & 1;
  }
  TypeId results[IR_MAX_OUTPUTS];
  for (uint32_t i = 0, count = group_results(ir, group, results); i < count; i++)
    trial.buffers[trial.buffer_count++] = buffer_of(ir, results[i]);
  /* An insert's buffers are its source, its base and its result. A weight is never overwritten. */
  if (group_work(ir, group->main) == WORK_IN_PLACE)
    trial.buffers[2].is_previous = !trial.buffers[1].is_weight;
  return trial;
}

bool measure_groups(Host *host, Ir *ir, const Group *groups, size_t count, bool exact,
                    const TimingOptions *options, Timing *timings, Diag *diag) {
  const KernelOptions kernel_options = {.target = host->target, .exact = exact};
  Kernel *kernels = NEW(Kernel, count);
  KernelFunction **functions = NEW(KernelFunction *, count);
  for (size_t i = 0; i < count; i++) kernels[i] = kernel_generate(ir, &groups[i], &kernel_options);
  Diag compiler_errors = {0};
  library_load(host, exact, kernels, count, functions, options->progress, &compiler_errors);

  Arena arena = {0};
  Trial *trials = NEW(Trial, count);
  for (size_t i = 0; i < count; i++) {
    trials[i] = describe_trial(ir, &groups[i], &kernels[i], &kernel_options, &arena);
    trials[i].function = fits_assumed_sizes(ir, &groups[i]) ? functions[i] : NULL;
    timings[i] = (Timing){.status = functions[i] ? TIMING_REFUSED : TIMING_UNCOMPILED};
    kernel_free(&kernels[i]);
  }
  bool ok = trial_time(host, trials, count, options, timings, diag);
  free(trials);
  arena_free(&arena);
  diag_free(&compiler_errors);
  free(functions);
  free(kernels);
  return ok;
}
