/* Cache blocking: the part of a schedule that follows from its register tile. */
#pragma once

#include "kernels/estimate.h"

/* Sets the order of the loops and their blocks, and if `stages`, the staged streams. The rows of a product
 * run inside its columns. False if there is no such arrangement. */
bool blocking_arrange(const Estimator *estimator, Schedule *schedule, bool is_product, bool stages);
