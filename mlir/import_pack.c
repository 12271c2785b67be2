/* The linalg ops that are not loop nests: pack, unpack and softmax. */
#include "mlir/importer.h"

/* A tile must agree with the packed tensor's inner size, which may be the more static of the two. */
static bool read_tiling(Import *import, MlirOperation op, uint32_t next, const Type *packed, Tiling *tiling) {
  int64_t tiled[IR_MAX_RANK], outer[IR_MAX_RANK];
  tiling->tile_count = api_integers(op, "inner_dims_pos", tiled, IR_MAX_RANK);
  bool permutes = api_integers(op, "outer_dims_perm", outer, IR_MAX_RANK);
  uint32_t rank = packed->rank - tiling->tile_count;
  for (uint32_t i = 0; i < rank; i++) tiling->outer_dims[i] = permutes ? (uint32_t)outer[i] : i;
  if (!importer_mixed_sizes(import, op, "static_inner_tiles", &next, tiling->tiles)) return false;
  for (uint32_t i = 0; i < tiling->tile_count; i++) {
    tiling->tiled_dims[i] = (uint32_t)tiled[i];
    if (!importer_agree(import, &tiling->tiles[i], packed->dims[rank + i])) return false;
    if (size_at_most(import->ir, tiling->tiles[i], size_constant(import->ir, 0)))
      return importer_refute(import, "a tile size is not positive");
  }
  return true;
}

static bool agree_in_shape(Import *import, Type *type, const Type *other) {
  for (uint32_t i = 0; i < type->rank; i++)
    if (!importer_agree(import, &type->dims[i], other->dims[i])) return false;
  return true;
}

static bool define_into(Import *import, MlirOperation source, Op op, const Type *type,
                        const ValueId *operands, uint32_t count) {
  if (!importer_result_type(import, mlirValueGetType(api_result(source, 0)), type->dims, &op.type))
    return false;
  importer_define(import, source, op, operands, count);
  importer_keep_destinations(import, source, 1);
  return true;
}

bool import_pack(Import *import, MlirOperation op) {
  bool pads = mlirDenseI32ArrayGetElement(api_attribute(op, "operandSegmentSizes"), 2);
  ValueId operands[2] = {importer_value(import, api_operand(op, 0))};
  if (pads) operands[1] = importer_value(import, api_operand(op, 2));
  const Type *destination = importer_type(import, api_operand(op, 1));
  Op pack = op_blank(OP_PACK, (TypeId){0});
  if (!read_tiling(import, op, 2 + pads, destination, &pack.tiling)) return false;
  Type packed =
      *type_at(import->ir, op_packed_type(import->ir, importer_type_id(import, operands[0]), &pack.tiling));
  return agree_in_shape(import, &packed, destination) &&
         define_into(import, op, pack, &packed, operands, 1 + pads);
}

bool import_unpack(Import *import, MlirOperation op) {
  Ir *ir = import->ir;
  ValueId source = importer_value(import, api_operand(op, 0));
  const Type *packed = importer_type(import, api_operand(op, 0));
  Type result = *importer_type(import, api_operand(op, 1));
  Op unpack = op_blank(OP_UNPACK, (TypeId){0});
  if (!read_tiling(import, op, 2, packed, &unpack.tiling)) return false;
  uint32_t tiled = 0;
  for (uint32_t i = 0; i < unpack.tiling.tile_count; i++) tiled |= 1U << unpack.tiling.tiled_dims[i];
  for (uint32_t i = 0; i < result.rank; i++) {
    uint32_t dim = unpack.tiling.outer_dims[i];
    SizeId size = packed->dims[i];
    if (tiled >> dim & 1) continue;
    if (!importer_agree(import, &size, result.dims[dim])) return false;
    result.dims[dim] = size;
  }
  Type expected = *type_at(
      ir, op_packed_type(ir, type_tensor(ir, result.element, result.rank, result.dims), &unpack.tiling));
  return agree_in_shape(import, &expected, packed) && define_into(import, op, unpack, &result, &source, 1);
}

bool import_softmax(Import *import, MlirOperation op) {
  ValueId source = importer_value(import, api_operand(op, 0));
  Type type = *importer_type(import, api_operand(op, 0));
  const Type *destination = importer_type(import, api_operand(op, 1));
  MlirType declared = mlirValueGetType(api_result(op, 0));
  if (!element_is_float(type.element) || destination->element != type.element || api_result_count(op) != 1 ||
      !mlirTypeEqual(declared, mlirValueGetType(api_operand(op, 1))))
    return importer_refuse(import, "its element types are not supported");
  Op softmax = op_blank(OP_SOFTMAX, (TypeId){0});
  softmax.dim = (uint32_t)api_integer(op, "dimension");
  return agree_in_shape(import, &type, destination) && define_into(import, op, softmax, &type, &source, 1);
}
