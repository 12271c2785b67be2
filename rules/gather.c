/* Fusions that read by tensor.extract.
 *
 * The main one is an elementwise op and the pad after it. An indexing map cannot stay within bounds there, so
 * the op extracts its inputs at clamped positions. Positions and masks are small tables, computed once. */
#include "ir/loop_box.h"
#include "rules/primitives.h"

typedef struct {
  uint32_t positions, mask;
} Tables;

static Tables make_tables(Terms *terms, SizeId whole, Span span) {
  int64_t low = size_at(terms->ir, span.offset)->value, size = size_at(terms->ir, span.size)->value;
  Nest nest;
  nest_start(terms->ir, ELEMENT_INDEX, &(Shape){1, {whole}}, NO_CLASS, &nest);
  uint8_t shifted = nest_read_index(&nest, (Access){(int32_t)-low, 1, {{0, 1}}});
  uint8_t above =
      low ? body_add_binary(&nest.body, SCALAR_MAXSI, shifted, body_add_index(&nest.body, 0)) : shifted;
  Nest mask = nest;
  nest.yield = body_add_binary(&nest.body, SCALAR_MINSI, above, body_add_index(&nest.body, size - 1));
  mask.yield = body_add_compare(&mask.body, CMPI_ULT, shifted, body_add_index(&mask.body, size));
  mask.slots[NEST_OUTPUT].element = ELEMENT_I1;
  return (Tables){term_nest(terms, &nest).class_id, term_nest(terms, &mask).class_id};
}

static bool is_small_constant(const Ir *ir, SizeId size) {
  return size_is_static(ir, size) && size_at(ir, size)->value <= INT32_MAX;
}

/* Splits off what a cut leaves whole, so that tables are short and rows stay contiguous. */
static bool shorten_cuts(Box *pad) {
  for (uint32_t dim = pad->whole.rank; dim--;) {
    Span span = pad->spans[0][dim];
    if (!box_cuts(pad, dim)) continue;
    if (!is_small_constant(pad->ir, span.offset) || !is_small_constant(pad->ir, span.size) ||
        !is_small_constant(pad->ir, pad->whole.dims[dim]))
      return false;
    int64_t common =
        greatest_common_divisor(size_at(pad->ir, span.offset)->value, size_at(pad->ir, span.size)->value);
    common = greatest_common_divisor(common, size_at(pad->ir, pad->whole.dims[dim])->value);
    if (common > 1 && common < size_at(pad->ir, span.size)->value)
      box_split(pad, dim, size_constant(pad->ir, common));
  }
  return true;
}

static bool extract_inputs(Nest *nest, uint32_t cut, const Tables *tables) {
  Instruction old[BODY_MAX_INSTRUCTIONS];
  uint8_t places[BODY_MAX_INSTRUCTIONS] = {0}, positions[IR_MAX_LOOPS] = {0};
  uint32_t count = nest->yield + 1U, slot_count = nest->slot_count;
  memcpy(old, nest->body.body.at, count * sizeof *old);
  nest->body.body.count = 0;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    positions[loop] = cut >> loop & 1 ? nest_read_along(nest, ELEMENT_INDEX, loop, tables[loop].positions)
                                      : nest_read_index(nest, access_of_loop(loop));
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t arg = 0; arg < old[i].arg_count; arg++) old[i].args[arg] = places[old[i].args[arg]];
    const Slot *slot = &nest->slots[old[i].source];
    if (old[i].opcode == SCALAR_OPERAND && slot_loops(slot) & cut) {
      old[i].opcode = SCALAR_EXTRACT;
      for (const Access *access = slot->at; access < slot->at + slot->shape.rank; access++) {
        if (access->term_count && access_loop(access) == IR_NONE) return false;
        old[i].args[old[i].arg_count++] =
            access->term_count ? positions[access_loop(access)] : body_add_index(&nest->body, access->offset);
      }
    }
    places[i] = body_add(&nest->body, old[i]);
  }
  nest->yield = places[count - 1];
  for (Slot *slot = nest->slots + 1; slot < nest->slots + slot_count; slot++)
    if (slot_loops(slot) & cut) slot->is_gathered = true, memset(slot->at, 0, sizeof slot->at);
  return true;
}

static bool computes(const Nest *nest) {
  const Instruction *result = &nest->body.body.at[nest->yield];
  return result->opcode != SCALAR_OPERAND && !nest->reductions && !nest->index_count && !nest_may_trap(nest);
}

/* From a pad, its scalar, the generic that it reads, and the permutation in which the result is wanted. */
static uint32_t pad_in_place(Terms *terms, const uint32_t *a) {
  Nest nest;
  Box pad;
  LoopBox loops;
  Tables tables[IR_MAX_LOOPS] = {0};
  primitive_box(terms, a[0], &pad);
  if (term_is_anything(terms, a[1]) || !primitive_nest(terms, &a[2], &nest) || !computes(&nest) ||
      !shorten_cuts(&pad) || !loop_box_open(&nest, NEST_OUTPUT, &pad, &loops))
    return NO_CLASS;
  for (uint32_t loop = 0; loop < nest.loop_count; loop++) {
    if (!(loops.cut >> loop & 1)) continue;
    tables[loop] = make_tables(terms, loops.wholes[loop], loops.spans[loop]);
    Slot *output = &nest.slots[NEST_OUTPUT];
    nest.extents[loop] = output->shape.dims[slot_find_loop(output, loop)] = loops.wholes[loop];
  }
  if (!extract_inputs(&nest, loops.cut, tables)) return NO_CLASS;
  uint8_t outside = nest_read_scalar(&nest, pad.element, a[1]);
  for (uint32_t loop = 0; loop < nest.loop_count; loop++)
    if (loops.cut >> loop & 1)
      nest.yield = body_add_select(&nest.body, nest_read_along(&nest, ELEMENT_I1, loop, tables[loop].mask),
                                   nest.yield, outside);
  return nest_permute(&nest, NEST_OUTPUT, (PermutationId){a[4]}) ? term_nest(terms, &nest).class_id
                                                                 : NO_CLASS;
}

/* Scalar code that only extracts from its first operand, which is f(y), extracts from y and then applies f.
 */
static uint32_t extract_first(Terms *terms, const uint32_t *a) {
  Ir *ir = terms->ir;
  Op op = *primitive_op(terms, a[0]);
  const Op *producer = primitive_op(terms, a[3]);
  if (op.kind != OP_GENERIC || op.generic.loop_count || op.generic.output_count != 1 ||
      producer->generic.loop_count > 1 ||
      !SAME(producer->generic.maps[0], producer->generic.outputs[0].map) || producer->generic.reductions)
    return NO_CLASS;
  const Body *own = body_at(ir, op.generic.body), *applied = body_at(ir, producer->generic.body);
  if (body_sources(own, SCALAR_OPERAND) & 1 || body_may_trap(applied) || body_has(applied, SCALAR_INDEX) ||
      type_at(ir, producer->operands[0])->is_scalar)
    return NO_CLASS;
  Shape shape = shape_of(ir, op.operands[0]);
  Element element = type_at(ir, producer->operands[0])->element;
  BodyBuilder body = {0};
  uint8_t places[BODY_MAX_INSTRUCTIONS] = {0}, steps[BODY_MAX_INSTRUCTIONS] = {0};
  for (uint32_t i = 0; i < own->count; i++) {
    Instruction instruction = own->at[i];
    bool extracts = instruction.opcode == SCALAR_EXTRACT && !instruction.source;
    if (extracts) instruction.element = element;
    places[i] = body_add_renumbered(&body, instruction, places);
    for (uint32_t step = 0; extracts && step < applied->count; step++)
      steps[step] = applied->at[step].opcode == SCALAR_OPERAND
                        ? places[i]
                        : body_add_renumbered(&body, applied->at[step], steps);
    if (extracts) places[i] = steps[applied->yields[0]];
  }
  op.operands[0] = shape_type(ir, element, &shape);
  if (!body_finish(ir, &body, &places[own->yields[0]], 1, &op.generic.body)) return NO_CLASS;
  return TERM(terms, TERM_SOURCE, op_intern(ir, &op).at, TERM(terms, TERM_CONS, a[4], a[2]));
}

const Primitive GATHER_PRIMITIVES[] = {
    {"extract-first", "OTAOT:T", extract_first},
    {"pad-in-place", "OTOAP:T", pad_in_place},
    {0},
};
