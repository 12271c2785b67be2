/* A search as a user spells it, on the command line or through the library. */
#pragma once

#include "pipeline/optimize.h"

typedef struct {
  bool exact, keep_contractions;
  bool verify, no_verify; /* steps are checked unless only the second is set */
  const char *constant_args, *rules;
  Strings disable, assume;
  uint64_t max_nodes;
  double measure_seconds;
} SearchSettings;

#define SEARCH_DEFAULTS                                                                                      \
  { .measure_seconds = 10 }

/* What the settings say, in the pipeline's terms. It points into itself and into the settings. */
typedef struct {
  OptimizeOptions options;
  U32Vec constant_args;
  Assumptions assumptions;
  Text rule_text;
  Source rules;
} SearchRequest;

typedef enum { REQUEST_VALID, REQUEST_BAD_RULES, REQUEST_BAD_SETTING } RequestVerdict;

/* Free the request in any case. */
RequestVerdict search_request_parse(const SearchSettings *settings, SearchRequest *request, Diag *diag);
void search_request_free(SearchRequest *request);
