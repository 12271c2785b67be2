/* Iterations, their limits and the back-off scheduler. */
#include "egraph/match.h"

/* As in egg: the nth ban lasts 5 * 2^n iterations, and doubles the rule's share of matches. */
enum { FIRST_BAN_ITERATIONS = 5, MAX_DOUBLINGS = 30 };

typedef struct {
  Matcher matcher;
  const EgraphLimits *limits;
  uint32_t ruleset;
  EgraphRun result;
  bool held_back; /* some rule sat this iteration out */
} Runner;

static bool sits_out(Runner *runner, Rule *rule) {
  if (!runner->limits->backoff_matches) return false;
  if (runner->result.iterations < rule->banned_until) return true;
  uint64_t share = 0;
  if (__builtin_mul_overflow(runner->limits->backoff_matches, (uint64_t)1 << rule->bans, &share) ||
      rule->bans == MAX_DOUBLINGS || egraph_match(&runner->matcher, rule, MATCH_COUNT, share))
    return false;
  rule->banned_until = runner->result.iterations + ((uint64_t)FIRST_BAN_ITERATIONS << rule->bans++);
  return true;
}

/* Returns false if a limit cut the rule short. */
static bool run_rule(Runner *runner, Rule *rule) {
  if (!rule->about.enabled || (runner->ruleset != EGRAPH_ANY && rule->about.ruleset != runner->ruleset))
    return true;
  if (sits_out(runner, rule)) {
    runner->held_back = true;
    return true;
  }
  uint64_t allowance =
      runner->limits->matches ? runner->limits->matches - runner->result.matches : UINT64_MAX;
  bool finished = egraph_match(&runner->matcher, rule, MATCH_APPLY, allowance);
  rule->about.matches += runner->matcher.found;
  runner->result.matches += runner->matcher.found;
  return finished;
}

/* Returns false once the run is over. */
static bool iterate(Runner *runner) {
  EGraph *graph = runner->matcher.graph;
  uint64_t changes = graph->changes;
  bool finished = true;
  runner->held_back = false;
  for (graph->current_rule = 0; finished && graph->current_rule < graph->rules.count; graph->current_rule++)
    finished = run_rule(runner, &graph->rules.at[graph->current_rule]);
  graph->current_rule = EGRAPH_NONE;
  egraph_rebuild(graph);
  runner->result.iterations++;
  bool changed = graph->changes != changes;
  runner->result.changed |= changed;
  if (!finished)
    runner->result.stop = graph->refused_node ? EGRAPH_NODE_LIMIT : EGRAPH_MATCH_LIMIT;
  else if (!changed && !runner->held_back)
    runner->result.stop = EGRAPH_SATURATED;
  else if (!changed)
    vec_each (rule, &graph->rules) rule->banned_until = 0;
  return runner->result.stop == EGRAPH_ITERATION_LIMIT &&
         runner->result.iterations != runner->limits->iterations;
}

EgraphRun egraph_run(EGraph *graph, uint32_t ruleset, const EgraphLimits *limits) {
  Runner runner = {
      .matcher.graph = graph, .limits = limits, .ruleset = ruleset, .result.stop = EGRAPH_ITERATION_LIMIT};
  vec_each (rule, &graph->rules) rule->banned_until = rule->bans = 0;
  egraph_rebuild(graph);
  if (limits->nodes && limits->nodes < UINT32_MAX) graph->node_limit = (uint32_t)limits->nodes;
  while (iterate(&runner))
    progress_report(limits->progress, "saturating", runner.result.iterations, limits->iterations);
  graph->node_limit = UINT32_MAX;
  graph->refused_node = false;
  egraph_matcher_free(&runner.matcher);
  return runner.result;
}

const char *egraph_stop_name(EgraphStop stop) {
  static const char *const names[] = {"saturated", "iteration limit", "node limit", "match limit"};
  return names[stop];
}
