/* An e-graph to save and load: all ways to add up some numbers, with an analysis of their sum. */
#pragma once

#include "store/graph.h"

/* With the declarations and rules, and no nodes. */
EGraph *store_graph_blank(void);
/* Saturated; it has about 3^terms nodes. */
EGraph *store_graph_of_sum(uint32_t terms);
bool store_graph_images_equal(const EgraphImage *left, const EgraphImage *right);
