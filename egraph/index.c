#include "egraph/index.h"

#include "base/memory.h"
#include <string.h>

enum { FIRST_BUCKET_BITS = 3 };

static void double_buckets(Index *index) {
  Bucket *old = index->buckets;
  size_t old_count = (size_t)1 << index->bucket_bits++;
  index->buckets = NEW(Bucket, 2 * old_count);
  for (size_t i = 0; i < old_count; i++)
    if (old[i].capacity) *index_bucket(index, old[i].key) = old[i];
  free(old);
}

/* The caller gives a new bucket its capacity. */
static Bucket *claim_bucket(Index *index, uint32_t key) {
  Bucket *bucket = index_bucket(index, key);
  if (bucket->capacity) return bucket;
  if (++index->key_count > (1U << index->bucket_bits) / 8 * 5) {
    double_buckets(index);
    bucket = index_bucket(index, key);
  }
  bucket->key = key;
  return bucket;
}

static void sort_all_rows(Index *index, const Table *table) {
  size_t bucket_count = (size_t)1 << index->bucket_bits;
  memset(index->buckets, 0, bucket_count * sizeof(Bucket));
  index->key_count = 0;
  for (uint32_t at = 0; at < table->settled; at++) {
    const uint32_t *row = table_row(table, at);
    if (row[ROW_NODE] != ROW_DEAD) claim_bucket(index, index_row_key(index, row))->capacity++;
  }
  uint32_t total = 0;
  for (size_t i = 0; i < (size_t)1 << index->bucket_bits; i++) {
    if (index->buckets[i].capacity) index->buckets[i].start = total;
    total += index->buckets[i].capacity;
  }
  vec_reserve(&index->rows, total);
  index->rows.count = total;
  for (uint32_t at = 0; at < table->settled; at++) {
    const uint32_t *row = table_row(table, at);
    if (row[ROW_NODE] == ROW_DEAD) continue;
    Bucket *bucket = index_bucket(index, index_row_key(index, row));
    index->rows.at[bucket->start + bucket->count++] = at;
  }
}

/* Moves a full bucket's live rows to the end, with as much room again. */
static void relocate(Index *index, const Table *table, Bucket *bucket) {
  uint32_t start = (uint32_t)index->rows.count, kept = 0;
  vec_reserve(&index->rows, (size_t)start + 2 * (size_t)bucket->count + 1);
  for (uint32_t i = 0; i < bucket->count; i++) {
    uint32_t at = index->rows.at[bucket->start + i];
    if (table_row(table, at)[ROW_NODE] != ROW_DEAD) index->rows.at[start + kept++] = at;
  }
  *bucket = (Bucket){bucket->key, start, kept, 2 * kept + 1};
  index->rows.count += bucket->capacity;
}

static void add_new_rows(Index *index, const Table *table) {
  for (uint32_t at = index->covered; at < table->settled; at++) {
    const uint32_t *row = table_row(table, at);
    if (row[ROW_NODE] == ROW_DEAD) continue;
    Bucket *bucket = claim_bucket(index, index_row_key(index, row));
    if (bucket->count == bucket->capacity) relocate(index, table, bucket);
    index->rows.at[bucket->start + bucket->count++] = at;
  }
}

static Index *existing_index(const Table *table, uint32_t columns) {
  vec_each (index, &table->indexes)
    if ((*index)->columns == columns) return *index;
  return NULL;
}

const Index *egraph_index(Table *table, uint32_t columns) {
  Index *index = existing_index(table, columns);
  if (!index) {
    index = NEW(Index, 1);
    *index = (Index){.columns = columns,
                     .buckets = NEW(Bucket, 1U << FIRST_BUCKET_BITS),
                     .bucket_bits = FIRST_BUCKET_BITS};
    vec_reserve(&index->rows, 1);
    vec_push(&table->indexes, index);
  }
  if (table->settled - index->covered > index->covered / 2)
    sort_all_rows(index, table);
  else
    add_new_rows(index, table);
  index->covered = table->settled;
  return index;
}

uint32_t egraph_index_backlog(const Table *table, uint32_t columns) {
  const Index *index = existing_index(table, columns);
  return table->row_count - (index ? index->covered : 0);
}

void egraph_index_drop_all(Table *table) {
  vec_each (index, &table->indexes) {
    free((*index)->buckets);
    vec_free(&(*index)->rows);
    free(*index);
  }
  vec_free(&table->indexes);
}
