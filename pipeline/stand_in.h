/* Seeded data for the inputs and weights that nobody supplied. It depends on a tensor's name, shape and
 * element type alone, so a program and its optimized form get the same. */
#pragma once

#include "ir/tensor.h"

typedef struct {
  double low, high; /* integers may be either end */
} Range;

/* Integers are 0 or 1, which suits indices and masks. Vectors are positive, which suits variances. Other
 * floats shrink with the number of terms that they are likely to be summed in, so deep models stay finite. */
Range stand_in_range(Element element, const Extents *shape);

/* Fills the tensor's data, which the caller has pointed at its memory. */
void stand_in_fill(Tensor *tensor, Range range, const char *name, uint64_t seed);
