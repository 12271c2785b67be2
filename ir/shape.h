/* Two shapes of the same elements, and their common refinement: 6x4 and 2x12 are both 2x3x4.
 * Everything that crosses a reshape does so by splitting dimensions until both sides agree. */
#pragma once

#include "ir/type.h"
#include <string.h>

typedef struct {
  uint32_t rank;
  SizeId dims[IR_MAX_RANK];
} Shape;

Shape shape_of(const Ir *ir, TypeId type);
static inline TypeId shape_type(Ir *ir, Element element, const Shape *shape) {
  return type_tensor(ir, element, shape->rank, shape->dims);
}
Shape shape_without_units(const Ir *ir, const Shape *shape);
bool shape_equal(const Shape *a, const Shape *b);
bool shape_is_empty(const Ir *ir, const Shape *shape);

/* Whether the product of two sizes can be divided into them again. Normal forms merge only these. */
bool shape_may_merge(const Ir *ir, SizeId outer, SizeId inner);
/* One shape for all the shapes with this many elements, as far as can be told. */
Shape shape_flat(Ir *ir, const Shape *shape);

/* Dimensions of size 1 give no factor. */
typedef struct {
  Shape factors;
  struct RefinedSide {
    uint32_t dims[IR_MAX_RANK];   /* the dimension that each factor comes from */
    uint32_t places[IR_MAX_RANK]; /* the dimension that it is, once all are split */
  } sides[2];
} Refinement;

bool shape_refine(Ir *ir, const Shape *first, const Shape *second, Refinement *refinement);

/* Replaces dimension `dim` by an outer one and, after it, one of size `inner`. */
typedef bool ShapeSplit(void *owner, uint32_t dim, SizeId inner);
/* Has one side's owner make all its splits. */
bool shape_split_all(const Refinement *refinement, uint32_t side, ShapeSplit *split, void *owner);

/* Opens a gap at `at` in an array that holds `count` items, leaving a copy of the item there. */
#define DUPLICATE_AT(array, at, count)                                                                       \
  memmove(&(array)[(at) + 1], &(array)[at], ((count) - (at)) * sizeof((array)[0]))
#define REMOVE_AT(array, at, count)                                                                          \
  memmove(&(array)[at], &(array)[(at) + 1], ((count) - (at)-1) * sizeof((array)[0]))

/* order[i] is the item with the i-th smallest key; equal keys keep their order. */
void order_by_keys(const uint32_t *keys, uint32_t count, uint32_t *order);
