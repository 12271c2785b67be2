#include "extract/sweep.h"

#include "base/memory.h"
#include "extract/greedy.h"
#include "extract/schedule.h"
#include "extract/supply.h"

/* The last three bound the memory. */
enum {
  MIN_SUPPLY_STEPS = 4096,
  SUPPLY_STEPS_PER_WIDTH = 16,
  MAX_BLOCK_CLASSES = 1024,
  MAX_PARTIALS = 1 << 18,
  MAX_HISTORY = 1 << 24
};

/* Partial answers share their lists of chosen nodes. */
typedef struct {
  uint32_t node, earlier;
} History;

typedef struct {
  const Graph *graph;
  Budget *budget;
  size_t width;
  Conversions conversions;
  Frontier frontier;
  Supply supply;
  Partials partials, extended;
  Vec(History) history;
  U32Vec wanted;
} Sweep;

static bool find_ways(Sweep *sweep, uint32_t block, SlotSet demand) {
  const uint32_t *first = sweep->graph->first_class + block;
  sweep->wanted.count = 0;
  for (uint32_t class_id = first[0]; class_id < first[1]; class_id++) {
    uint32_t slot = sweep->frontier.slot_of[class_id];
    if (sweep->conversions.required[class_id] || (slot != EXTRACT_NONE && demand & slot_set(slot)))
      vec_push(&sweep->wanted, class_id);
  }
  return supply_classes(&sweep->supply, &sweep->wanted,
                        MIN_SUPPLY_STEPS + SUPPLY_STEPS_PER_WIDTH * sweep->width);
}

/* Takes out the partial answers that want the same of the block as the first, and extends each in every way.
 */
static bool extend_group(Sweep *sweep, uint32_t block, SlotSet slots) {
  SlotSet demand = sweep->partials.at[0].needs & slots;
  if (!find_ways(sweep, block, demand)) return false;
  size_t others = 0;
  vec_each (partial, &sweep->partials) {
    if ((partial->needs & slots) != demand) {
      sweep->partials.at[others++] = *partial;
      continue;
    }
    if (sweep->extended.count > MAX_PARTIALS) return false;
    vec_each (way, &sweep->supply.ways)
      vec_push(&sweep->extended,
               (Partial){(partial->needs & ~slots) | way->needs, weight_add(partial->weight, way->weight),
                         partial->lower + way->lower, partial->history, way->last_step});
  }
  sweep->budget->spent += sweep->partials.count;
  sweep->partials.count = others;
  return true;
}

static void record_history(Sweep *sweep) {
  vec_each (partial, &sweep->extended) {
    for (const uint32_t *node = sweep->supply.nodes.at + partial->last_step; *node != EXTRACT_NONE; node++) {
      vec_push(&sweep->history, (History){*node, partial->history});
      partial->history = (uint32_t)sweep->history.count - 1;
    }
    vec_push(&sweep->partials, *partial);
  }
  sweep->extended.count = sweep->supply.nodes.count = 0;
}

/* Whether the block can add nothing to the needs, so that thinning had better wait until after it. */
static bool is_closed(const Sweep *sweep, uint32_t block) {
  const Graph *graph = sweep->graph;
  const uint32_t *first = graph->first_class + block;
  for (uint32_t node = graph->first_node[first[0]]; node < graph->first_node[first[1]]; node++)
    graph_each_kid (kid, graph, node)
      if (*kid < first[0] && !sweep->conversions.required[*kid]) return false;
  return true;
}

static bool cross_block(Sweep *sweep, uint32_t block, uint32_t next) {
  SlotSet slots = frontier_block_slots(&sweep->frontier, block);
  while (sweep->partials.count)
    if (!budget_remains(sweep->budget) || !extend_group(sweep, block, slots)) return false;
  if (next != EXTRACT_NONE && is_closed(sweep, next))
    frontier_merge(&sweep->frontier, &sweep->extended);
  else
    frontier_thin(&sweep->frontier, &sweep->extended, sweep->width);
  record_history(sweep);
  frontier_release(&sweep->frontier, &sweep->partials);
  conversions_forget(&sweep->conversions, block);
  return sweep->history.count < MAX_HISTORY;
}

/* The greedy choice fills in the classes that were left to conversions. */
static void hand_in(const Sweep *sweep, Answer *answer) {
  const Graph *graph = sweep->graph;
  const Partial *whole = &sweep->partials.at[0];
  uint32_t *chosen = graph_new_ids(graph->class_count);
  for (uint32_t at = whole->history; at != EXTRACT_NONE; at = sweep->history.at[at].earlier)
    chosen[graph->nodes[sweep->history.at[at].node].owner] = sweep->history.at[at].node;
  if (!answer_offer(answer, graph, chosen) && whole->lower < whole->weight) {
    uint32_t *completed = NEW(uint32_t, graph->class_count);
    greedy_choose(graph, chosen, completed, sweep->conversions.alone);
    answer_offer(answer, graph, completed);
    free(completed);
  }
  answer_raise_bound(answer, whole->lower);
  free(chosen);
}

bool sweep_improve(const Graph *graph, const Weight *price, size_t width, Answer *answer, Budget *budget) {
  for (uint32_t block = 0; block < graph->block_count; block++)
    if (graph->first_class[block + 1] - graph->first_class[block] > MAX_BLOCK_CLASSES) return false;
  Sweep sweep = {.graph = graph, .budget = budget, .width = width};
  conversions_init(&sweep.conversions, graph, price, budget);
  frontier_init(&sweep.frontier, &sweep.conversions);
  supply_init(&sweep.supply, &sweep.frontier);
  vec_push(&sweep.partials, (Partial){.history = EXTRACT_NONE});
  uint32_t *order = schedule_blocks(graph);
  bool finished = true;
  for (uint32_t i = 0; finished && i < graph->block_count; i++)
    finished = cross_block(&sweep, order[i], i + 1 < graph->block_count ? order[i + 1] : EXTRACT_NONE);
  if (finished) hand_in(&sweep, answer);
  free(order);
  supply_free(&sweep.supply);
  frontier_free(&sweep.frontier);
  conversions_free(&sweep.conversions);
  vec_free(&sweep.partials);
  vec_free(&sweep.extended);
  vec_free(&sweep.history);
  vec_free(&sweep.wanted);
  return finished;
}
