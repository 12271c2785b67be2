/* The SQLite database that outlives a run. Every write is one transaction, so a kill or a full disk loses
 * at most that write. Any number of processes may share a file; a Store serves one thread, and must not be
 * carried across fork. docs/database.md describes the tables. */
#pragma once

#include "base/diag.h"

enum { STORE_FORMAT = 1 };
#define STORE_CACHE_BYTES (UINT64_C(1) << 30)

typedef struct Store Store;

typedef struct {
  const void *data;
  size_t bytes;
} StoreBytes;

typedef struct {
  const char *path;     /* NULL for the user's cache */
  bool must_exist;      /* do not create a named file */
  uint64_t cache_bytes; /* the cap on the user's cache, or 0 for STORE_CACHE_BYTES. Named files have none */
} StoreOptions;

/* NULL on failure. A newer or foreign file is refused untouched. */
Store *store_open(const StoreOptions *options, Diag *diag);
void store_close(Store *store);
const char *store_path(const Store *store);
/* Refuses an output path that would replace the database itself. */
bool store_may_write(const Store *store, const char *path, Diag *diag);

typedef enum { STORE_FAILED, STORE_MISS, STORE_HIT } StoreLookup;

/* Small results, found by a hash of the key and confirmed by its bytes. `kind` keeps their users apart. */

bool store_put_result(Store *store, const char *kind, StoreBytes key, StoreBytes value, Diag *diag);
/* Appends the value. A damaged one is a miss. */
StoreLookup store_get_result(Store *store, const char *kind, StoreBytes key, Text *value, Diag *diag);
