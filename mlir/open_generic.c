#include "mlir/open_generic.h"

#include "base/memory.h"
#include "mlir/constant.h"
#include "mlir/flags.h"
#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>

static const char TOO_LONG[] = "its body is too long";

OpenGeneric *open_generic_new(Import *import) {
  OpenGeneric *self = NEW(OpenGeneric, 1);
  self->import = import;
  self->op.kind = OP_GENERIC;
  return self;
}

bool open_generic_add_operand(OpenGeneric *self, ValueId value, MapId map) {
  if (self->op.operand_count == IR_MAX_OPERANDS)
    return importer_refuse(self->import, "it has too many operands");
  self->operands[self->op.operand_count] = value;
  self->op.generic.maps[self->op.operand_count++] = map;
  return true;
}

bool open_generic_bind(OpenGeneric *self, MlirValue value, uint8_t instruction) {
  if (self->local_count == OPEN_GENERIC_MAX_LOCALS) return importer_refuse(self->import, TOO_LONG);
  self->locals[self->local_count] = value;
  self->local_instructions[self->local_count++] = instruction;
  return true;
}

static Element element_of(const OpenGeneric *self, MlirValue value) {
  return importer_element(self->import, mlirValueGetType(value));
}

/* Makes the value an operand that no loop indexes. */
static bool capture(OpenGeneric *self, ValueId value, uint32_t *operand) {
  MapId map = map_identity(self->import->ir, 0);
  for (*operand = 0; *operand < self->op.operand_count; ++*operand)
    if (SAME(self->operands[*operand], value) && SAME(self->op.generic.maps[*operand], map)) return true;
  return open_generic_add_operand(self, value, map);
}

static bool read_outside(OpenGeneric *self, ValueId value, uint8_t *instruction) {
  Scalar scalar;
  uint32_t operand = 0;
  if (importer_known_scalar(self->import, value, &scalar))
    *instruction = body_add_constant(&self->builder, scalar);
  else if (capture(self, value, &operand))
    *instruction = body_add_source(&self->builder, SCALAR_OPERAND, scalar.element, operand);
  else
    return false;
  return true;
}

static bool find_local(const OpenGeneric *self, MlirValue value, uint8_t *instruction) {
  for (uint32_t i = self->local_count; i--;) {
    *instruction = self->local_instructions[i];
    if (mlirValueEqual(self->locals[i], value)) return true;
  }
  return false;
}

bool open_generic_read(OpenGeneric *self, MlirValue value, uint8_t *instruction) {
  if (find_local(self, value, instruction)) return true;
  if (mlirTypeIsAShaped(mlirValueGetType(value)))
    return importer_refuse(self->import, "its body works on whole tensors or vectors");
  return importer_accepts_value(self->import, value) &&
         read_outside(self, importer_value(self->import, value), instruction);
}

static bool read_args(OpenGeneric *self, MlirOperation op, uint32_t first, Instruction *instruction) {
  for (uint32_t i = first; i < api_operand_count(op); i++)
    if (!open_generic_read(self, api_operand(op, i), &instruction->args[instruction->arg_count++]))
      return false;
  return true;
}

static uint32_t find_opcode(MlirOperation op) {
  for (Opcode opcode = 0; opcode < (Opcode)SCALAR_OP_COUNT; opcode++)
    if (api_is(op, scalar_info(opcode)->name)) return opcode;
  return api_is(op, "tensor.bitcast") ? SCALAR_BITCAST : IR_NONE;
}

bool importer_opcode(Import *import, MlirOperation op, Opcode *opcode) {
  uint32_t number = 0;
  if (!address_find(&import->module->opcodes, mlirOperationGetName(op).ptr, &number))
    address_set(&import->module->opcodes, mlirOperationGetName(op).ptr, number = find_opcode(op));
  *opcode = number;
  return number != IR_NONE;
}

static bool add_arithmetic(OpenGeneric *self, MlirOperation op, uint8_t *number) {
  Opcode opcode = 0;
  if (!importer_opcode(self->import, op, &opcode) || api_attribute(op, "roundingmode").ptr)
    return importer_refuse(self->import, "it uses a scalar op that packsat does not know");
  Instruction instruction = {.opcode = opcode,
                             .element = element_of(self, api_result(op, 0)),
                             .flags = flags_read(self->import->module, op)};
  if (opcode == SCALAR_CMPF || opcode == SCALAR_CMPI)
    instruction.predicate = (uint8_t)api_integer(op, "predicate");
  if (!read_args(self, op, 0, &instruction)) return false;
  bool foreign = instruction.element >= ELEMENT_FOREIGN;
  for (uint32_t i = 0; i < instruction.arg_count; i++)
    foreign |= self->builder.body.at[instruction.args[i]].element >= ELEMENT_FOREIGN;
  if (foreign && opcode != SCALAR_SELECT)
    return importer_refuse(self->import, "it computes with an unsupported element type");
  *number = body_add(&self->builder, instruction);
  return true;
}

static bool add_constant(OpenGeneric *self, MlirOperation op, uint8_t *number) {
  Scalar scalar = {element_of(self, api_result(op, 0)), 0};
  if (scalar.element >= ELEMENT_FOREIGN || mlirTypeIsAShaped(mlirValueGetType(api_result(op, 0))) ||
      !constant_uniform_bits(api_attribute(op, "value"), scalar.element, &scalar.bits))
    return importer_refuse(self->import, "its body has a constant of an unsupported type");
  *number = body_add_constant(&self->builder, scalar);
  return true;
}

static bool outside_tensor(OpenGeneric *self, MlirValue tensor, ValueId *id) {
  uint8_t local = 0;
  if (find_local(self, tensor, &local))
    return importer_refuse(self->import, "its body works on whole tensors or vectors");
  if (!importer_accepts_value(self->import, tensor)) return false;
  *id = importer_value(self->import, tensor);
  return true;
}

static bool add_extract(OpenGeneric *self, MlirOperation op, uint8_t *number) {
  Instruction instruction = {.opcode = SCALAR_EXTRACT, .element = element_of(self, api_result(op, 0))};
  ValueId tensor = NO_VALUE;
  if (!outside_tensor(self, api_operand(op, 0), &tensor) || !capture(self, tensor, &instruction.source) ||
      !read_args(self, op, 1, &instruction))
    return false;
  *number = body_add(&self->builder, instruction);
  return true;
}

static bool add_dim(OpenGeneric *self, MlirOperation op, uint8_t *number) {
  ValueId tensor = NO_VALUE;
  if (!outside_tensor(self, api_operand(op, 0), &tensor) ||
      !open_generic_read(self, api_operand(op, 1), number))
    return false;
  const Instruction *dim = &self->builder.body.at[*number];
  const Type *type = importer_type(self->import, api_operand(op, 0));
  if (dim->opcode != SCALAR_CONSTANT || dim->bits >= type->rank)
    return importer_refuse(self->import, "it asks for an unknown dimension");
  return read_outside(self, importer_add_size(self->import, type->dims[dim->bits]), number);
}

static bool add_affine_expr(OpenGeneric *self, MlirOperation op, intptr_t dim_count, MlirAffineExpr expr,
                            uint8_t *number) {
  BodyBuilder *builder = &self->builder;
  if (mlirAffineExprIsADim(expr))
    return open_generic_read(self, api_operand(op, (size_t)mlirAffineDimExprGetPosition(expr)), number);
  if (mlirAffineExprIsASymbol(expr))
    return open_generic_read(
        self, api_operand(op, (size_t)(dim_count + mlirAffineSymbolExprGetPosition(expr))), number);
  if (mlirAffineExprIsAConstant(expr)) {
    *number =
        body_add_constant(builder, scalar_from_signed(ELEMENT_INDEX, mlirAffineConstantExprGetValue(expr)));
    return true;
  }
  uint8_t left = 0, right = 0;
  if (!add_affine_expr(self, op, dim_count, mlirAffineBinaryOpExprGetLHS(expr), &left) ||
      !add_affine_expr(self, op, dim_count, mlirAffineBinaryOpExprGetRHS(expr), &right))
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

static bool add_affine(OpenGeneric *self, MlirOperation op, uint8_t *number) {
  MlirAffineMap map = mlirAffineMapAttrGetValue(api_attribute(op, "map"));
  for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); i++) {
    uint8_t part = 0;
    if (!add_affine_expr(self, op, mlirAffineMapGetNumDims(map), mlirAffineMapGetResult(map, i), &part))
      return false;
    *number = !i ? part
                 : body_add_binary(&self->builder, api_is(op, "affine.min") ? SCALAR_MINSI : SCALAR_MAXSI,
                                   *number, part);
  }
  return true;
}

static bool add_index(OpenGeneric *self, MlirOperation op, uint8_t *number) {
  *number = body_add_source(&self->builder, SCALAR_INDEX, ELEMENT_INDEX, (uint32_t)api_integer(op, "dim"));
  return true;
}

static bool add_assert(OpenGeneric *self, MlirOperation op) {
  Import *import = self->import;
  Instruction instruction = {
      .opcode = SCALAR_ASSERT, .element = ELEMENT_I1, .bits = import->assertions.count};
  if (!read_args(self, op, 0, &instruction)) return false;
  vec_push(&import->assertions, (Assertion){api_attribute(op, "msg"), mlirOperationGetLocation(op)});
  body_add(&self->builder, instruction);
  return true;
}

bool open_generic_add_op(OpenGeneric *self, MlirOperation op) {
  if (api_is(op, "cf.assert")) return add_assert(self, op);
  uint8_t number = 0;
  return (api_is(op, "arith.constant")                              ? add_constant
          : api_is(op, "linalg.index")                              ? add_index
          : api_is(op, "tensor.extract")                            ? add_extract
          : api_is(op, "tensor.dim")                                ? add_dim
          : api_is_among(op, "affine.apply affine.min affine.max ") ? add_affine
                                                                    : add_arithmetic)(self, op, &number) &&
         open_generic_bind(self, api_result(op, 0), number);
}

bool open_generic_add_region(OpenGeneric *self, MlirBlock region, uint8_t *yields) {
  api_each_op (op, region) {
    if (!self->import->executable && api_has_unknown_attributes(op))
      return importer_refuse(self->import, "an op in its body has unknown attributes");
    if (mlirOperationGetNextInBlock(op).ptr) {
      if (!open_generic_add_op(self, op)) return false;
      continue;
    }
    for (uint32_t i = 0; i < self->op.generic.output_count; i++)
      if (!open_generic_read(self, api_operand(op, i), &yields[i])) return false;
  }
  return true;
}

bool open_generic_finish_body(OpenGeneric *self, const uint8_t *yields) {
  Generic *generic = &self->op.generic;
  return body_finish(self->import->ir, &self->builder, yields, generic->output_count, &generic->body) ||
         importer_refuse(self->import, TOO_LONG);
}
