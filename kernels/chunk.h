/* Cuts a group into equal chunks, each of which needs only one consecutive piece of certain buffers. */
#pragma once

#include "kernels/lower.h"

enum { CHUNK_MAX_LOOPS = 4 };

/* In chunk number n the loop is at n / period % count. */
typedef struct {
  int64_t period, count;
  int64_t bytes[GROUP_MAX_BUFFERS]; /* that each position moves each buffer by */
} ChunkLoop;

typedef struct {
  Lowering lowering; /* of one chunk */
  uint32_t loop_count;
  ChunkLoop loops[CHUNK_MAX_LOOPS];
} Chunks;

/* `pieced` has a bit for each buffer of which chunk n may touch only the n-th of `count` equal pieces. False
 * if the group cannot be cut so, or has a dynamic size. The caller frees the lowering's nests either way. */
bool chunk_group(Ir *ir, const Group *group, uint64_t pieced, int64_t count, const KernelOptions *options,
                 Chunks *chunks);
