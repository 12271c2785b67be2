/* A function under test: imported for given sizes, and interpreted by MLIR's rules of what is defined. */
#pragma once

#include "ir/tensor.h"
#include "mlir/executable.h"

typedef struct {
  Ir ir;
  Program program;
  Executable executable;
  bool contradictory; /* the import failed because of the function, not of what packsat understands */
} Subject;

/* The subject must stay where it is. Close it even after a failure. */
bool subject_open(Subject *subject, Module *module, const ExecutableOptions *options, Diag *diag);
void subject_close(Subject *subject);

/* Whether interpreting it takes no more than seconds. */
bool subject_is_small(const Subject *subject, Diag *diag);
/* What reordering its reductions may change, as tensor_agrees takes it. */
double subject_tolerance(const Subject *subject);

/* A tensor for each result, for the caller to free; NULL after a fault. */
Tensor *subject_run(const Subject *subject, const Tensor *arguments, Diag *diag);
