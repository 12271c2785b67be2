/* Unions only ever join different classes, so their log is a forest, and a chain is a path in a tree. */
#include "egraph/explain.h"

#include "base/memory.h"
#include "egraph/graph.h"
#include <assert.h>

static uint32_t other_end(EgraphStep step, uint32_t node) { return step.from ^ step.to ^ node; }

/* Peels leaves off. Each node holds the XOR of its unions' numbers, which for a leaf is its one union. */
static void root_forest(EGraph *graph) {
  ProofForest *forest = &graph->forest;
  free(forest->up);
  free(forest->depth);
  size_t count = graph->nodes.count;
  *forest = (ProofForest){NEW(uint32_t, count), NEW(uint32_t, count), count, graph->unions.count};
  uint32_t *degree = forest->depth; /* all zero again once every leaf is gone */
  for (uint32_t i = 0; i < graph->unions.count; i++) {
    EgraphStep step = graph->unions.at[i];
    forest->up[step.from] ^= i;
    forest->up[step.to] ^= i;
    degree[step.from]++;
    degree[step.to]++;
  }
  U32Vec peeled = {0};
  for (uint32_t start = 0; start < count; start++) {
    for (uint32_t leaf = start; degree[leaf] == 1;) {
      uint32_t parent = other_end(graph->unions.at[forest->up[leaf]], leaf);
      forest->up[parent] ^= forest->up[leaf];
      degree[leaf]--;
      degree[parent]--;
      vec_push(&peeled, leaf);
      leaf = parent;
    }
  }
  while (peeled.count) {
    uint32_t node = vec_pop(&peeled);
    forest->depth[node] = forest->depth[other_end(graph->unions.at[forest->up[node]], node)] + 1;
  }
  vec_free(&peeled);
}

static EgraphLink link_from(EgraphStep step, uint32_t from) {
  return (EgraphLink){{from, other_end(step, from), step.rule, step.reason}, step.from != from};
}

bool egraph_explain(EGraph *graph, uint32_t from, uint32_t to, EgraphChain *chain) {
  assert(graph->options.explain);
  if (graph_find(graph, from) != graph_find(graph, to)) return false;
  const ProofForest *forest = &graph->forest;
  if (forest->node_count != graph->nodes.count || forest->union_count != graph->unions.count)
    root_forest(graph);
  EgraphChain tail = {0};
  while (from != to) {
    if (forest->depth[from] >= forest->depth[to]) {
      vec_push(chain, link_from(graph->unions.at[forest->up[from]], from));
      from = vec_last(chain).step.to;
    } else {
      EgraphStep step = graph->unions.at[forest->up[to]];
      to = other_end(step, to);
      vec_push(&tail, link_from(step, to));
    }
  }
  while (tail.count) vec_push(chain, vec_pop(&tail));
  vec_free(&tail);
  return true;
}

const uint32_t *egraph_original_arguments(const EGraph *graph, uint32_t node) {
  assert(graph->options.explain);
  return graph->original_arguments.at + graph->origins.at[node].first_argument;
}

uint32_t egraph_creator(const EGraph *graph, uint32_t node) {
  assert(graph->options.explain);
  return graph->origins.at[node].creator;
}

const EgraphStep *egraph_unions(const EGraph *graph, size_t *count) {
  *count = graph->unions.count;
  return graph->unions.at;
}
