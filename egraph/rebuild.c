/* Restoring congruence. Each round repairs the rows that name an id made dirty in the round before. */
#include "egraph/graph.h"
#include "egraph/index.h"
#include <assert.h>

enum {
  /* What finding one dirty id in one index costs, and what indexing one row costs, in rows scanned. */
  LOOKUP_COST = 8,
  INDEXING_COST = 8,
  PREFETCH_DISTANCE = 12,
};

typedef struct {
  EGraph *graph;
  U32Vec ids, rows;
} Round;

static bool is_dirty(const uint64_t *bits, uint32_t id) { return bits[id / 64] >> (id % 64) & 1; }

static void scan_for_rows(Round *round, const Table *table) {
  const uint64_t *bits = round->graph->dirty_bits.at;
  for (uint32_t at = 0; at < table->row_count; at++) {
    const uint32_t *row = table_row(table, at);
    bool dirty = false;
    for (uint32_t left = table->class_columns; left; left &= left - 1)
      dirty |= is_dirty(bits, row[__builtin_ctz(left)]);
    if (dirty && row[ROW_NODE] != ROW_DEAD) vec_push(&round->rows, at);
  }
}

/* A row may come up twice, but it is settled, so its first repair kills it. */
static void look_up_rows(Round *round, Table *table) {
  table->settled = table->row_count;
  table->scanned_rows = 0;
  for (uint32_t left = table->class_columns; left; left &= left - 1) {
    const Index *index = egraph_index(table, left & -left);
    vec_each (id, &round->ids) {
      const Bucket *bucket = index_bucket(index, *id);
      for (uint32_t i = 0; i < bucket->count; i++) vec_push(&round->rows, index->rows.at[bucket->start + i]);
    }
  }
}

/* Few dirty ids are best looked up, but the indexes may be far behind. Scanning until that has cost as much
 * as catching up would keeps the total within twice the better choice. */
static void find_rows(Round *round, Table *table) {
  round->rows.count = 0;
  if (round->ids.count * LOOKUP_COST < table->row_count) {
    uint64_t backlog = 0;
    for (uint32_t left = table->class_columns; left; left &= left - 1)
      backlog += egraph_index_backlog(table, left & -left);
    table->scanned_rows += table->row_count;
    if (table->scanned_rows >= backlog * INDEXING_COST) {
      look_up_rows(round, table);
      return;
    }
  }
  scan_for_rows(round, table);
}

static void retire(EGraph *graph, Table *table, uint32_t node, uint32_t twin) {
  if (!table_is_relation(table)) egraph_union(graph, twin, node, EGRAPH_BY_CONGRUENCE);
  if (graph->nodes.at[node].subsumed) egraph_subsume(graph, twin);
  graph->nodes.at[node].dead = true;
  graph->nodes.at[node].place = twin;
  table->live_count--;
  graph->live_count--;
}

static void repair_row(EGraph *graph, Table *table, uint32_t at) {
  uint32_t *row = table_row(table, at), repaired[ROW_MAX_WIDTH] = {0};
  if (row[ROW_NODE] == ROW_DEAD) return;
  uint32_t node = row[ROW_NODE] & ~ROW_HIDDEN, *slot = table_probe(table, row + ROW_ARGUMENTS);
  if (graph_canonicalize(graph, table, row + ROW_ARGUMENTS, repaired + ROW_ARGUMENTS)) {
    egraph_rows_release_slot(table, slot);
    slot = table_probe(table, repaired + ROW_ARGUMENTS);
    if (slot[ROW_NODE] != ROW_DEAD) {
      retire(graph, table, node, slot[ROW_NODE]);
      row[ROW_NODE] = ROW_DEAD;
      return;
    }
  }
  repaired[ROW_NODE] = node;
  repaired[ROW_CLASS] = graph_find(graph, row[ROW_CLASS]);
  copy_words(slot, repaired, table->width);
  repaired[ROW_NODE] = row[ROW_NODE];
  if (at < table->settled) {
    row[ROW_NODE] = ROW_DEAD;
    graph->nodes.at[node].place = table_append(table, repaired);
  } else {
    copy_words(row, repaired, table->width);
  }
  if (graph->options.analysis_bytes && !table_is_relation(table)) egraph_refresh_analysis(graph, node);
}

static void prefetch_repair(const EGraph *graph, const Table *table, uint32_t at) {
  const uint32_t *key = table_row(table, at) + ROW_ARGUMENTS;
  uint32_t canonical[EGRAPH_MAX_ARITY];
  table_prefetch(table, key);
  if (graph_canonicalize(graph, table, key, canonical)) table_prefetch(table, canonical);
}

static void repair_table(Round *round, Table *table) {
  find_rows(round, table);
  for (size_t i = 0; i < round->rows.count; i++) {
    if (i + PREFETCH_DISTANCE < round->rows.count)
      prefetch_repair(round->graph, table, round->rows.at[i + PREFETCH_DISTANCE]);
    repair_row(round->graph, table, round->rows.at[i]);
  }
}

static void run_round(Round *round) {
  EGraph *graph = round->graph;
  uint64_t *bits = graph->dirty_bits.at;
  round->ids.count = 0;
  vec_each (id, &graph->dirty) {
    if (!is_dirty(bits, *id)) vec_push(&round->ids, *id);
    bits[*id / 64] |= (uint64_t)1 << (*id % 64);
  }
  graph->dirty.count = 0;
  vec_each (table, &graph->tables)
    if (table->class_columns && table->live_count) repair_table(round, table);
  vec_each (id, &round->ids) bits[*id / 64] = 0;
}

static uint32_t next_mark_after(const Table *table, uint32_t at) {
  uint32_t next = table->row_count;
  vec_each (mark, &table->marks)
    if (*mark > at && *mark < next) next = *mark;
  return next;
}

static void squeeze_out_dead_rows(EGraph *graph, Table *table) {
  uint32_t kept = 0;
  for (uint32_t at = 0; at < table->row_count;) {
    for (uint32_t end = next_mark_after(table, at); at < end; at++) {
      const uint32_t *row = table_row(table, at);
      if (row[ROW_NODE] == ROW_DEAD) continue;
      graph->nodes.at[row[ROW_NODE] & ~ROW_HIDDEN].place = kept;
      copy_words(table_row(table, kept++), row, table->width);
    }
    vec_each (mark, &table->marks)
      if (*mark == at) *mark = kept;
  }
  table->row_count = kept;
  table->cells.count = (size_t)kept * table->width;
  table->recount_at = 0;
  table->scanned_rows = 0;
  egraph_index_drop_all(table);
}

void egraph_rebuild(EGraph *graph) {
  while (graph->dirty_bits.count * 64 < graph->nodes.count) vec_push(&graph->dirty_bits, 0);
  Round round = {.graph = graph};
  while (graph->dirty.count) run_round(&round);
  vec_free(&round.ids);
  vec_free(&round.rows);
  vec_each (node, &graph->newly_subsumed) graph_row(graph, *node)[ROW_NODE] |= ROW_HIDDEN;
  graph->newly_subsumed.count = 0;
  vec_each (table, &graph->tables) {
    if (table->row_count - table->live_count > table->live_count / 4) squeeze_out_dead_rows(graph, table);
    table->settled = table->row_count;
  }
  graph->settled_ids = (uint32_t)graph->nodes.count;
  assert(!graph->options.audit || !egraph_audit(graph));
}
