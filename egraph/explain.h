/* Why two nodes are equal. All of this needs a graph made with the `explain` option. */
#pragma once

#include "base/vec.h"
#include "egraph/egraph.h"

typedef struct {
  EgraphStep step; /* oriented along the chain */
  bool backward;   /* the union was made from `to` to `from` */
} EgraphLink;

typedef Vec(EgraphLink) EgraphChain;

/* Appends the unions that lead from one node to the other; false if they are in different classes.
 * To expand a congruence, explain each pair of its nodes' original arguments. That uses only earlier unions,
 * so it ends. The first call after a change takes linear time, later ones the length of their chain. */
bool egraph_explain(EGraph *graph, uint32_t from, uint32_t to, EgraphChain *chain);

/* The arguments that the node was added with; classes among them are older nodes. Adding may move them. */
const uint32_t *egraph_original_arguments(const EGraph *graph, uint32_t node);
/* The rule that added the node, or EGRAPH_NONE. */
uint32_t egraph_creator(const EGraph *graph, uint32_t node);
/* Every union so far, oldest first. */
const EgraphStep *egraph_unions(const EGraph *graph, size_t *count);
