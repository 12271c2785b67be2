#include "egraph/table.h"

#include "base/memory.h"
#include "egraph/index.h"
#include <malloc.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_SLOTS = 8, MANY_SLOTS = 1 << 20, HUGE_PAGE_BYTES = 2 << 20, PAGE_BYTES = 4096 };

uint64_t egraph_rows_hash(const uint32_t *key, uint32_t count) {
  return XXH3_64bits(key, count * sizeof *key);
}

/* Probes land anywhere, so on small pages most of them would also miss the TLB. The advice covers whole
 * pages, since a mapping that it split could no longer be grown without a copy. */
static void prefer_huge_pages(char *block, size_t bytes) {
  size_t before = (uintptr_t)block % PAGE_BYTES;
  if (bytes >= HUGE_PAGE_BYTES)
    (void)madvise(block - before, before + malloc_usable_size(block), MADV_HUGEPAGE);
}

/* A small hashcons is kept sparse for speed, and a large one dense for memory. */
static void add_free_slots(Table *table, uint32_t count) {
  size_t slot_bytes = table->width * sizeof(uint32_t), old_bytes = table->slot_count * slot_bytes;
  table->slot_count += count;
  table->slot_room = table->slot_count < MANY_SLOTS ? table->slot_count / 2 : table->slot_count / 10 * 7;
  table->slots = memory_resize(table->slots, table->slot_count, slot_bytes);
  prefer_huge_pages((char *)table->slots, table->slot_count * slot_bytes);
  memset((char *)table->slots + old_bytes, 0xFF, count * slot_bytes);
}

void egraph_rows_clear(Table *table) {
  egraph_index_drop_all(table);
  vec_free(&table->cells);
  table->slot_count = 0;
  add_free_slots(table, FIRST_SLOTS);
  vec_each (mark, &table->marks) *mark = 0;
  table->row_count = table->live_count = table->settled = table->recount_at = 0;
  table->scanned_rows = 0;
  table->hides_rows = false;
}

void egraph_rows_free(Table *table) {
  egraph_index_drop_all(table);
  vec_free(&table->cells);
  vec_free(&table->marks);
  free(table->slots);
}

/* Homes rise with the hash, so nearly every slot moves up. Going down from the top, the hashcons thus grows
 * in place and in memory order. The few that would move down or wrap around wait in `strays`. */
ALWAYS_INLINE void spread_slots(Table *table, uint32_t old_count, U32Vec *strays, uint32_t arity) {
  for (uint32_t from = old_count; from--;) {
    uint32_t *slot = table_slot_at(table, from, arity);
    if (slot[ROW_NODE] == ROW_DEAD) continue;
    uint32_t to = table_home(table, key_hash(slot + ROW_ARGUMENTS, arity));
    while (to > from && table_slot_at(table, to, arity)[ROW_NODE] != ROW_DEAD) to = table_after(table, to);
    if (to > from)
      copy_words(table_slot_at(table, to, arity), slot, ROW_ARGUMENTS + arity);
    else
      for (uint32_t i = 0; i < ROW_ARGUMENTS + arity; i++) vec_push(strays, slot[i]);
    slot[ROW_NODE] = ROW_DEAD;
  }
}

void egraph_rows_grow_hashcons(Table *table) {
  uint32_t old_count = table->slot_count;
  U32Vec strays = {0};
  add_free_slots(table, old_count < MANY_SLOTS ? old_count : old_count / 2);
  WITH_ARITY(table, spread_slots(table, old_count, &strays, arity));
  for (size_t at = 0; at < strays.count; at += table->width)
    copy_words(table_probe(table, strays.at + at + ROW_ARGUMENTS), strays.at + at, table->width);
  vec_free(&strays);
}

/* Closes the gap with later slots of the same run, so that probes need no tombstones. */
ALWAYS_INLINE void release_slot(Table *table, const uint32_t *slot, uint32_t arity) {
  uint32_t gap = (uint32_t)((size_t)(slot - table->slots) / (ROW_ARGUMENTS + arity));
  for (uint32_t position = table_after(table, gap);; position = table_after(table, position)) {
    const uint32_t *later = table_slot_at(table, position, arity);
    if (later[ROW_NODE] == ROW_DEAD) break;
    /* Unsigned differences order distances correctly across the wrap. */
    if (position - table_home(table, key_hash(later + ROW_ARGUMENTS, arity)) < position - gap) continue;
    copy_words(table_slot_at(table, gap, arity), later, ROW_ARGUMENTS + arity);
    gap = position;
  }
  table_slot_at(table, gap, arity)[ROW_NODE] = ROW_DEAD;
}

void egraph_rows_release_slot(Table *table, const uint32_t *slot) {
  WITH_ARITY(table, release_slot(table, slot, arity));
}
