/* The ways to supply some classes of one block: a node for each, and for all that those need in the block. */
#pragma once

#include "extract/frontier.h"

typedef struct {
  Frontier *frontier;
  /* Each way needs classes of lower blocks. Its nodes start at `nodes[last_step]` and end in EXTRACT_NONE. */
  Partials ways;
  U32Vec nodes;
  Weight overcharge; /* the most by which every `lower` is too high */
  uint32_t *state;   /* per class: its node in the way being built, or a mark */
  U32Vec pending, chosen;
  uint32_t first_class;
  uint64_t steps_left;
} Supply;

void supply_init(Supply *supply, Frontier *frontier);
void supply_free(Supply *supply);

/* Replaces `ways` with all that can be part of a lightest answer, and appends to `nodes`. Where that takes
 * too many steps, some classes are left to conversions, which are charged to `weight` but not to `lower`.
 * False if even one class takes too many. */
bool supply_classes(Supply *supply, const U32Vec *classes, uint64_t max_steps);
