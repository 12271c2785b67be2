#include "ir/box.h"

static Span full_span(Ir *ir, SizeId size) {
  return (Span){size_constant(ir, 0), size, size_constant(ir, 1)};
}

void box_start(Ir *ir, OpKind kind, Element element, const Shape *whole, Box *box) {
  box->ir = ir, box->kind = kind, box->element = element, box->whole = *whole, box->piece_count = 1;
  for (uint32_t dim = 0; dim < whole->rank; dim++) box->spans[0][dim] = full_span(ir, whole->dims[dim]);
}

static void open_concat(const Op *op, Box *box) {
  SizeId offset = size_constant(box->ir, 0);
  box->piece_count = op->operand_count;
  for (uint32_t piece = 0; piece < box->piece_count; piece++) {
    if (piece) memcpy(box->spans[piece], box->spans[0], sizeof box->spans[0]);
    Span *span = &box->spans[piece][op->dim];
    span->offset = offset;
    span->size = type_at(box->ir, op->operands[piece])->dims[op->dim];
    offset = size_add(box->ir, offset, span->size);
  }
}

void box_open(Ir *ir, const Op *op, Box *box) {
  Shape whole = shape_of(ir, op->kind == OP_SLICE ? op->operands[0] : op->type);
  box_start(ir, op->kind, type_at(ir, op->type)->element, &whole, box);
  if (op->kind == OP_CONCAT) return open_concat(op, box);
  for (uint32_t dim = 0; dim < whole.rank; dim++) {
    Span *span = &box->spans[0][dim];
    span->offset = op->kind == OP_PAD ? op->low[dim] : op->window.offsets[dim];
    span->size = op->kind == OP_PAD ? type_at(ir, op->operands[0])->dims[dim] : op->window.sizes[dim];
    if (op->kind != OP_PAD && !size_is(ir, span->size, 1)) span->stride = op->window.strides[dim];
    if (SAME(span->size, whole.dims[dim]) && size_is_static(ir, span->size) && size_is(ir, span->stride, 1) &&
        !size_is_static(ir, span->offset))
      span->offset = size_constant(ir, 0);
  }
}

Shape box_shape(const Box *box, uint32_t side) {
  Shape shape = box->whole;
  for (uint32_t dim = 0; side != BOX_WHOLE && dim < shape.rank; dim++)
    shape.dims[dim] = box->spans[side][dim].size;
  return shape;
}

uint32_t box_operand_side(const Box *box, uint32_t operand) {
  if (box->kind == OP_SLICE) return BOX_WHOLE;
  if (operand < box->piece_count) return operand;
  return box->kind == OP_INSERT ? BOX_WHOLE : IR_NONE;
}

static bool has_gaps(const Box *box, uint32_t dim) { return !size_is(box->ir, box->spans[0][dim].stride, 1); }

bool box_cuts(const Box *box, uint32_t dim) {
  for (uint32_t piece = 0; piece < box->piece_count; piece++) {
    const Span *span = &box->spans[piece][dim];
    if (!SAME(span->size, box->whole.dims[dim]) || !size_is(box->ir, span->offset, 0)) return true;
  }
  return has_gaps(box, dim);
}

bool box_is_trivial(const Box *box) {
  for (uint32_t dim = 0; dim < box->whole.rank; dim++)
    if (box_cuts(box, dim)) return false;
  return box->piece_count == 1;
}

bool box_has_gaps(const Box *box) {
  for (uint32_t dim = 0; dim < box->whole.rank; dim++)
    if (has_gaps(box, dim)) return true;
  return false;
}

bool box_is_contiguous(const Box *box) {
  uint32_t dim = 0;
  while (dim < box->whole.rank && size_is(box->ir, box->spans[0][dim].size, 1)) dim++;
  while (++dim < box->whole.rank)
    if (box_cuts(box, dim)) return false;
  return !box_has_gaps(box);
}

bool box_starts_at_origin(const Box *box) {
  for (uint32_t dim = 0; dim < box->whole.rank; dim++)
    if (!size_is(box->ir, box->spans[0][dim].offset, 0)) return false;
  return true;
}

bool box_is_corner(const Box *box) {
  return box->piece_count == 1 && box_starts_at_origin(box) && !box_has_gaps(box);
}

static void insert_full(Box *box, uint32_t dim, SizeId size) {
  for (uint32_t piece = 0; piece < box->piece_count; piece++) {
    DUPLICATE_AT(box->spans[piece], dim, box->whole.rank);
    box->spans[piece][dim] = full_span(box->ir, size);
  }
  DUPLICATE_AT(box->whole.dims, dim, box->whole.rank);
  box->whole.dims[dim] = size;
  box->whole.rank++;
}

bool box_split(void *owner, uint32_t dim, SizeId inner) {
  Box *box = owner;
  Span outer[IR_MAX_OPERANDS];
  SizeId whole;
  if (box->whole.rank == IR_MAX_RANK || has_gaps(box, dim) ||
      !size_divide_exactly(box->ir, box->whole.dims[dim], inner, &whole))
    return false;
  for (uint32_t piece = 0; piece < box->piece_count; piece++) {
    Span *span = &outer[piece];
    *span = box->spans[piece][dim];
    if (!size_divide_exactly(box->ir, span->offset, inner, &span->offset) ||
        !size_divide_exactly(box->ir, span->size, inner, &span->size))
      return false;
  }
  for (uint32_t piece = 0; piece < box->piece_count; piece++) box->spans[piece][dim] = outer[piece];
  box->whole.dims[dim] = whole;
  insert_full(box, dim + 1, inner);
  return true;
}

static bool is_unit(const Box *box, uint32_t side, uint32_t dim) {
  return dim < box->whole.rank &&
         size_is(box->ir, side == BOX_WHOLE ? box->whole.dims[dim] : box->spans[side][dim].size, 1);
}

bool box_align(Box *first, uint32_t first_side, Box *second, uint32_t second_side) {
  Shape a = box_shape(first, first_side), b = box_shape(second, second_side);
  Refinement common;
  if (!shape_refine(first->ir, &a, &b, &common) || !shape_split_all(&common, 0, box_split, first) ||
      !shape_split_all(&common, 1, box_split, second))
    return false;
  for (uint32_t dim = 0; dim < first->whole.rank || dim < second->whole.rank; dim++) {
    if (is_unit(first, first_side, dim) == is_unit(second, second_side, dim)) continue;
    Box *shorter = is_unit(first, first_side, dim) ? second : first;
    if (shorter->whole.rank == IR_MAX_RANK) return false;
    insert_full(shorter, dim, size_constant(shorter->ir, 1));
  }
  return true;
}

bool box_nest_piece(Box *outer, Box *inner) {
  Ir *ir = outer->ir;
  if (!box_align(outer, 0, inner, BOX_WHOLE)) return false;
  for (uint32_t dim = 0; dim < outer->whole.rank; dim++) {
    Span *span = &outer->spans[0][dim], within = inner->spans[0][dim];
    *span = (Span){size_add(ir, span->offset, size_mul(ir, within.offset, span->stride)), within.size,
                   size_mul(ir, span->stride, within.stride)};
  }
  return true;
}

bool box_permute(Box *box, uint32_t side, PermutationId permutation, PermutationId by_side[BOX_SIDES]) {
  uint32_t order[IR_MAX_RANK];
  if (!permutation_fit(box->ir, permutation, box_shape(box, side), box_split, box, order)) return false;
  Shape whole = box->whole;
  by_side[BOX_WHOLE] = permutation_of(box->ir, &whole, order);
  for (uint32_t piece = 0; piece < box->piece_count; piece++) {
    Shape shape = box_shape(box, piece);
    by_side[piece] = permutation_of(box->ir, &shape, order);
    Span spans[IR_MAX_RANK];
    memcpy(spans, box->spans[piece], sizeof spans);
    for (uint32_t dim = 0; dim < whole.rank; dim++) box->spans[piece][dim] = spans[order[dim]];
  }
  for (uint32_t dim = 0; dim < whole.rank; dim++) box->whole.dims[dim] = whole.dims[order[dim]];
  return true;
}

static TypeId side_type(const Box *box, uint32_t side) {
  if (side == IR_NONE) return type_scalar(box->ir, box->element);
  Shape shape = box_shape(box, side);
  return shape_type(box->ir, box->element, &shape);
}

OpId box_op(const Box *box) {
  Op op = op_blank(box->kind, side_type(box, box_result_side(box)));
  uint32_t operand_count = box->piece_count + (box->kind == OP_PAD || box->kind == OP_INSERT);
  for (uint32_t i = 0; i < operand_count; i++) op_add_operand(&op, side_type(box, box_operand_side(box, i)));
  for (uint32_t dim = 0; dim < box->whole.rank; dim++) {
    const Span *span = &box->spans[0][dim];
    if (box->kind == OP_CONCAT) {
      if (box_cuts(box, dim)) op.dim = dim;
    } else if (box->kind == OP_PAD) {
      op.low[dim] = span->offset;
    } else {
      op.window.offsets[dim] = span->offset, op.window.sizes[dim] = span->size,
      op.window.strides[dim] = span->stride;
    }
  }
  return op_intern(box->ir, &op);
}

static void remove_dim(Box *box, uint32_t dim) {
  for (uint32_t piece = 0; piece < box->piece_count; piece++)
    REMOVE_AT(box->spans[piece], dim, box->whole.rank);
  REMOVE_AT(box->whole.dims, dim, box->whole.rank);
  box->whole.rank--;
}

/* An uncut dimension joins the one outside it. Cuts stay simple by scaling only by constants. */
static bool absorbs_next(const Box *box, uint32_t dim) {
  SizeId inner = box->whole.dims[dim + 1];
  if (box_cuts(box, dim + 1) || has_gaps(box, dim)) return false;
  return box_cuts(box, dim) ? size_is_static(box->ir, inner)
                            : shape_may_merge(box->ir, box->whole.dims[dim], inner);
}

OpId box_close(Box *box) {
  Ir *ir = box->ir;
  for (uint32_t dim = box->whole.rank; dim--;) {
    if (size_is(ir, box->spans[0][dim].size, 1)) box->spans[0][dim].stride = size_constant(ir, 1);
    if (size_is(ir, box->whole.dims[dim], 1) && !box_cuts(box, dim)) remove_dim(box, dim);
  }
  for (uint32_t dim = box->whole.rank; dim-- > 1;) {
    if (!absorbs_next(box, dim - 1)) continue;
    SizeId inner = box->whole.dims[dim];
    box->whole.dims[dim - 1] = size_mul(ir, box->whole.dims[dim - 1], inner);
    for (uint32_t piece = 0; piece < box->piece_count; piece++) {
      Span *span = &box->spans[piece][dim - 1];
      span->offset = size_mul(ir, span->offset, inner);
      span->size = size_mul(ir, span->size, inner);
    }
    remove_dim(box, dim);
  }
  return box_op(box);
}
