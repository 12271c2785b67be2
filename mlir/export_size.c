/* Sizes as index arithmetic. The linear parts are affine ops, whose bounds MLIR's analyses can see. */
#include "mlir/exporter.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>

/* An affine op under construction. Its dimensions stand for the parts that are not linear. */
typedef struct {
  Exporter *exporter;
  Vec(SizeId) dims;
  Vec(MlirAffineExpr) results;
} Affine;

static bool is_linear(const Ir *ir, const Size *size) {
  switch (size->kind) {
  case SIZE_ADD: return true;
  case SIZE_MUL: return size_is_static(ir, size->left) || size_is_static(ir, size->right);
  case SIZE_FLOORDIV:
  case SIZE_CEILDIV: return size_is_static(ir, size->right);
  default: return false;
  }
}

static MlirAffineExpr expression(Affine *affine, SizeId id) {
  const Size *size = size_at(affine->exporter->ir, id);
  if (size->kind == SIZE_CONSTANT) return mlirAffineConstantExprGet(affine->exporter->context, size->value);
  if (is_linear(affine->exporter->ir, size)) {
    MlirAffineExpr left = expression(affine, size->left), right = expression(affine, size->right);
    return (size->kind == SIZE_ADD        ? mlirAffineAddExprGet
            : size->kind == SIZE_MUL      ? mlirAffineMulExprGet
            : size->kind == SIZE_FLOORDIV ? mlirAffineFloorDivExprGet
                                          : mlirAffineCeilDivExprGet)(left, right);
  }
  size_t position = 0;
  while (position < affine->dims.count && !SAME(affine->dims.at[position], id)) position++;
  if (position == affine->dims.count) vec_push(&affine->dims, id);
  return mlirAffineDimExprGet(affine->exporter->context, (intptr_t)position);
}

/* A minimum of minimums is one op with many results. */
static void add_results(Affine *affine, SizeId id, SizeKind kind) {
  const Size *size = size_at(affine->exporter->ir, id);
  if (size->kind == kind && (kind == SIZE_MIN || kind == SIZE_MAX_OF)) {
    add_results(affine, size->left, kind);
    add_results(affine, size->right, kind);
  } else {
    vec_push(&affine->results, expression(affine, id));
  }
}

static Build begin_affine(Exporter *exporter, SizeId id) {
  SizeKind kind = size_at(exporter->ir, id)->kind;
  Affine affine = {.exporter = exporter};
  add_results(&affine, id, kind);
  Build build = build_begin(exporter, kind == SIZE_MIN      ? "affine.min"
                                      : kind == SIZE_MAX_OF ? "affine.max"
                                                            : "affine.apply");
  vec_each (dim, &affine.dims) build_operand(&build, exporter_size(exporter, *dim));
  MlirAffineMap map = mlirAffineMapGet(exporter->context, (intptr_t)affine.dims.count, 0,
                                       (intptr_t)affine.results.count, affine.results.at);
  build_attribute(&build, "map", mlirAffineMapAttrGet(map));
  vec_free(&affine.dims);
  vec_free(&affine.results);
  return build;
}

static Build begin_size(Exporter *exporter, SizeId id) {
  const Size *size = size_at(exporter->ir, id);
  if (size->kind == SIZE_MIN || size->kind == SIZE_MAX_OF || is_linear(exporter->ir, size))
    return begin_affine(exporter, id);
  bool is_dim = size->kind == SIZE_DIM;
  Build build = build_begin(exporter, is_dim                        ? "tensor.dim"
                                      : size->kind == SIZE_MUL      ? "arith.muli"
                                      : size->kind == SIZE_FLOORDIV ? "arith.floordivsi"
                                                                    : "arith.ceildivsi");
  build_operand(&build,
                is_dim ? exporter->import->inputs.at[size->input] : exporter_size(exporter, size->left));
  build_operand(&build,
                exporter_size(exporter, is_dim ? size_constant(exporter->ir, size->value) : size->right));
  return build;
}

MlirValue exporter_size(Exporter *exporter, SizeId id) {
  const Size *size = size_at(exporter->ir, id);
  if (size->kind == SIZE_CONSTANT)
    return exporter_scalar(exporter, scalar_from_signed(ELEMENT_INDEX, size->value));
  if (size->kind == SIZE_INDEX) return exporter->import->inputs.at[size->input];
  MlirValue value = *exporter_memo(exporter, &id, sizeof id);
  if (value.ptr) return value;
  Build build = begin_size(exporter, id);
  value = build_finish(&build, mlirIndexTypeGet(exporter->context));
  vec_push(&exporter->helpers, api_definition(value));
  *exporter_memo(exporter, &id, sizeof id) = value;
  return value;
}
