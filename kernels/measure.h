/* Times groups as they would run inside a model: weights cold in cache, activations warm. */
#pragma once

#include "kernels/trial.h"

/* Compiles and times the groups, in order. Pass many at once: they are compiled together. Each main op
 * must need a kernel. Dynamic sizes count as SIZE_ASSUMED, and an insert runs in place. What goes wrong
 * with one kernel is told by its status alone. */
bool measure_groups(Host *host, Ir *ir, const Group *groups, size_t count, bool exact,
                    const TimingOptions *options, Timing *timings, Diag *diag);

/* What the hardware can do, per second, on all the threads together. */
typedef struct {
  double flops;                                     /* f32 multiply-adds, counted as two */
  double level2_read, last_level_read, memory_read; /* bytes */
  double level2_copy, memory_copy;                  /* bytes written by memcpy */
} MachineLimits;

/* Takes a few tenths of a second. */
bool measure_limits(Host *host, uint32_t threads, MachineLimits *limits, Diag *diag);
