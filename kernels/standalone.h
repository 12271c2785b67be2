/* A plan as C that needs only a compiler and libm: the runtime's kernels, called in the same order. */
#pragma once

#include "kernels/generate.h"
#include "kernels/plan.h"

typedef struct {
  const char *name; /* any text; exported names start with the identifier nearest to it */
  Ir *ir;
  const Program *program; /* its first inputs are the arguments; those that are weights get no parameter */
  uint32_t argument_count;
  const Plan *plan; /* with offsets for typical sizes; the code accepts all that meet its requirements */
  const Symbols *symbols; /* those typical sizes */
  KernelOptions kernels;
  const char *(*assert_message)(const void *context, uint64_t bits);
  const void *context;
} StandaloneOptions;

/* The source repeats the header, so the files may be renamed. */
typedef struct {
  Text header, source;
  Text stamp; /* begins the file of weights; the prepared REGION_WEIGHTS follows */
} Standalone;

Standalone standalone_generate(const StandaloneOptions *options);
void standalone_free(Standalone *files);
