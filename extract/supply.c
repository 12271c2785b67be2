#include "extract/supply.h"

#define UNWANTED EXTRACT_NONE
#define PENDING (EXTRACT_NONE - 1)

/* Bounds the recursion. */
enum { MAX_CHOSEN = 256 };

/* A chain of chosen nodes that each need just one class of the block. */
typedef struct {
  Weight weight;
  uint32_t top;
} Chain;

void supply_init(Supply *supply, Frontier *frontier) {
  *supply = (Supply){.frontier = frontier, .state = graph_new_ids(frontier->conversions->graph->class_count)};
}

void supply_free(Supply *supply) {
  vec_free(&supply->ways);
  vec_free(&supply->nodes);
  free(supply->state);
  vec_free(&supply->pending);
  vec_free(&supply->chosen);
}

static bool take_step(Supply *supply) {
  if (supply->steps_left) supply->steps_left--;
  return supply->steps_left;
}

static Weight conversion(const Supply *supply, uint32_t from, uint32_t to) {
  return conversions_from(supply->frontier->conversions, from)[to - supply->first_class];
}

static bool depends_on(Supply *supply, uint32_t node, uint32_t class_id) {
  graph_each_kid (kid, supply->frontier->conversions->graph, node)
    if (*kid == class_id || (supply->state[*kid] < PENDING && take_step(supply) &&
                             depends_on(supply, supply->state[*kid], class_id)))
      return true;
  return false;
}

/* A class for which no slot is left is supplied to all partial answers, whether they need it or not. */
static SlotSet need_class(Supply *supply, uint32_t class_id) {
  Conversions *conversions = supply->frontier->conversions;
  if (conversions->required[class_id]) return 0;
  SlotSet slot = frontier_claim(supply->frontier, class_id);
  if (slot) return slot;
  Weight price = conversions->graph->has_negative ? WEIGHT_HUGE : conversions->alone[class_id];
  supply->overcharge = weight_add(supply->overcharge, price);
  conversions_require(conversions, class_id);
  return 0;
}

static void record_way(Supply *supply) {
  const Graph *graph = supply->frontier->conversions->graph;
  Partial way = {.last_step = (uint32_t)supply->nodes.count};
  vec_each (node, &supply->chosen) {
    vec_push(&supply->nodes, *node);
    way.weight += graph->nodes[*node].weight;
    graph_each_kid (kid, graph, *node)
      if (*kid < supply->first_class) way.needs |= need_class(supply, *kid);
    supply->frontier->conversions->budget->spent += graph->nodes[*node].kid_count;
  }
  vec_push(&supply->nodes, EXTRACT_NONE);
  way.lower = way.weight;
  vec_push(&supply->ways, way);
}

/* Whether the chain costs more than converting its foot straight into its top and into every pending class
 * that might branch off it. Without this, a block with many conversions has factorially many ways. */
static bool is_detour(const Supply *supply, Chain chain) {
  uint32_t foot = vec_last(&supply->pending);
  Weight direct = conversion(supply, foot, chain.top);
  for (size_t i = 0; i + 1 < supply->pending.count && direct < chain.weight; i++)
    direct += conversion(supply, foot, supply->pending.at[i]);
  return chain.weight > direct;
}

static void extend(Supply *supply, Chain chain);

static void try_node(Supply *supply, uint32_t node, Chain chain) {
  const Graph *graph = supply->frontier->conversions->graph;
  size_t pending = supply->pending.count, inner_kids = 0;
  graph_each_kid (kid, graph, node) {
    if (*kid < supply->first_class) continue;
    inner_kids++;
    if (supply->state[*kid] != UNWANTED) continue;
    supply->state[*kid] = PENDING;
    vec_push(&supply->pending, *kid);
  }
  supply->state[graph->nodes[node].owner] = node;
  vec_push(&supply->chosen, node);
  chain.weight += graph->nodes[node].weight;
  if (inner_kids == 1 && supply->pending.count > pending) {
    if (graph->has_negative || !is_detour(supply, chain)) extend(supply, chain);
  } else if (!inner_kids || !depends_on(supply, node, graph->nodes[node].owner)) {
    extend(supply, (Chain){0, EXTRACT_NONE});
  }
  supply->chosen.count--;
  while (supply->pending.count > pending) supply->state[vec_pop(&supply->pending)] = UNWANTED;
}

static void extend(Supply *supply, Chain chain) {
  if (!supply->pending.count) {
    record_way(supply);
    return;
  }
  if (supply->chosen.count == MAX_CHOSEN) supply->steps_left = 0;
  uint32_t class_id = vec_pop(&supply->pending);
  if (chain.top == EXTRACT_NONE) chain.top = class_id;
  graph_each_node (node, supply->frontier->conversions->graph, class_id)
    if (take_step(supply)) try_node(supply, node, chain);
  supply->state[class_id] = PENDING;
  vec_push(&supply->pending, class_id);
}

static bool enumerate(Supply *supply, const uint32_t *classes, size_t count, uint64_t max_steps) {
  supply->ways.count = 0;
  supply->steps_left = max_steps;
  for (size_t i = 0; i < count; i++) {
    supply->state[classes[i]] = PENDING;
    vec_push(&supply->pending, classes[i]);
  }
  extend(supply, (Chain){0, EXTRACT_NONE});
  while (supply->pending.count) supply->state[vec_pop(&supply->pending)] = UNWANTED;
  supply->frontier->conversions->budget->spent += 4 * (max_steps - supply->steps_left);
  return supply->steps_left;
}

bool supply_classes(Supply *supply, const U32Vec *classes, uint64_t max_steps) {
  const Graph *graph = supply->frontier->conversions->graph;
  size_t count = classes->count;
  if (count) supply->first_class = graph->first_class[graph->block[classes->at[0]]];
  while (!enumerate(supply, classes->at, count, max_steps))
    if (graph->has_negative || !(count /= 2)) return false;
  for (size_t left = count; left < classes->count; left++) {
    Weight price = conversion(supply, classes->at[0], classes->at[left]);
    vec_each (way, &supply->ways) way->weight = weight_add(way->weight, price);
  }
  return true;
}
