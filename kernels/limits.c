/* The hardware's limits, found by timing kernels that do nothing else. */
#include "base/memory.h"
#include "kernels/library.h"
#include "kernels/measure.h"

enum { PROBE_FLOPS, PROBE_READ, PROBE_COPY, PROBE_COUNT };
/* Enough independent sums to hide the latency of two multiply-add units, yet few enough for 16 registers. */
enum { CHAINS = 12, STEPS = 200000, READ_STREAMS = 4 };

/* sizes[0] is the work of one part. vf32 and muladd come from the prelude. */
static void write_probe(int probe, Text *out) {
  text_printf(out, "int KERNEL" KERNEL_PARAMETERS " {\n  const int64_t count = sizes[0];\n");
  if (probe == PROBE_FLOPS)
    text_printf(out,
                "  enum { CHAINS = %d };\n"
                "  vf32 *values = scratch, factor = values[CHAINS], sums[CHAINS];\n"
                "  _Pragma(\"GCC unroll 16\") for (int c = 0; c < CHAINS; c++) sums[c] = values[c];\n"
                "  for (int64_t i = 0; i < count; i++)\n"
                "    _Pragma(\"GCC unroll 16\") for (int c = 0; c < CHAINS; c++)\n"
                "      sums[c] = muladd(factor, factor, sums[c]);\n"
                "  _Pragma(\"GCC unroll 16\") for (int c = 0; c < CHAINS; c++) values[c] = sums[c];\n",
                CHAINS);
  else if (probe == PROBE_READ)
    text_printf(
        out,
        "  enum { STREAMS = %d };\n"
        "  const vf32 *from = (const vf32 *)((char *)buffers[0] + part * count);\n"
        "  const int64_t length = count / sizeof(vf32) / STREAMS;\n"
        "  vf32 sums[STREAMS] = {0};\n"
        "  for (int64_t i = 0; i < length; i++)\n"
        "    _Pragma(\"GCC unroll 16\") for (int s = 0; s < STREAMS; s++) sums[s] += from[s * length + i];\n"
        "  _Pragma(\"GCC unroll 16\") for (int s = 0; s < STREAMS; s++) ((vf32 *)scratch)[s] = sums[s];\n",
        READ_STREAMS);
  else
    text_printf(
        out,
        "  __builtin_memcpy((char *)buffers[1] + part * count, (char *)buffers[0] + part * count, count);\n");
  text_printf(out, "  return 0;\n}\n");
}

typedef struct {
  int probe;
  int64_t work;
  double *rate;
} Experiment;

static Trial trial_of(const Experiment *experiment, KernelFunction *function, uint32_t threads) {
  TrialBuffer buffer = {.bytes = (size_t)experiment->work * threads, .element = ELEMENT_F32};
  return (Trial){.function = function,
                 .sizes = &experiment->work,
                 .scratch_bytes = 4096,
                 .patience = 10,
                 .buffer_count = experiment->probe == PROBE_COPY ? 2 : experiment->probe == PROBE_READ,
                 .buffers = {buffer, buffer}};
}

static bool run_experiments(Host *host, KernelFunction *const *functions, uint32_t threads,
                            MachineLimits *limits, Diag *diag) {
  const int64_t whole_pages = -4096, level2 = host->target.level2_bytes,
                last_level = (int64_t)host->last_level_bytes / threads;
  const Experiment experiments[] = {
      {PROBE_READ, level2 / 2 & whole_pages, &limits->level2_read},
      {PROBE_COPY, level2 / 4 & whole_pages, &limits->level2_copy},
      {PROBE_READ, last_level / 4 & whole_pages, &limits->last_level_read},
      {PROBE_COPY, last_level * 2 & whole_pages, &limits->memory_copy},
      {PROBE_READ, last_level * 4 & whole_pages, &limits->memory_read},
      {PROBE_FLOPS, STEPS, &limits->flops},
  };
  Trial trials[COUNT_OF(experiments)];
  Timing timings[COUNT_OF(experiments)];
  for (size_t i = 0; i < COUNT_OF(experiments); i++)
    trials[i] = trial_of(&experiments[i], functions[experiments[i].probe], threads);
  if (!trial_time(host, trials, COUNT_OF(trials), &(TimingOptions){.threads = threads, .seconds_each = 0.03},
                  timings, diag))
    return false;
  for (size_t i = 0; i < COUNT_OF(experiments); i++) {
    if (timings[i].status != TIMING_DONE)
      return diag_error(diag, NULL, "a kernel that measures this machine %s",
                        timing_status_phrase(timings[i].status));
    *experiments[i].rate = (double)experiments[i].work * threads / timings[i].seconds;
  }
  limits->flops *= 2.0 * CHAINS * host->target.vector_bytes / sizeof(float);
  return true;
}

bool measure_limits(Host *host, uint32_t threads, MachineLimits *limits, Diag *diag) {
  Kernel probes[PROBE_COUNT] = {0};
  KernelFunction *functions[PROBE_COUNT];
  for (int probe = 0; probe < PROBE_COUNT; probe++) write_probe(probe, &probes[probe].text);
  bool ok = library_load(host, false, probes, PROBE_COUNT, functions, NULL, diag) &&
            run_experiments(host, functions, threads ? threads : 1, limits, diag);
  for (int probe = 0; probe < PROBE_COUNT; probe++) kernel_free(&probes[probe]);
  return ok;
}
