#include "ir/tiling.h"

void tiling_open(Ir *ir, const Op *op, Box *corner, PermutationId *permutation) {
  bool packs = op->kind == OP_PACK;
  const Tiling *tiling = &op->tiling;
  Shape plain = shape_of(ir, packs ? op->operands[0] : op->type),
        packed = shape_of(ir, packs ? op->type : op->operands[0]);
  uint32_t outer_places[IR_MAX_RANK] = {0}, places[IR_MAX_RANK] = {0}, order[IR_MAX_RANK];
  for (uint32_t place = 0; place < plain.rank; place++) outer_places[tiling->outer_dims[place]] = place;
  box_start(ir, packs ? OP_PAD : OP_SLICE, type_at(ir, op->type)->element, &plain, corner);
  Shape factors = {0};
  for (uint32_t dim = 0; dim < plain.rank; dim++) {
    uint32_t outer = factors.rank++;
    places[outer] = outer_places[dim];
    factors.dims[outer] = plain.dims[dim];
    for (uint32_t i = 0; i < tiling->tile_count; i++) {
      if (tiling->tiled_dims[i] != dim) continue;
      SizeId tile =
          size_is_static(ir, packed.dims[plain.rank + i]) ? packed.dims[plain.rank + i] : tiling->tiles[i];
      SizeId count = packed.dims[outer_places[dim]];
      if (packs && !size_is_static(ir, count)) count = size_ceildiv(ir, plain.dims[dim], tile);
      factors.dims[outer] = count;
      places[factors.rank] = plain.rank + i;
      factors.dims[factors.rank++] = tile;
      corner->whole.dims[dim] = size_mul(ir, count, tile);
    }
  }
  order_by_keys(places, factors.rank, order);
  *permutation = permutation_of(ir, &factors, order);
}

/* The padded tensor's factors. Each dimension of the corner is a run of them. */
typedef struct {
  Box *corner;
  Shape factors;
  uint32_t dims[IR_MAX_RANK], places[IR_MAX_RANK];
} Factoring;

static bool split_factor(void *owner, uint32_t factor, SizeId inner) {
  Factoring *form = owner;
  DUPLICATE_AT(form->dims, factor, form->factors.rank);
  DUPLICATE_AT(form->factors.dims, factor, form->factors.rank);
  form->factors.rank++;
  form->factors.dims[factor + 1] = inner;
  return size_divide_exactly(form->corner->ir, form->factors.dims[factor], inner,
                             &form->factors.dims[factor]);
}

static bool is_rounded_up(Ir *ir, SizeId size, SizeId tile, SizeId whole) {
  return SAME(size_mul(ir, size_ceildiv(ir, size, tile), tile), whole);
}

/* Looks among the factors of `product` for the count of tiles by which `size` was padded to `whole`. */
static bool find_tile(Ir *ir, SizeId size, SizeId whole, SizeId product, SizeId *tile) {
  const Size *factor = size_at(ir, product);
  if (factor->kind == SIZE_MUL)
    return find_tile(ir, size, whole, factor->left, tile) || find_tile(ir, size, whole, factor->right, tile);
  return factor->kind == SIZE_CEILDIV && size_divide_exactly(ir, whole, product, tile) &&
         is_rounded_up(ir, size, *tile, whole);
}

/* A permutation has merged a count with its tile if they stay neighbours, but a dynamic size still shows
 * both. */
static void split_dynamic_tiles(Factoring *form) {
  const Box *corner = form->corner;
  for (uint32_t dim = corner->whole.rank; dim-- && form->factors.rank < IR_MAX_RANK;) {
    SizeId whole = corner->whole.dims[dim], tile;
    if (box_cuts(corner, dim) && find_tile(corner->ir, corner->spans[0][dim].size, whole, whole, &tile))
      split_factor(form, dim, tile);
  }
}

static bool continues_dim(const Factoring *form, uint32_t factor) {
  return factor && factor < form->factors.rank && form->dims[factor] == form->dims[factor - 1];
}

/* Makes the last factor of a dimension a dimension of its own. */
static bool detach(Factoring *form, uint32_t factor) {
  if (continues_dim(form, factor + 1) ||
      !box_split(form->corner, form->dims[factor], form->factors.dims[factor]))
    return false;
  for (uint32_t i = factor; i < form->factors.rank; i++) form->dims[i]++;
  return true;
}

static bool is_tile(const Factoring *form, uint32_t factor) {
  return continues_dim(form, factor) ||
         (box_cuts(form->corner, form->dims[factor]) && !continues_dim(form, factor + 1));
}

static uint32_t first_tile_place(const Factoring *form) {
  uint32_t first = form->factors.rank;
  for (uint32_t i = 0; i < form->factors.rank; i++)
    if (is_tile(form, i) && form->places[i] < first) first = form->places[i];
  return first;
}

/* A tiled dimension has two factors, and all tiles come after all counts of tiles. */
static bool separate_tiles(Factoring *form) {
  for (uint32_t i = form->factors.rank; i-- > 1;) {
    bool too_many = continues_dim(form, i) && continues_dim(form, i - 1);
    if (too_many && !detach(form, i)) return false;
  }
  for (;;) {
    uint32_t first = first_tile_place(form), late = IR_NONE, earliest = 0;
    for (uint32_t i = 0; i < form->factors.rank; i++) {
      if (continues_dim(form, i) && form->places[i - 1] > first) late = i;
      if (form->places[i] == first) earliest = i;
    }
    if (late == IR_NONE) return true;
    if (!detach(form, late) && !(continues_dim(form, earliest) && detach(form, earliest))) return false;
  }
}

static void describe_tiling(const Factoring *form, const uint32_t *order, Tiling *tiling) {
  uint32_t first = first_tile_place(form), outer_count = 0;
  for (uint32_t place = 0; place < form->factors.rank; place++) {
    uint32_t factor = order[place];
    if (!continues_dim(form, factor)) tiling->outer_dims[outer_count++] = form->dims[factor];
    if (place < first || size_is(form->corner->ir, form->factors.dims[factor], 1)) continue;
    tiling->tiled_dims[tiling->tile_count] = form->dims[factor];
    tiling->tiles[tiling->tile_count++] = form->factors.dims[factor];
  }
}

/* Only a tiled dimension may be padded, by less than a tile, and a tile must not be empty. */
static bool tiles_explain_cuts(const Box *corner, const Tiling *tiling) {
  uint32_t tiled = 0;
  for (uint32_t i = 0; i < tiling->tile_count; i++) {
    uint32_t dim = tiling->tiled_dims[i];
    tiled |= 1U << dim;
    if (!is_rounded_up(corner->ir, corner->spans[0][dim].size, tiling->tiles[i], corner->whole.dims[dim]))
      return false;
    if (!size_is_static(corner->ir, tiling->tiles[i]) && !box_cuts(corner, dim)) return false;
  }
  for (uint32_t dim = 0; dim < corner->whole.rank; dim++)
    if (box_cuts(corner, dim) && !(tiled >> dim & 1)) return false;
  return true;
}

bool tiling_close(Box *corner, PermutationId permutation, OpId *op) {
  Ir *ir = corner->ir;
  Factoring form = {.corner = corner, .factors = corner->whole};
  uint32_t order[IR_MAX_RANK];
  for (uint32_t dim = 0; dim < IR_MAX_RANK; dim++) form.dims[dim] = dim;
  if (!box_is_corner(corner)) return false;
  split_dynamic_tiles(&form);
  if (!permutation_fit(ir, permutation, form.factors, split_factor, &form, order)) return false;
  for (uint32_t place = 0; place < form.factors.rank; place++) form.places[order[place]] = place;
  if (!separate_tiles(&form)) return false;

  Op pack = op_blank(OP_PACK, (TypeId){0});
  describe_tiling(&form, order, &pack.tiling);
  Shape plain = box_shape(corner, 0);
  if (!pack.tiling.tile_count || plain.rank + pack.tiling.tile_count > IR_MAX_RANK) return false;
  if (!tiles_explain_cuts(corner, &pack.tiling)) return false;
  TypeId plain_type = shape_type(ir, corner->element, &plain),
         packed_type = op_packed_type(ir, plain_type, &pack.tiling);
  bool packs = corner->kind == OP_PAD;
  pack.kind = packs ? OP_PACK : OP_UNPACK;
  pack.type = packs ? packed_type : plain_type;
  op_add_operand(&pack, packs ? plain_type : packed_type);
  if (packs && !box_is_trivial(corner)) op_add_operand(&pack, type_scalar(ir, corner->element));
  *op = op_intern(ir, &pack);
  return true;
}

OpId tiling_transpose(Ir *ir, Element element, const Permutation *permutation) {
  Shape result = permutation_result(permutation);
  Op op = op_blank(OP_GENERIC, shape_type(ir, element, &result));
  op_add_operand(&op, shape_type(ir, element, &permutation->source));
  uint32_t loops[IR_MAX_RANK] = {0};
  for (uint32_t loop = 0; loop < result.rank; loop++) {
    op.generic.extents[loop] = result.dims[loop];
    loops[permutation->order[loop]] = loop;
  }
  op.generic.loop_count = result.rank;
  op.generic.maps[0] = map_of_loops(ir, result.rank, loops);
  op.generic.output_count = 1;
  op.generic.outputs[0] = (Output){op.type, map_identity(ir, result.rank), IR_NONE};
  BodyBuilder body = {0};
  uint8_t read = body_add_source(&body, SCALAR_OPERAND, element, 0);
  body_finish(ir, &body, &read, 1, &op.generic.body);
  return op_intern(ir, &op);
}
