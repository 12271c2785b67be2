/* Flat loop nests: the one form that every op is lowered to before it is scheduled.
 *
 *   for each position of the parallel loops:
 *     accumulators = start
 *     for each position of the reduction loops, in order: accumulators = step
 *     outputs = finish, or the accumulators themselves
 *
 * Shapes are gone: every access is an offset plus a stride for each loop. */
#pragma once

#include "ir/op.h"
#include "kernels/amount.h"

enum { FLAT_MAX_LOOPS = 24, FLAT_MAX_STREAMS = 64 };

typedef struct {
  uint32_t buffer; /* or IR_NONE, for a stream whose value is its own position, as linalg.index is */
  Element element;
  Amount offset, strides[FLAT_MAX_LOOPS];
  Amount bundle_spacing; /* if not 0, a read gives 32 bits made of elements that lie this far apart */
} Stream;

/* A body, with what it reads bound to streams. */
typedef struct {
  const Body *body;                  /* NULL if the nest has no such formula */
  const Op *op;                      /* gives the shapes of the operands that the body extracts from */
  uint8_t operands[IR_MAX_OPERANDS]; /* a stream, or FLAT_ACCUMULATOR + the number of an output */
  uint8_t indices[IR_MAX_LOOPS];
} Formula;
enum { FLAT_ACCUMULATOR = FLAT_MAX_STREAMS };

typedef enum { DOT_NONE, DOT_BF16, DOT_I8 } Dot;

typedef struct {
  uint32_t loop_count;
  uint32_t reductions; /* a bit for each; in a simplified nest they come last */
  Amount extents[FLAT_MAX_LOOPS];
  uint32_t output_count, stream_count; /* the outputs are the first streams */
  Formula start[IR_MAX_OUTPUTS], step, finish;
  Dot dot;            /* the step's multiply-add stands for this dot product of its operands 0 and 1 */
  Formula shortfall;  /* what each byte of operand 0 lacks of its true value, if anything */
  bool is_sequential; /* its positions may write the same element, so they run one by one in order */
  bool is_unordered;  /* its reduction loops may be put in any order */
  bool is_unshared;   /* part 0 runs all of it, because another nest writes the same elements */
  bool copies_base;   /* not needed if the output has the address of stream 1 */
  Stream streams[FLAT_MAX_STREAMS];
} FlatNest;

static inline bool has_bit(uint64_t set, uint32_t bit) { return set >> bit & 1; }
static inline bool stream_is_bundled(const Stream *stream) { return !amount_is(stream->bundle_spacing, 0); }
/* Of one read, and of what that gives. */
static inline uint32_t stream_bytes(const Stream *stream) {
  return stream_is_bundled(stream) ? 4 : element_bytes(stream->element);
}
static inline Element stream_value_element(const Stream *stream) {
  if (!stream_is_bundled(stream)) return stream->element;
  return element_is_float(stream->element) ? ELEMENT_F32 : ELEMENT_I32;
}
static inline uint32_t flat_parallel_count(const FlatNest *nest) {
  return nest->loop_count - (uint32_t)__builtin_popcount(nest->reductions);
}

/* Leaves a nest with no loops, streams or formulas. */
void flat_clear(FlatNest *nest);
uint32_t flat_add_loop(FlatNest *nest, Amount extent);
/* With a zero offset and zero strides. */
Stream *flat_add_stream(FlatNest *nest, uint32_t buffer, Element element);
/* A bit for each loop that moves the stream. */
uint32_t flat_stream_loops(const FlatNest *nest, uint32_t stream);
/* The distance in elements from the first that the stream reaches to the last. */
double flat_span(const FlatNest *nest, const Stream *stream);
bool flat_is_empty(const FlatNest *nest);

/* A formula that yields an instruction of the builder, the element of a stream, or a constant. */
Formula formula_finish(Ir *ir, const BodyBuilder *builder, uint8_t value, Formula bindings);
Formula formula_of_stream(Ir *ir, const FlatNest *nest, uint32_t stream);
Formula formula_of_constant(Ir *ir, Scalar value);
/* Whether it only reads a stream or a constant. */
static inline bool formula_is_move(const Formula *formula) { return formula->body->count == 1; }

/* Drops loops of one position, orders the parallel ones as the first output lies in memory and unordered
 * reductions as the inputs do, and merges those that every stream runs through as one. */
void flat_simplify(Ir *ir, FlatNest *nest);

/* Output 0 of `nest` and stream `link` of `other` both run once through the same elements. Splits the
 * loops of the two until they match, and appends the streams of `other` to `nest`. `step` becomes the
 * step of `other`, bound to those. False if the loops have no common refinement. */
bool flat_join(Ir *ir, FlatNest *nest, FlatNest *other, uint32_t link, Formula *step);
