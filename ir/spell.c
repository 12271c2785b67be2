#include "ir/spell.h"

#include "ir/contraction.h"
#include "ir/named_window.h"
#include "ir/tiling.h"

static TypeId neighbour_of(const Nest *nest, uint32_t slot, const Neighbours *neighbours) {
  if (nest->slots[slot].is_scalar || nest->slots[slot].is_gathered) return NO_TYPE;
  return slot == NEST_OUTPUT ? neighbours->result : neighbours->operands[slot - 1];
}

static bool suits(const Nest *nest, uint32_t slot, const Neighbours *neighbours) {
  TypeId type = neighbour_of(nest, slot, neighbours);
  if (SAME(type, NO_TYPE)) return false;
  Shape full = shape_of(nest->ir, type), wanted = shape_without_units(nest->ir, &full);
  return shape_equal(&wanted, &nest->slots[slot].shape);
}

static uint32_t count_suited(const Nest *nest, const Neighbours *neighbours) {
  uint32_t count = 0;
  for (uint32_t slot = 0; slot < nest->slot_count; slot++) count += suits(nest, slot, neighbours);
  return count;
}

/* linalg wants every dimension of an output to follow a loop. Inputs read theirs at 0, unless they can follow
 * too. */
static void add_units(Nest *nest, uint32_t number, const Shape *shape) {
  Slot *slot = &nest->slots[number], old = *slot;
  const Slot *output = &nest->slots[NEST_OUTPUT];
  if (number == NEST_OUTPUT && nest->loop_count + shape->rank - old.shape.rank > IR_MAX_LOOPS) return;
  bool like_output = number != NEST_OUTPUT && shape->rank == output->shape.rank;
  slot->shape = *shape;
  for (uint32_t dim = 0, from = 0; dim < shape->rank; dim++) {
    if (!size_is(nest->ir, shape->dims[dim], 1)) {
      slot->at[dim] = old.at[from++];
    } else if (number == NEST_OUTPUT) {
      slot->at[dim] = access_of_loop(nest->loop_count);
      nest->extents[nest->loop_count++] = shape->dims[dim];
    } else {
      slot->at[dim] =
          like_output && SAME(output->shape.dims[dim], shape->dims[dim]) ? output->at[dim] : (Access){0};
    }
  }
}

static void order_like_output(Nest *nest) {
  uint32_t order[IR_MAX_LOOPS] = {0}, count = 0;
  for (; count < nest->slots[NEST_OUTPUT].shape.rank; count++)
    order[count] = access_loop(&nest->slots[NEST_OUTPUT].at[count]);
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (nest->reductions >> loop & 1) order[count++] = loop;
  nest_reorder_loops(nest, order);
}

static void fit_nest(Nest *nest, const Neighbours *neighbours) {
  /* Splitting a loop whose index is read would add arithmetic. */
  for (uint32_t slot = 0; !nest->index_count && slot < nest->slot_count; slot++) {
    TypeId type = neighbour_of(nest, slot, neighbours);
    if (SAME(type, NO_TYPE) || suits(nest, slot, neighbours)) continue;
    Shape shape = shape_of(nest->ir, type);
    Nest trial = *nest;
    Refinement common;
    if (nest_refine(&trial, slot, &shape, &common) &&
        count_suited(&trial, neighbours) > count_suited(nest, neighbours))
      *nest = trial;
  }
  for (uint32_t slot = 0; slot < nest->slot_count; slot++) {
    if (!suits(nest, slot, neighbours)) continue;
    Shape shape = shape_of(nest->ir, neighbour_of(nest, slot, neighbours));
    add_units(nest, slot, &shape);
  }
  order_like_output(nest);
}

enum { BATCH, ROWS, COLUMNS, DEPTH, ROW_TILE, COLUMN_TILE, DEPTH_TILE, MMT4D_LOOPS };

/* The dimensions of the output, lhs and rhs of linalg.batch_mmt4d. */
static const uint32_t MMT4D[3][5] = {{BATCH, ROWS, COLUMNS, ROW_TILE, COLUMN_TILE},
                                     {BATCH, ROWS, DEPTH, ROW_TILE, DEPTH_TILE},
                                     {BATCH, COLUMNS, DEPTH, COLUMN_TILE, DEPTH_TILE}};

static bool follows_mmt4d(const Nest *nest, const uint32_t *loops) {
  for (uint32_t slot = 0; slot < 3; slot++) {
    uint32_t dim = 0;
    for (uint32_t i = 0; i < 5; i++) {
      uint32_t loop = loops[MMT4D[slot][i]];
      if (loop != IR_NONE && slot_find_loop(&nest->slots[slot], loop) != dim++) return false;
    }
    if (dim != nest->slots[slot].shape.rank) return false;
  }
  return true;
}

/* A kind of loop that occurs once may be the count of tiles or the tile, as the bits of `tiles` say. */
static bool assign_mmt4d(const Contraction *contraction, uint32_t tiles, uint32_t *loops) {
  const uint32_t kinds[] = {contraction->batch, contraction->m, contraction->n, contraction->k};
  uint32_t doubled = 0;
  memset(loops, 0xFF, MMT4D_LOOPS * sizeof *loops);
  for (uint32_t kind = BATCH; kind <= DEPTH; kind++) {
    uint32_t mask = kinds[kind], count = (uint32_t)__builtin_popcount(mask);
    if (count > (kind == BATCH ? 1 : 2)) return false;
    if (count == 2 || (count && !(tiles >> kind & 1)))
      loops[kind] = (uint32_t)__builtin_ctz(mask), mask &= mask - 1;
    if (mask) loops[kind + ROW_TILE - ROWS] = (uint32_t)__builtin_ctz(mask);
    doubled += count == 2;
  }
  return doubled;
}

static void become_mmt4d(Nest *nest, uint32_t *loops) {
  uint32_t first = loops[BATCH] == IR_NONE;
  for (uint32_t role = first; role < MMT4D_LOOPS; role++) {
    if (loops[role] != IR_NONE) continue;
    nest->extents[loops[role] = nest->loop_count++] = size_constant(nest->ir, 1);
    if (role == DEPTH || role == DEPTH_TILE) nest->reductions |= 1U << loops[role];
  }
  for (uint32_t i = 0; i < 3; i++) {
    Slot *slot = &nest->slots[i];
    slot->shape.rank = 5 - first;
    for (uint32_t dim = 0; dim < slot->shape.rank; dim++) {
      slot->at[dim] = access_of_loop(loops[MMT4D[i][first + dim]]);
      slot->shape.dims[dim] = nest->extents[loops[MMT4D[i][first + dim]]];
    }
  }
  nest_reorder_loops(nest, loops + first);
}

static void spell_contraction(Nest *nest, const Contraction *contraction) {
  uint32_t loops[MMT4D_LOOPS];
  for (uint32_t tiles = 0; nest->slot_count == 3 && tiles < 16; tiles += 2)
    if (assign_mmt4d(contraction, tiles, loops) && follows_mmt4d(nest, loops))
      return become_mmt4d(nest, loops);
}

static OpId spell_generic(Ir *ir, OpId id, const Neighbours *neighbours) {
  uint32_t values[IR_MAX_OPERANDS] = {0};
  Contraction contraction;
  NamedWindow window;
  Nest nest;
  if (!nest_open(ir, op_at(ir, id), values, &nest)) return id;
  if (named_window_match(ir, op_at(ir, id), &window)) {
    named_window_complete(&nest, &window);
    order_like_output(&nest);
  } else if (contraction_match(ir, op_at(ir, id), &contraction)) {
    spell_contraction(&nest, &contraction);
  } else {
    fit_nest(&nest, neighbours);
  }
  nest_op(&nest, &id, values);
  return id;
}

static bool fit_side(Box *box, uint32_t side, TypeId type) {
  if (SAME(type, NO_TYPE)) return false;
  Shape shape = shape_of(box->ir, type);
  Box trial = *box, neighbour;
  box_start(box->ir, OP_SLICE, box->element, &shape, &neighbour);
  if (!box_align(&trial, side, &neighbour, BOX_WHOLE) || neighbour.whole.rank != shape.rank) return false;
  *box = trial;
  return true;
}

static OpId spell_box(Ir *ir, OpId id, const Neighbours *neighbours) {
  Box box;
  box_open(ir, op_at(ir, id), &box);
  if (!fit_side(&box, box_operand_side(&box, 0), neighbours->operands[0]))
    fit_side(&box, box_result_side(&box), neighbours->result);
  return box_op(&box);
}

static bool fit_tiling(Box *corner, PermutationId permutation, const Neighbours *neighbours, OpId *op) {
  return fit_side(corner, 0, corner->kind == OP_PAD ? neighbours->operands[0] : neighbours->result) &&
         tiling_close(corner, permutation, op);
}

OpId spell_op(Ir *ir, OpId op, const Neighbours *neighbours) {
  OpKind kind = op_at(ir, op)->kind;
  if (kind == OP_GENERIC) return spell_generic(ir, op, neighbours);
  if (box_kind(kind)) return spell_box(ir, op, neighbours);
  if (kind == OP_PACK || kind == OP_UNPACK) {
    Box corner;
    PermutationId permutation;
    tiling_open(ir, op_at(ir, op), &corner, &permutation);
    fit_tiling(&corner, permutation, neighbours, &op);
  }
  return op;
}

static uint32_t count_fitting(const Ir *ir, OpId id, const Neighbours *neighbours) {
  return SAME(op_at(ir, id)->type, neighbours->result) +
         SAME(op_at(ir, id)->operands[0], neighbours->operands[0]);
}

OpId spell_permutation(Ir *ir, Element element, PermutationId permutation, const Neighbours *neighbours) {
  OpId best = spell_generic(ir, tiling_transpose(ir, element, permutation_at(ir, permutation)), neighbours),
       tiling;
  for (uint32_t packs = 0; packs < 2; packs++) {
    TypeId plain = packs ? neighbours->operands[0] : neighbours->result;
    if (SAME(plain, NO_TYPE)) continue;
    Shape shape = shape_of(ir, plain);
    Box corner;
    box_start(ir, packs ? OP_PAD : OP_SLICE, element, &shape, &corner);
    if (tiling_close(&corner, packs ? permutation : permutation_inverse(ir, permutation), &tiling) &&
        count_fitting(ir, tiling, neighbours) >= count_fitting(ir, best, neighbours))
      best = tiling;
  }
  return best;
}
