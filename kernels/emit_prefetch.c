/* Fetches what a product will soon need, where the hardware would not foresee it. */
#include "kernels/emit.h"

#include <inttypes.h>

enum { LINE_BYTES = 64, RATE_SHIFT = 10, MAX_PREFETCHES = 2 };

/* What a panel of columns covers of its stream: runs a fixed distance apart, or one long run. */
typedef struct {
  uint32_t stream;
  int64_t run_lines, run_distance; /* both 0 for one long run */
  int64_t distance;                /* to the next columns; distances are in bytes */
  int64_t rate;                    /* lines for each step of a tile, shifted by RATE_SHIFT */
} Prefetch;

/* Joins the loops of a panel into one run, from the contiguous one up. Returns those left over. */
static uint32_t join_runs(const FlatNest *nest, const Stream *stream, const int64_t *extents, int64_t *run) {
  uint32_t left = 0;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (extents[loop] > 1 && !amount_is(stream->strides[loop], 0)) left |= 1U << loop;
  for (uint32_t pass = 0; pass < nest->loop_count; pass++) {
    for (uint32_t loop = 0; loop < nest->loop_count; loop++) {
      if (!has_bit(left, loop) || !amount_is(stream->strides[loop], *run)) continue;
      *run *= extents[loop];
      left &= ~(1U << loop);
    }
  }
  return left;
}

static bool plan_prefetch_of(const Emitter *emitter, uint32_t number, Prefetch *plan) {
  const FlatNest *nest = emitter->nest;
  const Schedule *schedule = emitter->schedule;
  const Stream *stream = &nest->streams[number];
  int64_t extents[FLAT_MAX_LOOPS], bytes = element_bytes(stream->element), run = 1,
                                   steps = schedule_tiles_inside(nest, schedule);
  *plan = (Prefetch){.stream = number};
  for (uint32_t at = 0; at < nest->loop_count; at++) {
    uint32_t loop = schedule->order[at];
    Amount extent = nest->extents[loop];
    extents[loop] =
        has_bit(nest->reductions, loop) ? extent.value : smaller(extent.value, schedule_step(schedule, loop));
    if (loop == flat_parallel_count(nest) && schedule->depth_block) extents[loop] = schedule->depth_block;
    if (has_bit(nest->reductions, loop)) steps *= divide_up(extents[loop], schedule_step(schedule, loop));
    if (stream->strides[loop].is_dynamic) return false;
    if (!has_bit(nest->reductions, loop) && extents[loop] < extent.value && stream->strides[loop].value)
      plan->distance = stream->strides[loop].value * extents[loop] * bytes;
  }
  uint32_t left = join_runs(nest, stream, extents, &run);
  int64_t lines = divide_up(run * bytes, LINE_BYTES), runs = 1;
  if (left) {
    int64_t distance = stream->strides[31 - __builtin_clz(left)].value;
    runs = distance;
    if (distance <= 0 || join_runs(nest, stream, extents, &runs) & left) return false;
    runs /= distance;
    plan->run_lines = lines;
    plan->run_distance = distance * bytes;
  }
  plan->rate = smaller(divide_up(lines * runs << RATE_SHIFT, larger(steps, 1)), MAX_PREFETCHES << RATE_SHIFT);
  return plan->distance || schedule->depth_block;
}

static bool plan_prefetch(const Emitter *emitter, Prefetch *plan) {
  const FlatNest *nest = emitter->nest;
  if (!nest->reductions || emitter->schedule->streams_rows ||
      schedule_tiles_inside(nest, emitter->schedule) < 2)
    return false;
  for (uint32_t stream = nest->output_count; stream < nest->stream_count; stream++) {
    uint32_t loops = flat_stream_loops(nest, stream);
    if (nest->streams[stream].buffer != IR_NONE && loops & nest->reductions &&
        !(loops & emitter->schedule->rows))
      return plan_prefetch_of(emitter, stream, plan);
  }
  return false;
}

void emit_prefetch_start(const Emitter *emitter, const Span *span) {
  Prefetch plan;
  if (!plan_prefetch(emitter, &plan)) return;
  const Stream *stream = &emitter->nest->streams[plan.stream];
  const char *distance = writer_amount(emitter->writer, amount(plan.distance));
  if (emitter->schedule->depth_block) {
    uint32_t depth = flat_parallel_count(emitter->nest);
    distance =
        writer_format(emitter->writer, "(%s < %s ? %s * %" PRId64 " : %s)", emitter->to[depth],
                      writer_amount(emitter->writer, emitter->nest->extents[depth]), emitter->to[depth],
                      stream->strides[depth].value * element_bytes(stream->element), distance);
  }
  writer_line(emitter->writer, "const uintptr_t ahead = (uintptr_t)(b%u + (%s)) + %s;", stream->buffer,
              emit_position(emitter, &(Point){.span = span}, stream), distance);
  writer_line(emitter->writer, "u64 fetched = 0;");
}

/* Streamed rows fetch the same columns of the next block of depth. */
static void prefetch_rows(const Emitter *emitter, const Span *span) {
  uint32_t vector = emitter->schedule->vector;
  for (const Stream *stream = emitter->nest->streams;
       stream < emitter->nest->streams + emitter->nest->stream_count; stream++) {
    if (stream->buffer == IR_NONE || !amount_is(stream->strides[vector], 1) ||
        !stream->strides[emitter->nest->loop_count - 1].value)
      continue;
    const char *position = emit_position(emitter, &(Point){.span = span}, stream);
    int64_t bytes = schedule_step(emitter->schedule, vector) * element_bytes(stream->element);
    for (int64_t line = 0; line < bytes; line += LINE_BYTES)
      writer_line(emitter->writer, "PREFETCH((uintptr_t)(b%u + (%s)) + %" PRId64 ");", stream->buffer,
                  position,
                  emitter->schedule->depth_block * stream->strides[emitter->nest->loop_count - 1].value *
                          element_bytes(stream->element) +
                      line);
  }
}

static bool outgrows_cache(const Emitter *emitter, const Stream *stream) {
  return stream->buffer != IR_NONE && flat_span(emitter->nest, stream) * element_bytes(stream->element) >
                                          emitter->writer->options->target.level2_bytes / 2.0;
}

void emit_prefetch_ends(const Emitter *emitter, const Point *point) {
  const FlatNest *nest = emitter->nest;
  if (!emitter->schedule->rows || point->span->is_scalar) return;
  for (uint32_t i = 0; i < nest->stream_count; i++) {
    const Stream *stream = &nest->streams[i];
    if (!(flat_stream_loops(nest, i) & nest->reductions) && outgrows_cache(emitter, stream) &&
        amount_is(stream->strides[emitter->schedule->vector], 1))
      writer_line(emitter->writer, "PREFETCH(b%u + (%s));", stream->buffer,
                  emit_position(emitter, point, stream));
  }
}

void emit_prefetch_step(const Emitter *emitter, const Span *span) {
  Prefetch plan;
  if (emitter->schedule->streams_rows) prefetch_rows(emitter, span);
  if (!plan_prefetch(emitter, &plan)) return;
  for (int64_t i = 0; i << RATE_SHIFT < plan.rate; i++) {
    const char *line = writer_let(emitter->writer, "u64", "(fetched >> %d) + %" PRId64, RATE_SHIFT, i);
    if (plan.run_lines)
      writer_line(emitter->writer,
                  "PREFETCH(ahead + %s / %" PRId64 " * %" PRId64 " + %s %% %" PRId64 " * %d);", line,
                  plan.run_lines, plan.run_distance, line, plan.run_lines, LINE_BYTES);
    else
      writer_line(emitter->writer, "PREFETCH(ahead + %s * %d);", line, LINE_BYTES);
  }
  writer_line(emitter->writer, "fetched += %" PRId64 ";", plan.rate);
}
