#include "ir/map.h"

#include <string.h>

bool access_add_term(Access *access, uint32_t loop, int64_t stride) {
  uint32_t at = 0;
  while (at < access->term_count && access->terms[at].loop < loop) at++;
  AccessTerm *term = &access->terms[at];
  bool present = at < access->term_count && term->loop == loop;
  int32_t total;
  if (__builtin_add_overflow(stride, present ? term->stride : 0, &total)) return false;
  if (present && !total) {
    memmove(term, term + 1, (--access->term_count - at) * sizeof *term);
    access->terms[access->term_count] = (AccessTerm){0};
  } else if (total) {
    if (!present && access->term_count == ACCESS_MAX_TERMS) return false;
    if (!present) memmove(term + 1, term, (access->term_count++ - at) * sizeof *term);
    *term = (AccessTerm){loop, total};
  }
  return true;
}

MapId map_intern(Ir *ir, const Map *map) { return (MapId){intern(&ir->maps, map, sizeof *map)}; }

MapId map_of_loops(Ir *ir, uint32_t rank, const uint32_t *loops) {
  Map map = {.rank = rank};
  for (uint32_t i = 0; i < rank; i++) map.at[i] = access_of_loop(loops[i]);
  return map_intern(ir, &map);
}

MapId map_identity(Ir *ir, uint32_t rank) {
  Map map = {.rank = rank};
  for (uint32_t i = 0; i < rank; i++) map.at[i] = access_of_loop(i);
  return map_intern(ir, &map);
}

uint32_t map_loops(const Map *map) {
  uint32_t loops = 0;
  for (uint32_t i = 0; i < map->rank; i++) loops |= access_loops(&map->at[i]);
  return loops;
}

bool map_is_projection(const Map *map) {
  for (uint32_t i = 0; i < map->rank; i++)
    if (access_loop(&map->at[i]) == IR_NONE) return false;
  return (uint32_t)__builtin_popcount(map_loops(map)) == map->rank;
}
