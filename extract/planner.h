/* Guesses the lightest way to bring in a node's kids, given what a selection already holds. */
#pragma once

#include "extract/selection.h"

typedef struct {
  uint64_t priced, walked; /* the rounds in which the other fields were set */
  Weight price;
  bool leads_to_avoided;
} PlannerNote;

typedef struct {
  Selection *selection;
  uint32_t *plan; /* for selection_switch */
  /* The greedy choice around the selection as it was at the last refresh. It serves beyond the horizon. */
  uint32_t *greedy;
  Weight *greedy_price;
  PlannerNote *notes;
  U32Vec changed;
  uint64_t round, stop, next_refresh;
  uint32_t avoided;
} Planner;

void planner_init(Planner *planner, Selection *selection);
void planner_free(Planner *planner);

/* Plans for `node` to become its class's choice, without using the class `avoided`. That is the node's own
 * class or one that it uses now. Returns its guess of the added weight, or at least `enough`. */
Weight planner_plan(Planner *planner, uint32_t node, uint32_t avoided, Weight enough);
