#include "extract/frontier.h"

#include "base/memory.h"
#include <string.h>

/* A partial answer is compared with only this many of the lightest, which keeps thinning linear. */
enum { MAX_RIVALS = 256 };

void frontier_init(Frontier *frontier, Conversions *conversions) {
  *frontier = (Frontier){.conversions = conversions,
                         .slots = memory_resize(NULL, FRONTIER_SLOTS, sizeof(Slot)),
                         .slot_of = graph_new_ids(conversions->graph->class_count)};
}

void frontier_free(Frontier *frontier) {
  free(frontier->slots);
  free(frontier->slot_of);
  vec_free(&frontier->table);
  vec_free(&frontier->heap);
  vec_free(&frontier->kept);
  vec_free(&frontier->rivals);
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

void frontier_release(Frontier *frontier, Partials *partials) {
  SlotSet by_any = 0, by_all = frontier->used;
  vec_each (partial, partials) {
    by_any |= partial->needs;
    by_all &= partial->needs;
  }
  vec_each (partial, partials) partial->needs &= ~by_all;
  for (SlotSet rest = by_all; rest; rest &= rest - 1)
    conversions_require(frontier->conversions, frontier->slots[slot_first(rest)].class_id);
  SlotSet stays = by_any & ~by_all;
  for (SlotSet rest = frontier->used; rest; rest &= rest - 1) {
    Slot *slot = &frontier->slots[slot_first(rest)];
    slot->siblings &= stays;
    if (!(stays & rest & -rest)) frontier->slot_of[slot->class_id] = EXTRACT_NONE;
  }
  frontier->used = stays;
}

void frontier_merge(Frontier *frontier, Partials *partials) {
  if (partials->count < 2) return;
  int shift = __builtin_clzll(partials->count) - 1;
  size_t mask = UINT64_MAX >> shift, count = 0;
  vec_reserve(&frontier->table, mask + 1);
  uint32_t *table = memset(frontier->table.at, 0xFF, (mask + 1) * sizeof(uint32_t));
  frontier->conversions->budget->spent += 2 * partials->count;
  vec_each (partial, partials) {
    uint64_t hash = (uint64_t)partial->needs + (uint64_t)(partial->needs >> 64) * 0xBF58476D1CE4E5B9U;
    size_t at = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15U >> shift;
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

/* The most that `wanted` adds to an answer that holds `held`. Stops counting at `enough`. */
static Weight conversion_between(const Frontier *frontier, SlotSet held, SlotSet wanted, Weight enough) {
  Weight total = 0;
  for (SlotSet rest = wanted & ~held; rest && total < enough; rest &= rest - 1) {
    const Slot *slot = &frontier->slots[slot_first(rest)];
    Weight price = frontier->conversions->alone[slot->class_id];
    for (SlotSet sources = held & slot->siblings; sources; sources &= sources - 1)
      price = weight_min(price, frontier->slots[slot_first(sources)].column[slot->position]);
    total += price;
  }
  return total;
}

/* Going by `weight` alone favours the answer, and going by `lower` alone the bound. */
static Weight rank_of(const Partial *partial) { return (partial->weight + partial->lower) >> 1; }

/* The regret is the most that is lost by completing the kept one in place of the newcomer. */
static Rival find_rival(const Frontier *frontier, const Partial *newcomer) {
  Rival rival = {.regret = 2 * WEIGHT_HUGE, .conversion = WEIGHT_HUGE};
  /* With negative costs, needing less may cost more, so nothing can be compared. */
  if (frontier->conversions->graph->has_negative) return rival;
  uint32_t i = 0;
  for (; i < frontier->kept.count && i < MAX_RIVALS && rival.regret > 0; i++) {
    const Partial *kept = &frontier->kept.at[i];
    Weight lead = rank_of(newcomer) - rank_of(kept);
    Weight conversion = conversion_between(frontier, newcomer->needs, kept->needs, rival.regret + lead);
    if (conversion - lead < rival.regret) rival = (Rival){conversion - lead, conversion, i, false};
  }
  frontier->conversions->budget->spent += 2 * i + 8;
  return rival;
}

static void hand_over(Frontier *frontier, const Partial *dropped, const Rival *rival) {
  Partial *heir = &frontier->kept.at[rival->nearest];
  heir->lower = weight_min(heir->lower, weight_max(dropped->lower - rival->conversion, -WEIGHT_HUGE));
}

static void drop_least_regretted(Frontier *frontier, size_t width) {
  for (uint32_t i = 1; i < frontier->kept.count; i++)
    heap_push(&frontier->heap, frontier->rivals.at[i].regret, i);
  while (frontier->heap.count >= width) frontier->rivals.at[heap_pop(&frontier->heap).id].dropped = true;
  frontier->heap.count = 0;
  /* Backwards, because an heir comes earlier and may be dropped in turn. */
  for (size_t i = frontier->kept.count - 1; i; i--)
    if (frontier->rivals.at[i].dropped) hand_over(frontier, &frontier->kept.at[i], &frontier->rivals.at[i]);
}

void frontier_thin(Frontier *frontier, Partials *partials, size_t width) {
  frontier_merge(frontier, partials);
  if (partials->count < 2) return;
  frontier->kept.count = frontier->rivals.count = 0;
  for (uint32_t i = 0; i < partials->count; i++) heap_push(&frontier->heap, rank_of(&partials->at[i]), i);
  while (frontier->heap.count) {
    const Partial *partial = &partials->at[heap_pop(&frontier->heap).id];
    Rival rival = find_rival(frontier, partial);
    if (rival.regret <= 0) {
      hand_over(frontier, partial, &rival);
    } else {
      vec_push(&frontier->kept, *partial);
      vec_push(&frontier->rivals, rival);
    }
  }
  if (frontier->kept.count > width) drop_least_regretted(frontier, width);
  partials->count = 0;
  for (size_t i = 0; i < frontier->kept.count; i++)
    if (!frontier->rivals.at[i].dropped) partials->at[partials->count++] = frontier->kept.at[i];
}
