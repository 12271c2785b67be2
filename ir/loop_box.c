#include "ir/loop_box.h"

bool loop_box_open(Nest *nest, uint32_t slot, Box *box, LoopBox *loops) {
  Shape shape = box_shape(box, box_operand_side(box, 0));
  Refinement common;
  if (!nest_refine(nest, slot, &shape, &common) || !shape_split_all(&common, 1, box_split, box)) return false;
  *loops = (LoopBox){.kind = box->kind};
  for (uint32_t dim = 0, factor = 0; dim < box->whole.rank; dim++) {
    bool is_factor = factor < common.factors.rank && common.sides[1].places[factor] == dim;
    uint32_t loop =
        is_factor ? access_loop(&nest->slots[slot].at[common.sides[0].places[factor++]]) : IR_NONE;
    if (!box_cuts(box, dim)) continue;
    if (loop == IR_NONE) return false;
    loops->cut |= 1U << loop;
    loops->wholes[loop] = box->whole.dims[dim];
    loops->spans[loop] = box->spans[0][dim];
    for (const Slot *other = nest->slots; other < nest->slots + nest->slot_count; other++)
      if (slot_loops(other) >> loop & 1 && slot_find_loop(other, loop) == IR_NONE) return false;
  }
  return true;
}

void loop_box_of_slot(const Nest *nest, const LoopBox *loops, uint32_t slot, Box *box) {
  const Slot *tensor = &nest->slots[slot];
  box_start(nest->ir, loops->kind, tensor->element, &tensor->shape, box);
  for (uint32_t dim = 0; dim < tensor->shape.rank; dim++) {
    uint32_t loop = access_loop(&tensor->at[dim]);
    if (loop == IR_NONE || !(loops->cut >> loop & 1)) continue;
    box->whole.dims[dim] = loops->wholes[loop];
    box->spans[0][dim] = loops->spans[loop];
  }
}

/* Position i of a sliced loop was offset + i * stride. */
static bool shift_index(const Ir *ir, const LoopBox *loops, Access *index) {
  for (AccessTerm *term = index->terms; term < index->terms + index->term_count; term++) {
    if (!(loops->cut >> term->loop & 1)) continue;
    const Size *offset = size_at(ir, loops->spans[term->loop].offset),
               *stride = size_at(ir, loops->spans[term->loop].stride);
    int32_t shift;
    if (offset->kind != SIZE_CONSTANT || stride->kind != SIZE_CONSTANT ||
        (loops->kind == OP_PAD && offset->value) ||
        __builtin_mul_overflow(offset->value, term->stride, &shift) ||
        __builtin_add_overflow(index->offset, shift, &index->offset) ||
        __builtin_mul_overflow(stride->value, term->stride, &term->stride) || !term->stride)
      return false;
  }
  return true;
}

bool loop_box_apply(Nest *nest, const LoopBox *loops) {
  for (uint32_t loop = 0; loop < nest->loop_count; loop++) {
    if (!(loops->cut >> loop & 1)) continue;
    nest->extents[loop] = loops->kind == OP_PAD ? loops->wholes[loop] : loops->spans[loop].size;
    for (Slot *slot = nest->slots; slot < nest->slots + nest->slot_count; slot++)
      if (slot_find_loop(slot, loop) != IR_NONE)
        slot->shape.dims[slot_find_loop(slot, loop)] = nest->extents[loop];
  }
  for (uint32_t i = 0; i < nest->index_count; i++)
    if (!shift_index(nest->ir, loops, &nest->indices[i])) return false;
  return true;
}
