/* An oracle for rewrites. Each equation says that a named run of elements is the result of an op on others.
 * They hold if the interpreter gives every name the same elements by all of its equations, undefined ones
 * included. Names have no shapes: each op reads its operands in its own. */
#pragma once

#include "ir/permutation.h"
#include "tests/support/equations_check.h"

uint32_t equations_name(Equations *equations);
/* States one more equation for a name. */
void equations_state(Equations *equations, uint32_t name, OpId op, const uint32_t *operands);
/* These give the name of their result. */
uint32_t equations_apply(Equations *equations, OpId op, const uint32_t *operands);
uint32_t equations_random(Equations *equations, TypeId type);
uint32_t equations_permute(Equations *equations, Element element, PermutationId permutation, uint32_t source);
/* `type` is any that has the right number of elements. */
void equations_equate(Equations *equations, TypeId type, uint32_t name, uint32_t other);
