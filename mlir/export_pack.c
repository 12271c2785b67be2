/* Pack and unpack, as linalg's ops or lowered to pad, reshape, transpose and slice. */
#include "mlir/exporter.h"

typedef struct {
  Tiling tiling;
  TypeId plain, packed;
} Packing;

static void keep_static(const Ir *ir, SizeId *a, SizeId *b) {
  if (size_is_static(ir, *a))
    *b = *a;
  else if (size_is_static(ir, *b))
    *a = *b;
}

/* The verifier wants a tile to be static exactly where the packed tensor's inner size is. */
static Packing reconcile(Ir *ir, const Tiling *tiling, TypeId plain, TypeId packed) {
  Packing packing = {.tiling = *tiling, .plain = plain};
  Type given = *type_at(ir, packed);
  uint32_t rank = type_at(ir, plain)->rank;
  for (uint32_t i = 0; i < tiling->tile_count; i++)
    keep_static(ir, &packing.tiling.tiles[i], &given.dims[rank + i]);
  Type expected = *type_at(ir, op_packed_type(ir, plain, &packing.tiling));
  for (uint32_t i = 0; i < rank; i++)
    if (!size_is_static(ir, expected.dims[i])) expected.dims[i] = given.dims[i];
  packing.packed = type_tensor(ir, expected.element, expected.rank, expected.dims);
  return packing;
}

static bool tiles_divide(Ir *ir, const Packing *packing) {
  SizeId quotient;
  for (uint32_t i = 0; i < packing->tiling.tile_count; i++)
    if (!size_divide_exactly(ir, type_at(ir, packing->plain)->dims[packing->tiling.tiled_dims[i]],
                             packing->tiling.tiles[i], &quotient))
      return false;
  return true;
}

/* Returns the number of dynamic tiles. */
static int32_t add_tiling(Build *build, const Tiling *tiling, uint32_t rank) {
  int64_t dims[IR_MAX_RANK];
  bool permutes = false;
  for (uint32_t i = 0; i < rank; i++) permutes |= (dims[i] = tiling->outer_dims[i]) != i;
  if (permutes) build_integers(build, "outer_dims_perm", dims, rank);
  for (uint32_t i = 0; i < tiling->tile_count; i++) dims[i] = tiling->tiled_dims[i];
  build_integers(build, "inner_dims_pos", dims, tiling->tile_count);
  exporter_statics(build->exporter, tiling->tiles, tiling->tile_count, dims);
  return build_mixed(build, "static_inner_tiles", tiling->tiles, dims, tiling->tile_count);
}

/* The steps between the plain and the packed tensor. `split` has each tile right after its dimension. */
typedef struct {
  TypeId padded, split;
  int64_t packed_to_split[IR_MAX_RANK], split_to_packed[IR_MAX_RANK];
} Lowering;

static Lowering lowering_of(Ir *ir, const Packing *packing) {
  const Tiling *tiling = &packing->tiling;
  const Type *packed = type_at(ir, packing->packed);
  Type padded = *type_at(ir, packing->plain), split = *packed;
  Lowering lowering = {0};
  uint32_t count = 0;
  for (uint32_t dim = 0; dim < padded.rank; dim++) {
    SizeId size = size_constant(ir, 1);
    for (uint32_t i = 0; i < packed->rank; i++) {
      if ((i < padded.rank ? tiling->outer_dims[i] : tiling->tiled_dims[i - padded.rank]) != dim) continue;
      size = size_mul(ir, size, split.dims[count] = packed->dims[i]);
      lowering.packed_to_split[i] = count;
      lowering.split_to_packed[count++] = i;
    }
    padded.dims[dim] = size;
  }
  lowering.padded = type_tensor(ir, padded.element, padded.rank, padded.dims);
  lowering.split = type_tensor(ir, split.element, split.rank, split.dims);
  return lowering;
}

static MlirValue transpose(Exporter *exporter, MlirValue source, TypeId from, MlirValue destination,
                           const int64_t *permutation) {
  Build build = build_begin(exporter, "linalg.transpose");
  build_operand(&build, exporter_cast(exporter, source, exporter_type(exporter, from)));
  build_operand(&build, destination);
  build_integers(&build, "permutation", permutation, type_at(exporter->ir, from)->rank);
  return build_finish_named(&build, mlirValueGetType(destination));
}

static Op step(OpKind kind, TypeId from, TypeId to) {
  Op op = op_blank(kind, to);
  op_add_operand(&op, from);
  return op;
}

static MlirValue lowered_pack(Exporter *exporter, const Packing *packing, MlirValue source,
                              MlirValue padding) {
  Lowering lowering = lowering_of(exporter->ir, packing);
  if (padding.ptr && !tiles_divide(exporter->ir, packing)) {
    Op pad = step(OP_PAD, packing->plain, lowering.padded);
    for (uint32_t i = 0; i < IR_MAX_RANK; i++) pad.low[i] = size_constant(exporter->ir, 0);
    source = export_pad(exporter, &pad, (MlirValue[]){source, padding});
  }
  Op reshape = step(OP_RESHAPE, lowering.padded, lowering.split);
  source = export_reshape(exporter, &reshape, &source);
  return transpose(exporter, source, lowering.split, exporter_destination(exporter, packing->packed),
                   lowering.packed_to_split);
}

static MlirValue lowered_unpack(Exporter *exporter, const Packing *packing, MlirValue source) {
  Lowering lowering = lowering_of(exporter->ir, packing);
  source = transpose(exporter, source, packing->packed, exporter_empty(exporter, lowering.split),
                     lowering.split_to_packed);
  Op reshape = step(OP_RESHAPE, lowering.split, lowering.padded),
     slice = step(OP_SLICE, lowering.padded, packing->plain);
  source = export_reshape(exporter, &reshape, &source);
  if (SAME(lowering.padded, packing->plain)) return source;
  const Type *plain = type_at(exporter->ir, packing->plain);
  for (uint32_t i = 0; i < plain->rank; i++) {
    slice.window.offsets[i] = size_constant(exporter->ir, 0);
    slice.window.sizes[i] = plain->dims[i];
    slice.window.strides[i] = size_constant(exporter->ir, 1);
  }
  return export_slice(exporter, &slice, &source);
}

/* In MLIR a partial tile with no padding value is undefined behaviour, not just undefined padding. */
static MlirValue any_padding(Exporter *exporter, const Op *op, const Packing *packing) {
  const Origin *origin = exporter->subject.origin;
  bool as_written =
      origin && origin->imported.at != IR_NONE && op == op_at(exporter->ir, origin->imported) &&
      type_dynamic_count(exporter->ir, packing->plain) + type_dynamic_count(exporter->ir, packing->packed) &&
      mlirTypeEqual(mlirValueGetType(api_operand(origin->op, 0)), exporter_type(exporter, packing->plain)) &&
      mlirTypeEqual(mlirValueGetType(api_result(origin->op, 0)), exporter_type(exporter, packing->packed));
  /* Without one, MLIR's verifier divides by the number of dynamic tiles, even if that is 0. */
  bool has_no_tiles = type_dynamic_count(exporter->ir, packing->packed) &&
                      size_is(exporter->ir, type_element_count(exporter->ir, packing->packed), 0);
  if (as_written || (tiles_divide(exporter->ir, packing) && !has_no_tiles)) return API_NO_VALUE;
  Element element = type_at(exporter->ir, op->type)->element;
  if (element < ELEMENT_FOREIGN) return exporter_scalar(exporter, (Scalar){element, 0});
  mlirContextGetOrLoadDialect(exporter->context, api_string("ub"));
  Build build = build_begin(exporter, "ub.poison");
  return build_finish(&build, exporter_element(exporter, element));
}

MlirValue export_pack(Exporter *exporter, const Op *op, const MlirValue *operands) {
  Packing packing = reconcile(exporter->ir, &op->tiling, op->operands[0], op->type);
  MlirValue source = exporter_cast(exporter, operands[0], exporter_type(exporter, packing.plain));
  MlirValue padding = op->operand_count > 1 ? operands[1] : any_padding(exporter, op, &packing);
  if (exporter->options.lower_packs) return lowered_pack(exporter, &packing, source, padding);
  Build build = build_begin(exporter, "linalg.pack");
  build_operand(&build, source);
  build_operand(&build, exporter_destination(exporter, packing.packed));
  if (padding.ptr) build_operand(&build, padding);
  int32_t tile_count = add_tiling(&build, &packing.tiling, type_at(exporter->ir, packing.plain)->rank);
  build_segments(&build, (int32_t[]){1, 1, padding.ptr != NULL, tile_count}, 4);
  return build_finish(&build, exporter_type(exporter, packing.packed));
}

MlirValue export_unpack(Exporter *exporter, const Op *op, const MlirValue *operands) {
  Packing packing = reconcile(exporter->ir, &op->tiling, op->type, op->operands[0]);
  MlirValue source =
      exporter_fit(exporter, operands[0], op->operands[0], type_at(exporter->ir, packing.packed)->dims);
  if (exporter->options.lower_packs) return lowered_unpack(exporter, &packing, source);
  Build build = build_begin(exporter, "linalg.unpack");
  build_operand(&build, source);
  build_operand(&build, exporter_destination(exporter, packing.plain));
  add_tiling(&build, &packing.tiling, type_at(exporter->ir, packing.plain)->rank);
  return build_finish(&build, exporter_type(exporter, packing.plain));
}
