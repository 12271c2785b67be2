/* Linear inequalities over integers, refuted by Fourier-Motzkin elimination. */
#pragma once

#include "base/vec.h"
#include <stdbool.h>

enum { INEQUALITY_MAX_UNKNOWNS = 32 };

/* constant + the sum of weight * unknown >= 0 */
typedef struct {
  int64_t weights[INEQUALITY_MAX_UNKNOWNS], constant;
} Inequality;
typedef Vec(Inequality) Inequalities;

/* True only if no integers satisfy them all. Uses them up. */
bool inequalities_refute(Inequalities *system, uint32_t unknown_count);
