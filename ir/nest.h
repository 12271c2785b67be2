/* A generic with one output, opened for editing. An edit that fails leaves the nest unusable. */
#pragma once

#include "ir/box.h"

typedef struct {
  Element element;
  bool is_scalar, is_gathered; /* either way it has no accesses */
  Shape shape;
  Access at[IR_MAX_RANK];
  uint32_t value; /* the caller's name for the operand, or IR_NONE */
} Slot;

enum { NEST_OUTPUT = 0, NEST_MAX_SLOTS = 32, NEST_MAX_INDICES = 32 };

typedef struct {
  Ir *ir;
  uint32_t loop_count, reductions;
  SizeId extents[IR_MAX_LOOPS];
  /* The output comes first, and its value is the init. Only a nest with reductions has an init. */
  uint32_t slot_count;
  Slot slots[NEST_MAX_SLOTS];
  /* In the body, operands are numbered by slot and indices by their place here. */
  uint32_t index_count;
  Access indices[NEST_MAX_INDICES];
  BodyBuilder body;
  uint8_t yield;
} Nest;

/* False for a generic whose selected output needs another, or does not follow the parallel loops. */
bool nest_open(Ir *ir, const Op *op, const uint32_t *values, Nest *nest);
/* The slot that operand `position` of an op with one output is given. */
uint32_t nest_slot_of(const Op *op, uint32_t position);
/* A nest that copies `value`, in slot 1. */
void nest_start(Ir *ir, Element element, const Shape *shape, uint32_t value, Nest *nest);

/* These give instructions, and mark the body full if there is no room. */
uint8_t nest_read_scalar(Nest *nest, Element element, uint32_t value);
uint8_t nest_read_along(Nest *nest, Element element, uint32_t loop, uint32_t value);
uint8_t nest_read_slot(Nest *nest, const Slot *slot);
uint8_t nest_read_index(Nest *nest, Access position);

/* Reads of the slot give a constant from now on. */
void nest_make_constant(Nest *nest, uint32_t slot, uint64_t bits);
/* Reads of the slot give a scalar operand from now on. */
bool nest_make_scalar(Nest *nest, uint32_t slot, uint32_t value);

void slot_append_loop(Slot *slot, const Nest *nest, uint32_t loop);
uint32_t slot_loops(const Slot *slot);
/* The dimension that is exactly this loop, or IR_NONE. */
uint32_t slot_find_loop(const Slot *slot, uint32_t loop);
/* Each element of the slot is used exactly once. */
bool nest_visits_once(const Nest *nest, uint32_t slot);
/* Whether the result depends on an instruction of this kind, or on one that may trap. */
bool nest_needs(const Nest *nest, Opcode opcode);
bool nest_may_trap(const Nest *nest);
/* A bit for each slot that the result depends on, by reads or by extracts. */
uint32_t nest_slots_read(const Nest *nest);

/* For a body that combines the running total with one term, and reads the total nowhere else: which of the
 * last instruction's two arguments is the term. IR_NONE for any other body, or if the combiner has no
 * identity. */
uint32_t nest_term_argument(const Nest *nest, Scalar *identity);

/* The result where each slot holds the given bits, if every machine would agree on it. */
bool nest_evaluate(const Nest *nest, const uint64_t *bits_by_slot, Scalar *result);

/* order[i] is the loop that becomes loop i. Reduction loops must keep their relative order. */
void nest_reorder_loops(Nest *nest, const uint32_t *order);
/* The new inner loop comes right after the old one. */
bool nest_split_loop(Nest *nest, uint32_t loop, SizeId inner);
/* Splits loops until the slot and `shape` have the same factors; the slot is side 0. */
bool nest_refine(Nest *nest, uint32_t slot, const Shape *shape, Refinement *common);
/* Has the slot hold its tensor permuted. The caller changes the slot's value to match. */
bool nest_permute(Nest *nest, uint32_t slot, PermutationId permutation);
/* The same for the permutation that sorts the slot's dimensions by their keys, which it returns. */
PermutationId nest_sort_slot(Nest *nest, uint32_t slot, const uint32_t *keys);
/* The same for the permutation that brings the loops that it shares with `guide` into the guide's order. */
PermutationId nest_follow(Nest *nest, uint32_t slot, uint32_t guide);

/* Turns the nest into one that gives an instruction's values, which vary only along the given loops. */
bool nest_keep_only(Nest *nest, uint8_t instruction, uint32_t loops);

/* Computes the slot's elements in place, from a nest without reductions. Both nests are split to fit. */
bool nest_inline(Nest *nest, uint32_t slot, Nest *producer);

/* Has the slot read the slice's source in place of its result. False unless the slice is one of several equal
 * parts, at a static position. The caller changes the slot's value to match. */
bool nest_read_through(Nest *nest, uint32_t slot, Box *slice);

/* The op, with loops and slots as they are. `values` gets the value of each operand. */
bool nest_op(const Nest *nest, OpId *op, uint32_t *values);
/* The same in normal form: no unit loops, loops merged and in the output's order, constants folded, operands
 * distinct and in order of use. An operand that is kept only to bound a loop has the value IR_NONE. */
bool nest_close(Nest *nest, OpId *op, uint32_t *values);
