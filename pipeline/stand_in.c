#include "pipeline/stand_in.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

/* A longer vector is no bias or scale, but many matrices laid end to end. */
enum { LONGEST_BIAS = 1 << 17, TYPICAL_TERMS = 2048 };

Range stand_in_range(Element element, const Extents *shape) {
  if (!element_is_float(element)) return (Range){0, 1};
  double count = 1, first = 0, last = 0;
  uint32_t rank = 0;
  for (uint32_t d = 0; d < shape->rank; d++) {
    if (shape->dims[d] <= 1) continue;
    count *= last = (double)shape->dims[d];
    if (!rank++) first = last;
  }
  if (rank <= 1 && count <= LONGEST_BIAS) return (Range){0.1, 1};
  /* Either side of a matrix may be summed over; with their mean, a widening and a narrowing one cancel.
   * A filter has its output channels first or last. */
  double terms = rank == 1 ? TYPICAL_TERMS : rank == 2 ? sqrt(count) : count / fmax(first, last);
  return (Range){-sqrt(3 / terms), sqrt(3 / terms)};
}

static void fill_integers(Tensor *tensor, Range range, Random *random) {
  for (int64_t at = 0, count = tensor_count(tensor); at < count; at++) {
    double value = floor(range.low + random_unit(random) * (range.high - range.low + 1));
    tensor_set(tensor, at, (Cell){.value = scalar_from_double(tensor->element, value)});
  }
}

/* Models have billions of f32 or bf16 weights, so those skip the general conversion. */
static void fill_floats(Tensor *tensor, Range range, Random random) {
  const Element element = tensor->element;
  for (int64_t at = 0, count = tensor_count(tensor); at < count; at++) {
    double value = range.low + random_unit(&random) * (range.high - range.low);
    union {
      float value;
      uint32_t bits;
    } single = {(float)value};
    if (element == ELEMENT_F32)
      ((float *)tensor->data)[at] = single.value;
    else if (element == ELEMENT_BF16)
      ((uint16_t *)tensor->data)[at] = (uint16_t)(single.bits >> 16);
    else
      tensor_set(tensor, at, (Cell){.value = scalar_from_double(element, value)});
  }
}

void stand_in_fill(Tensor *tensor, Range range, const char *name, uint64_t seed) {
  Random random = {XXH3_64bits_withSeed(name, strlen(name), seed)};
  if (element_is_float(tensor->element))
    fill_floats(tensor, range, random);
  else
    fill_integers(tensor, range, &random);
}
