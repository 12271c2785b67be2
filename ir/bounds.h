/* What follows from some inequalities between sizes. It reasons linearly, taking each product, quotient,
 * min and max for an unknown of its own, so it may miss a consequence but never invents one. */
#pragma once

#include "ir/size.h"

typedef Vec(SizeId) Sizes;

typedef struct {
  Ir *ir;
  Sizes facts; /* none is negative */
  /* The symbols and quotients that equations have eliminated, and what stands for each. */
  Interner eliminated;
  Sizes images;
  Interner asked;
  Vec(bool) answers;
  bool contradictory;
} Bounds;

/* Assumes that none of `facts` is negative; or nothing, if they are too intricate. */
void bounds_open(Bounds *bounds, Ir *ir, const Sizes *facts);
void bounds_close(Bounds *bounds);

/* The size without eliminated symbols, and without the mins and maxes that the facts decide. */
SizeId bounds_simplify(Bounds *bounds, SizeId id);
/* The same as a mapper. */
SizeMapper bounds_mapper(Bounds *bounds);
bool bounds_never_negative(Bounds *bounds, SizeId size);
/* For Ir.oracle, while all sizes in use are simplified ones. */
SizeOracle bounds_oracle(Bounds *bounds);

/* Finds a size whose sign would decide an innermost min or max of this one. */
bool bounds_find_choice(Ir *ir, SizeId id, SizeId *choice);
