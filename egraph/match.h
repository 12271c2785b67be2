/* Finds a query's matches among the settled rows, and applies them in batches as it goes. */
#pragma once

#include "egraph/plan.h"

/* Buffers that are reused from rule to rule, and freed by egraph_matcher_free. */
typedef struct {
  EGraph *graph;
  U32Vec registers, batch;

  Rule *rule;
  const RowRange *ranges;
  bool applies, stopped;
  uint32_t pending;
  uint64_t found, allowance;
} Matcher;

typedef enum { MATCH_COUNT, MATCH_APPLY } MatchMode;

/* Takes the matches that the rule has not had yet, and leaves their number in `found`. Returns false if there
 * were more than `allowance`, or a node was refused; the rule will then be offered the same matches again. */
bool egraph_match(Matcher *matcher, Rule *rule, MatchMode mode, uint64_t allowance);
void egraph_matcher_free(Matcher *matcher);
