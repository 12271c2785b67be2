/* Saturated e-graphs in the database. A graph's key is all that its search read: the rules, the options, the
 * program's structure and the tiles that were proposed. Names and the data of weights are no part of it. */
#pragma once

#include "rules/search.h"
#include "store/graph.h"

/* The part of a key that is the same for all programs: the version, the rules and the options. */
void saved_search_describe(const SearchOptions *options, Text *key);
/* The key less the tiles. Call it before anything else is added to the pool. */
void saved_search_key(const Ir *ir, const Program *program, const SearchOptions *options, Text *key);

typedef struct {
  Store *store; /* NULL if nothing is to be kept */
  const SearchOptions *options;
  const Text *key;
  const char *label;
  const char *tile_kind; /* tells apart sources of tiles that are asked about different contractions */
  uint64_t tile_source;  /* equal only for sources that give the same answers, which are then not asked */
} SearchKeeping;

/* Brings a search that has just been opened to saturation: from the store if it can, and into it otherwise.
 */
bool saved_search_saturate(const SearchKeeping *keeping, Search *search, bool *loaded, Diag *diag);
