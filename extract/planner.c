#include "extract/planner.h"

#include "base/memory.h"
#include "extract/greedy.h"
#include <string.h>

enum { HORIZON = 4, MAX_STEPS = 300, MAX_WALK_DEPTH = 200, STEPS_PER_REFRESHED_NODE = 40 };

void planner_init(Planner *planner, Selection *selection) {
  uint32_t classes = selection->graph->class_count;
  *planner = (Planner){.selection = selection,
                       .plan = NEW(uint32_t, classes),
                       .greedy = NEW(uint32_t, classes),
                       .greedy_price = NEW(Weight, classes),
                       .notes = NEW(PlannerNote, classes)};
}

void planner_free(Planner *planner) {
  free(planner->plan);
  free(planner->greedy);
  free(planner->greedy_price);
  free(planner->notes);
  vec_free(&planner->changed);
}

static void refresh(Planner *planner) {
  const Selection *selection = planner->selection;
  const Graph *graph = selection->graph;
  greedy_choose(graph, selection->choice, planner->greedy, planner->greedy_price);
  memcpy(planner->plan, planner->greedy, graph->class_count * sizeof(uint32_t));
  selection->budget->spent += 4 * (uint64_t)graph->node_count;
  planner->next_refresh = selection->budget->spent + STEPS_PER_REFRESHED_NODE * (uint64_t)graph->node_count;
}

/* Follows the selection within the avoided class's block. It may miss a path; the caller finds cycles. */
static bool leads_to_avoided(Planner *planner, uint32_t class_id, uint32_t depth) {
  const Selection *selection = planner->selection;
  if (class_id == planner->avoided) return true;
  if (selection->graph->block[class_id] != selection->graph->block[planner->avoided] || !depth) return false;
  PlannerNote *note = &planner->notes[class_id];
  if (note->walked == planner->round) return note->leads_to_avoided;
  note->walked = planner->round;
  selection->budget->spent++;
  graph_each_kid (kid, selection->graph, selection->choice[class_id])
    if (leads_to_avoided(planner, *kid, depth - 1)) return note->leads_to_avoided = true;
  return note->leads_to_avoided = false;
}

static Weight price_class(Planner *planner, uint32_t class_id, uint32_t depth);

static Weight price_node(Planner *planner, uint32_t node, uint32_t depth, Weight enough) {
  const Graph *graph = planner->selection->graph;
  Weight price = weight_max(graph->nodes[node].weight, 0);
  planner->selection->budget->spent++;
  graph_each_kid (kid, graph, node) {
    if (price >= enough) break;
    price = weight_add(price, price_class(planner, *kid, depth));
  }
  return price;
}

static Weight price_class(Planner *planner, uint32_t class_id, uint32_t depth) {
  const Selection *selection = planner->selection;
  if (selection->references[class_id])
    return leads_to_avoided(planner, class_id, MAX_WALK_DEPTH) ? WEIGHT_HUGE : 0;
  PlannerNote *note = &planner->notes[class_id];
  if (note->priced == planner->round) return note->price;
  if (!depth || selection->budget->spent > planner->stop) return planner->greedy_price[class_id];
  note->priced = planner->round;
  note->price = WEIGHT_HUGE; /* for whatever leads back here */
  vec_push(&planner->changed, class_id);
  Weight best = price_node(planner, planner->greedy[class_id], depth - 1, WEIGHT_HUGE);
  graph_each_node (node, selection->graph, class_id) {
    if (selection->budget->spent > planner->stop) break;
    Weight price = node == planner->greedy[class_id] ? best : price_node(planner, node, depth - 1, best);
    if (price >= best) continue;
    best = price;
    planner->plan[class_id] = node;
  }
  return note->price = best;
}

Weight planner_plan(Planner *planner, uint32_t node, uint32_t avoided, Weight enough) {
  const Selection *selection = planner->selection;
  vec_each (changed, &planner->changed) planner->plan[*changed] = planner->greedy[*changed];
  planner->changed.count = 0;
  if (selection->budget->spent >= planner->next_refresh) refresh(planner);
  planner->round++;
  planner->avoided = avoided;
  planner->stop = selection->budget->spent + MAX_STEPS;
  uint32_t owner = selection->graph->nodes[node].owner;
  planner->plan[owner] = node;
  vec_push(&planner->changed, owner);
  return price_node(planner, node, HORIZON, enough);
}
