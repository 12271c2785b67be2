/* Values and terms in the spelling of the rule language. */
#pragma once

#include "egraph/graph.h"

/* A value that is not a class. */
void egraph_print_literal(const EGraph *graph, uint32_t sort, uint32_t value, Text *out);
/* The term that the node was added as, cut short if it is long. Needs explanations. */
void egraph_print_original_term(const EGraph *graph, uint32_t node, Text *out);
/* The cheapest tree, as egglog counts: a node costs its constructor's :cost and a literal costs one.
 * Returns NULL, or why there is none to print. */
const char *egraph_print_cheapest_term(const EGraph *graph, uint32_t sort, uint32_t value, Text *out);
