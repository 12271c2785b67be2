/* Drops partial answers that others can stand in for. */
#pragma once

#include "extract/frontier.h"
#include "extract/heap.h"

typedef struct {
  Weight regret;     /* the most that is lost by completing the kept one instead */
  Weight conversion; /* the most that the kept one's needs add */
  uint32_t nearest;  /* the kept one */
  bool dropped;
} Rival;

typedef struct {
  const Frontier *frontier;
  /* Partial answers that need different blocks have no cheap stand-in, and dropping them spoils the bound.
   * Up to `reserve` of those whose regret is above `ruinous` are kept beyond the width. */
  Weight ruinous;
  size_t reserve;
  Heap heap;
  Partials kept;
  Vec(Rival) rivals; /* per kept one */
} Thinning;

void thinning_free(Thinning *thinning);

/* Drops those that are no lighter than another one plus the conversions that it would take, which loses
 * nothing. At the expense of `lower`, also drops those that miss this by a negligible weight, and then the
 * nearest misses until at most `width` are left. */
void thinning_apply(Thinning *thinning, Partials *partials, size_t width, Weight negligible);
