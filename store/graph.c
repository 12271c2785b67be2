#include "store/graph.h"

#include "egraph/rules.h"
#include "store/parts.h"
#include <string.h>

void stored_graph_free(StoredGraph *stored) {
  vec_each (pool, &stored->pools) vec_free(&pool->items);
  vec_free(&stored->pools);
  egraph_image_free(&stored->image);
  arena_free(&stored->arena);
  *stored = (StoredGraph){0};
}

static void save_operators(Store *store, int64_t id, const EGraph *graph) {
  sqlite3_stmt *insert =
      database_query(store, "INSERT INTO graph_operators VALUES (?, ?, ?, ?, ?, '[' || ? || ']', ?)", "");
  Text sorts = {0};
  for (uint32_t table = 0; table < egraph_table_count(graph); table++) {
    const EgraphSignature *signature = egraph_table_signature(graph, table);
    int64_t class_arguments = 0;
    sorts.count = 0;
    for (uint32_t i = 0; i < signature->arity; i++) {
      text_printf(&sorts, "%s\"%s\"", i ? "," : "", egraph_sort_name(graph, signature->arguments[i]));
      if (egraph_is_class_sort(graph, signature->arguments[i])) class_arguments |= INT64_C(1) << i;
    }
    const char *result = signature->result == EGRAPH_NONE ? NULL : egraph_sort_name(graph, signature->result);
    database_rerun(store, insert, "iisiiss", id, (int64_t)table, signature->name, (int64_t)signature->arity,
                   class_arguments, text_string(&sorts), result);
  }
  vec_free(&sorts);
  sqlite3_finalize(insert);
}

static void save_rules(Store *store, int64_t id, const EGraph *graph) {
  sqlite3_stmt *insert = database_query(store, "INSERT INTO graph_rules VALUES (?, ?, ?, ?)", "");
  for (uint32_t number = 0; number < egraph_rule_count(graph); number++) {
    const EgraphRule *rule = egraph_rule(graph, number);
    database_rerun(store, insert, "iisi", id, (int64_t)number, rule->name, (int64_t)rule->reversed);
  }
  sqlite3_finalize(insert);
}

static void save_strings(Store *store, int64_t id, const Text *strings) {
  StorePool pool = {.name = STRINGS_POOL};
  for (size_t at = 0; at < strings->count; at += vec_last(&pool.items).bytes + 1)
    vec_push(&pool.items, (StoreBytes){strings->at + at, strlen(strings->at + at)});
  parts_save_pool(store, id, &pool);
  vec_free(&pool.items);
}

/* The image's vectors whose items are their records. */
#define PLAIN_ARRAYS(X) X(nodes) X(arguments) X(unions) X(integers) X(applications)

static void save_image(Store *store, int64_t id, const EgraphImage *image) {
#define X(field)                                                                                             \
  parts_save_array(store, id, #field,                                                                        \
                   (StoreBytes){image->field.at, image->field.count * sizeof *image->field.at},              \
                   sizeof *image->field.at);
  PLAIN_ARRAYS(X)
#undef X
  size_t classes = 0;
  for (size_t node = 0; node < image->nodes.count; node++) classes += image->nodes.at[node].class_id == node;
  parts_save_array(store, id, "analyses", (StoreBytes){image->analyses.at, image->analyses.count},
                   classes ? image->analyses.count / classes : 0);
  save_strings(store, id, &image->strings);
}

bool store_save_graph(Store *store, const StoredGraph *stored, const EGraph *graph, Diag *diag) {
  EgraphImage image = {0};
  if (!stored->image.nodes.count) egraph_save(graph, &image);
  StoreHash hash = store_hash(stored->key);
  database_begin(store, DATABASE_WRITE);
  database_run(store, "DELETE FROM graphs WHERE hash = ?", "s", hash.hex);
  int64_t id =
      database_run(store, "INSERT INTO graphs VALUES (NULL, ?, ?, ?, ?, unixepoch(), ?) RETURNING id",
                   "ssiib", hash.hex, stored->label ? stored->label : "", (int64_t)egraph_node_count(graph),
                   (int64_t)egraph_class_count(graph), stored->key);
  save_operators(store, id, graph);
  save_rules(store, id, graph);
  save_image(store, id, stored->image.nodes.count ? &stored->image : &image);
  vec_each (pool, &stored->pools) parts_save_pool(store, id, pool);
  if (store->cap_bytes) store_evict(store, store->cap_bytes);
  egraph_image_free(&image);
  return database_end(store, "save the e-graph", diag);
}

static bool load_image(Store *store, int64_t id, StoredGraph *stored) {
  EgraphImage *image = &stored->image;
  bool complete = true;
#define X(field)                                                                                             \
  image->field.at = parts_load_array(store, id, #field, sizeof *image->field.at, &image->field.count);       \
  image->field.capacity = image->field.count;                                                                \
  complete &= image->field.at != NULL;
  PLAIN_ARRAYS(X)
  X(analyses)
#undef X
  const StorePool *strings = stored_graph_pool(stored, STRINGS_POOL);
  if (!strings) return false;
  vec_each (item, &strings->items) text_append(&image->strings, item->data, item->bytes + 1);
  return complete;
}

bool parts_load_graph(Store *store, int64_t graph, StoredGraph *stored) {
  sqlite3_stmt *row = database_query(store, "SELECT key, label, hash FROM graphs WHERE id = ?", "i", graph);
  bool ok = database_next(store, row);
  if (ok) {
    StoreBytes key = database_bytes(row, 0);
    const char *label = database_text(row, 1);
    stored->key = (StoreBytes){arena_copy(&stored->arena, key.data, key.bytes), key.bytes};
    stored->label = arena_copy(&stored->arena, label, strlen(label));
    ok = !strcmp(store_hash(key).hex, database_text(row, 2));
  }
  sqlite3_finalize(row);
  return ok && parts_load_pools(store, graph, stored) && load_image(store, graph, stored);
}

StoreLookup store_load_graph(Store *store, StoreBytes key, StoredGraph *stored, Diag *diag) {
  StoreHash hash = store_hash(key);
  database_begin(store, DATABASE_READ);
  int64_t id = database_run(store, "SELECT id FROM graphs WHERE hash = ? AND key = ?", "sb", hash.hex, key);
  int64_t used = database_run(store, "SELECT used FROM graphs WHERE id = ?", "i", id);
  bool hit = parts_load_graph(store, id, stored);
  if (!database_end(store, "load the e-graph", diag)) return STORE_FAILED;
  if (hit) database_touch(store, "graphs", id, used);
  return hit ? STORE_HIT : STORE_MISS;
}

bool store_load_named_graph(Store *store, const char *name, const char *telling, StoredGraph *stored,
                            Diag *diag) {
  database_begin(store, DATABASE_READ);
  int64_t matches =
      database_run(store,
                   "SELECT count(DISTINCT coalesce(checksum, hash)) FROM graphs LEFT JOIN graph_parts "
                   "ON graph = id AND name = ?2 WHERE " GRAPH_IS_NAMED,
                   "ss", name, telling);
  int64_t id = database_run(store, "SELECT id FROM graphs WHERE " GRAPH_IS_NAMED, "s", name);
  bool intact = matches == 1 && parts_load_graph(store, id, stored);
  if (!database_end(store, "load the e-graph", diag)) return false;
  if (!matches) return diag_error(diag, store->path, "no e-graph is named '%s'; see 'packsat db list'", name);
  if (matches > 1)
    return diag_error(diag, store->path,
                      "%lld e-graphs are named '%s'; give the hash of one from 'packsat db list'",
                      (long long)matches, name);
  return intact || diag_error(diag, store->path, "the e-graph '%s' is damaged", name);
}
