/* Adding nodes and uniting classes. */
#include "egraph/graph.h"

#include <assert.h>
#include <string.h>

/* Returns the loser, whose rows now need repair, or EGRAPH_NONE if the classes were one. The larger class
 * wins, so a row is repaired at most log(ids) times for each of its columns. */
static uint32_t unite(EGraph *graph, uint32_t from, uint32_t to, uint32_t reason) {
  uint32_t winner = graph_find(graph, from), loser = graph_find(graph, to), *parents = graph->parents.at;
  if (winner == loser) return EGRAPH_NONE;
  const EgraphOptions *options = &graph->options;
  EgraphStep step = {from, to, graph->current_rule, reason};
  if (options->before_union) options->before_union(options->context, graph, step);
  if (options->explain) vec_push(&graph->unions, step);
  if (parents[loser] > parents[winner] || (parents[loser] == parents[winner] && loser < winner)) {
    uint32_t larger = loser;
    loser = winner;
    winner = larger;
  }
  parents[winner] += parents[loser] - PARENT_ROOT;
  parents[loser] = winner;
  graph->class_count--;
  graph->changes++;
  if (options->analysis_bytes &&
      options->merge(options->context, graph_analysis(graph, winner), graph_analysis(graph, loser)))
    vec_push(&graph->dirty, winner);
  return loser;
}

bool egraph_union(EGraph *graph, uint32_t left, uint32_t right, uint32_t reason) {
  if (left == EGRAPH_NONE || right == EGRAPH_NONE) return false;
  uint32_t loser = unite(graph, left, right, reason);
  if (loser != EGRAPH_NONE) vec_push(&graph->dirty, loser);
  return loser != EGRAPH_NONE;
}

void egraph_touch(EGraph *graph, uint32_t id) {
  if (id == EGRAPH_NONE) return;
  vec_push(&graph->dirty, graph_find(graph, id));
  graph->changes++;
}

void egraph_subsume(EGraph *graph, uint32_t node) {
  if (node == EGRAPH_NONE) return;
  node = graph_live_twin(graph, node);
  if (graph->nodes.at[node].subsumed) return;
  graph->nodes.at[node].subsumed = true;
  graph->tables.at[graph->nodes.at[node].table].hides_rows = true;
  vec_push(&graph->newly_subsumed, node);
  graph->changes++;
}

void egraph_refresh_analysis(EGraph *graph, uint32_t node) {
  const EgraphOptions *options = &graph->options;
  memset(graph->made_analysis, 0, options->analysis_bytes);
  options->make(options->context, graph, node, graph->made_analysis);
  uint32_t root = graph_find(graph, node);
  if (options->merge(options->context, graph_analysis(graph, root), graph->made_analysis))
    vec_push(&graph->dirty, root);
}

uint32_t egraph_new_id(EGraph *graph, uint32_t table, const uint32_t *original_arguments) {
  uint32_t id = (uint32_t)graph->nodes.count;
  assert(id < ROW_HIDDEN - 1);
  vec_push(&graph->nodes, (Node){.table = table});
  vec_push(&graph->parents, PARENT_ROOT + 1);
  if (graph->options.explain) {
    U32Vec *arguments = &graph->original_arguments;
    uint32_t arity = graph->tables.at[table].signature.arity;
    vec_push(&graph->origins, (Origin){graph->current_rule, (uint32_t)arguments->count});
    vec_reserve(arguments, arguments->count + EGRAPH_MAX_ARITY);
    copy_words(arguments->at + arguments->count, original_arguments, arity);
    arguments->count += arity;
  }
  if (graph->options.analysis_bytes) {
    graph->analyses.count += graph->options.analysis_bytes;
    vec_reserve(&graph->analyses, graph->analyses.count);
    memset(graph_analysis(graph, id), 0, graph->options.analysis_bytes);
  }
  graph->class_count += !table_is_relation(&graph->tables.at[table]);
  return id;
}

void egraph_insert_row(EGraph *graph, Table *table, uint32_t *slot, const uint32_t *row) {
  if (table->live_count == table->slot_room) {
    egraph_rows_grow_hashcons(table);
    slot = table_probe(table, row + ROW_ARGUMENTS);
  }
  copy_words(slot, row, table->width);
  graph->nodes.at[row[ROW_NODE]].place = table_append(table, row);
  table->live_count++;
  graph->live_count++;
}

/* Tries the key as spelled first: rows keep their old classes until the next rebuild. On a miss, `canonical`
 * holds the key that belongs in the returned slot. */
ALWAYS_INLINE uint32_t *probe_both_spellings(const EGraph *graph, const Table *table, const uint32_t *key,
                                             uint32_t *canonical) {
  uint32_t *slot = table_probe(table, key);
  if (slot[ROW_NODE] == ROW_DEAD && graph_canonicalize(graph, table, key, canonical))
    return table_probe(table, canonical);
  return slot;
}

Added egraph_add_beside(EGraph *graph, uint32_t table_id, const uint32_t *key, const uint32_t *arguments,
                        uint32_t partner) {
  Table *table = &graph->tables.at[table_id];
  uint32_t row[ROW_MAX_WIDTH] = {0}, *slot = probe_both_spellings(graph, table, key, row + ROW_ARGUMENTS);
  if (slot[ROW_NODE] != ROW_DEAD) {
    egraph_union(graph, partner, slot[ROW_NODE], EGRAPH_BY_ACTION);
    return (Added){slot[ROW_NODE], slot[ROW_CLASS]};
  }
  if (graph->live_count >= graph->node_limit) {
    graph->refused_node = true;
    return (Added){EGRAPH_NONE, EGRAPH_NONE};
  }
  uint32_t node = row[ROW_NODE] = egraph_new_id(graph, table_id, arguments);
  row[ROW_CLASS] = partner == EGRAPH_NONE ? node : graph_find(graph, partner);
  egraph_insert_row(graph, table, slot, row);
  graph->changes++;
  if (graph->options.analysis_bytes && !table_is_relation(table))
    graph->options.make(graph->options.context, graph, node, graph_analysis(graph, node));
  /* The newest id always loses, and no row names it as a class, so this union leaves nothing to repair. */
  if (partner != EGRAPH_NONE) unite(graph, partner, node, EGRAPH_BY_ACTION);
  return (Added){node, row[ROW_CLASS]};
}

/* False if a class is missing. */
static bool settled_key(const EGraph *graph, const Table *table, const uint32_t *arguments, uint32_t *key) {
  for (uint32_t i = 0; i < table->signature.arity; i++) {
    bool is_class = table_has_class_argument(table, i);
    if (is_class && arguments[i] == EGRAPH_NONE) return false;
    key[i] = is_class ? graph_settled_class(graph, arguments[i]) : arguments[i];
  }
  return true;
}

uint32_t egraph_add(EGraph *graph, uint32_t table_id, const uint32_t *arguments) {
  const Table *table = &graph->tables.at[table_id];
  uint32_t key[EGRAPH_MAX_ARITY] = {0}, original[EGRAPH_MAX_ARITY] = {0};
  if (!settled_key(graph, table, arguments, key)) return EGRAPH_NONE;
  copy_words(original, arguments, table->signature.arity); /* they may be another node's, which can move */
  return egraph_add_beside(graph, table_id, key, original, EGRAPH_NONE).node;
}

uint32_t egraph_lookup(const EGraph *graph, uint32_t table_id, const uint32_t *arguments) {
  const Table *table = &graph->tables.at[table_id];
  uint32_t key[EGRAPH_MAX_ARITY] = {0}, canonical[EGRAPH_MAX_ARITY] = {0};
  if (!settled_key(graph, table, arguments, key)) return EGRAPH_NONE;
  return probe_both_spellings(graph, table, key, canonical)[ROW_NODE];
}
