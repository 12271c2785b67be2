#include "egraph/table.h"

#include "base/memory.h"
#include "egraph/index.h"
#include <string.h>
#include <sys/mman.h>

enum { FIRST_SLOT_BITS = 3, HUGE_PAGE_BYTES = 2 << 20, PAGE_BYTES = 4096 };

uint64_t egraph_rows_hash(const uint32_t *key, uint32_t count) {
  return XXH3_64bits(key, count * sizeof *key);
}

/* Probes land anywhere, so on small pages most of them would also miss the TLB. */
static void prefer_huge_pages(void *block, size_t bytes) {
  if (bytes < HUGE_PAGE_BYTES) return;
  size_t skipped = -(uintptr_t)block % PAGE_BYTES;
  (void)madvise((char *)block + skipped, bytes - skipped, MADV_HUGEPAGE);
}

static void allocate_slots(Table *table, uint32_t bits) {
  size_t words = ((size_t)1 << bits) * table->width;
  table->slots = memory_resize(NULL, words, sizeof(uint32_t));
  prefer_huge_pages(table->slots, words * sizeof(uint32_t));
  memset(table->slots, 0xFF, words * sizeof(uint32_t));
  table->slot_mask = (uint32_t)(((size_t)1 << bits) - 1);
  table->slot_shift = 64 - bits;
}

void egraph_rows_clear(Table *table) {
  egraph_index_drop_all(table);
  vec_free(&table->cells);
  free(table->slots);
  allocate_slots(table, FIRST_SLOT_BITS);
  vec_each (mark, &table->marks) *mark = 0;
  table->row_count = table->live_count = table->settled = table->recount_at = 0;
  table->scanned_rows = 0;
}

void egraph_rows_free(Table *table) {
  egraph_index_drop_all(table);
  vec_free(&table->cells);
  vec_free(&table->marks);
  free(table->slots);
}

bool egraph_rows_reserve_slot(Table *table) {
  size_t slot_count = (size_t)table->slot_mask + 1;
  if (table->live_count < slot_count / 8 * 5) return false;
  /* A slot's home is the top of its hash, so both arrays are walked in order. */
  uint32_t *old = table->slots;
  allocate_slots(table, 64 - table->slot_shift + 1);
  for (const uint32_t *slot = old; slot != old + slot_count * table->width; slot += table->width)
    if (slot[ROW_NODE] != ROW_DEAD) copy_words(table_probe(table, slot + ROW_ARGUMENTS), slot, table->width);
  free(old);
  return true;
}

/* Closes the gap with later slots of the same run, so that probes need no tombstones. */
ALWAYS_INLINE void release_slot(Table *table, const uint32_t *slot, uint32_t arity) {
  uint32_t mask = table->slot_mask, gap = (uint32_t)((size_t)(slot - table->slots) / (ROW_ARGUMENTS + arity));
  for (uint32_t position = (gap + 1) & mask;; position = (position + 1) & mask) {
    const uint32_t *later = table_slot_at(table, position, arity);
    if (later[ROW_NODE] == ROW_DEAD) break;
    uint32_t home = table_home(table, later + ROW_ARGUMENTS, arity);
    if (((position - home) & mask) < ((position - gap) & mask)) continue;
    copy_words(table_slot_at(table, gap, arity), later, ROW_ARGUMENTS + arity);
    gap = position;
  }
  table_slot_at(table, gap, arity)[ROW_NODE] = ROW_DEAD;
}

void egraph_rows_release_slot(Table *table, const uint32_t *slot) {
  WITH_ARITY(table, release_slot(table, slot, arity));
}
