/* A slice moved ahead of the op that it reads. */
#include "ir/loop_box.h"
#include "rules/primitives.h"

/* Opens a slice and the box that made its source, with the same dimensions where they meet. */
static bool open_pair(const Terms *terms, const uint32_t *ops, Box *slice, Box *source) {
  primitive_box(terms, ops[0], slice);
  primitive_box(terms, ops[1], source);
  return box_align(slice, BOX_WHOLE, source, box_result_side(source));
}

static uint32_t slice_of_slice(Terms *terms, const uint32_t *a) {
  Box second, first;
  primitive_box(terms, a[0], &second);
  primitive_box(terms, a[1], &first);
  return box_nest_piece(&first, &second) ? term_box(terms, &first, &a[2]).class_id : NO_CLASS;
}

static SizeId clamp(Ir *ir, SizeId size, SizeId limit) {
  return size_min(ir, size_max(ir, size, size_constant(ir, 0)), limit);
}

/* Of the window's elements, those from `first` up to `end` lie in the piece. */
static void overlap(Ir *ir, Span window, Span piece, SizeId *first, SizeId *end) {
  SizeId before = size_sub(ir, piece.offset, window.offset);
  *first = clamp(ir, size_ceildiv(ir, before, window.stride), window.size);
  *end = clamp(ir, size_ceildiv(ir, size_add(ir, before, piece.size), window.stride), window.size);
}

static bool steps_forward(const Box *slice) {
  for (uint32_t dim = 0; dim < slice->whole.rank; dim++)
    if (!size_at_most(slice->ir, size_constant(slice->ir, 1), slice->spans[0][dim].stride)) return false;
  return true;
}

/* Splits a slice of a box into the part of one piece that it reads, and where that part lands. */
static bool intersect(const Box *slice, const Box *source, uint32_t piece, Box *read, Box *placed) {
  Ir *ir = slice->ir;
  Shape piece_shape = box_shape(source, piece), window_shape = box_shape(slice, 0);
  if (box_has_gaps(source) || !steps_forward(slice)) return false;
  box_start(ir, OP_SLICE, slice->element, &piece_shape, read);
  box_start(ir, OP_PAD, slice->element, &window_shape, placed);
  for (uint32_t dim = 0; dim < slice->whole.rank; dim++) {
    Span window = slice->spans[0][dim], span = source->spans[piece][dim];
    if (!box_cuts(source, dim)) {
      read->spans[0][dim] = window;
      continue;
    }
    SizeId first, end;
    overlap(ir, window, span, &first, &end);
    SizeId start = size_sub(ir, size_add(ir, window.offset, size_mul(ir, first, window.stride)), span.offset);
    /* With no overlap the start can lie anywhere, and even an empty slice must begin within its source. */
    read->spans[0][dim] = (Span){clamp(ir, start, span.size), size_sub(ir, end, first), window.stride};
    placed->spans[0][dim].offset = first;
    placed->spans[0][dim].size = read->spans[0][dim].size;
  }
  return true;
}

static bool reads_nothing(const Box *read) {
  Shape shape = box_shape(read, 0);
  return shape_is_empty(read->ir, &shape);
}

static uint32_t slice_of_pad(Terms *terms, const uint32_t *a) {
  Box slice, pad, read, placed;
  if (!open_pair(terms, a, &slice, &pad) || !intersect(&slice, &pad, 0, &read, &placed)) return NO_CLASS;
  if (reads_nothing(&read)) return term_uniform(terms, OP_FILL, pad.element, &placed.whole, a[3]);
  return term_box(terms, &placed, (uint32_t[]){term_box(terms, &read, &a[2]).class_id, a[3]}).class_id;
}

static uint32_t slice_of_pieces(Terms *terms, const uint32_t *a) {
  Term term = term_of(terms, a[1], a[2]);
  Box slice, source, read, placed;
  if (!open_pair(terms, a, &slice, &source)) return NO_CLASS;
  if (!memcmp(slice.spans[0], source.spans[0], slice.whole.rank * sizeof(Span))) return term.operands[0];
  for (uint32_t piece = 0; piece < source.piece_count; piece++) {
    if (!intersect(&slice, &source, piece, &read, &placed)) return NO_CLASS;
    if (box_is_trivial(&placed)) return term_box(terms, &read, &term.operands[piece]).class_id;
    if (source.kind == OP_INSERT && reads_nothing(&read))
      return term_box(terms, &slice, &term.operands[1]).class_id;
  }
  return NO_CLASS;
}

/* Whether the window misses all that was inserted into the tensor, down to a fill or a pad with this scalar.
 */
static bool holds_only(Terms *terms, const Box *window, uint32_t tensor, uint32_t scalar) {
  Term term;
  for (uint32_t depth = 0; depth < IR_MAX_OPERANDS; depth++, tensor = term.operands[1]) {
    if (term_find(terms, tensor, TERM_UNIFORM, &term)) return term_same(terms, term.operands[0], scalar);
    if (!term_find(terms, tensor, TERM_INSERT, &term) && !term_find(terms, tensor, TERM_PAD, &term))
      return false;
    Box slice = *window, source, read, placed;
    primitive_box(terms, term.op.at, &source);
    if (!box_align(&slice, BOX_WHOLE, &source, BOX_WHOLE) || !intersect(&slice, &source, 0, &read, &placed) ||
        !reads_nothing(&read))
      return false;
    if (term.kind == TERM_PAD) return term_same(terms, term.operands[1], scalar);
  }
  return false;
}

static uint32_t insert_unpadded(Terms *terms, const uint32_t *a) {
  Box insert, pad;
  primitive_box(terms, a[0], &insert);
  primitive_box(terms, a[1], &pad);
  if (box_has_gaps(&insert) || !holds_only(terms, &insert, a[4], a[3]) || !box_nest_piece(&insert, &pad))
    return NO_CLASS;
  return term_box(terms, &insert, (uint32_t[]){a[2], a[4]}).class_id;
}

/* The outer pad keeps its dimensions, which its attributes may speak of. */
static uint32_t joined_pads(Terms *terms, const uint32_t *a) {
  Box outer, inner;
  primitive_box(terms, a[0], &outer);
  primitive_box(terms, a[1], &inner);
  uint32_t rank = outer.whole.rank;
  return box_nest_piece(&outer, &inner) && outer.whole.rank == rank ? box_op(&outer).at : NO_CLASS;
}

static uint32_t slice_of_permute(Terms *terms, const uint32_t *a) {
  Box slice;
  PermutationId by_side[BOX_SIDES];
  primitive_box(terms, a[0], &slice);
  if (!box_permute(&slice, BOX_WHOLE, permutation_inverse(terms->ir, (PermutationId){a[1]}), by_side))
    return NO_CLASS;
  return term_permute(terms, permutation_inverse(terms->ir, by_side[0]),
                      term_box(terms, &slice, &a[2]).class_id);
}

static uint32_t slice_nest(Terms *terms, uint32_t slice_op, Nest *nest) {
  Box slice;
  LoopBox loops;
  primitive_box(terms, slice_op, &slice);
  if (!loop_box_open(nest, NEST_OUTPUT, &slice, &loops)) return NO_CLASS;
  for (uint32_t i = 0; i < nest->slot_count; i++) {
    if (nest->slots[i].value == NO_CLASS) continue;
    loop_box_of_slot(nest, &loops, i, &slice);
    nest->slots[i].value = term_box(terms, &slice, &nest->slots[i].value).class_id;
  }
  return loop_box_apply(nest, &loops) ? primitive_generic(terms, nest) : NO_CLASS;
}

static uint32_t slice_of_generic(Terms *terms, const uint32_t *a) {
  Nest nest;
  return primitive_nest(terms, &a[1], &nest) ? slice_nest(terms, a[0], &nest) : NO_CLASS;
}

/* This brings an op that ran packed and padded back to its plain form, from which any layout can be reached.
 */
static uint32_t slice_of_permuted_generic(Terms *terms, const uint32_t *a) {
  Nest nest;
  if (!primitive_nest(terms, &a[2], &nest) || !nest_permute(&nest, NEST_OUTPUT, (PermutationId){a[1]}))
    return NO_CLASS;
  Slot *output = &nest.slots[NEST_OUTPUT];
  if (nest.reductions) output->value = term_permute(terms, (PermutationId){a[1]}, output->value);
  for (uint32_t i = 1; i < nest.slot_count; i++)
    nest.slots[i].value = term_permute(terms, nest_follow(&nest, i, NEST_OUTPUT), nest.slots[i].value);
  OpId op;
  uint32_t values[IR_MAX_OPERANDS];
  /* Closing merges each tile with its count, so that the slice need not respect tiles. */
  if (!nest_close(&nest, &op, values) || !nest_open(terms->ir, op_at(terms->ir, op), values, &nest))
    return NO_CLASS;
  return slice_nest(terms, a[0], &nest);
}

const Primitive SLICE_PRIMITIVES[] = {
    {"slice-of-slice", "OOT:T", slice_of_slice},
    {"slice-of-pad", "OOTT:T", slice_of_pad},
    {"slice-of-pieces", "OOA:T", slice_of_pieces},
    {"insert-unpadded", "OOTTT:T", insert_unpadded},
    {"joined-pads", "OO:O", joined_pads},
    {"slice-of-permute", "OPT:T", slice_of_permute},
    {"slice-of-generic", "OOA:T", slice_of_generic},
    {"slice-of-permuted-generic", "OPOA:T", slice_of_permuted_generic},
    {0},
};
