/* Rows are matched by what they mean, never by id, and copied through a second connection so that the
 * source is judged like any database that is opened. */
#include "base/memory.h"
#include "store/parts.h"
#include "store/upkeep.h"

typedef struct {
  Store *into, *from;
} Merge;

/* Runs `insert` with the columns of `row` from the second on, and with `owner` as parameter 1 if that is
 * not 0. Returns what it returns, or 0. */
static int64_t copy_row(Store *into, sqlite3_stmt *insert, sqlite3_stmt *row, int64_t owner) {
  if (database_failed(into)) return 0;
  if (owner) sqlite3_bind_int64(insert, 1, owner);
  for (int column = 1; column < sqlite3_column_count(row); column++)
    sqlite3_bind_value(insert, column + 1, sqlite3_column_value(row, column));
  int64_t returned = database_next(into, insert) ? sqlite3_column_int64(insert, 0) : 0;
  sqlite3_reset(insert);
  return returned;
}

/* Copies the rows that `select` gives for the owner `from_id`, and gives them to `into_id`. */
static void copy_owned(const Merge *merge, const char *select, const char *sql, int64_t from_id,
                       int64_t into_id) {
  sqlite3_stmt *row = database_query(merge->from, select, "i", from_id);
  sqlite3_stmt *insert = database_query(merge->into, sql, "");
  while (database_next(merge->from, row)) copy_row(merge->into, insert, row, into_id);
  sqlite3_finalize(insert);
  sqlite3_finalize(row);
}

static void merge_machines(const Merge *merge) {
  sqlite3_stmt *row = database_query(merge->from, "SELECT * FROM machines", "");
  sqlite3_stmt *insert =
      database_query(merge->into,
                     "INSERT INTO machines VALUES (?, ?, ?, ?) "
                     "ON CONFLICT DO UPDATE SET used = max(used, excluded.used) RETURNING id",
                     "");
  while (database_next(merge->from, row)) {
    int64_t from_id = sqlite3_column_int64(row, 0);
    int64_t into_id = copy_row(merge->into, insert, row, 0);
    copy_owned(merge, "SELECT * FROM measurements WHERE machine = ?",
               "INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?) " KEEP_SHORTER_TIME, from_id, into_id);
    copy_owned(merge, "SELECT * FROM models WHERE machine = ?",
               "INSERT INTO models VALUES (?, ?, ?) ON CONFLICT DO UPDATE "
               "SET samples = excluded.samples, json = excluded.json "
               "WHERE (excluded.samples, excluded.json) > (samples, json)",
               from_id, into_id);
  }
  sqlite3_finalize(insert);
  sqlite3_finalize(row);
}

static void merge_graphs(const Merge *merge) {
  static const char *const parts[][2] = {
      {"SELECT * FROM graph_operators WHERE graph = ?", "INSERT INTO graph_operators VALUES (?,?,?,?,?,?,?)"},
      {"SELECT * FROM graph_rules WHERE graph = ?", "INSERT INTO graph_rules VALUES (?,?,?,?)"},
      {"SELECT * FROM graph_parts WHERE graph = ?", "INSERT INTO graph_parts VALUES (?,?,?,?,?,?)"},
      {"SELECT * FROM graph_columns WHERE graph = ?", "INSERT INTO graph_columns VALUES (?,?,?,?,?,?,?,?,?)"},
      {"SELECT * FROM graph_pools WHERE graph = ?", "INSERT INTO graph_pools VALUES (?,?,?,?,?)"},
  };
  sqlite3_stmt *row = database_query(merge->from, "SELECT * FROM graphs", "");
  sqlite3_stmt *insert = database_query(
      merge->into, "INSERT INTO graphs VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id", "");
  while (database_next(merge->from, row)) {
    int64_t into_id = copy_row(merge->into, insert, row, 0);
    for (size_t i = 0; into_id && i < COUNT_OF(parts); i++)
      copy_owned(merge, parts[i][0], parts[i][1], sqlite3_column_int64(row, 0), into_id);
  }
  sqlite3_finalize(insert);
  sqlite3_finalize(row);
}

static bool copy_all(const Merge *merge, Diag *diag) {
  database_begin(merge->from, DATABASE_READ);
  database_begin(merge->into, DATABASE_WRITE);
  merge_machines(merge);
  merge_graphs(merge);
  copy_owned(merge, "SELECT * FROM results WHERE id > ?",
             "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", 0, 0);
  if (!database_end(merge->from, "read the database", diag)) database_fail(merge->into, "nothing was copied");
  if (merge->into->cap_bytes) store_evict(merge->into, merge->into->cap_bytes);
  return database_end(merge->into, "merge", diag);
}

bool store_merge(Store *store, const char *path, Diag *diag) {
  if (store_is_file(store, path)) return true;
  Merge merge = {store, store_open(&(StoreOptions){.path = path, .must_exist = true}, diag)};
  bool ok = merge.from && store_check(merge.from, diag) && copy_all(&merge, diag);
  store_close(merge.from);
  return ok;
}
