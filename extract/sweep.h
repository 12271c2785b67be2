/* Dynamic programming from the roots down, block by block. */
#pragma once

#include "extract/answer.h"
#include "extract/budget.h"

typedef struct {
  size_t width;       /* the most partial answers to carry; fewer when the budget would not last */
  double exact_steps; /* when the sweep is set to take longer than this... */
  Weight negligible;  /* ...it gives up this much of the bound for each partial answer that it can drop */
  int spare_slots;    /* it narrows to keep this many free for the next block's needs */
} SweepLimits;

/* Proves its answer the lightest if no limit is met, and otherwise gives a bound. `price` is that of
 * greedy_choose. Returns the bound, or -WEIGHT_HUGE if it gave up before the end. */
Weight sweep_improve(const Graph *graph, const Weight *price, SweepLimits limits, Answer *answer,
                     Budget *budget);
