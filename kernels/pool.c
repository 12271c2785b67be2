#include "kernels/pool.h"

#include "base/memory.h"
#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CACHE_LINE = 64, SPINS = 1 << 17 /* a few milliseconds */ };

/* A counter that threads wait on, with a cache line to itself. */
typedef struct {
  atomic_uint count, sleepers;
  char apart[CACHE_LINE];
} Signal;

typedef struct {
  Pool *pool;
  pthread_t thread;
} Worker;

struct Pool {
  PoolTask *task; /* NULL tells the workers to leave */
  const void *context;
  uint32_t threads, spins;
  Signal started, finished;
  Worker workers[POOL_MAX_THREADS];
};

static void relax(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

static void signal_raise(Signal *signal) {
  signal->count++;
  if (signal->sleepers) syscall(SYS_futex, &signal->count, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

static void signal_await(Signal *signal, uint32_t count, uint32_t spins) {
  for (uint32_t seen; (seen = signal->count) != count;) {
    if (spins) {
      spins--;
      relax();
      continue;
    }
    signal->sleepers++;
    syscall(SYS_futex, &signal->count, FUTEX_WAIT_PRIVATE, seen, NULL, NULL, 0);
    signal->sleepers--;
  }
}

static void *work(void *argument) {
  const Worker *worker = argument;
  Pool *pool = worker->pool;
  for (uint32_t round = 1;; round++) {
    signal_await(&pool->started, round, pool->spins);
    if (!pool->task) return NULL;
    pool->task(pool->context, (uint32_t)(worker - pool->workers), pool->threads);
    signal_raise(&pool->finished);
  }
}

uint32_t pool_processors(void) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : (uint32_t)CPU_COUNT(&allowed);
}

Pool *pool_new(uint32_t threads) {
  Pool *pool = NEW(Pool, 1);
  /* With more threads than processors, a spinning thread would keep a working one waiting. */
  pool->spins = threads <= pool_processors() ? SPINS : 0;
  for (pool->threads = 1; pool->threads < threads && pool->threads < POOL_MAX_THREADS; pool->threads++) {
    Worker *worker = &pool->workers[pool->threads];
    worker->pool = pool;
    if (pthread_create(&worker->thread, NULL, work, worker)) break;
  }
  return pool;
}

void pool_free(Pool *pool) {
  if (!pool) return;
  pool->task = NULL;
  signal_raise(&pool->started);
  for (uint32_t i = 1; i < pool->threads; i++) pthread_join(pool->workers[i].thread, NULL);
  free(pool);
}

void pool_run(Pool *pool, PoolTask *task, const void *context) {
  pool->task = task;
  pool->context = context;
  signal_raise(&pool->started);
  task(context, 0, pool->threads);
  signal_await(&pool->finished, pool->started.count * (pool->threads - 1), pool->spins);
}
