/* Times kernel functions in a child process, so that one which crashes or hangs harms nothing. */
#pragma once

#include "base/progress.h"
#include "kernels/host.h"

typedef enum {
  TIMING_SKIPPED, /* the deadline came first */
  TIMING_DONE,
  TIMING_UNCOMPILED,
  TIMING_REFUSED, /* its made-up sizes or data are invalid, or too large for memory */
  TIMING_CRASHED,
  TIMING_HUNG,
} TimingStatus;

/* A phrase that follows "the kernel", such as "crashed". */
const char *timing_status_phrase(TimingStatus status);

typedef struct {
  TimingStatus status;
  uint32_t runs;
  double seconds; /* of one call, in the fastest run */
  double noise;   /* how much slower the median run was, as a share of that */
} Timing;

/* Sorts the seconds of at least one run. */
Timing timing_of_runs(double *runs, uint32_t count);

/* Zeros give the defaults. */
typedef struct {
  uint32_t threads;
  double seconds_each; /* spent on the runs of one kernel; 15 ms by default */
  double deadline;     /* by clock_seconds; no kernel is started after it */
  /* The bytes of weights that a model reads before it returns to the same ones, which decides the cache
   * that they come from. By default they come from memory. */
  size_t weight_bytes;
  const Progress *progress;
} TimingOptions;

typedef struct {
  size_t bytes;
  Element element;
  bool is_weight;
  bool is_previous; /* has the address of the buffer before it */
} TrialBuffer;

typedef struct {
  KernelFunction *function; /* if NULL, the trial's timing is left as it is */
  const int64_t *sizes;
  size_t scratch_bytes;
  double patience; /* the processor seconds after which a call counts as hung */
  uint32_t buffer_count;
  bool is_serial; /* runs on one thread however many there are */
  TrialBuffer buffers[GROUP_MAX_BUFFERS];
} Trial;

/* Fails only if no process can be started. */
bool trial_time(Host *host, const Trial *trials, size_t count, const TimingOptions *options, Timing *timings,
                Diag *diag);
