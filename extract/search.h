/* Iterated local search: force a change, repair around it, and keep the outcome unless it is worse. */
#pragma once

#include "extract/answer.h"
#include "extract/budget.h"

/* Starts from the answer, and runs until the budget is spent. */
void search_improve(const Graph *graph, uint64_t seed, Answer *answer, Budget *budget);
