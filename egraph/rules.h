/* Rules in the egglog subset of docs/egraph.md: loading them, and running them. */
#pragma once

#include "base/diag.h"
#include "base/progress.h"
#include "egraph/egraph.h"

/* A partial function. In a query, false drops the match, and the function must not change the graph. Calls
 * are made in the order written, once all tables have matched; only a call whose result a table needs comes
 * earlier, with those ahead of it. In an action the function may add, unite and subsume, and false abandons
 * the match's remaining actions. */
typedef bool EgraphPrimitive(void *context, const uint32_t *arguments, uint32_t *result);

/* False if the name is taken. */
bool egraph_declare_primitive(EGraph *graph, const EgraphSignature *signature, EgraphPrimitive *function,
                              void *context);

/* Zero means no limit. */
typedef struct {
  uint64_t nodes, matches, iterations;
  /* A rule with more new matches than this in one iteration sits out for a while, and its share doubles. */
  uint64_t backoff_matches;
  const Progress *progress;
} EgraphLimits;

typedef enum { EGRAPH_SATURATED, EGRAPH_ITERATION_LIMIT, EGRAPH_NODE_LIMIT, EGRAPH_MATCH_LIMIT } EgraphStop;

typedef struct {
  EgraphStop stop;
  uint64_t iterations, matches;
  bool changed;
} EgraphRun;

/* What the commands `run`, `check`, `extract`, `explain` and `print-size` need. */
typedef struct {
  EgraphLimits limits; /* for each `run` */
  void *context;
  void (*print)(void *context, const char *line);
  void (*after_run)(void *context, EgraphRun run); /* optional */
} EgraphScript;

/* Carries out a source's forms in order, up to the first error. Without `script`, commands are refused.
 * Nothing of `source` is kept. */
bool egraph_load(EGraph *graph, const Source *source, const EgraphScript *script, Diag *diag);

enum { EGRAPH_DEFAULT_RULESET };
uint32_t egraph_find_ruleset(const EGraph *graph, const char *name);

/* Runs a ruleset, or all rules for EGRAPH_ANY, and leaves the graph rebuilt. An iteration matches each rule
 * against the graph as it stood at the start, and applies matches as they are found, in rule order. A match
 * is dropped if its root, the first table named in its query, has been subsumed meanwhile. A rule that a
 * limit cuts short is offered all of that iteration's matches again by the next run. */
EgraphRun egraph_run(EGraph *graph, uint32_t ruleset, const EgraphLimits *limits);
const char *egraph_stop_name(EgraphStop stop);

/* A birewrite makes two rules of one name, of which the second is `reversed`. */
typedef struct {
  const char *name; /* its :name, or else "source:line" */
  const char *source;
  uint32_t line, column, ruleset;
  bool reversed, enabled;
  uint64_t matches, applications; /* the latter changed the graph */
} EgraphRule;

uint32_t egraph_rule_count(const EGraph *graph);
const EgraphRule *egraph_rule(const EGraph *graph, uint32_t rule);
void egraph_enable_rule(EGraph *graph, uint32_t rule, bool enabled);
