/* Gives each distinct byte string a dense id, in order of first arrival. A zeroed table is empty.
 * The table owns stable, zero-terminated, 8-byte-aligned copies. Structs must have no padding bytes. */
#pragma once

#include "base/arena.h"
#include <stdbool.h>

typedef struct {
  const void *data;
  uint32_t bytes, hash;
} InternEntry;

typedef struct {
  Arena arena;
  Vec(InternEntry) entries;
  uint32_t *slots; /* id + 1, or 0 where free */
  uint32_t slot_mask;
} Interner;

uint32_t intern(Interner *table, const void *data, size_t bytes);
bool intern_find(const Interner *table, const void *data, size_t bytes, uint32_t *id);
void intern_free(Interner *table);

static inline uint32_t intern_count(const Interner *table) { return (uint32_t)table->entries.count; }
static inline const void *intern_data(const Interner *table, uint32_t id) {
  return table->entries.at[id].data;
}
static inline size_t intern_bytes(const Interner *table, uint32_t id) { return table->entries.at[id].bytes; }
