/* The unions that lead from a program to the one that was extracted for it. */
#pragma once

#include "pipeline/optimize.h"

typedef struct {
  uint32_t from, to; /* tensor nodes, from the input's side towards the output's */
  uint32_t rule;
  uint32_t goal; /* the node of the input or of the output whose place in its class this justifies */
} PathStep;
typedef Vec(PathStep) Path;

/* A class is defined by its oldest node, whose operands' classes are older still. So definitions lead back to
 * the program's inputs without a cycle. Gives the definition for each id, for the caller to free. */
uint32_t *path_definitions(const EGraph *graph);

/* Appends, once each, the steps that join the nodes of both programs to their classes' definitions. There are
 * none if the input stayed best. */
void path_trace(Optimization *optimization, Path *path);

const char *path_rule_name(const EGraph *graph, const PathStep *step);
/* One line for people. */
void path_print_node(const Terms *terms, uint32_t node, Text *out);
void path_print_permutation(const Ir *ir, PermutationId id, Text *out);
