#include "pipeline/run.h"

#include "base/clock.h"
#include "base/memory.h"
#include "kernels/measure.h"
#include "kernels/pool.h"
#include <math.h>
#include <string.h>

enum { MIN_RUNS = 3, MAX_RUNS = 100000, MEASURING_SECONDS = 10 };

typedef struct {
  Instance instance;
  const RunOptions *options;
  uint32_t threads;
  KernelTime *kernels; /* one for each of the plan's chains */
  RunReport *report;
} Run;

static void collect_results(const Instance *instance, RunReport *report) {
  for (uint32_t i = 0; i < instance->executable.result_count; i++) {
    TypeId type = program_op(&instance->program, &instance->ir, instance->program.roots.at[i].value)->type;
    const Tensor result = {.element = type_at(&instance->ir, type)->element,
                           .shape = extents_of_type(&instance->ir, type, &instance->symbols),
                           .data = (void *)runtime_result(instance->runtime, i)};
    vec_push(&report->results, tensor_copy(&result));
  }
}

static void time_calls(Run *run) {
  Vec(double) times = {0};
  for (double end = clock_seconds() + run->options->seconds;
       times.count < MIN_RUNS || (times.count < MAX_RUNS && clock_seconds() < end);) {
    double start = clock_seconds();
    runtime_call(run->instance.runtime, NULL);
    vec_push(&times, clock_seconds() - start);
  }
  Timing timing = timing_of_runs(times.at, (uint32_t)times.count);
  run->report->runs = timing.runs;
  run->report->seconds = timing.seconds;
  run->report->median_seconds = timing.seconds * (1 + timing.noise);
  vec_free(&times);
}

/* Each step is timed in its place in the call, so it meets the caches as they really are. */
static void time_kernels(Run *run) {
  const Step *steps = run->instance.plan.steps[PHASE_CALL].at;
  size_t count = run->instance.plan.steps[PHASE_CALL].count;
  double *fastest = NEW(double, count), *latest = NEW(double, count),
         end = clock_seconds() + run->options->seconds;
  for (uint32_t runs = 0; runs < MIN_RUNS || (runs < MAX_RUNS && clock_seconds() < end); runs++) {
    runtime_call(run->instance.runtime, latest);
    for (size_t i = 0; i < count; i++) fastest[i] = runs ? fmin(fastest[i], latest[i]) : latest[i];
  }
  for (size_t i = 0; i < count; i++)
    if (steps[i].kind == STEP_KERNEL) run->kernels[steps[i].chain].seconds += fastest[i];
  free(latest);
  free(fastest);
}

static void count_group(Run *run, const Group *group, KernelTime *kernel) {
  Instance *instance = &run->instance;
  const KernelOptions options = {.target = instance->host.target, .exact = instance->options.exact};
  KernelSummary summary = kernel_summarize(&instance->ir, group, &options);
  kernel->flops += kernel->calls * summary.flops;
  kernel->bytes += kernel->calls * (summary.bytes_read + summary.bytes_written);
  if (summary.class != KERNEL_CONTRACTION && summary.class != KERNEL_CONVOLUTION) return;
  const Generic *nest = &op_at(&instance->ir, group->main)->generic;
  double flops = 2;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    flops *= (double)size_evaluate(&instance->ir, nest->extents[loop], &instance->symbols);
  run->report->floor.flops += kernel->calls * flops;
}

static void count_work(Run *run) {
  const Instance *instance = &run->instance;
  vec_each (step, &instance->plan.steps[PHASE_CALL])
    if (step->kind == STEP_KERNEL) run->kernels[step->chain].calls++;
  for (uint32_t i = 0; i < intern_count(&instance->plan.chains); i++) {
    const Chain *chain = plan_chain(&instance->plan, i);
    run->kernels[i].predicted_seconds = NAN;
    for (uint32_t link = 0; link < chain->link_count; link++)
      count_group(run, &chain->links[link].group, &run->kernels[i]);
  }
  Floor *floor = &run->report->floor;
  const size_t *bytes = instance->plan.region_bytes;
  floor->bytes = (double)(bytes[REGION_ARGUMENT] + bytes[REGION_WEIGHTS] + bytes[REGION_RESULT]);
}

static bool find_floor(Run *run, Diag *diag) {
  Host *host = &run->instance.host;
  MachineLimits limits;
  if (!measure_limits(host, run->threads, &limits, diag)) return false;
  Floor *floor = &run->report->floor;
  floor->peak_flops = limits.flops;
  floor->bandwidth = floor->bytes <= (double)host->target.level2_bytes * run->threads ? limits.level2_read
                     : floor->bytes <= (double)host->last_level_bytes                 ? limits.last_level_read
                                                                                      : limits.memory_read;
  floor->seconds = fmax(floor->flops / floor->peak_flops, floor->bytes / floor->bandwidth);
  return true;
}

/* As `opt` prices a program: by adding up its kernels, each timed alone or else guessed by the model. */
static bool predict_with(Run *run, Profile *profile, Diag *diag) {
  Instance *instance = &run->instance;
  if (strcmp(profile_unit(profile), "seconds") != 0) return true;
  const CostScope scope = cost_scope(&instance->ir, &instance->program, &instance->symbols);
  Groups guesses = {0};
  profile_price_program(profile, &scope, &instance->program, &guesses);
  const MeasureOptions measuring = {.deadline = clock_seconds() + MEASURING_SECONDS,
                                    .progress = instance->options.progress};
  size_t measured;
  bool ok =
      !profile_measures(profile) || profile_measure(profile, &scope, &guesses, &measuring, &measured, diag);
  vec_free(&guesses);
  run->report->predicted_seconds = profile_price_program(profile, &scope, &instance->program, NULL).call;
  for (uint32_t i = 0; i < intern_count(&instance->plan.chains); i++) {
    const Chain *chain = plan_chain(&instance->plan, i);
    double seconds = 0;
    for (uint32_t link = 0; link < chain->link_count; link++)
      seconds += profile_price(profile, &scope, &chain->links[link].group).cost;
    run->kernels[i].predicted_seconds = run->kernels[i].calls * seconds;
  }
  return ok;
}

static bool predict(Run *run, Diag *diag) {
  const InstanceOptions *options = &run->instance.options;
  Workspace workspace = {0};
  bool ok = workspace_open(&workspace, &run->options->workspace, options->exact, options->progress, diag) &&
            predict_with(run, workspace.profile, diag);
  workspace_close(&workspace);
  return ok;
}

static int slowest_first(const void *left, const void *right) {
  const KernelTime *a = left, *b = right;
  return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static void describe_chain(const Ir *ir, const Chain *chain, Text *out) {
  if (chain->link_count > 1) text_printf(out, "in %u chunks: ", chain->chunk_count);
  for (const Link *link = chain->links; link < chain->links + chain->link_count; link++) {
    if (link > chain->links) text_printf(out, "; ");
    op_print(ir, link->group.main, out);
    text_printf(out, "%s%s", SAME(link->group.init, NO_OP) ? "" : " +init",
                SAME(link->group.epilogue, NO_OP) ? "" : " +epilogue");
  }
}

static void list_kernels(const Run *run) {
  const Instance *instance = &run->instance;
  for (uint32_t i = 0; i < intern_count(&instance->plan.chains); i++) {
    KernelTime kernel = run->kernels[i];
    if (!kernel.calls) continue;
    describe_chain(&instance->ir, plan_chain(&instance->plan, i), &kernel.description);
    vec_push(&run->report->kernels, kernel);
  }
  if (run->report->kernels.count)
    qsort(run->report->kernels.at, run->report->kernels.count, sizeof(KernelTime), slowest_first);
}

static bool take_times(Run *run, Diag *diag) {
  const RunOptions *options = run->options;
  Host *host = &run->instance.host;
  run->kernels = NEW(KernelTime, intern_count(&run->instance.plan.chains));
  count_work(run);
  host_declare(host, HOST_TIMING);
  if (options->time) time_calls(run);
  if (options->time_kernels) time_kernels(run);
  host_declare(host, HOST_IDLE);
  runtime_free(run->instance.runtime);
  run->instance.runtime = NULL;
  bool ok = (!options->find_floor || find_floor(run, diag)) && (!options->time || predict(run, diag));
  if (options->time_kernels) list_kernels(run);
  free(run->kernels);
  return ok;
}

bool run_file(const char *path, const RunOptions *options, RunReport *report, Diag *diag) {
  *report = (RunReport){.predicted_seconds = NAN};
  if (options->workspace.threads > POOL_MAX_THREADS)
    return diag_error(diag, NULL, "--threads is at most %d", POOL_MAX_THREADS);
  Run run = {.options = options,
             .threads = options->workspace.threads ? (uint32_t)options->workspace.threads : 1,
             .report = report};
  Instance *instance = &run.instance;
  bool ok = instance_open(instance, path, &options->instance, run.threads, diag) &&
            instance_check_sizes(instance, false, diag) && instance_prepare(instance, false, diag) &&
            instance_check(instance, runtime_call(instance->runtime, NULL), diag);
  if (ok) collect_results(instance, report);
  ok = ok && (!(options->time || options->time_kernels) || take_times(&run, diag));
  instance_close(instance);
  return ok;
}

void run_report_free(RunReport *report) {
  vec_each (result, &report->results) tensor_free(result);
  vec_free(&report->results);
  vec_each (kernel, &report->kernels) vec_free(&kernel->description);
  vec_free(&report->kernels);
}
