#include "base/intern.h"

#include "base/memory.h"
#include <string.h>
#include <xxhash.h>

static uint32_t *find_slot(const Interner *table, const void *data, size_t bytes, uint32_t hash) {
  for (uint32_t at = hash;; at++) {
    uint32_t *slot = &table->slots[at & table->slot_mask];
    if (!*slot) return slot;
    const InternEntry *entry = &table->entries.at[*slot - 1];
    if (entry->hash == hash && entry->bytes == bytes && (!bytes || !memcmp(entry->data, data, bytes)))
      return slot;
  }
}

static void grow(Interner *table) {
  free(table->slots);
  table->slot_mask = table->slot_mask ? 2 * table->slot_mask + 1 : 63;
  table->slots = NEW(uint32_t, (size_t)table->slot_mask + 1);
  for (uint32_t id = 0; id < table->entries.count; id++) {
    uint32_t at = table->entries.at[id].hash;
    while (table->slots[at & table->slot_mask]) at++;
    table->slots[at & table->slot_mask] = id + 1;
  }
}

uint32_t intern(Interner *table, const void *data, size_t bytes) {
  if (2 * table->entries.count >= table->slot_mask) grow(table);
  uint32_t hash = (uint32_t)XXH3_64bits(data, bytes);
  uint32_t *slot = find_slot(table, data, bytes, hash);
  if (!*slot) {
    vec_push(&table->entries, (InternEntry){arena_copy(&table->arena, data, bytes), (uint32_t)bytes, hash});
    *slot = intern_count(table);
  }
  return *slot - 1;
}

bool intern_find(const Interner *table, const void *data, size_t bytes, uint32_t *id) {
  if (!table->slots) return false;
  uint32_t slot = *find_slot(table, data, bytes, (uint32_t)XXH3_64bits(data, bytes));
  if (slot) *id = slot - 1;
  return slot != 0;
}

void intern_free(Interner *table) {
  arena_free(&table->arena);
  vec_free(&table->entries);
  free(table->slots);
  *table = (Interner){0};
}
