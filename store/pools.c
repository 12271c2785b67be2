/* Pools of byte strings: in memory, and as rows with a run of items and a JSON array of their lengths. */
#include "store/parts.h"
#include <string.h>
#include <xxhash.h>

enum { CHUNK_BYTES = 1 << 14, CHUNK_ITEMS = 2048 };

StorePool *stored_graph_add_pool(StoredGraph *stored, const char *name) {
  vec_push(&stored->pools, (StorePool){.name = name});
  return &vec_last(&stored->pools);
}

void stored_graph_add_interner(StoredGraph *stored, const char *name, const Interner *interner) {
  StorePool *pool = stored_graph_add_pool(stored, name);
  vec_each (entry, &interner->entries) vec_push(&pool->items, (StoreBytes){entry->data, entry->bytes});
}

const StorePool *stored_graph_pool(const StoredGraph *stored, const char *name) {
  vec_each (pool, &stored->pools) {
    if (!strcmp(pool->name, name)) return pool;
  }
  return NULL;
}

StoreBytes stored_graph_item(const StoredGraph *stored, const char *name) {
  const StorePool *pool = stored_graph_pool(stored, name);
  return pool && pool->items.count == 1 ? pool->items.at[0] : (StoreBytes){"", 0};
}

bool stored_graph_fill_interner(const StoredGraph *stored, const char *name, size_t count,
                                Interner *interner) {
  const StorePool *pool = stored_graph_pool(stored, name);
  if (!pool || count > pool->items.count) return false;
  for (size_t i = 0; i < count; i++)
    if (intern(interner, pool->items.at[i].data, pool->items.at[i].bytes) != i) return false;
  return true;
}

static int64_t pool_checksum(const StorePool *pool) {
  uint64_t checksum = pool->items.count;
  vec_each (item, &pool->items) checksum = XXH3_64bits_withSeed(item->data, item->bytes, checksum);
  return (int64_t)checksum;
}

void parts_save_pool(Store *store, int64_t graph, const StorePool *pool) {
  database_run(store, "INSERT INTO graph_parts VALUES (?, ?, 1, ?, 0, ?)", "isii", graph, pool->name,
               (int64_t)pool->items.count, pool_checksum(pool));
  sqlite3_stmt *insert = database_query(store, "INSERT INTO graph_pools VALUES (?, ?, ?, ?, ?)", "");
  Text lengths = {0};
  Text data = {0};
  for (size_t first = 0, end = 0; first < pool->items.count; first = end) {
    lengths.count = data.count = 0;
    for (; end < pool->items.count && end - first < CHUNK_ITEMS && data.count < CHUNK_BYTES; end++) {
      text_printf(&lengths, "%c%zu", end == first ? '[' : ',', pool->items.at[end].bytes);
      text_append(&data, pool->items.at[end].data, pool->items.at[end].bytes);
    }
    text_append(&lengths, "]", 1);
    database_rerun(store, insert, "isisb", graph, pool->name, (int64_t)first, lengths.at,
                   (StoreBytes){data.at, data.count});
  }
  sqlite3_finalize(insert);
  vec_free(&lengths);
  vec_free(&data);
}

static bool load_items(const char *lengths, StoreBytes data, StorePool *pool, Arena *arena) {
  size_t offset = 0;
  while (*lengths == '[' || *lengths == ',') {
    char *rest = NULL;
    size_t bytes = strtoull(lengths + 1, &rest, 10);
    if (bytes > data.bytes - offset) return false;
    vec_push(&pool->items, (StoreBytes){arena_copy(arena, (const char *)data.data + offset, bytes), bytes});
    offset += bytes;
    lengths = rest;
  }
  return true;
}

static bool load_pool(Store *store, int64_t graph, StorePool *pool, Arena *arena) {
  sqlite3_stmt *row = database_query(
      store, "SELECT lengths, data FROM graph_pools WHERE graph = ? AND name = ? ORDER BY first", "is", graph,
      pool->name);
  bool ok = true;
  while (ok && database_next(store, row))
    ok = load_items(database_text(row, 0), database_bytes(row, 1), pool, arena);
  sqlite3_finalize(row);
  return ok;
}

bool parts_load_pools(Store *store, int64_t graph, StoredGraph *stored) {
  sqlite3_stmt *part = database_query(
      store, "SELECT name, checksum FROM graph_parts WHERE graph = ? AND is_pool ORDER BY name", "i", graph);
  bool ok = true;
  while (ok && database_next(store, part)) {
    const char *name = database_text(part, 0);
    StorePool *pool = stored_graph_add_pool(stored, arena_copy(&stored->arena, name, strlen(name)));
    ok =
        load_pool(store, graph, pool, &stored->arena) && pool_checksum(pool) == sqlite3_column_int64(part, 1);
  }
  sqlite3_finalize(part);
  return ok;
}
