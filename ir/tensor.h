/* Tensors with concrete sizes and data: what programs are run on and checked with. */
#pragma once

#include "base/random.h"
#include "ir/scalar.h"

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
bool extents_contains(const Extents *shape, const int64_t *position);
/* Between positions and row-major offsets. */
int64_t extents_offset(const Extents *shape, const int64_t *position);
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

Cell tensor_get(const Tensor *tensor, int64_t offset);
/* An undefined element is stored as all ones, a NaN, so that code which ignores the marks shows it. */
void tensor_set(Tensor *tensor, int64_t offset, Cell cell);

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
