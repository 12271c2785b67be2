/* Finding damage, and making room. */
#include "base/memory.h"
#include "store/parts.h"
#include "store/upkeep.h"
#include <string.h>

static uint64_t used_bytes(Store *store) {
  return (uint64_t)database_run(store,
                                "SELECT (page_count - freelist_count) * page_size "
                                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                                "");
}

void store_evict(Store *store, uint64_t bytes) {
  /* From the cheapest to make again to the dearest. */
  static const char *const evictions[] = {
      "DELETE FROM graphs WHERE id = (SELECT id FROM graphs ORDER BY used, id LIMIT 1) RETURNING 1",
      "DELETE FROM results WHERE id IN (SELECT id FROM results ORDER BY used, id LIMIT 8) RETURNING 1",
      "DELETE FROM machines WHERE id = (SELECT id FROM machines ORDER BY used, id LIMIT 1) RETURNING 1",
  };
  for (size_t i = 0; i < COUNT_OF(evictions); i++)
    while (used_bytes(store) > bytes && database_run(store, evictions[i], "")) {
    }
}

typedef struct {
  Vec(int64_t) graphs, results;
} Damage;

static Damage find_damage(Store *store) {
  Damage damage = {0};
  sqlite3_stmt *row = database_query(store, "SELECT id FROM graphs", "");
  while (database_next(store, row)) {
    StoredGraph stored = {0};
    int64_t id = sqlite3_column_int64(row, 0);
    if (!parts_load_graph(store, id, &stored)) vec_push(&damage.graphs, id);
    stored_graph_free(&stored);
  }
  sqlite3_finalize(row);
  row = database_query(store, "SELECT id, hash, key, checksum, value FROM results", "");
  while (database_next(store, row))
    if (strcmp(database_text(row, 1), store_hash(database_bytes(row, 2)).hex) != 0 ||
        strcmp(database_text(row, 3), store_hash(database_bytes(row, 4)).hex) != 0)
      vec_push(&damage.results, sqlite3_column_int64(row, 0));
  sqlite3_finalize(row);
  return damage;
}

static void damage_free(Damage *damage) {
  vec_free(&damage->graphs);
  vec_free(&damage->results);
}

bool store_check(Store *store, Diag *diag) {
  size_t earlier_errors = diag->messages.count;
  database_begin(store, DATABASE_READ);
  sqlite3_stmt *fault = database_query(
      store,
      "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok' "
      "UNION ALL SELECT DISTINCT 'rows of ' || \"table\" || ' have no owner' FROM pragma_foreign_key_check "
      "UNION ALL SELECT 'the model of machine ' || machine || ' is not JSON' FROM models WHERE NOT "
      "json_valid(json) "
      "UNION ALL SELECT 'the features of ' || signature || ' are not JSON' FROM measurements "
      "WHERE NOT json_valid(features)",
      "");
  while (database_next(store, fault)) diag_error(diag, store->path, "%s", database_text(fault, 0));
  sqlite3_finalize(fault);
  Damage damage = find_damage(store);
  if (database_end(store, "check the database", diag)) {
    static const char advice[] = "is damaged; 'packsat db prune' removes it";
    vec_each (id, &damage.graphs) diag_error(diag, store->path, "e-graph %lld %s", (long long)*id, advice);
    vec_each (id, &damage.results) diag_error(diag, store->path, "result %lld %s", (long long)*id, advice);
  }
  damage_free(&damage);
  return diag->messages.count == earlier_errors;
}

typedef struct {
  long long graphs, results, measurements;
} Census;

static Census take_census(Store *store) {
  return (Census){database_run(store, "SELECT count(*) FROM graphs", ""),
                  database_run(store, "SELECT count(*) FROM results", ""),
                  database_run(store, "SELECT count(*) FROM measurements", "")};
}

bool store_prune(Store *store, const StorePrune *limits, Text *summary, Diag *diag) {
  database_begin(store, DATABASE_WRITE);
  Census before = take_census(store);
  double seconds = limits->max_age_days * 24 * 60 * 60;
  database_run(store, "DELETE FROM graphs WHERE unixepoch() - used >= ?", "d", seconds);
  database_run(store, "DELETE FROM results WHERE unixepoch() - used >= ?", "d", seconds);
  Damage damage = find_damage(store);
  vec_each (id, &damage.graphs) database_run(store, "DELETE FROM graphs WHERE id = ?", "i", *id);
  vec_each (id, &damage.results) database_run(store, "DELETE FROM results WHERE id = ?", "i", *id);
  damage_free(&damage);
  store_evict(store, store->cap_bytes && store->cap_bytes < limits->max_bytes ? store->cap_bytes
                                                                              : limits->max_bytes);
  database_script(store, "PRAGMA incremental_vacuum");
  Census after = take_census(store);
  text_printf(summary, "Dropped %lld e-graphs, %lld results and %lld measurements; %.1f MB remain\n",
              before.graphs - after.graphs, before.results - after.results,
              before.measurements - after.measurements, (double)used_bytes(store) / 1e6);
  return database_end(store, "prune the database", diag);
}
