/* Carries out a program's actions. */
#pragma once

#include "egraph/graph.h"

enum { APPLY_BATCH = 128 };

/* Applies up to APPLY_BATCH matches in order. Each has a frame of registers with the program's inputs set. */
void egraph_apply_batch(EGraph *graph, Rule *rule, uint32_t *frames, uint32_t count);
/* For a program without a query. Reads the `result` register afterwards, unless it is EGRAPH_NONE. */
bool egraph_apply_once(EGraph *graph, const Program *program, uint32_t result, uint32_t *value);
bool egraph_call(const EGraph *graph, const Operation *call, const uint32_t *registers, uint32_t *result);
