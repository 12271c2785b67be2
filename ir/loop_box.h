/* Carries a slice or a pad of one of a generic's tensors over to its loops, and from there to the others. */
#pragma once

#include "ir/nest.h"

typedef struct {
  OpKind kind;  /* OP_SLICE or OP_PAD */
  uint32_t cut; /* a bit for each loop that it changes */
  SizeId wholes[IR_MAX_LOOPS];
  Span spans[IR_MAX_LOOPS];
} LoopBox;

/* The slot is the whole of a slice, or the piece of a pad. Splits the nest and the box to fit. False unless
 * each dimension that is cut follows a loop that no tensor uses in any other way. */
bool loop_box_open(Nest *nest, uint32_t slot, Box *box, LoopBox *loops);
/* What it does to a slot. Call this before loop_box_apply. */
void loop_box_of_slot(const Nest *nest, const LoopBox *loops, uint32_t slot, Box *box);
/* Gives the loops their new extents. Indices keep their meaning. */
bool loop_box_apply(Nest *nest, const LoopBox *loops);
