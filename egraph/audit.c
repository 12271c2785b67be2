/* The invariants of a rebuilt graph, checked the slow and obvious way. */
#include "base/memory.h"
#include "egraph/graph.h"
#include "egraph/index.h"
#include <string.h>

static const char *audit_row(const EGraph *graph, const Table *table, uint32_t at) {
  const uint32_t *row = table_row(table, at);
  uint32_t node = row[ROW_NODE] & ~ROW_HIDDEN, canonical[EGRAPH_MAX_ARITY];
  Node entry = graph->nodes.at[node];
  if (entry.dead || entry.place != at || &graph->tables.at[entry.table] != table)
    return "a node does not point at its row";
  if (entry.subsumed != (row[ROW_NODE] != node)) return "a row and its node disagree on being subsumed";
  if (row[ROW_CLASS] != graph_find(graph, node)) return "a row holds the wrong class";
  if (graph_canonicalize(graph, table, row + ROW_ARGUMENTS, canonical)) return "an argument is not canonical";
  const uint32_t *slot = table_probe(table, row + ROW_ARGUMENTS);
  if (slot[ROW_NODE] != node || slot[ROW_CLASS] != row[ROW_CLASS]) return "the hashcons does not hold a row";
  return NULL;
}

static const char *audit_index(const Table *table, const Index *index) {
  uint32_t expected = 0, found = 0;
  for (uint32_t at = 0; at < index->covered; at++) expected += table_row(table, at)[ROW_NODE] != ROW_DEAD;
  for (const Bucket *bucket = index->buckets; bucket != index->buckets + (1U << index->bucket_bits);
       bucket++) {
    const uint32_t *rows = index->rows.at + bucket->start;
    for (uint32_t i = 0; i < bucket->count; i++) {
      const uint32_t *row = table_row(table, rows[i]);
      if (i && rows[i - 1] >= rows[i]) return "an index lists rows out of order";
      if (index_bucket(index, index_row_key(index, row)) != bucket)
        return "an index files a row under the wrong key";
      found += row[ROW_NODE] != ROW_DEAD;
    }
  }
  return found == expected ? NULL : "an index lacks a row";
}

static const char *audit_table(const EGraph *graph, const Table *table) {
  const char *broken = table->settled == table->row_count ? NULL : "a table has unsettled rows";
  uint32_t rows = 0, slots = 0;
  for (uint32_t at = 0; at < table->row_count && !broken; at++) {
    if (table_row(table, at)[ROW_NODE] == ROW_DEAD) continue;
    rows++;
    broken = audit_row(graph, table, at);
  }
  vec_each (index, &table->indexes)
    if (!broken) broken = audit_index(table, *index);
  if (broken) return broken;
  for (size_t at = 0; at < table->slot_count; at++) slots += table->slots[at * table->width] != ROW_DEAD;
  return rows == table->live_count && slots == rows ? NULL : "a table's counts are wrong";
}

/* Making a node's value again must teach its class nothing. */
static bool analysis_is_settled(const EGraph *graph, uint32_t node) {
  const EgraphOptions *options = &graph->options;
  if (!options->analysis_bytes) return true;
  void *made = memory_zeroed(options->analysis_bytes, 1);
  options->make(options->context, graph, node, made);
  memcpy(graph->made_analysis, egraph_analysis(graph, node), options->analysis_bytes);
  bool changed = options->merge(options->context, graph->made_analysis, made);
  free(made);
  return !changed;
}

static const char *audit_nodes(const EGraph *graph) {
  uint32_t live = 0, classes = 0;
  for (uint32_t id = 0; id < graph->nodes.count; id++) {
    Node node = graph->nodes.at[id];
    live += !node.dead;
    if (table_is_relation(&graph->tables.at[node.table])) continue;
    classes += graph_find(graph, id) == id;
    if (graph_settled_class(graph, id) != graph_find(graph, id)) return "a dead node is apart from its twin";
    if (!node.dead && !analysis_is_settled(graph, id)) return "an analysis has not reached its fixed point";
  }
  return live == graph->live_count && classes == graph->class_count ? NULL : "the graph's counts are wrong";
}

const char *egraph_audit(const EGraph *graph) {
  const char *broken = graph->dirty.count ? "unions await a rebuild" : NULL;
  vec_each (table, &graph->tables)
    if (!broken) broken = audit_table(graph, table);
  return broken ? broken : audit_nodes(graph);
}
