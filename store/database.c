#include "store/database.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

StoreHash store_hash(StoreBytes bytes) {
  XXH128_hash_t value = XXH3_128bits(bytes.data, bytes.bytes);
  StoreHash hash;
  (void)snprintf(hash.hex, sizeof hash.hex, "%016" PRIx64 "%016" PRIx64, value.high64, value.low64);
  return hash;
}

void database_fail(Store *store, const char *reason) {
  if (!database_failed(store)) text_printf(&store->failure, "%s", reason);
}

static void expect_ok(Store *store, int status) {
  if (status == SQLITE_CORRUPT) database_fail(store, "the file is damaged; remove it to start afresh");
  if (status != SQLITE_OK) database_fail(store, sqlite3_errmsg(store->connection));
}

void database_script(Store *store, const char *sql) {
  if (!database_failed(store)) expect_ok(store, sqlite3_exec(store->connection, sql, NULL, NULL, NULL));
}

void database_begin(Store *store, DatabaseAccess access) {
  database_script(store, access == DATABASE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool database_report(Store *store, const char *job, Diag *diag) {
  if (!database_failed(store)) return true;
  diag_error(diag, store->path, "cannot %s: %s", job, text_string(&store->failure));
  store->failure.count = 0;
  return false;
}

bool database_end(Store *store, const char *job, Diag *diag) {
  database_script(store, "COMMIT");
  if (!sqlite3_get_autocommit(store->connection))
    sqlite3_exec(store->connection, "ROLLBACK", NULL, NULL, NULL);
  return database_report(store, job, diag);
}

static int bind_one(sqlite3_stmt *statement, int number, char type, va_list *arguments) {
  if (type == 'i') return sqlite3_bind_int64(statement, number, va_arg(*arguments, int64_t));
  if (type == 'd') return sqlite3_bind_double(statement, number, va_arg(*arguments, double));
  if (type == 's') return sqlite3_bind_text(statement, number, va_arg(*arguments, const char *), -1, NULL);
  StoreBytes blob = va_arg(*arguments, StoreBytes);
  return sqlite3_bind_blob64(statement, number, blob.bytes ? blob.data : "", blob.bytes, NULL);
}

static void bind_all(Store *store, sqlite3_stmt *statement, const char *types, va_list *arguments) {
  for (int i = 0; types[i] && !database_failed(store); i++)
    expect_ok(store, bind_one(statement, i + 1, types[i], arguments));
}

static sqlite3_stmt *prepare(Store *store, const char *sql) {
  sqlite3_stmt *statement = NULL;
  if (!database_failed(store))
    expect_ok(store, sqlite3_prepare_v2(store->connection, sql, -1, &statement, NULL));
  return statement;
}

sqlite3_stmt *database_query(Store *store, const char *sql, const char *types, ...) {
  sqlite3_stmt *statement = prepare(store, sql);
  va_list arguments;
  va_start(arguments, types);
  bind_all(store, statement, types, &arguments);
  va_end(arguments);
  return statement;
}

bool database_next(Store *store, sqlite3_stmt *statement) {
  if (database_failed(store)) return false;
  int status = sqlite3_step(statement);
  if (status != SQLITE_ROW && status != SQLITE_DONE) expect_ok(store, status);
  return status == SQLITE_ROW;
}

static int64_t run_to_end(Store *store, sqlite3_stmt *statement) {
  if (!database_next(store, statement)) return 0;
  int64_t first = sqlite3_column_int64(statement, 0);
  while (database_next(store, statement)) {
  }
  return first;
}

void database_rerun(Store *store, sqlite3_stmt *statement, const char *types, ...) {
  va_list arguments;
  va_start(arguments, types);
  bind_all(store, statement, types, &arguments);
  va_end(arguments);
  run_to_end(store, statement);
  sqlite3_reset(statement);
}

int64_t database_run(Store *store, const char *sql, const char *types, ...) {
  sqlite3_stmt *statement = prepare(store, sql);
  va_list arguments;
  va_start(arguments, types);
  bind_all(store, statement, types, &arguments);
  va_end(arguments);
  int64_t first = run_to_end(store, statement);
  sqlite3_finalize(statement);
  return first;
}

const char *database_text(sqlite3_stmt *statement, int column) {
  const unsigned char *text = sqlite3_column_text(statement, column);
  return text ? (const char *)text : "";
}

StoreBytes database_bytes(sqlite3_stmt *statement, int column) {
  const void *data = sqlite3_column_blob(statement, column);
  return data ? (StoreBytes){data, (size_t)sqlite3_column_bytes(statement, column)} : (StoreBytes){"", 0};
}

void database_touch(Store *store, const char *table, int64_t row, int64_t last_used) {
  /* A coarse clock keeps repeated reads from being writes. */
  enum { RESOLUTION_SECONDS = 600 };
  if (time(NULL) - last_used < RESOLUTION_SECONDS) return;
  char *sql = sqlite3_mprintf("UPDATE %s SET used = unixepoch() WHERE id = %lld", table, (long long)row);
  sqlite3_exec(store->connection, sql, NULL, NULL, NULL);
  sqlite3_free(sql);
}
