/* The lightest tree for every class, by Knuth's extension of Dijkstra's algorithm. */
#pragma once

#include "extract/graph.h"

/* Fills in an acyclic choice for all classes, and what each class's tree weighs. Classes with a node in
 * `fixed`, which may be NULL, keep that node and weigh nothing. Negative weights count as zero. */
void greedy_choose(const Graph *graph, const uint32_t *fixed, uint32_t *choice, Weight *price);
