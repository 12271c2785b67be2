/* What IREE's kernels take, from measurements of version 3.14 on x86. */
#include "cost/iree.h"

#include "ir/tiling.h"
#include <math.h>

/* Cycles for each vector multiply-add, by the form of the product. */
static const double DOT_PRODUCT = 0.6, TILED = 1.1, TRANSPOSED = 1.5, CHANNELS_FIRST = 2.5, DEPTHWISE = 4,
                    UNTILED = 4.4, SCALAR = 33;
/* Factors on those. The operand that is loaded as vectors may be too wide to be read in one stream. If it is
 * a weight, it may be read again for each tile of rows. */
static const double STRIDED = 1.15, STRIDED_FAR = 1.8, REREAD = 1.06;
/* The other may be read along several rows at once. That hurts if they are long and compete with a stream of
 * weights, or are weights and too short to be prefetched. */
static const double SCATTERED = 1.1;
enum { LONG_ROW = 512 };
/* A side of the tile is masked if its size is dynamic or the tile does not divide it. */
static const double MASKED = 1.7, RAGGED_ROWS = 3;
/* Cycles for each element that is moved across lanes, and for each that is handled by scalar code. */
static const double SHUFFLED_ELEMENT = 1, SCALAR_ELEMENT = 1.7;
/* A reduction of whole vectors has one accumulator, and waits for it. */
static const double CHAINED_ELEMENT = 0.25;

static const double REFUSED_CYCLES = 1e12;

/* A generic as the program states it, with the values that its dynamic sizes are expected to have. */
typedef struct {
  const Ir *ir;
  const Op *op;
  const Symbols *symbols;
  uint32_t lanes;
  uint32_t weights; /* a bit for each operand */
} Loops;

static int64_t extent_of(const Loops *loops, uint32_t loop) {
  int64_t extent =
      loop == IR_NONE ? 1 : size_evaluate(loops->ir, loops->op->generic.extents[loop], loops->symbols);
  return extent < 1 ? 1 : extent;
}

static bool is_dynamic(const Loops *loops, uint32_t loop) {
  return loop != IR_NONE && !size_is_static(loops->ir, loops->op->generic.extents[loop]);
}

static bool is_unit(const Loops *loops, uint32_t loop) {
  return loop == IR_NONE || size_is(loops->ir, loops->op->generic.extents[loop], 1);
}

/* The loop of a tensor's last dimension but `skipped`. Those of size 1 do not count. */
static uint32_t inner_loop(const Loops *loops, MapId id, uint32_t skipped) {
  const Map *map = map_at(loops->ir, id);
  for (uint32_t dim = map->rank; dim--;) {
    uint32_t loop = map->at[dim].term_count ? map->at[dim].terms[0].loop : IR_NONE;
    if (!is_unit(loops, loop) && !skipped--) return loop;
  }
  return IR_NONE;
}

static uint32_t result_loop(const Loops *loops, uint32_t skipped) {
  return inner_loop(loops, loops->op->generic.outputs[0].map, skipped);
}

static bool is_among(uint32_t loop, uint32_t set) { return loop != IR_NONE && set >> loop & 1; }

static uint32_t count_loops(const Loops *loops, uint32_t set) {
  uint32_t count = 0;
  for (uint32_t loop = 0; loop < loops->op->generic.loop_count; loop++)
    count += is_among(loop, set) && !is_unit(loops, loop);
  return count;
}

/* Whether it reads only a part of an operand, through an offset or a fixed index. */
static bool reads_part(const Ir *ir, const Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Map *map = map_at(ir, op->generic.maps[i]);
    const Type *type = type_at(ir, op->operands[i]);
    for (uint32_t dim = 0; dim < map->rank; dim++)
      if (map->at[dim].offset || (!map->at[dim].term_count && !size_is(ir, type->dims[dim], 1))) return true;
  }
  return false;
}

static double stride_penalty(const Loops *loops, uint32_t operand, uint32_t last) {
  enum { FAR_BYTES = 4 << 20 };
  if (extent_of(loops, last) <= 4L * loops->lanes) return 1;
  return type_bytes(loops->ir, loops->op->operands[operand], loops->symbols) < FAR_BYTES ? STRIDED
                                                                                         : STRIDED_FAR;
}

/* Only NHWC images with HWCF filters, and NCHW ones with FCHW filters, are vectorized, and not if
 * the image has a single channel. */
static double convolution_cycles(const Loops *loops, const Contraction *found) {
  MapId image = loops->op->generic.maps[found->lhs], filter = loops->op->generic.maps[found->rhs];
  uint32_t filters = found->n ? found->n : found->batch, channels = found->k & ~found->window;
  uint32_t last = result_loop(loops, 0);
  if (count_loops(loops, filters) > 1 || count_loops(loops, channels) != (found->n != 0)) return SCALAR;
  if (!is_among(last, filters)) {
    bool is_named = found->n && is_among(inner_loop(loops, image, 0), found->m | found->window) &&
                    is_among(inner_loop(loops, filter, 0), found->window);
    return is_named ? CHANNELS_FIRST : SCALAR;
  }
  if (inner_loop(loops, filter, 0) != last) return SCALAR;
  if (!found->n) return inner_loop(loops, image, 0) == last ? DEPTHWISE : SCALAR;
  bool is_named =
      is_among(inner_loop(loops, image, 0), channels) && is_among(inner_loop(loops, filter, 1), channels);
  return is_named ? TILED * stride_penalty(loops, found->rhs, last) : SCALAR;
}

/* Whether the loops are neighbours in the map, so that IREE can make one of them. */
static bool are_adjacent(const Loops *loops, MapId map, uint32_t set) {
  uint32_t place = 0;
  while (place < IR_MAX_RANK && !is_among(inner_loop(loops, map, place), set)) place++;
  for (uint32_t left = count_loops(loops, set); left; left--)
    if (!is_among(inner_loop(loops, map, place++), set)) return false;
  return true;
}

/* The rows of a register tile divide their loop, and too few leave the multipliers waiting. */
static double row_penalty(const Loops *loops, uint32_t loop) {
  enum { ENOUGH_ROWS = 4 };
  if (is_dynamic(loops, loop)) return MASKED;
  int64_t extent = extent_of(loops, loop);
  return fmax(iree_has_ragged_rows(extent) ? RAGGED_ROWS : 1, ENOUGH_ROWS / (double)iree_tile_rows(extent));
}

static double column_penalty(const Loops *loops, uint32_t loop) {
  double vectors = (double)extent_of(loops, loop) / loops->lanes;
  return is_dynamic(loops, loop) || (vectors > 1 && vectors != floor(vectors)) ? MASKED : 1;
}

static bool skips_elements(const Ir *ir, MapId id) {
  const Map *map = map_at(ir, id);
  return map->rank && map->at[map->rank - 1].term_count && access_loop(&map->at[map->rank - 1]) == IR_NONE;
}

static bool is_narrow(const Loops *loops, const Contraction *found) {
  Element element = type_at(loops->ir, loops->op->operands[found->rhs])->element;
  return element_bytes(element) < sizeof(float) && element != ELEMENT_F16;
}

/* Whether it is an mmt4d whose tiles are two deep, which a microkernel runs with dot products. */
static bool has_dot_tiles(const Loops *loops, const Contraction *found) {
  MapId lhs = loops->op->generic.maps[found->lhs], rhs = loops->op->generic.maps[found->rhs];
  uint32_t pair = inner_loop(loops, rhs, 0), last = result_loop(loops, 0), before = result_loop(loops, 1);
  bool rows_fit =
      !found->m || (inner_loop(loops, lhs, 1) == before && extent_of(loops, before) <= loops->lanes);
  return is_among(pair, found->k) && extent_of(loops, pair) == 2 && inner_loop(loops, lhs, 0) == pair &&
         inner_loop(loops, rhs, 1) == last && extent_of(loops, last) == loops->lanes && rows_fit;
}

/* For how the operands are read, given the one that is loaded as vectors. */
static double reading_penalty(const Loops *loops, uint32_t vectors, uint32_t scalars, uint32_t rows) {
  bool streams_weights = loops->weights >> vectors & 1;
  bool rereads = streams_weights && count_loops(loops, rows) > 1 && !is_among(result_loop(loops, 2), rows);
  uint32_t along = inner_loop(loops, loops->op->generic.maps[scalars], 0);
  bool scatters = along != result_loop(loops, 1) &&
                  (extent_of(loops, along) > LONG_ROW ? streams_weights : loops->weights >> scalars & 1);
  return (rereads ? REREAD : 1) * (scatters ? SCATTERED : 1);
}

static double matmul_cycles(const Loops *loops, const Contraction *found) {
  const MapId *maps = loops->op->generic.maps;
  if (skips_elements(loops->ir, maps[found->lhs]) || skips_elements(loops->ir, maps[found->rhs]))
    return SCALAR;
  if (is_narrow(loops, found)) return has_dot_tiles(loops, found) ? DOT_PRODUCT : UNTILED;
  uint32_t last = result_loop(loops, 0), before = result_loop(loops, 1);
  bool columns_last = is_among(last, found->n);
  uint32_t rows = columns_last ? found->m : found->n;
  uint32_t vectors = columns_last ? found->rhs : found->lhs, scalars = columns_last ? found->lhs : found->rhs;
  double strides = stride_penalty(loops, vectors, last);
  if (!is_among(last, found->m | found->n) || !is_among(before, rows) ||
      !are_adjacent(loops, maps[found->lhs], found->k) || !are_adjacent(loops, maps[found->rhs], found->k))
    return UNTILED * (count_loops(loops, rows) ? 1 : strides);
  return (inner_loop(loops, maps[vectors], 0) == last ? TILED : TRANSPOSED) * strides *
         reading_penalty(loops, vectors, scalars, rows) * row_penalty(loops, before) *
         column_penalty(loops, last);
}

static void recount_product(const Loops *loops, const Contraction *found, KernelSummary *summary) {
  double width = (double)extent_of(loops, result_loop(loops, 0));
  double vectors = summary->flops / 2 * ceil(width / loops->lanes) / width;
  double cycles = reads_part(loops->ir, loops->op) ? SCALAR
                  : found->window                  ? convolution_cycles(loops, found)
                                                   : matmul_cycles(loops, found);
  *summary = (KernelSummary){.class = summary->class,
                             .tile_vectors = 2,
                             .bytes_read = summary->bytes_read,
                             .weight_bytes = summary->weight_bytes,
                             .bytes_written = summary->bytes_written,
                             .flops = summary->flops,
                             .arithmetic = vectors,
                             .cycles = vectors * cycles};
}

static bool has_plain_maps(const Ir *ir, const Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Map *map = map_at(ir, op->generic.maps[i]);
    for (uint32_t dim = 0; dim < map->rank; dim++)
      if (map->at[dim].term_count && access_loop(&map->at[dim]) == IR_NONE) return false;
  }
  return !reads_part(ir, op);
}

/* What IREE's loops take beyond packsat's. */
static double extra_cycles(const Loops *loops) {
  const Op *op = loops->op;
  const Generic *generic = &op->generic;
  double points = 1;
  for (uint32_t loop = 0; loop < generic->loop_count; loop++) points *= (double)extent_of(loops, loop);
  if (!has_plain_maps(loops->ir, op))
    return generic->reductions && !reads_part(loops->ir, op) ? 0 : points * SCALAR_ELEMENT;
  uint32_t last = generic->reductions && op->operand_count ? inner_loop(loops, generic->maps[0], 0)
                                                           : result_loop(loops, 0);
  uint32_t transposed = 0;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (i != generic->outputs[0].init)
      transposed += is_among(last, map_loops(map_at(loops->ir, generic->maps[i]))) &&
                    inner_loop(loops, generic->maps[i], 0) != last;
  bool sums_vectors = generic->reductions && !is_among(last, generic->reductions);
  return points * (transposed * SHUFFLED_ELEMENT + sums_vectors * CHAINED_ELEMENT);
}

/* One of whole tiles is spelled another way if need be. */
static bool is_refused(Ir *ir, const Op *op) {
  Box corner;
  PermutationId permutation;
  if (!iree_refuses_tiling(ir, op)) return false;
  tiling_open(ir, op, &corner, &permutation);
  return !box_is_trivial(&corner);
}

void iree_recount(Ir *ir, const Sample *sample, const Target *target, KernelSummary *summary) {
  const Op *op = op_at(ir, sample->stated.main);
  if (is_refused(ir, op)) summary->cycles = REFUSED_CYCLES;
  if ((op->kind == OP_PACK || op->kind == OP_UNPACK) && summary->class == KERNEL_TRANSPOSE)
    summary->cycles +=
        summary->bytes_written / element_bytes(type_at(ir, op->type)->element) * SHUFFLED_ELEMENT;
  if (op->kind != OP_GENERIC) return;
  Loops loops = {ir, op, sample->symbols, iree_lanes(target), sample->group.weights};
  Contraction found;
  if (contraction_match(ir, op, &found))
    recount_product(&loops, &found, summary);
  else
    summary->cycles += extra_cycles(&loops);
  if (SAME(sample->stated.epilogue, NO_OP)) return;
  loops.op = op_at(ir, sample->stated.epilogue);
  summary->cycles += extra_cycles(&loops);
}

void iree_sign_dynamic_sizes(const Ir *ir, const Sample *sample, Text *out) {
  GroupOperand operands[GROUP_MAX_OPERANDS];
  for (uint32_t i = 0, count = group_operands(ir, &sample->stated, operands); i < count; i++) {
    const Type *type = type_at(ir, operands[i].type);
    for (uint32_t dim = 0; dim < type->rank; dim++)
      text_append(out, size_is_static(ir, type->dims[dim]) ? "s" : "?", 1);
  }
}
