#include "kernels/blocking.h"

enum {
  MIN_BLOCK_ROWS = 256, /* fewer would not repay reading the columns once more */
  MAX_BLOCK_ROWS = 1024,
  SHORT_BLOCK_ROWS = 144,
  PRIVATE_PANEL_BYTES =
      16384, /* of a panel that one tile reads, which should stay in the first-level cache */
  MAX_PANEL_BYTES = 1 << 20,
  STREAMED_ROWS = 16,
  STREAMED_COLUMNS = 4096,
  FAR_BYTES = 512, /* the hardware prefetches longer strides badly */
};

static bool is_blocked(const FlatNest *nest, const Schedule *schedule, uint32_t at, int64_t *block) {
  *block = at == schedule->inside_at && at < flat_parallel_count(nest) ? schedule->row_block
           : at == flat_parallel_count(nest)                           ? schedule->depth_block
                                                                       : 0;
  return *block;
}

static void add_panel_loop(Panel *panel, PanelLoop loop) {
  PanelLoop *last = panel->loops + panel->loop_count - (panel->loop_count > 0);
  if (panel->loop_count && !last->extent.is_dynamic && !last->source_stride.is_dynamic &&
      amount_is(loop.source_stride, last->source_stride.value * last->extent.value)) {
    last->per_block = loop.per_block * last->extent.value;
    last->extent.value *= loop.extent.value;
    last->extent.is_dynamic = loop.extent.is_dynamic;
  } else {
    panel->loops[panel->loop_count++] = loop;
  }
}

Panel schedule_panel(const FlatNest *nest, const Schedule *schedule, uint32_t stream) {
  const Amount *strides = nest->streams[stream].strides;
  Panel panel = {.elements = schedule_step(schedule, schedule->vector), .across = IR_NONE};
  panel.strides[schedule->vector] = 1;
  for (uint32_t at = schedule->inside_at; at--;) {
    uint32_t loop = schedule->order[at];
    if (loop == schedule->vector || amount_is(strides[loop], 0)) continue;
    panel.strides[loop] = panel.elements;
    panel.elements *= schedule->tile[loop];
  }
  panel.tile_elements = panel.elements;
  for (uint32_t at = nest->loop_count; at-- > schedule->inside_at;) {
    uint32_t loop = schedule->order[at];
    if (amount_is(strides[loop], 0)) continue;
    int64_t block;
    Amount extent = is_blocked(nest, schedule, at, &block) ? amount(block) : nest->extents[loop];
    add_panel_loop(&panel, (PanelLoop){extent, strides[loop], panel.elements, block > 0});
    panel.inner |= 1U << loop;
    panel.strides[loop] = panel.elements;
    if (extent.is_dynamic || __builtin_mul_overflow(panel.elements, extent.value, &panel.elements))
      panel.elements = INT32_MAX;
  }
  for (uint32_t i = 0; i < panel.loop_count && !amount_is(strides[schedule->vector], 1) &&
                       !stream_is_bundled(&nest->streams[stream]);
       i++)
    if (amount_is(panel.loops[i].source_stride, 1) && panel.loops[i].extent.value > 3) panel.across = i;
  return panel;
}

int64_t schedule_tiles_inside(const FlatNest *nest, const Schedule *schedule) {
  int64_t tiles = 1, block;
  for (uint32_t at = schedule->inside_at; at < flat_parallel_count(nest); at++) {
    uint32_t loop = schedule->order[at];
    tiles *= divide_up(is_blocked(nest, schedule, at, &block) ? block : nest->extents[loop].value,
                       schedule_step(schedule, loop));
  }
  return tiles;
}

static double reduction_length(const FlatNest *nest, uint32_t from) {
  double length = 1;
  for (uint32_t loop = from; loop < nest->loop_count; loop++) length *= (double)nest->extents[loop].value;
  return length;
}

/* A block near `limit` that cuts the extent into even pieces, or 0 if it fits whole. */
static int64_t even_block(Amount extent, int64_t limit, int64_t multiple) {
  limit = larger(limit, multiple);
  if (extent.is_dynamic) return limit / multiple * multiple;
  if (extent.value <= limit) return 0;
  int64_t block = divide_up(divide_up(extent.value, divide_up(extent.value, limit)), multiple) * multiple;
  return block < extent.value ? block : 0;
}

static void append_loops(const FlatNest *nest, Schedule *schedule, uint32_t loops, uint32_t *at) {
  for (uint32_t loop = 0; loop < flat_parallel_count(nest); loop++)
    if (has_bit(loops, loop)) schedule->order[(*at)++] = loop;
}

static void set_order(const FlatNest *nest, Schedule *schedule, uint32_t middle, uint32_t inside) {
  uint32_t at = 0;
  append_loops(nest, schedule, ~middle & ~inside, &at);
  schedule->block_at = at;
  append_loops(nest, schedule, middle, &at);
  schedule->inside_at = at;
  append_loops(nest, schedule, inside, &at);
}

/* Columns that all stay in cache cost nothing to read again, and short blocks write the output more in order.
 */
static int64_t rows_in_block(const Estimator *estimator, const Schedule *schedule, bool stages) {
  const FlatNest *nest = estimator->nest;
  double cache = estimator->options->target.level2_bytes, column_bytes = 0;
  for (uint32_t i = 0; i < nest->stream_count; i++)
    if (has_bit(estimator->step_streams, i) && !(flat_stream_loops(nest, i) & schedule->rows))
      column_bytes += flat_span(nest, &nest->streams[i]) * element_bytes(nest->streams[i].element);
  if (!stages && column_bytes <= cache / 4) return SHORT_BLOCK_ROWS;
  double row_bytes = 4 * (reduction_length(nest, flat_parallel_count(nest)) + 64);
  return larger(smaller((int64_t)(cache / 3 / row_bytes), MAX_BLOCK_ROWS), MIN_BLOCK_ROWS);
}

/* Each panel of columns meets a block of rows that stays in the second-level cache. */
static void arrange_product(const Estimator *estimator, Schedule *schedule, bool stages) {
  const FlatNest *nest = estimator->nest;
  uint32_t parallel = flat_parallel_count(nest), inside = 0, row_loops = 0;
  int64_t room = rows_in_block(estimator, schedule, stages);
  for (uint32_t loop = parallel; loop-- && !schedule->row_block;) {
    if (!has_bit(schedule->rows, loop)) continue;
    inside |= 1U << loop;
    schedule->row_block = even_block(nest->extents[loop], room, schedule->tile[loop]);
    room /= nest->extents[loop].value;
  }
  for (uint32_t stream = 0; stream < nest->stream_count; stream++)
    if (has_bit(estimator->step_streams, stream) && flat_stream_loops(nest, stream) & schedule->rows)
      row_loops |= flat_stream_loops(nest, stream);
  set_order(nest, schedule, ~row_loops & ~schedule->rows, inside);
}

/* The streams of the step that fill vectors and that a panel could hold. */
static uint64_t vector_streams(const Estimator *estimator, const Schedule *schedule) {
  uint64_t streams = 0;
  for (uint32_t i = 0; i < estimator->nest->stream_count; i++) {
    const Stream *stream = &estimator->nest->streams[i];
    if (has_bit(estimator->step_streams, i) && !amount_is(stream->strides[schedule->vector], 0) &&
        element_bits(stream->element) <= 32)
      streams |= UINT64_C(1) << i;
  }
  return streams;
}

/* Stages the streams that run across the vector loop, in square blocks. */
static bool arrange_transposition(const Estimator *estimator, Schedule *schedule) {
  const FlatNest *nest = estimator->nest;
  uint64_t streams = vector_streams(estimator, schedule);
  for (uint32_t across = nest->loop_count; across--;) {
    for (uint32_t i = 0; i < nest->stream_count; i++)
      if (has_bit(streams, i) && amount_is(nest->streams[i].strides[across], 1) &&
          !amount_is(nest->streams[i].strides[schedule->vector], 1))
        schedule->staged |= UINT64_C(1) << i;
    if (!schedule->staged) continue;
    schedule->row_block = even_block(nest->extents[across], schedule->lanes, schedule->lanes);
    set_order(nest, schedule, 1U << schedule->vector, 1U << across);
    return true;
  }
  return false;
}

bool schedule_reads_far(const FlatNest *nest, const Schedule *schedule, const Target *target,
                        uint32_t number) {
  if (!nest->reductions || schedule_reduces_lanes(nest, schedule) || schedule->streams_rows) return false;
  const Stream *stream = &nest->streams[number];
  uint32_t last = nest->loop_count - 1;
  int64_t stride = stream->strides[last].value;
  return stride > schedule_step(schedule, schedule->vector) &&
         stride * element_bytes(stream->element) >= FAR_BYTES &&
         nest->extents[last].value >= 2 * (int64_t)STREAMED_ROWS &&
         flat_span(nest, stream) * element_bytes(stream->element) > target->level2_bytes / 2.0;
}

/* With too few rows to repay a panel, a matrix is read as it lies: a few of its rows at a time, end to end.
 */
static bool arrange_streaming(const Estimator *estimator, Schedule *schedule, const Stream *stream) {
  const FlatNest *nest = estimator->nest;
  uint32_t depth = flat_parallel_count(nest), at = 0, rows = 0;
  double bytes = (double)nest->extents[depth].value * (double)stream->strides[depth].value *
                 element_bytes(stream->element);
  if (depth + 1 != nest->loop_count || schedule->row_block || schedule_tiles_inside(nest, schedule) > 2 ||
      bytes < estimator->options->target.level2_bytes)
    return false;
  for (uint32_t i = schedule->inside_at; i < depth; i++) rows |= 1U << schedule->order[i];
  append_loops(nest, schedule, ~rows & ~(1U << schedule->vector), &at);
  schedule->block_at = schedule->inside_at = at;
  schedule->order[at++] = schedule->vector;
  append_loops(nest, schedule, rows, &at);
  schedule->row_block = even_block(nest->extents[schedule->vector], STREAMED_COLUMNS,
                                   schedule_step(schedule, schedule->vector));
  schedule->depth_block = rows ? STREAMED_ROWS : STREAMED_ROWS / 2;
  return schedule->streams_rows = true;
}

static void block_depth(const Estimator *estimator, Schedule *schedule, uint64_t streams) {
  const FlatNest *nest = estimator->nest;
  uint32_t first = flat_parallel_count(nest);
  bool is_shared = schedule_tiles_inside(nest, schedule) > 1;
  if (!streams || (!is_shared && !schedule->staged) || schedule->tile[first] > 1) return;
  double bytes = 0, limit = is_shared ? estimator->options->target.level2_bytes / 4.0 : PRIVATE_PANEL_BYTES;
  for (uint32_t i = 0; i < nest->stream_count; i++)
    if (has_bit(streams, i))
      bytes +=
          4 * (double)schedule_panel(nest, schedule, i).tile_elements * reduction_length(nest, first + 1);
  if (!bytes || (!schedule->staged && nest->extents[first].is_dynamic)) return;
  schedule->depth_block = even_block(nest->extents[first], (int64_t)(limit / bytes),
                                     first + 1 == nest->loop_count ? schedule->lanes : 1);
}

static bool arrange_reduction(const Estimator *estimator, Schedule *schedule, bool stages) {
  const FlatNest *nest = estimator->nest;
  uint64_t streams = vector_streams(estimator, schedule);
  for (uint32_t i = 0; i < nest->stream_count; i++) {
    if (!has_bit(streams, i)) continue;
    const Stream *stream = &nest->streams[i];
    bool is_far = schedule_reads_far(nest, schedule, &estimator->options->target, i);
    if (is_far && !stages && arrange_streaming(estimator, schedule, stream)) return true;
    if (stages &&
        (is_far || !amount_is(stream->strides[schedule->vector], 1) || element_bits(stream->element) < 32))
      schedule->staged |= UINT64_C(1) << i;
  }
  block_depth(estimator, schedule, streams);
  for (uint32_t i = 0; i < nest->stream_count; i++)
    if (has_bit(schedule->staged, i) && schedule_panel(nest, schedule, i).elements > MAX_PANEL_BYTES / 4)
      return false;
  return !stages || schedule->staged;
}

bool blocking_arrange(const Estimator *estimator, Schedule *schedule, bool is_product, bool stages) {
  const FlatNest *nest = estimator->nest;
  if (is_product) arrange_product(estimator, schedule, stages);
  if (schedule->vector == IR_NONE || schedule_reduces_lanes(nest, schedule) || !reduction_length(nest, 0))
    return !stages;
  if (nest->reductions) return arrange_reduction(estimator, schedule, stages);
  return !stages || arrange_transposition(estimator, schedule);
}
