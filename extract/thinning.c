#include "extract/thinning.h"

enum {
  /* A partial answer is compared with only this many of the lightest, which keeps thinning linear. */
  MAX_RIVALS = 256,
  MAX_RIVALS_NEAR_RUIN = 4096,
  /* Up to this many, even small regrets count, so that cheap parts of a costly graph are solved well too. */
  ALWAYS_KEPT = 12
};

void thinning_free(Thinning *thinning) {
  vec_free(&thinning->heap);
  vec_free(&thinning->kept);
  vec_free(&thinning->rivals);
}

/* Going by `weight` alone favours the answer, and going by `lower` alone the bound. */
static Weight rank_of(const Partial *partial) { return (partial->weight + partial->lower) >> 1; }

/* The most that the slot's class adds to an answer that holds `held`. */
static Weight price_given(const Frontier *frontier, SlotSet held, uint32_t wanted) {
  const Slot *slot = &frontier->slots[wanted];
  Weight price = frontier->conversions->alone[slot->class_id];
  for (SlotSet sources = held & slot->siblings; sources; sources &= sources - 1)
    price = weight_min(price, frontier->slots[slot_first(sources)].column[slot->position]);
  return price;
}

static uint32_t rivals_to_try(const Thinning *thinning, Weight regret) {
  if (regret <= 0) return 0;
  return thinning->reserve && regret > thinning->ruinous ? MAX_RIVALS_NEAR_RUIN : MAX_RIVALS;
}

static Rival find_rival(const Thinning *thinning, const Partial *newcomer) {
  const Frontier *frontier = thinning->frontier;
  Rival rival = {.regret = 2 * WEIGHT_HUGE, .conversion = WEIGHT_HUGE};
  /* With negative costs, needing less may cost more, so nothing can be compared. */
  size_t count = frontier->conversions->graph->has_negative ? 0 : thinning->kept.count;
  /* The lead only shrinks down the list, so a slot that was too dear once stays so. */
  SlotSet too_dear = 0;
  uint32_t i = 0, steps = 8;
  for (; i < count && i < rivals_to_try(thinning, rival.regret); i++) {
    const Partial *kept = &thinning->kept.at[i];
    if (kept->needs & too_dear) continue;
    Weight lead = rank_of(newcomer) - rank_of(kept), enough = rival.regret + lead, conversion = 0;
    for (SlotSet rest = kept->needs & ~newcomer->needs; rest && conversion < enough;
         rest &= rest - 1, steps++) {
      Weight price = price_given(frontier, newcomer->needs, slot_first(rest));
      if (price >= enough) too_dear |= rest & -rest;
      conversion += price;
    }
    if (conversion < enough) rival = (Rival){conversion - lead, conversion, i, false};
  }
  frontier->conversions->budget->spent += steps + i / 4;
  return rival;
}

static void hand_over(Thinning *thinning, const Partial *dropped, const Rival *rival) {
  Partial *heir = &thinning->kept.at[rival->nearest];
  heir->lower = weight_min(heir->lower, weight_max(dropped->lower - rival->conversion, -WEIGHT_HUGE));
}

static void drop_least_regretted(Thinning *thinning, size_t width) {
  Rival *rivals = thinning->rivals.at;
  for (uint32_t i = 1; i < thinning->kept.count; i++) heap_push(&thinning->heap, rivals[i].regret - i, i);
  while (thinning->heap.count >= width &&
         (thinning->heap.at[0].key <= thinning->ruinous || thinning->heap.count - width >= thinning->reserve))
    rivals[heap_pop(&thinning->heap).id].dropped = true;
  thinning->heap.count = 0;
  /* Backwards, because an heir comes earlier and may be dropped in turn. */
  for (size_t i = thinning->kept.count - 1; i; i--)
    if (rivals[i].dropped) hand_over(thinning, &thinning->kept.at[i], &rivals[i]);
}

void thinning_apply(Thinning *thinning, Partials *partials, size_t width, Weight negligible) {
  if (partials->count < 2) return;
  thinning->kept.count = thinning->rivals.count = 0;
  for (uint32_t i = 0; i < partials->count; i++) heap_push(&thinning->heap, rank_of(&partials->at[i]), i);
  while (thinning->heap.count) {
    const Partial *partial = &partials->at[heap_pop(&thinning->heap).id];
    Rival rival = find_rival(thinning, partial);
    if (rival.regret <= (thinning->kept.count < ALWAYS_KEPT ? 0 : negligible)) {
      hand_over(thinning, partial, &rival);
    } else {
      vec_push(&thinning->kept, *partial);
      vec_push(&thinning->rivals, rival);
    }
  }
  if (thinning->kept.count > width) drop_least_regretted(thinning, width);
  partials->count = 0;
  for (size_t i = 0; i < thinning->kept.count; i++)
    if (!thinning->rivals.at[i].dropped) partials->at[partials->count++] = thinning->kept.at[i];
}
