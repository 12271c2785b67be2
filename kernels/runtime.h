/* Executes a plan for one set of sizes. A call allocates nothing and evaluates no sizes. */
#pragma once

#include "base/progress.h"
#include "kernels/host.h"
#include "kernels/plan.h"

typedef struct Runtime Runtime;

/* The plan has its offsets for `symbols`. All that is pointed to must outlive the runtime. */
typedef struct {
  Host *host;
  Ir *ir;
  const Program *program;
  const Plan *plan;
  const Symbols *symbols;
  uint32_t threads;
  bool exact;
  bool prepare_only; /* there will be no calls */
  /* Writes the elements of an input or a constant. */
  void (*load)(void *context, const Op *leaf, void *elements);
  void *context;
  const Progress *progress;
} RuntimeOptions;

/* Compiles the kernels, takes the memory and loads the arguments; NULL after an error. */
Runtime *runtime_new(const RuntimeOptions *options, Diag *diag);
void runtime_free(Runtime *runtime);

typedef struct {
  int status; /* what a KernelFunction returned: 0 if all went well */
  ValueId value;
} Fault;

static inline const char *runtime_failure_phrase(KernelFailure failure) {
  return failure == KERNEL_OUT_OF_BOUNDS ? "a position is out of bounds"
                                         : "an integer division is by zero or overflows";
}

/* Does the work on weights and frees its intermediate values. Comes once, before any call. */
Fault runtime_prepare(Runtime *runtime);
/* `seconds`, unless NULL, receives the time of each step of the call. */
Fault runtime_call(Runtime *runtime, double *seconds);

const void *runtime_result(const Runtime *runtime, uint32_t number);
/* The whole of REGION_WEIGHTS. */
const void *runtime_weights(const Runtime *runtime);
