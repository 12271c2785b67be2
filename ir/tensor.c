#include "ir/tensor.h"

#include "base/memory.h"
#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

Extents extents_of_type(const Ir *ir, TypeId type, const Symbols *symbols) {
  Extents shape = {.rank = type_at(ir, type)->rank};
  for (uint32_t i = 0; i < shape.rank; i++)
    shape.dims[i] = size_evaluate(ir, type_at(ir, type)->dims[i], symbols);
  return shape;
}

int64_t extents_count(const Extents *shape) {
  int64_t count = 1;
  for (uint32_t i = 0; i < shape->rank; i++) {
    if (shape->dims[i] < 0) return -1;
    if (__builtin_mul_overflow(count, shape->dims[i], &count)) count = INT64_MAX;
  }
  return count > SHAPE_MAX_COUNT ? -1 : count;
}

bool extents_equals(const Extents *a, const Extents *b) {
  return a->rank == b->rank && !memcmp(a->dims, b->dims, a->rank * sizeof a->dims[0]);
}

void extents_position(const Extents *shape, int64_t offset, int64_t *position) {
  for (uint32_t i = shape->rank; i--; offset /= shape->dims[i]) position[i] = offset % shape->dims[i];
}

Tensor tensor_new(Element element, Extents shape) {
  assert(extents_count(&shape) >= 0);
  Tensor tensor = {.element = element, .shape = shape};
  tensor.data = memory_aligned(tensor_bytes(&tensor));
  memset(tensor.data, 0, tensor_bytes(&tensor));
  return tensor;
}

Tensor tensor_copy(const Tensor *tensor) {
  Tensor copy = tensor_new(tensor->element, tensor->shape);
  memcpy(copy.data, tensor->data, tensor_bytes(tensor));
  size_t count = (size_t)tensor_count(tensor);
  if (tensor->undefined) copy.undefined = memcpy(NEW(bool, count), tensor->undefined, count);
  return copy;
}

void tensor_free(Tensor *tensor) {
  free(tensor->data);
  free(tensor->undefined);
  *tensor = (Tensor){0};
}

void tensor_mark(Tensor *tensor, int64_t offset, bool undefined) {
  if (!tensor->undefined) tensor->undefined = NEW(bool, (size_t)tensor_count(tensor));
  tensor->undefined[offset] = undefined;
}

static Scalar corner_scalar(Element element, Random *random) {
  uint64_t sign = UINT64_C(1) << (element_bits(element) - 1);
  if (!element_is_float(element)) {
    uint64_t corners[] = {0, 1, sign, sign - 1, 2 * sign - 1};
    return (Scalar){element, corners[random_below(random, COUNT_OF(corners))]};
  }
  uint64_t infinity = scalar_from_double(element, INFINITY).bits;
  uint64_t magnitudes[] = {0, 1, infinity - 1, infinity, scalar_from_double(element, NAN).bits};
  uint64_t magnitude = magnitudes[random_below(random, COUNT_OF(magnitudes))];
  return (Scalar){element, magnitude | sign * random_below(random, 2)};
}

Scalar tensor_random_scalar(Element element, TensorFill fill, Random *random) {
  if (fill == FILL_WHOLE) return scalar_from_signed(element, (int64_t)random_below(random, 9) - 4);
  if (fill == FILL_CORNERS && !random_below(random, 4)) return corner_scalar(element, random);
  if (element_is_float(element))
    return scalar_from_double(element, (fill == FILL_MILD ? 1 : 4) * (2 * random_unit(random) - 1));
  return scalar_from_signed(element,
                            fill == FILL_MILD ? random_below(random, 2) : (int64_t)random_next(random));
}

Tensor tensor_random(Element element, Extents shape, TensorFill fill, Random *random) {
  Tensor tensor = tensor_new(element, shape);
  for (int64_t at = 0, count = tensor_count(&tensor); at < count; at++)
    tensor_set(&tensor, at, (Cell){.value = tensor_random_scalar(element, fill, random)});
  return tensor;
}

void tensor_print_type(Element element, const Extents *shape, Text *out) {
  for (uint32_t i = 0; i < shape->rank; i++) text_printf(out, "%" PRId64 "x", shape->dims[i]);
  text_printf(out, "%s", element_name(element));
}

static double largest_magnitude(const Tensor *tensor) {
  double largest = 0;
  for (int64_t at = 0, count = tensor_count(tensor); at < count; at++) {
    Cell cell = tensor_get(tensor, at);
    double magnitude = fabs(scalar_to_double(cell.value));
    if (!cell.undefined && isfinite(magnitude) && magnitude > largest) largest = magnitude;
  }
  return largest;
}

/* A negative slack admits no difference, not even in the sign of zero. */
static bool cell_agrees(Cell expected, Cell actual, double slack) {
  if (expected.undefined || actual.undefined) return expected.undefined;
  if (expected.value.bits == actual.value.bits) return true;
  if (!element_is_float(expected.value.element)) return false;
  double a = scalar_to_double(expected.value), b = scalar_to_double(actual.value);
  return (isnan(a) && isnan(b)) || fabs(a - b) <= slack;
}

static void print_cell(Cell cell, Text *out) {
  if (cell.undefined)
    text_printf(out, "undefined");
  else if (!element_is_float(cell.value.element))
    text_printf(out, "%" PRId64, scalar_to_signed(cell.value));
  else
    text_printf(out, "%.*g", cell.value.element == ELEMENT_F64 ? 17 : 9, scalar_to_double(cell.value));
}

static bool elements_differ(const Tensor *expected, const Tensor *actual, int64_t offset, Text *why) {
  if (!why) return false;
  int64_t position[IR_MAX_RANK];
  extents_position(&expected->shape, offset, position);
  text_printf(why, "at [");
  for (uint32_t i = 0; i < expected->shape.rank; i++)
    text_printf(why, "%s%" PRId64, i ? ", " : "", position[i]);
  text_printf(why, "], expected ");
  print_cell(tensor_get(expected, offset), why);
  text_printf(why, " but got ");
  print_cell(tensor_get(actual, offset), why);
  return false;
}

static bool types_differ(const Tensor *expected, const Tensor *actual, Text *why) {
  if (!why) return false;
  text_printf(why, "expected ");
  tensor_print_type(expected->element, &expected->shape, why);
  text_printf(why, " but got ");
  tensor_print_type(actual->element, &actual->shape, why);
  return false;
}

bool tensor_agrees(const Tensor *expected, const Tensor *actual, double tolerance, Text *why) {
  if (expected->element != actual->element || !extents_equals(&expected->shape, &actual->shape))
    return types_differ(expected, actual, why);
  double slack = tolerance > 0 ? tolerance * largest_magnitude(expected) : -1;
  for (int64_t at = 0, count = tensor_count(expected); at < count; at++)
    if (!cell_agrees(tensor_get(expected, at), tensor_get(actual, at), slack))
      return elements_differ(expected, actual, at, why);
  return true;
}
