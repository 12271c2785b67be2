/* What each kind of op demands of its sizes. */
#include "ir/interpret_parts.h"

static bool tiling_fits(const Evaluation *evaluation, const Extents *plain, const Extents *packed) {
  const Tiling *tiling = &evaluation->op->tiling;
  if (packed->rank != plain->rank + tiling->tile_count) return false;
  Extents outer = *plain;
  for (uint32_t i = 0; i < tiling->tile_count; i++) {
    int64_t tile = interpret_size(evaluation, tiling->tiles[i]), *size = &outer.dims[tiling->tiled_dims[i]];
    if (tile <= 0 || packed->dims[plain->rank + i] != tile) return false;
    *size = *size / tile + (*size % tile != 0);
  }
  for (uint32_t i = 0; i < plain->rank; i++)
    if (packed->dims[i] != outer.dims[tiling->outer_dims[i]]) return false;
  return true;
}

static bool window_fits(const Evaluation *evaluation, const Extents *whole, const Extents *part) {
  const Window *window = &evaluation->op->window;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < whole->rank; i++) {
    int64_t first = interpret_size(evaluation, window->offsets[i]),
            size = interpret_size(evaluation, window->sizes[i]);
    if (kept < part->rank && part->dims[kept] == size)
      kept++;
    else if (size != 1)
      return false;
    __int128 last = first + (__int128)(size - 1) * interpret_size(evaluation, window->strides[i]);
    /* As in MLIR's run-time checks, being empty in one dimension does not excuse a window in another. */
    if (size && (first < 0 || first >= whole->dims[i] || last < 0 || last >= whole->dims[i])) return false;
  }
  return kept == part->rank;
}

static bool padding_fits(const Evaluation *evaluation) {
  const Extents *source = &evaluation->operands[0], *result = &evaluation->shape;
  for (uint32_t i = 0; i < result->rank; i++) {
    int64_t low = interpret_size(evaluation, evaluation->op->low[i]);
    if (low < 0 || low > result->dims[i] - source->dims[i]) return false;
  }
  return source->rank == result->rank;
}

static bool pieces_fit(const Evaluation *evaluation) {
  uint32_t dim = evaluation->op->dim;
  int64_t left = evaluation->shape.dims[dim];
  for (uint32_t i = 0; i < evaluation->op->operand_count; i++) {
    Extents piece = evaluation->shape;
    piece.dims[dim] = evaluation->operands[i].dims[dim];
    if (!extents_equals(&piece, &evaluation->operands[i]) || (left -= piece.dims[dim]) < 0) return false;
  }
  return left == 0;
}

/* Positions are checked when the loops run. */
static bool outputs_fit(const Evaluation *evaluation) {
  const Generic *generic = &evaluation->op->generic;
  for (uint32_t i = 0; i < generic->output_count; i++) {
    const Output *output = &generic->outputs[i];
    Extents shape = extents_of_type(evaluation->ir, output->type, evaluation->symbols);
    if (i == generic->selected && !extents_equals(&shape, &evaluation->shape)) return false;
    if (output->init != IR_NONE && !extents_equals(&shape, &evaluation->operands[output->init])) return false;
  }
  return true;
}

bool interpret_sizes_fit(const Evaluation *evaluation) {
  const Extents *result = &evaluation->shape, *operands = evaluation->operands;
  if (extents_count(result) < 0) return false;
  for (uint32_t i = 0; i < evaluation->op->operand_count; i++)
    if (extents_count(&operands[i]) < 0) return false;
  switch (evaluation->op->kind) {
  case OP_PACK: return tiling_fits(evaluation, &operands[0], result);
  case OP_UNPACK: return tiling_fits(evaluation, result, &operands[0]);
  case OP_RESHAPE: return extents_count(&operands[0]) == extents_count(result);
  case OP_CAST:
  case OP_SOFTMAX: return extents_equals(&operands[0], result);
  case OP_SLICE: return window_fits(evaluation, &operands[0], result);
  case OP_INSERT:
    return extents_equals(&operands[1], result) && window_fits(evaluation, result, &operands[0]);
  case OP_PAD: return padding_fits(evaluation);
  case OP_CONCAT: return pieces_fit(evaluation);
  case OP_GENERIC: return outputs_fit(evaluation);
  default: return true;
  }
}
