#include "store/database.h"

#include <string.h>

bool store_put_result(Store *store, const char *kind, StoreBytes key, StoreBytes value, Diag *diag) {
  StoreHash hash = store_hash(key);
  StoreHash checksum = store_hash(value);
  database_begin(store, DATABASE_WRITE);
  database_run(store,
               "INSERT OR REPLACE INTO results(kind, hash, used, checksum, key, value) "
               "VALUES (?, ?, unixepoch(), ?, ?, ?)",
               "sssbb", kind, hash.hex, checksum.hex, key, value);
  if (store->cap_bytes) store_evict(store, store->cap_bytes);
  return database_end(store, "save a result", diag);
}

StoreLookup store_get_result(Store *store, const char *kind, StoreBytes key, Text *value, Diag *diag) {
  StoreHash hash = store_hash(key);
  sqlite3_stmt *row = database_query(
      store, "SELECT id, used, checksum, value FROM results WHERE kind = ? AND hash = ? AND key = ?", "ssb",
      kind, hash.hex, key);
  bool hit =
      database_next(store, row) && !strcmp(store_hash(database_bytes(row, 3)).hex, database_text(row, 2));
  int64_t id = 0;
  int64_t used = 0;
  if (hit) {
    id = sqlite3_column_int64(row, 0);
    used = sqlite3_column_int64(row, 1);
    StoreBytes found = database_bytes(row, 3);
    text_append(value, found.data, found.bytes);
  }
  sqlite3_finalize(row);
  if (!database_report(store, "read a result", diag)) return STORE_FAILED;
  if (hit) database_touch(store, "results", id, used);
  return hit ? STORE_HIT : STORE_MISS;
}
