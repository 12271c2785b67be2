/* How IREE tiles a product, and the layouts that suit that. */
#include "cost/iree.h"

static int64_t largest_divisor(int64_t size, int64_t most) {
  while (size % most) most--;
  return most;
}

int64_t iree_tile_rows(int64_t rows) { return largest_divisor(rows, IREE_TILE_ROWS); }

bool iree_has_ragged_rows(int64_t rows) {
  enum { WORKGROUP_ROWS = 64 };
  if (rows <= IREE_TILE_ROWS || rows % IREE_TILE_ROWS == 0) return false;
  int64_t most = WORKGROUP_ROWS;
  while (most > rows) most /= 2;
  int64_t share = largest_divisor(rows, most);
  return 2 * share < most || share % iree_tile_rows(rows) != 0;
}

static double padded(int64_t size, int64_t tile) {
  return (double)size + (double)((tile - size % tile) % tile);
}

/* Square tiles are the quickest to pack, so a lower one must save some padding. */
static uint32_t rows_to_pack(int64_t rows, uint32_t lanes) {
  static const double saving = 1.03;
  enum { LEAST_ROWS = 6 };
  if (rows <= lanes && rows <= IREE_TILE_ROWS) return (uint32_t)rows;
  uint32_t best = lanes;
  for (uint32_t tile = IREE_TILE_ROWS; tile >= LEAST_ROWS && tile <= lanes; tile--)
    if (saving * padded(rows, tile) < padded(rows, best)) best = tile;
  return best;
}

uint32_t iree_tile_candidates(const Target *target, const ContractionShape *shape, Tile *tiles) {
  /* Blocked channels are not vectorized, so a convolution is only transposed or made a matmul. */
  if (shape->window > 1 || shape->n == 1) return tiles[0] = (Tile){1, 1, 1, 0}, 1;
  uint32_t lanes = iree_lanes(target), rows = rows_to_pack(shape->m, lanes), count = 0;
  uint32_t depth = element_bytes(shape->operand) < sizeof(float) && shape->operand != ELEMENT_F16 ? 2 : 1;
  /* Only the microkernels use dot products, and their rows are a power of two. */
  while (depth > 1 && __builtin_popcount(rows) > 1) rows++;
  tiles[count++] = (Tile){rows, lanes, depth, TILE_ALL};
  if (depth > 1) return count;
  /* The result is the next product's operand as it is, and sums along rows need no shuffles. */
  if (2 * shape->m > lanes) tiles[count++] = (Tile){lanes, 1, 1, TILE_ALL | TILE_ROWS_LAST};
  /* Loops follow the result, so these read each panel of the weights once. */
  if (shape->m > rows) tiles[count++] = (Tile){rows, lanes, 1, TILE_ALL | TILE_COLUMNS_FIRST};
  uint32_t panel = shape->m > IREE_TILE_ROWS && shape->n % (2L * lanes) == 0 ? 2 * lanes : lanes;
  if (shape->n > lanes) tiles[count++] = (Tile){1, panel, 1, TILE_RHS | TILE_OUT | TILE_COLUMNS_FIRST};
  return count;
}
