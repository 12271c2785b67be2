#include "ir/permutation.h"

static void remove_factor(Permutation *permutation, uint32_t place) {
  uint32_t factor = permutation->order[place], count = permutation->source.rank--;
  REMOVE_AT(permutation->source.dims, factor, count);
  REMOVE_AT(permutation->order, place, count);
  permutation->source.dims[count - 1] = (SizeId){0};
  permutation->order[count - 1] = 0;
  for (uint32_t i = 0; i + 1 < count; i++) permutation->order[i] -= permutation->order[i] > factor;
}

PermutationId permutation_identity(Ir *ir) {
  static const Permutation NONE;
  return (PermutationId){intern(&ir->permutations, &NONE, sizeof NONE)};
}

PermutationId permutation_of(Ir *ir, const Shape *source, const uint32_t *order) {
  Permutation form = {.source.rank = source->rank};
  SizeId *sizes = form.source.dims;
  for (uint32_t i = 0; i < source->rank; i++) sizes[i] = source->dims[i], form.order[i] = order[i];
  for (uint32_t place = source->rank; place--;)
    if (size_is(ir, sizes[form.order[place]], 1)) remove_factor(&form, place);
  bool moves = false;
  for (uint32_t place = form.source.rank; place-- > 1;) {
    uint32_t outer = form.order[place - 1], inner = form.order[place];
    moves |= inner != outer + 1;
    if (inner != outer + 1 || !shape_may_merge(ir, sizes[outer], sizes[inner])) continue;
    sizes[outer] = size_mul(ir, sizes[outer], sizes[inner]);
    remove_factor(&form, place);
  }
  return moves ? (PermutationId){intern(&ir->permutations, &form, sizeof form)} : permutation_identity(ir);
}

Shape permutation_result(const Permutation *permutation) {
  Shape result = {.rank = permutation->source.rank};
  for (uint32_t i = 0; i < result.rank; i++) result.dims[i] = permutation->source.dims[permutation->order[i]];
  return result;
}

static void invert(const uint32_t *order, uint32_t count, uint32_t *places) {
  for (uint32_t i = 0; i < count; i++) places[order[i]] = i;
}

PermutationId permutation_inverse(Ir *ir, PermutationId id) {
  const Permutation *permutation = permutation_at(ir, id);
  Shape result = permutation_result(permutation);
  uint32_t places[IR_MAX_RANK] = {0};
  invert(permutation->order, result.rank, places);
  return permutation_of(ir, &result, places);
}

bool permutation_compose(Ir *ir, PermutationId first, PermutationId then, PermutationId *both) {
  const Permutation *a = permutation_at(ir, first), *b = permutation_at(ir, then);
  if (!a->source.rank || !b->source.rank) return *both = a->source.rank ? first : then, true;
  Shape between = permutation_result(a);
  Refinement common;
  if (!shape_refine(ir, &between, &b->source, &common)) return false;
  uint32_t count = common.factors.rank, b_places[IR_MAX_RANK] = {0};
  uint32_t before[IR_MAX_RANK] = {0}, after[IR_MAX_RANK] = {0}, order[IR_MAX_RANK];
  invert(b->order, b->source.rank, b_places);
  for (uint32_t i = 0; i < count; i++) before[i] = a->order[common.sides[0].dims[i]];
  order_by_keys(before, count, order);
  Shape source = {.rank = count};
  for (uint32_t i = 0; i < count; i++) {
    source.dims[i] = common.factors.dims[order[i]];
    after[i] = b_places[common.sides[1].dims[order[i]]] * IR_MAX_RANK + order[i];
  }
  order_by_keys(after, count, order);
  *both = permutation_of(ir, &source, order);
  return true;
}

bool permutation_fit(Ir *ir, PermutationId id, Shape shape, ShapeSplit *split, void *owner, uint32_t *order) {
  const Permutation *permutation = permutation_at(ir, id);
  uint32_t keys[IR_MAX_RANK] = {0}, places[IR_MAX_RANK] = {0}, rank = shape.rank;
  if (permutation->source.rank) {
    Refinement common;
    if (!shape_refine(ir, &shape, &permutation->source, &common) ||
        !shape_split_all(&common, 0, split, owner))
      return false;
    invert(permutation->order, permutation->source.rank, places);
    uint32_t last = common.factors.rank - 1;
    rank += common.sides[0].places[last] - common.sides[0].dims[last];
    /* A dimension of size 1 travels with the factor after it, or else with the last. */
    for (uint32_t dim = 0, factor = 0; dim < rank; dim++) {
      factor += factor < last && common.sides[0].places[factor] < dim;
      keys[dim] = places[common.sides[1].dims[factor]];
    }
  }
  order_by_keys(keys, rank, order);
  return true;
}
