/* Chains: groups that run as one kernel, a chunk at a time, so that the large values between them stay in
 * cache. Attention is the usual case: its scores never exist whole. A group by itself is a chain of one. */
#pragma once

#include "kernels/generate.h"

enum { CHAIN_MAX_LINKS = 12 };

typedef struct {
  Group group;
  /* For each of the group's buffers: one of the chain's, or the chain's buffer count plus the number of a
   * temporary. A temporary holds one chunk of a value, and is used again once that is dead. */
  uint8_t buffers[GROUP_MAX_BUFFERS];
} Link;

/* Its buffers are the operands of all links that come from outside, then the results of the last. An interned
 * chain holds only its first `link_count` links. */
typedef struct {
  uint32_t link_count, buffer_count, chunk_count;
  Link links[CHAIN_MAX_LINKS];
} Chain;

/* A bit for each of the link's buffers that is a temporary. */
uint64_t chain_temporaries(const Chain *chain, const Link *link);

typedef struct {
  KernelOptions kernels;
  uint32_t threads;
} ChainOptions;

typedef struct {
  uint32_t chain; /* its id among the interned ones */
  GroupCall call; /* of the last link, but with the operands of the whole chain */
} ChainCall;
typedef Vec(ChainCall) ChainCalls;

/* Appends the calls that compute the program, in order of position. Groups are chained where that is
 * estimated to save time. */
void chain_program(Ir *ir, const Program *program, const ChainOptions *options, Interner *chains,
                   ChainCalls *calls);

/* As kernel_generate. The parts share the chunks among them. */
Kernel chain_generate(Ir *ir, const Chain *chain, const KernelOptions *options);
