/* The problem as the solvers see it: only nodes that can be part of an answer, with exact weights.
 * A block is a strongly connected set of classes. Classes are numbered block by block, kids' blocks first,
 * and nodes class by class. A node's kids are distinct, and never its own class. */
#pragma once

#include "extract/extract.h"

/* A cost in fixed point, above its tie-break. Sums are exact, so ties do not depend on their order. */
__extension__ typedef __int128 Weight;

/* Above any answer's weight, yet small enough that a few may be added. */
#define WEIGHT_HUGE ((Weight)1 << 122)

static inline Weight weight_min(Weight a, Weight b) { return a < b ? a : b; }
static inline Weight weight_max(Weight a, Weight b) { return a > b ? a : b; }
static inline Weight weight_add(Weight a, Weight b) { return weight_min(a + b, WEIGHT_HUGE); }

typedef struct {
  Weight weight;
  uint32_t owner, first_kid, kid_count;
  uint32_t origin; /* its number in the problem */
} GraphNode;

typedef struct {
  uint32_t class_count, node_count, kid_count, block_count;
  GraphNode *nodes;
  uint32_t *kids;
  uint32_t *first_node;       /* per class, and one past the end */
  uint32_t *first_use, *uses; /* per class: the nodes that have it as a kid */
  uint32_t *block;            /* per class */
  uint32_t *first_class;      /* per block, and one past the end */
  bool *is_root;
  Weight grain; /* a power of two that divides every weight */
  bool has_negative;
  int tie_bits, cost_exponent; /* weight = (cost * 2^cost_exponent << tie_bits) + tie_break */
} Graph;

typedef const uint32_t *IdCursor;

#define graph_each_node(node, graph, class_id)                                                               \
  for (uint32_t node = (graph)->first_node[class_id]; (node) < (graph)->first_node[(class_id) + 1]; (node)++)
#define graph_each_kid(kid, graph, node)                                                                     \
  for (IdCursor kid = (graph)->kids + (graph)->nodes[node].first_kid,                                        \
                kid##_end = (kid) + (graph)->nodes[node].kid_count;                                          \
       (kid) < kid##_end; (kid)++)
#define graph_each_use(use, graph, class_id)                                                                 \
  for (IdCursor use = (graph)->uses + (graph)->first_use[class_id],                                          \
                use##_end = (graph)->uses + (graph)->first_use[(class_id) + 1];                              \
       (use) < use##_end; (use)++)

/* Leaves out the nodes marked in `dropped`, which may be NULL. False if some root has no acyclic term. */
bool graph_build(const ExtractProblem *problem, const bool *dropped, Graph *graph);
void graph_free(Graph *graph);

/* The cost in a weight, without its tie-break. */
double graph_cost(const Graph *graph, Weight weight);
/* The greatest weight without a tie-break that does not exceed the cost. */
Weight graph_weight(const Graph *graph, double cost);

/* An array of `count` times EXTRACT_NONE, released with free(). */
uint32_t *graph_new_ids(size_t count);
