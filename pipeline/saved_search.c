#include "pipeline/saved_search.h"

#include "base/memory.h"
#include "base/version.h"
#include <stddef.h>
#include <xxhash.h>

static const struct {
  const char *name;
  size_t offset;
} POOLS[] = {
    {"sizes", offsetof(Ir, sizes)}, {"types", offsetof(Ir, types)},
    {"maps", offsetof(Ir, maps)},   {"bodies", offsetof(Ir, bodies)},
    {"ops", offsetof(Ir, ops)},     {"permutations", offsetof(Ir, permutations)},
};

static Interner *pool_of(const Ir *ir, size_t number) {
  return (Interner *)((const char *)ir + POOLS[number].offset);
}

static void put_number(Text *key, uint64_t number) { text_append(key, &number, sizeof number); }

static void put_digest(Text *key, const void *data, size_t bytes) {
  XXH128_hash_t hash = XXH3_128bits(data, bytes);
  text_append(key, &hash, sizeof hash);
}

void saved_search_describe(const SearchOptions *options, Text *key) {
  Source file;
  text_printf(key, "%s exact=%d keep=%d ", PACKSAT_VERSION, options->terms.exact,
              options->terms.keep_contractions);
  put_number(key, options->max_nodes);
  for (size_t i = 0; search_rule_file(i, &file); i++) put_digest(key, file.text, file.bytes);
  put_digest(key, options->extra_rules ? options->extra_rules->text : "",
             options->extra_rules ? options->extra_rules->bytes : 0);
  for (size_t i = 0; i < options->disabled_count; i++) text_printf(key, "-%s\n", options->disabled[i]);
}

static void list_program(const Ir *ir, const Program *program, U32Vec *words) {
#define PUT(...)                                                                                             \
  for (size_t word = 0; word < COUNT_OF(((uint32_t[]){__VA_ARGS__})); word++)                                \
  vec_push(words, (uint32_t[]){__VA_ARGS__}[word])
  PUT(program->inputs.count, program->constants.count, program->barriers.count, program->values.count,
      program->roots.count);
  vec_each (input, &program->inputs) PUT(input->type.at, input->epoch, input->is_weight);
  vec_each (barrier, &program->barriers) PUT(*barrier);
  vec_each (value, &program->values) {
    PUT(value->op.at, value->epoch, value->pinned, value->destination.at);
    for (uint32_t i = 0; i < op_at(ir, value->op)->operand_count; i++)
      PUT(program->operands.at[value->first_operand + i].at);
  }
  vec_each (root, &program->roots) PUT(root->value.at, root->epoch);
#undef PUT
}

void saved_search_key(const Ir *ir, const Program *program, const SearchOptions *options, Text *key) {
  U32Vec words = {0};
  saved_search_describe(options, key);
  list_program(ir, program, &words);
  text_append(key, words.at, words.count * sizeof *words.at);
  for (size_t i = 0; i < COUNT_OF(POOLS); i++) {
    put_number(key, intern_count(pool_of(ir, i)));
    vec_each (entry, &pool_of(ir, i)->entries) text_append(key, entry->data, entry->bytes);
  }
  for (SizeId size = {0}; size.at < intern_count(&ir->sizes); size.at++)
    if (size_is_symbol(size_at(ir, size)))
      put_number(key, (uint64_t)size_evaluate(ir, size, options->terms.symbols));
  vec_free(&words);
}

static StoreBytes bytes_of(const Text *text) { return (StoreBytes){text_string(text), text->count}; }

/* The whole key, from the contractions that the search asks about. */
static void add_tiles(Search *search, const Text *shapes, Text *key) {
  for (size_t at = 0; at + sizeof(ContractionShape) <= shapes->count; at += sizeof(ContractionShape)) {
    ContractionShape shape;
    memcpy(&shape, shapes->at + at, sizeof shape);
    Proposals proposals = terms_propose(&search->terms, &shape);
    text_append(key, &shape, sizeof shape);
    text_append(key, &proposals, sizeof proposals);
  }
}

static bool read_ids(const StoredGraph *stored, const char *name, size_t count, uint32_t limit, U32Vec *ids) {
  const StorePool *pool = stored_graph_pool(stored, name);
  if (!pool || pool->items.count != 1 || pool->items.at[0].bytes != count * sizeof(uint32_t)) return false;
  for (const uint32_t *id = pool->items.at[0].data; ids->count < count; id++) {
    if (*id >= limit) return false;
    vec_push(ids, *id);
  }
  return true;
}

static bool restore(Search *search, const StoredGraph *stored) {
  const Program *program = search->terms.program;
  U32Vec stop = {0};
  bool fine =
      read_ids(stored, "stop", 1, EGRAPH_MATCH_LIMIT + 1, &stop) &&
      read_ids(stored, "values", program->values.count, (uint32_t)stored->image.nodes.count, &search->nodes);
  for (size_t i = 0; fine && i < COUNT_OF(POOLS); i++)
    fine = stored_graph_fill_interner(stored, POOLS[i].name, pool_of(search->terms.ir, i));
  fine = fine && egraph_restore(search->terms.graph, &stored->image);
  if (fine) {
    search->stop = stop.at[0];
    vec_each (root, &program->roots) vec_push(&search->roots, search->nodes.at[root->value.at]);
  } else {
    search->nodes.count = 0;
  }
  vec_free(&stop);
  return fine;
}

static StoreLookup load(Store *store, Search *search, const Text *key, const char *tile_kind, Diag *diag) {
  Text shapes = {0}, whole = {0};
  StoredGraph stored = {0};
  StoreLookup found = store_get_result(store, tile_kind, bytes_of(key), &shapes, diag);
  if (found == STORE_HIT) {
    text_append(&whole, key->at, key->count);
    add_tiles(search, &shapes, &whole);
    found = store_load_graph(store, bytes_of(&whole), &stored, diag);
  }
  if (found == STORE_HIT && !restore(search, &stored)) found = STORE_MISS;
  stored_graph_free(&stored);
  vec_free(&shapes);
  vec_free(&whole);
  return found;
}

static void add_words(StoredGraph *stored, const char *name, const uint32_t *words, size_t count) {
  StorePool *pool = stored_graph_add_pool(stored, name);
  vec_push(&pool->items, (StoreBytes){words, count * sizeof *words});
}

static bool save(Store *store, Search *search, const Text *key, const char *tile_kind, const char *label,
                 Diag *diag) {
  Text shapes = {0}, whole = {0};
  U32Vec program = {0};
  uint32_t stop = search->stop;
  vec_each (entry, &search->terms.shapes.entries) text_append(&shapes, entry->data, entry->bytes);
  text_append(&whole, key->at, key->count);
  add_tiles(search, &shapes, &whole);
  list_program(search->terms.ir, search->terms.program, &program);
  StoredGraph stored = {.key = bytes_of(&whole), .label = label};
  for (size_t i = 0; i < COUNT_OF(POOLS); i++)
    stored_graph_add_interner(&stored, POOLS[i].name, pool_of(search->terms.ir, i));
  add_words(&stored, "program", program.at, program.count);
  add_words(&stored, "values", search->nodes.at, search->nodes.count);
  add_words(&stored, "stop", &stop, 1);
  bool fine = store_save_graph(store, &stored, search->terms.graph, diag) &&
              store_put_result(store, tile_kind, bytes_of(key), bytes_of(&shapes), diag);
  stored_graph_free(&stored);
  vec_free(&program);
  vec_free(&shapes);
  vec_free(&whole);
  return fine;
}

bool saved_search_saturate(Store *store, Search *search, const Text *key, const char *tile_kind,
                           const char *label, bool *loaded, Diag *diag) {
  StoreLookup found = store ? load(store, search, key, tile_kind, diag) : STORE_MISS;
  *loaded = found == STORE_HIT;
  if (found != STORE_MISS) return *loaded;
  intern_free(&search->terms.shapes);
  search->terms.proposals.count = 0;
  search_add(search, search->terms.program);
  search_saturate(search);
  return !store || save(store, search, key, tile_kind, label, diag);
}
