/* Arbitrary tiles and costs. Every choice from an e-graph must be correct, not only those that some profile
 * likes, so tests make the optimizer choose at random. */
#pragma once

#include "pipeline/menu.h"

/* Small tiles that depend on the seed and the shape. The source points at the seed. */
TileSource scramble_tiles(const uint64_t *seed);
/* Mostly against the input's own ops. */
void scramble_costs(Menu *menu, const Search *search, uint64_t seed);
