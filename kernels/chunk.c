#include "kernels/chunk.h"

typedef struct {
  FlatNest *nest;
  uint64_t pieced;
  int64_t pieces[GROUP_MAX_BUFFERS]; /* the elements in one of each buffer's */
  Chunks *chunks;
} Cutter;

static bool is_pieced(const Cutter *cutter, const Stream *stream) {
  return stream->buffer != IR_NONE && has_bit(cutter->pieced, stream->buffer);
}

static bool is_static(const FlatNest *nest) {
  bool is_dynamic = false;
  for (const Stream *stream = nest->streams; stream < nest->streams + nest->stream_count; stream++) {
    is_dynamic |= stream->offset.is_dynamic;
    for (uint32_t loop = 0; loop < nest->loop_count; loop++)
      is_dynamic |= stream->strides[loop].is_dynamic || nest->extents[loop].is_dynamic;
  }
  return !is_dynamic;
}

/* The loop keeps `kept` positions, and the chunks take over its repeats. Only buffers can be moved from chunk
 * to chunk, so it must not move an index. */
static bool hoist_loop(Cutter *cutter, uint32_t loop, int64_t kept, int64_t period) {
  FlatNest *nest = cutter->nest;
  Chunks *chunks = cutter->chunks;
  if (has_bit(nest->reductions, loop) || nest->extents[loop].value % kept ||
      chunks->loop_count == CHUNK_MAX_LOOPS)
    return false;
  ChunkLoop *hoisted = &chunks->loops[chunks->loop_count++];
  *hoisted = (ChunkLoop){.period = period, .count = nest->extents[loop].value / kept};
  nest->extents[loop] = amount(kept);
  for (const Stream *stream = nest->streams; stream < nest->streams + nest->stream_count; stream++) {
    int64_t step = stream->strides[loop].value * kept;
    if (stream->buffer == IR_NONE
            ? step
            : is_pieced(cutter, stream) && step != period * cutter->pieces[stream->buffer])
      return false;
    if (stream->buffer != IR_NONE) hoisted->bytes[stream->buffer] = step * element_bytes(stream->element);
  }
  return true;
}

/* Hoists the loops that take `guide` from piece to piece, the fastest first. */
static bool hoist_loops(Cutter *cutter, const Stream *guide, int64_t count) {
  const FlatNest *nest = cutter->nest;
  int64_t period = 1;
  while (period < count) {
    int64_t step = period * cutter->pieces[guide->buffer];
    uint32_t loop = 0;
    while (loop < nest->loop_count && (guide->strides[loop].value > step ||
                                       guide->strides[loop].value * nest->extents[loop].value <= step))
      loop++;
    if (loop == nest->loop_count || step % guide->strides[loop].value ||
        !hoist_loop(cutter, loop, step / guide->strides[loop].value, period))
      return false;
    period *= cutter->chunks->loops[cutter->chunks->loop_count - 1].count;
  }
  return period == count;
}

static bool stays_in_piece(const Cutter *cutter, const Stream *stream) {
  for (uint32_t loop = 0; loop < cutter->nest->loop_count; loop++)
    if (stream->strides[loop].value < 0) return false;
  return (double)stream->offset.value + flat_span(cutter->nest, stream) <
         (double)cutter->pieces[stream->buffer];
}

static bool cut_nest(Cutter *cutter, int64_t count) {
  const FlatNest *nest = cutter->nest;
  if (nest->is_sequential || nest->copies_base || !is_static(nest)) return false;
  const Stream *guide = nest->streams, *end = nest->streams + nest->stream_count;
  while (guide < end && !is_pieced(cutter, guide)) guide++;
  if (guide == end || !hoist_loops(cutter, guide, count)) return false;
  for (const Stream *stream = guide; stream < end; stream++)
    if (is_pieced(cutter, stream) && !stays_in_piece(cutter, stream)) return false;
  return true;
}

/* A piece of a softmax's rows is a smaller softmax. */
static bool cut_softmax(Ir *ir, Op op, int64_t count, Chunks *chunks) {
  const Type *type = type_at(ir, op.type);
  int64_t sizes[3] = {1, 1, 1};
  for (uint32_t dim = 0; dim < type->rank; dim++)
    sizes[(dim >= op.dim) + (dim > op.dim)] *= size_at(ir, type->dims[dim])->value;
  if (sizes[0] % count) return false;
  sizes[0] /= count;
  op.dim = 1;
  op.type = op.operands[0] = type_static(ir, type->element, 3, sizes);
  int64_t bytes = (int64_t)type_bytes(ir, op.type, NULL);
  chunks->loops[chunks->loop_count++] = (ChunkLoop){.period = 1, .count = count, .bytes = {bytes, bytes}};
  Group smaller_group = group_of(op_intern(ir, &op));
  return lower_group(ir, &smaller_group, &chunks->lowering);
}

bool chunk_group(Ir *ir, const Group *group, uint64_t pieced, int64_t count, const KernelOptions *options,
                 Chunks *chunks) {
  *chunks = (Chunks){0};
  Cutter cutter = {.pieced = pieced, .chunks = chunks};
  TypeId types[GROUP_MAX_BUFFERS];
  for (uint32_t i = group_buffer_types(ir, group, types); i--;) {
    if (type_dynamic_count(ir, types[i])) return false;
    int64_t elements = size_at(ir, type_element_count(ir, types[i]))->value;
    if (!elements || (has_bit(pieced, i) && elements % count)) return false;
    cutter.pieces[i] = elements / count;
  }
  const Op *op = op_at(ir, group->main);
  if (op->kind == OP_SOFTMAX) {
    if (!cut_softmax(ir, *op, count, chunks)) return false;
  } else {
    if (!lower_group(ir, group, &chunks->lowering) || chunks->lowering.nests.count != 1) return false;
    cutter.nest = chunks->lowering.nests.at;
    if (!cut_nest(&cutter, count)) return false;
    flat_simplify(ir, cutter.nest);
  }
  lower_specialize(ir, options, &chunks->lowering);
  return true;
}
