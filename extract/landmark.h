/* A lower bound by landmark cuts (Helmert and Domshlak, 2009). Extraction is planning without deletions:
 * classes are facts and nodes are actions. A landmark is a set of nodes of which every answer holds one, so
 * the least weight in it can be moved from each of its nodes into the bound. */
#pragma once

#include "extract/budget.h"
#include "extract/graph.h"

/* Returns the bound, stopping once that is `target`, and leaves in `reduced` what remains of each node's
 * weight, which is never negative. Every answer weighs at least the bound plus the reduced weights of its
 * nodes. */
Weight landmark_bound(const Graph *graph, Weight target, Weight *reduced, Budget *budget);

/* Marks, by their origin, the nodes that no answer can hold unless its reduced weights add up to `slack`
 * or more. Returns how many there are. */
uint32_t landmark_rule_out(const Graph *graph, const Weight *reduced, Weight slack, bool *dropped);
