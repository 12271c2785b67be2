/* Dynamic programming from the roots down, block by block. */
#pragma once

#include "extract/answer.h"
#include "extract/budget.h"

/* Carries at most `width` partial answers. If it never has more, it proves its answer the lightest;
 * otherwise it gives a bound. `price` is that of greedy_choose. False if it gave up before the end. */
bool sweep_improve(const Graph *graph, const Weight *price, size_t width, Answer *answer, Budget *budget);
