#include "kernels/estimate.h"

#include "kernels/shuffle.h"
#include <math.h>

/* A core that starts two vector operations a cycle, with results four cycles later. */
static const double ARITHMETIC_CYCLES = 0.5, LATENCY_CYCLES = 4.5, TILE_CYCLES = 12, LIBRARY_CYCLES = 20,
                    FAR_LOAD_CYCLES = 0.3;
/* Vectors come from the second-level cache. */
static const double VECTOR_LOAD_CYCLES = 1.3, SCALAR_LOAD_CYCLES = 0.9;
/* Loads mostly overlap with arithmetic, but not for nothing. */
static const double OVERLAPPED_SHARE = 0.12;

static double weight_of(TermCost cost) { return cost.arithmetic + cost.lane_moves + cost.library_calls; }

static Charge charge_of(const Estimator *self, const Formula *formula, const Instruction *instruction,
                        const uint32_t *loops) {
  const FlatNest *nest = self->nest;
  Charge charge = {.stream = IR_NONE};
  for (uint32_t i = 0; i < instruction->arg_count; i++) {
    const Instruction *arg = &formula->body->at[instruction->args[i]];
    charge.loops |= loops[instruction->args[i]];
    bool is_ramp =
        i + 1 == instruction->arg_count && (arg->opcode == SCALAR_INDEX || arg->opcode == SCALAR_ADDI);
    if (instruction->opcode == SCALAR_EXTRACT && !is_ramp) charge.jumps |= loops[instruction->args[i]];
  }
  switch (instruction->opcode) {
  case SCALAR_CONSTANT: break;
  case SCALAR_EXTRACT: charge.cost.arithmetic = 2; break;
  case SCALAR_INDEX:
    charge.loops = flat_stream_loops(nest, formula->indices[instruction->source]);
    charge.cost.arithmetic = 1;
    break;
  case SCALAR_OPERAND:
    if (formula->operands[instruction->source] < FLAT_ACCUMULATOR)
      charge.stream = formula->operands[instruction->source];
    charge.loops = charge.stream == IR_NONE ? UINT32_MAX : flat_stream_loops(nest, charge.stream);
    break;
  default: charge.cost = term_cost(self->options, formula->body, instruction);
  }
  return charge;
}

static double add_charges(Estimator *self, const Formula *formula, Charges *charges) {
  if (!formula->body) return 0;
  const Instruction *fused = schedule_fused_product(self->nest, self->options);
  uint32_t loops[BODY_MAX_INSTRUCTIONS];
  double weight = 0;
  for (uint32_t i = 0; i < formula->body->count; i++) {
    Charge charge = charge_of(self, formula, &formula->body->at[i], loops);
    loops[i] = charge.loops;
    if (&formula->body->at[i] == fused || (charge.stream == IR_NONE && !weight_of(charge.cost))) continue;
    weight += weight_of(charge.cost);
    vec_push(charges, charge);
  }
  return weight;
}

Estimator estimator_new(const FlatNest *nest, const KernelOptions *options) {
  Estimator self = {.nest = nest, .options = options};
  self.step_weight = add_charges(&self, &nest->step, &self.step);
  self.ends_weight = add_charges(&self, &nest->finish, &self.ends);
  for (uint32_t i = 0; i < nest->output_count; i++)
    self.ends_weight += add_charges(&self, &nest->start[i], &self.ends);
  vec_each (charge, &self.step)
    if (charge->stream != IR_NONE) self.step_streams |= UINT64_C(1) << charge->stream;
  return self;
}

void estimator_free(Estimator *estimator) {
  vec_free(&estimator->step);
  vec_free(&estimator->ends);
}

typedef struct {
  double arithmetic, vector_loads, scalar_loads, stores, shuffles, lane_moves, library_calls, far_loads;
} Counts;

static double cycles_of(const Counts *counts) {
  double compute = ARITHMETIC_CYCLES * (counts->arithmetic + counts->shuffles);
  double memory =
      VECTOR_LOAD_CYCLES * counts->vector_loads + SCALAR_LOAD_CYCLES * counts->scalar_loads + counts->stores;
  return fmax(compute, memory) + OVERLAPPED_SHARE * fmin(compute, memory) + counts->lane_moves +
         LIBRARY_CYCLES * counts->library_calls + FAR_LOAD_CYCLES * counts->far_loads;
}

static void add_counts(KernelSummary *summary, const Counts *counts, double cycles, double times) {
  summary->arithmetic += times * counts->arithmetic;
  summary->loads += times * (counts->vector_loads + counts->scalar_loads);
  summary->stores += times * counts->stores;
  summary->shuffles += times * counts->shuffles;
  summary->lane_moves += times * counts->lane_moves;
  summary->library_calls += times * counts->library_calls;
  summary->cycles += times * cycles;
}

/* A tile as it is at some place of the nest: smaller at the edges. */
typedef struct {
  const FlatNest *nest;
  const Target *target;
  const Schedule *schedule;
  uint32_t counts[FLAT_MAX_LOOPS];
  double lanes; /* in use, on average */
} Shaped;

static double registers_along(const Shaped *tile, uint32_t loops) {
  double count = 1;
  for (uint32_t loop = 0; loop < tile->nest->loop_count; loop++)
    if (has_bit(loops, loop)) count *= tile->counts[loop];
  return count;
}

static bool is_vector(const Shaped *tile, uint32_t loops) {
  return tile->schedule->vector != IR_NONE && has_bit(loops, tile->schedule->vector);
}

static void count_source_loads(const Shaped *tile, const Stream *stream, double loads, Counts *counts) {
  Amount stride = stream->strides[tile->schedule->vector];
  if (stream_is_bundled(stream)) {
    loads *= 4.0 / element_bytes(stream->element);
    counts->arithmetic += 3 * loads;
  }
  if (schedule_reads_far(tile->nest, tile->schedule, tile->target, (uint32_t)(stream - tile->nest->streams)))
    counts->far_loads += loads;
  bool is_even = amount_is(stride, 2) && element_bits(stream->element) <= 32;
  counts->vector_loads += loads * (is_even || element_bits(stream->element) > 32 ? 2 : 1);
  counts->shuffles += loads * (is_even + (element_bits(stream->element) < 32));
  if (!is_even && !amount_is(stride, 1)) counts->lane_moves += loads * (8 + 1.5 * tile->lanes);
}

/* Rows that lie a multiple of a page apart compete for the eight ways of one set of the first-level cache. */
static bool rows_collide(const Shaped *tile, const Stream *stream) {
  for (uint32_t loop = 0; loop < tile->nest->loop_count; loop++) {
    int64_t bytes = stream->strides[loop].value * element_bytes(stream->element);
    if (bytes && tile->counts[loop] * smaller(bytes & -bytes, 4096) > 6 * INT64_C(4096)) return true;
  }
  return false;
}

static void count_scalar_loads(const Shaped *tile, const Charge *charge, double loads, Counts *counts) {
  const Stream *stream = &tile->nest->streams[charge->stream];
  uint32_t bytes = element_bytes(stream->element);
  counts->scalar_loads += loads * stream_bytes(stream) / bytes;
  if (bytes < 4) counts->shuffles += loads;
  if (rows_collide(tile, stream)) counts->far_loads += 2 * loads;
}

static Counts count_charges(const Shaped *tile, const Charges *charges, uint32_t among) {
  Counts counts = {0};
  vec_each (charge, charges) {
    double times = registers_along(tile, charge->loops & among);
    const Stream *stream = &tile->nest->streams[charge->stream == IR_NONE ? 0 : charge->stream];
    if (charge->stream == IR_NONE && is_vector(tile, charge->loops & among)) {
      double share = tile->lanes / tile->schedule->lanes;
      counts.arithmetic += times * charge->cost.arithmetic;
      counts.lane_moves +=
          times * (share * charge->cost.lane_moves + (is_vector(tile, charge->jumps) ? 3 * tile->lanes : 0));
      counts.library_calls += times * share * charge->cost.library_calls;
    } else if (charge->stream == IR_NONE) {
      counts.arithmetic += charge->loops ? times * fmax(charge->cost.arithmetic, 1) : 0;
      counts.library_calls += times * (charge->cost.library_calls > 0);
    } else if (!is_vector(tile, charge->loops & among)) {
      if (charge->loops) count_scalar_loads(tile, charge, times, &counts);
    } else if (has_bit(tile->schedule->staged, charge->stream)) {
      counts.vector_loads += times;
    } else {
      count_source_loads(tile, stream, times, &counts);
    }
  }
  return counts;
}

static Counts count_ends(const Estimator *self, const Shaped *tile) {
  const FlatNest *nest = self->nest;
  Counts counts = count_charges(tile, &self->ends, ~nest->reductions);
  double results = registers_along(tile, ~nest->reductions);
  uint32_t across = schedule_stores_across(nest, tile->schedule, tile->counts);
  for (const Stream *output = nest->streams; output < nest->streams + nest->output_count; output++) {
    counts.stores += results;
    if (schedule_reduces_lanes(nest, tile->schedule))
      counts.shuffles += results * (4 * log2(tile->schedule->lanes) + tile->counts[tile->schedule->vector]);
    else if (across != IR_NONE)
      counts.lane_moves += results / tile->counts[across] *
                           (double)divide_up(tile->counts[across], tile->schedule->lanes) * 6 *
                           tile->schedule->lanes;
    else if (tile->schedule->vector != IR_NONE && !amount_is(output->strides[tile->schedule->vector], 1))
      counts.lane_moves += results * 1.5 * tile->lanes;
  }
  return counts;
}

static void add_tiles(const Estimator *self, const Shaped *tile, double times, KernelSummary *summary) {
  const FlatNest *nest = self->nest;
  double steps = 1, chain = 1;
  for (uint32_t loop = flat_parallel_count(nest); loop < nest->loop_count; loop++) {
    steps *= (double)divide_up(nest->extents[loop].value, schedule_step(tile->schedule, loop));
    if (loop != tile->schedule->vector) chain *= tile->counts[loop];
  }
  Counts step = count_charges(tile, &self->step, UINT32_MAX), ends = count_ends(self, tile);
  if (nest->shortfall.body)
    step.arithmetic += registers_along(tile, flat_stream_loops(nest, nest->step.operands[1]));
  if (tile->schedule->shuffles) {
    double registers = tile->schedule->tile[__builtin_ctz(tile->schedule->rows)];
    step = (Counts){.vector_loads = registers,
                    .stores = registers,
                    .shuffles = registers * shuffle_depth(tile->schedule)};
    ends = (Counts){0};
  }
  if (tile->schedule->depth_block) {
    double spills =
        registers_along(tile, ~nest->reductions) *
        (double)(divide_up(nest->extents[flat_parallel_count(nest)].value, tile->schedule->depth_block) - 1);
    ends.vector_loads += spills;
    ends.stores += spills;
  }
  /* Short chains overlap with those of the next tile. */
  double wait = LATENCY_CYCLES * chain * fmin(1, steps * chain / 32);
  add_counts(summary, &step, fmax(cycles_of(&step), wait) + 0.25, times * steps);
  add_counts(summary, &ends, cycles_of(&ends) + (nest->reductions ? TILE_CYCLES : 1), times);
  summary->tiles += times;
}

static void add_shapes(const Estimator *self, Shaped *tile, uint32_t loop, double times,
                       KernelSummary *summary) {
  if (loop == flat_parallel_count(self->nest)) return add_tiles(self, tile, times, summary);
  int64_t extent = self->nest->extents[loop].value, step = schedule_step(tile->schedule, loop);
  int64_t whole = extent / step, rest = divide_up(extent % step, schedule_unit(tile->schedule, loop));
  tile->counts[loop] = tile->schedule->tile[loop];
  if (whole) add_shapes(self, tile, loop + 1, times * (double)whole, summary);
  tile->counts[loop] = (uint32_t)rest;
  if (rest) add_shapes(self, tile, loop + 1, times, summary);
}

static void add_staging(const Shaped *tile, uint32_t stream, double times, KernelSummary *summary) {
  const FlatNest *nest = tile->nest;
  const Schedule *schedule = tile->schedule;
  Panel panel = schedule_panel(nest, schedule, stream);
  uint32_t loops = flat_stream_loops(nest, stream);
  for (uint32_t i = 0; i < nest->loop_count; i++) {
    uint32_t loop = schedule->order[i];
    int64_t span = schedule_unit(schedule, loop), extent = nest->extents[loop].value;
    if (!has_bit(loops, loop)) span = schedule_step(schedule, loop);
    if (!has_bit(loops, loop) && i >= schedule->inside_at)
      span = i == schedule->inside_at && schedule->row_block ? schedule->row_block : extent;
    times *= (double)divide_up(extent, larger(span, 1));
  }
  Counts counts = {.stores = 1};
  if (panel.across == IR_NONE) {
    count_source_loads(tile, &nest->streams[stream], 1, &counts);
  } else {
    int64_t length = panel.loops[panel.across].extent.value;
    counts.vector_loads = (double)(divide_up(length, schedule->lanes) * schedule->lanes) / (double)length;
    counts.shuffles = counts.vector_loads * log2(schedule->lanes);
  }
  add_counts(summary, &counts, cycles_of(&counts) + 1, times);
  summary->staged_bytes += times * 4 * schedule->lanes;
}

void estimate(const Estimator *estimator, const Schedule *schedule, double times, KernelSummary *summary) {
  const FlatNest *nest = estimator->nest;
  Shaped tile = {.nest = nest, .target = &estimator->options->target, .schedule = schedule, .lanes = 1};
  for (uint32_t loop = 0; loop < nest->loop_count; loop++) tile.counts[loop] = schedule->tile[loop];
  if (schedule->vector != IR_NONE) {
    int64_t extent = nest->extents[schedule->vector].value;
    tile.lanes = (double)extent / (double)divide_up(extent, schedule->lanes);
  }
  for (uint32_t stream = 0; stream < nest->stream_count; stream++)
    if (has_bit(schedule->staged, stream)) add_staging(&tile, stream, times, summary);
  add_shapes(estimator, &tile, 0, times, summary);
}

Schedule estimate_best(const FlatNest *nest, const KernelOptions *options, double times,
                       KernelSummary *summary) {
  Schedule schedule = schedule_choose(nest, options);
  Estimator estimator = estimator_new(nest, options);
  estimate(&estimator, &schedule, times, summary);
  estimator_free(&estimator);
  return schedule;
}
