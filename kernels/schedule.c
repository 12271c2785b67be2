/* Enumerates vector loops and register tiles, and keeps the cheapest. */
#include "kernels/blocking.h"

#include "kernels/shuffle.h"
#include <math.h>

enum { MAX_UNROLLED_WORK = 160, MAX_TILE_WIDTH = 8 };

static bool reads_accumulator(const Formula *formula, const Instruction *instruction) {
  return instruction->opcode == SCALAR_OPERAND && formula->operands[instruction->source] >= FLAT_ACCUMULATOR;
}

static uint32_t count_uses(const Body *body, const Instruction *used) {
  uint32_t uses = 0;
  for (const Instruction *user = body->at; user < body->at + body->count; user++)
    for (uint32_t i = 0; i < user->arg_count; i++) uses += &body->at[user->args[i]] == used;
  for (uint32_t i = 0; i < body->yield_count; i++) uses += &body->at[body->yields[i]] == used;
  return uses;
}

bool schedule_match_reduction(const FlatNest *nest, uint32_t output, const Instruction **combine,
                              const Instruction **term) {
  const Body *body = nest->step.body;
  Scalar identity;
  *combine = &body->at[body->yields[output]];
  if (!scalar_identity((*combine)->opcode, (*combine)->element, &identity) || count_uses(body, *combine) > 1)
    return false;
  for (uint32_t side = 0; side < 2; side++) {
    const Instruction *total = &body->at[(*combine)->args[side]];
    *term = &body->at[(*combine)->args[!side]];
    if (reads_accumulator(&nest->step, total) &&
        nest->step.operands[total->source] == FLAT_ACCUMULATOR + output)
      return count_uses(body, total) == 1;
  }
  return false;
}

const Instruction *schedule_fused_product(const FlatNest *nest, const KernelOptions *options) {
  const Instruction *sum, *product;
  bool fuses = !options->exact && schedule_match_reduction(nest, 0, &sum, &product) &&
               (nest->dot || (sum->opcode == SCALAR_ADDF && sum->element == ELEMENT_F32 &&
                              product->opcode == SCALAR_MULF));
  return fuses ? product : NULL;
}

uint32_t schedule_stores_across(const FlatNest *nest, const Schedule *schedule, const uint32_t *counts) {
  const Stream *output = nest->streams;
  if (!nest->reductions || schedule->vector >= flat_parallel_count(nest) || nest->output_count > 1 ||
      element_bits(output->element) != 32)
    return IR_NONE;
  uint32_t last = flat_parallel_count(nest) - 1;
  return last != schedule->vector && amount_is(output->strides[last], 1) && counts[last] >= 4 ? last
                                                                                              : IR_NONE;
}

/* Sums in narrow floats keep their order: another one would change most of their digits. */
bool schedule_may_reorder(const FlatNest *nest, const KernelOptions *options) {
  for (uint32_t output = 0; output < nest->output_count; output++) {
    const Instruction *combine, *term;
    if (!schedule_match_reduction(nest, output, &combine, &term)) return false;
    bool rounds = combine->opcode == SCALAR_ADDF || combine->opcode == SCALAR_MULF;
    if (rounds && (options->exact || element_bits(combine->element) < 32)) return false;
  }
  return true;
}

typedef struct {
  const FlatNest *nest;
  Estimator estimator;
  uint64_t movers[FLAT_MAX_LOOPS]; /* for each loop, the streams of the step that it moves */
  uint32_t registers; /* for accumulators and the operands that they share, counted in accumulators */
  Schedule best;
  double best_cycles;
} Search;

static uint32_t parallel_loops_like(const Search *search, uint32_t like) {
  uint32_t loops = 0;
  for (uint32_t loop = 0; loop < flat_parallel_count(search->nest); loop++)
    if (search->movers[loop] == search->movers[like]) loops |= 1U << loop;
  return loops;
}

static uint32_t last_loop(uint32_t loops) { return 31 - (uint32_t)__builtin_clz(loops); }

static int64_t registers_to_cover(const FlatNest *nest, const Schedule *schedule, uint32_t loop) {
  return nest->extents[loop].is_dynamic ? INT32_MAX
                                        : divide_up(nest->extents[loop].value, schedule_unit(schedule, loop));
}

/* Spreads up to `count` registers over the loops, from the vector loop or the innermost on, moving to the
 * next only once a loop is covered. `evenly` shrinks the tile as far as it can without adding tiles. */
static uint32_t spread(const FlatNest *nest, Schedule *schedule, uint32_t loops, uint32_t count,
                       bool evenly) {
  uint32_t used = 1;
  while (loops && count / used > 1) {
    uint32_t loop =
        schedule->vector != IR_NONE && has_bit(loops, schedule->vector) ? schedule->vector : last_loop(loops);
    int64_t needed = registers_to_cover(nest, schedule, loop), tile = smaller(needed, count / used);
    if (evenly) tile = divide_up(needed, divide_up(needed, tile));
    schedule->tile[loop] = (uint32_t)tile;
    used *= (uint32_t)tile;
    if (tile < needed) break;
    loops &= ~(1U << loop);
  }
  return used;
}

/* Unrolls the short loops of a window, so that neighbouring positions share their loads. */
static void unroll_window(const Search *search, Schedule *schedule, uint32_t accumulators) {
  const FlatNest *nest = search->nest;
  double work = accumulators * fmax(search->estimator.step_weight, 1);
  for (uint32_t loop = nest->loop_count; loop-- > flat_parallel_count(nest);) {
    int64_t extent = registers_to_cover(nest, schedule, loop);
    work *= (double)extent;
    if (extent < 1 || extent > 7 || work > MAX_UNROLLED_WORK) return;
    schedule->tile[loop] = (uint32_t)extent;
  }
}

static void consider(Search *search, Schedule schedule, bool is_product) {
  /* Staging is sometimes needed, and otherwise only worth it if it beats reading in place. */
  for (int stages = 0; stages < 2; stages++) {
    Schedule blocked = schedule;
    if (!blocking_arrange(&search->estimator, &blocked, is_product, stages)) continue;
    KernelSummary summary = {0};
    estimate(&search->estimator, &blocked, 1, &summary);
    if (summary.cycles >= search->best_cycles) continue;
    search->best = blocked;
    search->best_cycles = summary.cycles;
  }
}

static void consider_tile(Search *search, Schedule schedule, uint32_t accumulators, bool is_product) {
  if (schedule_reduces_lanes(search->nest, &schedule))
    spread(search->nest, &schedule, 1U << schedule.vector, larger(smaller(8 / accumulators, 4), 1), true);
  else if (!is_product)
    unroll_window(search, &schedule, accumulators);
  consider(search, schedule, is_product);
}

/* In a product, rows and columns move different streams, so each load serves a whole side of the tile. */
static void consider_rows(Search *search, const Schedule *schedule, uint32_t columns, uint32_t width) {
  bool is_product = !(search->movers[last_loop(columns)] & search->movers[last_loop(schedule->rows)]);
  uint32_t room = is_product ? search->registers : search->registers / 2, most = room / width, previous = 0;
  while (most > 1 && most * width + (search->nest->shortfall.body ? 2 : 1) * smaller(most, width) > room)
    most--;
  for (uint32_t height = most; height > 1 && height + 3 > most; height--) {
    Schedule tiled = *schedule;
    uint32_t used = spread(search->nest, &tiled, schedule->rows, height, true);
    if (used != previous) consider_tile(search, tiled, used * width, is_product);
    previous = used;
  }
}

static void consider_reduction_tiles(Search *search, const Schedule *schedule) {
  const FlatNest *nest = search->nest;
  uint32_t parallel = flat_parallel_count(nest);
  if (!parallel) return consider_tile(search, *schedule, 1, false);
  uint32_t columns =
      parallel_loops_like(search, schedule->vector < parallel ? schedule->vector : parallel - 1);
  for (uint32_t width = 1; width <= smaller((search->registers + 1) / 2, MAX_TILE_WIDTH); width++) {
    Schedule tiled = *schedule;
    if (spread(nest, &tiled, columns, width, false) < width) continue;
    consider_tile(search, tiled, width, false);
    for (uint32_t left = ((1U << parallel) - 1) & ~columns; left; left &= ~tiled.rows) {
      tiled.rows = parallel_loops_like(search, last_loop(left));
      consider_rows(search, &tiled, columns, width);
    }
  }
}

static void consider_vector(Search *search, Schedule schedule) {
  if (search->nest->reductions) return consider_reduction_tiles(search, &schedule);
  double weight = search->estimator.step_weight + search->estimator.ends_weight;
  spread(search->nest, &schedule, 1U << schedule.vector, weight <= 8 ? 4 : weight <= 48 ? 2 : 1, true);
  consider(search, schedule, false);
}

/* Vectors of 64-bit elements take two registers, and a long step needs some for itself. */
static uint32_t count_registers(const Estimator *estimator) {
  const FlatNest *nest = estimator->nest;
  uint32_t each = 0, registers = estimator->options->target.vector_registers;
  for (uint32_t i = 0; i < nest->output_count; i++)
    each += element_bits(nest->step.body->at[nest->step.body->yields[i]].element) > 32 ? 2 : 1;
  registers -= estimator->step_weight <= 1 ? 2 : estimator->step_weight <= 4 ? 3 : 6;
  return (uint32_t)fmax(1, fmin((double)registers / each, 256 / fmax(estimator->step_weight, 1)));
}

/* Of loops that move the same streams, only the innermost and the contiguous ones make good vectors. */
static bool is_vector_candidate(const Search *search, uint32_t loop) {
  const FlatNest *nest = search->nest;
  if (nest->extents[loop].value < 1) return false;
  for (const Stream *stream = nest->streams; stream < nest->streams + nest->stream_count; stream++)
    if (stream->buffer != IR_NONE && amount_is(stream->strides[loop], 1)) return true;
  if (has_bit(nest->reductions, loop)) return loop + 1 == nest->loop_count && !flat_parallel_count(nest);
  return loop + 2 >= flat_parallel_count(nest) ||
         (nest->reductions && loop == last_loop(parallel_loops_like(search, loop)));
}

static void consider_vectors(Search *search, Schedule plain) {
  const FlatNest *nest = search->nest;
  if (!nest->dot) consider(search, plain, false);
  if (nest->is_sequential) return;
  for (plain.vector = nest->is_unordered ? nest->loop_count : flat_parallel_count(nest); plain.vector--;)
    if (is_vector_candidate(search, plain.vector)) consider_vector(search, plain);
}

static bool has_empty_loop(const FlatNest *nest) {
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (amount_is(nest->extents[loop], 0)) return true;
  return false;
}

Schedule schedule_choose(const FlatNest *nest, const KernelOptions *options) {
  Search search = {.nest = nest, .estimator = estimator_new(nest, options), .best_cycles = INFINITY};
  Schedule plain = {.vector = IR_NONE, .lanes = options->target.vector_bytes / 4};
  search.registers = count_registers(&search.estimator);
  for (uint32_t loop = 0; loop < nest->loop_count; loop++) {
    plain.tile[loop] = 1;
    plain.order[loop] = loop;
    for (uint32_t stream = 0; stream < nest->stream_count; stream++)
      if (has_bit(search.estimator.step_streams, stream) &&
          !amount_is(nest->streams[stream].strides[loop], 0))
        search.movers[loop] |= UINT64_C(1) << stream;
  }
  plain.block_at = plain.inside_at = flat_parallel_count(nest);
  search.best = plain;
  if (!has_empty_loop(nest) && !shuffle_schedule(nest, &search.best)) consider_vectors(&search, plain);
  estimator_free(&search.estimator);
  return search.best;
}
