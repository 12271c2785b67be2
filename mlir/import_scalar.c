/* Scalar ops outside any loop nest: sizes where possible, otherwise constants, otherwise scalar code. */
#include "base/memory.h"
#include "mlir/importer.h"
#include "mlir/symbols.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <string.h>

static bool operand_size(Import *import, MlirOperation op, size_t i, SizeId *size) {
  return importer_size(import, api_operand(op, i), size);
}

static SizeId remainder_of(Ir *ir, SizeId a, SizeId b) {
  return size_sub(ir, a, size_mul(ir, size_floordiv(ir, a, b), b));
}

static bool affine_size(Import *import, MlirOperation op, intptr_t dim_count, MlirAffineExpr expr,
                        SizeId *size) {
  Ir *ir = import->ir;
  if (mlirAffineExprIsADim(expr))
    return operand_size(import, op, (size_t)mlirAffineDimExprGetPosition(expr), size);
  if (mlirAffineExprIsASymbol(expr))
    return operand_size(import, op, (size_t)(dim_count + mlirAffineSymbolExprGetPosition(expr)), size);
  if (mlirAffineExprIsAConstant(expr)) {
    *size = size_constant(ir, mlirAffineConstantExprGetValue(expr));
    return true;
  }
  SizeId left, right;
  if (!affine_size(import, op, dim_count, mlirAffineBinaryOpExprGetLHS(expr), &left) ||
      !affine_size(import, op, dim_count, mlirAffineBinaryOpExprGetRHS(expr), &right))
    return false;
  bool divides = !mlirAffineExprIsAAdd(expr) && !mlirAffineExprIsAMul(expr);
  if (divides && size_at_most(ir, right, size_constant(ir, 0))) return false;
  *size = (mlirAffineExprIsAAdd(expr)        ? size_add
           : mlirAffineExprIsAMul(expr)      ? size_mul
           : mlirAffineExprIsAFloorDiv(expr) ? size_floordiv
           : mlirAffineExprIsACeilDiv(expr)  ? size_ceildiv
                                             : remainder_of)(ir, left, right);
  return true;
}

static bool affine_op_size(Import *import, MlirOperation op, SizeId *size) {
  MlirAffineMap map = mlirAffineMapAttrGetValue(api_attribute(op, "map"));
  for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); i++) {
    SizeId part;
    if (!affine_size(import, op, mlirAffineMapGetNumDims(map), mlirAffineMapGetResult(map, i), &part))
      return false;
    *size = !i ? part : (api_is(op, "affine.min") ? size_min : size_max)(import->ir, *size, part);
  }
  return mlirAffineMapGetNumResults(map) > 0;
}

static bool dim_size(Import *import, MlirOperation op, SizeId *size) {
  const Type *type = importer_type(import, api_operand(op, 0));
  Scalar dim;
  if (!importer_known_scalar(import, importer_value(import, api_operand(op, 1)), &dim) ||
      dim.bits >= type->rank)
    return false;
  *size = type->dims[dim.bits];
  return true;
}

enum { NEEDS_DIVISOR = 1, NEEDS_NO_SIGN = 2 };
static const struct {
  const char *name;
  SizeId (*apply)(Ir *ir, SizeId a, SizeId b);
  uint32_t needs;
} BINARY[] = {
    {"arith.addi", size_add, 0},
    {"arith.subi", size_sub, 0},
    {"arith.muli", size_mul, 0},
    {"arith.minsi", size_min, 0},
    {"arith.maxsi", size_max, 0},
    {"arith.minui", size_min, NEEDS_NO_SIGN},
    {"arith.maxui", size_max, NEEDS_NO_SIGN},
    {"arith.floordivsi", size_floordiv, NEEDS_DIVISOR},
    {"arith.ceildivsi", size_ceildiv, NEEDS_DIVISOR},
    {"arith.divsi", size_floordiv, NEEDS_DIVISOR | NEEDS_NO_SIGN},
    {"arith.divui", size_floordiv, NEEDS_DIVISOR | NEEDS_NO_SIGN},
    {"arith.ceildivui", size_ceildiv, NEEDS_DIVISOR | NEEDS_NO_SIGN},
    {"arith.remsi", remainder_of, NEEDS_DIVISOR | NEEDS_NO_SIGN},
    {"arith.remui", remainder_of, NEEDS_DIVISOR | NEEDS_NO_SIGN},
};

static bool binary_size(Import *import, MlirOperation op, SizeId *size) {
  Ir *ir = import->ir;
  SizeId left, right, zero = size_constant(ir, 0);
  for (size_t i = 0; i < COUNT_OF(BINARY); i++) {
    if (!api_is(op, BINARY[i].name)) continue;
    if (!operand_size(import, op, 0, &left) || !operand_size(import, op, 1, &right)) return false;
    if (BINARY[i].needs & NEEDS_DIVISOR && !size_at_most(ir, size_constant(ir, 1), right)) return false;
    if (BINARY[i].needs & NEEDS_NO_SIGN && !(size_at_most(ir, zero, left) && size_at_most(ir, zero, right)))
      return false;
    *size = BINARY[i].apply(ir, left, right);
    return true;
  }
  return false;
}

static bool is_wide(Import *import, MlirValue value) {
  Element element = importer_element(import, mlirValueGetType(value));
  return element == ELEMENT_INDEX || element == ELEMENT_I64;
}

/* Exporters from PyTorch do their size arithmetic in i64, which is as wide as an index. */
static bool result_size(Import *import, MlirOperation op, SizeId *size) {
  if (!is_wide(import, api_result(op, 0))) return false;
  if (api_is(op, "tensor.dim")) return dim_size(import, op, size);
  if (api_has_prefix(op, "affine.")) return affine_op_size(import, op, size);
  if (api_is_among(op, "arith.index_cast arith.index_castui "))
    return is_wide(import, api_operand(op, 0)) && operand_size(import, op, 0, size);
  if (!api_is(op, "tensor.rank")) return binary_size(import, op, size);
  *size = size_constant(import->ir, importer_type(import, api_operand(op, 0))->rank);
  return true;
}

static bool decide_comparison(Import *import, MlirOperation op, Scalar *result) {
  Ir *ir = import->ir;
  SizeId left, right;
  if (!api_is(op, "arith.cmpi") || !operand_size(import, op, 0, &left) ||
      !operand_size(import, op, 1, &right))
    return false;
  int64_t predicate = api_integer(op, "predicate");
  bool yes = false, no = false;
  if (predicate == CMPI_EQ || predicate == CMPI_NE)
    yes = SAME(left, right), no = size_differs(ir, left, right);
  if (predicate == CMPI_SLE || predicate == CMPI_SGT)
    yes = size_at_most(ir, left, right),
    no = size_at_most(ir, size_add(ir, right, size_constant(ir, 1)), left);
  if (predicate == CMPI_SGE || predicate == CMPI_SLT)
    yes = size_at_most(ir, right, left),
    no = size_at_most(ir, size_add(ir, left, size_constant(ir, 1)), right);
  bool negated = predicate == CMPI_NE || predicate == CMPI_SGT || predicate == CMPI_SLT;
  *result = (Scalar){ELEMENT_I1, yes != negated};
  return yes || no;
}

/* The math dialect is left alone: its results depend on the library that computes them. */
static bool evaluate(Import *import, MlirOperation op, Scalar *result) {
  Opcode opcode = 0;
  Scalar args[3];
  Element element = importer_element(import, mlirValueGetType(api_result(op, 0)));
  if (!api_has_prefix(op, "arith.") || !importer_opcode(import, op, &opcode) || element >= ELEMENT_FOREIGN ||
      api_attribute(op, "roundingmode").ptr)
    return false;
  for (uint32_t i = 0; i < api_operand_count(op); i++)
    if (!importer_known_scalar(import, importer_value(import, api_operand(op, i)), &args[i])) return false;
  uint32_t predicate =
      opcode == SCALAR_CMPF || opcode == SCALAR_CMPI ? (uint32_t)api_integer(op, "predicate") : 0;
  return scalar_evaluate(opcode, predicate, args, element, result);
}

static bool static_offset(const Ir *ir, const Type *type, const SizeId *position, int64_t *offset) {
  *offset = 0;
  for (uint32_t i = 0; i < type->rank; i++) {
    if (!size_is_static(ir, position[i]) || !size_is_static(ir, type->dims[i])) return false;
    int64_t at = size_at(ir, position[i])->value, size = size_at(ir, type->dims[i])->value;
    if (at < 0 || at >= size) return false;
    *offset = *offset * size + at;
  }
  return true;
}

static bool constant_element(Import *import, const Op *op, int64_t offset, ValueId *element) {
  Scalar scalar = {type_at(import->ir, op->type)->element, op->bits};
  if (op->kind == OP_CONSTANT) {
    const ConstantSource *source = &import->constants.at[op->number];
    size_t bytes = element_bytes(scalar.element);
    if (!source->data || ((size_t)offset + 1) * bytes > source->bytes) return false;
    memcpy(&scalar.bits, (const char *)source->data + (size_t)offset * bytes, bytes);
  }
  *element = importer_add_scalar(import, scalar);
  return true;
}

bool importer_known_element(Import *import, ValueId tensor, int64_t offset, ValueId *element) {
  const Program *program = import->program;
  const Op *op = program_op(program, import->ir, tensor);
  for (; op->kind == OP_INSERT; op = program_op(program, import->ir, tensor)) {
    int64_t written = 0;
    if (type_at(import->ir, op->operands[0])->rank ||
        !static_offset(import->ir, type_at(import->ir, op->type), op->window.offsets, &written))
      return false;
    tensor = program_operand(program, tensor, written != offset);
    if (written == offset) offset = 0;
  }
  if (op->kind == OP_SPLAT || op->kind == OP_CONSTANT) return constant_element(import, op, offset, element);
  if (op->kind == OP_FILL) *element = program_operand(program, tensor, 0);
  return op->kind == OP_FILL;
}

static bool known_extract(Import *import, MlirOperation op, ValueId *id) {
  SizeId position[IR_MAX_RANK] = {0};
  int64_t offset = 0;
  for (uint32_t i = 1; i < api_operand_count(op); i++)
    if (!operand_size(import, op, i, &position[i - 1])) return false;
  return static_offset(import->ir, importer_type(import, api_operand(op, 0)), position, &offset) &&
         importer_known_element(import, importer_value(import, api_operand(op, 0)), offset, id);
}

static bool simplify(Import *import, MlirOperation op, ValueId *id) {
  Scalar scalar;
  if (api_is(op, "tensor.extract")) return known_extract(import, op, id);
  if (evaluate(import, op, &scalar) || decide_comparison(import, op, &scalar)) {
    *id = importer_add_scalar(import, scalar);
    return true;
  }
  if (!api_is(op, "arith.select") ||
      !importer_known_scalar(import, importer_value(import, api_operand(op, 0)), &scalar))
    return false;
  *id = importer_value(import, api_operand(op, scalar.bits ? 1 : 2));
  return true;
}

/* Affine loops and accesses accept an index only if it is computed in certain ways. */
static bool feeds_affine_ops(MlirValue value, uint32_t *budget) {
  api_each_use (use, value) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    bool passes_on =
        api_is_among(user, "affine.apply affine.min affine.max arith.* ") && api_result_count(user) == 1;
    if (!passes_on && api_has_prefix(user, "affine.")) return true;
    if (passes_on && (!*budget || (--*budget, feeds_affine_ops(api_result(user, 0), budget)))) return true;
  }
  return false;
}

bool import_scalar(Import *import, MlirOperation op) {
  MlirValue result = api_result(op, 0);
  bool is_index = mlirTypeIsAIndex(mlirValueGetType(result));
  uint32_t budget = 256;
  if (is_index && !import->executable && !symbols_is_function(mlirOperationGetParentOperation(op)) &&
      feeds_affine_ops(result, &budget))
    return importer_refuse(import, "affine ops use it");
  ValueId id = NO_VALUE;
  if (simplify(import, op, &id)) return importer_bind(import, result, id);
  SizeId size = {0};
  bool is_size = result_size(import, op, &size);
  if (is_size && is_index) return importer_bind(import, result, importer_add_size(import, size));
  if (is_size && size_is_static(import->ir, size))
    return importer_bind(
        import, result,
        importer_add_scalar(import, scalar_from_signed(ELEMENT_I64, size_at(import->ir, size)->value)));
  /* Only inputs can be symbols, so an index that is no size must come from an opaque op. */
  if (is_index && !import->executable) return importer_refuse(import, "it computes an index from data");
  if (!importer_add_scalar_code(import, op, &id)) return false;
  if (is_size) import->sizes.at[id.at] = size.at;
  return importer_bind(import, result, id);
}
