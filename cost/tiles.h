/* The tiles that suit a target. A profile proposes the few of them that its model expects to be fastest. */
#pragma once

#include "cost/features.h"

enum { TILE_MAX_CANDIDATES = 24 };

/* Returns how many. Of tiles that seem equally fast, the earlier is the safer. */
uint32_t tile_candidates(const Machine *machine, const ContractionShape *shape,
                         Tile tiles[TILE_MAX_CANDIDATES]);
