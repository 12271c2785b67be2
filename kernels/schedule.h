/* How a nest is run: which loop fills the vector lanes, the register tile, and the blocks and panels that
 * keep operands in cache. The generated loops are, from the outside in:
 *
 *   order[0 .. block_at)
 *   blocks of order[inside_at], if row_block
 *   order[block_at .. inside_at)
 *   blocks of the first reduction loop, if depth_block
 *     the staged streams are copied to panels
 *   order[inside_at ..)
 *     one register tile: start, the reduction loops, finish
 */
#pragma once

#include "kernels/flat.h"
#include "kernels/generate.h"

typedef struct {
  uint32_t vector; /* a loop, or IR_NONE for scalar code */
  uint32_t lanes;
  uint32_t tile[FLAT_MAX_LOOPS]; /* the positions, or vectors, of each loop that are unrolled */
  uint32_t rows;                 /* a bit for each loop of the tile's second side */
  uint32_t order[FLAT_MAX_LOOPS];
  uint32_t block_at, inside_at;
  int64_t row_block, depth_block;
  bool streams_rows; /* the vector loop runs inside short blocks of depth */
  bool shuffles;     /* see shuffle.h */
  uint64_t staged;   /* a bit for each stream */
} Schedule;

/* The positions of a loop that one register, and one tile, cover. */
static inline int64_t schedule_unit(const Schedule *schedule, uint32_t loop) {
  return loop == schedule->vector ? schedule->lanes : 1;
}
static inline int64_t schedule_step(const Schedule *schedule, uint32_t loop) {
  return schedule->tile[loop] * schedule_unit(schedule, loop);
}
static inline bool schedule_reduces_lanes(const FlatNest *nest, const Schedule *schedule) {
  return schedule->vector != IR_NONE && has_bit(nest->reductions, schedule->vector);
}

/* The cheapest by estimate among a few dozen candidates. */
Schedule schedule_choose(const FlatNest *nest, const KernelOptions *options);

/* If the step is accumulator = combine(accumulator, term) for that output, gives the two instructions. */
bool schedule_match_reduction(const FlatNest *nest, uint32_t output, const Instruction **combine,
                              const Instruction **term);
/* Whether the terms of every reduction may be combined in any order. */
bool schedule_may_reorder(const FlatNest *nest, const KernelOptions *options);
/* The product that the step adds to its first accumulator, if the two may be one instruction. */
const Instruction *schedule_fused_product(const FlatNest *nest, const KernelOptions *options);

/* If a tile with these counts is best transposed before it is stored: the loop that is contiguous in the
 * output. Otherwise IR_NONE. */
uint32_t schedule_stores_across(const FlatNest *nest, const Schedule *schedule, const uint32_t *counts);

/* A panel holds what the loops inside it read of one stream, as dense vectors in the order of reading. */
typedef struct {
  Amount extent, source_stride;
  int64_t stride;
  int64_t
      per_block; /* if the outermost loop merged into this one is blocked: the positions in each of its own */
} PanelLoop;

typedef struct {
  uint32_t inner;                  /* a bit for each loop that is swept inside the panel */
  int64_t strides[FLAT_MAX_LOOPS]; /* in the panel, in elements */
  int64_t tile_elements, elements;
  uint32_t loop_count;
  PanelLoop loops[FLAT_MAX_LOOPS]; /* the inner loops, merged where the source allows, innermost first */
  uint32_t across;                 /* the one of them that is contiguous in the source, or IR_NONE */
} Panel;

Panel schedule_panel(const FlatNest *nest, const Schedule *schedule, uint32_t stream);
/* Whether the innermost reduction loop takes strides through the stream that the hardware prefetches badly.
 */
bool schedule_reads_far(const FlatNest *nest, const Schedule *schedule, const Target *target,
                        uint32_t number);
/* How many register tiles use each panel. */
int64_t schedule_tiles_inside(const FlatNest *nest, const Schedule *schedule);
