/* The designed sample: an endless, fixed sequence of kernels like those in real models. Any stretch of it
 * covers all kinds of kernel, so it can be cut off at any point. */
#pragma once

#include "cost/features.h"

Sample design_sample(const Machine *machine, Ir *ir, uint32_t number);

/* An endless sequence of the shapes of matmuls and convolutions, for comparing tiles. */
ContractionShape design_shape(uint32_t number);
