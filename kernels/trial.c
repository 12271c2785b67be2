#include "kernels/trial.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/random.h"
#include "kernels/launch.h"
#include "kernels/pages.h"
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_RUNS = 50, MIN_RUNS = 3 };
static const double SHORTEST_RUN = 50e-6, LONG_CALL = 0.1, DEFAULT_SECONDS_EACH = 0.015;

const char *timing_status_phrase(TimingStatus status) {
  static const char *const phrases[] = {[TIMING_SKIPPED] = "was not reached in time",
                                        [TIMING_DONE] = "was timed",
                                        [TIMING_UNCOMPILED] = "did not compile",
                                        [TIMING_REFUSED] = "cannot run on made-up sizes and data",
                                        [TIMING_CRASHED] = "crashed",
                                        [TIMING_HUNG] = "hung"};
  return phrases[status];
}

/* What the child keeps from one trial to the next. Weights stay cold by moving on through a ring of
 * memory at each call, as a model's layers do. */
typedef struct {
  const TimingOptions *options;
  Pool *pool;
  Pages warm, ring;
  size_t rotation_bytes, ring_filled, cursor;
} Bench;

/* A trial with its memory. */
typedef struct {
  const Trial *trial;
  Launch launch;
  void *buffers[GROUP_MAX_BUFFERS];
  size_t offsets[GROUP_MAX_BUFFERS];
  size_t warm_bytes, cold_bytes;
} Setup;

/* These may be positions or divisors, so they hold only 0 or 1. */
static bool holds_counts(Element element) { return element == ELEMENT_I1 || element >= ELEMENT_I32; }
static bool is_cold(const TrialBuffer *buffer) { return buffer->is_weight && !holds_counts(buffer->element); }

/* Bits that are small, normal and positive in every float type. */
static void fill_harmless(char *at, size_t bytes) {
  uint64_t block[512];
  Random random = {0};
  for (size_t i = 0; i < 512; i++)
    block[i] = 0x3C003C003C003C00U | (random_next(&random) & 0x00FF00FF00FF00FFU);
  for (size_t done = 0; done < bytes; done += sizeof block)
    memcpy(at + done, block, bytes - done < sizeof block ? bytes - done : sizeof block);
}

static void fill_counts(const Setup *setup, uint64_t count) {
  for (uint32_t i = 0; i < setup->trial->buffer_count; i++) {
    const TrialBuffer *buffer = &setup->trial->buffers[i];
    if (!holds_counts(buffer->element)) continue;
    for (size_t at = 0, step = element_bytes(buffer->element); at < buffer->bytes; at += step)
      memcpy((char *)setup->buffers[i] + at, &count, step);
  }
}

static bool grow(Pages *pages, size_t bytes) {
  if (pages->at && pages->bytes >= bytes) return true;
  pages_unmap(pages);
  return pages_map(pages, bytes);
}

static bool grow_ring(Bench *bench, size_t cold_bytes) {
  size_t bytes = cold_bytes > bench->rotation_bytes ? cold_bytes : bench->rotation_bytes;
  if (!cold_bytes || bench->ring_filled >= bytes) return true;
  bench->ring_filled = bench->cursor = 0;
  if (!grow(&bench->ring, bytes)) return false;
  fill_harmless(bench->ring.at, bench->ring_filled = bytes);
  return true;
}

static bool set_up(Bench *bench, const Trial *trial, Setup *setup) {
  *setup = (Setup){.trial = trial};
  size_t scratch_bytes = pages_align(trial->scratch_bytes);
  setup->warm_bytes = scratch_bytes * bench->options->threads;
  for (uint32_t i = 0; i < trial->buffer_count; i++) {
    if (trial->buffers[i].is_previous) continue;
    size_t *used = is_cold(&trial->buffers[i]) ? &setup->cold_bytes : &setup->warm_bytes;
    setup->offsets[i] = *used;
    *used += pages_align(trial->buffers[i].bytes);
  }
  if ((double)setup->warm_bytes + (double)setup->cold_bytes > pages_installed_bytes() / 4) return false;
  if (!grow(&bench->warm, setup->warm_bytes) || !grow_ring(bench, setup->cold_bytes)) return false;
  fill_harmless(bench->warm.at, setup->warm_bytes);
  for (uint32_t i = 0; i < trial->buffer_count; i++)
    if (!is_cold(&trial->buffers[i]))
      setup->buffers[i] =
          i && trial->buffers[i].is_previous ? setup->buffers[i - 1] : bench->warm.at + setup->offsets[i];
  setup->launch = (Launch){trial->function, setup->buffers, trial->sizes,
                           bench->warm.at,  scratch_bytes,  trial->is_serial || bench->options->threads == 1};
  return true;
}

static int call(Bench *bench, Setup *setup) {
  if (setup->cold_bytes && bench->cursor + setup->cold_bytes > bench->rotation_bytes) bench->cursor = 0;
  for (uint32_t i = 0; i < setup->trial->buffer_count; i++)
    if (is_cold(&setup->trial->buffers[i]))
      setup->buffers[i] = bench->ring.at + bench->cursor + setup->offsets[i];
  bench->cursor += setup->cold_bytes;
  return launch_run(bench->pool, &setup->launch);
}

/* Processor time, unlike the clock, does not run on while the process is suspended or crowded out. */
static void limit_processor_time(double seconds) {
  struct timeval limit = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)};
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value = limit}, NULL);
}

/* The seconds of one call, or a negative number if the kernel refuses its data. */
static double time_run(Bench *bench, Setup *setup, uint32_t calls) {
  limit_processor_time(setup->trial->patience * bench->options->threads);
  int status = 0;
  double start = clock_seconds();
  for (uint32_t i = 0; i < calls; i++) status |= call(bench, setup);
  double seconds = (clock_seconds() - start) / calls;
  limit_processor_time(0);
  return status ? -1 : fmax(seconds, 1e-9);
}

static int ascending(const void *left, const void *right) {
  const double *a = left, *b = right;
  return (*a > *b) - (*a < *b);
}

Timing timing_of_runs(double *runs, uint32_t count) {
  qsort(runs, count, sizeof *runs, ascending);
  return (Timing){TIMING_DONE, count, runs[0], runs[count / 2] / runs[0] - 1};
}

static Timing time_trial(Bench *bench, const Trial *trial) {
  Setup setup;
  if (!set_up(bench, trial, &setup)) return (Timing){.status = TIMING_REFUSED};
  double warm_up = -1;
  for (int count = 1; count >= 0 && warm_up < 0; count--) {
    fill_counts(&setup, (uint64_t)count);
    warm_up = time_run(bench, &setup, 1);
  }
  if (warm_up < 0) return (Timing){.status = TIMING_REFUSED};
  if (warm_up > LONG_CALL) return (Timing){TIMING_DONE, 1, warm_up, 0};

  double runs[MAX_RUNS], fastest = warm_up, end = clock_seconds() + bench->options->seconds_each;
  uint32_t count = 0;
  while (count < MIN_RUNS || (count < MAX_RUNS && clock_seconds() < end)) {
    runs[count] = time_run(bench, &setup, (uint32_t)ceil(SHORTEST_RUN / fastest));
    if (runs[count] < 0) return (Timing){.status = TIMING_REFUSED};
    fastest = fmin(fastest, runs[count++]);
  }
  return timing_of_runs(runs, count);
}

typedef struct {
  const Trial *trials;
  size_t count;
  TimingOptions options;
  Timing *timings;
} Series;

/* Writes a timing for each trial from `first` on. */
static _Noreturn void run_child(const Series *series, size_t first, int results) {
  static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGPROF};
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) signal(fatal[i], SIG_DFL);
  /* The parent decides what Ctrl-C means; dying of it here would blame the kernel. */
  signal(SIGINT, SIG_IGN);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);
  const TimingOptions *options = &series->options;
  Bench bench = {
      .options = options, .pool = pool_new(options->threads), .rotation_bytes = options->weight_bytes};
  for (size_t i = first; i < series->count; i++) {
    bool late = options->deadline > 0 && clock_seconds() > options->deadline;
    Timing timing =
        late || !series->trials[i].function ? (Timing){0} : time_trial(&bench, &series->trials[i]);
    if (write(results, &timing, sizeof timing) != sizeof timing) break;
  }
  _exit(0);
}

/* Moves `next` past the trials that one child finishes, and past the one that ends it. */
static bool supervise_child(const Series *series, size_t *next) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return false;
  pid_t child = fork();
  if (!child) run_child(series, *next, ends[1]);
  close(ends[1]);
  for (Timing timing; child > 0 && *next < series->count; ++*next) {
    progress_report(series->options.progress, "timing kernels", *next, series->count);
    if (TEMP_FAILURE_RETRY(read(ends[0], &timing, sizeof timing)) != sizeof timing) break;
    if (series->trials[*next].function) series->timings[*next] = timing;
  }
  close(ends[0]);
  if (child < 0) return false;
  int status = process_wait(child);
  bool hung = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
  if (*next < series->count)
    series->timings[(*next)++] = (Timing){.status = hung ? TIMING_HUNG : TIMING_CRASHED};
  return true;
}

bool trial_time(Host *host, const Trial *trials, size_t count, const TimingOptions *options, Timing *timings,
                Diag *diag) {
  Series series = {trials, count, *options, timings};
  size_t beyond_cache = 3 * host->last_level_bytes;
  if (!options->threads) series.options.threads = 1;
  if (options->seconds_each <= 0) series.options.seconds_each = DEFAULT_SECONDS_EACH;
  if (!options->weight_bytes || options->weight_bytes > beyond_cache)
    series.options.weight_bytes = beyond_cache;
  HostActivity before = host_declare(host, HOST_TIMING);
  bool ok = true;
  for (size_t next = 0; ok && next < count;)
    ok = supervise_child(&series, &next) ||
         diag_error(diag, NULL, "cannot start a process to time kernels: %s", strerror(errno));
  host_declare(host, before);
  progress_report(options->progress, "timing kernels", count, count);
  return ok;
}
