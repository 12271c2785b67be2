/* Single elements of a program's values, each computed from only the elements that it depends on. */
#pragma once

#include "ir/interpret.h"

typedef struct {
  const Ir *ir;
  const Program *program;
  const Symbols *symbols;
  /* The element of an input or a constant at a row-major offset. */
  Cell (*read_leaf)(void *context, const Op *leaf, int64_t offset);
  void *context;
  int64_t fuel; /* elements that may still be computed; negative once it has run out */
  Diag *diag;
} Probe;

/* False after a fault, or when the fuel runs out. */
bool probe_element(Probe *probe, ValueId value, const int64_t *position, Cell *cell);
/* A position in a shape that is not empty, often at an edge, where padding goes wrong. */
void probe_position(const Extents *shape, Random *random, int64_t *position);
