#include "ir/loop_box.h"
#include "rules/primitives.h"

static uint32_t read_through(Terms *terms, const uint32_t *a) {
  Nest nest;
  uint32_t slot = nest_slot_of(primitive_op(terms, a[0]), primitive_position(terms, a[2]));
  if (slot == NEST_OUTPUT || !primitive_nest(terms, a, &nest) ||
      !nest_permute(&nest, slot, permutation_inverse(terms->ir, (PermutationId){a[3]})))
    return NO_CLASS;
  nest.slots[slot].value = a[4];
  return primitive_generic(terms, &nest);
}

static uint32_t write_through(Terms *terms, const uint32_t *a) {
  Nest nest;
  Slot *output = &nest.slots[NEST_OUTPUT];
  if (!primitive_nest(terms, a, &nest) || !nest_permute(&nest, NEST_OUTPUT, (PermutationId){a[2]}))
    return NO_CLASS;
  if (nest.reductions) output->value = term_permute(terms, (PermutationId){a[2]}, output->value);
  return primitive_generic(terms, &nest);
}

static uint32_t no_permutation(Terms *terms, const uint32_t *a) {
  (void)a;
  return permutation_identity(terms->ir).at;
}

static uint32_t sum_in_order(Terms *terms, const uint32_t *a) {
  Nest nest;
  Scalar identity;
  if (__builtin_popcount(primitive_op(terms, a[0])->generic.reductions) < 2 ||
      !primitive_nest(terms, a, &nest) || nest_term_argument(&nest, &identity) == IR_NONE)
    return NO_CLASS;
  uint32_t keys[IR_MAX_LOOPS] = {0}, order[IR_MAX_LOOPS];
  for (uint32_t slot = nest.slot_count; --slot;) {
    for (uint32_t dim = 0; dim < nest.slots[slot].shape.rank; dim++) {
      uint32_t loop = access_loop(&nest.slots[slot].at[dim]);
      if (loop != IR_NONE && nest.reductions >> loop & 1) keys[loop] = slot * IR_MAX_RANK + dim;
    }
  }
  order_by_keys(keys, nest.loop_count, order);
  bool moves = false;
  for (uint32_t loop = 0; loop < nest.loop_count; loop++) moves |= order[loop] != loop;
  nest_reorder_loops(&nest, order);
  return moves ? primitive_generic(terms, &nest) : NO_CLASS;
}

/* Whether the tensor is some other one, padded with zeros in at least the places that `kept` leaves out. */
static bool is_zero_beyond(Terms *terms, uint32_t tensor, const Box *kept) {
  for (EgraphCursor at = egraph_class_nodes(terms->graph, tensor, TERM_PAD);
       egraph_next(terms->graph, &at);) {
    Term term = term_read(terms, at.node);
    OpId scalar = facts_of(terms, term.operands[1]).constant;
    Box pad, window = *kept;
    primitive_box(terms, term.op.at, &pad);
    bool zero = scalar.at != IR_NONE && !op_at(terms->ir, scalar)->bits &&
                box_align(&pad, BOX_WHOLE, &window, BOX_WHOLE);
    for (uint32_t dim = 0; zero && dim < pad.whole.rank; dim++)
      zero = !box_cuts(&window, dim) || !memcmp(&window.spans[0][dim], &pad.spans[0][dim], sizeof(Span));
    if (zero) return true;
  }
  return false;
}

static uint32_t sum_without_zeros(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  Contraction contraction;
  Nest nest;
  Box kept;
  LoopBox loops;
  primitive_box(terms, a[3], &kept);
  kept.kind = OP_SLICE;
  if (!contraction_match(terms->ir, op, &contraction) || !primitive_nest(terms, a, &nest) ||
      nest_needs(&nest, SCALAR_SUBI) ||
      (terms->options.exact && element_is_float(nest.slots[NEST_OUTPUT].element)) ||
      !loop_box_open(&nest, nest_slot_of(op, primitive_position(terms, a[2])), &kept, &loops) ||
      !(loops.cut &= nest.reductions))
    return NO_CLASS;
  for (uint32_t slot = 1; slot < nest.slot_count; slot++) {
    uint32_t *value = &nest.slots[slot].value;
    loop_box_of_slot(&nest, &loops, slot, &kept);
    if (!is_zero_beyond(terms, *value, &kept)) return NO_CLASS;
    *value = term_box(terms, &kept, value).class_id;
  }
  return loop_box_apply(&nest, &loops) ? primitive_generic(terms, &nest) : NO_CLASS;
}

const Primitive PROVE_PRIMITIVES[] = {
    {"read-through", "OAiPT:T", read_through}, {"write-through", "OAP:T", write_through},
    {"sum-in-order", "OA:T", sum_in_order},    {"sum-without-zeros", "OAiO:T", sum_without_zeros},
    {"no-permutation", ":P", no_permutation},  {0},
};
