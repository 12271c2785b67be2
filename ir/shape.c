#include "ir/shape.h"

Shape shape_of(const Ir *ir, TypeId type) {
  Shape shape = {.rank = type_at(ir, type)->rank};
  memcpy(shape.dims, type_at(ir, type)->dims, sizeof shape.dims);
  return shape;
}

Shape shape_without_units(const Ir *ir, const Shape *shape) {
  Shape kept = {0};
  for (uint32_t i = 0; i < shape->rank; i++)
    if (!size_is(ir, shape->dims[i], 1)) kept.dims[kept.rank++] = shape->dims[i];
  return kept;
}

bool shape_equal(const Shape *a, const Shape *b) {
  return a->rank == b->rank && !memcmp(a->dims, b->dims, a->rank * sizeof *a->dims);
}

bool shape_is_empty(const Ir *ir, const Shape *shape) {
  for (uint32_t i = 0; i < shape->rank; i++)
    if (size_is(ir, shape->dims[i], 0)) return true;
  return false;
}

static bool is_sum(const Ir *ir, SizeId size) { return size_at(ir, size)->kind == SIZE_ADD; }

bool shape_may_merge(const Ir *ir, SizeId outer, SizeId inner) {
  return size_is_static(ir, inner) || (!is_sum(ir, outer) && !is_sum(ir, inner));
}

Shape shape_flat(Ir *ir, const Shape *shape) {
  uint32_t keys[IR_MAX_RANK] = {0}, order[IR_MAX_RANK];
  for (uint32_t i = 0; i < shape->rank; i++) keys[i] = shape->dims[i].at;
  order_by_keys(keys, shape->rank, order);
  Shape flat = {0};
  SizeId product = size_constant(ir, 1);
  for (uint32_t i = 0; i < shape->rank; i++) {
    SizeId dim = shape->dims[order[i]];
    if (is_sum(ir, dim))
      flat.dims[flat.rank++] = dim;
    else
      product = size_mul(ir, product, dim);
  }
  if (!size_is(ir, product, 1)) flat.dims[flat.rank++] = product;
  return flat;
}

/* What is left of a shape while factors are taken from its inner end. */
typedef struct {
  const Shape *shape;
  uint32_t dim;
  SizeId left;
} Remainder;

static bool has_more(const Ir *ir, Remainder *rest) {
  while (size_is(ir, rest->left, 1) && rest->dim) rest->left = rest->shape->dims[--rest->dim];
  return !size_is(ir, rest->left, 1);
}

static bool place_factors(const Shape *shape, uint32_t count, struct RefinedSide *side) {
  uint32_t splits = 0;
  for (uint32_t i = 0; i < count; i++) {
    splits += i && side->dims[i] == side->dims[i - 1];
    side->places[i] = side->dims[i] + splits;
  }
  return shape->rank + splits <= IR_MAX_RANK;
}

bool shape_refine(Ir *ir, const Shape *first, const Shape *second, Refinement *refinement) {
  SizeId one = size_constant(ir, 1), sizes[IR_MAX_RANK];
  Remainder a = {first, first->rank, one}, b = {second, second->rank, one};
  uint32_t dims[2][IR_MAX_RANK], at = IR_MAX_RANK;
  while (has_more(ir, &a)) {
    if (!has_more(ir, &b) || !at--) return false;
    dims[0][at] = a.dim, dims[1][at] = b.dim;
    if (SAME(a.left, b.left))
      sizes[at] = a.left, a.left = b.left = one;
    else if (size_divide_exactly(ir, a.left, b.left, &a.left))
      sizes[at] = b.left, b.left = one;
    else if (size_divide_exactly(ir, b.left, a.left, &b.left))
      sizes[at] = a.left, a.left = one;
    else
      return false;
  }
  uint32_t count = refinement->factors.rank = IR_MAX_RANK - at;
  for (uint32_t i = 0; i < count; i++) {
    refinement->factors.dims[i] = sizes[at + i];
    refinement->sides[0].dims[i] = dims[0][at + i];
    refinement->sides[1].dims[i] = dims[1][at + i];
  }
  return !has_more(ir, &b) && place_factors(first, count, &refinement->sides[0]) &&
         place_factors(second, count, &refinement->sides[1]);
}

bool shape_split_all(const Refinement *refinement, uint32_t side, ShapeSplit *split, void *owner) {
  const uint32_t *dims = refinement->sides[side].dims;
  for (uint32_t i = refinement->factors.rank; i-- > 1;)
    if (dims[i] == dims[i - 1] && !split(owner, dims[i], refinement->factors.dims[i])) return false;
  return true;
}

void order_by_keys(const uint32_t *keys, uint32_t count, uint32_t *order) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t at = i;
    for (; at && keys[order[at - 1]] > keys[i]; at--) order[at] = order[at - 1];
    order[at] = i;
  }
}
