/* From groups to loop nests. */
#pragma once

#include "kernels/flat.h"
#include "kernels/generate.h"

/* Nests to run one after another. Buffers are numbered as the kernel's are, then come the temporaries. */
typedef struct {
  Vec(FlatNest) nests;
  uint32_t buffer_count;
  /* A softmax runs all its nests on one chunk of rows at a time, with two temporaries in scratch.
   * The chunks are the positions of two loops, which move both of its buffers. */
  uint32_t temporary_count;
  int64_t temporary_bytes;
  Amount chunk_counts[2], chunk_strides[2];
} Lowering;

/* How many times each nest runs. */
static inline double lowering_repeats(const Lowering *lowering) {
  const Amount *counts = lowering->chunk_counts;
  return lowering->temporary_count ? (double)counts[0].value * (double)counts[1].value : 1;
}

/* False if the ops of the group do not fit in one nest. The caller frees `nests` either way. */
bool lower_group(Ir *ir, const Group *group, Lowering *lowering);
/* Rewrites the nests to use the instructions of the target. */
void lower_specialize(Ir *ir, const KernelOptions *options, Lowering *lowering);
/* Both, for a group that is known to fit. */
Lowering lower_for_target(Ir *ir, const Group *group, const KernelOptions *options);

/* The loops, other than those of one position, along which a map stays on the same element. IR_NONE unless
 * the remaining loops run once through the whole tensor. */
uint32_t lower_repeating_loops(const Ir *ir, const Generic *generic, TypeId type, MapId map);
/* The repeating loops that all the outputs share, or IR_NONE for an irregular generic. */
uint32_t lower_reduced_loops(const Ir *ir, const Generic *generic);

/* The rest are shared by the files that lower each kind of op. */

/* The pointer lasts until the next nest is added. */
FlatNest *lowering_add_nest(Lowering *lowering);
/* Simplifies the last nest, or drops it if it is empty. */
void lowering_close_nest(Ir *ir, Lowering *lowering);
/* Of a dense row-major array. */
void lower_strides(Ir *ir, uint32_t rank, const Amount *dims, Amount *strides);

/* Fills, splats, packs, unpacks, slices, inserts, pads and concats. */
void lower_move(Ir *ir, const Op *op, Lowering *lowering);
void lower_copy(Ir *ir, TypeId type, uint32_t from, uint32_t to, Lowering *lowering);
/* In elements from the start of the tensor that the window looks into. */
Amount lower_window_offset(Ir *ir, TypeId type, const Window *window);
void lower_softmax(Ir *ir, const Op *op, Lowering *lowering);
