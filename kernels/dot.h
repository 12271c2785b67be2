/* Dot-product instructions multiply and add the two bf16 or four bytes in each 32-bit lane. */
#pragma once

#include "kernels/flat.h"
#include "kernels/generate.h"

/* If the target has one for this product, rewrites the nest to step through whole lanes of its innermost
 * reduction loop, and sets its `dot`. */
void dot_rewrite(Ir *ir, const KernelOptions *options, FlatNest *nest);
