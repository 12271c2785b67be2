/* The settled rows of a table, grouped by their values in some columns. An index is made when first asked
 * for, by counting sort, and afterwards catches up with only the rows that have settled since. */
#pragma once

#include "egraph/table.h"

/* Rows in rising order. Some may have died, and over several columns some may only share the key's hash. */
typedef struct {
  uint32_t key, start, count, capacity;
} Bucket;

struct Index {
  uint32_t columns; /* a bit for each */
  uint32_t covered; /* the rows below this */
  Bucket *buckets;  /* linear probing; a free one has no capacity */
  uint32_t bucket_bits, key_count;
  U32Vec rows;
};

/* Valid and unchanged until the table's next rebuild. */
const Index *egraph_index(Table *table, uint32_t columns);
/* How many of the table's rows the index has yet to take in. */
uint32_t egraph_index_backlog(const Table *table, uint32_t columns);
void egraph_index_drop_all(Table *table);

/* Folds the next column's value into a key, which starts at zero. One column's key is its value. */
ALWAYS_INLINE uint32_t index_key_with(uint32_t key, uint32_t value) { return key * 0x9E3779B1U + value; }

ALWAYS_INLINE uint32_t index_row_key(const Index *index, const uint32_t *row) {
  uint32_t key = 0;
  for (uint32_t left = index->columns; left; left &= left - 1)
    key = index_key_with(key, row[__builtin_ctz(left)]);
  return key;
}

ALWAYS_INLINE Bucket *index_bucket(const Index *index, uint32_t key) {
  uint32_t mask = (1U << index->bucket_bits) - 1;
  for (uint32_t position = (uint32_t)(key * 0x9E3779B97F4A7C15U >> (64 - index->bucket_bits));; position++) {
    Bucket *bucket = &index->buckets[position & mask];
    if (bucket->key == key || !bucket->capacity) return bucket;
  }
}
