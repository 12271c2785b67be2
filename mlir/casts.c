#include "mlir/context.h"

static bool is_plain(MlirOperation op, const char *name) {
  return api_is(op, name) && !api_has_unknown_attributes(op);
}

static bool have_one_shape(MlirValue a, MlirValue b) {
  MlirType first = mlirValueGetType(a), second = mlirValueGetType(b);
  if (!mlirTypeIsARankedTensor(first) || !mlirTypeIsARankedTensor(second)) return false;
  for (intptr_t dim = 0; dim < mlirShapedTypeGetRank(first); dim++)
    if (mlirShapedTypeGetDimSize(first, dim) != mlirShapedTypeGetDimSize(second, dim)) return false;
  return true;
}

static void shorten_bitcast(MlirOperation op) {
  MlirOperation before = api_definition(api_operand(op, 0));
  if (is_plain(before, "tensor.bitcast") && have_one_shape(api_operand(before, 0), api_operand(op, 0)))
    mlirOperationSetOperand(op, 0, api_operand(before, 0));
  if (mlirTypeEqual(mlirValueGetType(api_operand(op, 0)), mlirValueGetType(api_result(op, 0))))
    mlirValueReplaceAllUsesOfWith(api_result(op, 0), api_operand(op, 0));
}

static void extract_before_cast(MlirOperation extract) {
  MlirOperation cast = api_definition(api_operand(extract, 0));
  MlirValue element = api_result(extract, 0);
  if (!is_plain(cast, "arith.index_cast") || !mlirTypeIsAIndex(mlirValueGetType(element))) return;
  MlirOperation scalar_cast = mlirOperationClone(cast);
  mlirBlockInsertOwnedOperationAfter(mlirOperationGetBlock(extract), extract, scalar_cast);
  mlirValueSetType(api_result(scalar_cast, 0), mlirValueGetType(element));
  mlirValueReplaceAllUsesOfWith(element, api_result(scalar_cast, 0));
  mlirOperationSetOperand(scalar_cast, 0, element);
  mlirOperationSetOperand(extract, 0, api_operand(cast, 0));
  mlirValueSetType(element, mlirShapedTypeGetElementType(mlirValueGetType(api_operand(cast, 0))));
}

void module_fold_opaque_casts(Module *module) {
  OperationVec ops = {0}, casts = {0};
  api_collect(module->top, &ops);
  vec_each (op, &ops) {
    if (is_plain(*op, "tensor.bitcast")) shorten_bitcast(*op);
    if (is_plain(*op, "tensor.extract")) extract_before_cast(*op);
    if (is_plain(*op, "tensor.bitcast") || is_plain(*op, "arith.index_cast")) vec_push(&casts, *op);
  }
  while (casts.count) {
    MlirOperation op = vec_pop(&casts);
    if (!api_is_used(api_result(op, 0))) mlirOperationDestroy(op);
  }
  vec_free(&casts);
  vec_free(&ops);
}
