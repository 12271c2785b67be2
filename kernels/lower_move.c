/* Ops that only move elements become volumes that are copied or filled. The volumes of one op are disjoint,
 * so threads can share each of them without waiting for one another. */
#include "kernels/lower.h"

/* Where a volume lies in a buffer. A scalar has no strides; with no buffer, the source is `Mover.bits`. */
typedef struct {
  uint32_t buffer;
  Amount offset, strides[FLAT_MAX_LOOPS];
} Place;

typedef struct {
  uint32_t rank;
  Amount starts[FLAT_MAX_LOOPS], extents[FLAT_MAX_LOOPS];
} Volume;

typedef struct {
  Ir *ir;
  Lowering *lowering;
  Element element;
  uint64_t bits;
} Mover;

/* Elements move as integers, which keeps every bit of a NaN. */
static Mover mover_of(Ir *ir, TypeId type, Lowering *lowering) {
  static const Element BY_BYTES[] = {
      [1] = ELEMENT_I8, [2] = ELEMENT_I16, [4] = ELEMENT_I32, [8] = ELEMENT_I64};
  return (Mover){
      .ir = ir, .lowering = lowering, .element = BY_BYTES[element_bytes(type_at(ir, type)->element)]};
}

static Volume volume_of_sizes(const Ir *ir, uint32_t rank, const SizeId *sizes) {
  Volume volume = {.rank = rank};
  for (uint32_t dim = 0; dim < rank; dim++) volume.extents[dim] = amount_of(ir, sizes[dim]);
  return volume;
}

static Volume volume_of(const Ir *ir, TypeId type) {
  return volume_of_sizes(ir, type_at(ir, type)->rank, type_at(ir, type)->dims);
}

static Place dense_place(Ir *ir, uint32_t buffer, const Volume *volume) {
  Place place = {.buffer = buffer};
  lower_strides(ir, volume->rank, volume->extents, place.strides);
  return place;
}

static Place moved(Ir *ir, Place place, uint32_t rank, const Amount *starts) {
  for (uint32_t dim = 0; dim < rank; dim++)
    place.offset = amount_add(ir, place.offset, amount_mul(ir, starts[dim], place.strides[dim]));
  return place;
}

static void add_place(const Mover *mover, FlatNest *nest, const Volume *volume, const Place *place) {
  Stream *stream = flat_add_stream(nest, place->buffer, mover->element);
  stream->offset = moved(mover->ir, *place, volume->rank, volume->starts).offset;
  for (uint32_t dim = 0; dim < volume->rank; dim++) stream->strides[dim] = place->strides[dim];
}

static void move_volume(const Mover *mover, const Volume *volume, const Place *from, const Place *to) {
  FlatNest *nest = lowering_add_nest(mover->lowering);
  for (uint32_t dim = 0; dim < volume->rank; dim++) flat_add_loop(nest, volume->extents[dim]);
  nest->output_count = 1;
  add_place(mover, nest, volume, to);
  if (from->buffer != IR_NONE) add_place(mover, nest, volume, from);
  nest->step = from->buffer != IR_NONE
                   ? formula_of_stream(mover->ir, nest, 1)
                   : formula_of_constant(mover->ir, (Scalar){mover->element, mover->bits});
  lowering_close_nest(mover->ir, mover->lowering);
}

/* Moves all of `whole` but `hole`: what lies before and after the hole in each dimension in turn. */
static void move_around(const Mover *mover, Volume whole, const Volume *hole, const Place *from,
                        const Place *to) {
  for (uint32_t dim = 0; dim < whole.rank; dim++) {
    Amount extent = whole.extents[dim], end = amount_add(mover->ir, hole->starts[dim], hole->extents[dim]);
    whole.extents[dim] = hole->starts[dim];
    move_volume(mover, &whole, from, to);
    whole.starts[dim] = end;
    whole.extents[dim] = amount_sub(mover->ir, extent, end);
    move_volume(mover, &whole, from, to);
    whole.starts[dim] = hole->starts[dim];
    whole.extents[dim] = hole->extents[dim];
  }
}

void lower_copy(Ir *ir, TypeId type, uint32_t from, uint32_t to, Lowering *lowering) {
  Mover mover = mover_of(ir, type, lowering);
  Volume volume = volume_of(ir, type);
  Place source = dense_place(ir, from, &volume), target = dense_place(ir, to, &volume);
  move_volume(&mover, &volume, &source, &target);
}

static Place window_place(Ir *ir, uint32_t buffer, TypeId type, const Window *window) {
  Volume whole = volume_of(ir, type), corner = volume_of_sizes(ir, whole.rank, window->offsets);
  Place place = moved(ir, dense_place(ir, buffer, &whole), whole.rank, corner.extents);
  for (uint32_t dim = 0; dim < whole.rank; dim++)
    place.strides[dim] = amount_mul(ir, place.strides[dim], amount_of(ir, window->strides[dim]));
  return place;
}

Amount lower_window_offset(Ir *ir, TypeId type, const Window *window) {
  return window_place(ir, 0, type, window).offset;
}

static void lower_slice(const Mover *mover, const Op *op) {
  Volume volume = volume_of_sizes(mover->ir, type_at(mover->ir, op->operands[0])->rank, op->window.sizes);
  Place from = window_place(mover->ir, 0, op->operands[0], &op->window),
        to = dense_place(mover->ir, 1, &volume);
  move_volume(mover, &volume, &from, &to);
}

static void lower_insert(const Mover *mover, const Op *op) {
  Ir *ir = mover->ir;
  Volume whole = volume_of(ir, op->type), volume = volume_of_sizes(ir, whole.rank, op->window.sizes),
         hole = volume;
  Place source = dense_place(ir, 0, &volume), base = dense_place(ir, 1, &whole),
        result = dense_place(ir, 2, &whole);
  bool is_solid = true;
  for (uint32_t dim = 0; dim < whole.rank; dim++) {
    hole.starts[dim] = amount_of(ir, op->window.offsets[dim]);
    /* An empty window may lie anywhere, and the volumes around it would then leave the buffer. */
    is_solid &= size_is(ir, op->window.strides[dim], 1) && !volume.extents[dim].is_dynamic &&
                volume.extents[dim].value;
  }
  if (is_solid)
    move_around(mover, whole, &hole, &base, &result);
  else
    move_volume(mover, &whole, &base, &result);
  vec_each (nest, &mover->lowering->nests) nest->copies_base = true;
  Place window = window_place(ir, 2, op->type, &op->window);
  move_volume(mover, &volume, &source, &window);
  vec_each (nest, &mover->lowering->nests) nest->is_unshared = !is_solid;
}

static void lower_pad(const Mover *mover, const Op *op) {
  Ir *ir = mover->ir;
  Volume whole = volume_of(ir, op->type), volume = volume_of(ir, op->operands[0]), hole = volume;
  for (uint32_t dim = 0; dim < whole.rank; dim++) hole.starts[dim] = amount_of(ir, op->low[dim]);
  Place source = dense_place(ir, 0, &volume), result = dense_place(ir, 2, &whole);
  Place inside = moved(ir, result, whole.rank, hole.starts);
  move_volume(mover, &volume, &source, &inside);
  move_around(mover, whole, &hole, &(Place){.buffer = 1}, &result);
}

static void lower_concat(const Mover *mover, const Op *op) {
  Ir *ir = mover->ir;
  Volume whole = volume_of(ir, op->type);
  Place to = dense_place(ir, op->operand_count, &whole);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Volume volume = volume_of(ir, op->operands[i]);
    Place from = dense_place(ir, i, &volume);
    move_volume(mover, &volume, &from, &to);
    to.offset = amount_add(ir, to.offset, amount_mul(ir, volume.extents[op->dim], to.strides[op->dim]));
  }
}

/* Both sides of a pack or an unpack, over the dimensions of the packed one. */
typedef struct {
  const Tiling *tiling;
  const Type *plain_type;
  uint32_t outer_loops[IR_MAX_RANK]; /* for each dimension of the plain side */
  Place from, to, padding;
  bool is_pack;
} Packing;

/* Splits the volume at the last tile of each tiled dimension from number `tile` on, if that one is partial.
 */
static void move_tiles(const Mover *mover, const Packing *packing, Volume volume, uint32_t tile) {
  Ir *ir = mover->ir;
  const Tiling *tiling = packing->tiling;
  if (tile == tiling->tile_count) return move_volume(mover, &volume, &packing->from, &packing->to);
  uint32_t dim = tiling->tiled_dims[tile], outer = packing->outer_loops[dim],
           inner = packing->plain_type->rank + tile;
  SizeId size = packing->plain_type->dims[dim];
  Amount width = amount_of(ir, tiling->tiles[tile]), tiles = volume.extents[outer];
  Amount full = amount_of(ir, size_floordiv(ir, size, tiling->tiles[tile]));
  Amount rest = amount_sub(ir, amount_of(ir, size), amount_mul(ir, full, width));
  volume.extents[outer] = full;
  if (!amount_is(full, 0)) move_tiles(mover, packing, volume, tile + 1);
  if (amount_is(rest, 0)) return;
  volume.starts[outer] = full;
  volume.extents[outer] = amount_sub(ir, tiles, full);
  if (!packing->is_pack)
    volume.extents[outer] = amount_of(ir, size_min(ir, amount_size(ir, rest), size_constant(ir, 1)));
  volume.extents[inner] = rest;
  move_tiles(mover, packing, volume, tile + 1);
  volume.starts[inner] = rest;
  volume.extents[inner] = amount_sub(ir, width, rest);
  if (packing->is_pack) move_volume(mover, &volume, &packing->padding, &packing->to);
}

/* Undefined padding becomes zeros: whatever was there before could be denormal, which is slow. */
static void lower_packing(const Mover *mover, const Op *op) {
  Ir *ir = mover->ir;
  bool is_pack = op->kind == OP_PACK;
  TypeId plain_type = is_pack ? op->operands[0] : op->type;
  Volume plain_volume = volume_of(ir, plain_type),
         volume = volume_of(ir, is_pack ? op->type : op->operands[0]);
  Place dense = dense_place(ir, is_pack ? 0 : 1, &plain_volume), plain = dense;
  Place packed = dense_place(ir, is_pack ? op->operand_count : 0, &volume);
  Packing packing = {.tiling = &op->tiling,
                     .plain_type = type_at(ir, plain_type),
                     .padding = {.buffer = op->operand_count > 1 ? 1 : IR_NONE},
                     .is_pack = is_pack};
  for (uint32_t loop = 0; loop < plain_volume.rank; loop++) {
    packing.outer_loops[op->tiling.outer_dims[loop]] = loop;
    plain.strides[loop] = dense.strides[op->tiling.outer_dims[loop]];
  }
  for (uint32_t tile = 0; tile < op->tiling.tile_count; tile++) {
    uint32_t dim = op->tiling.tiled_dims[tile];
    plain.strides[plain_volume.rank + tile] = dense.strides[dim];
    plain.strides[packing.outer_loops[dim]] =
        amount_mul(ir, dense.strides[dim], amount_of(ir, op->tiling.tiles[tile]));
  }
  packing.from = is_pack ? plain : packed;
  packing.to = is_pack ? packed : plain;
  move_tiles(mover, &packing, volume, 0);
}

static void lower_fill(Mover *mover, const Op *op) {
  Volume volume = volume_of(mover->ir, op->type);
  Place to = dense_place(mover->ir, op->operand_count, &volume);
  mover->bits = op->bits;
  move_volume(mover, &volume, &(Place){.buffer = op->kind == OP_FILL ? 0 : IR_NONE}, &to);
}

void lower_move(Ir *ir, const Op *op, Lowering *lowering) {
  Mover mover = mover_of(ir, op->type, lowering);
  switch (op->kind) {
  case OP_SPLAT:
  case OP_FILL: lower_fill(&mover, op); break;
  case OP_PACK:
  case OP_UNPACK: lower_packing(&mover, op); break;
  case OP_SLICE: lower_slice(&mover, op); break;
  case OP_INSERT: lower_insert(&mover, op); break;
  case OP_PAD: lower_pad(&mover, op); break;
  case OP_CONCAT: lower_concat(&mover, op); break;
  case OP_RESHAPE:
  case OP_CAST: lower_copy(ir, op->type, 0, 1, lowering); break;
  default: break;
  }
}
