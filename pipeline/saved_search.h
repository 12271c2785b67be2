/* Saturated e-graphs in the database. A graph's key is all that its search read: the rules, the options, the
 * program's structure and the tiles that were proposed. Names and the data of weights are no part of it. */
#pragma once

#include "rules/search.h"
#include "store/graph.h"

/* The part of a key that is the same for all programs: the version, the rules and the options. */
void saved_search_describe(const SearchOptions *options, Text *key);
/* The key less the tiles. Call it before anything else is added to the pool. */
void saved_search_key(const Ir *ir, const Program *program, const SearchOptions *options, Text *key);

/* Brings a search that has just been opened to saturation: from the store if it can, and into it otherwise.
 * `tile_kind` tells apart sources of tiles that are asked about different contractions. */
bool saved_search_saturate(Store *store, Search *search, const Text *key, const char *tile_kind,
                           const char *label, bool *loaded, Diag *diag);
