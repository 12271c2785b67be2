#include "pipeline/saved_search.h"

#include "base/memory.h"
#include "base/version.h"
#include "pipeline/saved_block.h"
#include "rules/verify_terms.h"
#include <xxhash.h>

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

void saved_search_key(const Ir *ir, const Program *program, const SearchOptions *options, Text *key) {
  U32Vec words = {0};
  saved_search_describe(options, key);
  saved_list_program(ir, program, &words);
  text_append(key, words.at, words.count * sizeof *words.at);
  for (size_t i = 0; i < SAVED_POOL_COUNT; i++) {
    put_number(key, intern_count(saved_interner(ir, i)));
    vec_each (entry, &saved_interner(ir, i)->entries) text_append(key, entry->data, entry->bytes);
  }
  for (SizeId size = {0}; size.at < intern_count(&ir->sizes); size.at++)
    if (size_is_symbol(size_at(ir, size)))
      put_number(key, (uint64_t)size_evaluate(ir, size, options->terms.symbols));
  vec_free(&words);
}

static StoreBytes bytes_of(const Text *text) { return (StoreBytes){text_string(text), text->count}; }

/* A question to the tile source and its answer. A graph's key ends in those of its search. They are also kept
 * under the rest of the key, after the number of their source, since they are needed to find the graph. */
typedef struct {
  ContractionShape shape;
  Proposals proposals;
} Exchange;
enum { EXCHANGE_BYTES = offsetof(Exchange, proposals) + sizeof(Proposals) };

static void complete_key(const SearchKeeping *keeping, Search *search, const Text *exchanges, Text *key) {
  uint64_t source = keeping->tile_source;
  text_append(key, keeping->key->at, keeping->key->count);
  for (size_t at = sizeof source; at + EXCHANGE_BYTES <= exchanges->count; at += EXCHANGE_BYTES) {
    Exchange exchange;
    memcpy(&exchange, exchanges->at + at, EXCHANGE_BYTES);
    if (exchange.shape.window < 0 || exchange.shape.lhs_is_weight > 1 || exchange.shape.rhs_is_weight > 1)
      return;
    if (memcmp(exchanges->at, &source, sizeof source) != 0)
      exchange.proposals = terms_propose(&search->terms, &exchange.shape);
    text_append(key, &exchange, EXCHANGE_BYTES);
  }
}

/* Lends the stored items to a pool that is only read, if they begin with those of `own`. */
static bool view_pool(const StorePool *pool, const Interner *own, Interner *view) {
  if (!pool || pool->items.count < intern_count(own)) return false;
  vec_each (item, &pool->items) vec_push(&view->entries, (InternEntry){item->data, (uint32_t)item->bytes, 0});
  for (uint32_t i = 0; i < intern_count(own); i++)
    if (intern_bytes(view, i) != intern_bytes(own, i) ||
        memcmp(intern_data(view, i), intern_data(own, i), intern_bytes(own, i)) != 0)
      return false;
  return true;
}

/* Nothing enters the search's own pools before it is checked, as they cannot forget. */
static bool restore_graph(Search *search, const StoredGraph *stored) {
  Ir view = {0};
  Search trial = *search;
  trial.terms.ir = &view;
  bool fine = true;
  for (size_t i = 0; fine && i < SAVED_POOL_COUNT; i++)
    fine = view_pool(stored_graph_pool(stored, saved_pool_name(i)), saved_interner(search->terms.ir, i),
                     saved_interner(&view, i));
  fine = fine && egraph_restore(search->terms.graph, &stored->image) && verify_terms(&trial);
  for (size_t i = 0; fine && i < SAVED_POOL_COUNT; i++)
    fine = stored_graph_fill_interner(stored, saved_pool_name(i), intern_count(saved_interner(&view, i)),
                                      saved_interner(search->terms.ir, i));
  ir_free(&view);
  return fine;
}

static bool restore(Search *search, const StoredGraph *stored) {
  const Program *program = search->terms.program;
  StoreBytes stop = stored_graph_item(stored, "stop"), values = stored_graph_item(stored, "values");
  if (stop.bytes != sizeof(uint32_t) || *(const uint32_t *)stop.data > EGRAPH_MATCH_LIMIT ||
      values.bytes != program->values.count * sizeof(uint32_t))
    return false;
  for (size_t i = 0; i < program->values.count; i++)
    vec_push(&search->nodes, ((const uint32_t *)values.data)[i]);
  if (!restore_graph(search, stored)) {
    search->nodes.count = 0;
    egraph_reset(search->terms.graph);
    return false;
  }
  search->stop = *(const uint32_t *)stop.data;
  vec_each (root, &program->roots) vec_push(&search->roots, search->nodes.at[root->value.at]);
  return true;
}

static StoreLookup load(const SearchKeeping *keeping, Search *search, Diag *diag) {
  Text exchanges = {0}, key = {0};
  StoredGraph stored = {0};
  StoreLookup found =
      store_get_result(keeping->store, keeping->tile_kind, bytes_of(keeping->key), &exchanges, diag);
  if (found == STORE_HIT) {
    complete_key(keeping, search, &exchanges, &key);
    found = store_load_graph(keeping->store, bytes_of(&key), &stored, diag);
  }
  if (found == STORE_HIT && !restore(search, &stored)) found = STORE_MISS;
  stored_graph_free(&stored);
  vec_free(&exchanges);
  vec_free(&key);
  return found;
}

/* `stored` has the block's pools already. */
static bool save(const SearchKeeping *keeping, Search *search, StoredGraph *stored, Diag *diag) {
  const Terms *terms = &search->terms;
  Text exchanges = {0}, key = {0};
  put_number(&exchanges, keeping->tile_source);
  for (uint32_t i = 0; i < intern_count(&terms->shapes); i++) {
    Exchange exchange = {*(const ContractionShape *)intern_data(&terms->shapes, i), terms->proposals.at[i]};
    text_append(&exchanges, &exchange, EXCHANGE_BYTES);
  }
  complete_key(keeping, search, &exchanges, &key);
  stored->key = bytes_of(&key);
  for (size_t i = 0; i < SAVED_POOL_COUNT; i++)
    stored_graph_add_interner(stored, saved_pool_name(i), saved_interner(terms->ir, i));
  saved_add_item(stored, "values", search->nodes.at, search->nodes.count * sizeof *search->nodes.at);
  saved_add_item(stored, "stop", &(uint32_t){search->stop}, sizeof(uint32_t));
  bool fine = store_save_graph(keeping->store, stored, terms->graph, diag) &&
              store_put_result(keeping->store, keeping->tile_kind, bytes_of(keeping->key),
                               bytes_of(&exchanges), diag);
  vec_free(&exchanges);
  vec_free(&key);
  return fine;
}

bool saved_search_saturate(const SearchKeeping *keeping, Search *search, bool *loaded, Diag *diag) {
  StoreLookup found = keeping->store ? load(keeping, search, diag) : STORE_MISS;
  *loaded = found == STORE_HIT;
  if (found != STORE_MISS) return *loaded;
  StoredGraph stored = {.label = keeping->label};
  if (keeping->store) saved_block_write(&stored, search, keeping->options, keeping->key);
  intern_free(&search->terms.shapes);
  search->terms.proposals.count = 0;
  search_add(search, search->terms.program);
  search_saturate(search);
  bool fine = !keeping->store || save(keeping, search, &stored, diag);
  stored_graph_free(&stored);
  return fine;
}
