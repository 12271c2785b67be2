#include "pipeline/scramble.h"

#include "base/random.h"

enum { MAX_TILES = 3, MAX_TILE = 4, COST_BITS = 12 };

static uint32_t propose(void *seed, const ContractionShape *shape, Tile tiles[TILE_MAX_PROPOSALS]) {
  Random random = {*(const uint64_t *)seed + (uint64_t)shape->n};
  uint32_t count = 1 + random_below(&random, MAX_TILES);
  for (uint32_t i = 0; i < count; i++) {
    tiles[i].m = 1 + random_below(&random, MAX_TILE);
    tiles[i].n = 1 + random_below(&random, MAX_TILE);
    tiles[i].k = 1 + random_below(&random, MAX_TILE);
    tiles[i].packs = random_below(&random, 2) ? TILE_ALL : 1 + random_below(&random, TILE_ALL);
  }
  return count;
}

TileSource scramble_tiles(const uint64_t *seed) { return (TileSource){propose, (void *)seed}; }

/* Costs of very different sizes let a long way round win. */
void scramble_costs(Menu *menu, const Search *search, uint64_t seed) {
  Random random = {seed};
  bool shuns_input = random_below(&random, 4);
  for (size_t i = 0; i < menu->candidates.count; i++) {
    Term term = term_read(&search->terms, menu->candidates.at[i].nodes[ROLE_MAIN]);
    uint32_t bits = random_below(&random, COST_BITS) + (shuns_input && term.kind == TERM_SOURCE) * COST_BITS;
    menu->problem.nodes.at[i].cost = 1U << bits;
  }
}
