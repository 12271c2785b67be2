#include "kernels/flat.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

void flat_clear(FlatNest *nest) { memset(nest, 0, offsetof(FlatNest, streams)); }

uint32_t flat_add_loop(FlatNest *nest, Amount extent) {
  assert(nest->loop_count < FLAT_MAX_LOOPS);
  nest->extents[nest->loop_count] = extent;
  return nest->loop_count++;
}

Stream *flat_add_stream(FlatNest *nest, uint32_t buffer, Element element) {
  assert(nest->stream_count < FLAT_MAX_STREAMS);
  Stream *stream = &nest->streams[nest->stream_count++];
  *stream = (Stream){.buffer = buffer, .element = element};
  return stream;
}

uint32_t flat_stream_loops(const FlatNest *nest, uint32_t stream) {
  uint32_t loops = 0;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (!amount_is(nest->streams[stream].strides[loop], 0)) loops |= 1U << loop;
  return loops;
}

double flat_span(const FlatNest *nest, const Stream *stream) {
  double span = 0;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    span += (double)llabs(stream->strides[loop].value) * (double)(nest->extents[loop].value - 1);
  return span;
}

bool flat_is_empty(const FlatNest *nest) {
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (!has_bit(nest->reductions, loop) && nest->extents[loop].value <= 0) return true;
  return false;
}

Formula formula_finish(Ir *ir, const BodyBuilder *builder, uint8_t value, Formula bindings) {
  BodyId body;
  body_finish(ir, builder, &value, 1, &body);
  bindings.body = body_at(ir, body);
  return bindings;
}

Formula formula_of_stream(Ir *ir, const FlatNest *nest, uint32_t stream) {
  BodyBuilder builder = {0};
  uint8_t read = body_add_source(&builder, SCALAR_OPERAND, nest->streams[stream].element, 0);
  return formula_finish(ir, &builder, read, (Formula){.operands = {(uint8_t)stream}});
}

Formula formula_of_constant(Ir *ir, Scalar value) {
  BodyBuilder builder = {0};
  return formula_finish(ir, &builder, body_add_constant(&builder, value), (Formula){0});
}

static void gather_amounts(Amount *amounts, const uint32_t *order, uint32_t count) {
  Amount gathered[FLAT_MAX_LOOPS] = {0};
  for (uint32_t i = 0; i < count; i++) gathered[i] = amounts[order[i]];
  memcpy(amounts, gathered, sizeof gathered);
}

static void keep_loops(FlatNest *nest, const uint32_t *order, uint32_t count) {
  uint32_t reductions = 0;
  for (uint32_t i = 0; i < count; i++) reductions |= (uint32_t)has_bit(nest->reductions, order[i]) << i;
  nest->reductions = reductions;
  nest->loop_count = count;
  gather_amounts(nest->extents, order, count);
  for (uint32_t i = 0; i < nest->stream_count; i++) gather_amounts(nest->streams[i].strides, order, count);
}

static double total_stride(const FlatNest *nest, uint32_t loop) {
  double total = 0;
  for (uint32_t i = 0; i < nest->stream_count; i++)
    total += (double)llabs(nest->streams[i].strides[loop].value);
  return total;
}

static bool belongs_outside(const FlatNest *nest, uint32_t loop, uint32_t other) {
  if (nest->is_sequential) return false;
  if (has_bit(nest->reductions, loop))
    return nest->is_unordered && has_bit(nest->reductions, other) &&
           total_stride(nest, loop) > total_stride(nest, other);
  const Amount *strides = nest->streams[0].strides;
  return has_bit(nest->reductions, other) || llabs(strides[loop].value) > llabs(strides[other].value);
}

static bool run_as_one(Ir *ir, const FlatNest *nest, uint32_t outer, uint32_t inner) {
  if (has_bit(nest->reductions, outer) != has_bit(nest->reductions, inner)) return false;
  for (const Stream *stream = nest->streams; stream < nest->streams + nest->stream_count; stream++)
    if (!amount_equals(stream->strides[outer], amount_mul(ir, stream->strides[inner], nest->extents[inner])))
      return false;
  return true;
}

void flat_simplify(Ir *ir, FlatNest *nest) {
  uint32_t order[FLAT_MAX_LOOPS], count = 0, kept = 0;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++) {
    if (amount_is(nest->extents[loop], 1)) continue;
    uint32_t at = count++;
    for (; at && belongs_outside(nest, loop, order[at - 1]); at--) order[at] = order[at - 1];
    order[at] = loop;
  }
  for (uint32_t i = 0; i < count; i++) {
    uint32_t loop = order[i];
    if (kept && run_as_one(ir, nest, order[kept - 1], loop))
      nest->extents[loop] = amount_mul(ir, nest->extents[loop], nest->extents[order[--kept]]);
    order[kept++] = loop;
  }
  keep_loops(nest, order, kept);
}

/* The loop keeps its first `extent` positions, and a new loop repeats them. */
static bool split_loop(Ir *ir, FlatNest *nest, uint32_t loop, Amount extent) {
  SizeId repeats;
  if (nest->loop_count == FLAT_MAX_LOOPS ||
      !size_divide_exactly(ir, amount_size(ir, nest->extents[loop]), amount_size(ir, extent), &repeats))
    return false;
  uint32_t outer = flat_add_loop(nest, amount_of(ir, repeats));
  nest->extents[loop] = extent;
  for (Stream *stream = nest->streams; stream < nest->streams + nest->stream_count; stream++)
    stream->strides[outer] = amount_mul(ir, stream->strides[loop], extent);
  return true;
}

static uint32_t loop_with_stride(const FlatNest *nest, uint32_t stream, Amount stride) {
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (amount_equals(nest->streams[stream].strides[loop], stride)) return loop;
  return IR_NONE;
}

/* Walks both dense streams from their fastest loop up. `images` gets the loop of `nest` for each of `other`.
 */
static bool match_loops(Ir *ir, FlatNest *nest, FlatNest *other, uint32_t link, uint32_t *images) {
  Amount stride = amount(1);
  for (uint32_t matched = 0; matched < other->loop_count; matched++) {
    uint32_t ours = loop_with_stride(nest, 0, stride), theirs = loop_with_stride(other, link, stride);
    if (ours == IR_NONE || theirs == IR_NONE) return false;
    if (!amount_equals(nest->extents[ours], other->extents[theirs]) &&
        !split_loop(ir, nest, ours, other->extents[theirs]) &&
        !split_loop(ir, other, theirs, nest->extents[ours]))
      return false;
    images[theirs] = ours;
    stride = amount_mul(ir, stride, nest->extents[ours]);
  }
  return flat_parallel_count(nest) == other->loop_count;
}

bool flat_join(Ir *ir, FlatNest *nest, FlatNest *other, uint32_t link, Formula *step) {
  uint32_t images[FLAT_MAX_LOOPS] = {0}, first = nest->stream_count;
  if (first + other->stream_count > FLAT_MAX_STREAMS || flat_is_empty(nest) || flat_is_empty(other) ||
      !match_loops(ir, nest, other, link, images))
    return false;
  for (const Stream *from = other->streams; from < other->streams + other->stream_count; from++) {
    Stream *stream = flat_add_stream(nest, from->buffer, from->element);
    stream->offset = from->offset;
    for (uint32_t loop = 0; loop < other->loop_count; loop++)
      stream->strides[images[loop]] = from->strides[loop];
  }
  *step = other->step;
  for (uint32_t i = 0; i < IR_MAX_OPERANDS; i++)
    if (step->operands[i] < FLAT_ACCUMULATOR) step->operands[i] += first;
  for (uint32_t i = 0; i < IR_MAX_LOOPS; i++) step->indices[i] += first;
  return true;
}
