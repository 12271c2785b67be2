/* The nodes of one operator: a flat log of rows, and a hashcons whose slots are copies of the live rows.
 *
 * A row is [node, class, arguments...]. Rows below `settled` never change, except to be hidden: one that
 * needs new values is killed and appended again. So a row's position is its age, "new since I last looked" is
 * one number, and the rows below `settled` are a snapshot that holds still while rules add to the table. */
#pragma once

#include "base/vec.h"
#include "egraph/egraph.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { ROW_NODE, ROW_CLASS, ROW_ARGUMENTS, ROW_MAX_WIDTH = ROW_ARGUMENTS + EGRAPH_MAX_ARITY };

/* In the node column. A subsumed row is hidden from rules; so is a dead one, which has all bits set. */
#define ROW_HIDDEN 0x80000000U
#define ROW_DEAD UINT32_MAX

typedef struct Index Index;

typedef struct {
  EgraphSignature signature;
  uint32_t width;
  uint32_t class_columns; /* a bit for each column whose values can be merged */
  uint32_t cost;
  bool unextractable;

  U32Vec cells;
  uint32_t row_count, live_count, settled;
  bool hides_rows; /* some have been subsumed */
  U32Vec marks;    /* row positions held for rules, which move when dead rows are squeezed out */

  uint32_t *slots;                /* linear probing; a free slot reads as a dead row */
  uint32_t slot_count, slot_room; /* it grows before it holds more rows than `slot_room` */

  Vec(Index *) indexes;
  uint64_t scanned_rows; /* by small rebuilds, since indexes last served one */

  /* For planning: an estimate of each column's distinct values, and the row count that outdates it. */
  float distinct[ROW_MAX_WIDTH];
  uint32_t recount_at;
} Table;

/* Leaves the table empty and ready, whatever it held. */
void egraph_rows_clear(Table *table);
void egraph_rows_free(Table *table);
/* Moves the slots. */
void egraph_rows_grow_hashcons(Table *table);
void egraph_rows_release_slot(Table *table, const uint32_t *slot);

ALWAYS_INLINE uint32_t *table_row(const Table *table, uint32_t row) {
  return table->cells.at + (size_t)row * table->width;
}

ALWAYS_INLINE void copy_words(uint32_t *to, const uint32_t *from, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    to[i] = from[i];
    __asm__(""); /* or the compiler calls memmove for these few words */
  }
}

ALWAYS_INLINE uint32_t table_append(Table *table, const uint32_t *row) {
  vec_reserve(&table->cells, table->cells.count + table->width);
  copy_words(table->cells.at + table->cells.count, row, table->width);
  table->cells.count += table->width;
  return table->row_count++;
}

/* Runs a statement with `arity` as a constant for the common arities, so its loops and hashing unroll. */
#define WITH_ARITY(table, ...)                                                                               \
  switch ((table)->signature.arity) {                                                                        \
  case 1: AT_ARITY(1, __VA_ARGS__);                                                                          \
  case 2: AT_ARITY(2, __VA_ARGS__);                                                                          \
  case 3: AT_ARITY(3, __VA_ARGS__);                                                                          \
  default: AT_ARITY((table)->signature.arity, __VA_ARGS__);                                                  \
  }
#define AT_ARITY(value, ...)                                                                                 \
  {                                                                                                          \
    const uint32_t arity = (value);                                                                          \
    __VA_ARGS__;                                                                                             \
  }                                                                                                          \
  break

uint64_t egraph_rows_hash(const uint32_t *key, uint32_t count);

ALWAYS_INLINE uint32_t key_hash(const uint32_t *key, uint32_t arity) {
  return (uint32_t)(__builtin_constant_p(arity) ? XXH3_64bits(key, arity * sizeof *key)
                                                : egraph_rows_hash(key, arity));
}

ALWAYS_INLINE uint32_t table_home(const Table *table, uint32_t hash) {
  return (uint32_t)((uint64_t)hash * table->slot_count >> 32);
}

ALWAYS_INLINE uint32_t table_after(const Table *table, uint32_t position) {
  return position + 1 == table->slot_count ? 0 : position + 1;
}

ALWAYS_INLINE uint32_t *table_slot_at(const Table *table, uint32_t position, uint32_t arity) {
  return table->slots + (size_t)position * (ROW_ARGUMENTS + arity);
}

/* The slot that holds the key, or else the free one where it belongs. */
ALWAYS_INLINE uint32_t *table_probe_hashed(const Table *table, uint32_t hash, const uint32_t *key,
                                           uint32_t arity) {
  for (uint32_t position = table_home(table, hash);; position = table_after(table, position)) {
    uint32_t *slot = table_slot_at(table, position, arity), difference = 0;
    for (uint32_t i = 0; i < arity; i++) difference |= slot[ROW_ARGUMENTS + i] ^ key[i];
    if (!difference || slot[ROW_NODE] == ROW_DEAD) return slot;
  }
}

static inline uint32_t *table_probe(const Table *table, const uint32_t *key) {
  WITH_ARITY(table, return table_probe_hashed(table, key_hash(key, arity), key, arity));
}

/* A probe often runs on past the home slot, and so into the next cache line. */
ALWAYS_INLINE void table_prefetch_hashed(const Table *table, uint32_t hash, uint32_t arity) {
  const char *home = (const char *)table_slot_at(table, table_home(table, hash), arity);
  __builtin_prefetch(home);
  __builtin_prefetch(home + 47);
}

ALWAYS_INLINE void table_prefetch(const Table *table, const uint32_t *key) {
  WITH_ARITY(table, table_prefetch_hashed(table, key_hash(key, arity), arity));
}
