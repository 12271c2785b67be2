/* Edits that move work into a nest, or out of it. */
#include "ir/nest.h"

/* Restates an access, given the position in each of its loops. */
static bool substitute(Access *access, const Access *positions) {
  Access result = {.offset = access->offset};
  for (const AccessTerm *term = access->terms; term < access->terms + access->term_count; term++) {
    const Access *position = &positions[term->loop];
    if (__builtin_add_overflow(result.offset, (int64_t)term->stride * position->offset, &result.offset))
      return false;
    for (uint32_t i = 0; i < position->term_count; i++)
      if (!access_add_term(&result, position->terms[i].loop,
                           (int64_t)term->stride * position->terms[i].stride))
        return false;
  }
  *access = result;
  return true;
}

static void merge_bodies(Nest *nest, uint32_t slot, const Nest *producer, uint32_t slot_shift,
                         uint32_t index_shift) {
  Instruction own[BODY_MAX_INSTRUCTIONS];
  uint8_t places[BODY_MAX_INSTRUCTIONS] = {0};
  uint32_t own_count = nest->body.body.count;
  memcpy(own, nest->body.body.at, own_count * sizeof *own);
  nest->body.body.count = 0;
  for (uint32_t i = 0; i <= producer->yield; i++) {
    Instruction instruction = producer->body.body.at[i];
    if (instruction_reads_operand(&instruction)) instruction.source += slot_shift;
    if (instruction.opcode == SCALAR_INDEX) instruction.source += index_shift;
    places[i] = body_add_renumbered(&nest->body, instruction, places);
  }
  uint8_t produced = places[producer->yield];
  for (uint32_t i = 0; i < own_count; i++)
    places[i] = own[i].opcode == SCALAR_OPERAND && own[i].source == slot
                    ? produced
                    : body_add_renumbered(&nest->body, own[i], places);
  nest->yield = places[nest->yield];
}

bool nest_inline(Nest *nest, uint32_t slot, Nest *producer) {
  Refinement common, produced;
  uint32_t slot_shift = nest->slot_count - 1, index_shift = nest->index_count;
  if (slot == NEST_OUTPUT || producer->reductions || slot_shift + producer->slot_count > NEST_MAX_SLOTS ||
      index_shift + producer->index_count > NEST_MAX_INDICES ||
      !nest_refine(nest, slot, &producer->slots[NEST_OUTPUT].shape, &common) ||
      !nest_refine(producer, NEST_OUTPUT, &common.factors, &produced))
    return false;
  Access positions[IR_MAX_LOOPS] = {0};
  for (uint32_t i = 0; i < common.factors.rank; i++) {
    uint32_t loop = access_loop(&producer->slots[NEST_OUTPUT].at[produced.sides[0].places[i]]);
    positions[loop] = nest->slots[slot].at[common.sides[0].places[i]];
  }
  for (uint32_t i = 1; i < producer->slot_count; i++) {
    Slot *added = &nest->slots[nest->slot_count++];
    *added = producer->slots[i];
    for (uint32_t dim = 0; dim < added->shape.rank; dim++)
      if (!substitute(&added->at[dim], positions)) return false;
  }
  for (uint32_t i = 0; i < producer->index_count; i++) {
    nest->indices[nest->index_count] = producer->indices[i];
    if (!substitute(&nest->indices[nest->index_count++], positions)) return false;
  }
  merge_bodies(nest, slot, producer, slot_shift, index_shift);
  return !nest->body.full;
}

/* Makes each cut pick one position of a dimension of its own. */
static bool isolate_cuts(Box *slice) {
  for (uint32_t dim = slice->whole.rank; dim--;) {
    SizeId size = slice->spans[0][dim].size;
    if (!box_cuts(slice, dim)) continue;
    if (!size_is(slice->ir, size, 1) && !box_split(slice, dim, size)) return false;
    const Size *offset = size_at(slice->ir, slice->spans[0][dim].offset);
    if (offset->kind != SIZE_CONSTANT || offset->value > INT32_MAX) return false;
  }
  return true;
}

bool nest_read_through(Nest *nest, uint32_t slot, Box *slice) {
  if (!isolate_cuts(slice)) return false;
  Shape part = box_shape(slice, 0);
  Refinement common;
  if (!nest_refine(nest, slot, &part, &common) || !shape_split_all(&common, 1, box_split, slice))
    return false;
  Slot *reader = &nest->slots[slot], old = *reader;
  reader->shape = slice->whole;
  for (uint32_t dim = 0; dim < slice->whole.rank; dim++)
    reader->at[dim] = (Access){.offset = (int32_t)size_at(nest->ir, slice->spans[0][dim].offset)->value};
  for (uint32_t i = 0; i < common.factors.rank; i++)
    reader->at[common.sides[1].places[i]] = old.at[common.sides[0].places[i]];
  return true;
}

bool nest_keep_only(Nest *nest, uint8_t instruction, uint32_t loops) {
  if (__builtin_popcount(loops) > IR_MAX_RANK) return false;
  nest->yield = instruction, nest->reductions = 0;
  nest->slots[NEST_OUTPUT] = (Slot){.element = nest->body.body.at[instruction].element, .value = IR_NONE};
  for (uint32_t loop = 0; loop < nest->loop_count; loop++) {
    if (loops >> loop & 1)
      slot_append_loop(&nest->slots[NEST_OUTPUT], nest, loop);
    else
      nest->extents[loop] = size_constant(nest->ir, 1);
  }
  return true;
}
