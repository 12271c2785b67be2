/* The parallel loops around the register tile, their blocks, and their division among threads. */
#include "kernels/emit.h"

#include <inttypes.h>

static int64_t tile_count(const Emitter *emitter, uint32_t loop) {
  return divide_up(emitter->nest->extents[loop].value, schedule_step(emitter->schedule, loop));
}

static bool is_swept(const Emitter *emitter, uint32_t loop) {
  return emitter->nest->extents[loop].is_dynamic || tile_count(emitter, loop) != 1;
}

static void set_last_lanes(Span *span, const char *lanes) {
  span->last_lanes = lanes;
  span->is_whole = false;
}

static Span covering(const Emitter *emitter, Span span, uint32_t loop, int64_t positions) {
  int64_t unit = schedule_unit(emitter->schedule, loop);
  span.counts[loop] = (uint32_t)divide_up(positions, unit);
  if (positions % unit) set_last_lanes(&span, writer_amount(emitter->writer, amount(positions % unit)));
  return span;
}

void emit_sweep(const Emitter *emitter, const Span *outer, uint32_t loop, Inside *inside, uint32_t level,
                const void *context) {
  Writer *writer = emitter->writer;
  Amount extent = emitter->nest->extents[loop];
  int64_t step = schedule_step(emitter->schedule, loop), unit = schedule_unit(emitter->schedule, loop);
  Span span = covering(emitter, *outer, loop, is_swept(emitter, loop) ? step : extent.value);
  if (!is_swept(emitter, loop)) return inside(emitter, &span, level, context);
  const char *name = span.at[loop] = writer_format(writer, "p%u", loop), *to = emitter->to[loop];
  bool has_edge = step > 1 && (extent.is_dynamic || extent.value % step);
  if (has_edge) {
    writer_line(writer, "{");
    writer_line(writer, "i64 %s = %s;", name, emitter->from[loop]);
    writer_line(writer, "for (; %s + %" PRId64 " <= %s; %s += %" PRId64 ") {", name, step, to, name, step);
  } else {
    if (has_bit(emitter->nest->reductions, loop)) writer_line(writer, "#pragma GCC unroll 1");
    writer_line(writer, "for (i64 %s = %s; %s < %s; %s += %" PRId64 ") {", name, emitter->from[loop], name,
                to, name, step);
  }
  inside(emitter, &span, level, context);
  writer_line(writer, "}");
  if (!has_edge) return;
  span = covering(emitter, span, loop, extent.is_dynamic ? unit : extent.value % step);
  if (extent.is_dynamic) {
    writer_line(writer, "for (; %s < %s; %s += %" PRId64 ") {", name, to, name, unit);
    if (unit > 1) set_last_lanes(&span, writer_let(writer, "int", "(int)MIN(%s - %s, LANES)", to, name));
  } else {
    writer_line(writer, "if (%s < %s) {", name, to);
  }
  inside(emitter, &span, level, context);
  writer_line(writer, "}");
  writer_line(writer, "}");
}

/* A reduction has one block even if it is empty, since its tiles must still be started and finished. */
static void open_blocks(Emitter *emitter, uint32_t loop, int64_t block) {
  Writer *writer = emitter->writer;
  const char *name = writer_format(writer, "block%u", loop), *to = emitter->to[loop];
  const char *first = has_bit(emitter->nest->reductions, loop) ? writer_format(writer, "!%s || ", name) : "";
  writer_line(writer, "for (i64 %s = %s; %s%s < %s; %s += %" PRId64 ") {", name, emitter->from[loop], first,
              name, to, name, block);
  emitter->from[loop] = name;
  emitter->to[loop] = writer_let(writer, "i64", "MIN(%s + %" PRId64 ", %s)", name, block, to);
}

static void open_panels(Emitter *emitter, const Span *span) {
  const Schedule *schedule = emitter->schedule;
  if (schedule->depth_block) {
    open_blocks(emitter, flat_parallel_count(emitter->nest), schedule->depth_block);
    writer_line(emitter->writer, "char *partial = scratch + %zu;", emitter->partial_offset);
  }
  emit_prefetch_start(emitter, span);
  for (uint32_t stream = 0; stream < emitter->nest->stream_count; stream++)
    if (has_bit(schedule->staged, stream)) emit_staging(emitter, span, stream);
}

static void emit_level(const Emitter *outer, const Span *span, uint32_t level, const void *context) {
  Emitter self = *outer;
  const Schedule *schedule = self.schedule;
  uint32_t depth = self.writer->depth;
  if (level == schedule->block_at && schedule->row_block)
    open_blocks(&self, schedule->order[schedule->inside_at], schedule->row_block);
  if (level == schedule->inside_at) open_panels(&self, span);
  if (level == flat_parallel_count(self.nest))
    (schedule->shuffles ? emit_shuffle : emit_tile)(&self, span);
  else
    emit_sweep(&self, span, schedule->order[level], emit_level, level + 1, context);
  while (self.writer->depth > depth) writer_line(self.writer, "}");
}

/* Outer loops take the parts that they can share evenly, and the longest loop takes the rest. */
static void share_loops(Emitter *emitter) {
  const Schedule *schedule = emitter->schedule;
  uint32_t longest = IR_NONE;
  for (uint32_t at = 0; at < flat_parallel_count(emitter->nest) && !emitter->nest->is_unshared; at++)
    if (is_swept(emitter, schedule->order[at]) &&
        (longest == IR_NONE ||
         tile_count(emitter, schedule->order[at]) > tile_count(emitter, schedule->order[longest])))
      longest = at;
  if (longest == IR_NONE) return writer_line(emitter->writer, "if (part) return 0;");
  for (uint32_t at = 0; at <= longest; at++) {
    uint32_t loop = schedule->order[at];
    if (!is_swept(emitter, loop)) continue;
    bool is_square = at == schedule->inside_at && !emitter->nest->reductions;
    writer_line(emitter->writer, "const Range range%u = share(&part, &parts, %s, %" PRId64 ", %d);", loop,
                emitter->to[loop], is_square ? schedule->lanes : schedule_step(schedule, loop),
                at == longest);
    emitter->from[loop] = writer_format(emitter->writer, "range%u.from", loop);
    emitter->to[loop] = writer_format(emitter->writer, "range%u.to", loop);
  }
}

static size_t partial_bytes(const FlatNest *nest, const Schedule *schedule) {
  size_t registers = nest->output_count * (size_t)schedule_tiles_inside(nest, schedule);
  for (uint32_t loop = 0; loop < flat_parallel_count(nest); loop++) registers *= schedule->tile[loop];
  return schedule->depth_block ? registers * schedule->lanes * sizeof(int64_t) : 0;
}

size_t emit_nest(Writer *writer, const FlatNest *nest, const Schedule *schedule) {
  Emitter self = {.writer = writer, .nest = nest, .schedule = schedule};
  Span span = {.last_lanes = "LANES", .is_whole = true, .is_scalar = schedule->vector == IR_NONE};
  for (uint32_t loop = 0; loop < nest->loop_count; loop++) {
    span.at[loop] = self.from[loop] = "0";
    span.counts[loop] = 1;
    self.to[loop] = writer_amount(writer, nest->extents[loop]);
  }
  share_loops(&self);
  for (uint32_t stream = 0; stream < nest->stream_count; stream++) {
    if (!has_bit(schedule->staged, stream)) continue;
    const char *type = term_type(nest->streams[stream].element, FORM_SCALAR);
    writer_line(writer, "%s *panel%u = (%s *)(scratch + %zu);", type, stream, type, self.partial_offset);
    self.partial_offset += 4 * (size_t)schedule_panel(nest, schedule, stream).elements;
  }
  emit_level(&self, &span, 0, NULL);
  writer_line(writer, "return 0;");
  return self.partial_offset + partial_bytes(nest, schedule);
}
