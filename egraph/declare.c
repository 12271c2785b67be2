/* Names, and the sorts, tables and primitives that they stand for. */
#include "egraph/graph.h"

#include <assert.h>
#include <string.h>

static const Meaning no_meaning = {EGRAPH_NONE, EGRAPH_NONE, EGRAPH_NONE, EGRAPH_NONE, EGRAPH_NONE};

Meaning *egraph_meaning(EGraph *graph, const char *name, size_t bytes, uint32_t *id) {
  *id = intern(&graph->names, name, bytes);
  if (*id == graph->meanings.count) vec_push(&graph->meanings, no_meaning);
  return &graph->meanings.at[*id];
}

static Meaning known_meaning(const EGraph *graph, const char *name) {
  uint32_t id = 0;
  return intern_find(&graph->names, name, strlen(name), &id) ? graph->meanings.at[id] : no_meaning;
}

static uint32_t declare_sort(EGraph *graph, const char *name, bool has_classes) {
  uint32_t id = 0;
  Meaning *meaning = egraph_meaning(graph, name, strlen(name), &id);
  if (meaning->sort != EGRAPH_NONE) return EGRAPH_NONE;
  meaning->sort = (uint32_t)graph->sorts.count;
  vec_push(&graph->sorts, (Sort){intern_data(&graph->names, id), has_classes});
  return meaning->sort;
}

uint32_t egraph_declare_opaque_sort(EGraph *graph, const char *name) {
  return declare_sort(graph, name, false);
}
uint32_t egraph_declare_class_sort(EGraph *graph, const char *name) {
  return declare_sort(graph, name, true);
}
uint32_t egraph_find_sort(const EGraph *graph, const char *name) { return known_meaning(graph, name).sort; }
const char *egraph_sort_name(const EGraph *graph, uint32_t sort) { return graph->sorts.at[sort].name; }

bool egraph_is_class_sort(const EGraph *graph, uint32_t sort) {
  return sort < graph->sorts.count && graph->sorts.at[sort].has_classes;
}

/* Tables and primitives are called alike, so they share their names. NULL if this one is taken. */
static Meaning *claim_function_name(EGraph *graph, EgraphSignature *signature) {
  assert(signature->arity <= EGRAPH_MAX_ARITY);
  uint32_t id = 0;
  Meaning *meaning = egraph_meaning(graph, signature->name, strlen(signature->name), &id);
  signature->name = intern_data(&graph->names, id);
  return meaning->table == EGRAPH_NONE && meaning->primitive == EGRAPH_NONE ? meaning : NULL;
}

uint32_t egraph_declare_table(EGraph *graph, const EgraphSignature *signature) {
  assert(signature->result == EGRAPH_NONE || egraph_is_class_sort(graph, signature->result));
  Table table = {.signature = *signature, .width = ROW_ARGUMENTS + signature->arity, .cost = 1};
  Meaning *meaning = claim_function_name(graph, &table.signature);
  if (!meaning) return EGRAPH_NONE;
  if (!table_is_relation(&table)) table.class_columns = 1U << ROW_CLASS;
  for (uint32_t i = 0; i < signature->arity; i++)
    if (egraph_is_class_sort(graph, signature->arguments[i]))
      table.class_columns |= 1U << (ROW_ARGUMENTS + i);
  egraph_rows_clear(&table);
  meaning->table = (uint32_t)graph->tables.count;
  vec_push(&graph->tables, table);
  return meaning->table;
}

bool egraph_declare_primitive(EGraph *graph, const EgraphSignature *signature, EgraphPrimitive *function,
                              void *context) {
  Primitive primitive = {.signature = *signature, .function = function, .context = context};
  Meaning *meaning = claim_function_name(graph, &primitive.signature);
  if (!meaning) return false;
  meaning->primitive = (uint32_t)graph->primitives.count;
  vec_push(&graph->primitives, primitive);
  return true;
}

uint32_t egraph_find_table(const EGraph *graph, const char *name) { return known_meaning(graph, name).table; }
uint32_t egraph_table_count(const EGraph *graph) { return (uint32_t)graph->tables.count; }

const EgraphSignature *egraph_table_signature(const EGraph *graph, uint32_t table) {
  return &graph->tables.at[table].signature;
}

uint32_t egraph_find_ruleset(const EGraph *graph, const char *name) {
  return known_meaning(graph, name).ruleset;
}
uint32_t egraph_rule_count(const EGraph *graph) { return (uint32_t)graph->rules.count; }
const EgraphRule *egraph_rule(const EGraph *graph, uint32_t rule) { return &graph->rules.at[rule].about; }
void egraph_enable_rule(EGraph *graph, uint32_t rule, bool enabled) {
  graph->rules.at[rule].about.enabled = enabled;
}
