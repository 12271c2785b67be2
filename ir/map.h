/* Indexing maps: how the positions of a generic's loops pick an element of an operand. */
#pragma once

#include "ir/ir.h"

enum { ACCESS_MAX_TERMS = 3 };

typedef struct {
  uint32_t loop;
  int32_t stride;
} AccessTerm;

/* The position in one dimension: offset + the sum of loop * stride. Terms are sorted by loop. */
typedef struct {
  int32_t offset;
  uint32_t term_count;
  AccessTerm terms[ACCESS_MAX_TERMS];
} Access;

/* Start from a zeroed one. Scalars, and tensors that the body reads only by extract, have rank 0. */
typedef struct {
  uint32_t rank;
  Access at[IR_MAX_RANK];
} Map;

static inline Access access_of_loop(uint32_t loop) { return (Access){.term_count = 1, .terms = {{loop, 1}}}; }

/* The loop, if the position is exactly that loop's; otherwise IR_NONE. */
static inline uint32_t access_loop(const Access *access) {
  bool plain = access->offset == 0 && access->term_count == 1 && access->terms[0].stride == 1;
  return plain ? access->terms[0].loop : IR_NONE;
}

/* A bit for each loop that the position depends on. */
static inline uint32_t access_loops(const Access *access) {
  uint32_t loops = 0;
  for (uint32_t i = 0; i < access->term_count; i++) loops |= 1U << access->terms[i].loop;
  return loops;
}

/* False if the term does not fit. */
bool access_add_term(Access *access, uint32_t loop, int64_t stride);

MapId map_intern(Ir *ir, const Map *map);
MapId map_of_loops(Ir *ir, uint32_t rank, const uint32_t *loops);
MapId map_identity(Ir *ir, uint32_t rank);
static inline const Map *map_at(const Ir *ir, MapId id) { return intern_data(&ir->maps, id.at); }

/* A bit for each loop that the map mentions. */
uint32_t map_loops(const Map *map);
/* Each dimension follows a loop of its own. */
bool map_is_projection(const Map *map);
