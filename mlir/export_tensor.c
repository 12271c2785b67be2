/* Fills, copies, slices, pads, concats and softmax. */
#include "mlir/exporter.h"

static MlirValue write_into(Exporter *exporter, const char *name, MlirValue source, MlirValue destination) {
  Build build = build_begin(exporter, name);
  build_operand(&build, source);
  build_operand(&build, destination);
  build_segments(&build, (int32_t[]){1, 1}, 2);
  return build_finish_named(&build, mlirValueGetType(destination));
}

MlirValue export_fill(Exporter *exporter, const Op *op, const MlirValue *operands) {
  return write_into(exporter, "linalg.fill", operands[0], exporter_destination(exporter, op->type));
}

/* Canonicalization would remove a generic that copies, but not this. */
MlirValue export_copy(Exporter *exporter, TypeId type, MlirValue source) {
  return write_into(exporter, "linalg.copy", source, exporter_empty(exporter, type));
}

/* The verifier refuses a static window that starts or ends outside the tensor, even an empty one. */
static bool leaves_bounds(int64_t offset, int64_t size, int64_t stride, int64_t whole) {
  if (offset == API_DYNAMIC || whole == API_DYNAMIC) return false;
  if (offset >= whole) return true;
  if (size == API_DYNAMIC || stride == API_DYNAMIC) return false;
  __int128 last = offset + (__int128)(size - 1) * stride;
  return last < 0 || last >= whole;
}

/* Adds the window after `tensor_count` operands. `part_shape` gets the shape that the part must have. */
static void add_window(Build *build, Window window, MlirValue whole, const Type *part, uint32_t tensor_count,
                       int64_t *part_shape) {
  Exporter *exporter = build->exporter;
  int64_t shape[IR_MAX_RANK], offsets[IR_MAX_RANK], sizes[IR_MAX_RANK], strides[IR_MAX_RANK];
  uint32_t rank = api_shape(mlirValueGetType(whole), shape);
  exporter_statics(exporter, window.offsets, rank, offsets);
  exporter_statics(exporter, window.sizes, rank, sizes);
  exporter_statics(exporter, window.strides, rank, strides);
  exporter_statics(exporter, part->dims, part->rank, part_shape);
  uint32_t kept = api_kept_dims(sizes, rank, part_shape, part->rank);
  for (uint32_t i = 0, next = 0; i < rank; i++) {
    if (!(kept >> i & 1))
      sizes[i] = 1;
    else if (sizes[i] == API_DYNAMIC)
      sizes[i] = part_shape[next++];
    else
      part_shape[next++] = sizes[i];
    if (leaves_bounds(offsets[i], sizes[i], strides[i], shape[i])) offsets[i] = API_DYNAMIC;
  }
  int32_t segments[5] = {1, 1};
  segments[tensor_count] = build_mixed(build, "static_offsets", window.offsets, offsets, rank);
  segments[tensor_count + 1] = build_mixed(build, "static_sizes", window.sizes, sizes, rank);
  segments[tensor_count + 2] = build_mixed(build, "static_strides", window.strides, strides, rank);
  build_segments(build, segments, tensor_count + 3);
}

MlirValue export_slice(Exporter *exporter, const Op *op, const MlirValue *operands) {
  const Type *type = type_at(exporter->ir, op->type);
  int64_t shape[IR_MAX_RANK];
  Build build = build_begin(exporter, "tensor.extract_slice");
  build_operand(&build, operands[0]);
  add_window(&build, op->window, operands[0], type, 1, shape);
  return build_finish(&build, exporter_tensor(exporter, type->element, shape, type->rank));
}

MlirValue export_insert(Exporter *exporter, const Op *op, const MlirValue *operands) {
  MlirValue base = exporter_refine(exporter, operands[1], op->type);
  int64_t shape[IR_MAX_RANK];
  Build build = build_begin(exporter, "tensor.insert_slice");
  build_operand(&build, operands[0]);
  build_operand(&build, base);
  add_window(&build, op->window, base, type_at(exporter->ir, op->operands[0]), 2, shape);
  build.state.operands[0] = exporter_cast_to_shape(exporter, operands[0], shape);
  return build_finish(&build, mlirValueGetType(base));
}

MlirValue exporter_fit(Exporter *exporter, MlirValue value, TypeId id, const SizeId *dims) {
  Ir *ir = exporter->ir;
  const Type *type = type_at(ir, id);
  Op slice = op_blank(OP_SLICE, type_tensor(ir, type->element, type->rank, dims));
  bool larger = false;
  for (uint32_t i = 0; i < type->rank; i++) {
    slice.window.offsets[i] = size_constant(ir, 0);
    slice.window.sizes[i] = dims[i];
    slice.window.strides[i] = size_constant(ir, 1);
    larger |= !SAME(dims[i], type->dims[i]) &&
              size_at_most(ir, size_add(ir, dims[i], slice.window.strides[i]), type->dims[i]);
  }
  return exporter_cast(exporter, larger ? export_slice(exporter, &slice, &value) : value,
                       exporter_type(exporter, slice.type));
}

static MlirBlock padding_region(Exporter *exporter, uint32_t rank, MlirValue padding) {
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  for (uint32_t i = 0; i < rank; i++)
    mlirBlockAddArgument(block, mlirIndexTypeGet(exporter->context), exporter->subject.location);
  Build yield = build_begin(exporter, "tensor.yield");
  build_operand(&yield, padding);
  build_finish_in(&yield, (MlirType){NULL}, block);
  return block;
}

MlirValue export_pad(Exporter *exporter, const Op *op, const MlirValue *operands) {
  Ir *ir = exporter->ir;
  const Type *source = type_at(ir, op->operands[0]), *type = type_at(ir, op->type);
  SizeId high[IR_MAX_RANK] = {0};
  for (uint32_t i = 0; i < type->rank; i++)
    high[i] = size_sub(ir, size_sub(ir, type->dims[i], source->dims[i]), op->low[i]);
  int64_t static_low[IR_MAX_RANK], static_high[IR_MAX_RANK];
  exporter_statics(exporter, op->low, type->rank, static_low);
  exporter_statics(exporter, high, type->rank, static_high);
  Build build = build_begin(exporter, "tensor.pad");
  build_operand(&build, exporter_cast(exporter, operands[0], exporter_type(exporter, op->operands[0])));
  int32_t low_count = build_mixed(&build, "static_low", op->low, static_low, type->rank);
  int32_t high_count = build_mixed(&build, "static_high", high, static_high, type->rank);
  build_segments(&build, (int32_t[]){1, low_count, high_count}, 3);
  if (exporter->subject.pinned && api_attribute(exporter->subject.origin->op, "nofold").ptr)
    build_attribute(&build, "nofold", mlirUnitAttrGet(exporter->context));
  build_region(&build, padding_region(exporter, type->rank, operands[1]));
  return build_finish(&build, exporter_type(exporter, op->type));
}

MlirValue export_concat(Exporter *exporter, const Op *op, const MlirValue *operands) {
  Build build = build_begin(exporter, "tensor.concat");
  for (uint32_t i = 0; i < op->operand_count; i++) build_operand(&build, operands[i]);
  build_attribute(&build, "dim", build_i64(exporter, op->dim));
  return build_finish(&build, exporter_type(exporter, op->type));
}

MlirValue export_softmax(Exporter *exporter, const Op *op, const MlirValue *operands) {
  Build build = build_begin(exporter, "linalg.softmax");
  build_operand(&build, exporter_cast(exporter, operands[0], exporter_type(exporter, op->type)));
  build_operand(&build, exporter_destination(exporter, op->type));
  build_attribute(&build, "dimension", build_i64(exporter, op->dim));
  return build_finish(&build, exporter_type(exporter, op->type));
}
