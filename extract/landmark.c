#include "extract/landmark.h"

#include "base/memory.h"
#include "extract/heap.h"
#include "extract/shares.h"
#include <string.h>

/* Rebalancing ends after this many rounds that did not close a hundredth of the gap. */
enum { IDLE_ROUNDS = 6 };

typedef struct {
  const Graph *graph;
  Budget *budget;
  const Weight *reduced;
  Weight *depth;      /* per class: the least, over its terms, of the heaviest path in the term */
  uint32_t *critical; /* per node: its deepest kid, or EXTRACT_NONE */
  Heap heap;
} Depths;

static Weight depth_below(const Depths *depths, uint32_t node) {
  return depths->critical[node] == EXTRACT_NONE ? 0 : depths->depth[depths->critical[node]];
}

static void relax(Depths *depths, uint32_t node) {
  uint32_t critical = depths->critical[node], owner = depths->graph->nodes[node].owner;
  graph_each_kid (kid, depths->graph, node)
    if (critical == EXTRACT_NONE || depths->depth[*kid] > depths->depth[critical]) critical = *kid;
  depths->critical[node] = critical;
  depths->budget->spent += 2;
  Weight depth = depth_below(depths, node) + depths->reduced[node];
  if (depth >= depths->depth[owner]) return;
  depths->depth[owner] = depth;
  heap_push(&depths->heap, depth, owner);
}

static void propagate(Depths *depths) {
  while (depths->heap.count) {
    HeapEntry entry = heap_pop(&depths->heap);
    depths->budget->spent += 4;
    if (entry.key != depths->depth[entry.id]) continue;
    graph_each_use (use, depths->graph, entry.id)
      if (depths->critical[*use] == entry.id) relax(depths, *use);
  }
}

static Depths measure_depths(const Graph *graph, const Weight *reduced, Budget *budget) {
  Depths depths = {graph, budget, reduced, NEW(Weight, graph->class_count), graph_new_ids(graph->node_count),
                   {0}};
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) depths.depth[class_id] = WEIGHT_HUGE;
  for (uint32_t node = 0; node < graph->node_count; node++) relax(&depths, node);
  propagate(&depths);
  return depths;
}

static void depths_free(Depths *depths) {
  free(depths->depth);
  free(depths->critical);
  vec_free(&depths->heap);
}

typedef struct {
  Depths depths;
  U32Vec roots, zone, cut;
  bool *in_zone;
} Cutter;

/* The zone is what the root reaches along critical kids at no cost. Some class of it comes first in an
 * answer, and that one's node has its critical kid outside: such nodes are a landmark. */
static Weight find_cut(Cutter *cutter, uint32_t root) {
  const Depths *depths = &cutter->depths;
  cutter->zone.count = cutter->cut.count = 0;
  vec_push(&cutter->zone, root);
  cutter->in_zone[root] = true;
  for (size_t i = 0; i < cutter->zone.count; i++) {
    graph_each_node (node, depths->graph, cutter->zone.at[i]) {
      uint32_t critical = depths->critical[node];
      depths->budget->spent++;
      if (depths->reduced[node]) {
        vec_push(&cutter->cut, node);
      } else if (!cutter->in_zone[critical]) {
        cutter->in_zone[critical] = true;
        vec_push(&cutter->zone, critical);
      }
    }
  }
  Weight least = WEIGHT_HUGE;
  size_t count = 0;
  vec_each (node, &cutter->cut) {
    bool inside = false;
    graph_each_kid (kid, depths->graph, *node) inside |= cutter->in_zone[*kid];
    if (inside) continue;
    least = weight_min(least, depths->reduced[*node]);
    cutter->cut.at[count++] = *node;
  }
  cutter->cut.count = count;
  vec_each (class_id, &cutter->zone) cutter->in_zone[*class_id] = false;
  return least;
}

/* Takes each class's most negative weight for granted. */
static Weight clear_negatives(const Graph *graph, Weight *reduced) {
  Weight bound = 0;
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) {
    Weight least = 0;
    graph_each_node (node, graph, class_id) least = weight_min(least, graph->nodes[node].weight);
    graph_each_node (node, graph, class_id) reduced[node] = graph->nodes[node].weight - least;
    bound += least;
  }
  return bound;
}

/* Takes landmarks out of `reduced` until the roots have terms whose paths weigh at most `negligible`. */
static Weight cut_landmarks(const Graph *graph, Weight *reduced, Weight negligible, Shares *shares,
                            Budget *budget) {
  Weight bound = 0;
  Cutter cutter = {.depths = measure_depths(graph, reduced, budget),
                   .in_zone = NEW(bool, graph->class_count)};
  const Weight *depth = cutter.depths.depth;
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++)
    if (graph->is_root[class_id]) vec_push(&cutter.roots, class_id);
  while (cutter.roots.count && budget_remains(budget)) {
    uint32_t deepest = cutter.roots.at[0];
    vec_each (root, &cutter.roots)
      if (depth[*root] > depth[deepest]) deepest = *root;
    budget->spent += cutter.roots.count;
    if (depth[deepest] <= negligible) break;
    Weight least = find_cut(&cutter, deepest);
    bound += least;
    shares_add(shares, &cutter.cut, least);
    vec_each (node, &cutter.cut) {
      reduced[*node] -= least;
      relax(&cutter.depths, *node);
    }
    propagate(&cutter.depths);
  }
  depths_free(&cutter.depths);
  vec_free(&cutter.roots);
  vec_free(&cutter.zone);
  vec_free(&cutter.cut);
  free(cutter.in_zone);
  return bound;
}

/* Cutting is greedy. So the shares are rebalanced, and some weight is given back to find further cuts in. */
Weight landmark_bound(const Graph *graph, Weight target, Weight *reduced, Budget *budget) {
  static const double factors[] = {0.8, 0.95, 1};
  size_t bytes = graph->node_count * sizeof(Weight);
  Weight *weights = NEW(Weight, graph->node_count), *trial = NEW(Weight, graph->node_count);
  Weight base = clear_negatives(graph, weights);
  Shares shares = {0};
  Weight best = cut_landmarks(graph, memcpy(reduced, weights, bytes), 0, &shares, budget);
  for (uint32_t round = 0, idle = 0; idle < IDLE_ROUNDS && base + best < target && budget_remains(budget);
       round++) {
    Weight gap = target - base - best;
    shares_rebalance(&shares, weights, graph->node_count, target - base, budget);
    Weight bound = shares_collect(&shares, factors[round % COUNT_OF(factors)], memcpy(trial, weights, bytes));
    bound += cut_landmarks(graph, trial, gap / graph->node_count, &shares, budget);
    idle = bound - best > gap / 100 ? 0 : idle + 1;
    if (bound <= best) continue;
    best = bound;
    memcpy(reduced, trial, bytes);
  }
  shares_free(&shares);
  free(weights);
  free(trial);
  return base + best;
}

/* Per class: the lightest path to it from a root. */
static Weight *measure_heights(const Graph *graph, const Weight *reduced) {
  Weight *height = NEW(Weight, graph->class_count);
  Heap heap = {0};
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) {
    if (graph->is_root[class_id])
      heap_push(&heap, 0, class_id);
    else
      height[class_id] = WEIGHT_HUGE;
  }
  while (heap.count) {
    HeapEntry entry = heap_pop(&heap);
    if (entry.key != height[entry.id]) continue;
    graph_each_node (node, graph, entry.id) {
      graph_each_kid (kid, graph, node) {
        if (entry.key + reduced[node] >= height[*kid]) continue;
        height[*kid] = entry.key + reduced[node];
        heap_push(&heap, height[*kid], *kid);
      }
    }
  }
  vec_free(&heap);
  return height;
}

/* In an acyclic answer, the path down to a node and the paths below it share no node. */
uint32_t landmark_rule_out(const Graph *graph, const Weight *reduced, Weight slack, bool *dropped) {
  Budget unlimited = {0};
  Depths depths = measure_depths(graph, reduced, &unlimited);
  Weight *height = measure_heights(graph, reduced);
  uint32_t count = 0;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    if (height[graph->nodes[node].owner] + reduced[node] + depth_below(&depths, node) < slack) continue;
    dropped[graph->nodes[node].origin] = true;
    count++;
  }
  depths_free(&depths);
  free(height);
  return count;
}
