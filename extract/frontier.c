#include "extract/frontier.h"

#include "base/memory.h"
#include <string.h>

void frontier_init(Frontier *frontier, Conversions *conversions) {
  *frontier = (Frontier){.conversions = conversions,
                         .slots = memory_resize(NULL, FRONTIER_SLOTS, sizeof(Slot)),
                         .slot_of = graph_new_ids(conversions->graph->class_count)};
}

void frontier_free(Frontier *frontier) {
  free(frontier->slots);
  free(frontier->slot_of);
  vec_free(&frontier->table);
}

SlotSet frontier_block_slots(const Frontier *frontier, uint32_t block) {
  const uint32_t *first = frontier->conversions->graph->first_class + block;
  for (uint32_t class_id = first[0]; class_id < first[1]; class_id++)
    if (frontier->slot_of[class_id] != EXTRACT_NONE)
      return frontier->slots[frontier->slot_of[class_id]].siblings;
  return 0;
}

static void set_siblings(Frontier *frontier, SlotSet siblings) {
  for (SlotSet rest = siblings; rest; rest &= rest - 1) frontier->slots[slot_first(rest)].siblings = siblings;
}

SlotSet frontier_claim(Frontier *frontier, uint32_t class_id) {
  if (frontier->slot_of[class_id] != EXTRACT_NONE) return slot_set(frontier->slot_of[class_id]);
  if (!~frontier->used) return 0;
  const Graph *graph = frontier->conversions->graph;
  uint32_t slot = slot_first(~frontier->used), block = graph->block[class_id];
  frontier->slots[slot] = (Slot){.column = conversions_from(frontier->conversions, class_id),
                                 .class_id = class_id,
                                 .position = class_id - graph->first_class[block]};
  set_siblings(frontier, frontier_block_slots(frontier, block) | slot_set(slot));
  frontier->slot_of[class_id] = slot;
  frontier->used |= slot_set(slot);
  return slot_set(slot);
}

static SlotSet disputed(const Partials *partials) {
  SlotSet slots = 0;
  vec_each (partial, partials) slots |= partial->needs ^ partials->at[0].needs;
  return slots;
}

int frontier_slots_disputed(const Partials *partials) {
  SlotSet slots = disputed(partials);
  return __builtin_popcountll((uint64_t)slots) + __builtin_popcountll((uint64_t)(slots >> 64));
}

void frontier_release(Frontier *frontier, Partials *partials) {
  SlotSet stays = disputed(partials), by_all = partials->at[0].needs & ~stays;
  vec_each (partial, partials) partial->needs &= ~by_all;
  for (SlotSet rest = by_all; rest; rest &= rest - 1)
    conversions_require(frontier->conversions, frontier->slots[slot_first(rest)].class_id);
  for (SlotSet rest = frontier->used; rest; rest &= rest - 1) {
    Slot *slot = &frontier->slots[slot_first(rest)];
    slot->siblings &= stays;
    if (!(stays & rest & -rest)) frontier->slot_of[slot->class_id] = EXTRACT_NONE;
  }
  frontier->used = stays;
}

/* The high bits are the well-mixed ones. */
static uint64_t slot_hash(SlotSet set) {
  uint64_t bits = (uint64_t)set + (uint64_t)(set >> 64) * 0xBF58476D1CE4E5B9U;
  return (bits ^ bits >> 29) * 0x9E3779B97F4A7C15U;
}

void frontier_merge(Frontier *frontier, Partials *partials) {
  if (partials->count < 2) return;
  int shift = __builtin_clzll(partials->count) - 1;
  size_t mask = UINT64_MAX >> shift, count = 0;
  vec_reserve(&frontier->table, mask + 1);
  uint32_t *table = memset(frontier->table.at, 0xFF, (mask + 1) * sizeof(uint32_t));
  frontier->conversions->budget->spent += 2 * partials->count;
  vec_each (partial, partials) {
    size_t at = slot_hash(partial->needs) >> shift;
    while (table[at] != EXTRACT_NONE && partials->at[table[at]].needs != partial->needs) at = (at + 1) & mask;
    if (table[at] == EXTRACT_NONE) {
      table[at] = (uint32_t)count;
      partials->at[count++] = *partial;
      continue;
    }
    Partial *twin = &partials->at[table[at]];
    Weight lower = weight_min(twin->lower, partial->lower);
    if (partial->weight < twin->weight) *twin = *partial;
    twin->lower = lower;
  }
  partials->count = count;
}
