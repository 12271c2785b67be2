/* The values that dynamic sizes are tuned for. They guide the choice, and never the meaning. */
#pragma once

#include "mlir/import.h"

typedef struct {
  uint32_t argument, dim; /* `argument` is IR_NONE for every size that is not named */
  int64_t size;
} Assumption;
typedef Vec(Assumption) Assumptions;

/* Adds "SIZE", "argN.DIM=SIZE", or "argN=SIZE" for an index argument. */
bool assumptions_add(Assumptions *assumptions, const char *text, Diag *diag);

typedef struct {
  const Assumptions *assumptions;
  const Import *import;
} AssumedBlock;

/* They point at `block`. */
Symbols assumed_symbols(const AssumedBlock *block);
