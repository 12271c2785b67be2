/* Transposing copies, done in registers. A tile is a matrix of `rows` runs of the source, each `columns`
 * long, which becomes `columns` runs of the target. One side is a vector long. If the other is shorter, as in
 * a pack with 8x1 tiles, its runs lie end to end and fill whole vectors together. */
#pragma once

#include "kernels/schedule.h"

/* False if the nest is no such copy. Otherwise sets the vector loop and the tile of a plain schedule. */
bool shuffle_schedule(const FlatNest *nest, Schedule *schedule);
/* The two-register shuffles that each register of a tile goes through. */
uint32_t shuffle_depth(const Schedule *schedule);
