/* The options of every command that searches. */
#pragma once

#include "cli/command.h"
#include "pipeline/optimize.h"

typedef struct {
  bool exact, keep_contractions;
  const char *constant_args, *rules;
  Strings disable, assume;
  uint64_t max_nodes;
  double measure_seconds;
} SearchSettings;

#define SEARCH_DEFAULTS                                                                                      \
  { .measure_seconds = 10 }
extern const Option SEARCH_OPTIONS[];

/* What the settings say, in the pipeline's terms. It points into itself and into the settings. */
typedef struct {
  OptimizeOptions options;
  U32Vec constant_args;
  Assumptions assumptions;
  Text rule_text;
  Source rules;
} SearchRequest;

/* Returns an exit status. Free the request in any case. */
int search_request_read(const SearchSettings *settings, SearchRequest *request, Diag *diag);
void search_request_free(SearchRequest *request);
