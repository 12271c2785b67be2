#include "extract/search.h"

#include "base/memory.h"
#include "base/random.h"
#include "extract/planner.h"

enum {
  WAKE_DEPTH = 4,
  WAKE_STEPS = 200,
  MAX_NODES_TRIED = 64,
  MAX_USERS_EVICTED = 32,
  IDLE_PASSES = 3,
  SHAKEN_SHARE = 2
};

typedef struct {
  const Graph *graph;
  Budget *budget;
  Random random;
  Selection selection;
  Planner planner;
  U32Vec queue; /* of moves worth a try: a node to switch to, or node_count plus a class to evict */
  bool *queued;
  uint64_t *woken, round; /* per class: the last round of waking that passed it */
  uint32_t frozen;        /* the class whose forced change is not to be taken back yet */
  U32Vec open;            /* needed classes that have a choice, as of the last look */
} Search;

static uint32_t nodes_in(const Graph *graph, uint32_t class_id) {
  return graph->first_node[class_id + 1] - graph->first_node[class_id];
}

static uint32_t random_node(Search *search, uint32_t class_id) {
  return search->graph->first_node[class_id] +
         random_below(&search->random, nodes_in(search->graph, class_id));
}

static void enqueue(Search *search, uint32_t move) {
  if (search->queued[move]) return;
  search->queued[move] = true;
  vec_push(&search->queue, move);
}

/* With a new alternative, the class may no longer keep its shared kids alive. */
static void wake_evictions(Search *search, uint32_t class_id) {
  const Selection *selection = &search->selection;
  graph_each_kid (kid, search->graph, selection->choice[class_id])
    if (selection->references[*kid] > 1 && selection->references[*kid] <= MAX_USERS_EVICTED &&
        search->graph->nodes[selection->choice[*kid]].weight > 0)
      enqueue(search, search->graph->node_count + *kid);
}

static void wake_class(Search *search, uint32_t class_id) {
  if (nodes_in(search->graph, class_id) > MAX_NODES_TRIED)
    for (uint32_t i = 0; i < MAX_NODES_TRIED; i++) enqueue(search, random_node(search, class_id));
  else
    graph_each_node (node, search->graph, class_id) enqueue(search, node);
}

/* Queues nodes of needed classes that lead to this class through unneeded ones, and so got cheaper. */
static void wake_users(Search *search, uint32_t class_id, uint32_t depth, uint64_t stop) {
  const Graph *graph = search->graph;
  uint32_t first = graph->first_use[class_id], count = graph->first_use[class_id + 1] - first;
  uint32_t offset = random_below(&search->random, count);
  for (uint32_t i = 0; i < count && search->budget->spent++ < stop; i++) {
    uint32_t node = graph->uses[first + (offset + i) % count], owner = graph->nodes[node].owner;
    if (search->selection.references[owner]) {
      enqueue(search, node);
      if (!search->graph->has_negative) wake_evictions(search, owner);
    } else if (depth && search->woken[owner] != search->round) {
      search->woken[owner] = search->round;
      wake_users(search, owner, depth - 1, stop);
    }
  }
}

/* Queues the alternatives to the chosen nodes that use the class. */
static void wake_holders(Search *search, uint32_t class_id) {
  search->budget->spent += (search->graph->first_use[class_id + 1] - search->graph->first_use[class_id]) / 2;
  graph_each_use (use, search->graph, class_id)
    if (selection_has_node(&search->selection, *use)) wake_class(search, search->graph->nodes[*use].owner);
}

static void wake_around(Search *search, SelectionMark since) {
  const Selection *selection = &search->selection;
  search->round++;
  for (size_t i = since.edits; i < selection->journal.count; i++) {
    uint32_t class_id = selection->journal.at[i].class_id;
    uint32_t before = selection->journal.at[i].references, now = selection->references[class_id];
    uint64_t stop = search->budget->spent + WAKE_STEPS;
    if (now && !before) {
      wake_class(search, class_id);
      wake_users(search, class_id, WAKE_DEPTH, stop);
    } else if (search->graph->has_negative) {
      /* A prize that is lost can be won again, and one that is won twice frees its other winners. */
      if (!now) wake_users(search, class_id, 0, stop);
      if (now > before) wake_holders(search, class_id);
    } else if (now == 1 && before > 1) {
      wake_holders(search, class_id);
    }
  }
}

/* Switches to the node if the result is valid and weighs less than `limit`. */
static bool try_node(Search *search, uint32_t node, uint32_t avoided, Weight limit) {
  Selection *selection = &search->selection;
  SelectionMark mark = selection_mark(selection);
  if (selection_has_node(selection, node) ||
      planner_plan(&search->planner, node, avoided, WEIGHT_HUGE) >= WEIGHT_HUGE)
    return false;
  selection_switch(selection, search->graph->nodes[node].owner, search->planner.plan);
  if (selection->weight < limit && selection_is_acyclic(selection, mark)) return true;
  selection_undo(selection, mark);
  return false;
}

/* Moves the class to the most promising other node that does without `avoided`, if it adds less than
 * `enough`. */
static bool move_away(Search *search, uint32_t class_id, uint32_t avoided, Weight enough) {
  uint32_t best = EXTRACT_NONE, count = nodes_in(search->graph, class_id);
  uint32_t offset = random_below(&search->random, count);
  for (uint32_t i = 0; i < count && i < MAX_NODES_TRIED && enough > 0; i++) {
    uint32_t node = search->graph->first_node[class_id] + (offset + i) % count;
    if (node == search->selection.choice[class_id]) continue;
    Weight price = planner_plan(&search->planner, node, avoided, enough);
    if (price >= enough) continue;
    best = node;
    enough = price;
  }
  return best != EXTRACT_NONE && try_node(search, best, avoided, WEIGHT_HUGE);
}

static Weight chosen_weight(const Search *search, uint32_t class_id) {
  return search->graph->nodes[search->selection.choice[class_id]].weight;
}

/* A shared class is only saved when all its users leave it, which no single switch achieves. Stops at the
 * first user that cannot leave without raising the selection's weight to `limit`. */
static void evict(Search *search, uint32_t class_id, Weight limit) {
  graph_each_use (use, search->graph, class_id) {
    search->budget->spent++;
    if (!selection_has_node(&search->selection, *use)) continue;
    uint32_t owner = search->graph->nodes[*use].owner;
    Weight enough = weight_add(limit - search->selection.weight, chosen_weight(search, owner));
    if (owner == search->frozen || !budget_remains(search->budget) ||
        !move_away(search, owner, class_id, enough))
      return;
  }
}

static void try_move(Search *search, uint32_t move) {
  Selection *selection = &search->selection;
  SelectionMark mark = selection_mark(selection);
  bool is_switch = move < search->graph->node_count;
  uint32_t class_id = is_switch ? search->graph->nodes[move].owner : move - search->graph->node_count;
  if (!selection->references[class_id] || class_id == search->frozen) return;
  if (is_switch)
    try_node(search, move, class_id, mark.weight);
  else
    evict(search, class_id, mark.weight + chosen_weight(search, class_id));
  if (selection->weight < mark.weight)
    wake_around(search, mark);
  else
    selection_undo(selection, mark);
}

static void descend(Search *search) {
  while (search->queue.count) {
    uint32_t at = random_below(&search->random, (uint32_t)search->queue.count), move = search->queue.at[at];
    search->queue.at[at] = vec_last(&search->queue);
    search->queue.count--;
    search->queued[move] = false;
    search->budget->spent += 2;
    if (budget_remains(search->budget)) try_move(search, move);
  }
}

/* Returns the class that it forced. */
static uint32_t kick(Search *search) {
  const Selection *selection = &search->selection;
  uint32_t class_id = search->open.at[random_below(&search->random, (uint32_t)search->open.count)];
  search->budget->spent += 4;
  if (!selection->references[class_id]) return EXTRACT_NONE;
  const GraphNode *node = &search->graph->nodes[selection->choice[class_id]];
  uint32_t kind = random_below(&search->random, 4);
  if (kind == 0 && node->kid_count)
    evict(search, search->graph->kids[node->first_kid + random_below(&search->random, node->kid_count)],
          WEIGHT_HUGE);
  else if (kind == 1)
    move_away(search, class_id, class_id, WEIGHT_HUGE);
  else
    try_node(search, random_node(search, class_id), class_id, WEIGHT_HUGE);
  return class_id;
}

static void kick_and_repair(Search *search) {
  SelectionMark mark = selection_mark(&search->selection);
  search->frozen = EXTRACT_NONE;
  search->frozen = kick(search);
  wake_around(search, mark);
  descend(search);
}

static void try_kick(Search *search) {
  Selection *selection = &search->selection;
  selection->journal.count = 0;
  SelectionMark mark = selection_mark(selection);
  kick_and_repair(search);
  uint32_t kicked = search->frozen;
  search->frozen = EXTRACT_NONE;
  if (selection->weight <= mark.weight) return;
  wake_class(search, kicked);
  descend(search);
  if (selection->weight > mark.weight) selection_undo(selection, mark);
}

static void list_open_classes(Search *search) {
  search->open.count = 0;
  search->budget->spent += search->graph->class_count / 4 + 1;
  for (uint32_t class_id = 0; class_id < search->graph->class_count; class_id++)
    if (search->selection.references[class_id] && nodes_in(search->graph, class_id) > 1)
      vec_push(&search->open, class_id);
}

/* Tries kicks until a few passes over the open classes have gained nothing. */
static void settle(Search *search) {
  for (uint32_t idle = 0; idle < IDLE_PASSES && budget_remains(search->budget);) {
    Weight before = search->selection.weight;
    list_open_classes(search);
    for (size_t i = 0; i < search->open.count && budget_remains(search->budget); i++) try_kick(search);
    idle = search->selection.weight < before ? 0 : idle + 1;
  }
}

/* Accepts some kicks whatever they cost, to leave a valley that single ones cannot. */
static void shake(Search *search) {
  uint32_t most = 2 + (uint32_t)search->open.count / SHAKEN_SHARE;
  for (uint32_t kicks = 1 + random_below(&search->random, most);
       kicks && search->open.count && budget_remains(search->budget); kicks--)
    kick_and_repair(search);
}

/* Makes the selection and the answer agree on the lighter of the two. Returns whether to go on. */
static bool adopt_best(Search *search, Answer *answer) {
  Selection *selection = &search->selection;
  search->budget->spent += search->graph->class_count;
  if (selection->weight < answer->weight) answer_offer(answer, search->graph, selection->choice);
  if (selection->weight > answer->weight) {
    selection_free(selection);
    selection_init(selection, search->graph, answer->choice, search->budget);
  }
  return budget_remains(search->budget) && !answer_is_optimal(answer);
}

void search_improve(const Graph *graph, uint64_t seed, Answer *answer, Budget *budget) {
  Search search = {.graph = graph,
                   .budget = budget,
                   .random = {seed},
                   .queued = NEW(bool, (size_t)graph->node_count + graph->class_count),
                   .woken = NEW(uint64_t, graph->class_count),
                   .frozen = EXTRACT_NONE};
  selection_init(&search.selection, graph, answer->choice, budget);
  planner_init(&search.planner, &search.selection);
  list_open_classes(&search);
  vec_each (class_id, &search.open)
    graph_each_node (node, graph, *class_id) enqueue(&search, node);
  descend(&search);
  for (settle(&search); adopt_best(&search, answer); settle(&search)) shake(&search);
  planner_free(&search.planner);
  selection_free(&search.selection);
  vec_free(&search.queue);
  vec_free(&search.open);
  free(search.queued);
  free(search.woken);
}
