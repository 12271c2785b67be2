/* Tensors with concrete sizes and data: what programs are run on and checked with. */
#pragma once

#include "base/random.h"
#include "ir/scalar.h"
#include <string.h>

typedef struct {
  uint32_t rank;
  int64_t dims[IR_MAX_RANK];
} Extents;

/* `symbols` may be NULL, as for size_evaluate. A scalar has rank 0. */
Extents extents_of_type(const Ir *ir, TypeId type, const Symbols *symbols);
/* The number of elements, or -1 if a size is negative or there would be more than SHAPE_MAX_COUNT. */
int64_t extents_count(const Extents *shape);
#define SHAPE_MAX_COUNT (INT64_C(1) << 40)
bool extents_equals(const Extents *a, const Extents *b);

static inline bool extents_contains(const Extents *shape, const int64_t *position) {
  for (uint32_t i = 0; i < shape->rank; i++)
    if (position[i] < 0 || position[i] >= shape->dims[i]) return false;
  return true;
}

/* Between positions and row-major offsets. */
static inline int64_t extents_offset(const Extents *shape, const int64_t *position) {
  int64_t offset = 0;
  for (uint32_t i = 0; i < shape->rank; i++) offset = offset * shape->dims[i] + position[i];
  return offset;
}
void extents_position(const Extents *shape, int64_t offset, int64_t *position);

/* Owns its memory. A zeroed tensor holds nothing, and may be freed. */
typedef struct {
  Element element;
  Extents shape;
  void *data;      /* dense, row-major, element_bytes each, aligned to 64 bytes */
  bool *undefined; /* a mark for each element that holds junk, or NULL if none does */
} Tensor;

/* One element. The bits of an undefined one mean nothing. */
typedef struct {
  Scalar value;
  bool undefined;
} Cell;

/* All zeros. The shape must have a count. */
Tensor tensor_new(Element element, Extents shape);
Tensor tensor_copy(const Tensor *tensor);
void tensor_free(Tensor *tensor);

static inline int64_t tensor_count(const Tensor *tensor) { return extents_count(&tensor->shape); }
static inline size_t tensor_bytes(const Tensor *tensor) {
  return (size_t)tensor_count(tensor) * element_bytes(tensor->element);
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "elements are copied to and from their low bytes");

/* A copy of a known size is one instruction. */
static inline void tensor_copy_element(void *to, const void *from, uint32_t bytes) {
  switch (bytes) {
  case 1: memcpy(to, from, 1); break;
  case 2: memcpy(to, from, 2); break;
  case 4: memcpy(to, from, 4); break;
  default: memcpy(to, from, 8);
  }
}

static inline Cell tensor_get(const Tensor *tensor, int64_t offset) {
  uint64_t bits = 0;
  uint32_t bytes = element_bytes(tensor->element);
  tensor_copy_element(&bits, (const char *)tensor->data + offset * bytes, bytes);
  return (Cell){{tensor->element, bits}, tensor->undefined && tensor->undefined[offset]};
}

void tensor_mark(Tensor *tensor, int64_t offset, bool undefined);

/* An undefined element is stored as all ones, a NaN, so that code which ignores the marks shows it. */
static inline void tensor_set(Tensor *tensor, int64_t offset, Cell cell) {
  if (cell.undefined || tensor->undefined) tensor_mark(tensor, offset, cell.undefined);
  uint64_t bits = cell.undefined ? UINT64_MAX >> (64 - element_bits(tensor->element)) : cell.value.bits;
  uint32_t bytes = element_bytes(tensor->element);
  tensor_copy_element((char *)tensor->data + offset * bytes, &bits, bytes);
}

typedef enum {
  FILL_MILD,    /* floats in [-1, 1) and integers 0 or 1, which are safe as indices and masks */
  FILL_WHOLE,   /* whole numbers from -4 to 4, whose short sums are exact in any order */
  FILL_WIDE,    /* floats in [-4, 4) and integers of any value */
  FILL_CORNERS, /* FILL_WIDE, but a quarter are NaN, infinite, zero of either sign, tiny or extreme */
} TensorFill;

Scalar tensor_random_scalar(Element element, TensorFill fill, Random *random);
Tensor tensor_random(Element element, Extents shape, TensorFill fill, Random *random);

/* Whether `actual` may stand in for `expected`: undefined elements may become defined, never the reverse.
 * With a tolerance of 0 the bits must match, except that all NaNs are alike. Otherwise finite floats may
 * differ by that share of expected's largest finite magnitude. If not, appends the reason to `why`, which
 * may be NULL. */
bool tensor_agrees(const Tensor *expected, const Tensor *actual, double tolerance, Text *why);

/* As in "2x3xf32". */
void tensor_print_type(Element element, const Extents *shape, Text *out);
