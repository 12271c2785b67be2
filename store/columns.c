/* Word `i` of a column is base + step * i + a little-endian number of `width` bytes, modulo 2^32. Ids lie
 * near their own position and most other words are small or constant, so few bytes remain. */
#include "base/memory.h"
#include "store/parts.h"
#include <string.h>
#include <xxhash.h>

enum { CHUNK_RECORDS = 2048 /* the view graph_cells counts this far */, WORD_BYTES = 4 };
enum { MAX_RECORD_BYTES = 1 << 12 };
#define MAX_ARRAY_BYTES (INT64_C(1) << 32)

typedef struct {
  uint32_t first, count, base, step, width;
} Chunk;

static size_t words_in(size_t record_bytes) { return (record_bytes + WORD_BYTES - 1) / WORD_BYTES; }

/* Copies one word of each record. The last word of a record may be short. */
static void copy_words(char *to, size_t to_stride, const char *from, size_t from_stride, size_t count,
                       size_t bytes_left) {
  if (bytes_left >= WORD_BYTES) {
    for (size_t i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, WORD_BYTES);
  } else {
    for (size_t i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, bytes_left);
  }
}

/* Words are compared as signed, which puts "none" next to zero. */
static Chunk fit_chunk(const uint32_t *words, uint32_t first, uint32_t count, uint32_t step) {
  int32_t low = INT32_MAX;
  int32_t high = INT32_MIN;
  for (uint32_t i = 0; i < count; i++) {
    int32_t rest = (int32_t)(words[i] - step * (first + i));
    low = rest < low ? rest : low;
    high = rest > high ? rest : high;
  }
  uint32_t width = 0;
  for (uint32_t range = (uint32_t)high - (uint32_t)low; range; range >>= 8) width++;
  return (Chunk){first, count, (uint32_t)low, step, width};
}

static Chunk encode(const uint32_t *words, uint32_t first, uint32_t count, unsigned char *packed) {
  Chunk chunk = fit_chunk(words, first, count, 0);
  Chunk rising = chunk.width ? fit_chunk(words, first, count, 1) : chunk;
  if (rising.width < chunk.width) chunk = rising;
  for (uint32_t byte = 0; byte < chunk.width; byte++)
    for (uint32_t i = 0; i < count; i++)
      packed[i * chunk.width + byte] = (words[i] - chunk.base - chunk.step * (first + i)) >> 8 * byte;
  return chunk;
}

static void decode(const Chunk *chunk, const unsigned char *packed, uint32_t *words) {
  for (uint32_t i = 0; i < chunk->count; i++) words[i] = chunk->base + chunk->step * (chunk->first + i);
  for (uint32_t byte = 0; byte < chunk->width; byte++)
    for (uint32_t i = 0; i < chunk->count; i++)
      words[i] += (uint32_t)packed[i * chunk->width + byte] << 8 * byte;
}

void parts_save_array(Store *store, int64_t graph, const char *name, StoreBytes records,
                      size_t record_bytes) {
  size_t total = records.bytes ? records.bytes / record_bytes : 0;
  database_run(store, "INSERT INTO graph_parts VALUES (?, ?, 0, ?, ?, ?)", "isiii", graph, name,
               (int64_t)total, (int64_t)record_bytes, (int64_t)XXH3_64bits(records.data, records.bytes));
  sqlite3_stmt *insert = database_query(store, "INSERT INTO graph_columns VALUES (?,?,?,?,?,?,?,?,?)", "");
  unsigned char packed[CHUNK_RECORDS * WORD_BYTES];
  for (size_t first = 0; first < total; first += CHUNK_RECORDS) {
    size_t count = total - first < CHUNK_RECORDS ? total - first : CHUNK_RECORDS;
    for (size_t word = 0; word < words_in(record_bytes); word++) {
      uint32_t words[CHUNK_RECORDS] = {0};
      copy_words((char *)words, WORD_BYTES,
                 (const char *)records.data + first * record_bytes + word * WORD_BYTES, record_bytes, count,
                 record_bytes - word * WORD_BYTES);
      Chunk chunk = encode(words, first, count, packed);
      database_rerun(store, insert, "isiiiiiib", graph, name, (int64_t)first, (int64_t)word, (int64_t)count,
                     (int64_t)(int32_t)chunk.base, (int64_t)chunk.step, (int64_t)chunk.width,
                     (StoreBytes){packed, count * chunk.width});
    }
  }
  sqlite3_finalize(insert);
}

static bool load_chunk(sqlite3_stmt *row, char *records, size_t total, size_t record_bytes) {
  Chunk chunk = {sqlite3_column_int(row, 0), sqlite3_column_int(row, 1), sqlite3_column_int(row, 2),
                 sqlite3_column_int(row, 3), sqlite3_column_int(row, 4)};
  size_t word = (uint32_t)sqlite3_column_int(row, 5);
  StoreBytes packed = database_bytes(row, 6);
  if (chunk.count > CHUNK_RECORDS || (size_t)chunk.first + chunk.count > total || chunk.width > WORD_BYTES ||
      word >= words_in(record_bytes) || packed.bytes != (size_t)chunk.count * chunk.width)
    return false;
  uint32_t words[CHUNK_RECORDS];
  decode(&chunk, packed.data, words);
  copy_words(records + chunk.first * record_bytes + word * WORD_BYTES, record_bytes, (const char *)words,
             WORD_BYTES, chunk.count, record_bytes - word * WORD_BYTES);
  return true;
}

static bool load_chunks(Store *store, int64_t graph, const char *name, char *records, size_t total,
                        size_t record_bytes) {
  sqlite3_stmt *row = database_query(store,
                                     "SELECT first, count, base, step, width, word, data FROM graph_columns "
                                     "WHERE graph = ? AND name = ?",
                                     "is", graph, name);
  bool ok = true;
  while (ok && database_next(store, row)) ok = load_chunk(row, records, total, record_bytes);
  sqlite3_finalize(row);
  return ok;
}

void *parts_load_array(Store *store, int64_t graph, const char *name, size_t item_bytes, size_t *count) {
  /* The chunks must account for the size before it is believed. */
  sqlite3_stmt *part = database_query(
      store,
      "SELECT count, record_bytes, checksum FROM graph_parts p WHERE graph = ?1 AND NOT is_pool "
      "AND name = ?2 AND record_bytes BETWEEN 0 AND ?3 AND count BETWEEN 0 AND ?4 / max(record_bytes, 1) "
      "AND (count + ?5 - 1) / ?5 * ((record_bytes + 3) / 4) = "
      "(SELECT count(*) FROM graph_columns WHERE graph = ?1 AND name = ?2)",
      "isiii", graph, name, (int64_t)MAX_RECORD_BYTES, MAX_ARRAY_BYTES, (int64_t)CHUNK_RECORDS);
  char *records = NULL;
  if (database_next(store, part)) {
    size_t total = (size_t)sqlite3_column_int64(part, 0);
    size_t record_bytes = (size_t)sqlite3_column_int64(part, 1);
    size_t bytes = total * record_bytes;
    records = NEW(char, bytes + 1);
    if (bytes % item_bytes == 0 && load_chunks(store, graph, name, records, total, record_bytes) &&
        (int64_t)XXH3_64bits(records, bytes) == sqlite3_column_int64(part, 2)) {
      *count = bytes / item_bytes;
    } else {
      free(records);
      records = NULL;
    }
  }
  sqlite3_finalize(part);
  return records;
}
