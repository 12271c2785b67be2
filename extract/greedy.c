#include "extract/greedy.h"

#include "base/memory.h"
#include "extract/heap.h"

typedef struct {
  const Graph *graph;
  const uint32_t *fixed;
  uint32_t *choice;
  Weight *price;
  uint32_t *waiting; /* per node: its kids in the same block that have no final price */
  bool *settled;
  Heap heap;
} Greedy;

static void consider(Greedy *greedy, uint32_t node) {
  const Graph *graph = greedy->graph;
  uint32_t owner = graph->nodes[node].owner;
  Weight price = 0;
  if (greedy->settled[owner]) return;
  if (!greedy->fixed || greedy->fixed[owner] == EXTRACT_NONE) {
    price = weight_max(graph->nodes[node].weight, 0);
    graph_each_kid (kid, graph, node) price = weight_add(price, greedy->price[*kid]);
  } else if (greedy->fixed[owner] != node) {
    return;
  }
  if (greedy->choice[owner] != EXTRACT_NONE && price >= greedy->price[owner]) return;
  greedy->choice[owner] = node;
  greedy->price[owner] = price;
  heap_push(&greedy->heap, price, owner);
}

static void choose_block(Greedy *greedy, uint32_t block) {
  const Graph *graph = greedy->graph;
  uint32_t first = graph->first_class[block], end_node = graph->first_node[graph->first_class[block + 1]];
  for (uint32_t node = graph->first_node[first]; node < end_node; node++) {
    graph_each_kid (kid, graph, node) greedy->waiting[node] += *kid >= first;
    if (!greedy->waiting[node]) consider(greedy, node);
  }
  while (greedy->heap.count) {
    uint32_t class_id = heap_pop(&greedy->heap).id;
    if (greedy->settled[class_id]) continue;
    greedy->settled[class_id] = true;
    graph_each_use (use, graph, class_id)
      if (*use < end_node && !--greedy->waiting[*use]) consider(greedy, *use);
  }
}

void greedy_choose(const Graph *graph, const uint32_t *fixed, uint32_t *choice, Weight *price) {
  Greedy greedy = {
      graph, fixed, choice, price, NEW(uint32_t, graph->node_count), NEW(bool, graph->class_count), {0}};
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) {
    choice[class_id] = EXTRACT_NONE;
    price[class_id] = WEIGHT_HUGE;
  }
  for (uint32_t block = 0; block < graph->block_count; block++) choose_block(&greedy, block);
  free(greedy.waiting);
  free(greedy.settled);
  vec_free(&greedy.heap);
}
