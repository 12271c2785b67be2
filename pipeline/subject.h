/* A function under test: imported for given sizes, and interpreted by MLIR's rules of what is defined. */
#pragma once

#include "ir/tensor.h"
#include "mlir/executable.h"

typedef struct {
  Ir ir;
  Program program;
  Executable executable;
} Subject;

/* The subject must stay where it is. Close it even after a failure. */
bool subject_open(Subject *subject, Module *module, const ExecutableOptions *options, Diag *diag);
void subject_close(Subject *subject);

/* What reordering its reductions may change, as tensor_agrees takes it. */
double subject_tolerance(const Subject *subject);

/* The arguments, as a function of the position, so that large ones need not exist. */
typedef struct {
  Scalar (*element)(const void *context, uint32_t argument, Element element, int64_t offset);
  const void *context;
} Feed;

/* `values` is the whole result, or a row of samples of it at positions that depend on its shape alone. */
typedef struct {
  Extents shape;
  Tensor values;
} Outcome;
typedef Vec(Outcome) Outcomes;
void subject_free_outcomes(Outcomes *outcomes);

typedef enum { SUBJECT_RAN, SUBJECT_FAULTED, SUBJECT_TOO_LARGE } SubjectRun;

/* Appends an outcome for each result: whole if `samples` is 0. Samples take at most `fuel` steps in all. */
SubjectRun subject_run(const Subject *subject, const Feed *feed, uint32_t samples, double fuel,
                       Outcomes *outcomes, Diag *diag);
