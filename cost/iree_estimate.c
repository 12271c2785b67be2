/* Which layouts IREE runs well. It keeps a tile of the last two dimensions of a product's result in
 * registers, and has vector code only for the convolutions that linalg names. */
#include "cost/iree.h"

#include <math.h>

/* Cycles for each vector multiply-add, by the form of the product. */
static const double TILED = 0.5, TRANSPOSED = 0.7, CHANNELS_FIRST = 0.9, UNTILED = 2.5, SCALAR = 14;
/* The factor on them if the loop over rows is outermost, so that the weights are read again for each tile. */
static const double REREADING = 1.1;
/* And if the rows of a tile lie far apart in their operand. */
static const double SCATTERED_ROWS = 1.08;

static const double REFUSED_CYCLES = 1e12;

static uint32_t lanes_of(const Target *target) { return target->vector_bytes / sizeof(float); }

uint32_t iree_tile_candidates(const Target *target, const ContractionShape *shape, Tile *tiles) {
  uint32_t lanes = lanes_of(target);
  /* Blocked channels are not vectorized, so a convolution is only transposed or made a matmul. */
  if (shape->window > 1 || shape->n == 1) return tiles[0] = (Tile){1, 1, 1, 0}, 1;
  uint32_t rows = lanes;
  while (rows / 2 >= shape->m) rows /= 2;
  uint32_t operand_bytes = element_bytes(shape->operand);
  uint32_t depth = operand_bytes < sizeof(float) && shape->operand != ELEMENT_F16 ? 2 : 1;
  uint32_t count = 0;
  tiles[count++] = (Tile){rows, lanes, depth, TILE_ALL};
  if (depth > 1) return count;
  /* Loops follow the result, so these read each panel of the weights once. */
  if (shape->m > rows) tiles[count++] = (Tile){rows, lanes, 1, TILE_ALL | TILE_COLUMNS_FIRST};
  if (shape->n > lanes) tiles[count++] = (Tile){1, 2 * lanes, 1, TILE_RHS | TILE_OUT | TILE_COLUMNS_FIRST};
  return count;
}

static double extent_of(const Ir *ir, const Generic *generic, uint32_t loop) {
  return loop == IR_NONE ? 1 : (double)size_evaluate(ir, generic->extents[loop], NULL);
}

/* The loop of a tensor's last dimension but `skipped`. Those of size 1 do not count. */
static uint32_t inner_loop(const Ir *ir, const Generic *generic, MapId id, uint32_t skipped) {
  const Map *map = map_at(ir, id);
  for (uint32_t dim = map->rank; dim--;) {
    uint32_t loop = map->at[dim].term_count ? map->at[dim].terms[0].loop : IR_NONE;
    if (extent_of(ir, generic, loop) > 1 && !skipped--) return loop;
  }
  return IR_NONE;
}

static bool is_among(uint32_t loop, uint32_t loops) { return loop != IR_NONE && loops >> loop & 1; }

static uint32_t count_loops(const Ir *ir, const Generic *generic, uint32_t loops) {
  uint32_t count = 0;
  for (uint32_t loop = 0; loop < generic->loop_count; loop++)
    count += is_among(loop, loops) && extent_of(ir, generic, loop) > 1;
  return count;
}

static double convolution_cycles(const Ir *ir, const Generic *generic, const Contraction *found) {
  uint32_t channels = found->n ? found->n : found->batch;
  if (count_loops(ir, generic, channels) > 1 || count_loops(ir, generic, found->k & ~found->window) > 1)
    return SCALAR;
  uint32_t last = inner_loop(ir, generic, generic->outputs[0].map, 0);
  uint32_t filter = inner_loop(ir, generic, generic->maps[found->rhs], 0);
  bool image_has_channels_last =
      !is_among(inner_loop(ir, generic, generic->maps[found->lhs], 0), found->m | found->window);
  if (is_among(last, channels)) return image_has_channels_last && filter == last ? TILED : UNTILED;
  return !image_has_channels_last && is_among(filter, found->window) ? CHANNELS_FIRST : SCALAR;
}

/* Whether the loops are neighbours in the map, so that IREE can make one of them. */
static bool are_adjacent(const Ir *ir, const Generic *generic, MapId map, uint32_t loops) {
  uint32_t place = 0;
  while (place < IR_MAX_RANK && !is_among(inner_loop(ir, generic, map, place), loops)) place++;
  for (uint32_t left = count_loops(ir, generic, loops); left; left--)
    if (!is_among(inner_loop(ir, generic, map, place++), loops)) return false;
  return true;
}

/* The rows of a register tile divide their loop, and too few leave the multipliers waiting. */
static double row_penalty(double extent) {
  enum { MOST_ROWS = 8, ENOUGH_ROWS = 4 };
  double rows = MOST_ROWS;
  while (fmod(extent, rows) != 0) rows--;
  return fmax(1, ENOUGH_ROWS / rows);
}

static double matmul_cycles(const Ir *ir, const Generic *generic, const Contraction *found) {
  uint32_t last = inner_loop(ir, generic, generic->outputs[0].map, 0);
  uint32_t before = inner_loop(ir, generic, generic->outputs[0].map, 1);
  bool columns_last = is_among(last, found->n);
  if (!is_among(last, found->m | found->n) || !is_among(before, columns_last ? found->m : found->n))
    return UNTILED;
  if (!are_adjacent(ir, generic, generic->maps[found->lhs], found->k) ||
      !are_adjacent(ir, generic, generic->maps[found->rhs], found->k))
    return UNTILED;
  MapId streamed = generic->maps[columns_last ? found->rhs : found->lhs];
  double cycles = inner_loop(ir, generic, streamed, 0) == last ? TILED : TRANSPOSED;
  if (inner_loop(ir, generic, generic->maps[columns_last ? found->lhs : found->rhs], 0) != before)
    cycles *= SCATTERED_ROWS;
  uint32_t outer = inner_loop(ir, generic, generic->outputs[0].map, 2);
  bool rereads = count_loops(ir, generic, found->n) < 2 ||
                 (is_among(outer, found->n) && count_loops(ir, generic, found->m) > 1);
  return cycles * row_penalty(extent_of(ir, generic, before)) * (rereads ? REREADING : 1);
}

/* IREE packs all the tiles along a padded dimension as one vector, and refuses a vector that is too long. */
static bool is_refused_pack(const Ir *ir, const Op *op) {
  enum { MAX_VECTOR_BYTES = 32768 };
  if (op->kind != OP_PACK) return false;
  const Type *source = type_at(ir, op->operands[0]);
  double bytes = element_bytes(source->element);
  for (uint32_t i = 0; i < op->tiling.tile_count; i++) {
    double tile = (double)size_evaluate(ir, op->tiling.tiles[i], NULL);
    double size = (double)size_evaluate(ir, source->dims[op->tiling.tiled_dims[i]], NULL);
    bytes *= fmod(size, tile) != 0 ? ceil(size / tile) * tile : tile;
  }
  return bytes >= MAX_VECTOR_BYTES;
}

void iree_recount(const Ir *ir, const Group *group, const Target *target, KernelSummary *summary) {
  const Op *op = op_at(ir, group->main);
  if (is_refused_pack(ir, op)) summary->cycles = REFUSED_CYCLES;
  Contraction found;
  /* Elsewhere IREE's loops are much like packsat's, and the fit finds the factor between them. */
  if (!contraction_match(ir, op, &found)) return;
  const Generic *generic = &op->generic;
  double lanes = lanes_of(target);
  double width = extent_of(ir, generic, inner_loop(ir, generic, generic->outputs[0].map, 0));
  double vectors = summary->flops / 2 * ceil(width / lanes) / fmax(width, 1);
  double cycles = (found.window ? convolution_cycles : matmul_cycles)(ir, generic, &found);
  *summary = (KernelSummary){.class = summary->class,
                             .tile_vectors = 2,
                             .bytes_read = summary->bytes_read,
                             .weight_bytes = summary->weight_bytes,
                             .bytes_written = summary->bytes_written,
                             .flops = summary->flops,
                             .arithmetic = vectors,
                             .cycles = vectors * cycles};
}
