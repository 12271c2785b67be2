/* Creating ops, and the small ones that others lean on: casts, constants and empty tensors. */
#include "mlir/constant.h"
#include "mlir/exporter.h"
#include <mlir-c/Dialect/Linalg.h>

MlirValue *exporter_memo(Exporter *exporter, const void *key, size_t bytes) {
  uint32_t id = intern(&exporter->memo_keys, key, bytes);
  if (id == exporter->memo.count) vec_push(&exporter->memo, API_NO_VALUE);
  return &exporter->memo.at[id];
}

Build build_begin(Exporter *exporter, const char *name) {
  return (Build){exporter, mlirOperationStateGet(api_string(name), exporter->subject.location)};
}

void build_operand(Build *build, MlirValue value) { mlirOperationStateAddOperands(&build->state, 1, &value); }

void build_attribute(Build *build, const char *name, MlirAttribute attribute) {
  MlirNamedAttribute named = {mlirIdentifierGet(build->exporter->context, api_string(name)), attribute};
  mlirOperationStateAddAttributes(&build->state, 1, &named);
}

void build_integers(Build *build, const char *name, const int64_t *values, uint32_t count) {
  build_attribute(build, name, mlirDenseI64ArrayGet(build->exporter->context, count, values));
}

void build_segments(Build *build, const int32_t *sizes, uint32_t count) {
  build_attribute(build, "operandSegmentSizes", mlirDenseI32ArrayGet(build->exporter->context, count, sizes));
}

static int32_t add_dynamic_sizes(Build *build, const SizeId *sizes, const int64_t *statics, uint32_t count) {
  int32_t added = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (statics[i] != API_DYNAMIC) continue;
    build_operand(build, exporter_size(build->exporter, sizes[i]));
    added++;
  }
  return added;
}

int32_t build_mixed(Build *build, const char *name, const SizeId *sizes, const int64_t *statics,
                    uint32_t count) {
  build_integers(build, name, statics, count);
  return add_dynamic_sizes(build, sizes, statics, count);
}

void build_region(Build *build, MlirBlock block) {
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, block);
  mlirOperationStateAddOwnedRegions(&build->state, 1, &region);
}

MlirOperation build_finish_in(Build *build, MlirType result, MlirBlock inside) {
  if (result.ptr) mlirOperationStateAddResults(&build->state, 1, &result);
  MlirOperation op = mlirOperationCreate(&build->state);
  if (inside.ptr)
    mlirBlockAppendOwnedOperation(inside, op);
  else
    mlirBlockInsertOwnedOperationBefore(build->exporter->import->block, build->exporter->before, op);
  return op;
}

MlirValue build_finish(Build *build, MlirType result) {
  return api_result(build_finish_in(build, result, (MlirBlock){NULL}), 0);
}

MlirValue build_finish_named(Build *build, MlirType result) {
  MlirRegion region = mlirRegionCreate();
  mlirOperationStateAddOwnedRegions(&build->state, 1, &region);
  MlirValue value = build_finish(build, result);
  mlirLinalgFillBuiltinNamedOpRegion(api_definition(value));
  return value;
}

MlirAttribute build_i64(const Exporter *exporter, int64_t value) {
  return mlirIntegerAttrGet(mlirIntegerTypeGet(exporter->context, 64), value);
}

static MlirValue finish_helper(Build *build, MlirType result) {
  MlirValue value = build_finish(build, result);
  vec_push(&build->exporter->helpers, api_definition(value));
  return value;
}

MlirType exporter_element(const Exporter *exporter, Element element) {
  if (element >= ELEMENT_FOREIGN) return exporter->import->foreign_elements.at[element - ELEMENT_FOREIGN];
  switch (element) {
  case ELEMENT_F16: return mlirF16TypeGet(exporter->context);
  case ELEMENT_BF16: return mlirBF16TypeGet(exporter->context);
  case ELEMENT_F32: return mlirF32TypeGet(exporter->context);
  case ELEMENT_F64: return mlirF64TypeGet(exporter->context);
  case ELEMENT_INDEX: return mlirIndexTypeGet(exporter->context);
  default: return mlirIntegerTypeGet(exporter->context, element_bits(element));
  }
}

MlirType exporter_tensor(const Exporter *exporter, Element element, const int64_t *shape, uint32_t rank) {
  return mlirRankedTensorTypeGet(rank, shape, exporter_element(exporter, element), mlirAttributeGetNull());
}

void exporter_statics(const Exporter *exporter, const SizeId *sizes, uint32_t count, int64_t *statics) {
  for (uint32_t i = 0; i < count; i++) {
    const Size *size = size_at(exporter->ir, sizes[i]);
    statics[i] = size->kind == SIZE_CONSTANT && size->value >= 0 ? size->value : API_DYNAMIC;
  }
}

MlirType exporter_type(const Exporter *exporter, TypeId id) {
  const Type *type = type_at(exporter->ir, id);
  int64_t shape[IR_MAX_RANK];
  exporter_statics(exporter, type->dims, type->rank, shape);
  return type->is_scalar ? exporter_element(exporter, type->element)
                         : exporter_tensor(exporter, type->element, shape, type->rank);
}

static MlirValue *cast_memo(Exporter *exporter, MlirValue value, MlirType type) {
  const void *key[] = {value.ptr, type.ptr};
  return exporter_memo(exporter, key, sizeof key);
}

MlirValue exporter_cast(Exporter *exporter, MlirValue value, MlirType type) {
  MlirType own = mlirValueGetType(value);
  if (mlirTypeEqual(own, type)) return value;
  if (cast_memo(exporter, value, type)->ptr) return *cast_memo(exporter, value, type);
  /* Code that can never run may disagree with itself. Its types must verify all the same. */
  int64_t from[IR_MAX_RANK], to[IR_MAX_RANK];
  api_shape(type, to);
  for (uint32_t i = 0, rank = api_shape(own, from); i < rank; i++)
    if (from[i] != to[i] && from[i] != API_DYNAMIC && to[i] != API_DYNAMIC) from[i] = API_DYNAMIC;
  Build build = build_begin(exporter, "tensor.cast");
  build_operand(&build, exporter_cast_to_shape(exporter, value, from));
  MlirValue cast = finish_helper(&build, type);
  *cast_memo(exporter, cast, own) = value;
  return *cast_memo(exporter, value, type) = cast;
}

MlirValue exporter_cast_to_shape(Exporter *exporter, MlirValue value, const int64_t *shape) {
  MlirType own = mlirValueGetType(value);
  return exporter_cast(exporter, value,
                       mlirRankedTensorTypeGet(mlirShapedTypeGetRank(own), shape,
                                               mlirShapedTypeGetElementType(own), mlirAttributeGetNull()));
}

MlirValue exporter_refine(Exporter *exporter, MlirValue value, TypeId id) {
  const Type *type = type_at(exporter->ir, id);
  if (!type->rank) return value;
  int64_t shape[IR_MAX_RANK] = {0}, own[IR_MAX_RANK] = {0};
  exporter_statics(exporter, type->dims, api_shape(mlirValueGetType(value), own), shape);
  for (uint32_t i = 0; i < type->rank; i++)
    if (shape[i] == API_DYNAMIC) shape[i] = own[i];
  return exporter_cast_to_shape(exporter, value, shape);
}

MlirValue exporter_reuse(Exporter *exporter, MlirValue constant) {
  MlirOperation op = api_definition(constant);
  if (exporter->before.ptr && mlirBlockEqual(mlirOperationGetBlock(op), exporter->import->block) &&
      !mlirOperationIsBeforeInBlock(op, exporter->before))
    mlirOperationMoveBefore(op, exporter->before);
  return constant;
}

MlirValue exporter_constant(Exporter *exporter, MlirAttribute attribute) {
  MlirValue known = *exporter_memo(exporter, &attribute, sizeof attribute);
  if (known.ptr) return exporter_reuse(exporter, known);
  Build build = build_begin(exporter, "arith.constant");
  build_attribute(&build, "value", attribute);
  MlirValue constant = finish_helper(&build, mlirAttributeGetType(attribute));
  *exporter_memo(exporter, &attribute, sizeof attribute) = constant;
  return constant;
}

MlirValue exporter_scalar(Exporter *exporter, Scalar scalar) {
  return exporter_constant(exporter, constant_uniform(exporter_element(exporter, scalar.element), scalar));
}

MlirValue exporter_empty(Exporter *exporter, TypeId id) {
  const Type *type = type_at(exporter->ir, id);
  int64_t shape[IR_MAX_RANK];
  exporter_statics(exporter, type->dims, type->rank, shape);
  Build build = build_begin(exporter, "tensor.empty");
  add_dynamic_sizes(&build, type->dims, shape, type->rank);
  return finish_helper(&build, exporter_type(exporter, id));
}

MlirValue exporter_destination(Exporter *exporter, TypeId type) {
  if (!exporter->subject.destination.ptr) return exporter_empty(exporter, type);
  return exporter_cast(exporter, exporter->subject.destination, exporter_type(exporter, type));
}
