#include "kernels/shuffle.h"

#include "kernels/emit.h"

enum { MAX_LANES = 16 };

static uint32_t contiguous_loop(const FlatNest *nest, const Stream *stream) {
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (amount_is(stream->strides[loop], 1) && !nest->extents[loop].is_dynamic) return loop;
  return IR_NONE;
}

/* Whether short runs of the stream along one loop lie end to end along the other. */
static bool runs_touch(const FlatNest *nest, const Stream *stream, uint32_t along, uint32_t other,
                       uint32_t lanes) {
  return nest->extents[along].value < lanes && amount_equals(stream->strides[other], nest->extents[along]);
}

static const Stream *source_of(const FlatNest *nest) {
  return &nest->streams[nest->step.operands[nest->step.body->at[0].source]];
}

bool shuffle_schedule(const FlatNest *nest, Schedule *schedule) {
  const Instruction *read = nest->step.body->at;
  if (nest->reductions || nest->is_sequential || nest->output_count > 1 || nest->finish.body ||
      !formula_is_move(&nest->step) || read->opcode != SCALAR_OPERAND ||
      nest->step.operands[read->source] >= FLAT_ACCUMULATOR || element_bits(read->element) > 32)
    return false;
  const Stream *target = nest->streams, *source = source_of(nest);
  uint32_t written = contiguous_loop(nest, target), runs = contiguous_loop(nest, source);
  if (written == IR_NONE || runs == IR_NONE || written == runs || amount_is(source->strides[written], 0))
    return false;
  bool interleaves = runs_touch(nest, target, written, runs, schedule->lanes);
  bool separates = runs_touch(nest, source, runs, written, schedule->lanes);
  if (!interleaves && !separates &&
      nest->extents[written].value * nest->extents[runs].value < 4 * (int64_t)schedule->lanes)
    return false;
  uint32_t across = interleaves ? written : runs;
  schedule->vector = interleaves ? runs : written;
  schedule->tile[across] = interleaves || separates ? (uint32_t)nest->extents[across].value : schedule->lanes;
  schedule->rows = 1U << across;
  schedule->shuffles = true;
  return true;
}

static uint32_t least_factor(uint32_t number) {
  uint32_t factor = 2;
  while (number % factor) factor++;
  return factor;
}

uint32_t shuffle_depth(const Schedule *schedule) {
  uint32_t depth = 0;
  for (uint32_t left = schedule->tile[__builtin_ctz(schedule->rows)]; left > 1; left /= least_factor(left))
    depth += least_factor(left) - 1;
  return depth;
}

typedef struct {
  Writer *writer;
  const char *type;
  uint32_t lanes, count;
  const char *names[MAX_LANES];
} Registers;

/* Collects the elements with these numbers, taking in one more register with each shuffle. */
static const char *collect(const Registers *from, const uint32_t *elements) {
  uint32_t lanes = from->lanes, places[MAX_LANES];
  const char *result = NULL;
  for (uint32_t number = 0; number < from->count; number++) {
    const char *pattern = "";
    bool is_needed = false;
    for (uint32_t lane = 0; lane < lanes; lane++) {
      bool is_here = elements[lane] / lanes == number;
      is_needed |= is_here;
      if (!result) places[lane] = elements[lane] % lanes;
      pattern = writer_format(from->writer, "%s, %u", pattern,
                              is_here ? lanes + elements[lane] % lanes : places[lane]);
    }
    if (!is_needed) continue;
    for (uint32_t lane = 0; result && lane < lanes; lane++) places[lane] = lane;
    result = result ? writer_let(from->writer, from->type, "PERMUTE(%s, %s%s)", result, from->names[number],
                                 pattern)
                    : from->names[number];
  }
  return result;
}

/* Transposes the elements of all the registers, seen as a matrix with this many rows. */
static Registers transposed(const Registers *from, uint32_t rows) {
  Registers to = *from;
  uint32_t columns = from->count * from->lanes / rows;
  for (uint32_t number = 0; number < from->count; number++) {
    uint32_t elements[MAX_LANES];
    for (uint32_t lane = 0, at = number * from->lanes; lane < from->lanes; lane++, at++)
      elements[lane] = at % rows * columns + at / rows;
    to.names[number] = collect(from, elements);
  }
  return to;
}

/* One side of the tile: `count` runs of `length` elements. */
typedef struct {
  const Stream *stream;
  uint32_t loop; /* from run to run */
  int64_t count, length;
  bool touches;
} Side;

/* The address of one register's worth of the side, with the number of its elements in `length`. */
static const char *register_address(const Emitter *emitter, const Span *span, const Side *side,
                                    uint32_t number, int64_t *length) {
  int64_t lanes = emitter->schedule->lanes;
  *length = side->touches          ? smaller(side->count * side->length - number * lanes, lanes)
            : number < side->count ? side->length
                                   : 0;
  const char *position =
      writer_add_product(emitter->writer, emit_position(emitter, &(Point){.span = span}, side->stream),
                         writer_amount(emitter->writer, amount(number)),
                         side->touches ? amount(lanes) : side->stream->strides[side->loop]);
  return writer_format(emitter->writer, "b%u + (%s)", side->stream->buffer, position);
}

static int64_t positions_covered(const Emitter *emitter, const Span *span, uint32_t loop) {
  if (loop != emitter->schedule->vector) return span->counts[loop];
  return span->is_whole ? emitter->schedule->lanes
                        : emitter->nest->extents[loop].value % emitter->schedule->lanes;
}

static Side side_of(const Emitter *emitter, const Span *span, const Stream *stream) {
  const Schedule *schedule = emitter->schedule;
  uint32_t across = (uint32_t)__builtin_ctz(schedule->rows), along = contiguous_loop(emitter->nest, stream);
  uint32_t other = along == across ? schedule->vector : across;
  return (Side){stream, other, positions_covered(emitter, span, other),
                positions_covered(emitter, span, along),
                along == across && schedule->tile[across] < schedule->lanes};
}

void emit_shuffle(const Emitter *emitter, const Span *span) {
  Writer *writer = emitter->writer;
  const Schedule *schedule = emitter->schedule;
  Side source = side_of(emitter, span, source_of(emitter->nest)),
       target = side_of(emitter, span, emitter->nest->streams);
  uint32_t bits = 8 * element_bytes(target.stream->element);
  Registers registers = {writer,
                         writer_format(writer, "vi%u", bits),
                         schedule->lanes,
                         schedule->tile[__builtin_ctz(schedule->rows)],
                         {0}};
  int64_t length;
  for (uint32_t i = 0; i < registers.count; i++) {
    const char *at = register_address(emitter, span, &source, i, &length);
    registers.names[i] = length > 0
                             ? writer_let(writer, registers.type, "read_i%u(%s, %d)", bits, at, (int)length)
                             : registers.names[0];
  }
  /* Each round moves one factor of the short side past all the other positions. */
  for (uint32_t left = registers.count; left > 1; left /= least_factor(left))
    registers = transposed(&registers, source.touches ? registers.count * registers.lanes / least_factor(left)
                                                      : least_factor(left));
  for (uint32_t i = 0; i < registers.count; i++) {
    const char *at = register_address(emitter, span, &target, i, &length);
    if (length > 0) writer_line(writer, "write_i%u(%s, %s, %d);", bits, at, registers.names[i], (int)length);
  }
}
