/* Random shapes and ops on f32. Some of their sizes are symbols, which have small fixed values. */
#pragma once

#include "base/random.h"
#include "ir/nest.h"

typedef struct {
  Ir ir;
  Random random;
  bool is_static;
} LayoutSketch;

/* The symbols' values. */
extern const Symbols LAYOUT_SYMBOLS;

Shape layout_shape(LayoutSketch *sketch);
/* The same elements, with neighbouring dimensions merged, split or padded with ones. */
Shape layout_reshape(LayoutSketch *sketch, Shape shape);
void layout_order(LayoutSketch *sketch, uint32_t count, uint32_t *order);

/* Each takes a first operand of the given shape. */
OpId layout_box(LayoutSketch *sketch, OpKind kind, const Shape *source);
OpId layout_pack(LayoutSketch *sketch, const Shape *source);
OpId layout_transpose(LayoutSketch *sketch, const Shape *source, PermutationId *permutation);
/* An unpack that undoes some pack. */
OpId layout_unpack(LayoutSketch *sketch, const Shape *result);
/* Its result changes if an operand is read elsewhere, or if its terms change order. */
OpId layout_generic(LayoutSketch *sketch);
