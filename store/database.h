/* What the files of store/ share: the connection, and statements that remember the first failure.
 *
 * Between database_begin and database_end, a failed statement makes all later ones do nothing, so a job
 * reads as a plain list of statements and is judged once, at its end. */
#pragma once

#include "store/store.h"
#include <sqlite3.h>

struct Store {
  sqlite3 *connection;
  char *path;
  uint64_t cap_bytes; /* 0 for none */
  Text failure;
};

typedef struct {
  char hex[33];
} StoreHash;
StoreHash store_hash(StoreBytes bytes);

typedef enum { DATABASE_READ, DATABASE_WRITE } DatabaseAccess;
void database_begin(Store *store, DatabaseAccess access);
/* Commits, or rolls back and reports "cannot `job`". */
bool database_end(Store *store, const char *job, Diag *diag);
static inline bool database_failed(const Store *store) { return store->failure.count > 0; }
void database_fail(Store *store, const char *reason);
/* Reports and forgets the failure of statements run outside a transaction. */
bool database_report(Store *store, const char *job, Diag *diag);

/* `types` has a letter for each parameter: i int64_t, d double, s string, b StoreBytes. They are not copied.
 * The statement is NULL after a failure, which the other calls accept. */
sqlite3_stmt *database_query(Store *store, const char *sql, const char *types, ...);
/* Runs a prepared statement to its end with new parameters. */
void database_rerun(Store *store, sqlite3_stmt *statement, const char *types, ...);
bool database_next(Store *store, sqlite3_stmt *statement);
/* Runs one statement, and returns the first column of its first row, or 0. */
int64_t database_run(Store *store, const char *sql, const char *types, ...);
void database_script(Store *store, const char *sql);

/* Neither gives NULL. */
const char *database_text(sqlite3_stmt *statement, int column);
StoreBytes database_bytes(sqlite3_stmt *statement, int column);

/* Marks a row of `graphs` or `results` as recently used, if the file can be written. */
void database_touch(Store *store, const char *table, int64_t row, int64_t last_used);

bool store_is_file(const Store *store, const char *path);

/* The statements that make an empty database of the current format. */
void schema_create(Store *store);
/* Within a write: drops the least valuable rows until the data fits. */
void store_evict(Store *store, uint64_t bytes);

/* Ends an insertion into `measurements`. The outcome does not depend on the order of arrival. */
#define KEEP_SHORTER_TIME                                                                                    \
  "ON CONFLICT DO UPDATE SET seconds = min(seconds, excluded.seconds), "                                     \
  "spread = min(spread, excluded.spread)"

/* Whether a row of `graphs` has the label, or a hash that starts with the text, in parameter 1. */
#define GRAPH_IS_NAMED "(label = ?1 OR (?1 <> '' AND substr(hash, 1, length(?1)) = ?1))"
