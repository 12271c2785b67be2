/* Shows that values of two programs are equal, by saturating both in one graph. */
#pragma once

#include "ir/bounds.h"
#include "mlir/trace.h"
#include "rules/search.h"

/* Some roots of two traces whose steps match. */
typedef struct {
  const Trace *traces[2];
  const U32Vec *roots;
} Claim;

/* What a proof lacks. */
typedef struct {
  enum { GAP_NONE, GAP_IN_VALUES, GAP_IN_TRAPS } kind;
  uint32_t position; /* among the claim's roots, of one that was not shown equal */
} Gap;

/* If there is a gap, appends to `sizes` those that the rules met. The pool must not have overflowed. */
Gap prove_values(const Claim *claim, Bounds *bounds, const SearchOptions *options, Sizes *sizes);
