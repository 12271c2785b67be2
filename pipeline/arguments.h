/* The arguments that a user gives a function, by position. */
#pragma once

#include "ir/tensor.h"
#include "mlir/executable.h"

/* A zeroed one gives none: every argument is then seeded random. */
typedef struct {
  ArgumentHints hints;
  Vec(Tensor) tensors; /* one for each hint; without data unless it came from a file */
  Vec(const char *) spellings;
  uint64_t seed;
} Arguments;

/* Adds the next argument: `@FILE.npy`, a number, a type with an optional range (`4x8xi32=0..9`), or `_`.
 * The spelling must outlive the arguments. */
bool arguments_add(Arguments *arguments, const char *spelling, Diag *diag);
void arguments_free(Arguments *arguments);

/* Whether what was given for this position has the declared rank and element type.
 * The import checks the sizes. */
bool arguments_check(const Arguments *arguments, uint32_t position, const Ir *ir, TypeId type, Diag *diag);

/* Dimensions that were not given count as SIZE_ASSUMED. */
Symbols arguments_symbols(const Arguments *arguments);

/* Fills the tensor's data, which the caller has pointed at its memory. False if the data is random. */
bool arguments_fill(const Arguments *arguments, uint32_t position, Tensor *tensor);
