#include "tests/support/layout_sketch.h"

#include "ir/tiling.h"
#include <check.h>

enum { MAX_RANK = 3, MAX_RESHAPED_RANK = 5 };

static int64_t symbol_value(const void *context, const Size *symbol) {
  (void)context;
  return 2 + symbol->value;
}

const Symbols LAYOUT_SYMBOLS = {symbol_value, NULL};

static uint32_t draw(LayoutSketch *sketch, uint32_t bound) { return random_below(&sketch->random, bound); }
static SizeId draw_constant(LayoutSketch *sketch, uint32_t least, uint32_t bound) {
  return size_constant(&sketch->ir, least + draw(sketch, bound - least));
}

static SizeId draw_size(LayoutSketch *sketch) {
  static const int64_t SIZES[] = {1, 2, 2, 3, 4, 4, 6};
  Ir *ir = &sketch->ir;
  if (sketch->is_static || draw(sketch, 5)) return size_constant(ir, SIZES[draw(sketch, 7)]);
  SizeId symbol = size_dim(ir, 0, draw(sketch, 2));
  SizeKind kind = draw(sketch, 3) ? SIZE_MUL : SIZE_ADD;
  return size_operate(ir, kind, symbol, draw_constant(sketch, 1, 3));
}

static TypeId type_of(LayoutSketch *sketch, const Shape *shape) {
  return shape_type(&sketch->ir, ELEMENT_F32, shape);
}

Shape layout_shape(LayoutSketch *sketch) {
  Shape shape = {.rank = 1 + draw(sketch, MAX_RANK)};
  for (uint32_t dim = 0; dim < shape.rank; dim++) shape.dims[dim] = draw_size(sketch);
  return shape;
}

Shape layout_reshape(LayoutSketch *sketch, Shape shape) {
  for (uint32_t edits = draw(sketch, 4); edits-- && shape.rank;) {
    uint32_t dim = draw(sketch, shape.rank);
    SizeId inner = draw_constant(sketch, 1, 4), outer;
    if (dim + 1 < shape.rank && draw(sketch, 2)) {
      shape.dims[dim + 1] = size_mul(&sketch->ir, shape.dims[dim], shape.dims[dim + 1]);
      REMOVE_AT(shape.dims, dim, shape.rank);
      shape.rank--;
    } else if (shape.rank < MAX_RESHAPED_RANK &&
               size_divide_exactly(&sketch->ir, shape.dims[dim], inner, &outer)) {
      DUPLICATE_AT(shape.dims, dim, shape.rank);
      shape.dims[dim] = outer, shape.dims[dim + 1] = inner, shape.rank++;
    }
  }
  return shape;
}

void layout_order(LayoutSketch *sketch, uint32_t count, uint32_t *order) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t other = draw(sketch, i + 1);
    order[i] = other < i ? order[other] : i;
    order[other] = i;
  }
}

static Span draw_window(LayoutSketch *sketch, SizeId whole) {
  uint32_t length = size_evaluate(&sketch->ir, whole, &LAYOUT_SYMBOLS), offset = draw(sketch, length);
  uint32_t stride = 1 + !draw(sketch, 4);
  return (Span){size_constant(&sketch->ir, offset),
                draw_constant(sketch, 1, 2 + (length - offset - 1) / stride),
                size_constant(&sketch->ir, stride)};
}

static OpId layout_concat(LayoutSketch *sketch, const Shape *source) {
  Shape piece = *source, whole = *source;
  Op op = op_blank(OP_CONCAT, (TypeId){0});
  op.dim = draw(sketch, source->rank);
  op_add_operand(&op, type_of(sketch, source));
  for (uint32_t more = 1 + draw(sketch, 2); more--;) {
    if (draw(sketch, 2)) piece.dims[op.dim] = draw_size(sketch);
    whole.dims[op.dim] = size_add(&sketch->ir, whole.dims[op.dim], piece.dims[op.dim]);
    op_add_operand(&op, type_of(sketch, &piece));
  }
  op.type = type_of(sketch, &whole);
  return op_intern(&sketch->ir, &op);
}

OpId layout_box(LayoutSketch *sketch, OpKind kind, const Shape *source) {
  if (kind == OP_CONCAT) return layout_concat(sketch, source);
  Ir *ir = &sketch->ir;
  Box box;
  box_start(ir, kind, ELEMENT_F32, source, &box);
  for (uint32_t dim = 0; dim < source->rank; dim++) {
    Span *span = &box.spans[0][dim];
    if (draw(sketch, 2)) continue;
    if (kind == OP_SLICE) {
      *span = draw_window(sketch, source->dims[dim]);
      continue;
    }
    span->offset = draw_constant(sketch, 0, 3);
    if (kind == OP_INSERT) span->stride = draw_constant(sketch, 1, 3);
    SizeId end = size_add(ir, span->offset, size_mul(ir, span->size, span->stride));
    box.whole.dims[dim] = size_add(ir, end, draw_constant(sketch, 0, 3));
  }
  return box_op(&box);
}

OpId layout_pack(LayoutSketch *sketch, const Shape *source) {
  Op op = op_blank(OP_PACK, (TypeId){0});
  uint32_t tiled[IR_MAX_RANK] = {0};
  layout_order(sketch, source->rank, op.tiling.outer_dims);
  layout_order(sketch, source->rank, tiled);
  op.tiling.tile_count = 1 + draw(sketch, source->rank < MAX_RANK ? source->rank : MAX_RANK);
  for (uint32_t i = 0; i < op.tiling.tile_count; i++)
    op.tiling.tiled_dims[i] = tiled[i], op.tiling.tiles[i] = draw_size(sketch);
  op_add_operand(&op, type_of(sketch, source));
  op_add_operand(&op, type_scalar(&sketch->ir, ELEMENT_F32));
  op.type = op_packed_type(&sketch->ir, op.operands[0], &op.tiling);
  return op_intern(&sketch->ir, &op);
}

OpId layout_unpack(LayoutSketch *sketch, const Shape *result) {
  const Op *pack = op_at(&sketch->ir, layout_pack(sketch, result));
  Op op = op_blank(OP_UNPACK, pack->operands[0]);
  op.tiling = pack->tiling;
  op_add_operand(&op, pack->type);
  return op_intern(&sketch->ir, &op);
}

OpId layout_transpose(LayoutSketch *sketch, const Shape *source, PermutationId *permutation) {
  Permutation spelled = {.source = *source};
  layout_order(sketch, source->rank, spelled.order);
  *permutation = permutation_of(&sketch->ir, source, spelled.order);
  return tiling_transpose(&sketch->ir, ELEMENT_F32, &spelled);
}

/* Follows most of the given loops, mostly in their order. */
static Slot draw_slot(LayoutSketch *sketch, const Nest *nest, uint32_t loops, bool all) {
  Slot slot = {.element = ELEMENT_F32};
  uint32_t order[IR_MAX_LOOPS];
  layout_order(sketch, nest->loop_count, order);
  bool shuffles = !draw(sketch, 3);
  for (uint32_t i = 0; i < nest->loop_count; i++) {
    uint32_t loop = shuffles ? order[i] : i;
    if (loops >> loop & 1 && (all || draw(sketch, 4))) slot_append_loop(&slot, nest, loop);
  }
  return slot;
}

/* Makes one dimension a strided window, as in a convolution. */
static void slide(LayoutSketch *sketch, const Nest *nest, Slot *slot) {
  Ir *ir = &sketch->ir;
  uint32_t dim = draw(sketch, slot->shape.rank), loop = draw(sketch, nest->loop_count),
           stride = 1 + draw(sketch, 2);
  access_add_term(&slot->at[dim], loop, stride);
  slot->at[dim].offset = (int32_t)draw(sketch, 2);
  slot->shape.dims[dim] =
      size_add(ir, slot->shape.dims[dim], size_mul(ir, nest->extents[loop], size_constant(ir, stride)));
}

static uint8_t draw_term(LayoutSketch *sketch, Nest *nest) {
  if (!draw(sketch, 5)) {
    uint8_t index = nest_read_index(nest, access_of_loop(draw(sketch, nest->loop_count)));
    return body_add_unary(&nest->body, SCALAR_SITOFP, ELEMENT_F32,
                          body_add_unary(&nest->body, SCALAR_INDEX_CAST, ELEMENT_I32, index));
  }
  Slot slot = draw_slot(sketch, nest, UINT32_MAX, false);
  if (slot.shape.rank && !draw(sketch, 5)) slide(sketch, nest, &slot);
  slot.value = nest->slot_count;
  return nest_read_slot(nest, &slot);
}

OpId layout_generic(LayoutSketch *sketch) {
  Nest nest;
  Shape loops = layout_shape(sketch);
  nest_start(&sketch->ir, ELEMENT_F32, &loops, 1, &nest);
  nest.reductions = draw(sketch, 2) ? draw(sketch, 1U << loops.rank) : 0;
  nest.slots[NEST_OUTPUT] = draw_slot(sketch, &nest, ~nest.reductions, true);
  if (!draw(sketch, 6)) nest.yield = draw_term(sketch, &nest);
  for (uint32_t terms = draw(sketch, 3); terms--;)
    nest.yield = body_add_binary(&nest.body, SCALAR_SUBF, nest.yield, draw_term(sketch, &nest));
  if (nest.reductions)
    nest.yield = body_add_binary(&nest.body, SCALAR_SUBF, nest.yield,
                                 body_add_source(&nest.body, SCALAR_OPERAND, ELEMENT_F32, NEST_OUTPUT));
  OpId op;
  uint32_t values[IR_MAX_OPERANDS];
  ck_assert(nest_op(&nest, &op, values));
  return op;
}
