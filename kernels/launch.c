#include "kernels/launch.h"

#include <stdatomic.h>

typedef struct {
  Launch launch;
  atomic_int *failure;
} Shared;

static void run_part(const void *context, uint32_t thread, uint32_t threads) {
  const Shared *shared = context;
  const Launch *launch = &shared->launch;
  int status = launch->function(launch->buffers, launch->sizes,
                                launch->scratch + thread * launch->scratch_bytes, (int)thread, (int)threads);
  if (status) *shared->failure = status;
}

int launch_run(Pool *pool, const Launch *launch) {
  if (launch->is_serial) return launch->function(launch->buffers, launch->sizes, launch->scratch, 0, 1);
  atomic_int failure = 0;
  pool_run(pool, run_part, &(Shared){*launch, &failure});
  return failure;
}
