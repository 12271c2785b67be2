#include "rules/primitives.h"

static uint32_t uniform_like(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  Shape shape = shape_of(terms->ir, op->type);
  return term_uniform(terms, primitive_op(terms, a[1])->kind, type_at(terms->ir, op->type)->element, &shape,
                      a[2]);
}

static uint32_t insert_as_pad(Terms *terms, const uint32_t *a) {
  Box box;
  primitive_box(terms, a[0], &box);
  box.kind = OP_PAD;
  return box_has_gaps(&box) ? NO_CLASS : term_box(terms, &box, &a[1]).class_id;
}

/* With one piece that is not uniform, the concat is a pad of it. */
static uint32_t concat_of_uniform(Terms *terms, const uint32_t *a) {
  Term concat = term_of(terms, a[0], a[1]);
  uint32_t scalar = NO_CLASS, other = IR_NONE;
  for (uint32_t i = 0; i < concat.count; i++) {
    uint32_t found = term_uniform_scalar(terms, concat.operands[i]);
    if (found == NO_CLASS && other == IR_NONE)
      other = i;
    else if (found == NO_CLASS || (scalar != NO_CLASS && found != scalar))
      return NO_CLASS;
    else
      scalar = found;
  }
  Box box;
  primitive_box(terms, a[0], &box);
  if (other == IR_NONE) return term_resized(terms, concat.operands[0], &box.whole);
  if (box.element >= ELEMENT_FOREIGN && term_is_anything(terms, scalar)) return NO_CLASS;
  memmove(box.spans[0], box.spans[other], sizeof box.spans[0]);
  box.kind = OP_PAD, box.piece_count = 1;
  return term_box(terms, &box, (uint32_t[]){concat.operands[other], scalar}).class_id;
}

/* Splats stay weights: a contraction keeps its operands, and work on weights alone is not turned into a fill.
 */
static uint32_t read_scalar(Terms *terms, const uint32_t *a) {
  Term generic = term_of(terms, a[0], a[1]);
  const Op *op = op_at(terms->ir, generic.op);
  uint32_t slot = nest_slot_of(op, primitive_position(terms, a[2]));
  Contraction contraction;
  Nest nest;
  if (slot == NEST_OUTPUT || term_stage(terms, &generic) == STAGE_WEIGHT ||
      contraction_match(terms->ir, op, &contraction) || !term_open_nest(terms, &generic, &nest) ||
      !(nest_slots_read(&nest) >> slot & 1) || !nest_make_scalar(&nest, slot, a[3]))
    return NO_CLASS;
  return primitive_generic(terms, &nest);
}

static uint32_t crop(Terms *terms, const uint32_t *a) {
  Box pad;
  primitive_box(terms, a[0], &pad);
  return term_crop(terms, &pad, a[1]);
}

const Primitive FILL_PRIMITIVES[] = {
    {"uniform-like", "OOT:T", uniform_like},
    {"insert-as-pad", "OTT:T", insert_as_pad},
    {"concat-of-uniform", "OA:T", concat_of_uniform},
    {"read-scalar", "OAiT:T", read_scalar},
    {"crop", "OT:T", crop},
    {0},
};
