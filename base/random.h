/* A small seeded generator (SplitMix64) that gives the same stream on every machine. */
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
  uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

static inline uint32_t random_below(Random *random, uint32_t bound) {
  return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

/* In [0, 1). */
static inline double random_unit(Random *random) { return (double)(random_next(random) >> 11) * 0x1p-53; }
