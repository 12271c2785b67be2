#include "kernels/generate.h"

#include "base/embed.h"
#include "kernels/emit.h"
#include "kernels/lower.h"

EMBED_TEXT(kernel_prelude_text, "kernels/prelude.inc");

static const struct {
  const char *macro, *flags;
  uint32_t vector_bytes, vector_registers, level2_kilobytes;
} ISAS[] = {
    [ISA_PORTABLE] = {"PORTABLE", "", 16, 16, 512},
    [ISA_AVX2] = {"AVX2", " -mavx2 -mfma -mf16c", 32, 16, 512},
    [ISA_AVX512] = {"AVX512", " -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma -mf16c", 64, 32, 1024},
    [ISA_NEON] = {"NEON", "", 16, 32, 1024},
};

Target kernel_target(Isa isa) {
  return (Target){.isa = isa,
                  .vector_bytes = ISAS[isa].vector_bytes,
                  .vector_registers = ISAS[isa].vector_registers,
                  .level2_bytes = ISAS[isa].level2_kilobytes * 1024};
}

void kernel_prelude(const KernelOptions *options, Text *out) {
  const Target *target = &options->target;
  text_printf(out, "#define TARGET_%s\n#define LANES %u\n%s", ISAS[target->isa].macro,
              target->vector_bytes / 4, kernel_prelude_text);
}

void kernel_flags(const KernelOptions *options, Text *out) {
  text_printf(
      out,
      "-O2 -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-strict-aliasing -fno-tree-vectorize%s",
      ISAS[options->target.isa].flags);
  text_printf(out, "%s%s", options->target.dot_bf16 ? " -mavx512bf16" : "",
              options->target.dot_int8 ? " -mavx512vnni" : "");
}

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
static const char *emit_function(Writer *writer, const Lowering *lowering, size_t number) {
  const FlatNest *nest = &lowering->nests.at[number];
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
  if (bytes > writer->kernel->scratch_bytes) writer->kernel->scratch_bytes = bytes;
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

Kernel kernel_generate(Ir *ir, const Group *group, const KernelOptions *options) {
  Kernel kernel = {0};
  Writer writer = {.ir = ir, .options = options, .kernel = &kernel};
  Lowering lowering = lower_for_target(ir, group, options);
  Vec(const char *) calls = {0};
  for (size_t i = 0; i < lowering.nests.count; i++) vec_push(&calls, emit_function(&writer, &lowering, i));
  writer_line(&writer, "int KERNEL%s {", KERNEL_PARAMETERS);
  writer_line(&writer, "int failure = 0;");
  if (lowering.temporary_count) open_chunks(&writer, &lowering);
  vec_each (call, &calls) writer_line(&writer, "if (!failure) failure = %s;", *call);
  if (lowering.temporary_count) writer_line(&writer, "}");
  writer_line(&writer, "return failure;");
  writer_line(&writer, "}");
  vec_free(&calls);
  vec_free(&lowering.nests);
  writer_free(&writer);
  return kernel;
}

void kernel_free(Kernel *kernel) {
  vec_free(&kernel->text);
  vec_free(&kernel->sizes);
}
