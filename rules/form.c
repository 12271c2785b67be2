#include "ir/tiling.h"
#include "rules/primitives.h"

static bool has_empty_tensor(const Ir *ir, const Op *op) {
  for (uint32_t i = 0; i <= op->operand_count; i++) {
    Shape shape = shape_of(ir, i < op->operand_count ? op->operands[i] : op->type);
    if (shape_is_empty(ir, &shape)) return true;
  }
  return false;
}

static uint32_t is_kind(Terms *terms, const uint32_t *a) {
  return primitive_holds(
      !strcmp(op_kind_name(primitive_op(terms, a[0])->kind), egraph_string_value(terms->graph, a[1])));
}

static uint32_t is_uniform(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  const Type *type = type_at(terms->ir, op->type);
  bool splat = op->kind == OP_SPLAT && !type->is_scalar && type->element < ELEMENT_FOREIGN;
  return primitive_holds((splat || op->kind == OP_FILL || op->kind == OP_EMPTY) &&
                         !has_empty_tensor(terms->ir, op));
}

static uint32_t is_box(Terms *terms, const uint32_t *a) {
  return primitive_holds(box_kind(primitive_op(terms, a[0])->kind));
}

static uint32_t is_tiling(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  return primitive_holds((op->kind == OP_PACK || op->kind == OP_UNPACK) && !has_empty_tensor(terms->ir, op));
}

static uint32_t is_free_generic(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  Contraction contraction;
  if (op->kind != OP_GENERIC || has_empty_tensor(terms->ir, op)) return NO_CLASS;
  return primitive_holds(!terms->options.keep_contractions ||
                         !contraction_match(terms->ir, op, &contraction));
}

static uint32_t is_possible_cast(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  if (op->kind != OP_CAST) return NO_CLASS;
  const Type *from = type_at(terms->ir, op->operands[0]), *to = type_at(terms->ir, op->type);
  for (uint32_t dim = 0; dim < to->rank; dim++)
    if (size_differs(terms->ir, from->dims[dim], to->dims[dim])) return NO_CLASS;
  return 0;
}

static uint32_t may_reorder(Terms *terms, const uint32_t *a) {
  (void)a;
  return primitive_holds(!terms->options.exact);
}

static uint32_t lift_uniform(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  Element element = type_at(terms->ir, op->type)->element;
  Shape shape = shape_of(terms->ir, op->type);
  uint32_t scalar = op->kind == OP_FILL    ? term_of(terms, a[0], a[1]).operands[0]
                    : op->kind == OP_SPLAT ? term_scalar(terms, (Scalar){element, op->bits})
                                           : TERM(terms, TERM_UNDEFINED, 0);
  return term_uniform(terms, op->kind, element, &shape, scalar);
}

/* A piece with no elements changes nothing. */
static uint32_t lift_box(Terms *terms, const uint32_t *a) {
  Term term = term_of(terms, a[0], a[1]);
  Box box;
  primitive_box(terms, a[0], &box);
  if (shape_is_empty(terms->ir, &box.whole)) return NO_CLASS;
  for (uint32_t piece = box.piece_count; piece--;) {
    Shape shape = box_shape(&box, piece);
    if (!shape_is_empty(terms->ir, &shape) || box.kind == OP_SLICE) continue;
    if (box.kind == OP_INSERT) return term.operands[1];
    if (box.kind == OP_PAD) return term_uniform(terms, OP_FILL, box.element, &box.whole, term.operands[1]);
    if (box.piece_count == 1) return NO_CLASS;
    REMOVE_AT(box.spans, piece, box.piece_count);
    REMOVE_AT(term.operands, piece, box.piece_count);
    box.piece_count--;
  }
  Built built = term_box(terms, &box, term.operands);
  return box.kind == OP_CONCAT ? term_index_reads(terms, &built) : built.class_id;
}

static uint32_t lift_tiling(Terms *terms, const uint32_t *a) {
  Term term = term_of(terms, a[0], a[1]);
  Box corner;
  PermutationId permutation;
  tiling_open(terms->ir, op_at(terms->ir, term.op), &corner, &permutation);
  if (corner.kind == OP_SLICE)
    return term_crop(terms, &corner,
                     term_permute(terms, permutation_inverse(terms->ir, permutation), term.operands[0]));
  if (term.count == 1) {
    /* Undefined padding is written as zeros, and a foreign type has no zero that is known. */
    if (corner.element >= ELEMENT_FOREIGN && !box_is_trivial(&corner)) return NO_CLASS;
    term.operands[1] = TERM(terms, TERM_UNDEFINED, 0);
  }
  return term_permute(terms, permutation, term_box(terms, &corner, term.operands).class_id);
}

static uint32_t lift_generic(Terms *terms, const uint32_t *a) {
  Nest nest;
  if (!primitive_nest(terms, a, &nest)) return NO_CLASS;
  /* In normal form every reduction has an init, even one that keeps only its last term. */
  Slot *output = &nest.slots[NEST_OUTPUT];
  if (nest.reductions && output->value == NO_CLASS)
    output->value =
        term_uniform(terms, OP_FILL, output->element, &output->shape, TERM(terms, TERM_UNDEFINED, 0));
  return primitive_generic(terms, &nest);
}

typedef struct {
  Terms *terms;
  Element element;
  Shape shape;
  uint32_t dim;
} Rows;

/* A slot with one element for each row. */
static Slot row_slot(const Nest *nest, uint32_t dim, uint32_t value) {
  Slot slot = nest->slots[1];
  REMOVE_AT(slot.at, dim, slot.shape.rank);
  REMOVE_AT(slot.shape.dims, dim, slot.shape.rank);
  slot.shape.rank--;
  slot.value = value;
  return slot;
}

static uint32_t reduce_rows(const Rows *rows, uint32_t source, Opcode combine, double start) {
  Nest nest;
  nest_start(rows->terms->ir, rows->element, &rows->shape, source, &nest);
  Slot *output = &nest.slots[NEST_OUTPUT];
  *output = row_slot(&nest, rows->dim, NO_CLASS);
  uint32_t scalar = term_scalar(rows->terms, scalar_from_double(rows->element, start));
  output->value = term_uniform(rows->terms, OP_FILL, rows->element, &output->shape, scalar);
  nest.reductions = 1U << rows->dim;
  nest.yield = body_add_binary(&nest.body, combine, nest.yield,
                               body_add_source(&nest.body, SCALAR_OPERAND, rows->element, NEST_OUTPUT));
  return primitive_generic(rows->terms, &nest);
}

static uint32_t apply_to_rows(const Rows *rows, uint32_t source, Opcode opcode, uint32_t by_row) {
  Nest nest;
  nest_start(rows->terms->ir, rows->element, &rows->shape, source, &nest);
  nest.slots[nest.slot_count] = row_slot(&nest, rows->dim, by_row);
  nest.yield = body_add_binary(&nest.body, opcode, nest.yield,
                               body_add_source(&nest.body, SCALAR_OPERAND, rows->element, nest.slot_count++));
  if (opcode == SCALAR_SUBF) nest.yield = body_add_unary(&nest.body, SCALAR_EXP, rows->element, nest.yield);
  return primitive_generic(rows->terms, &nest);
}

static uint32_t softmax_steps(Terms *terms, const uint32_t *a) {
  const Op *op = primitive_op(terms, a[0]);
  Rows rows = {terms, type_at(terms->ir, op->type)->element, shape_of(terms->ir, op->operands[0]), op->dim};
  if (!element_is_float(rows.element) || has_empty_tensor(terms->ir, op)) return NO_CLASS;
  uint32_t source = term_of(terms, a[0], a[1]).operands[0];
  uint32_t powers = apply_to_rows(&rows, source, SCALAR_SUBF,
                                  reduce_rows(&rows, source, SCALAR_MAXIMUMF, -__builtin_inf()));
  return apply_to_rows(&rows, powers, SCALAR_DIVF, reduce_rows(&rows, powers, SCALAR_ADDF, 0));
}

const Primitive FORM_PRIMITIVES[] = {
    {"is-kind", "Os", is_kind},
    {"is-uniform", "O", is_uniform},
    {"is-box", "O", is_box},
    {"is-tiling", "O", is_tiling},
    {"is-free-generic", "O", is_free_generic},
    {"is-possible-cast", "O", is_possible_cast},
    {"may-reorder", "", may_reorder},
    {"lift-uniform", "OA:T", lift_uniform},
    {"lift-box", "OA:T", lift_box},
    {"lift-tiling", "OA:T", lift_tiling},
    {"lift-generic", "OA:T", lift_generic},
    {"softmax-steps", "OA:T", softmax_steps},
    {0},
};
