/* What a group gains by running chunk by chunk in a chain. */
#pragma once

#include "kernels/chain.h"

/* Remembers its answers, since layers repeat. Zero the last two fields. */
typedef struct {
  Ir *ir;
  const ChainOptions *options;
  Interner asked;
  Vec(double) answers;
} Savings;

/* In cycles, with the arguments of chunk_group. It is -INFINITY if the group cannot be cut so. */
double chain_saving(Savings *savings, const Group *group, uint64_t pieced, uint32_t count);
void chain_savings_free(Savings *savings);
