/* The block that a saved graph grew from, and the options that it grew under. With them the graph can be
 * extracted, or grown again, when its source is gone. */
#pragma once

#include "rules/search.h"
#include "store/graph.h"

enum { SAVED_POOL_COUNT = 6 };
/* Graphs of one block under one set of options agree in this pool, whatever their tiles. */
#define SAVED_SETTINGS_POOL "settings"

/* The interners of an Ir, and the names of the pools that hold them. */
Interner *saved_interner(const Ir *ir, size_t number);
const char *saved_pool_name(size_t number);

/* Appends the program as words. */
void saved_list_program(const Ir *ir, const Program *program, U32Vec *words);

/* Adds a pool of one item, which is copied. */
void saved_add_item(StoredGraph *stored, const char *name, const void *data, size_t bytes);
/* Adds the block's pools. Call it before the search adds to the Ir. */
void saved_block_write(StoredGraph *stored, const Search *search, const SearchOptions *options,
                       const Text *key);

/* It points into itself and into the stored graph. */
typedef struct {
  Ir ir;
  Program program; /* its constants have no data */
  SearchOptions options;
  bool had_extra_rules;
  Strings disabled;
  Symbols symbols;
  const int64_t *symbol_values; /* by size */
  size_t symbol_count;
} SavedBlock;

/* False if a pool is missing or malformed. Free the block in any case. */
bool saved_block_read(const StoredGraph *stored, SavedBlock *block);
void saved_block_free(SavedBlock *block);
