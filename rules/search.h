/* One block's e-graph: the built-in rules, the programs put into it, and the phases that saturate it. */
#pragma once

#include "egraph/rules.h"
#include "rules/terms.h"

typedef struct {
  TermOptions terms;
  const char *const *disabled; /* names of rules, or of families */
  size_t disabled_count;
  const Source *extra_rules; /* may be NULL */
  uint64_t max_nodes;        /* 0 for the default, which grows with the program */
} SearchOptions;

typedef struct PrimitiveCall PrimitiveCall;

typedef struct {
  Terms terms;
  PrimitiveCall *calls;
  uint64_t max_nodes;
  U32Vec nodes; /* of each value of each program added, in turn */
  U32Vec roots;
  EgraphStop stop;
} Search;

/* The search must stay where it is. It takes its inputs and pinned values from `program`. After a failure,
 * caused by the extra rules or an unknown name, it needs no freeing. */
bool search_open(Search *search, Ir *ir, const Program *program, const SearchOptions *options, Diag *diag);
/* Whether search_open would succeed. */
bool search_check_options(const SearchOptions *options, Diag *diag);
void search_close(Search *search);

/* Appends to `nodes` and `roots`. Pins are honoured only in the program that the search was opened with. */
void search_add(Search *search, const Program *program);
/* Runs the phases. A limit that ended one is left in `stop`; the graph is valid either way. */
void search_saturate(Search *search);
/* Its two halves: the phases that reach a normal form, and those that try layouts. */
void search_simplify(Search *search);
void search_explore(Search *search);

/* The built-in rule files, in the order in which they are loaded. */
const Source *search_rule_file(size_t number, Source *file);
