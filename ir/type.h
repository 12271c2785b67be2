/* Types of values: a scalar, or a dense row-major tensor. A type holds what is known of the sizes,
 * which may be more than the source text's type said. */
#pragma once

#include "ir/size.h"

/* Numbers from ELEMENT_FOREIGN up stand for types that can be moved but not computed with. */
typedef enum {
  ELEMENT_F16,
  ELEMENT_BF16,
  ELEMENT_F32,
  ELEMENT_F64,
  ELEMENT_I1, /* stored as one byte, 0 or 1 */
  ELEMENT_I8,
  ELEMENT_I16,
  ELEMENT_I32,
  ELEMENT_I64,
  ELEMENT_INDEX,
  ELEMENT_FOREIGN,
} Element;

static inline bool element_is_float(Element element) { return element <= ELEMENT_F64; }
const char *element_name(Element element);
static inline uint32_t element_bits(Element element) {
  static const uint8_t BITS[] = {
      [ELEMENT_F16] = 16, [ELEMENT_BF16] = 16, [ELEMENT_F32] = 32, [ELEMENT_F64] = 64, [ELEMENT_I1] = 1,
      [ELEMENT_I8] = 8,   [ELEMENT_I16] = 16,  [ELEMENT_I32] = 32, [ELEMENT_I64] = 64, [ELEMENT_INDEX] = 64};
  return element < ELEMENT_FOREIGN ? BITS[element] : 32;
}
static inline uint32_t element_bytes(Element element) { return (element_bits(element) + 7) / 8; }

typedef struct {
  Element element;
  uint32_t is_scalar; /* tells f32 from tensor<f32>; both have rank 0 */
  uint32_t rank;
  SizeId dims[IR_MAX_RANK];
} Type;

static inline const Type *type_at(const Ir *ir, TypeId id) { return intern_data(&ir->types, id.at); }
TypeId type_scalar(Ir *ir, Element element);
TypeId type_tensor(Ir *ir, Element element, uint32_t rank, const SizeId *dims);
TypeId type_static(Ir *ir, Element element, uint32_t rank, const int64_t *dims);

SizeId type_element_count(Ir *ir, TypeId id);
double type_bytes(const Ir *ir, TypeId id, const Symbols *symbols);
uint32_t type_dynamic_count(const Ir *ir, TypeId id);
void type_print(const Ir *ir, TypeId id, Text *out);
