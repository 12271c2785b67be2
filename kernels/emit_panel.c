/* Panels: filling them and reading them. */
#include "kernels/emit.h"

#include <inttypes.h>
#include <string.h>

static const char *panel_address(const Emitter *emitter, const Panel *panel, const Point *point,
                                 const char *base) {
  int64_t distance = 0;
  for (uint32_t loop = 0; loop < emitter->nest->loop_count; loop++)
    distance += point->at[loop] * schedule_unit(emitter->schedule, loop) * panel->strides[loop];
  return writer_add_product(emitter->writer, base, "1", amount(distance));
}

Term emit_panel_load(const Emitter *emitter, const Point *point, uint32_t stream) {
  Writer *writer = emitter->writer;
  Panel panel = schedule_panel(emitter->nest, emitter->schedule, stream);
  Element element = stream_value_element(&emitter->nest->streams[stream]);
  const char *type = term_type(element, FORM_SCALAR), *base = writer_format(writer, "panel%u", stream);
  for (uint32_t loop = 0; loop < emitter->nest->loop_count; loop++) {
    const char *at = point->span->at[loop];
    if (strcmp(emitter->from[loop], "0") != 0)
      at = writer_format(writer, "(%s - %s)", at, emitter->from[loop]);
    if (has_bit(panel.inner, loop)) base = writer_add_product(writer, base, at, amount(panel.strides[loop]));
  }
  base = writer_let(writer, writer_format(writer, "%s *const", type), "%s", base);
  const char *text = writer_let(writer, term_type(element, FORM_VECTOR), "load_%s(%s, LANES)", type,
                                panel_address(emitter, &panel, point, base));
  return term_of(text, element, FORM_VECTOR);
}

/* The loops that fill a panel, once they are open. */
typedef struct {
  const char *source, *target; /* the distances that they have moved */
  const char *length;          /* of the runs to transpose */
} Filling;

static void open_panel_loop(const Emitter *emitter, const Panel *panel, uint32_t number, Filling *filling) {
  Writer *writer = emitter->writer;
  const PanelLoop *loop = &panel->loops[number];
  uint32_t outermost = (uint32_t)__builtin_ctz(panel->inner);
  const char *name = writer_format(writer, "q%u", number), *extent = writer_amount(writer, loop->extent);
  if (loop->per_block || has_bit(panel->inner & ~emitter->nest->reductions, outermost))
    extent = writer_add_product(
        writer, "0", writer_format(writer, "(%s - %s)", emitter->to[outermost], emitter->from[outermost]),
        amount(larger(loop->per_block, 1)));
  writer_line(writer, "for (i64 %s = 0; %s < %s; %s += %s) {", name, name, extent, name,
              number == panel->across ? "LANES" : "1");
  filling->source = writer_add_product(writer, filling->source, name, loop->source_stride);
  filling->target = writer_add_product(writer, filling->target, name, amount(loop->stride));
  if (number == panel->across)
    filling->length = writer_let(writer, "int", "(int)MIN(%s - %s, LANES)", extent, name);
}

void emit_staging(const Emitter *emitter, const Span *outer, uint32_t number) {
  Writer *writer = emitter->writer;
  const Stream *stream = &emitter->nest->streams[number];
  Panel panel = schedule_panel(emitter->nest, emitter->schedule, number);
  Span span = *outer;
  uint32_t depth = writer->depth, slots[FLAT_MAX_LOOPS], slot_count = 0;
  for (uint32_t loop = 0; loop < emitter->nest->loop_count; loop++) {
    if (has_bit(panel.inner, loop))
      span.at[loop] = emitter->from[loop];
    else if (panel.strides[loop])
      slots[slot_count++] = loop;
  }
  Filling filling = {.source = "0", .target = writer_format(writer, "panel%u", number)};
  for (uint32_t i = panel.loop_count; i--;) open_panel_loop(emitter, &panel, i, &filling);
  writer_line(writer, "{");
  const char *type = term_memory_type(stream->element);
  const char *moved = writer_let(writer, writer_format(writer, "%s *const", type), "b%u + (%s)",
                                 stream->buffer, filling.source);
  Point point = {.span = &span};
  do {
    const char *to = panel_address(emitter, &panel, &point, filling.target);
    const char *from = writer_format(writer, "%s + (%s)", moved, emit_position(emitter, &point, stream));
    if (panel.across == IR_NONE)
      writer_line(writer, "store_%s(%s, %s, LANES);", term_type(stream->element, FORM_SCALAR), to,
                  emit_read(emitter, &point, stream, from).text);
    else
      writer_line(writer, "transpose_%s(%s, %" PRId64 ", %s, %s, %s, %s);", type, to,
                  panel.loops[panel.across].stride, from,
                  writer_amount(writer, stream->strides[emitter->schedule->vector]),
                  point_lanes(emitter, &point), filling.length);
  } while (point_next(&point, slots, slot_count));
  while (writer->depth > depth) writer_line(writer, "}");
}
