/* The `bytes` profile: bytes written, plus an eighth of the scalar operations. */
#pragma once

#include "kernels/group.h"

double bytes_cost(const Ir *ir, OpId id, const Symbols *symbols);
