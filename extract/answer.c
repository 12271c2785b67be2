#include "extract/answer.h"

#include "base/memory.h"

/* Copies the choice of each class that the roots reach, and counts its users. False if one has no choice. */
static bool collect_needed(const Graph *graph, const uint32_t *choice, uint32_t *needed, uint32_t *users,
                           uint32_t *queue, uint32_t *count) {
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++)
    if (graph->is_root[class_id]) queue[(*count)++] = class_id;
  for (uint32_t i = 0; i < *count; i++) {
    uint32_t node = choice[queue[i]];
    if (node >= graph->node_count || graph->nodes[node].owner != queue[i]) return false;
    needed[queue[i]] = node;
    graph_each_kid (kid, graph, node)
      if (!users[*kid]++ && !graph->is_root[*kid]) queue[(*count)++] = *kid;
  }
  return true;
}

/* Peels off classes without users. A cycle is never peeled, and makes the weight huge. */
static Weight weigh_acyclic(const Graph *graph, const uint32_t *needed, uint32_t *users, uint32_t *queue,
                            uint32_t needed_count) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < needed_count; i++)
    if (!users[queue[i]]) queue[count++] = queue[i];
  Weight weight = 0;
  for (uint32_t i = 0; i < count; i++) {
    weight += graph->nodes[needed[queue[i]]].weight;
    graph_each_kid (kid, graph, needed[queue[i]])
      if (!--users[*kid]) queue[count++] = *kid;
  }
  return count == needed_count ? weight : WEIGHT_HUGE;
}

bool answer_offer(Answer *answer, const Graph *graph, const uint32_t *choice) {
  uint32_t *needed = graph_new_ids(graph->class_count), count = 0;
  uint32_t *users = NEW(uint32_t, graph->class_count), *queue = NEW(uint32_t, graph->class_count);
  Weight weight = collect_needed(graph, choice, needed, users, queue, &count)
                      ? weigh_acyclic(graph, needed, users, queue, count)
                      : WEIGHT_HUGE;
  free(users);
  free(queue);
  if (weight >= answer->weight) {
    free(needed);
    return false;
  }
  free(answer->choice);
  answer->choice = needed;
  answer->weight = weight;
  return true;
}
