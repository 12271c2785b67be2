/* The two kinds of part that a saved graph is made of. Each is cut into chunks of one row, since a row per
 * node would take longer to write than the graph takes to find, and each has a checksum.
 * All calls run inside a transaction. */
#pragma once

#include "store/database.h"
#include "store/graph.h"

/* The engine's own strings are kept as one more pool. */
#define STRINGS_POOL "egraph.strings"

/* An array of equal records, stored as columns of 32-bit words. */
void parts_save_array(Store *store, int64_t graph, const char *name, StoreBytes records, size_t record_bytes);
/* Returns the records, for the caller to free, or NULL if they are missing or damaged. `item_bytes` must
 * divide their size, and `count` is in such items. */
void *parts_load_array(Store *store, int64_t graph, const char *name, size_t item_bytes, size_t *count);

void parts_save_pool(Store *store, int64_t graph, const StorePool *pool);
/* False if one is damaged. */
bool parts_load_pools(Store *store, int64_t graph, StoredGraph *stored);

/* Loads the row of `graphs` with this id. False if it is damaged. */
bool parts_load_graph(Store *store, int64_t graph, StoredGraph *stored);
