/* Local search from the answer. */
#pragma once

#include "extract/answer.h"
#include "extract/budget.h"

void search_improve(const Graph *graph, Answer *answer, Budget *budget);
