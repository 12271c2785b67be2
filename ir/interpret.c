/* The meaning of each op, as the element of its result at one position. */
#include "ir/interpret_parts.h"

#include <assert.h>
#include <string.h>

typedef int64_t Position[IR_MAX_RANK];
static const Position ORIGIN = {0};

bool interpret_fault(const Evaluation *evaluation, const char *reason) {
  Text op = {0};
  op_print(evaluation->ir, evaluation->id, &op);
  diag_error(evaluation->diag, text_string(&op), "%s", reason);
  vec_free(&op);
  return false;
}

bool interpret_read(const Evaluation *evaluation, uint32_t operand, const int64_t *position, Cell *cell) {
  if (!extents_contains(&evaluation->operands[operand], position))
    return interpret_fault(evaluation, "it reads out of bounds");
  return evaluation->reader.read(evaluation->reader.context, operand, position, cell);
}

bool interpret_begin(Evaluation *evaluation, const Ir *ir, OpId op, const Symbols *symbols,
                     OperandReader reader, Diag *diag) {
  /* Field by field, to leave the shapes of absent operands alone. */
  evaluation->ir = ir, evaluation->id = op, evaluation->op = op_at(ir, op), evaluation->symbols = symbols;
  evaluation->reader = reader, evaluation->tensors = NULL, evaluation->diag = diag;
  evaluation->shape = extents_of_type(ir, evaluation->op->type, symbols);
  for (uint32_t i = 0; i < evaluation->op->operand_count; i++)
    evaluation->operands[i] = extents_of_type(ir, evaluation->op->operands[i], symbols);
  return interpret_sizes_fit(evaluation) || interpret_fault(evaluation, "its sizes do not fit each other");
}

/* Outside the source lies the padding scalar, if the op has one. */
static bool read_padded(const Evaluation *evaluation, const int64_t *source, Cell *cell) {
  if (extents_contains(&evaluation->operands[0], source)) return interpret_read(evaluation, 0, source, cell);
  cell->undefined = true;
  return evaluation->op->operand_count < 2 || interpret_read(evaluation, 1, ORIGIN, cell);
}

static bool pack_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  const Tiling *tiling = &evaluation->op->tiling;
  uint32_t rank = evaluation->operands[0].rank;
  Position source = {0};
  for (uint32_t i = 0; i < rank; i++) source[tiling->outer_dims[i]] = position[i];
  for (uint32_t i = 0; i < tiling->tile_count; i++) {
    int64_t *at = &source[tiling->tiled_dims[i]];
    *at = *at * evaluation->shape.dims[rank + i] + position[rank + i];
  }
  return read_padded(evaluation, source, cell);
}

static bool unpack_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  const Tiling *tiling = &evaluation->op->tiling;
  uint32_t rank = evaluation->shape.rank;
  Position outer = {0}, source = {0};
  memcpy(outer, position, rank * sizeof *position);
  for (uint32_t i = 0; i < tiling->tile_count; i++) {
    int64_t tile = evaluation->operands[0].dims[rank + i];
    source[rank + i] = position[tiling->tiled_dims[i]] % tile;
    outer[tiling->tiled_dims[i]] /= tile;
  }
  for (uint32_t i = 0; i < rank; i++) source[i] = outer[tiling->outer_dims[i]];
  return interpret_read(evaluation, 0, source, cell);
}

static Extents window_shape(const Evaluation *evaluation, uint32_t rank) {
  Extents shape = {.rank = rank};
  for (uint32_t i = 0; i < rank; i++)
    shape.dims[i] = interpret_size(evaluation, evaluation->op->window.sizes[i]);
  return shape;
}

static bool reshape_element(const Evaluation *evaluation, const Extents *shape, const int64_t *position,
                            Cell *cell) {
  Position source = {0};
  extents_position(&evaluation->operands[0], extents_offset(shape, position), source);
  return interpret_read(evaluation, 0, source, cell);
}

/* Dropping dimensions of size 1 from a window keeps its elements' order, so it is a reshape. */
static bool slice_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  const Window *window = &evaluation->op->window;
  Extents shape = window_shape(evaluation, evaluation->operands[0].rank);
  Position source = {0};
  extents_position(&shape, extents_offset(&evaluation->shape, position), source);
  for (uint32_t i = 0; i < shape.rank; i++)
    source[i] = interpret_size(evaluation, window->offsets[i]) +
                source[i] * interpret_size(evaluation, window->strides[i]);
  return interpret_read(evaluation, 0, source, cell);
}

static bool insert_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  const Window *window = &evaluation->op->window;
  Extents shape = window_shape(evaluation, evaluation->shape.rank);
  Position inner = {0};
  bool inside = extents_count(&shape) > 0;
  for (uint32_t i = 0; inside && i < shape.rank; i++) {
    int64_t distance = position[i] - interpret_size(evaluation, window->offsets[i]);
    int64_t stride = interpret_size(evaluation, window->strides[i]);
    inner[i] = stride ? distance / stride : shape.dims[i] - 1;
    inside = inner[i] * stride == distance;
  }
  if (inside && extents_contains(&shape, inner)) return reshape_element(evaluation, &shape, inner, cell);
  return interpret_read(evaluation, 1, position, cell);
}

static bool pad_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  Position source = {0};
  for (uint32_t i = 0; i < evaluation->shape.rank; i++)
    source[i] = position[i] - interpret_size(evaluation, evaluation->op->low[i]);
  return read_padded(evaluation, source, cell);
}

static bool concat_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  Position source = {0};
  memcpy(source, position, evaluation->shape.rank * sizeof *position);
  uint32_t dim = evaluation->op->dim, piece = 0;
  while (source[dim] >= evaluation->operands[piece].dims[dim])
    source[dim] -= evaluation->operands[piece++].dims[dim];
  return interpret_read(evaluation, piece, source, cell);
}

static Scalar apply(Opcode opcode, Scalar left, Scalar right) {
  Scalar result = {0};
  scalar_evaluate(opcode, 0, (Scalar[]){left, right}, left.element, &result);
  return result;
}

/* As linalg decomposes it: exp(x - max) / the sum of those, each step in the element type. */
static bool softmax_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  Position source = {0};
  memcpy(source, position, evaluation->shape.rank * sizeof *position);
  uint32_t dim = evaluation->op->dim;
  Scalar largest = {0}, own = {0}, sum = {cell->value.element, 0};
  Cell term = {0};
  for (source[dim] = 0; source[dim] < evaluation->shape.dims[dim]; source[dim]++) {
    if (!interpret_read(evaluation, 0, source, &term)) return false;
    cell->undefined |= term.undefined;
    largest = source[dim] ? apply(SCALAR_MAXNUMF, largest, term.value) : term.value;
  }
  for (source[dim] = 0; source[dim] < evaluation->shape.dims[dim]; source[dim]++) {
    if (!interpret_read(evaluation, 0, source, &term)) return false;
    Scalar shifted = apply(SCALAR_SUBF, term.value, largest), power = apply(SCALAR_EXP, shifted, shifted);
    sum = apply(SCALAR_ADDF, sum, power);
    if (source[dim] == position[dim]) own = power;
  }
  cell->value = apply(SCALAR_DIVF, own, sum);
  return true;
}

bool interpret_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  const Op *op = evaluation->op;
  assert(op->kind != OP_INPUT && op->kind != OP_CONSTANT && extents_contains(&evaluation->shape, position));
  *cell = (Cell){.value.element = type_at(evaluation->ir, op->type)->element};
  switch (op->kind) {
  case OP_SPLAT: cell->value.bits = op->bits; return true;
  case OP_SIZE: cell->value.bits = (uint64_t)interpret_size(evaluation, op->size); return true;
  case OP_FILL: return interpret_read(evaluation, 0, ORIGIN, cell);
  case OP_PACK: return pack_element(evaluation, position, cell);
  case OP_UNPACK: return unpack_element(evaluation, position, cell);
  case OP_RESHAPE:
  case OP_CAST: return reshape_element(evaluation, &evaluation->shape, position, cell);
  case OP_SLICE: return slice_element(evaluation, position, cell);
  case OP_INSERT: return insert_element(evaluation, position, cell);
  case OP_PAD: return pad_element(evaluation, position, cell);
  case OP_CONCAT: return concat_element(evaluation, position, cell);
  case OP_SOFTMAX: return softmax_element(evaluation, position, cell);
  case OP_GENERIC: return interpret_generic_element(evaluation, position, cell);
  default:
    assert(op->kind == OP_EMPTY);
    cell->undefined = true;
    return true;
  }
}
