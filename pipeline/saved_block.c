#include "pipeline/saved_block.h"

#include "base/memory.h"
#include "ir/verify.h"
#include <stddef.h>
#include <xxhash.h>

static const struct {
  const char *name;
  size_t offset;
} POOLS[SAVED_POOL_COUNT] = {
    {"sizes", offsetof(Ir, sizes)}, {"types", offsetof(Ir, types)},
    {"maps", offsetof(Ir, maps)},   {"bodies", offsetof(Ir, bodies)},
    {"ops", offsetof(Ir, ops)},     {"permutations", offsetof(Ir, permutations)},
};

Interner *saved_interner(const Ir *ir, size_t number) {
  return (Interner *)((const char *)ir + POOLS[number].offset);
}
const char *saved_pool_name(size_t number) { return POOLS[number].name; }

typedef struct {
  uint64_t key_hash, max_nodes, exact, keep_contractions, has_extra_rules;
  uint64_t imported[SAVED_POOL_COUNT]; /* the items of each pool that were there before the search */
} Settings;

void saved_list_program(const Ir *ir, const Program *program, U32Vec *words) {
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

void saved_add_item(StoredGraph *stored, const char *name, const void *data, size_t bytes) {
  StorePool *pool = stored_graph_add_pool(stored, name);
  vec_push(&pool->items, (StoreBytes){arena_copy(&stored->arena, bytes ? data : "", bytes), bytes});
}

void saved_block_write(StoredGraph *stored, const Search *search, const SearchOptions *options,
                       const Text *key) {
  const Ir *ir = search->terms.ir;
  Settings settings = {XXH3_64bits(key->at, key->count), options->max_nodes,           options->terms.exact,
                       options->terms.keep_contractions, options->extra_rules != NULL, {0}};
  for (size_t i = 0; i < SAVED_POOL_COUNT; i++) settings.imported[i] = intern_count(saved_interner(ir, i));
  saved_add_item(stored, SAVED_SETTINGS_POOL, &settings, sizeof settings);
  U32Vec words = {0};
  saved_list_program(ir, search->terms.program, &words);
  saved_add_item(stored, "program", words.at, words.count * sizeof *words.at);
  Vec(int64_t) values = {0};
  for (SizeId size = {0}; size.at < intern_count(&ir->sizes); size.at++)
    vec_push(&values,
             size_is_symbol(size_at(ir, size)) ? size_evaluate(ir, size, options->terms.symbols) : 0);
  saved_add_item(stored, "symbols", values.at, values.count * sizeof *values.at);
  StorePool *disabled = stored_graph_add_pool(stored, "disabled");
  for (size_t i = 0; i < options->disabled_count; i++)
    vec_push(&disabled->items, (StoreBytes){options->disabled[i], strlen(options->disabled[i])});
  vec_free(&words);
  vec_free(&values);
}

typedef struct {
  const uint32_t *at, *end;
  bool failed;
} Words;

static uint32_t next_below(Words *words, uint64_t limit) {
  words->failed |= words->at == words->end || *words->at >= limit;
  return words->failed ? 0 : *words->at++;
}

static uint32_t next_word(Words *words) { return next_below(words, UINT64_MAX); }
static uint32_t next_epoch(Words *words) { return next_below(words, INT32_MAX); }

static bool may_stand_for(const Type *given, const Type *wanted) {
  return given->element == wanted->element && given->is_scalar == wanted->is_scalar &&
         given->rank == wanted->rank;
}

static bool read_value(Words *words, const Verifier *verifier, Program *program) {
  const Ir *ir = verifier->ir;
  OpId id = {next_word(words)};
  uint32_t epoch = next_epoch(words), pinned = next_below(words, 2), destination = next_word(words);
  if (words->failed || !verify_op(verifier, id) ||
      (destination != IR_NONE && (!pinned || destination >= program->values.count)))
    return false;
  const Op *op = op_at(ir, id);
  ValueId operands[IR_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    operands[i].at = next_below(words, program->values.count);
    if (words->failed ||
        !may_stand_for(type_at(ir, program_op(program, ir, operands[i])->type), type_at(ir, op->operands[i])))
      return false;
  }
  Value *value = program_value(program, program_add(program, ir, id, operands));
  value->epoch = epoch, value->pinned = pinned, value->destination.at = destination;
  return true;
}

static bool read_program(StoreBytes bytes, const Ir *ir, Program *program) {
  enum { INPUTS, CONSTANTS, BARRIERS, VALUES, ROOTS, PARTS };
  size_t total = bytes.bytes / sizeof(uint32_t);
  Words words = {bytes.data, (const uint32_t *)bytes.data + total, false};
  uint32_t counts[PARTS];
  for (size_t part = 0; part < PARTS; part++) counts[part] = next_below(&words, total);
  while (counts[INPUTS]--) {
    Input input = {.type = {next_word(&words)}};
    input.epoch = next_epoch(&words);
    input.is_weight = next_below(&words, 2);
    vec_push(&program->inputs, input);
  }
  while (counts[CONSTANTS]--) vec_push(&program->constants, (Constant){0});
  while (counts[BARRIERS]--) vec_push(&program->barriers, next_epoch(&words));
  Verifier verifier = {ir, program, ELEMENT_FOREIGN};
  if (words.failed || !verify_sizes(&verifier)) return false;
  while (counts[VALUES]--)
    if (!read_value(&words, &verifier, program)) return false;
  while (counts[ROOTS]--) {
    ValueId value = {next_below(&words, program->values.count)};
    vec_push(&program->roots, (Root){value, next_word(&words)});
  }
  return !words.failed && words.at == words.end;
}

static int64_t symbol_value(const void *context, const Size *symbol) {
  const SavedBlock *block = context;
  uint32_t id;
  bool known = intern_find(&block->ir.sizes, symbol, sizeof *symbol, &id) && id < block->symbol_count;
  return known ? block->symbol_values[id] : SIZE_ASSUMED;
}

static bool read_symbols(StoreBytes values, SavedBlock *block) {
  block->symbols = (Symbols){symbol_value, block};
  block->symbol_values = values.data;
  block->symbol_count = values.bytes / sizeof(int64_t);
  for (size_t i = 0; i < block->symbol_count; i++)
    if (block->symbol_values[i] < 0 || block->symbol_values[i] > UINT32_MAX) return false;
  return true;
}

bool saved_block_read(const StoredGraph *stored, SavedBlock *block) {
  *block = (SavedBlock){0};
  StoreBytes header = stored_graph_item(stored, SAVED_SETTINGS_POOL);
  const StorePool *disabled = stored_graph_pool(stored, "disabled");
  if (header.bytes != sizeof(Settings) || !disabled) return false;
  const Settings *settings = header.data;
  for (size_t i = 0; i < SAVED_POOL_COUNT; i++)
    if (!stored_graph_fill_interner(stored, POOLS[i].name, settings->imported[i],
                                    saved_interner(&block->ir, i)))
      return false;
  vec_each (name, &disabled->items) vec_push(&block->disabled, name->data);
  block->had_extra_rules = settings->has_extra_rules;
  block->options = (SearchOptions){.terms = {.exact = settings->exact,
                                             .keep_contractions = settings->keep_contractions,
                                             .symbols = &block->symbols},
                                   .disabled = block->disabled.at,
                                   .disabled_count = block->disabled.count,
                                   .max_nodes = settings->max_nodes};
  return read_symbols(stored_graph_item(stored, "symbols"), block) &&
         read_program(stored_graph_item(stored, "program"), &block->ir, &block->program);
}

void saved_block_free(SavedBlock *block) {
  program_free(&block->program);
  ir_free(&block->ir);
  vec_free(&block->disabled);
}
