/* Checks generated kernels against the interpreter. */
#pragma once

#include "ir/tensor.h"
#include "kernels/host.h"

typedef struct {
  char *sketch; /* of a group: see kernel_sketch.h */
  TensorFill fill;
  double tolerance;
  int failure; /* what the kernel must return */
} KernelCase;

/* A zeroed batch is empty. Its fill, tolerance and failure go to the cases added next. */
typedef struct {
  Vec(KernelCase) cases;
  TensorFill fill;
  double tolerance;
  int failure;
} KernelBatch;

void kernel_batch_add(KernelBatch *batch, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Compiles the cases together, and runs each whole and in three parts, on buffers that touch a forbidden
 * page at one end or the other. Fails the test on any difference, and empties the batch. An instruction
 * set that this processor lacks is replaced by the portable one. Exact kernels get no tolerance. */
void kernel_batch_check(KernelBatch *batch, Isa isa, bool exact);

/* A host with a small cache, whose kernels are sanitized if the test is. */
void kernel_check_open_host(Host *host, Isa isa);
