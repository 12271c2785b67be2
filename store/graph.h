/* Saved e-graphs, found by a hash of the key and confirmed by its bytes. */
#pragma once

#include "base/intern.h"
#include "egraph/image.h"
#include "store/store.h"

/* Numbered byte strings that give meaning to a graph's opaque values. */
typedef struct {
  const char *name;
  Vec(StoreBytes) items;
} StorePool;

/* A zeroed one is empty. It owns its vectors, and after loading also the bytes that they point to. */
typedef struct {
  StoreBytes key;
  const char *label; /* for people, such as the file and function that it came from */
  Vec(StorePool) pools;
  EgraphImage image; /* filled by loading; if it is empty, saving takes it from the graph */
  Arena arena;
} StoredGraph;

/* These borrow the name and the bytes. The pointer is valid until the next pool is added. */
StorePool *stored_graph_add_pool(StoredGraph *stored, const char *name);
void stored_graph_add_interner(StoredGraph *stored, const char *name, const Interner *interner);
/* NULL if there is none. Loaded items are aligned to 8 bytes and followed by a zero byte. */
const StorePool *stored_graph_pool(const StoredGraph *stored, const char *name);
/* The item of a pool that has just one; otherwise no bytes. */
StoreBytes stored_graph_item(const StoredGraph *stored, const char *name);
/* Interns a pool's first items. False unless each gets its old number, as it does in an empty interner or in
 * one that holds the first of them. */
bool stored_graph_fill_interner(const StoredGraph *stored, const char *name, size_t count,
                                Interner *interner);
void stored_graph_free(StoredGraph *stored);

/* Replaces any graph with the same key. `graph` must be rebuilt. */
bool store_save_graph(Store *store, const StoredGraph *stored, const EGraph *graph, Diag *diag);
/* Fills a zeroed `stored`, which is to be freed in any case. A damaged graph is a miss. */
StoreLookup store_load_graph(Store *store, StoreBytes key, StoredGraph *stored, Diag *diag);
/* The same for a graph that a user names by its label or the start of its hash. A miss is an error. So are
 * several matches, unless they agree in the pool `telling`, which may be NULL. */
bool store_load_named_graph(Store *store, const char *name, const char *telling, StoredGraph *stored,
                            Diag *diag);
