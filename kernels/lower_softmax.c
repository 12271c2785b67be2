/* A softmax is four nests, which run on a chunk of rows small enough to stay in the first-level cache. */
#include "kernels/lower.h"

enum { SOURCE, RESULT, MAXIMA, SUMS };
enum { ROWS, AXIS, COLUMNS };
enum { CHUNK_ELEMENTS = 4096, CHUNK_MAX_ROWS = 16, CHUNK_MAX_COLUMNS = 512 };

typedef struct {
  Ir *ir;
  Lowering *lowering;
  Element element;
  Amount extents[3], strides[3];
} Chunk;

static void add_stream(const Chunk *chunk, FlatNest *nest, uint32_t buffer) {
  Stream *stream = flat_add_stream(nest, buffer, chunk->element);
  stream->strides[ROWS] = buffer < MAXIMA ? chunk->strides[ROWS] : chunk->extents[COLUMNS];
  stream->strides[AXIS] = buffer < MAXIMA ? chunk->strides[AXIS] : amount(0);
  stream->strides[COLUMNS] = amount(1);
}

/* to = opcode(left, right), exponentiated if that is a subtraction. It reduces if `to` is a temporary. */
static void add_pass(const Chunk *chunk, uint32_t to, Opcode opcode, uint32_t left, uint32_t right) {
  FlatNest *nest = lowering_add_nest(chunk->lowering);
  for (uint32_t loop = ROWS; loop <= COLUMNS; loop++) flat_add_loop(nest, chunk->extents[loop]);
  nest->output_count = 1;
  add_stream(chunk, nest, to);
  add_stream(chunk, nest, left);
  add_stream(chunk, nest, right);
  BodyBuilder builder = {0};
  uint8_t first = body_add_source(&builder, SCALAR_OPERAND, chunk->element, 0);
  uint8_t value =
      body_add_binary(&builder, opcode, first, body_add_source(&builder, SCALAR_OPERAND, chunk->element, 1));
  if (opcode == SCALAR_SUBF) value = body_add_unary(&builder, SCALAR_EXP, chunk->element, value);
  nest->step = formula_finish(chunk->ir, &builder, value, (Formula){.operands = {1, 2}});
  Scalar identity;
  if (scalar_identity(opcode, chunk->element, &identity)) {
    nest->reductions = 1U << AXIS;
    nest->start[0] = formula_of_constant(chunk->ir, identity);
    nest->step.operands[1] = FLAT_ACCUMULATOR;
  }
  lowering_close_nest(chunk->ir, chunk->lowering);
}

/* Cuts `total` into chunks of the largest size up to `limit` that divides it. */
static Amount cut(Ir *ir, Amount total, int64_t limit, Amount *count) {
  SizeId quotient;
  while (limit > 1 && !size_divide_exactly(ir, amount_size(ir, total), size_constant(ir, limit), &quotient))
    limit--;
  *count = limit > 1 ? amount_of(ir, quotient) : total;
  return amount(larger(limit, 1));
}

void lower_softmax(Ir *ir, const Op *op, Lowering *lowering) {
  const Type *type = type_at(ir, op->type);
  Amount whole[3] = {amount(1), amount(1), amount(1)};
  for (uint32_t dim = 0; dim < type->rank; dim++) {
    Amount *extent = &whole[dim < op->dim ? ROWS : dim == op->dim ? AXIS : COLUMNS];
    *extent = amount_mul(ir, *extent, amount_of(ir, type->dims[dim]));
    if (!extent->value) return;
  }
  Chunk chunk = {.ir = ir, .lowering = lowering, .element = type->element, .extents = {[AXIS] = whole[AXIS]}};
  lower_strides(ir, 3, whole, chunk.strides);
  Amount columns =
      cut(ir, whole[COLUMNS], smaller(whole[COLUMNS].value, CHUNK_MAX_COLUMNS), &lowering->chunk_counts[1]);
  int64_t most_rows = smaller(CHUNK_ELEMENTS / columns.value / whole[AXIS].value, CHUNK_MAX_ROWS);
  Amount rows = cut(ir, whole[ROWS], most_rows, &lowering->chunk_counts[0]);
  chunk.extents[ROWS] = rows;
  chunk.extents[COLUMNS] = columns;
  lowering->chunk_strides[0] = amount_mul(ir, rows, chunk.strides[ROWS]);
  lowering->chunk_strides[1] = columns;
  lowering->temporary_count = 2;
  lowering->temporary_bytes = rows.value * columns.value * element_bytes(type->element);
  /* A NaN makes its whole row NaN through the sum, so the cheaper maximum that skips it will do. */
  add_pass(&chunk, MAXIMA, SCALAR_MAXNUMF, SOURCE, MAXIMA);
  add_pass(&chunk, RESULT, SCALAR_SUBF, SOURCE, MAXIMA);
  add_pass(&chunk, SUMS, SCALAR_ADDF, RESULT, SUMS);
  add_pass(&chunk, RESULT, SCALAR_DIVF, RESULT, SUMS);
}
