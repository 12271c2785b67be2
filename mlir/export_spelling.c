/* Which named op a generic is written as. Back ends match on names. */
#include "mlir/exporter.h"

#include "base/memory.h"
#include "ir/named_window.h"
#include <string.h>

static SizeId forget_size(void *ir, SizeId size) {
  (void)size;
  return size_constant(ir, 0);
}

static const Op *without_sizes(Ir *ir, const Op *op) {
  return op_at(ir, op_map_sizes(ir, op_sibling(ir, op, 0), &(SizeMapper){forget_size, ir}));
}

static const Op *imported_generic(const Ir *ir, const Origin *origin) {
  if (!origin || origin->imported.at == IR_NONE || op_at(ir, origin->imported)->kind != OP_GENERIC)
    return NULL;
  return op_at(ir, origin->imported);
}

void exporter_index_named_origins(Exporter *exporter) {
  for (uint32_t i = (uint32_t)exporter->import->origins.count; i--;) {
    const Origin *origin = &exporter->import->origins.at[i];
    const Op *op = imported_generic(exporter->ir, origin);
    if (op && api_has_prefix(origin->op, "linalg.") && !api_is(origin->op, "linalg.generic"))
      address_set(&exporter->named_origins, without_sizes(exporter->ir, op), i);
  }
}

/* A read of the operand, converted as linalg's named ops convert by default. */
static bool reads_operand(const Body *body, uint8_t number, uint32_t operand) {
  const Instruction *at = &body->at[number];
  Opcode opcode = at->opcode;
  if (!at->flags && (opcode == SCALAR_EXTF || opcode == SCALAR_TRUNCF || opcode == SCALAR_EXTSI ||
                     opcode == SCALAR_TRUNCI || opcode == SCALAR_SITOFP || opcode == SCALAR_FPTOSI))
    at = &body->at[at->args[0]];
  return at->opcode == SCALAR_OPERAND && at->source == operand;
}

static bool is_multiply_add(const Body *body) {
  const Instruction *sum = &body->at[body->yields[0]];
  bool is_float = element_is_float(sum->element);
  if (sum->opcode != (is_float ? SCALAR_ADDF : SCALAR_ADDI) || sum->flags || sum->element == ELEMENT_I1 ||
      body_has(body, SCALAR_ASSERT))
    return false;
  bool init_first = body->at[sum->args[0]].opcode == SCALAR_OPERAND;
  const Instruction *init = &body->at[sum->args[!init_first]], *product = &body->at[sum->args[init_first]];
  if (init->opcode != SCALAR_OPERAND || init->source != 2 ||
      product->opcode != (is_float ? SCALAR_MULF : SCALAR_MULI) || product->flags)
    return false;
  bool lhs_first = reads_operand(body, product->args[0], 0);
  return reads_operand(body, product->args[!lhs_first], 0) &&
         reads_operand(body, product->args[lhs_first], 1);
}

/* The loops, as letters from 'a', that index the left operand, the right one and the result. */
static const struct {
  const char *name, *loops[3];
  uint32_t loop_count;
  bool states_maps;
} CONTRACTIONS[] = {
    {"linalg.matmul", {"ac", "cb", "ab"}, 3, true},
    {"linalg.batch_matmul", {"abd", "adc", "abc"}, 4, true},
    {"linalg.matvec", {"ab", "b", "a"}, 2, false},
    {"linalg.vecmat", {"b", "ba", "a"}, 2, false},
    {"linalg.mmt4d", {"acdf", "bcef", "abde"}, 6, false},
    {"linalg.batch_mmt4d", {"abdeg", "acdfg", "abcef"}, 7, false},
};

static bool follows(const Map *map, const char *loops) {
  if (map->rank != strlen(loops)) return false;
  for (uint32_t i = 0; i < map->rank; i++)
    if (access_loop(&map->at[i]) != (uint32_t)(loops[i] - 'a')) return false;
  return true;
}

static Spelling recognize_contraction(const Ir *ir, const Op *op) {
  const Generic *generic = &op->generic;
  if (op->operand_count != 3 || generic->output_count != 1 || generic->outputs[0].init != 2 ||
      generic->reductions != (((1U << generic->loop_count) - 1) & ~map_loops(map_at(ir, generic->maps[2]))) ||
      !is_multiply_add(body_at(ir, generic->body)))
    return (Spelling){0};
  for (size_t i = 0; i < COUNT_OF(CONTRACTIONS); i++) {
    bool fits = generic->loop_count == CONTRACTIONS[i].loop_count;
    for (uint32_t operand = 0; operand < 3; operand++)
      fits &= follows(map_at(ir, generic->maps[operand]), CONTRACTIONS[i].loops[operand]);
    if (fits)
      return (Spelling){
          .name = CONTRACTIONS[i].name, .input_count = 2, .states_maps = CONTRACTIONS[i].states_maps};
  }
  return (Spelling){0};
}

/* The suffix of the pooling op with this body, or NULL. */
static const char *pooling_combiner(const Body *body) {
  const Instruction *result = &body->at[body->yields[0]];
  if (body->count != 3 || result->arg_count != 2 || result->flags || result->element == ELEMENT_I1 ||
      body_sources(body, SCALAR_OPERAND) != (1U << 0 | 1U << 2))
    return NULL;
  switch (result->opcode) {
  case SCALAR_ADDF:
  case SCALAR_ADDI: return "_sum";
  case SCALAR_MAXIMUMF:
  case SCALAR_MAXSI: return "_max";
  case SCALAR_MINIMUMF:
  case SCALAR_MINSI: return "_min";
  default: return NULL;
  }
}

static const char *window_name(Exporter *exporter, const WindowLayout *layout, const Body *body) {
  if (!layout->combiners) return is_multiply_add(body) ? layout->name : NULL;
  const char *combiner = pooling_combiner(body);
  if (!combiner || !strstr(layout->combiners, combiner)) return NULL;
  Text text = {0};
  text_printf(&text, "%s%s", layout->name, combiner);
  const char *name = context_string(exporter->import->module, api_string(text.at));
  vec_free(&text);
  return name;
}

static MlirAttribute window_steps(const Exporter *exporter, const int64_t *steps, uint32_t count) {
  return mlirDenseElementsAttrInt64Get(exporter_tensor(exporter, ELEMENT_I64, &(int64_t){count}, 1), count,
                                       steps);
}

/* A sum of narrow floats would lose most of its digits to another order. */
static Spelling recognize_window(Exporter *exporter, const Op *op, bool may_reorder) {
  const Ir *ir = exporter->ir;
  NamedWindow named;
  if (!named_window_match(ir, op, &named) || named.missing) return (Spelling){0};
  Element element = type_at(ir, op->type)->element;
  bool any_order = !element_is_float(element) || (may_reorder && element_bits(element) >= 32);
  const char *name = window_name(exporter, named.layout, body_at(ir, op->generic.body));
  if (!name || element == ELEMENT_INDEX || !(any_order || named_window_keeps_order(ir, op, &named)))
    return (Spelling){0};
  return (Spelling){.name = name,
                    .input_count = 2,
                    .strides = window_steps(exporter, named.strides, named.position_count),
                    .dilations = window_steps(exporter, named.dilations, named.position_count)};
}

static Spelling like(Exporter *exporter, const Origin *origin) {
  return (Spelling){.name = context_string(exporter->import->module, api_name(origin->op)),
                    .like = origin->op,
                    .input_count = origin->input_count};
}

Spelling exporter_spelling(Exporter *exporter, const Op *op) {
  const Op *key = without_sizes(exporter->ir, op),
           *own = imported_generic(exporter->ir, exporter->subject.origin);
  bool is_unchanged = own && without_sizes(exporter->ir, own) == key;
  if (is_unchanged && (exporter->subject.pinned || !api_is(exporter->subject.origin->op, "linalg.generic")))
    return like(exporter, exporter->subject.origin);
  uint32_t number = 0;
  if (address_find(&exporter->named_origins, key, &number))
    return like(exporter, &exporter->import->origins.at[number]);
  Spelling window = recognize_window(exporter, op, exporter->options.reorders_sums && !is_unchanged);
  return window.name ? window : recognize_contraction(exporter->ir, op);
}
