#include "cost/tiles.h"

#include "base/memory.h"
#include "cost/iree.h"
#include "cost/specimen.h"
#include "cost/state.h"
#include <math.h>
#include <string.h>

enum { MAX_ROWS = 16, MAX_SIZE = 1 << 20 };
/* Widths in vectors, safest first. Cold weights stream best from wide panels, but activations seldom divide
 * by them. */
static const uint32_t WIDTHS[] = {4, 2, 3, 1};
static const uint32_t ACTIVATION_WIDTHS[] = {2, 4, 3, 1};

static uint32_t lanes_of(const Target *target, const ContractionShape *shape) {
  uint32_t bytes = element_bytes(shape->result);
  return target->vector_bytes / (bytes < sizeof(float) ? sizeof(float) : bytes);
}

/* A dot product instruction sums neighbours within a 32-bit lane. */
static uint32_t depth_of(const Target *target, const ContractionShape *shape) {
  if (shape->operand == ELEMENT_BF16 && target->dot_bf16 && shape->k > 1) return 2;
  if (shape->operand == ELEMENT_I8 && target->dot_int8 && shape->k > 3) return 4;
  return 1;
}

/* Whether a tile of this many vectors leaves one of them all padding. */
static bool is_too_wide(int64_t size, uint32_t vectors, uint32_t lanes) {
  return size <= (int64_t)(vectors - 1) * lanes;
}

static uint32_t matmul_candidates(const Target *target, const ContractionShape *shape, Tile *tiles) {
  uint32_t lanes = lanes_of(target, shape);
  uint32_t k = depth_of(target, shape);
  uint32_t count = 0;
  for (size_t i = 0; i < COUNT_OF(WIDTHS); i++) {
    uint32_t vectors = WIDTHS[i];
    uint32_t width = vectors * lanes;
    if (shape->lhs_is_weight && !shape->rhs_is_weight && !is_too_wide(shape->m, vectors, lanes))
      tiles[count++] = (Tile){width, 1, k, TILE_LHS};
    if (shape->n > 1 && !is_too_wide(shape->n, vectors, lanes))
      tiles[count++] = (Tile){1, width, k, TILE_RHS};
  }
  for (size_t i = 0; i < COUNT_OF(ACTIVATION_WIDTHS); i++) {
    uint32_t vectors = ACTIVATION_WIDTHS[i];
    uint32_t width = vectors * lanes;
    if (shape->n == 1 || is_too_wide(shape->n, vectors, lanes)) continue;
    /* The accumulators leave registers for a row of rhs and an element of lhs. */
    uint32_t most_rows = (target->vector_registers - vectors - 1) / vectors;
    most_rows = most_rows < MAX_ROWS ? most_rows : MAX_ROWS;
    uint32_t even_rows = 1U << (31 - __builtin_clz(most_rows));
    if (shape->m > even_rows) tiles[count++] = (Tile){even_rows, width, k, TILE_ALL};
    if (shape->m > most_rows && most_rows != even_rows)
      tiles[count++] = (Tile){most_rows, width, k, TILE_ALL};
  }
  return count;
}

/* The largest power of two up to `most` that divides the channels; all of them if they are few. */
static uint32_t channel_block(int64_t channels, uint32_t most) {
  if (channels <= most) return (uint32_t)channels;
  uint32_t block = 1;
  while (block * 2 <= most && channels % (block * 2) == 0) block *= 2;
  return block;
}

static uint32_t convolution_candidates(const Target *target, const ContractionShape *shape, Tile *tiles) {
  uint32_t lanes = lanes_of(target, shape);
  bool depthwise = shape->n == 1 && shape->k == 1;
  int64_t channels = depthwise ? shape->batch : shape->n;
  uint32_t count = 0;
  for (size_t i = 0; channels > 1 && i < COUNT_OF(WIDTHS); i++) {
    uint32_t width = WIDTHS[i] * lanes;
    if (is_too_wide(channels, WIDTHS[i], lanes)) continue;
    if (!depthwise) tiles[count++] = (Tile){1, width, channel_block(shape->k, 4 * lanes), TILE_RHS};
    /* With k = n, one layer's result is already in the next one's layout. */
    if (WIDTHS[i] <= 2)
      tiles[count++] = (Tile){1, width, depthwise ? 1 : channel_block(shape->k, width), TILE_ALL};
  }
  return count;
}

uint32_t tile_candidates(const Machine *machine, const ContractionShape *shape,
                         Tile tiles[TILE_MAX_CANDIDATES]) {
  bool computable = shape->operand < ELEMENT_FOREIGN && shape->result < ELEMENT_FOREIGN;
  if (!computable || shape->batch < 1 || shape->m < 1 || shape->n < 1 || shape->k < 1) return 0;
  const Target *target = &machine->kernels.target;
  if (machine->runs_iree) return iree_tile_candidates(target, shape, tiles);
  return shape->window > 1 ? convolution_candidates(target, shape, tiles)
                           : matmul_candidates(target, shape, tiles);
}

static int64_t bounded(int64_t size) { return size < MAX_SIZE ? size : MAX_SIZE; }

/* A shape that a specimen can have, and that ranks tiles as the given one does. */
static ContractionShape representative(ContractionShape shape) {
  shape.batch = bounded(shape.batch);
  shape.m = bounded(shape.m);
  shape.n = bounded(shape.n);
  shape.k = bounded(shape.k);
  shape.window = bounded(shape.window);
  if (element_is_float(shape.operand) != element_is_float(shape.result) ||
      element_bits(shape.operand) >= element_bits(shape.result))
    shape.operand = shape.result;
  return shape;
}

static double predicted(const Profile *profile, Ir *ir, Group group) {
  /* Weights are taken to come from memory, as they do in the programs where tiles matter most. */
  CostScope scope = {.ir = ir, .weight_bytes = INFINITY};
  Sample sample;
  return sample_of_group(&profile->machine, &scope, &group, &sample)
             ? model_predict(&profile->model, &sample.features, NULL)
             : 0;
}

static double tile_cost(const Profile *profile, Ir *ir, const ContractionShape *shape, Tile tile) {
  double cost = predicted(profile, ir, specimen_product(ir, shape, tile, false));
  /* A padded result has to be cropped. */
  if (tile.packs == TILE_RHS && shape->n % tile.n)
    cost +=
        predicted(profile, ir, specimen_move(ir, OP_SLICE, (int64_t[]){shape->batch, shape->m, shape->n}));
  return cost;
}

/* The cheapest candidate that packs these operands, or NULL. */
static const Tile *best_of(const Tile *candidates, const double *costs, uint32_t count, uint32_t packs) {
  static const double tie = 1.02;
  const Tile *best = NULL;
  double least = INFINITY;
  for (uint32_t i = 0; i < count; i++) {
    if (candidates[i].packs != packs || !(costs[i] * tie < least)) continue;
    best = &candidates[i];
    least = costs[i];
  }
  return best;
}

uint32_t profile_propose_tiles(const Profile *profile, const ContractionShape *shape,
                               Tile tiles[TILE_MAX_PROPOSALS]) {
  if (profile->source == PROFILE_BYTES) return 0;
  Tile candidates[TILE_MAX_CANDIDATES];
  double costs[TILE_MAX_CANDIDATES];
  uint32_t candidate_count = tile_candidates(&profile->machine, shape, candidates);
  if (!candidate_count) return 0;
  if (profile->machine.runs_iree) {
    memcpy(tiles, candidates, candidate_count * sizeof *tiles);
    return candidate_count;
  }
  ContractionShape specimen = representative(*shape);
  Ir ir = {0};
  for (uint32_t i = 0; i < candidate_count; i++) costs[i] = tile_cost(profile, &ir, &specimen, candidates[i]);
  ir_free(&ir);
  static const uint32_t forms[] = {TILE_LHS, TILE_RHS, TILE_ALL};
  uint32_t count = 0;
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    const Tile *best = best_of(candidates, costs, candidate_count, forms[i]);
    if (best) tiles[count++] = *best;
  }
  return count;
}
