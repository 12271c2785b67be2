#include "ir/type.h"

#include <assert.h>

const char *element_name(Element element) {
  static const char *const NAMES[] = {
      [ELEMENT_F16] = "f16", [ELEMENT_BF16] = "bf16",  [ELEMENT_F32] = "f32", [ELEMENT_F64] = "f64",
      [ELEMENT_I1] = "i1",   [ELEMENT_I8] = "i8",      [ELEMENT_I16] = "i16", [ELEMENT_I32] = "i32",
      [ELEMENT_I64] = "i64", [ELEMENT_INDEX] = "index"};
  return element < ELEMENT_FOREIGN ? NAMES[element] : "foreign";
}

static TypeId intern_type(Ir *ir, const Type *type) {
  return (TypeId){intern(&ir->types, type, sizeof *type)};
}

TypeId type_scalar(Ir *ir, Element element) {
  return intern_type(ir, &(Type){.element = element, .is_scalar = 1});
}

TypeId type_tensor(Ir *ir, Element element, uint32_t rank, const SizeId *dims) {
  assert(rank <= IR_MAX_RANK);
  Type type = {.element = element, .rank = rank};
  for (uint32_t i = 0; i < rank; i++) type.dims[i] = dims[i];
  return intern_type(ir, &type);
}

TypeId type_static(Ir *ir, Element element, uint32_t rank, const int64_t *dims) {
  assert(rank <= IR_MAX_RANK);
  SizeId sizes[IR_MAX_RANK] = {0};
  for (uint32_t i = 0; i < rank; i++) sizes[i] = size_constant(ir, dims[i]);
  return type_tensor(ir, element, rank, sizes);
}

SizeId type_element_count(Ir *ir, TypeId id) {
  const Type *type = type_at(ir, id);
  SizeId count = size_constant(ir, 1);
  for (uint32_t i = 0; i < type->rank; i++) count = size_mul(ir, count, type->dims[i]);
  return count;
}

double type_bytes(const Ir *ir, TypeId id, const Symbols *symbols) {
  const Type *type = type_at(ir, id);
  double bytes = element_bytes(type->element);
  for (uint32_t i = 0; i < type->rank; i++) {
    int64_t size = size_evaluate(ir, type->dims[i], symbols);
    bytes *= size < 0 ? 0 : (double)size;
  }
  return bytes;
}

uint32_t type_dynamic_count(const Ir *ir, TypeId id) {
  const Type *type = type_at(ir, id);
  uint32_t count = 0;
  for (uint32_t i = 0; i < type->rank; i++) count += !size_is_static(ir, type->dims[i]);
  return count;
}

void type_print(const Ir *ir, TypeId id, Text *out) {
  const Type *type = type_at(ir, id);
  for (uint32_t i = 0; i < type->rank; i++) {
    size_print(ir, type->dims[i], out);
    text_printf(out, "x");
  }
  text_printf(out, "%s", element_name(type->element));
}
