#include "mlir/constant.h"

#include "base/memory.h"
#include "mlir/bytecode.h"
#include <string.h>

/* Larger constants are written as resources, which MLIR neither copies nor hashes. */
enum { MAX_DENSE_BYTES = 1 << 16, MAX_NAME_BYTES = 1 << 12 };

static MlirType tensor_of_one(MlirType element) {
  return mlirRankedTensorTypeGet(0, NULL, element, mlirAttributeGetNull());
}

bool constant_uniform_bits(MlirAttribute attribute, Element element, uint64_t *bits) {
  /* Going through raw data keeps the payload of a NaN. */
  if (mlirAttributeIsAInteger(attribute) || mlirAttributeIsAFloat(attribute))
    attribute = mlirDenseElementsAttrSplatGet(tensor_of_one(mlirAttributeGetType(attribute)), attribute);
  if (!mlirAttributeIsADenseElements(attribute) || !mlirElementsAttrGetNumElements(attribute) ||
      !mlirDenseElementsAttrIsSplat(attribute))
    return false;
  *bits = 0;
  if (element == ELEMENT_I1)
    *bits = mlirDenseElementsAttrGetBoolSplatValue(attribute) != 0;
  else
    memcpy(bits, mlirDenseElementsAttrGetRawData(attribute), element_bytes(element));
  return true;
}

/* The C API cannot say whether a resource has data, nor read all element types. But the bytecode writer
 * hands each blob to its callback in place, as the last piece of the resource section. */
typedef struct {
  size_t bytes;
  Text head; /* what was written, without a blob too large to be anything else */
  const void *large;
  Vec(MlirStringRef) candidates; /* pieces of the right size: where they lie, and where they end in `head` */
} Probe;

static void probe_piece(MlirStringRef piece, void *context) {
  Probe *probe = context;
  if (piece.length > MAX_DENSE_BYTES) {
    if (piece.length == probe->bytes) probe->large = piece.data;
    probe->bytes = 0;
    return;
  }
  text_append(&probe->head, piece.data, piece.length);
  if (piece.length == probe->bytes)
    vec_push(&probe->candidates, mlirStringRefCreate(piece.data, probe->head.count));
}

static const void *resource_data(MlirAttribute attribute, size_t bytes) {
  MlirContext context = mlirAttributeGetContext(attribute);
  MlirOperationState state = mlirOperationStateGet(api_string("builtin.unrealized_conversion_cast"),
                                                   mlirLocationUnknownGet(context));
  MlirNamedAttribute value =
      mlirNamedAttributeGet(mlirIdentifierGet(context, api_string("value")), attribute);
  mlirOperationStateAddAttributes(&state, 1, &value);
  MlirOperation holder = mlirOperationCreate(&state);
  Probe probe = {.bytes = bytes};
  mlirOperationWriteBytecode(holder, probe_piece, &probe);
  mlirOperationDestroy(holder);
  const void *data = probe.large;
  if (probe.bytes && probe.candidates.count) {
    size_t end = bytecode_layout(&(Source){"", probe.head.at, probe.head.count}).resources_end;
    vec_each (candidate, &probe.candidates)
      if (candidate->length == end) data = candidate->data;
  }
  vec_free(&probe.head);
  vec_free(&probe.candidates);
  return data;
}

static bool resource_name(MlirAttribute attribute, Text *name) {
  if (!mlirAttributeIsADenseResourceElements(attribute)) return false;
  mlirAttributePrint(attribute, api_append, name);
  return true;
}

const void *constant_data(MlirAttribute attribute, size_t bytes) {
  if (!bytes) return "";
  if (mlirAttributeIsADenseElements(attribute)) return mlirDenseElementsAttrGetRawData(attribute);
  Text name = {0};
  bool can_probe = resource_name(attribute, &name) && name.count < MAX_NAME_BYTES;
  vec_free(&name);
  return can_probe ? resource_data(attribute, bytes) : NULL;
}

bool constant_is_elided(MlirAttribute attribute) {
  Text name = {0};
  bool elided = resource_name(attribute, &name) && strstr(text_string(&name), "<__elided__");
  vec_free(&name);
  return elided;
}

MlirAttribute constant_uniform(MlirType type, Scalar value) {
  MlirType tensor = mlirTypeIsATensor(type) ? type : tensor_of_one(type);
  MlirAttribute dense =
      value.element == ELEMENT_I1
          ? mlirDenseElementsAttrBoolSplatGet(tensor, value.bits & 1)
          : mlirDenseElementsAttrRawBufferGet(tensor, element_bytes(value.element), &value.bits);
  return mlirTypeIsATensor(type) ? dense : mlirDenseElementsAttrGetSplatValue(dense);
}

static MlirAttribute dense_booleans(MlirType type, const char *data, size_t count) {
  int *values = NEW(int, count);
  for (size_t i = 0; i < count; i++) values[i] = data[i] & 1;
  MlirAttribute attribute = mlirDenseElementsAttrBoolGet(type, (intptr_t)count, values);
  free(values);
  return attribute;
}

static void release(void *owned, const void *data, size_t bytes, size_t alignment) {
  (void)data, (void)bytes, (void)alignment;
  free(owned);
}

MlirAttribute constant_tensor(MlirType type, Element element, void *data, bool may_take) {
  size_t count = 1;
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); i++)
    count *= (size_t)mlirShapedTypeGetDimSize(type, i);
  size_t bytes = count * element_bytes(element);
  if (element == ELEMENT_I1) return dense_booleans(type, data, count);
  if (!may_take || bytes <= MAX_DENSE_BYTES || element == ELEMENT_INDEX)
    return mlirDenseElementsAttrRawBufferGet(type, bytes, data);
  return mlirUnmanagedDenseResourceElementsAttrGet(type, api_string("folded"), data, bytes, sizeof(uint64_t),
                                                   false, release, data);
}
