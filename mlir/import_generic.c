/* Everything that becomes a generic: linalg's loop nests, elementwise ops, tensor.generate, scalar code. */
#include "mlir/open_generic.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <mlir-c/Dialect/Linalg.h>

/* Until the captures are counted, the body reads init i as this operand plus i. */
enum { FIRST_INIT = IR_MAX_OPERANDS };

static bool read_access(MlirAffineExpr expr, int64_t scale, Access *access) {
  if (mlirAffineExprIsADim(expr))
    return access_add_term(access, (uint32_t)mlirAffineDimExprGetPosition(expr), scale);
  if (mlirAffineExprIsAConstant(expr)) {
    int32_t product = 0;
    return !__builtin_mul_overflow(mlirAffineConstantExprGetValue(expr), scale, &product) &&
           !__builtin_add_overflow(access->offset, product, &access->offset);
  }
  if (!mlirAffineExprIsAAdd(expr) && !mlirAffineExprIsAMul(expr)) return false;
  MlirAffineExpr left = mlirAffineBinaryOpExprGetLHS(expr), right = mlirAffineBinaryOpExprGetRHS(expr);
  if (mlirAffineExprIsAAdd(expr))
    return read_access(left, scale, access) && read_access(right, scale, access);
  int32_t scaled = 0;
  return mlirAffineExprIsAConstant(right) &&
         !__builtin_mul_overflow(mlirAffineConstantExprGetValue(right), scale, &scaled) &&
         read_access(left, scaled, access);
}

static bool read_map(Import *import, MlirAttribute attribute, MapId *id) {
  MlirAffineMap source = mlirAffineMapAttrGetValue(attribute);
  Map map = {.rank = (uint32_t)mlirAffineMapGetNumResults(source)};
  for (uint32_t i = 0; i < map.rank; i++)
    if (!read_access(mlirAffineMapGetResult(source, i), 1, &map.at[i]))
      return importer_refuse(import, "an indexing map is not a short linear sum");
  *id = map_intern(import->ir, &map);
  return true;
}

/* A linalg op's own operands, destinations included. */
typedef struct {
  uint32_t count, input_count;
  ValueId values[IR_MAX_OPERANDS];
  MapId maps[IR_MAX_OPERANDS];
} Operands;

static const Type *operand_type(const Import *import, const Operands *operands, uint32_t i) {
  return type_at(import->ir, importer_type_id(import, operands->values[i]));
}

/* The destinations come first: a result has its destination's shape even where no loop runs. */
static bool infer_extents(Import *import, const Operands *operands, Generic *generic) {
  uint32_t bound = 0;
  for (uint32_t turn = 0; turn < operands->count; turn++) {
    uint32_t i = (operands->input_count + turn) % operands->count;
    const Map *map = map_at(import->ir, operands->maps[i]);
    for (uint32_t dim = 0; dim < map->rank; dim++) {
      uint32_t loop = access_loop(&map->at[dim]);
      if (loop == IR_NONE) continue;
      SizeId size = operand_type(import, operands, i)->dims[dim];
      if (!(bound >> loop & 1)) generic->extents[loop] = size;
      if (!importer_agree(import, &generic->extents[loop], size)) return false;
      bound |= 1U << loop;
    }
  }
  return bound == (1U << generic->loop_count) - 1 ||
         importer_refuse(import, "no operand gives the size of a loop");
}

/* Sizes that the text left dynamic may turn out too small for the positions that are read. */
static bool stays_in_bounds(Import *import, const Operands *operands, const Generic *generic) {
  Ir *ir = import->ir;
  for (uint32_t i = 0; i < operands->count; i++) {
    const Map *map = map_at(ir, operands->maps[i]);
    for (uint32_t dim = 0; dim < map->rank; dim++) {
      const Access *access = &map->at[dim];
      if (access_loop(access) != IR_NONE) continue;
      SizeId last = size_constant(ir, access->offset);
      for (uint32_t t = 0; t < access->term_count; t++)
        if (access->terms[t].stride > 0)
          last = size_add(
              ir, last,
              size_mul(ir, size_sub(ir, generic->extents[access->terms[t].loop], size_constant(ir, 1)),
                       size_constant(ir, access->terms[t].stride)));
      if (size_at_most(ir, operand_type(import, operands, i)->dims[dim], last))
        return importer_refute(import, "it reads out of bounds");
    }
  }
  return true;
}

static uint32_t read_reductions(Import *import, MlirOperation op, const Operands *operands,
                                uint32_t loop_count) {
  uint32_t reductions = (1U << loop_count) - 1;
  if (!api_is(op, "linalg.generic"))
    return reductions & ~map_loops(map_at(import->ir, operands->maps[operands->input_count]));
  MlirAttribute parallel = context_iterator_type(import->module, false);
  MlirAttribute types = api_attribute(op, "iterator_types");
  for (uint32_t i = 0; i < loop_count; i++)
    if (mlirAttributeEqual(mlirArrayAttrGetElement(types, i), parallel)) reductions &= ~(1U << i);
  return reductions;
}

static bool read_loops(Import *import, MlirOperation op, Operands *operands, Generic *generic) {
  MlirAttribute maps = mlirLinalgGetIndexingMapsAttribute(op);
  if (!maps.ptr || !api_first_block(op).ptr ||
      api_argument_count(api_first_block(op)) != api_operand_count(op))
    return importer_refuse(import, "it is not an op that packsat knows");
  operands->count = api_operand_count(op);
  generic->output_count = api_result_count(op);
  generic->loop_count =
      (uint32_t)mlirAffineMapGetNumDims(mlirAffineMapAttrGetValue(mlirArrayAttrGetElement(maps, 0)));
  if (operands->count > IR_MAX_OPERANDS || generic->output_count > IR_MAX_OUTPUTS ||
      generic->loop_count > IR_MAX_LOOPS)
    return importer_refuse(import, "it has too many operands, results or loops");
  operands->input_count = operands->count - generic->output_count;
  for (uint32_t i = 0; i < operands->count; i++) {
    operands->values[i] = importer_value(import, api_operand(op, i));
    if (!read_map(import, mlirArrayAttrGetElement(maps, i), &operands->maps[i])) return false;
  }
  generic->reductions = read_reductions(import, op, operands, generic->loop_count);
  return infer_extents(import, operands, generic) && stays_in_bounds(import, operands, generic);
}

static bool writes_every_element(Ir *ir, const Generic *generic, const Output *output) {
  const Map *map = map_at(ir, output->map);
  uint32_t used = 0;
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    uint32_t loop = access_loop(&map->at[dim]);
    if (!map->at[dim].term_count && size_is(ir, type_at(ir, output->type)->dims[dim], 1)) continue;
    if (loop == IR_NONE || used >> loop & 1) return false;
    used |= 1U << loop;
  }
  /* Any other loop might be empty. */
  for (uint32_t loop = 0; loop < generic->loop_count; loop++)
    if (!(used >> loop & 1) && !size_at_most(ir, size_constant(ir, 1), generic->extents[loop])) return false;
  return true;
}

static bool add_output(OpenGeneric *self, const Operands *operands, uint32_t number, bool is_read) {
  Ir *ir = self->import->ir;
  Generic *generic = &self->op.generic;
  uint32_t position = operands->input_count + number;
  Type type = *operand_type(self->import, operands, position);
  const Map *map = map_at(ir, operands->maps[position]);
  for (uint32_t dim = 0; dim < map->rank; dim++)
    if (access_loop(&map->at[dim]) != IR_NONE) type.dims[dim] = generic->extents[access_loop(&map->at[dim])];
  Output *output = &generic->outputs[number];
  *output = (Output){type_tensor(ir, type.element, type.rank, type.dims), operands->maps[position], IR_NONE};
  if (!is_read && writes_every_element(ir, generic, output)) return true;
  output->init = self->op.operand_count;
  for (uint32_t i = 0; i < self->builder.body.count; i++) {
    Instruction *instruction = &self->builder.body.at[i];
    if (instruction->opcode == SCALAR_OPERAND && instruction->source == FIRST_INIT + number)
      instruction->source = output->init;
  }
  return open_generic_add_operand(self, operands->values[position], output->map);
}

static bool read_body(OpenGeneric *self, MlirBlock region, const Operands *operands) {
  for (uint32_t i = 0; i < operands->count; i++) {
    bool is_input = i < operands->input_count;
    if (is_input && !open_generic_add_operand(self, operands->values[i], operands->maps[i])) return false;
    uint32_t source = is_input ? i : FIRST_INIT + i - operands->input_count;
    Element element = operand_type(self->import, operands, i)->element;
    open_generic_bind(self, mlirBlockGetArgument(region, i),
                      body_add_source(&self->builder, SCALAR_OPERAND, element, source));
  }
  uint8_t yields[IR_MAX_OUTPUTS] = {0};
  if (!open_generic_add_region(self, region, yields) || !open_generic_finish_body(self, yields)) return false;
  uint32_t read =
      body_sources(body_at(self->import->ir, self->op.generic.body), SCALAR_OPERAND) >> FIRST_INIT;
  for (uint32_t i = 0; i < self->op.generic.output_count; i++)
    if (!add_output(self, operands, i, read >> i & 1)) return false;
  return open_generic_finish_body(self, yields);
}

static ValueId add_sibling(OpenGeneric *self, uint32_t output) {
  self->op.generic.selected = output;
  self->op.type = self->op.generic.outputs[output].type;
  return importer_add(self->import, self->op, self->operands, self->op.operand_count);
}

static void define_results(OpenGeneric *self, MlirOperation op, uint32_t input_count) {
  Import *import = self->import;
  for (uint32_t i = 0; i < api_result_count(op); i++)
    importer_bind(import, api_result(op, i), add_sibling(self, i));
  Origin *origin = &import->origins.at[import->origin];
  origin->imported = program_value(import->program, importer_value(import, api_result(op, 0)))->op;
  origin->input_count = input_count;
}

static bool is_plain_fill(Import *import, MlirOperation op) {
  if (!api_is(op, "linalg.fill") || api_operand_count(op) != 2) return false;
  const Type *value = importer_type(import, api_operand(op, 0));
  return value->is_scalar && value->element == importer_type(import, api_operand(op, 1))->element;
}

bool import_linalg(Import *import, MlirOperation op) {
  if (is_plain_fill(import, op)) {
    ValueId scalar = importer_value(import, api_operand(op, 0));
    importer_define(import, op,
                    op_blank(OP_FILL, importer_type_id(import, importer_value(import, api_operand(op, 1)))),
                    &scalar, 1);
    importer_keep_destinations(import, op, 1);
    return true;
  }
  OpenGeneric *self = open_generic_new(import);
  Operands operands = {0};
  bool understood =
      read_loops(import, op, &operands, &self->op.generic) && read_body(self, api_first_block(op), &operands);
  if (understood) {
    define_results(self, op, operands.input_count);
    importer_keep_destinations(import, op, operands.input_count);
  }
  free(self);
  return understood;
}

/* One loop for each dimension of the only output. */
static OpenGeneric *open_parallel(Import *import, TypeId type) {
  OpenGeneric *self = open_generic_new(import);
  Generic *generic = &self->op.generic;
  const Type *shape = type_at(import->ir, type);
  generic->loop_count = shape->rank;
  for (uint32_t i = 0; i < shape->rank; i++) generic->extents[i] = shape->dims[i];
  generic->output_count = 1;
  generic->outputs[0] = (Output){type, map_identity(import->ir, shape->rank), IR_NONE};
  return self;
}

static bool elementwise_type(Import *import, MlirOperation op, TypeId *type) {
  Type result = *importer_type(import, api_operand(op, api_operand_count(op) - 1));
  for (uint32_t i = api_operand_count(op); i--;) {
    Type operand = *importer_type(import, api_operand(op, i));
    for (uint32_t dim = 0; dim < operand.rank; dim++)
      if (!importer_agree(import, &operand.dims[dim], result.dims[dim])) return false;
    if (!operand.is_scalar) result = operand;
  }
  return importer_result_type(import, mlirValueGetType(api_result(op, 0)), result.dims, type);
}

static bool read_elementwise(OpenGeneric *self, MlirOperation op) {
  for (uint32_t i = 0; i < api_operand_count(op); i++) {
    MlirValue operand = api_operand(op, i);
    const Type *type = importer_type(self->import, operand);
    open_generic_add_operand(self, importer_value(self->import, operand),
                             map_identity(self->import->ir, type->rank));
    open_generic_bind(self, operand, body_add_source(&self->builder, SCALAR_OPERAND, type->element, i));
  }
  uint8_t yield = 0;
  return open_generic_add_op(self, op) && open_generic_read(self, api_result(op, 0), &yield) &&
         open_generic_finish_body(self, &yield);
}

bool import_arithmetic(Import *import, MlirOperation op) {
  if (api_result_count(op) != 1 || !api_operand_count(op) || api_operand_count(op) > 3)
    return importer_refuse(import, "it is not an op that packsat knows");
  if (!mlirTypeIsATensor(mlirValueGetType(api_result(op, 0)))) return import_scalar(import, op);
  TypeId type;
  if (!elementwise_type(import, op, &type)) return false;
  OpenGeneric *self = open_parallel(import, type);
  bool understood = read_elementwise(self, op);
  if (understood) define_results(self, op, api_operand_count(op));
  free(self);
  return understood;
}

bool importer_add_generated(Import *import, MlirBlock region, TypeId type, ValueId *id) {
  OpenGeneric *self = open_parallel(import, type);
  for (uint32_t i = 0; i < api_argument_count(region); i++)
    open_generic_bind(self, mlirBlockGetArgument(region, i),
                      body_add_source(&self->builder, SCALAR_INDEX, ELEMENT_INDEX, i));
  uint8_t yield = 0;
  bool understood = open_generic_add_region(self, region, &yield) && open_generic_finish_body(self, &yield);
  if (understood) *id = add_sibling(self, 0);
  free(self);
  return understood;
}

bool import_generate(Import *import, MlirOperation op) {
  TypeId type;
  ValueId id = NO_VALUE;
  return importer_mixed_shape(import, op, 0, &type) &&
         importer_add_generated(import, api_first_block(op), type, &id) &&
         importer_bind(import, api_result(op, 0), id);
}

bool importer_add_scalar_code(Import *import, MlirOperation op, ValueId *id) {
  MlirValue result = api_result_count(op) ? api_result(op, 0) : api_operand(op, 0);
  OpenGeneric *self =
      open_parallel(import, type_scalar(import->ir, importer_element(import, mlirValueGetType(result))));
  uint8_t yield = 0;
  bool understood = open_generic_add_op(self, op) && open_generic_read(self, result, &yield) &&
                    open_generic_finish_body(self, &yield);
  if (understood) *id = add_sibling(self, 0);
  free(self);
  return understood;
}
