#include "kernels/emit_kernel.h"

#include "kernels/emit.h"

/* The element that a nest sees in each buffer, or IR_NONE. */
static Element buffer_element(const FlatNest *nest, uint32_t buffer) {
  for (const Stream *stream = nest->streams; stream < nest->streams + nest->stream_count; stream++)
    if (stream->buffer == buffer) return stream->element;
  return IR_NONE;
}

static size_t temporary_offset(const Lowering *lowering, uint32_t temporary) {
  return temporary * (size_t)divide_up(lowering->temporary_bytes, 64) * 64;
}

/* A function of its own lets the nest promise that its buffers do not overlap. Returns its call. */
static const char *emit_function(Writer *writer, const Lowering *lowering, const FlatNest *nest,
                                 size_t *scratch_bytes) {
  size_t number = writer->function_count++;
  const char *parameters = "", *arguments = "";
  for (uint32_t buffer = 0; buffer < lowering->buffer_count + lowering->temporary_count; buffer++) {
    Element element = buffer_element(nest, buffer);
    if (element == IR_NONE) continue;
    const char *type = term_memory_type(element),
               *argument = writer_format(writer, "(%s *)buffers[%u]", type, buffer);
    if (buffer >= lowering->buffer_count)
      argument = writer_format(writer, "(%s *)((char *)scratch + %zu)", type,
                               temporary_offset(lowering, buffer - lowering->buffer_count));
    else if (lowering->temporary_count)
      argument = writer_format(writer, "%s + chunk", argument);
    parameters = writer_format(writer, "%s%s *restrict b%u, ", parameters, type, buffer);
    arguments = writer_format(writer, "%s%s, ", arguments, argument);
  }
  Schedule schedule = schedule_choose(nest, writer->options);
  size_t reserved = temporary_offset(lowering, lowering->temporary_count);
  writer_line(
      writer,
      "static int LOCAL(nest%zu)(%sconst i64 *restrict sizes, char *restrict scratch, int part, int parts) {",
      number, parameters);
  size_t bytes = reserved + emit_nest(writer, nest, &schedule);
  writer_line(writer, "}");
  if (bytes > *scratch_bytes) *scratch_bytes = bytes;
  const char *call = writer_format(writer, "LOCAL(nest%zu)(%ssizes, (char *)scratch + %zu, %s)", number,
                                   arguments, reserved, lowering->temporary_count ? "0, 1" : "part, parts");
  if (!nest->copies_base) return call;
  return writer_format(writer, "buffers[%u] == buffers[%u] ? 0 : %s", nest->streams[0].buffer,
                       nest->streams[1].buffer, call);
}

static void open_chunks(Writer *writer, const Lowering *lowering) {
  const char *inner = writer_amount(writer, lowering->chunk_counts[1]);
  writer_line(writer, "const Range range = share(&part, &parts, (i64)%s * %s, 1, 1);",
              writer_amount(writer, lowering->chunk_counts[0]), inner);
  writer_line(writer, "for (i64 at = range.from; at < range.to; at++) {");
  const char *chunk =
      writer_add_product(writer, "0", writer_format(writer, "at / %s", inner), lowering->chunk_strides[0]);
  writer_line(writer, "const i64 chunk = %s;",
              writer_add_product(writer, chunk, writer_format(writer, "at %% %s", inner),
                                 lowering->chunk_strides[1]));
}

size_t emit_kernel(Writer *writer, const Lowering *lowering, const char *declarator) {
  size_t scratch_bytes = 0;
  Vec(const char *) calls = {0};
  vec_each (nest, &lowering->nests) vec_push(&calls, emit_function(writer, lowering, nest, &scratch_bytes));
  writer_line(writer, "%s%s {", declarator, KERNEL_PARAMETERS);
  writer_line(writer, "int failure = 0;");
  if (lowering->temporary_count) open_chunks(writer, lowering);
  vec_each (call, &calls) writer_line(writer, "if (!failure) failure = %s;", *call);
  if (lowering->temporary_count) writer_line(writer, "}");
  writer_line(writer, "return failure;");
  writer_line(writer, "}");
  vec_free(&calls);
  return scratch_bytes;
}
