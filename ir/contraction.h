/* Recognizes matmuls and convolutions among generics, whatever their layout, and names their tiles. */
#pragma once

#include "ir/op.h"

/* out += f(lhs) * g(rhs), where f and g are conversions, possibly less a zero point. */
typedef struct {
  uint32_t lhs, rhs, init; /* operands; a convolution's image is lhs */
  /* A bit for each loop: in all three; not in rhs; not in lhs; reduced. */
  uint32_t batch, m, n, k;
  uint32_t window; /* those of k that slide over lhs, as a convolution's do */
} Contraction;

bool contraction_match(const Ir *ir, const Op *op, Contraction *contraction);

/* What a profile needs to know to propose tiles. Sizes are products over the loops of each kind. */
typedef struct {
  int64_t batch, m, n, k, window; /* k leaves out the window */
  Element operand, result;
  uint32_t lhs_is_weight, rhs_is_weight;
} ContractionShape;

enum {
  TILE_LHS = 1,
  TILE_RHS = 2,
  TILE_OUT = 4,
  TILE_ALL = 7,
  TILE_COLUMNS_FIRST = 8,
  TILE_ROWS_LAST = 16,
  TILE_MAX_PROPOSALS = 8
};

/* The operands in `packs` take mmt4d's layouts: lhs [M/m][K/k][m][k], rhs [N/n][K/k][n][k] and
 * out [M/m][N/n][m][n], batch outermost. The others keep the layout that they have.
 * With TILE_COLUMNS_FIRST a matmul's out is [N/n][M/m][m][n], and with TILE_ROWS_LAST [M/m][N][m].
 * A convolution ignores m and blocks its channels: image [C/k][H][W][k], filter [F/n][C/k][R][S][k][n]
 * and out [F/n][H][W][n]. A depthwise one blocks its channels by n. */
typedef struct {
  uint32_t m, n, k, packs;
} Tile;
