/* Threads that run one task together. Kernels last microseconds, so idle threads spin before they sleep. */
#pragma once

#include <stdint.h>

enum { POOL_MAX_THREADS = 256 };

typedef struct Pool Pool;
typedef void PoolTask(const void *context, uint32_t thread, uint32_t threads);

/* The caller counts as one. The pool has fewer threads if the system refuses to start more. */
Pool *pool_new(uint32_t threads);
void pool_free(Pool *pool);

/* Calls the task once on each thread, and returns when all calls have. */
void pool_run(Pool *pool, PoolTask *task, const void *context);

/* How many processors this process may use. */
uint32_t pool_processors(void);
