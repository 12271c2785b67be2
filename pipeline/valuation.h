/* Values for a program's dynamic sizes with which it can run, as near to the assumed ones as can be found. */
#pragma once

#include "ir/bounds.h"
#include "ir/program.h"

typedef struct {
  Ir *ir;
  const Symbols *assumed; /* may be NULL */
  Interner changed;       /* the symbols that differ from that */
  Sizes images;           /* of those: a constant, or what an equation gives in terms of the others */
  bool fits;              /* the search succeeded */
} Valuation;

void valuation_find(Valuation *valuation, Ir *ir, const Program *program, const Symbols *assumed);
/* They point at the valuation. */
Symbols valuation_symbols(const Valuation *valuation);
void valuation_free(Valuation *valuation);
