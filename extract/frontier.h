/* Partial answers, each known by the classes that it still needs. Those classes sit in numbered slots. */
#pragma once

#include "extract/conversion.h"

enum { FRONTIER_SLOTS = 128 };

__extension__ typedef unsigned __int128 SlotSet;

static inline SlotSet slot_set(uint32_t slot) { return (SlotSet)1 << slot; }

static inline uint32_t slot_first(SlotSet set) {
  return (uint32_t)((uint64_t)set ? __builtin_ctzll((uint64_t)set)
                                  : 64 + __builtin_ctzll((uint64_t)(set >> 64)));
}

typedef struct {
  SlotSet needs;
  Weight weight;
  /* Stands in for the partial answers that were dropped in favour of this one: whatever completes them
   * weighs at least `lower` plus the lightest completion of this one. */
  Weight lower;
  uint32_t history, last_step; /* the caller's record of how it came about */
} Partial;

typedef Vec(Partial) Partials;

typedef struct {
  SlotSet siblings; /* the slots of the same block, itself included */
  const Weight *column;
  uint32_t class_id, position; /* the second within its block */
} Slot;

typedef struct {
  Conversions *conversions;
  Slot *slots;
  SlotSet used;
  uint32_t *slot_of; /* per class */
  U32Vec table;
} Frontier;

void frontier_init(Frontier *frontier, Conversions *conversions);
void frontier_free(Frontier *frontier);

/* The class's slot as a set, which is empty if none is left. */
SlotSet frontier_claim(Frontier *frontier, uint32_t class_id);
SlotSet frontier_block_slots(const Frontier *frontier, uint32_t block);
/* How many slots some of them need, but not all. */
int frontier_slots_disputed(const Partials *partials);
/* Frees the slots that no partial answer needs. A class that all of them need becomes required instead. */
void frontier_release(Frontier *frontier, Partials *partials);

/* Keeps the lightest of those with the same needs. */
void frontier_merge(Frontier *frontier, Partials *partials);
