/* Reorderings of a tensor's elements: view it as a list of factors, and list those in another order.
 * Every transpose is one, and so is every pack or unpack without padding. In normal form no factor is 1 and
 * no two stay neighbours, so equal reorderings have equal ids whatever shapes they were spelled in. */
#pragma once

#include "ir/shape.h"

typedef struct {
  uint32_t at;
} PermutationId;

/* The identity has no factors, and fits every tensor. */
typedef struct {
  Shape source;
  uint32_t order[IR_MAX_RANK]; /* the source factor at each place of the result */
} Permutation;

PermutationId permutation_of(Ir *ir, const Shape *source, const uint32_t *order);
PermutationId permutation_identity(Ir *ir);
static inline const Permutation *permutation_at(const Ir *ir, PermutationId id) {
  return intern_data(&ir->permutations, id.at);
}
static inline bool permutation_is_identity(const Ir *ir, PermutationId id) {
  return !permutation_at(ir, id)->source.rank;
}

Shape permutation_result(const Permutation *permutation);
PermutationId permutation_inverse(Ir *ir, PermutationId id);
/* False where the two cut the tensor at places that no common factors explain. */
bool permutation_compose(Ir *ir, PermutationId first, PermutationId then, PermutationId *both);

/* Splits the dimensions of `shape`, through its owner, until the permutation only reorders them.
 * Then order[i] is the dimension that goes to place i. */
bool permutation_fit(Ir *ir, PermutationId id, Shape shape, ShapeSplit *split, void *owner, uint32_t *order);
