/* Reading nodes, counts and cursors. */
#include "egraph/graph.h"
#include "egraph/index.h"

uint32_t egraph_find(const EGraph *graph, uint32_t id) { return graph_find(graph, id); }
const void *egraph_analysis(const EGraph *graph, uint32_t id) {
  return graph_analysis(graph, graph_find(graph, id));
}
uint32_t egraph_id_count(const EGraph *graph) { return (uint32_t)graph->nodes.count; }
uint32_t egraph_node_count(const EGraph *graph) { return graph->live_count; }
uint32_t egraph_class_count(const EGraph *graph) { return graph->class_count; }
uint32_t egraph_table_size(const EGraph *graph, uint32_t table) { return graph->tables.at[table].live_count; }

EgraphNode egraph_node(const EGraph *graph, uint32_t node) {
  uint32_t twin = graph_live_twin(graph, node);
  Node entry = graph->nodes.at[twin];
  const Table *table = &graph->tables.at[entry.table];
  EgraphNode result = {.table = entry.table,
                       .class_id = graph_find(graph, node),
                       .live = twin == node,
                       .subsumed = entry.subsumed};
  graph_canonicalize(graph, table, table_row(table, entry.place) + ROW_ARGUMENTS, result.arguments);
  return result;
}

EgraphCursor egraph_table_nodes(const EGraph *graph, uint32_t table) {
  return (EgraphCursor){.table = table, .end = graph->tables.at[table].row_count, .lone_node = EGRAPH_NONE};
}

static void open_bucket(const EGraph *graph, EgraphCursor *cursor) {
  Table *table = &graph->tables.at[cursor->table];
  const Index *index = egraph_index(table, 1U << cursor->column);
  const Bucket *bucket = index_bucket(index, cursor->value);
  cursor->rows = index->rows.at + bucket->start;
  cursor->position = 0;
  cursor->end = bucket->count;
}

EgraphCursor egraph_class_nodes(const EGraph *graph, uint32_t id, uint32_t table) {
  EgraphCursor cursor = {
      .column = ROW_CLASS, .value = graph_settled_class(graph, id), .lone_node = EGRAPH_NONE};
  if (cursor.value >= graph->settled_ids) {
    if (table == EGRAPH_ANY || table == graph->nodes.at[id].table) cursor.lone_node = id;
    return cursor;
  }
  cursor.table = table == EGRAPH_ANY ? 0 : table;
  cursor.end_table = table == EGRAPH_ANY ? egraph_table_count(graph) : 0;
  open_bucket(graph, &cursor);
  return cursor;
}

EgraphCursor egraph_argument_nodes(const EGraph *graph, uint32_t table, uint32_t argument, uint32_t value) {
  if (table_has_class_argument(&graph->tables.at[table], argument)) value = graph_settled_class(graph, value);
  EgraphCursor cursor = {
      .table = table, .column = ROW_ARGUMENTS + argument, .value = value, .lone_node = EGRAPH_NONE};
  open_bucket(graph, &cursor);
  return cursor;
}

static bool open_next_table(const EGraph *graph, EgraphCursor *cursor) {
  while (cursor->table + 1 < cursor->end_table) {
    const Table *table = &graph->tables.at[++cursor->table];
    uint32_t sort = graph->tables.at[graph->nodes.at[cursor->value].table].signature.result;
    if (!table->settled || table->signature.result != sort) continue;
    open_bucket(graph, cursor);
    return true;
  }
  return false;
}

bool egraph_next(const EGraph *graph, EgraphCursor *cursor) {
  if (cursor->lone_node != EGRAPH_NONE) {
    cursor->node = cursor->lone_node;
    cursor->lone_node = EGRAPH_NONE;
    return true;
  }
  do {
    while (cursor->position < cursor->end) {
      uint32_t row = cursor->rows ? cursor->rows[cursor->position] : cursor->position;
      cursor->position++;
      uint32_t node = table_row(&graph->tables.at[cursor->table], row)[ROW_NODE];
      if (node == ROW_DEAD) continue;
      cursor->node = node & ~ROW_HIDDEN;
      return true;
    }
  } while (open_next_table(graph, cursor));
  return false;
}
