/* The steps that only move elements. */
#include "pipeline/recipe_parts.h"

#include <string.h>

static SizeId draw_tile(Draft *draft) {
  static const int64_t TILES[] = {2, 4, 3, 4, 2, 8, 1, 5};
  int64_t tile = DRAFT_PICK(draft, TILES);
  if (!draft->dynamic || !draft_one_in(draft, 6)) return draft_number(draft, tile);
  return draft_index(draft, (int64_t[SIZING_COUNT]){tile, tile + draft_draw(draft, 2), tile});
}

/* Everything but the tiles' sizes. */
static Tiling draw_order(Draft *draft, uint32_t rank, uint32_t tile_count) {
  Tiling tiling = {.tile_count = tile_count};
  uint32_t order[IR_MAX_RANK] = {0};
  draft_shuffle(draft, rank, order);
  memcpy(tiling.tiled_dims, order + rank - tile_count, tile_count * sizeof *order);
  for (uint32_t dim = 0; dim < rank; dim++) tiling.outer_dims[dim] = dim;
  if (draft_one_in(draft, 3)) draft_shuffle(draft, rank, tiling.outer_dims);
  return tiling;
}

static Tiling draw_tiling(Draft *draft, uint32_t rank) {
  if (draft->tiling_rank == rank && !draft_one_in(draft, 3)) return draft->tiling;
  draft->tiling =
      draw_order(draft, rank, 1 + draft_draw(draft, rank < 3 ? rank : 2U + draft_one_in(draft, 4)));
  for (uint32_t i = 0; i < draft->tiling.tile_count; i++) draft->tiling.tiles[i] = draw_tile(draft);
  draft->tiling_rank = rank;
  return draft->tiling;
}

ValueId draft_pack(Draft *draft, ValueId source, const Tiling *tiling) {
  Type plain = draft_type(draft, source);
  bool padded = draft_one_in(draft, 5);
  for (uint32_t i = 0; i < tiling->tile_count; i++)
    padded |= !draft_divides(draft, tiling->tiles[i], plain.dims[tiling->tiled_dims[i]]);
  Op op = op_blank(OP_PACK, op_packed_type(&draft->ir, draft_type_id(draft, source), tiling));
  op.tiling = *tiling;
  return draft_add(draft, &op, 1 + padded,
                   (ValueId[]){source, padded ? draft_scalar(draft, plain.element) : NO_VALUE});
}

static ValueId add_unpack(Draft *draft, ValueId source, const Tiling *tiling, TypeId plain) {
  Op op = op_blank(OP_UNPACK, plain);
  op.tiling = *tiling;
  return draft_add(draft, &op, 1, &source);
}

ValueId draft_unpacked(Draft *draft, TypeId type) {
  uint32_t rank = type_at(&draft->ir, type)->rank;
  if (!rank) return draft_argument(draft, type);
  Tiling tiling = draw_tiling(draft, rank);
  ValueId packed = draft_argument(draft, op_packed_type(&draft->ir, type, &tiling));
  return add_unpack(draft, packed, &tiling, type);
}

Piece step_pack(Draft *draft, Piece source) {
  uint32_t rank = draft_type(draft, source.value).rank;
  if (!rank) return step_broadcast(draft, source);
  Tiling tiling = draw_tiling(draft, rank);
  return (Piece){draft_pack(draft, source.value, &tiling), .packed = true, .tiling = tiling,
                 .plain = draft_type_id(draft, source.value)};
}

/* Reads the last dimensions of any tensor as tiles. */
static Tiling imagine_tiling(Draft *draft, const Type *packed) {
  uint32_t count = 1 + draft_draw(draft, packed->rank / 2), rank = packed->rank - count;
  draft->tiling = draw_order(draft, rank, count), draft->tiling_rank = rank;
  memcpy(draft->tiling.tiles, packed->dims + rank, count * sizeof *packed->dims);
  return draft->tiling;
}

Piece step_unpack(Draft *draft, Piece source) {
  Ir *ir = &draft->ir;
  Type packed = draft_type(draft, source.value), plain = packed;
  if (packed.rank < 2) return step_pack(draft, source);
  Tiling tiling = source.packed ? source.tiling : imagine_tiling(draft, &packed);
  plain.rank -= tiling.tile_count;
  if (source.packed && !draft_one_in(draft, 4)) {
    memcpy(plain.dims, type_at(ir, source.plain)->dims, sizeof plain.dims);
  } else {
    for (uint32_t i = 0; i < plain.rank; i++) plain.dims[tiling.outer_dims[i]] = packed.dims[i];
    for (uint32_t i = 0; i < tiling.tile_count; i++) {
      SizeId *dim = &plain.dims[tiling.tiled_dims[i]], tile = tiling.tiles[i];
      *dim = size_mul(ir, *dim, tile);
      if (draft_one_in(draft, 2))
        *dim = size_sub(ir, *dim, draft_amount(draft, 0, size_sub(ir, tile, draft_number(draft, 1))));
    }
  }
  return (Piece){.value = add_unpack(draft, source.value, &tiling, draft_intern(draft, &plain))};
}

static SizeId draw_margin(Draft *draft, uint32_t odds) {
  return draft_one_in(draft, odds) ? draft_amount(draft, 0, draft_number(draft, 3)) : draft_number(draft, 0);
}

/* A larger type, in which the draft's window has room for `part`. */
static TypeId surround(Draft *draft, Type part, bool strided) {
  Ir *ir = &draft->ir;
  Window *window = &draft->window;
  *window = (Window){0}, draft->window_rank = part.rank;
  for (uint32_t dim = 0; dim < part.rank; dim++) {
    window->offsets[dim] = draw_margin(draft, 3), window->sizes[dim] = part.dims[dim];
    window->strides[dim] = draft_number(draft, 1 + (strided && draft_one_in(draft, 2)));
    SizeId end = size_add(ir, window->offsets[dim], size_mul(ir, part.dims[dim], window->strides[dim]));
    part.dims[dim] = size_add(ir, end, draw_margin(draft, 2));
  }
  return draft_intern(draft, &part);
}

Piece step_pad(Draft *draft, Piece source) {
  Type type = draft_type(draft, source.value);
  if (!type.rank) return step_broadcast(draft, source);
  Op op = op_blank(OP_PAD, surround(draft, type, false));
  memcpy(op.low, draft->window.offsets, sizeof op.low);
  return (Piece){.value =
                     draft_add(draft, &op, 2, (ValueId[]){source.value, draft_scalar(draft, type.element)})};
}

static Window draw_window(Draft *draft, const Type *whole) {
  Ir *ir = &draft->ir;
  if (draft->window_rank == whole->rank && draft_one_in(draft, 3)) return draft->window;
  Window window = {0};
  SizeId one = draft_number(draft, 1);
  for (uint32_t dim = 0; dim < whole->rank; dim++) {
    enum { WHOLE, HEAD, ANY, ALSO_WHOLE, TAIL, ONE, STRIDED, COUNT };
    uint32_t kind = draft_draw(draft, COUNT);
    SizeId extent = whole->dims[dim], offset = draft_number(draft, 0), stride = one;
    if (kind == ANY || kind >= TAIL) offset = draft_amount(draft, 0, size_sub(ir, extent, one));
    if (kind == STRIDED) stride = draft_amount(draft, 2, draft_number(draft, 3));
    SizeId room = size_ceildiv(ir, size_sub(ir, extent, offset), stride);
    window.offsets[dim] = offset, window.strides[dim] = stride;
    window.sizes[dim] = kind == ONE ? one : room;
    if (kind == HEAD || kind == ANY || kind == STRIDED) window.sizes[dim] = draft_amount(draft, 1, room);
  }
  draft->window_rank = whole->rank;
  return draft->window = window;
}

static TypeId window_type(Draft *draft, const Type *whole, const Window *window) {
  Type part = {.element = whole->element};
  for (uint32_t dim = 0; dim < whole->rank; dim++)
    if (!size_is(&draft->ir, window->sizes[dim], 1) || !draft_one_in(draft, 2))
      part.dims[part.rank++] = window->sizes[dim];
  return draft_intern(draft, &part);
}

static ValueId add_slice(Draft *draft, ValueId source, const Window *window, TypeId type) {
  Op op = op_blank(OP_SLICE, type);
  op.window = *window;
  return draft_add(draft, &op, 1, &source);
}

Piece step_slice(Draft *draft, Piece source) {
  Type whole = draft_type(draft, source.value);
  if (!whole.rank) return step_broadcast(draft, source);
  Window window = draw_window(draft, &whole);
  return (Piece){.value = add_slice(draft, source.value, &window, window_type(draft, &whole, &window))};
}

Piece step_insert(Draft *draft, Piece source) {
  Type type = draft_type(draft, source.value);
  if (!type.rank) return step_broadcast(draft, source);
  bool is_base = draft_one_in(draft, 2);
  Op op = op_blank(OP_INSERT, is_base ? draft_type_id(draft, source.value)
                                      : surround(draft, type, draft_one_in(draft, 5)));
  op.window = is_base ? draw_window(draft, &type) : draft->window;
  Op empty = op_blank(OP_EMPTY, op.type);
  ValueId operands[] = {source.value, source.value};
  if (is_base)
    operands[0] = draft_like(draft, window_type(draft, &type, &op.window));
  else
    operands[1] = draft_one_in(draft, 4) ? draft_add(draft, &empty, 0, NULL) : draft_like(draft, op.type);
  return (Piece){.value = draft_add(draft, &op, 2, operands)};
}

/* A stretch along one dimension, from `offset`, which moves to its end. */
static Window stretch(Draft *draft, Type *type, uint32_t along, SizeId *offset, SizeId size) {
  Window window = {0};
  type->dims[along] = size;
  for (uint32_t dim = 0; dim < type->rank; dim++) {
    window.offsets[dim] = dim == along ? *offset : draft_number(draft, 0);
    window.sizes[dim] = type->dims[dim], window.strides[dim] = draft_number(draft, 1);
  }
  *offset = size_add(&draft->ir, *offset, size);
  return window;
}

static ValueId add_stretch(Draft *draft, ValueId source, uint32_t along, SizeId *offset) {
  Type type = draft_type(draft, source);
  if (draft_least(draft, size_sub(&draft->ir, type.dims[along], *offset)) < 1)
    *offset = draft_number(draft, 0);
  SizeId size = draft_amount(draft, 1, size_sub(&draft->ir, type.dims[along], *offset));
  Window window = stretch(draft, &type, along, offset, size);
  return add_slice(draft, source, &window, draft_intern(draft, &type));
}

/* Overwrites the source stretch by stretch, with new values or with what was there. */
Piece step_reassemble(Draft *draft, Piece source) {
  Type whole = draft_type(draft, source.value);
  if (!whole.rank) return step_broadcast(draft, source);
  uint32_t along = draft_draw(draft, whole.rank), count = 2 + draft_one_in(draft, 3);
  SizeId offset = draft_number(draft, 0);
  ValueId base = source.value;
  for (uint32_t i = 0; i < count && draft_least(draft, size_sub(&draft->ir, whole.dims[along], offset)) > 0;
       i++) {
    Type part = whole;
    SizeId room = size_sub(&draft->ir, whole.dims[along], offset);
    SizeId size = i + 1 < count || draft_one_in(draft, 4) ? draft_amount(draft, 1, room) : room;
    Op op = op_blank(OP_INSERT, draft_type_id(draft, source.value));
    op.window = stretch(draft, &part, along, &offset, size);
    TypeId type = draft_intern(draft, &part);
    ValueId piece =
        draft_one_in(draft, 4) ? add_slice(draft, source.value, &op.window, type) : draft_like(draft, type);
    base = draft_add(draft, &op, 2, (ValueId[]){piece, base});
  }
  return (Piece){.value = base};
}

Piece step_concat(Draft *draft, Piece source) {
  Type type = draft_type(draft, source.value);
  if (!type.rank) return step_broadcast(draft, source);
  uint32_t along = draft_draw(draft, type.rank), count = 2 + draft_one_in(draft, 3),
           own = draft_draw(draft, count);
  bool of_slices = draft_one_in(draft, 4) && !draft->has_empties;
  SizeId total = draft_number(draft, 0), offset = total;
  ValueId pieces[3];
  for (uint32_t i = 0; i < count; i++) {
    Type other = type;
    if (!of_slices && i != own && draft_one_in(draft, 2)) other.dims[along] = draft_extent(draft);
    pieces[i] = of_slices  ? add_stretch(draft, source.value, along, &offset)
                : i == own ? source.value
                           : draft_like(draft, draft_intern(draft, &other));
    total = size_add(&draft->ir, total, draft_type(draft, pieces[i]).dims[along]);
  }
  type.dims[along] = total;
  Op op = op_blank(OP_CONCAT, draft_intern(draft, &type));
  op.dim = along;
  return (Piece){.value = draft_add(draft, &op, count, pieces)};
}

static SizeId draw_factor(Draft *draft, SizeId size) {
  for (int64_t factor = 2 + draft_draw(draft, 5); factor > 1; factor--)
    if (draft_divides(draft, draft_number(draft, factor), size)) return draft_number(draft, factor);
  return draft_number(draft, 1);
}

Piece step_reshape(Draft *draft, Piece source) {
  Ir *ir = &draft->ir;
  Type from = draft_type(draft, source.value), to = {.element = from.element};
  if (!from.rank) return step_broadcast(draft, source);
  bool collapses = from.rank > 1 && draft_one_in(draft, 2);
  uint32_t chosen = collapses + draft_draw(draft, from.rank - collapses);
  for (uint32_t dim = 0; dim < from.rank; dim++) {
    SizeId size = from.dims[dim];
    if ((dim != chosen && !draft_one_in(draft, 5)) || (collapses && !dim)) {
      to.dims[to.rank++] = size;
    } else if (collapses) {
      to.dims[to.rank - 1] = size_mul(ir, to.dims[to.rank - 1], size);
    } else {
      SizeId factor = draw_factor(draft, size);
      bool first = draft_one_in(draft, 3);
      to.dims[to.rank + !first] = factor, to.dims[to.rank + first] = size_floordiv(ir, size, factor);
      to.rank += 2;
    }
  }
  return (Piece){.value = draft_convert(draft, OP_RESHAPE, source.value, draft_intern(draft, &to))};
}

/* Makes static the sizes that are the same in every sizing, or else forgets one. */
Piece step_cast(Draft *draft, Piece source) {
  Type type = draft_type(draft, source.value);
  for (uint32_t dim = 0; dim < type.rank; dim++) {
    int64_t least = draft_least(draft, type.dims[dim]);
    if (size_is_static(&draft->ir, type.dims[dim])) {
      if (draft_one_in(draft, 3)) type.dims[dim] = draft_index(draft, (int64_t[]){least, least, least});
    } else if (draft_divides(draft, type.dims[dim], draft_number(draft, least))) {
      type.dims[dim] = draft_number(draft, least);
    }
  }
  return (Piece){.value = draft_convert(draft, OP_CAST, source.value, draft_intern(draft, &type))};
}
