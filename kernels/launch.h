/* One call of a kernel, shared among the threads of a pool. */
#pragma once

#include "kernels/generate.h"
#include "kernels/pool.h"

typedef struct {
  KernelFunction *function;
  void *const *buffers;
  const int64_t *sizes;
  char *scratch; /* `scratch_bytes` for each thread */
  size_t scratch_bytes;
  bool is_serial;
} Launch;

/* Waking other threads, and moving data between their caches, costs more than such a kernel does. */
static inline bool launch_is_too_short_to_share(const KernelSummary *summary) {
  return summary->cycles < 6000;
}

/* Returns 0, or what a part that failed returned. */
int launch_run(Pool *pool, const Launch *launch);
