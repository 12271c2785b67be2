/* Landmarks, each with the share of weight that it takes from every one of its nodes. While no node gives
 * more than it weighs, the shares add up to a lower bound. A zeroed collection is empty. */
#pragma once

#include "extract/budget.h"
#include "extract/graph.h"

typedef struct {
  Weight share;
  uint32_t first, count; /* in `members` */
} Landmark;

typedef struct {
  Vec(Landmark) landmarks;
  U32Vec members; /* nodes */
} Shares;

void shares_free(Shares *shares);
/* Landmarks past a limit on memory are not kept. */
void shares_add(Shares *shares, const U32Vec *nodes, Weight share);

/* Seeks shares with a larger sum, which `target` is known to limit, by subgradient ascent. They may ask more
 * of a node than its weight. */
void shares_rebalance(Shares *shares, const Weight *weights, uint32_t node_count, Weight target,
                      Budget *budget);

/* Scales the shares by `factor`, cuts them to fit, takes them out of `weights` and returns their sum.
 * Landmarks that had no share are forgotten. */
Weight shares_collect(Shares *shares, double factor, Weight *weights);
