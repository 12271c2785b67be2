/* Iterated local search: force a change, repair around it, and keep the outcome unless it is worse. */
#pragma once

#include "extract/answer.h"
#include "extract/budget.h"

/* Starts from the valid choice `start`, which holds only needed classes, and runs until the budget is spent.
 */
void search_improve(const Graph *graph, const uint32_t *start, uint64_t seed, Answer *answer, Budget *budget);
