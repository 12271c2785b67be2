#include "mlir/nest.h"

#include "base/memory.h"
#include "mlir/constant.h"
#include "mlir/flags.h"
#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>

static const char TOO_LONG[] = "its body is too long";

Nest *nest_new(Import *import) {
  Nest *nest = NEW(Nest, 1);
  nest->import = import;
  nest->op.kind = OP_GENERIC;
  return nest;
}

bool nest_add_operand(Nest *nest, ValueId value, MapId map) {
  if (nest->op.operand_count == IR_MAX_OPERANDS)
    return importer_refuse(nest->import, "it has too many operands");
  nest->operands[nest->op.operand_count] = value;
  nest->op.generic.maps[nest->op.operand_count++] = map;
  return true;
}

bool nest_bind(Nest *nest, MlirValue value, uint8_t instruction) {
  if (nest->local_count == NEST_MAX_LOCALS) return importer_refuse(nest->import, TOO_LONG);
  nest->locals[nest->local_count] = value;
  nest->local_instructions[nest->local_count++] = instruction;
  return true;
}

static Element element_of(const Nest *nest, MlirValue value) {
  return importer_element(nest->import, mlirValueGetType(value));
}

/* Makes the value an operand that no loop indexes. */
static bool capture(Nest *nest, ValueId value, uint32_t *operand) {
  MapId map = map_identity(nest->import->ir, 0);
  for (*operand = 0; *operand < nest->op.operand_count; ++*operand)
    if (SAME(nest->operands[*operand], value) && SAME(nest->op.generic.maps[*operand], map)) return true;
  return nest_add_operand(nest, value, map);
}

static bool read_outside(Nest *nest, ValueId value, uint8_t *instruction) {
  Scalar scalar;
  uint32_t operand = 0;
  if (importer_known_scalar(nest->import, value, &scalar))
    *instruction = body_add_constant(&nest->builder, scalar);
  else if (capture(nest, value, &operand))
    *instruction = body_add_source(&nest->builder, SCALAR_OPERAND, scalar.element, operand);
  else
    return false;
  return true;
}

static bool find_local(const Nest *nest, MlirValue value, uint8_t *instruction) {
  for (uint32_t i = nest->local_count; i--;) {
    *instruction = nest->local_instructions[i];
    if (mlirValueEqual(nest->locals[i], value)) return true;
  }
  return false;
}

bool nest_read(Nest *nest, MlirValue value, uint8_t *instruction) {
  if (find_local(nest, value, instruction)) return true;
  if (mlirTypeIsAShaped(mlirValueGetType(value)))
    return importer_refuse(nest->import, "its body works on whole tensors or vectors");
  return importer_accepts_value(nest->import, value) &&
         read_outside(nest, importer_value(nest->import, value), instruction);
}

static bool read_args(Nest *nest, MlirOperation op, uint32_t first, Instruction *instruction) {
  for (uint32_t i = first; i < api_operand_count(op); i++)
    if (!nest_read(nest, api_operand(op, i), &instruction->args[instruction->arg_count++])) return false;
  return true;
}

bool importer_opcode(MlirOperation op, Opcode *opcode) {
  for (*opcode = 0; *opcode < (Opcode)SCALAR_OP_COUNT; ++*opcode)
    if (api_is(op, scalar_info(*opcode)->name)) return true;
  *opcode = SCALAR_BITCAST;
  return api_is(op, "tensor.bitcast");
}

static bool add_arithmetic(Nest *nest, MlirOperation op, uint8_t *number) {
  Opcode opcode = 0;
  if (!importer_opcode(op, &opcode) || api_attribute(op, "roundingmode").ptr)
    return importer_refuse(nest->import, "it uses a scalar op that packsat does not know");
  Instruction instruction = {
      .opcode = opcode, .element = element_of(nest, api_result(op, 0)), .flags = flags_read(op)};
  if (opcode == SCALAR_CMPF || opcode == SCALAR_CMPI)
    instruction.predicate = (uint8_t)api_integer(op, "predicate");
  if (!read_args(nest, op, 0, &instruction)) return false;
  bool foreign = instruction.element >= ELEMENT_FOREIGN;
  for (uint32_t i = 0; i < instruction.arg_count; i++)
    foreign |= nest->builder.body.at[instruction.args[i]].element >= ELEMENT_FOREIGN;
  if (foreign && opcode != SCALAR_SELECT)
    return importer_refuse(nest->import, "it computes with an unsupported element type");
  *number = body_add(&nest->builder, instruction);
  return true;
}

static bool add_constant(Nest *nest, MlirOperation op, uint8_t *number) {
  Scalar scalar = {element_of(nest, api_result(op, 0)), 0};
  if (scalar.element >= ELEMENT_FOREIGN || mlirTypeIsAShaped(mlirValueGetType(api_result(op, 0))) ||
      !constant_uniform_bits(api_attribute(op, "value"), scalar.element, &scalar.bits))
    return importer_refuse(nest->import, "its body has a constant of an unsupported type");
  *number = body_add_constant(&nest->builder, scalar);
  return true;
}

static bool outside_tensor(Nest *nest, MlirValue tensor, ValueId *id) {
  uint8_t local = 0;
  if (find_local(nest, tensor, &local))
    return importer_refuse(nest->import, "its body works on whole tensors or vectors");
  if (!importer_accepts_value(nest->import, tensor)) return false;
  *id = importer_value(nest->import, tensor);
  return true;
}

static bool add_extract(Nest *nest, MlirOperation op, uint8_t *number) {
  Instruction instruction = {.opcode = SCALAR_EXTRACT, .element = element_of(nest, api_result(op, 0))};
  ValueId tensor = NO_VALUE;
  if (!outside_tensor(nest, api_operand(op, 0), &tensor) || !capture(nest, tensor, &instruction.source) ||
      !read_args(nest, op, 1, &instruction))
    return false;
  *number = body_add(&nest->builder, instruction);
  return true;
}

static bool add_dim(Nest *nest, MlirOperation op, uint8_t *number) {
  ValueId tensor = NO_VALUE;
  if (!outside_tensor(nest, api_operand(op, 0), &tensor) || !nest_read(nest, api_operand(op, 1), number))
    return false;
  const Instruction *dim = &nest->builder.body.at[*number];
  const Type *type = importer_type(nest->import, api_operand(op, 0));
  if (dim->opcode != SCALAR_CONSTANT || dim->bits >= type->rank)
    return importer_refuse(nest->import, "it asks for an unknown dimension");
  return read_outside(nest, importer_add_size(nest->import, type->dims[dim->bits]), number);
}

static bool add_affine_expr(Nest *nest, MlirOperation op, intptr_t dim_count, MlirAffineExpr expr,
                            uint8_t *number) {
  BodyBuilder *builder = &nest->builder;
  if (mlirAffineExprIsADim(expr))
    return nest_read(nest, api_operand(op, (size_t)mlirAffineDimExprGetPosition(expr)), number);
  if (mlirAffineExprIsASymbol(expr))
    return nest_read(nest, api_operand(op, (size_t)(dim_count + mlirAffineSymbolExprGetPosition(expr))),
                     number);
  if (mlirAffineExprIsAConstant(expr)) {
    *number =
        body_add_constant(builder, scalar_from_signed(ELEMENT_INDEX, mlirAffineConstantExprGetValue(expr)));
    return true;
  }
  uint8_t left = 0, right = 0;
  if (!add_affine_expr(nest, op, dim_count, mlirAffineBinaryOpExprGetLHS(expr), &left) ||
      !add_affine_expr(nest, op, dim_count, mlirAffineBinaryOpExprGetRHS(expr), &right))
    return false;
  Opcode opcode = mlirAffineExprIsAAdd(expr)       ? SCALAR_ADDI
                  : mlirAffineExprIsAMul(expr)     ? SCALAR_MULI
                  : mlirAffineExprIsACeilDiv(expr) ? SCALAR_CEILDIVSI
                                                   : SCALAR_FLOORDIVSI;
  *number = body_add_binary(builder, opcode, left, right);
  if (mlirAffineExprIsAMod(expr))
    *number =
        body_add_binary(builder, SCALAR_SUBI, left, body_add_binary(builder, SCALAR_MULI, *number, right));
  return true;
}

static bool add_affine(Nest *nest, MlirOperation op, uint8_t *number) {
  MlirAffineMap map = mlirAffineMapAttrGetValue(api_attribute(op, "map"));
  for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); i++) {
    uint8_t part = 0;
    if (!add_affine_expr(nest, op, mlirAffineMapGetNumDims(map), mlirAffineMapGetResult(map, i), &part))
      return false;
    *number = !i ? part
                 : body_add_binary(&nest->builder, api_is(op, "affine.min") ? SCALAR_MINSI : SCALAR_MAXSI,
                                   *number, part);
  }
  return true;
}

static bool add_index(Nest *nest, MlirOperation op, uint8_t *number) {
  *number = body_add_source(&nest->builder, SCALAR_INDEX, ELEMENT_INDEX, (uint32_t)api_integer(op, "dim"));
  return true;
}

static bool add_assert(Nest *nest, MlirOperation op) {
  Import *import = nest->import;
  Instruction instruction = {
      .opcode = SCALAR_ASSERT, .element = ELEMENT_I1, .bits = import->assertions.count};
  if (!read_args(nest, op, 0, &instruction)) return false;
  vec_push(&import->assertions, (Assertion){api_attribute(op, "msg"), mlirOperationGetLocation(op)});
  body_add(&nest->builder, instruction);
  return true;
}

bool nest_add_op(Nest *nest, MlirOperation op) {
  if (api_is(op, "cf.assert")) return add_assert(nest, op);
  uint8_t number = 0;
  return (api_is(op, "arith.constant")                              ? add_constant
          : api_is(op, "linalg.index")                              ? add_index
          : api_is(op, "tensor.extract")                            ? add_extract
          : api_is(op, "tensor.dim")                                ? add_dim
          : api_is_among(op, "affine.apply affine.min affine.max ") ? add_affine
                                                                    : add_arithmetic)(nest, op, &number) &&
         nest_bind(nest, api_result(op, 0), number);
}

bool nest_add_region(Nest *nest, MlirBlock region, uint8_t *yields) {
  api_each_op (op, region) {
    if (!nest->import->executable && api_has_unknown_attributes(op))
      return importer_refuse(nest->import, "an op in its body has unknown attributes");
    if (mlirOperationGetNextInBlock(op).ptr) {
      if (!nest_add_op(nest, op)) return false;
      continue;
    }
    for (uint32_t i = 0; i < nest->op.generic.output_count; i++)
      if (!nest_read(nest, api_operand(op, i), &yields[i])) return false;
  }
  return true;
}

bool nest_finish_body(Nest *nest, const uint8_t *yields) {
  Generic *generic = &nest->op.generic;
  return body_finish(nest->import->ir, &nest->builder, yields, generic->output_count, &generic->body) ||
         importer_refuse(nest->import, TOO_LONG);
}
