/* Ops that run on padded tensors. */
#include "ir/loop_box.h"
#include "rules/demand.h"
#include "rules/primitives.h"

static uint32_t junk(Terms *terms) { return TERM(terms, TERM_JUNK, 0); }

static uint32_t corner(Terms *terms, const uint32_t *a) {
  Box box;
  primitive_box(terms, a[0], &box);
  box.kind = OP_PAD;
  return box_is_corner(&box) ? box_close(&box).at : NO_CLASS;
}

static uint32_t padded(Terms *terms, const uint32_t *a) {
  Box pad;
  primitive_box(terms, a[0], &pad);
  return demand_padded(terms, &pad, a[1], a[2]);
}

/* `wanted` is `refined` with its padding taken as the scalar, which is Junk or Undefined. */
static uint32_t record_forgetting(Terms *terms, uint32_t wanted, uint32_t pad, uint32_t refined,
                                  uint32_t scalar) {
  if (refined == NO_CLASS) return NO_CLASS;
  if (term_same(terms, wanted, refined)) return wanted;
  TERM(terms, TERM_FORGETS, wanted, pad, refined, scalar);
  return primitive_holds(term_unite(
      terms, wanted, TERM(terms, TERM_FORGET, pad, permutation_identity(terms->ir).at, refined, scalar)));
}

static uint32_t forget(Terms *terms, const uint32_t *a) {
  return record_forgetting(terms, a[0], a[1], a[2], a[3]);
}

static uint32_t flow_through(Terms *terms, const Built *built) {
  term_index_flow(terms, 1, built->class_id, built);
  return built->class_id;
}

/* `inside` where none of the chosen loops is in its padding, and `outside` elsewhere. */
static uint8_t select_inside(Terms *terms, Nest *nest, const LoopBox *loops, uint32_t chosen, uint8_t inside,
                             uint8_t outside) {
  for (uint32_t loop = 0; loop < nest->loop_count; loop++) {
    if (!(chosen >> loop & 1)) continue;
    uint32_t mask = demand_mask(terms, loops->spans[loop].size, loops->wholes[loop]);
    uint8_t within = nest_read_along(nest, ELEMENT_I1, loop, mask);
    inside = body_add_select(&nest->body, within, inside, outside);
  }
  return inside;
}

static uint32_t close_masked(Terms *terms, Nest *nest, const LoopBox *loops, uint32_t scalar) {
  uint8_t outside = nest_read_scalar(nest, nest->slots[NEST_OUTPUT].element, scalar);
  nest->yield = select_inside(terms, nest, loops, loops->cut, nest->yield, outside);
  Built built = term_nest(terms, nest);
  return flow_through(terms, &built);
}

static uint32_t mask(Terms *terms, const uint32_t *a) {
  if (term_is_anything(terms, a[3])) return forget(terms, a);
  Box pad;
  Nest nest;
  LoopBox loops;
  primitive_box(terms, a[1], &pad);
  Shape shape = box_shape(&pad, 0);
  nest_start(terms->ir, pad.element, &shape, a[2], &nest);
  return primitive_holds(loop_box_open(&nest, NEST_OUTPUT, &pad, &loops) && loop_box_apply(&nest, &loops) &&
                         term_unite(terms, a[0], close_masked(terms, &nest, &loops, a[3])));
}

/* Pads the loops, and each operand with whatever is at hand. `spoiled` gets the loops along which junk is
 * read. */
static bool extend_nest(Terms *terms, Nest *nest, const LoopBox *loops, uint32_t *spoiled) {
  uint32_t read = nest_slots_read(nest);
  *spoiled = 0;
  for (uint32_t i = 0; i < nest->slot_count; i++) {
    Slot *slot = &nest->slots[i];
    if (slot->value == NO_CLASS) continue;
    Box pad;
    bool holds_junk;
    loop_box_of_slot(nest, loops, i, &pad);
    slot->value = demand_extended(terms, &pad, slot->value, &holds_junk);
    if (slot->value == NO_CLASS) return false;
    if (holds_junk && read >> i & 1) *spoiled |= slot_loops(slot);
  }
  return loop_box_apply(nest, loops);
}

/* Makes the terms in the padding of reduced loops the identity of their combiner. */
static bool mask_terms(Terms *terms, Nest *nest, const LoopBox *loops) {
  Instruction combine = nest->body.body.at[nest->yield];
  Scalar identity;
  uint32_t term = nest_term_argument(nest, &identity);
  if (term == IR_NONE) return false;
  /* Fast-math flags may promise that no operand is infinite or NaN. */
  if (combine.flags && !__builtin_isfinite(scalar_to_double(identity))) return false;
  combine.args[term] = select_inside(terms, nest, loops, loops->cut & nest->reductions, combine.args[term],
                                     body_add_constant(&nest->body, identity));
  nest->yield = body_add(&nest->body, combine);
  return true;
}

static bool surely_has_terms(const Nest *nest) {
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (nest->reductions >> loop & 1 &&
        !size_at_most(nest->ir, size_constant(nest->ir, 1), nest->extents[loop]))
      return false;
  return true;
}

/* The result is the padded class itself only if junk spoils all of its padding, which a select or an empty
 * reduction could prevent. */
static bool run_padded(Terms *terms, Nest *nest, const LoopBox *loops, uint32_t wanted, uint32_t pad) {
  uint32_t spoiled, parallel = loops->cut & ~nest->reductions;
  if (!extend_nest(terms, nest, loops, &spoiled)) return false;
  bool all_spoiled =
      (spoiled & parallel) == parallel && !nest_needs(nest, SCALAR_SELECT) && surely_has_terms(nest);
  if (loops->cut & nest->reductions && !mask_terms(terms, nest, loops)) return false;
  Built built = term_nest(terms, nest);
  uint32_t result = flow_through(terms, &built);
  if (!parallel || all_spoiled) return term_unite(terms, wanted, result);
  return record_forgetting(terms, wanted, pad, result, junk(terms)) != NO_CLASS;
}

static void run_on_zeros(Terms *terms, Nest *nest, const LoopBox *loops, uint32_t wanted, uint32_t scalar) {
  OpId constant = facts_of(terms, scalar).constant;
  Scalar result;
  uint64_t zeros[NEST_MAX_SLOTS] = {0};
  for (uint32_t i = 1; i < nest->slot_count; i++)
    if ((slot_loops(&nest->slots[i]) & loops->cut) != loops->cut) return;
  if (constant.at == IR_NONE || !nest_evaluate(nest, zeros, &result) ||
      result.bits != op_at(terms->ir, constant)->bits)
    return;
  for (uint32_t i = 1; i < nest->slot_count; i++) {
    Slot *slot = &nest->slots[i];
    Box pad;
    loop_box_of_slot(nest, loops, i, &pad);
    slot->value =
        slot->element < ELEMENT_FOREIGN
            ? demand_padded(terms, &pad, slot->value, term_scalar(terms, (Scalar){slot->element, 0}))
            : NO_CLASS;
  }
  if (!loop_box_apply(nest, loops)) return;
  Built built = term_nest(terms, nest);
  term_unite(terms, wanted, flow_through(terms, &built));
}

static bool pad_generic_result(Terms *terms, const uint32_t *a, Box *pad) {
  Nest nest;
  LoopBox loops;
  uint32_t scalar = a[4], spoiled;
  if (!primitive_nest(terms, &a[2], &nest) || nest_may_trap(&nest) ||
      !loop_box_open(&nest, NEST_OUTPUT, pad, &loops))
    return false;
  if (term_is(terms, scalar, TERM_JUNK)) return run_padded(terms, &nest, &loops, a[0], a[1]);
  if (nest.reductions || term_is(terms, scalar, TERM_UNDEFINED)) return false;
  Nest on_zeros = nest;
  run_on_zeros(terms, &on_zeros, &loops, a[0], scalar);
  return extend_nest(terms, &nest, &loops, &spoiled) &&
         term_unite(terms, a[0], close_masked(terms, &nest, &loops, scalar));
}

/* Padding crosses a box along the dimensions that the box leaves whole. */
static bool cross_box(Box *box, uint32_t side, Box *pad) {
  if (!box_align(box, side, pad, 0)) return false;
  for (uint32_t dim = 0; dim < box->whole.rank; dim++)
    if (box_cuts(box, dim) && box_cuts(pad, dim)) return false;
  return true;
}

static void pad_of_side(const Box *box, uint32_t side, const Box *pad, Box *result) {
  Shape shape = box_shape(box, side);
  box_start(box->ir, OP_PAD, box->element, &shape, result);
  for (uint32_t dim = 0; dim < shape.rank; dim++)
    if (box_cuts(pad, dim)) result->whole.dims[dim] = pad->whole.dims[dim];
}

static bool pad_box_result(Terms *terms, const uint32_t *a, Box *pad) {
  Term term = term_of(terms, a[2], a[3]);
  Box box, operand_pad;
  uint32_t scalar = a[4];
  bool wants_junk = term_is(terms, scalar, TERM_JUNK);
  primitive_box(terms, a[2], &box);
  if (box.kind == OP_PAD && !wants_junk && !term_same(terms, scalar, term.operands[1])) return false;
  if (!cross_box(&box, box_result_side(&box), pad)) return false;
  for (uint32_t i = 0; i < term.count; i++) {
    if (box_operand_side(&box, i) == IR_NONE) continue;
    pad_of_side(&box, box_operand_side(&box, i), pad, &operand_pad);
    term.operands[i] = demand_padded(terms, &operand_pad, term.operands[i], scalar);
  }
  for (uint32_t dim = 0; dim < box.whole.rank; dim++) {
    if (!box_cuts(pad, dim)) continue;
    box.whole.dims[dim] = pad->whole.dims[dim];
    for (uint32_t piece = 0; piece < box.piece_count; piece++)
      box.spans[piece][dim].size = pad->whole.dims[dim];
  }
  bool refines = box.kind == OP_PAD && wants_junk;
  Built built = term_box(terms, &box, term.operands);
  uint32_t result = flow_through(terms, &built);
  return refines ? record_forgetting(terms, a[0], a[1], result, scalar) != NO_CLASS
                 : term_unite(terms, a[0], result);
}

static uint32_t pad_backward(Terms *terms, const uint32_t *a) {
  Box pad;
  primitive_box(terms, a[1], &pad);
  return primitive_holds(primitive_op(terms, a[2])->kind == OP_GENERIC ? pad_generic_result(terms, a, &pad)
                                                                       : pad_box_result(terms, a, &pad));
}

static bool pad_generic_operand(Terms *terms, const uint32_t *a, Box *pad) {
  Nest nest;
  LoopBox loops;
  uint32_t slot = nest_slot_of(primitive_op(terms, a[1]), primitive_position(terms, a[3]));
  if (!primitive_nest(terms, &a[1], &nest) || nest_may_trap(&nest) ||
      slot_loops(&nest.slots[NEST_OUTPUT]) & ~slot_loops(&nest.slots[slot]) ||
      !loop_box_open(&nest, slot, pad, &loops))
    return false;
  loop_box_of_slot(&nest, &loops, NEST_OUTPUT, pad);
  uint32_t wanted = demand_padded(terms, pad, a[0], junk(terms));
  if (wanted == NO_CLASS || !(loops.cut & nest.reductions)) return wanted != NO_CLASS;
  return run_padded(terms, &nest, &loops, wanted, box_close(pad).at);
}

static uint32_t pad_forward(Terms *terms, const uint32_t *a) {
  Box pad, box, result_pad;
  primitive_box(terms, a[4], &pad);
  if (primitive_op(terms, a[1])->kind == OP_GENERIC)
    return primitive_holds(pad_generic_operand(terms, a, &pad));
  primitive_box(terms, a[1], &box);
  if (!cross_box(&box, box_operand_side(&box, primitive_position(terms, a[3])), &pad)) return NO_CLASS;
  pad_of_side(&box, box_result_side(&box), &pad, &result_pad);
  return demand_padded(terms, &result_pad, a[0], junk(terms));
}

/* The padded form of a permuted tensor, and the permutation that relates the two padded forms. */
static uint32_t pad_permuted(Terms *terms, const uint32_t *a, uint32_t scalar, PermutationId *between) {
  Box pad;
  PermutationId by_side[BOX_SIDES];
  primitive_box(terms, a[0], &pad);
  if (!box_permute(&pad, 0, (PermutationId){a[1]}, by_side)) return NO_CLASS;
  *between = by_side[BOX_WHOLE];
  return demand_padded(terms, &pad, a[2], scalar);
}

static uint32_t pad_across(Terms *terms, const uint32_t *a) {
  PermutationId between;
  uint32_t other = pad_permuted(terms, &a[1], a[4], &between);
  return primitive_holds(
      other != NO_CLASS &&
      term_unite(terms, a[0], demand_permuted(terms, permutation_inverse(terms->ir, between), other)));
}

static uint32_t pad_after_permute(Terms *terms, const uint32_t *a) {
  PermutationId between;
  return pad_permuted(terms, a, junk(terms), &between);
}

/* One loop, which every input follows. */
static bool open_elementwise(Terms *terms, const uint32_t *a, Nest *nest) {
  if (primitive_op(terms, a[0])->generic.loop_count != 1 || !primitive_nest(terms, a, nest) ||
      nest->reductions || nest->index_count)
    return false;
  for (uint32_t i = 1; i < nest->slot_count; i++)
    if (!nest_visits_once(nest, i)) return false;
  return true;
}

static uint32_t before_permute(Terms *terms, const uint32_t *a) {
  Nest nest;
  Term permute;
  if (!open_elementwise(terms, a, &nest)) return NO_CLASS;
  for (Slot *slot = nest.slots + 1; slot < nest.slots + nest.slot_count; slot++) {
    if (!term_find(terms, slot->value, TERM_PERMUTE, &permute) || permute.permutation.at != a[2])
      return NO_CLASS;
    slot->value = permute.operands[0];
  }
  return primitive_generic(terms, &nest);
}

static uint32_t before_pad(Terms *terms, const uint32_t *a) {
  Nest nest;
  Term pad;
  Box box;
  uint64_t paddings[NEST_MAX_SLOTS] = {0};
  Scalar result;
  if (!open_elementwise(terms, a, &nest)) return NO_CLASS;
  primitive_box(terms, a[2], &box);
  Shape inner = box_shape(&box, 0), flat = shape_flat(terms->ir, &inner);
  for (uint32_t i = 1; i < nest.slot_count; i++) {
    if (!term_find(terms, nest.slots[i].value, TERM_PAD, &pad) || pad.op.at != a[2]) return NO_CLASS;
    OpId constant = facts_of(terms, pad.operands[1]).constant;
    if (constant.at == IR_NONE) return NO_CLASS;
    paddings[i] = op_at(terms->ir, constant)->bits;
    nest.slots[i].value = pad.operands[0];
  }
  if (flat.rank != 1 || !nest_evaluate(&nest, paddings, &result)) return NO_CLASS;
  nest.extents[0] = flat.dims[0];
  for (uint32_t i = 0; i < nest.slot_count; i++) nest.slots[i].shape = flat;
  box.element = result.element;
  return term_box(terms, &box, (uint32_t[]){primitive_generic(terms, &nest), term_scalar(terms, result)})
      .class_id;
}

const Primitive PADDING_PRIMITIVES[] = {
    {"before-permute", "OAP:T", before_permute},
    {"before-pad", "OAO:T", before_pad},
    {"corner", "O:O", corner},
    {"padded", "OTT:T", padded},
    {"forget", "TOTT", forget},
    {"mask", "TOTT", mask},
    {"pad-backward", "TOOAT", pad_backward},
    {"pad-forward", "TOAiO", pad_forward},
    {"pad-across", "TOPTT", pad_across},
    {"pad-after-permute", "OPT", pad_after_permute},
    {0},
};
