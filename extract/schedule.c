#include "extract/schedule.h"

#include "base/memory.h"
#include "extract/heap.h"

typedef struct {
  const Graph *graph;
  uint32_t *height;  /* the longest chain of blocks below */
  uint32_t *waiting; /* uses by blocks that are not scheduled yet */
  Heap sources, opened;
  U32Vec ready;
} Schedule;

static uint32_t first_kid(const Graph *graph, uint32_t block) {
  uint32_t node = graph->first_node[graph->first_class[block]];
  return node < graph->node_count ? graph->nodes[node].first_kid : graph->kid_count;
}

static void measure(Schedule *schedule) {
  const Graph *graph = schedule->graph;
  for (uint32_t block = 0; block < graph->block_count; block++) {
    for (uint32_t i = first_kid(graph, block), end = first_kid(graph, block + 1); i < end; i++) {
      uint32_t below = graph->block[graph->kids[i]];
      if (below == block) continue;
      schedule->waiting[below]++;
      if (schedule->height[below] >= schedule->height[block])
        schedule->height[block] = schedule->height[below] + 1;
    }
  }
  for (uint32_t block = 0; block < graph->block_count; block++)
    if (!schedule->waiting[block]) heap_push(&schedule->sources, -(Weight)schedule->height[block], block);
}

/* The lowest kid goes on top: short branches, such as weights, are finished before long ones begin. */
static void open_kids(Schedule *schedule, uint32_t block) {
  const Graph *graph = schedule->graph;
  for (uint32_t i = first_kid(graph, block), end = first_kid(graph, block + 1); i < end; i++) {
    uint32_t below = graph->block[graph->kids[i]];
    if (below != block && !--schedule->waiting[below])
      heap_push(&schedule->opened, -(Weight)schedule->height[below], below);
  }
  while (schedule->opened.count) vec_push(&schedule->ready, heap_pop(&schedule->opened).id);
}

/* A further root, such as a layer's cache, starts only when nothing else can go on. */
uint32_t *schedule_blocks(const Graph *graph) {
  Schedule schedule = {.graph = graph,
                       .height = NEW(uint32_t, graph->block_count),
                       .waiting = NEW(uint32_t, graph->block_count)};
  uint32_t *order = NEW(uint32_t, graph->block_count);
  measure(&schedule);
  for (uint32_t i = 0; i < graph->block_count; i++) {
    order[i] = schedule.ready.count ? vec_pop(&schedule.ready) : heap_pop(&schedule.sources).id;
    open_kids(&schedule, order[i]);
  }
  free(schedule.height);
  free(schedule.waiting);
  vec_free(&schedule.sources);
  vec_free(&schedule.opened);
  vec_free(&schedule.ready);
  return order;
}
