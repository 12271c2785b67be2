#include "extract/sweep.h"

#include "base/memory.h"
#include "extract/greedy.h"
#include "extract/schedule.h"
#include "extract/supply.h"
#include "extract/thinning.h"
#include <math.h>

/* The last three bound the memory. */
enum {
  HOPELESS_WIDTH = 8,
  WIDTH_PER_RESERVE = 32,
  MIN_HISTORY = 1 << 14,
  MIN_SUPPLY_STEPS = 4096,
  SUPPLY_STEPS_PER_WIDTH = 16,
  MAX_BLOCK_CLASSES = 1024,
  MAX_PARTIALS = 1 << 18,
  MAX_HISTORY = 1 << 23
};

/* Partial answers share their lists of chosen nodes. */
typedef struct {
  uint32_t node, earlier;
} History;

typedef struct {
  const Graph *graph;
  Budget *budget;
  SweepLimits limits;
  uint64_t started; /* the steps spent before the sweep */
  uint32_t *order, crossed;
  Conversions conversions;
  Frontier frontier;
  Supply supply;
  Thinning thinning;
  Partials partials, extended;
  Vec(History) history;
  size_t live_history; /* its length after the last pruning */
  U32Vec wanted;
} Sweep;

static bool find_ways(Sweep *sweep, uint32_t block, SlotSet demand, size_t max_ways) {
  const uint32_t *first = sweep->graph->first_class + block;
  sweep->wanted.count = 0;
  for (uint32_t class_id = first[0]; class_id < first[1]; class_id++) {
    uint32_t slot = sweep->frontier.slot_of[class_id];
    if (sweep->conversions.required[class_id] || (slot != EXTRACT_NONE && demand & slot_set(slot)))
      vec_push(&sweep->wanted, class_id);
  }
  if (!supply_classes(&sweep->supply, &sweep->wanted,
                      MIN_SUPPLY_STEPS + SUPPLY_STEPS_PER_WIDTH * sweep->limits.width))
    return false;
  frontier_merge(&sweep->frontier, &sweep->supply.ways);
  thinning_apply(&sweep->thinning, &sweep->supply.ways, max_ways, 0);
  return true;
}

/* Takes out the partial answers that want the same of the block as the first, and extends each in all ways.
 */
static bool extend_group(Sweep *sweep, uint32_t block, SlotSet slots, size_t max_ways) {
  SlotSet demand = sweep->partials.at[0].needs & slots;
  if (!find_ways(sweep, block, demand, max_ways)) return false;
  size_t others = 0;
  vec_each (partial, &sweep->partials) {
    if ((partial->needs & slots) != demand) {
      sweep->partials.at[others++] = *partial;
      continue;
    }
    vec_each (way, &sweep->supply.ways)
      vec_push(&sweep->extended,
               (Partial){(partial->needs & ~slots) | way->needs, weight_add(partial->weight, way->weight),
                         partial->lower + way->lower, partial->history, way->last_step});
  }
  sweep->budget->spent += sweep->partials.count;
  sweep->partials.count = others;
  return true;
}

/* Forgets the nodes that only dropped partial answers chose. An entry's `earlier` always comes before it. */
static void prune_history(Sweep *sweep) {
  History *history = sweep->history.at;
  uint32_t *moved = graph_new_ids(sweep->history.count), count = 0;
  vec_each (partial, &sweep->partials)
    for (uint32_t at = partial->history; at != EXTRACT_NONE && moved[at]; at = history[at].earlier)
      moved[at] = 0;
  for (size_t at = 0; at < sweep->history.count; at++) {
    if (moved[at]) continue;
    History entry = history[at];
    history[count] =
        (History){entry.node, entry.earlier == EXTRACT_NONE ? EXTRACT_NONE : moved[entry.earlier]};
    moved[at] = count++;
  }
  vec_each (partial, &sweep->partials)
    if (partial->history != EXTRACT_NONE) partial->history = moved[partial->history];
  sweep->history.count = sweep->live_history = count;
  free(moved);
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
  if (sweep->history.count > 4 * sweep->live_history + MIN_HISTORY) prune_history(sweep);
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

/* Narrows as the budget runs short of what is left to cross. */
static size_t affordable_width(const Sweep *sweep, double spent, double crossed) {
  double granted = (double)(sweep->budget->limit - sweep->started);
  double wealth = fmin(1, fmax(0, (0.9 - spent / granted) / (0.9 - 0.8 * crossed)));
  return 1 + (size_t)((double)(sweep->limits.width - 1) * wealth * wealth * wealth);
}

/* Once the bound is too far off to matter, a narrow sweep will do to finish the answer. */
static bool is_hopeless(const Sweep *sweep) {
  const Partial *first = sweep->extended.at;
  return first->weight - first->lower + sweep->supply.overcharge > sweep->thinning.ruinous;
}

static void thin_extended(Sweep *sweep) {
  frontier_merge(&sweep->frontier, &sweep->extended);
  if (sweep->crossed < sweep->graph->block_count && is_closed(sweep, sweep->order[sweep->crossed])) return;
  double spent = (double)(sweep->budget->spent - sweep->started),
         crossed = (double)sweep->crossed / sweep->graph->block_count;
  bool exact = spent <= sweep->limits.exact_steps * (0.2 + 0.8 * crossed);
  size_t width = affordable_width(sweep, spent, crossed);
  bool hopeless = is_hopeless(sweep);
  if (hopeless && width > HOPELESS_WIDTH) width = HOPELESS_WIDTH;
  sweep->thinning.reserve = hopeless ? 0 : sweep->limits.width / WIDTH_PER_RESERVE;
  do {
    thinning_apply(&sweep->thinning, &sweep->extended, width, exact ? 0 : sweep->limits.negligible);
    width = sweep->extended.count * 2 / 3;
    if (width <= 2 * sweep->thinning.reserve) sweep->thinning.reserve = 0;
  } while (frontier_slots_disputed(&sweep->extended) > FRONTIER_SLOTS - sweep->limits.spare_slots);
}

/* Saves slots where a node has very many kids. */
static void require_inevitable_kids(Sweep *sweep, uint32_t block) {
  const Graph *graph = sweep->graph;
  uint32_t class_id = graph->first_class[block], node = graph->first_node[class_id];
  if (!sweep->conversions.required[class_id] || graph->first_node[graph->first_class[block + 1]] != node + 1)
    return;
  graph_each_kid (kid, graph, node) conversions_require(&sweep->conversions, *kid);
}

/* An unfinished sweep is worthless, so one that has narrowed all it can may overrun its budget by half. */
static bool can_go_on(const Sweep *sweep) {
  Budget *budget = sweep->budget;
  return budget_has_time(budget) && budget->spent < budget->limit + (budget->limit - sweep->started) / 2;
}

static bool cross_block(Sweep *sweep) {
  uint32_t block = sweep->order[sweep->crossed++];
  SlotSet slots = frontier_block_slots(&sweep->frontier, block);
  size_t max_ways = 1 + MAX_PARTIALS / sweep->partials.count;
  require_inevitable_kids(sweep, block);
  while (sweep->partials.count)
    if (!can_go_on(sweep) || !extend_group(sweep, block, slots, max_ways)) return false;
  thin_extended(sweep);
  record_history(sweep);
  frontier_release(&sweep->frontier, &sweep->partials);
  conversions_forget(&sweep->conversions, block);
  return sweep->live_history < MAX_HISTORY;
}

/* The greedy choice fills in the classes that were left to conversions. */
static Weight hand_in(const Sweep *sweep, Answer *answer) {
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
  free(chosen);
  Weight bound = weight_max(whole->lower - sweep->supply.overcharge, -WEIGHT_HUGE);
  answer_raise_bound(answer, bound);
  return bound;
}

Weight sweep_improve(const Graph *graph, const Weight *price, SweepLimits limits, Answer *answer,
                     Budget *budget) {
  for (uint32_t block = 0; block < graph->block_count; block++)
    if (graph->first_class[block + 1] - graph->first_class[block] > MAX_BLOCK_CLASSES) return -WEIGHT_HUGE;
  Sweep sweep = {.graph = graph,
                 .budget = budget,
                 .limits = limits,
                 .thinning.ruinous = weight_max(answer->weight, 0) / 8,
                 .started = budget->spent,
                 .order = schedule_blocks(graph)};
  conversions_init(&sweep.conversions, graph, price, budget);
  frontier_init(&sweep.frontier, &sweep.conversions);
  supply_init(&sweep.supply, &sweep.frontier);
  sweep.thinning.frontier = &sweep.frontier;
  vec_push(&sweep.partials, (Partial){.history = EXTRACT_NONE});
  bool going = true;
  while (going && sweep.crossed < graph->block_count) going = cross_block(&sweep);
  Weight bound = going ? hand_in(&sweep, answer) : -WEIGHT_HUGE;
  free(sweep.order);
  supply_free(&sweep.supply);
  thinning_free(&sweep.thinning);
  frontier_free(&sweep.frontier);
  conversions_free(&sweep.conversions);
  vec_free(&sweep.partials);
  vec_free(&sweep.extended);
  vec_free(&sweep.history);
  vec_free(&sweep.wanted);
  return bound;
}
