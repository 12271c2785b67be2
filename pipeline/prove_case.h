/* One case of a proof: two traces, compared under some assumptions about their sizes. */
#pragma once

#include "pipeline/prove_values.h"

/* Start from a zeroed one. */
typedef struct {
  Text reason;
  bool has_choice; /* it may help to take the two signs of `choice` apart */
  SizeId choice;
} Obstacle;

/* None of `facts` is negative in this case. */
bool prove_case(Ir *ir, const Trace traces[2], const Sizes *facts, const SearchOptions *options,
                Obstacle *obstacle);
