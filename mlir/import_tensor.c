/* The ops that move data without computing. */
#include "mlir/importer.h"
#include "mlir/symbols.h"

static MlirType result_type(MlirOperation op) { return mlirValueGetType(api_result(op, 0)); }

/* An op of this kind on the first operand alone. */
static bool define_unary(Import *import, MlirOperation source, Op op, const SizeId *dims) {
  ValueId operand = importer_value(import, api_operand(source, 0));
  return importer_result_type(import, result_type(source), dims, &op.type) &&
         importer_define(import, source, op, &operand, 1);
}

static Op untyped(OpKind kind) { return op_blank(kind, (TypeId){0}); }

bool import_cast(Import *import, MlirOperation op) {
  ValueId source = importer_value(import, api_operand(op, 0));
  TypeId from = importer_type_id(import, source), to;
  if (!importer_result_type(import, result_type(op), type_at(import->ir, from)->dims, &to)) return false;
  if (SAME(from, to)) return importer_bind(import, api_result(op, 0), source);
  return importer_define(import, op, op_blank(OP_CAST, to), &source, 1);
}

bool import_empty(Import *import, MlirOperation op) {
  Op empty = untyped(OP_EMPTY);
  return importer_mixed_shape(import, op, 0, &empty.type) && importer_define(import, op, empty, NULL, 0);
}

bool import_splat(Import *import, MlirOperation op) {
  Op fill = untyped(OP_FILL);
  ValueId scalar = importer_value(import, api_operand(op, 0));
  return importer_mixed_shape(import, op, 1, &fill.type) && importer_define(import, op, fill, &scalar, 1);
}

/* The product of `dims` over each group of the op's reassociation. Returns the number of groups. */
static uint32_t group_sizes(Import *import, MlirOperation op, const SizeId *dims, SizeId *products) {
  MlirAttribute groups = api_attribute(op, "reassociation");
  uint32_t count = (uint32_t)mlirArrayAttrGetNumElements(groups);
  for (uint32_t group = 0; group < count; group++) {
    products[group] = size_constant(import->ir, 1);
    for (intptr_t i = mlirArrayAttrGetNumElements(mlirArrayAttrGetElement(groups, group)); i > 0; i--)
      products[group] = size_mul(import->ir, products[group], *dims++);
  }
  return count;
}

bool import_collapse(Import *import, MlirOperation op) {
  SizeId dims[IR_MAX_RANK] = {0};
  group_sizes(import, op, importer_type(import, api_operand(op, 0))->dims, dims);
  return define_unary(import, op, untyped(OP_RESHAPE), dims);
}

/* Where a group has one dynamic size and a static source, that size follows from the others. */
static void infer_expanded(Import *import, MlirOperation op, const SizeId *source, SizeId *dims) {
  Ir *ir = import->ir;
  MlirAttribute groups = api_attribute(op, "reassociation");
  for (intptr_t group = 0; group < mlirArrayAttrGetNumElements(groups); group++) {
    SizeId known = size_constant(ir, 1), *unknown = NULL, quotient;
    uint32_t unknown_count = 0;
    for (intptr_t i = mlirArrayAttrGetNumElements(mlirArrayAttrGetElement(groups, group)); i > 0;
         i--, dims++) {
      if (size_is_static(ir, *dims)) {
        known = size_mul(ir, known, *dims);
      } else {
        unknown = dims;
        unknown_count++;
      }
    }
    if (unknown_count == 1 && !size_is(ir, known, 0) &&
        size_divide_exactly(ir, source[group], known, &quotient))
      *unknown = quotient;
  }
}

bool import_expand(Import *import, MlirOperation op) {
  const Type *source = importer_type(import, api_operand(op, 0));
  SizeId dims[IR_MAX_RANK] = {0}, products[IR_MAX_RANK] = {0};
  uint32_t next = 1;
  TypeId type;
  if (!importer_mixed_sizes(import, op, "static_output_shape", &next, dims) ||
      !importer_result_type(import, result_type(op), dims, &type))
    return false;
  Type result = *type_at(import->ir, type);
  infer_expanded(import, op, source->dims, result.dims);
  for (uint32_t i = 0, count = group_sizes(import, op, result.dims, products); i < count; i++)
    if (!importer_agree(import, &products[i], source->dims[i])) return false;
  return define_unary(import, op, untyped(OP_RESHAPE), result.dims);
}

bool import_reshape(Import *import, MlirOperation op) {
  Ir *ir = import->ir;
  ValueId shape = importer_value(import, api_operand(op, 1));
  int64_t declared[IR_MAX_RANK];
  SizeId dims[IR_MAX_RANK] = {0}, count = size_constant(ir, 1);
  for (uint32_t i = 0, rank = api_shape(result_type(op), declared); i < rank; i++) {
    ValueId element = NO_VALUE;
    if (declared[i] != API_DYNAMIC)
      dims[i] = size_constant(ir, declared[i]);
    else if (!importer_known_element(import, shape, i, &element) ||
             !importer_known_size(import, element, &dims[i]))
      return importer_refuse(import, "its shape depends on data");
    count = size_mul(ir, count, dims[i]);
  }
  TypeId source = importer_type_id(import, importer_value(import, api_operand(op, 0)));
  return importer_agree(import, &count, type_element_count(ir, source)) &&
         define_unary(import, op, untyped(OP_RESHAPE), dims);
}

static bool window_fits(Import *import, const Window *window, const Type *whole) {
  Ir *ir = import->ir;
  SizeId one = size_constant(ir, 1), minus_one = size_constant(ir, -1);
  for (uint32_t i = 0; i < whole->rank; i++) {
    if (!size_at_most(ir, one, window->sizes[i])) continue;
    SizeId first = window->offsets[i];
    SizeId last = size_add(ir, first, size_mul(ir, size_sub(ir, window->sizes[i], one), window->strides[i]));
    if (size_at_most(ir, first, minus_one) || size_at_most(ir, last, minus_one) ||
        size_at_most(ir, whole->dims[i], first) || size_at_most(ir, whole->dims[i], last))
      return importer_refute(import, "its slice is out of bounds");
  }
  return true;
}

/* `kept` gets a bit for each of the window's dimensions that the type `part` has. */
static bool read_window(Import *import, MlirOperation op, uint32_t next, MlirType part, Window *window,
                        uint32_t *kept) {
  int64_t sizes[IR_MAX_RANK], shape[IR_MAX_RANK];
  uint32_t rank = api_integers(op, "static_sizes", sizes, IR_MAX_RANK);
  *kept = api_kept_dims(sizes, rank, shape, api_shape(part, shape));
  return importer_mixed_sizes(import, op, "static_offsets", &next, window->offsets) &&
         importer_mixed_sizes(import, op, "static_sizes", &next, window->sizes) &&
         importer_mixed_sizes(import, op, "static_strides", &next, window->strides);
}

bool import_extract_slice(Import *import, MlirOperation op) {
  const Type *source = importer_type(import, api_operand(op, 0));
  Op slice = untyped(OP_SLICE);
  SizeId dims[IR_MAX_RANK] = {0};
  uint32_t kept = 0;
  if (!read_window(import, op, 1, result_type(op), &slice.window, &kept)) return false;
  for (uint32_t i = 0, rank = 0; i < source->rank; i++)
    if (kept >> i & 1) dims[rank++] = slice.window.sizes[i];
  return window_fits(import, &slice.window, source) && define_unary(import, op, slice, dims);
}

bool importer_add_insert(Import *import, MlirOperation op, ValueId base, ValueId *id) {
  MlirValue source = api_operand(op, 0);
  const Type *part = importer_type(import, source),
             *whole = type_at(import->ir, importer_type_id(import, base));
  Op insert = op_blank(OP_INSERT, importer_type_id(import, base));
  uint32_t kept = 0;
  if (!read_window(import, op, 2, mlirValueGetType(source), &insert.window, &kept)) return false;
  for (uint32_t i = 0, next = 0; i < whole->rank; i++)
    if (kept >> i & 1 && !importer_agree(import, &insert.window.sizes[i], part->dims[next++])) return false;
  if (!window_fits(import, &insert.window, whole)) return false;
  *id = importer_add(import, insert, (ValueId[]){importer_value(import, source), base}, 2);
  return true;
}

bool import_insert_slice(Import *import, MlirOperation op) {
  ValueId id = NO_VALUE;
  if (!importer_add_insert(import, op, importer_value(import, api_operand(op, 1)), &id)) return false;
  importer_bind(import, api_result(op, 0), id);
  if (!symbols_is_function(mlirOperationGetParentOperation(op))) importer_keep_destinations(import, op, 1);
  return true;
}

/* A window with a size of 1 in each dimension, at `offsets`. */
static ValueId add_element(Import *import, ValueId scalar, ValueId base, const SizeId *offsets) {
  Ir *ir = import->ir;
  Op insert = op_blank(OP_INSERT, importer_type_id(import, base));
  const Type *whole = type_at(ir, insert.type);
  for (uint32_t i = 0; i < whole->rank; i++) {
    insert.window.offsets[i] = offsets[i];
    insert.window.sizes[i] = insert.window.strides[i] = size_constant(ir, 1);
  }
  ValueId boxed =
      importer_add(import, op_blank(OP_FILL, type_tensor(ir, whole->element, 0, offsets)), &scalar, 1);
  return importer_add(import, insert, (ValueId[]){boxed, base}, 2);
}

static const char ELEMENTS_STAY[] = "single elements are best left as they are";

static bool is_filled_with(Import *import, ValueId tensor, ValueId scalar) {
  OpKind kind = program_op(import->program, import->ir, tensor)->kind;
  ValueId element = NO_VALUE;
  Scalar held, given;
  if ((kind != OP_FILL && kind != OP_SPLAT) || !importer_known_element(import, tensor, 0, &element))
    return false;
  return SAME(element, scalar) || (importer_known_scalar(import, element, &held) &&
                                   importer_known_scalar(import, scalar, &given) && held.bits == given.bits);
}

bool import_insert(Import *import, MlirOperation op) {
  ValueId scalar = importer_value(import, api_operand(op, 0)),
          base = importer_value(import, api_operand(op, 1));
  if (!import->executable)
    return is_filled_with(import, base, scalar) ? importer_bind(import, api_result(op, 0), base)
                                                : importer_refuse(import, ELEMENTS_STAY);
  SizeId offsets[IR_MAX_RANK] = {0};
  for (uint32_t i = 2; i < api_operand_count(op); i++)
    if (!importer_size(import, api_operand(op, i), &offsets[i - 2])) return false;
  return importer_bind(import, api_result(op, 0), add_element(import, scalar, base, offsets));
}

static bool is_only_a_shape(Import *import, MlirOperation op) {
  api_each_use (use, api_result(op, 0)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (!api_is(user, "tensor.reshape") || mlirOpOperandGetOperandNumber(use) != 1) return false;
    /* A size that the type states need not be understood. PyTorch's -1 gives one, as a quotient of sizes. */
    int64_t declared[IR_MAX_RANK];
    SizeId size;
    if (api_operand_count(op) > IR_MAX_RANK || !mlirTypeIsARankedTensor(result_type(user))) return false;
    for (uint32_t i = 0, rank = api_shape(result_type(user), declared); i < rank; i++)
      if (declared[i] == API_DYNAMIC && !importer_size(import, api_operand(op, i), &size)) return false;
  }
  return true;
}

/* Each use takes out an element at a constant position, so the tensor itself is not needed. */
static bool is_only_taken_apart(MlirOperation op) {
  api_each_use (use, api_result(op, 0)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (!api_is(user, "tensor.extract") || api_has_unknown_attributes(user) ||
        !mlirBlockEqual(mlirOperationGetBlock(user), mlirOperationGetBlock(op)))
      return false;
    for (uint32_t i = 1; i < api_operand_count(user); i++)
      if (!api_is(api_definition(api_operand(user, i)), "arith.constant")) return false;
  }
  return true;
}

bool import_from_elements(Import *import, MlirOperation op) {
  Ir *ir = import->ir;
  uint32_t count = api_operand_count(op);
  if (!import->executable && count > 1 && !is_only_a_shape(import, op) && !is_only_taken_apart(op))
    return importer_refuse(import, ELEMENTS_STAY);
  int64_t shape[IR_MAX_RANK];
  uint32_t rank = api_shape(result_type(op), shape);
  TypeId type = type_static(ir, importer_element(import, result_type(op)), rank, shape);
  ValueId first = count ? importer_value(import, api_operand(op, 0)) : NO_VALUE;
  ValueId id = importer_add(import, op_blank(count ? OP_FILL : OP_EMPTY, type), &first, count > 0);
  for (uint32_t at = 1; at < count; at++) {
    SizeId offsets[IR_MAX_RANK] = {0};
    int64_t rest = at;
    for (uint32_t i = rank; i--; rest /= shape[i]) offsets[i] = size_constant(ir, rest % shape[i]);
    id = add_element(import, importer_value(import, api_operand(op, at)), id, offsets);
  }
  return importer_bind(import, api_result(op, 0), id);
}

/* The scalar that a pad's region always yields. */
static bool uniform_padding(Import *import, MlirBlock region, ValueId *id) {
  MlirValue value = api_operand(api_last_op(region), 0);
  MlirOperation definition = api_definition(value);
  api_each_op (op, region)
    if (api_has_unknown_attributes(op) || !api_is_among(op, "arith.constant tensor.yield ")) return false;
  if (api_is(definition, "arith.constant"))
    return importer_add_constant(import, api_attribute(definition, "value"), mlirValueGetType(value), value,
                                 id);
  if (!definition.ptr && mlirBlockEqual(mlirBlockArgumentGetOwner(value), region)) return false;
  if (!importer_accepts_value(import, value)) return false;
  *id = importer_value(import, value);
  return true;
}

static bool define_generated_pad(Import *import, MlirOperation op, const Op *pad, ValueId source) {
  const Type *type = type_at(import->ir, importer_type_id(import, source));
  Op insert = op_blank(OP_INSERT, pad->type);
  for (uint32_t i = 0; i < type->rank; i++) {
    insert.window.offsets[i] = pad->low[i];
    insert.window.sizes[i] = type->dims[i];
    insert.window.strides[i] = size_constant(import->ir, 1);
  }
  ValueId operands[2] = {source};
  return importer_add_generated(import, api_first_block(op), pad->type, &operands[1]) &&
         importer_define(import, op, insert, operands, 2);
}

/* A pad keeps no high amounts, so what its static result says of its source is kept as a cast. */
static ValueId cast_to_unpadded(Import *import, ValueId source, TypeId result, const SizeId *sums) {
  Ir *ir = import->ir;
  Type type = *type_at(ir, importer_type_id(import, source));
  for (uint32_t i = 0; i < type.rank; i++) {
    SizeId implied = size_sub(ir, type_at(ir, result)->dims[i], size_sub(ir, sums[i], type.dims[i]));
    if (size_is_static(ir, implied) && size_at(ir, implied)->value >= 0) type.dims[i] = implied;
  }
  TypeId known = type_tensor(ir, type.element, type.rank, type.dims);
  return SAME(known, importer_type_id(import, source))
             ? source
             : importer_add(import, op_blank(OP_CAST, known), &source, 1);
}

bool import_pad(Import *import, MlirOperation op) {
  Ir *ir = import->ir;
  ValueId operands[2] = {importer_value(import, api_operand(op, 0))};
  const Type *source = importer_type(import, api_operand(op, 0));
  Op pad = untyped(OP_PAD);
  SizeId high[IR_MAX_RANK] = {0}, dims[IR_MAX_RANK] = {0}, minus_one = size_constant(ir, -1);
  uint32_t next = 1;
  if (!importer_mixed_sizes(import, op, "static_low", &next, pad.low) ||
      !importer_mixed_sizes(import, op, "static_high", &next, high))
    return false;
  for (uint32_t i = 0; i < source->rank; i++) {
    if (size_at_most(ir, pad.low[i], minus_one) || size_at_most(ir, high[i], minus_one))
      return importer_refute(import, "its padding is negative");
    dims[i] = size_add(ir, size_add(ir, pad.low[i], high[i]), source->dims[i]);
  }
  if (!importer_result_type(import, result_type(op), dims, &pad.type)) return false;
  operands[0] = cast_to_unpadded(import, operands[0], pad.type, dims);
  if (uniform_padding(import, api_first_block(op), &operands[1]))
    return importer_define(import, op, pad, operands, 2);
  return import->executable ? define_generated_pad(import, op, &pad, operands[0])
                            : importer_refuse(import, "its padding is computed in its region");
}

bool import_concat(Import *import, MlirOperation op) {
  Ir *ir = import->ir;
  Type sum = *importer_type(import, api_operand(op, 0));
  Op concat = untyped(OP_CONCAT);
  concat.dim = (uint32_t)api_integer(op, "dim");
  ValueId operands[IR_MAX_OPERANDS] = {importer_value(import, api_operand(op, 0))};
  uint32_t count = 1;
  for (uint32_t at = 1; at < api_operand_count(op); at++) {
    if (count == IR_MAX_OPERANDS) {
      concat.type = type_tensor(ir, sum.element, sum.rank, sum.dims);
      operands[0] = importer_add(import, concat, operands, count);
      count = 1;
    }
    operands[count++] = importer_value(import, api_operand(op, at));
    const Type *part = importer_type(import, api_operand(op, at));
    sum.dims[concat.dim] = size_add(ir, sum.dims[concat.dim], part->dims[concat.dim]);
    for (uint32_t i = 0; i < sum.rank; i++)
      if (i != concat.dim && !importer_agree(import, &sum.dims[i], part->dims[i])) return false;
  }
  return importer_result_type(import, result_type(op), sum.dims, &concat.type) &&
         importer_define(import, op, concat, operands, count);
}
