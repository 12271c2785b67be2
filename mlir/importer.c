/* The types, values and constants of an import. */
#include "mlir/importer.h"

#include "base/memory.h"
#include "mlir/bytecode.h"
#include "mlir/constant.h"
#include <string.h>

#define MAX_ELEMENTS 0x1p48

static void read_constant(void *context, uint32_t number, void *elements) {
  const Import *import = context;
  const ConstantSource *source = &import->constants.at[number];
  if (source->data) {
    memcpy(elements, source->data, source->bytes);
    bytecode_release(import->module, source->data, source->bytes);
    return;
  }
  for (size_t i = 0; i < source->bytes; i++)
    ((uint8_t *)elements)[i] = mlirDenseElementsAttrGetBoolValue(source->attribute, (intptr_t)i);
}

Import *importer_new(Module *module, const ImportOptions *options, Ir *ir, Program *program) {
  Import *import = NEW(Import, 1);
  *import = (Import){.module = module, .ir = ir, .program = program, .origin = IR_NONE};
  if (options) import->options = *options;
  program->read_constant = read_constant;
  program->context = import;
  return import;
}

void import_free(Import *import) {
  if (!import) return;
  address_free(&import->values);
  address_free(&import->input_epochs);
  address_free(&import->constant_numbers);
  vec_free(&import->sizes);
  vec_free(&import->inputs);
  vec_free(&import->input_names);
  vec_free(&import->roots);
  vec_free(&import->exposed_corners);
  vec_free(&import->constants);
  vec_free(&import->origins);
  vec_free(&import->assertions);
  vec_free(&import->agreements);
  vec_free(&import->foreign_elements);
  vec_free(&import->understood);
  vec_free(&import->captured);
  vec_free(&import->boundaries);
  vec_free(&import->summary.opaque);
  free(import);
}

void importer_begin_origin(Import *import, MlirOperation op) {
  import->origin = (uint32_t)import->origins.count;
  vec_push(&import->origins,
           (Origin){op, mlirOperationGetName(op), mlirOperationGetLocation(op), {IR_NONE}, 0});
}

bool importer_accepts_type(Import *import, MlirType type) {
  if (!mlirTypeIsAShaped(type)) return true;
  if (!mlirTypeIsATensor(type)) return importer_refuse(import, "it works on memrefs or vectors");
  if (!mlirTypeIsARankedTensor(type)) return importer_refuse(import, "a tensor has no rank");
  if (mlirRankedTensorTypeGetEncoding(type).ptr && !import->executable)
    return importer_refuse(import, "a tensor has an encoding");
  if (mlirShapedTypeGetRank(type) > IR_MAX_RANK)
    return importer_refuse(import, "a tensor has too many dimensions");
  int64_t shape[IR_MAX_RANK];
  double count = 1;
  for (uint32_t i = 0, rank = api_shape(type, shape); i < rank; i++)
    count *= shape[i] > 0 ? (double)shape[i] : 1;
  return count <= MAX_ELEMENTS || importer_refuse(import, "a tensor has more than 2^48 elements");
}

bool importer_accepts_value(Import *import, MlirValue value) {
  uint32_t id = 0;
  if (import->executable && (!address_find(&import->values, value.ptr, &id) || id == IR_NONE))
    return importer_refuse(import, "an operand is not a tensor or a number");
  return importer_accepts_type(import, mlirValueGetType(value));
}

Element importer_element(Import *import, MlirType type) {
  if (mlirTypeIsATensor(type)) type = mlirShapedTypeGetElementType(type);
  if (mlirTypeIsAF32(type)) return ELEMENT_F32;
  if (mlirTypeIsAIndex(type)) return ELEMENT_INDEX;
  if (mlirTypeIsAF16(type)) return ELEMENT_F16;
  if (mlirTypeIsABF16(type)) return ELEMENT_BF16;
  if (mlirTypeIsAF64(type)) return ELEMENT_F64;
  if (mlirTypeIsAInteger(type) && mlirIntegerTypeIsSignless(type))
    for (Element element = ELEMENT_I1; element <= ELEMENT_I64; element++)
      if (element_bits(element) == mlirIntegerTypeGetWidth(type)) return element;
  size_t number = 0;
  while (number < import->foreign_elements.count && !mlirTypeEqual(import->foreign_elements.at[number], type))
    number++;
  if (number == import->foreign_elements.count) vec_push(&import->foreign_elements, type);
  return (Element)(ELEMENT_FOREIGN + number);
}

ValueId importer_add(Import *import, Op op, const ValueId *operands, uint32_t operand_count) {
  op.operand_count = operand_count;
  for (uint32_t i = 0; i < operand_count; i++) op.operands[i] = importer_type_id(import, operands[i]);
  ValueId id = program_add(import->program, import->ir, op_intern(import->ir, &op), operands);
  program_value(import->program, id)->epoch = import->epoch;
  program_value(import->program, id)->origin = import->origin;
  vec_push(&import->sizes, IR_NONE);
  return id;
}

ValueId importer_add_scalar(Import *import, Scalar scalar) {
  Op op = op_blank(OP_SPLAT, type_scalar(import->ir, scalar.element));
  op.bits = scalar.bits;
  ValueId id = importer_add(import, op, NULL, 0);
  if (!element_is_float(scalar.element))
    import->sizes.at[id.at] = size_constant(import->ir, scalar_to_signed(scalar)).at;
  return id;
}

ValueId importer_add_size(Import *import, SizeId size) {
  if (size_is_static(import->ir, size))
    return importer_add_scalar(import, scalar_from_signed(ELEMENT_INDEX, size_at(import->ir, size)->value));
  Op op = op_blank(OP_SIZE, type_scalar(import->ir, ELEMENT_INDEX));
  op.size = size;
  ValueId id = importer_add(import, op, NULL, 0);
  import->sizes.at[id.at] = size.at;
  return id;
}

ValueId importer_add_input(Import *import, MlirType type, const int64_t *shape, Input input) {
  Ir *ir = import->ir;
  uint32_t number = (uint32_t)import->program->inputs.count;
  Element element = importer_element(import, type);
  input.type = type_scalar(ir, element);
  if (mlirTypeIsATensor(type)) {
    int64_t declared[IR_MAX_RANK];
    SizeId dims[IR_MAX_RANK] = {0};
    uint32_t rank = api_shape(type, declared);
    for (uint32_t i = 0; i < rank; i++) {
      int64_t size = shape ? shape[i] : declared[i];
      dims[i] = size == API_DYNAMIC ? size_dim(ir, number, i) : size_constant(ir, size);
    }
    input.type = type_tensor(ir, element, rank, dims);
  }
  vec_push(&import->sizes, mlirTypeIsAIndex(type) ? size_index(ir, number).at : IR_NONE);
  return program_add_input(import->program, ir, input);
}

static uint32_t add_source(Import *import, ConstantSource source) {
  bool is_dense = mlirAttributeIsADenseElements(source.attribute);
  if (source.element < ELEMENT_FOREIGN && source.element != ELEMENT_I1 &&
      (is_dense || !source.bytes || !import->module->lacks_resources))
    source.data = constant_data(source.attribute, source.bytes);
  vec_push(&import->constants, source);
  vec_push(&import->program->constants,
           (Constant){.has_data = source.data || (is_dense && source.element == ELEMENT_I1)});
  return (uint32_t)import->constants.count - 1;
}

bool importer_add_constant(Import *import, MlirAttribute attribute, MlirType type, MlirValue value,
                           ValueId *id) {
  Scalar scalar = {importer_element(import, type), 0};
  bool uniform =
      scalar.element < ELEMENT_FOREIGN && constant_uniform_bits(attribute, scalar.element, &scalar.bits);
  if (!mlirTypeIsATensor(type)) {
    if (uniform) *id = importer_add_scalar(import, scalar);
    return uniform || importer_refuse(import, "its type is not supported");
  }
  if (!mlirShapedTypeHasStaticShape(type)) return importer_refuse(import, "its shape is not static");
  int64_t shape[IR_MAX_RANK];
  uint32_t rank = api_shape(type, shape);
  Op op = op_blank(uniform ? OP_SPLAT : OP_CONSTANT, type_static(import->ir, scalar.element, rank, shape));
  op.bits = scalar.bits;
  const void *identity = constant_is_elided(attribute) ? value.ptr : attribute.ptr;
  if (!uniform && (!identity || !address_find(&import->constant_numbers, identity, &op.number))) {
    size_t bytes = (size_t)type_bytes(import->ir, op.type, NULL);
    op.number = add_source(import, (ConstantSource){attribute, value, scalar.element, bytes, NULL, NULL});
    address_set(&import->constant_numbers, identity, op.number);
  }
  *id = importer_add(import, op, NULL, 0);
  return true;
}

bool importer_bind(Import *import, MlirValue value, ValueId id) {
  address_set(&import->values, value.ptr, id.at);
  return true;
}

bool importer_define(Import *import, MlirOperation source, Op op, const ValueId *operands,
                     uint32_t operand_count) {
  ValueId id = importer_add(import, op, operands, operand_count);
  import->origins.at[import->origin].imported = program_value(import->program, id)->op;
  return importer_bind(import, api_result(source, 0), id);
}

/* A cast that only forgets sizes hides nothing from the blocks that capture its result. */
static bool forgets_sizes(Import *import, MlirOperation cast) {
  MlirType from = mlirValueGetType(api_operand(cast, 0)), to = mlirValueGetType(api_result(cast, 0));
  if (!importer_accepts_type(import, from)) return false;
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(to); i++)
    if (mlirShapedTypeIsDynamicDim(from, i) && !mlirShapedTypeIsDynamicDim(to, i)) return false;
  return true;
}

static ValueId outside_value(Import *import, MlirValue value) {
  MlirOperation op = api_definition(value);
  MlirType type = mlirValueGetType(value);
  Input input = {0};
  bool is_captured = op.ptr && !address_find(&import->input_epochs, op.ptr, &input.epoch);
  if (is_captured && api_is_among(op, "arith.constant tensor.cast ") && !api_has_unknown_attributes(op)) {
    vec_push(&import->captured, op);
    ValueId id = NO_VALUE;
    if (api_is(op, "arith.constant") &&
        importer_add_constant(import, api_attribute(op, "value"), type, value, &id))
      return id;
    if (api_is(op, "tensor.cast") && forgets_sizes(import, op))
      return importer_value(import, api_operand(op, 0));
  }
  input.is_weight = importer_is_weight(import, value);
  vec_push(&import->inputs, value);
  return importer_add_input(import, type, NULL, input);
}

ValueId importer_value(Import *import, MlirValue value) {
  ValueId id = NO_VALUE;
  if (!address_find(&import->values, value.ptr, &id.at) || SAME(id, NO_VALUE))
    importer_bind(import, value, id = outside_value(import, value));
  return id;
}

const Type *importer_type(Import *import, MlirValue value) {
  return type_at(import->ir, importer_type_id(import, importer_value(import, value)));
}

bool importer_known_size(const Import *import, ValueId id, SizeId *size) {
  size->at = import->sizes.at[id.at];
  return size->at != IR_NONE;
}

bool importer_size(Import *import, MlirValue value, SizeId *size) {
  return importer_known_size(import, importer_value(import, value), size) ||
         importer_refuse(import, "a size or an offset depends on data");
}

bool importer_known_scalar(const Import *import, ValueId id, Scalar *scalar) {
  const Op *op = program_op(import->program, import->ir, id);
  const Type *type = type_at(import->ir, op->type);
  *scalar = (Scalar){type->element, op->bits};
  return op->kind == OP_SPLAT && type->is_scalar;
}

bool importer_agree(Import *import, SizeId *size, SizeId other) {
  if (SAME(*size, other)) return true;
  if (size_differs(import->ir, *size, other))
    return importer_refute(import, "its sizes contradict each other");
  vec_push(&import->agreements, size_sub(import->ir, *size, other));
  if (size_is_static(import->ir, other)) *size = other;
  return true;
}

bool importer_result_type(Import *import, MlirType declared, const SizeId *dims, TypeId *type) {
  Ir *ir = import->ir;
  int64_t shape[IR_MAX_RANK];
  SizeId refined[IR_MAX_RANK] = {0};
  uint32_t rank = api_shape(declared, shape);
  double count = 1;
  for (uint32_t i = 0; i < rank; i++) {
    refined[i] = dims[i];
    if (shape[i] != API_DYNAMIC && !importer_agree(import, &refined[i], size_constant(ir, shape[i])))
      return false;
    int64_t known = size_is_static(ir, refined[i]) ? size_at(ir, refined[i])->value : 1;
    if (known < 0) return importer_refute(import, "a size is negative");
    count *= known ? (double)known : 1;
  }
  *type = type_tensor(ir, importer_element(import, declared), rank, refined);
  return count <= MAX_ELEMENTS || importer_refuse(import, "a tensor has more than 2^48 elements");
}

static bool mixed_list(Import *import, MlirOperation op, const int64_t *statics, uint32_t count,
                       uint32_t *next, SizeId *sizes) {
  for (uint32_t i = 0; i < count; i++) {
    if (statics[i] != API_DYNAMIC)
      sizes[i] = size_constant(import->ir, statics[i]);
    else if (!importer_size(import, api_operand(op, (*next)++), &sizes[i]))
      return false;
  }
  return true;
}

bool importer_mixed_sizes(Import *import, MlirOperation op, const char *attribute, uint32_t *next,
                          SizeId *sizes) {
  int64_t statics[IR_MAX_RANK];
  return mixed_list(import, op, statics, api_integers(op, attribute, statics, IR_MAX_RANK), next, sizes);
}

bool importer_mixed_shape(Import *import, MlirOperation op, uint32_t first_operand, TypeId *type) {
  MlirType declared = mlirValueGetType(api_result(op, 0));
  int64_t shape[IR_MAX_RANK];
  SizeId dims[IR_MAX_RANK] = {0};
  return mixed_list(import, op, shape, api_shape(declared, shape), &first_operand, dims) &&
         importer_result_type(import, declared, dims, type);
}
