/* The slow, obvious version of extraction. */
#pragma once

#include "extract/extract.h"

typedef struct {
  bool valid;
  double cost;
  uint64_t ties;
  uint32_t classes;
} ExtractScore;

/* Valid if the choice gives every root an acyclic term. */
ExtractScore extract_score(const ExtractProblem *problem, const uint32_t *choice);
/* The best score of all choices. */
ExtractScore extract_exhaustively(const ExtractProblem *problem);
