/* One of N equal parts of a numbered list of jobs. A zeroed shard is the whole list. */
#pragma once

#include "base/diag.h"

typedef struct {
  uint32_t index, count;
} Shard;

/* Reads "I/N", or NULL for the whole. Part N is part 0, so the parts may be counted from 0 or from 1. */
bool shard_parse(const char *text, Shard *shard, Diag *diag);

static inline bool shard_holds(Shard shard, uint64_t job) {
  return !shard.count || job % shard.count == shard.index;
}
