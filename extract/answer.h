/* The best choice and the best bound so far. Every solver hands its findings in here to be checked. */
#pragma once

#include "extract/graph.h"

typedef struct {
  uint32_t *choice; /* per class: a node, or EXTRACT_NONE where the class is not needed */
  Weight weight, bound;
} Answer;

/* Keeps what the roots need of the choice, if that is complete, acyclic and lighter than the answer. */
bool answer_offer(Answer *answer, const Graph *graph, const uint32_t *choice);

static inline void answer_raise_bound(Answer *answer, Weight bound) {
  answer->bound = weight_max(answer->bound, weight_min(bound, answer->weight));
}

static inline bool answer_is_optimal(const Answer *answer) { return answer->bound >= answer->weight; }
