#include "ir/loop_box.h"
#include "rules/demand.h"
#include "rules/primitives.h"

/* What a loop does. A tile is the inner loop of its kind. */
typedef enum { BATCH, ROWS, COLUMNS, DEPTH, WINDOW, ROW_TILE, COLUMN_TILE, DEPTH_TILE, LOOP_ROLES } Role;
enum { LHS, RHS, OUT, PARTS };

/* A layout gives each role its place in each part. A window slides along rows, so it takes their place. */
typedef uint8_t Arrangement[PARTS][LOOP_ROLES];
// clang-format off
static const Arrangement TILED = {
    [LHS] = {[ROWS] = 1, [DEPTH] = 2, [ROW_TILE] = 3, [DEPTH_TILE] = 4},
    [RHS] = {[COLUMNS] = 1, [DEPTH] = 2, [COLUMN_TILE] = 3, [DEPTH_TILE] = 4},
    [OUT] = {[ROWS] = 1, [COLUMNS] = 2, [ROW_TILE] = 3, [COLUMN_TILE] = 4}};
static const Arrangement COLUMNS_FIRST = {
    [OUT] = {[COLUMNS] = 1, [ROWS] = 2, [ROW_TILE] = 3, [COLUMN_TILE] = 4}};
static const Arrangement ROWS_LAST = {
    [OUT] = {[ROWS] = 1, [COLUMNS] = 2, [COLUMN_TILE] = 3, [ROW_TILE] = 4}};
static const Arrangement BLOCKED = {
    [LHS] = {[COLUMNS] = 1, [DEPTH] = 1, [ROWS] = 2, [WINDOW] = 2, [DEPTH_TILE] = 3, [COLUMN_TILE] = 4},
    [RHS] = {[COLUMNS] = 1, [DEPTH] = 2, [WINDOW] = 3, [DEPTH_TILE] = 4, [COLUMN_TILE] = 5},
    [OUT] = {[COLUMNS] = 1, [ROWS] = 2, [COLUMN_TILE] = 3}};
static const Arrangement PLAIN = {
    [LHS] = {[ROWS] = 1, [WINDOW] = 1, [DEPTH] = 2, [COLUMNS] = 3},
    [RHS] = {[WINDOW] = 1, [DEPTH] = 2, [COLUMNS] = 3},
    [OUT] = {[ROWS] = 1, [COLUMNS] = 2}};
// clang-format on

typedef struct {
  Terms *terms;
  uint32_t result;
  Nest nest;
  uint32_t slots[PARTS];
  Role roles[IR_MAX_LOOPS];
  ContractionShape shape;
} Product;

static Slot *part(Product *product, uint32_t which) { return &product->nest.slots[product->slots[which]]; }

static bool is_weight(const Terms *terms, uint32_t tensor) {
  return facts_of(terms, tensor).stage == STAGE_WEIGHT;
}

static void measure(Product *product) {
  const Terms *terms = product->terms;
  int64_t totals[LOOP_ROLES] = {1, 1, 1, 1, 1};
  for (uint32_t loop = 0; loop < product->nest.loop_count; loop++) {
    int64_t *total = &totals[product->roles[loop]];
    if (__builtin_mul_overflow(
            *total, size_evaluate(terms->ir, product->nest.extents[loop], terms->options.symbols), total))
      *total = INT64_MAX;
  }
  product->shape = (ContractionShape){.batch = totals[BATCH],
                                      .m = totals[ROWS],
                                      .n = totals[COLUMNS],
                                      .k = totals[DEPTH],
                                      .window = totals[WINDOW],
                                      .operand = part(product, RHS)->element,
                                      .result = part(product, OUT)->element,
                                      .lhs_is_weight = is_weight(terms, part(product, LHS)->value),
                                      .rhs_is_weight = is_weight(terms, part(product, RHS)->value)};
}

/* From a result, its op and its list. A weight is taken as rhs, and the channels of a depthwise one as
 * columns. */
static bool open_product(Terms *terms, const uint32_t *a, Product *product) {
  Contraction found;
  if (!contraction_match(terms->ir, primitive_op(terms, a[1]), &found) ||
      !primitive_nest(terms, &a[1], &product->nest))
    return false;
  const Slot *slots = product->nest.slots;
  bool swap = !found.window && is_weight(terms, slots[found.lhs + 1].value) &&
              !is_weight(terms, slots[found.rhs + 1].value);
  product->terms = terms, product->result = a[0];
  product->slots[swap] = found.lhs + 1, product->slots[!swap] = found.rhs + 1,
  product->slots[OUT] = NEST_OUTPUT;
  for (uint32_t loop = 0; loop < product->nest.loop_count; loop++) {
    uint32_t bit = 1U << loop;
    product->roles[loop] = found.window & bit               ? WINDOW
                           : found.k & bit                  ? DEPTH
                           : found.batch & bit              ? BATCH
                           : ((found.m & bit) != 0) != swap ? ROWS
                                                            : COLUMNS;
  }
  measure(product);
  for (uint32_t loop = 0; found.window && !found.n && loop < product->nest.loop_count; loop++)
    if (product->roles[loop] == BATCH) product->roles[loop] = COLUMNS;
  return true;
}

static PermutationId arrange_part(Product *product, uint32_t which, const Arrangement arrangement) {
  Slot *slot = part(product, which);
  uint32_t keys[IR_MAX_RANK] = {0};
  for (uint32_t dim = 0; dim < slot->shape.rank; dim++) {
    uint32_t loop = slot->at[dim].terms[0].loop;
    keys[dim] = slot->at[dim].term_count ? arrangement[which][product->roles[loop]] * IR_MAX_LOOPS + loop : 0;
  }
  PermutationId change = nest_sort_slot(&product->nest, product->slots[which], keys);
  slot->value = demand_permuted(product->terms, change, slot->value);
  return change;
}

/* Closes the nest as a way to make `result`. One that is `open` to more choices is a contraction again. */
static bool offer(Terms *terms, Nest *nest, uint32_t result, bool open) {
  Built built = term_nest(terms, nest);
  if (!term_unite(terms, result, built.class_id)) return false;
  TERM(terms, TERM_NATIVE, result);
  if (open && built.op.at != IR_NONE) {
    TERM(terms, TERM_CONTRACTS, result, built.op.at, term_list(terms, built.operands, built.count));
    term_index_reads(terms, &built);
  }
  return true;
}

/* For each subset of the parts, so that a kernel can also change the layout as it goes. */
static uint32_t contract_plain(Terms *terms, const uint32_t *a) {
  Product opened;
  if (!open_product(terms, a, &opened)) return NO_CLASS;
  for (uint32_t parts = 1; parts <= TILE_ALL; parts++) {
    Product product = opened;
    if (parts & TILE_LHS) arrange_part(&product, LHS, PLAIN);
    if (parts & TILE_RHS) arrange_part(&product, RHS, PLAIN);
    uint32_t result =
        parts & TILE_OUT ? demand_permuted(terms, arrange_part(&product, OUT, PLAIN), a[0]) : a[0];
    offer(terms, &product.nest, result, true);
  }
  return a[0];
}

typedef struct {
  uint32_t loop;
  SizeId size;
} Cut;

/* Tiles the innermost loop of a role, and notes how it must be padded. `cut->loop` stays IR_NONE if there is
 * nothing to do. Only columns are padded to a tile that is longer than they are, since they fill vectors. */
static bool plan_tile(const Product *product, Role role, uint32_t tile, Cut *cut, LoopBox *padding) {
  const Nest *nest = &product->nest;
  Ir *ir = nest->ir;
  uint32_t count = 0;
  *cut = (Cut){IR_NONE, size_constant(ir, tile)};
  for (uint32_t loop = 0; tile > 1 && loop < nest->loop_count; loop++)
    if (product->roles[loop] == role) cut->loop = loop, count++;
  if (!count) return true;
  SizeId extent = nest->extents[cut->loop], tiles;
  for (const Slot *slot = nest->slots; slot < nest->slots + nest->slot_count; slot++)
    if (slot_loops(slot) >> cut->loop & 1 && slot_find_loop(slot, cut->loop) == IR_NONE) return false;
  if (size_divide_exactly(ir, extent, cut->size, &tiles)) return true;
  if (count > 1) return false;
  if (role != COLUMNS && size_is_static(ir, extent) && size_at_most(ir, extent, cut->size))
    return cut->size = extent, true;
  padding->cut |= 1U << cut->loop;
  padding->wholes[cut->loop] = size_mul(ir, size_ceildiv(ir, extent, cut->size), cut->size);
  padding->spans[cut->loop] = (Span){size_constant(ir, 0), extent, size_constant(ir, 1)};
  return true;
}

/* Padded terms of the sum are 0 * 0, which a zero point would spoil. Other padding only reaches padding. */
static bool pad_product(Product *product, const LoopBox *padding, Box *result_pad) {
  Terms *terms = product->terms;
  Nest *nest = &product->nest;
  bool pads_sum = padding->cut & nest->reductions;
  if (pads_sum &&
      (nest_needs(nest, SCALAR_SUBI) || (terms->options.exact && element_is_float(product->shape.result))))
    return false;
  loop_box_of_slot(nest, padding, NEST_OUTPUT, result_pad);
  for (uint32_t i = 0; i < nest->slot_count; i++) {
    Slot *slot = &nest->slots[i];
    Box pad;
    bool holds_junk;
    loop_box_of_slot(nest, padding, i, &pad);
    slot->value = pads_sum && i != NEST_OUTPUT ? demand_padded(terms, &pad, slot->value,
                                                               term_scalar(terms, (Scalar){slot->element, 0}))
                                               : demand_extended(terms, &pad, slot->value, &holds_junk);
    if (slot->value == NO_CLASS) return false;
  }
  return loop_box_apply(nest, padding);
}

static bool split_tiles(Product *product, Cut cuts[3]) {
  for (uint32_t loop = product->nest.loop_count; loop--;) {
    for (uint32_t i = 0; i < 3; i++) {
      if (cuts[i].loop != loop) continue;
      if (!nest_split_loop(&product->nest, loop, cuts[i].size)) return false;
      DUPLICATE_AT(product->roles, loop, product->nest.loop_count - 1);
      product->roles[loop + 1] = ROW_TILE + i;
    }
  }
  return true;
}

static void offer_tile(Product *product, Tile tile) {
  Terms *terms = product->terms;
  bool slides = product->shape.window > 1;
  LoopBox padding = {.kind = OP_PAD};
  Cut cuts[3];
  Box result_pad;
  if (!plan_tile(product, ROWS, !slides && tile.packs & (TILE_LHS | TILE_OUT) ? tile.m : 0, &cuts[0],
                 &padding) ||
      !plan_tile(product, COLUMNS, tile.packs & (TILE_RHS | TILE_OUT) ? tile.n : 0, &cuts[1], &padding) ||
      !plan_tile(product, DEPTH, tile.packs & (TILE_LHS | TILE_RHS) ? tile.k : 0, &cuts[2], &padding) ||
      !pad_product(product, &padding, &result_pad) || !split_tiles(product, cuts))
    return;
  PermutationId change = permutation_identity(terms->ir);
  for (uint32_t which = LHS; which < OUT; which++)
    if (tile.packs >> which & 1) arrange_part(product, which, slides ? BLOCKED : TILED);
  if (tile.packs & TILE_OUT)
    change = arrange_part(product, OUT,
                          slides                            ? BLOCKED
                          : tile.packs & TILE_COLUMNS_FIRST ? COLUMNS_FIRST
                          : tile.packs & TILE_ROWS_LAST     ? ROWS_LAST
                                                            : TILED);
  if (box_is_trivial(&result_pad)) {
    offer(terms, &product->nest, demand_permuted(terms, change, product->result), false);
    return;
  }
  uint32_t packed = term_nest(terms, &product->nest).class_id;
  TERM(terms, TERM_NATIVE, packed);
  uint32_t padded = demand_permuted(terms, permutation_inverse(terms->ir, change), packed);
  term_unite(terms, product->result, term_crop(terms, &result_pad, padded));
  TERM(terms, TERM_CROPS, product->result, box_close(&result_pad).at, padded);
}

static uint32_t contract_tiled(Terms *terms, const uint32_t *a) {
  Product product;
  if (!open_product(terms, a, &product)) return NO_CLASS;
  Proposals proposals = terms_propose(terms, &product.shape);
  for (uint32_t i = 0; i < proposals.count; i++) {
    Product trial = product;
    offer_tile(&trial, proposals.tiles[i]);
  }
  return a[0];
}

static uint32_t contract_reading(Terms *terms, const uint32_t *a) {
  Nest nest;
  uint32_t slot = nest_slot_of(primitive_op(terms, a[1]), primitive_position(terms, a[3]));
  if (slot == NEST_OUTPUT || !primitive_nest(terms, &a[1], &nest) ||
      !nest_permute(&nest, slot, permutation_inverse(terms->ir, (PermutationId){a[4]})))
    return NO_CLASS;
  nest.slots[slot].value = a[5];
  return primitive_holds(offer(terms, &nest, a[0], true));
}

static uint32_t contract_writing(Terms *terms, const uint32_t *a) {
  Nest nest;
  if (!primitive_nest(terms, &a[1], &nest) || !nest_permute(&nest, NEST_OUTPUT, (PermutationId){a[3]}))
    return NO_CLASS;
  nest.slots[NEST_OUTPUT].value =
      demand_permuted(terms, (PermutationId){a[3]}, nest.slots[NEST_OUTPUT].value);
  return primitive_holds(offer(terms, &nest, a[0], true));
}

/* A profile that proposes no tiles does not tell kernels apart, so it has no use for these two either. */
static bool open_if_timed(Terms *terms, const uint32_t *a, Product *product) {
  return open_product(terms, a, product) && terms_propose(terms, &product->shape).count;
}

static uint32_t contract_patches(Terms *terms, const uint32_t *a) {
  Product product;
  if (!open_if_timed(terms, a, &product) || product.shape.window == 1 || product.shape.n == 1)
    return NO_CLASS;
  Slot *image = part(&product, LHS), patches = {.element = image->element, .value = NO_CLASS};
  uint32_t loops = slot_loops(image);
  if (__builtin_popcount(loops) > IR_MAX_RANK) return NO_CLASS;
  Nest copy;
  nest_start(terms->ir, image->element, &patches.shape, image->value, &copy);
  for (uint32_t loop = 0; loop < product.nest.loop_count; loop++) {
    copy.extents[copy.loop_count++] =
        loops >> loop & 1 ? product.nest.extents[loop] : size_constant(terms->ir, 1);
    if (loops >> loop & 1) slot_append_loop(&patches, &product.nest, loop);
  }
  copy.slots[NEST_OUTPUT] = patches;
  copy.slots[1] = *image;
  Built built = term_nest(terms, &copy);
  term_index_flow(terms, 1, built.class_id, &built);
  *image = patches;
  image->value = built.class_id;
  return primitive_holds(offer(terms, &product.nest, a[0], true));
}

typedef struct {
  uint32_t count, results[IR_MAX_OPERANDS], weights[IR_MAX_OPERANDS];
} Siblings;

/* The generics that differ from this one only in their weight. */
static void find_siblings(Terms *terms, const uint32_t *a, Product *product, Siblings *siblings) {
  Term own = term_of(terms, a[1], a[2]);
  uint32_t weight = product->slots[RHS] - 1;
  EgraphCursor at = egraph_argument_nodes(terms->graph, TERM_READS, 0, part(product, LHS)->value);
  while (siblings->count < IR_MAX_OPERANDS && egraph_next(terms->graph, &at)) {
    EgraphNode row = egraph_node(terms->graph, at.node);
    uint32_t node =
        row.arguments[2] == a[1] ? egraph_lookup(terms->graph, TERM_GENERIC, &row.arguments[2]) : NO_CLASS;
    if (node == NO_CLASS) continue;
    Term other = term_read(terms, node);
    bool alike = !other.subsumed && is_weight(terms, other.operands[weight]);
    for (uint32_t i = 0; i < own.count; i++) alike &= i == weight || other.operands[i] == own.operands[i];
    if (!alike) continue;
    siblings->results[siblings->count] = other.class_id;
    siblings->weights[siblings->count++] = other.operands[weight];
  }
}

/* Gives a slot a new outermost dimension, and a box whose pieces are the slot's old tensor, one by one. */
static void stack(Product *product, uint32_t which, uint32_t loop, uint32_t count, Box *box) {
  Ir *ir = product->nest.ir;
  Slot *slot = part(product, which);
  DUPLICATE_AT(slot->at, 0, slot->shape.rank);
  DUPLICATE_AT(slot->shape.dims, 0, slot->shape.rank);
  slot->shape.rank++;
  slot->at[0] = access_of_loop(loop);
  slot->shape.dims[0] = size_constant(ir, count);
  box_start(ir, OP_CONCAT, slot->element, &slot->shape, box);
  for (uint32_t piece = 0; piece < count; piece++) {
    memmove(box->spans[piece], box->spans[0], sizeof box->spans[0]);
    box->spans[piece][0].offset = size_constant(ir, piece), box->spans[piece][0].size = size_constant(ir, 1);
  }
  box->piece_count = count;
}

static uint32_t contract_merged(Terms *terms, const uint32_t *a) {
  Product product;
  Siblings siblings = {0};
  Nest *nest = &product.nest;
  if (!open_if_timed(terms, a, &product) || !product.shape.rhs_is_weight || product.shape.window > 1 ||
      nest->loop_count >= IR_MAX_RANK || part(&product, RHS)->shape.rank == IR_MAX_RANK ||
      facts_of(terms, part(&product, OUT)->value).uniform == NO_CLASS)
    return NO_CLASS;
  find_siblings(terms, a, &product, &siblings);
  if (siblings.count < 2 || !term_same(terms, siblings.results[0], a[0])) return NO_CLASS;
  Box weights, results, slice;
  nest->extents[nest->loop_count] = size_constant(terms->ir, siblings.count);
  stack(&product, RHS, nest->loop_count, siblings.count, &weights);
  stack(&product, OUT, nest->loop_count++, siblings.count, &results);
  part(&product, RHS)->value = term_box(terms, &weights, siblings.weights).class_id;
  part(&product, OUT)->value = term_resized(terms, part(&product, OUT)->value, &results.whole);
  Built built = term_nest(terms, nest);
  if (built.class_id == NO_CLASS || built.op.at == IR_NONE) return NO_CLASS;
  contract_tiled(terms,
                 (uint32_t[]){built.class_id, built.op.at, term_list(terms, built.operands, built.count)});
  for (uint32_t i = 0; i < siblings.count; i++) {
    box_start(terms->ir, OP_SLICE, results.element, &results.whole, &slice);
    slice.spans[0][0] = results.spans[i][0];
    term_unite(terms, siblings.results[i], term_box(terms, &slice, &built.class_id).class_id);
  }
  return a[0];
}

static uint32_t read_parts_in_place(Terms *terms, const uint32_t *a) {
  Nest nest, trial;
  Term slice;
  Box box;
  Contraction contraction;
  bool changed = false;
  if (!primitive_nest(terms, &a[1], &nest)) return NO_CLASS;
  for (uint32_t slot = 1; slot < nest.slot_count; slot++) {
    if (is_weight(terms, nest.slots[slot].value) ||
        !term_find(terms, nest.slots[slot].value, TERM_SLICE, &slice))
      continue;
    primitive_box(terms, slice.op.at, &box);
    trial = nest;
    if (box_is_contiguous(&box) || !nest_read_through(&trial, slot, &box)) continue;
    nest = trial, nest.slots[slot].value = slice.operands[0], changed = true;
  }
  if (!changed) return NO_CLASS;
  if (contraction_match(terms->ir, primitive_op(terms, a[1]), &contraction))
    return primitive_holds(offer(terms, &nest, a[0], true));
  Built built = term_nest(terms, &nest);
  term_index_flow(terms, 0, a[0], &built);
  return primitive_holds(term_unite(terms, a[0], built.class_id));
}

const Primitive CONTRACT_PRIMITIVES[] = {
    {"read-parts-in-place", "TOA", read_parts_in_place}, {"contract-tiled", "TOA", contract_tiled},
    {"contract-plain", "TOA", contract_plain},           {"contract-patches", "TOA", contract_patches},
    {"contract-merged", "TOA", contract_merged},         {"contract-reading", "TOAiPT", contract_reading},
    {"contract-writing", "TOAP", contract_writing},      {0},
};
