/* Asking for a tensor in another layout. The request is recorded, so that the ops around it can answer. */
#pragma once

#include "rules/terms.h"

/* A tensor as a permutation of the one that it comes from. */
typedef struct {
  PermutationId permutation;
  uint32_t source;
} Origin;

Origin demand_origin(Terms *terms, uint32_t tensor);

/* Both give the tensor permuted. The first is for the phases that still add ops to the program. The second
 * refuses a tensor that has too many views already, unless it is `fixed`. */
uint32_t demand_permuted(Terms *terms, PermutationId permutation, uint32_t tensor);
uint32_t demand_view(Terms *terms, PermutationId permutation, uint32_t tensor, bool fixed);

/* A row of `whole` truth values, of which the first `size` are true. */
uint32_t demand_mask(Terms *terms, SizeId size, SizeId whole);
/* If the slot reads such a row, drops the inner loops that it no longer needs after they were split off. A
 * nest that does nothing but mask tests its position instead, so that other tools see that it only moves
 * data. */
bool demand_shorter_mask(Terms *terms, Nest *nest, uint32_t slot);

/* The tensor padded with the scalar. Refuses a tensor that has too many padded forms already. */
uint32_t demand_padded(Terms *terms, Box *pad, uint32_t tensor, uint32_t scalar);
/* The same for an operand whose padding does not matter. Says whether it holds junk, or a fill's value. */
uint32_t demand_extended(Terms *terms, Box *pad, uint32_t tensor, bool *holds_junk);
