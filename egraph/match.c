#include "egraph/match.h"

#include "egraph/apply.h"

enum { PREFETCH_DISTANCE = 16 };

static void run_step(Matcher *matcher, const Step *step);

static void flush(Matcher *matcher) {
  if (matcher->pending)
    egraph_apply_batch(matcher->graph, matcher->rule, matcher->batch.at, matcher->pending);
  matcher->pending = 0;
  matcher->stopped |= matcher->graph->refused_node;
}

ALWAYS_INLINE void emit(Matcher *matcher) {
  if (matcher->found == matcher->allowance) {
    matcher->stopped = true;
    return;
  }
  matcher->found++;
  if (!matcher->applies) return;
  const Program *program = &matcher->rule->program;
  const uint32_t *registers = matcher->registers.at, *inputs = program->inputs.at;
  uint32_t *frame = matcher->batch.at + (size_t)matcher->pending * program->register_count;
  for (size_t i = 0, count = program->inputs.count; i < count; i++) frame[inputs[i]] = registers[inputs[i]];
  if (++matcher->pending == APPLY_BATCH) flush(matcher);
}

/* Applying matches can move the table's rows, so the row is found afresh each time. */
ALWAYS_INLINE void try_row(Matcher *matcher, const Step *step, uint32_t at) {
  const uint32_t *row = table_row(step->table, at);
  if (row[ROW_NODE] & ROW_HIDDEN) return;
  uint32_t *restrict registers = matcher->registers.at;
  for (uint32_t i = 0; i < step->bind_count; i++)
    registers[step->binds[i].target] = row[step->binds[i].column];
  for (uint32_t i = 0; i < step->check_count; i++)
    if (registers[step->checks[i].target] != row[step->checks[i].column]) return;
  if (step[1].kind == STEP_EMIT)
    emit(matcher);
  else
    run_step(matcher, step + 1);
}

static void scan_rows(Matcher *matcher, const Step *step) {
  for (uint32_t at = step->range.begin; at < step->range.end && !matcher->stopped; at++)
    try_row(matcher, step, at);
}

static void scan_bucket(Matcher *matcher, const Step *step) {
  uint32_t key = 0;
  for (uint32_t i = 0; i < step->key_count; i++)
    key = index_key_with(key, matcher->registers.at[step->keys[i]]);
  const Bucket *bucket = index_bucket(step->index, key);
  const uint32_t *first = step->index->rows.at + bucket->start, *end = first + bucket->count, *at = first;
  if (step->range.begin)
    for (at = end; at != first && at[-1] >= step->range.begin;) at--;
  for (const uint32_t *ahead = at; at != end && *at < step->range.end && !matcher->stopped; at++) {
    for (; ahead != end && ahead - at < PREFETCH_DISTANCE; ahead++)
      __builtin_prefetch(table_row(step->table, *ahead));
    try_row(matcher, step, *at);
  }
}

static void probe_row(Matcher *matcher, const Step *step) {
  uint32_t key[EGRAPH_MAX_ARITY] = {0};
  for (uint32_t i = 0; i < step->key_count; i++) key[i] = matcher->registers.at[step->keys[i]];
  uint32_t node = table_probe(step->table, key)[ROW_NODE];
  if (node == ROW_DEAD) return;
  uint32_t at = matcher->graph->nodes.at[node].place;
  if (at >= step->range.begin && at < step->range.end) try_row(matcher, step, at);
}

static void call_primitive(Matcher *matcher, const Step *step) {
  const EGraph *graph = matcher->graph;
  uint32_t result = 0, *registers = matcher->registers.at;
  if (!egraph_call(graph, step->call, registers, &result)) return;
  if (egraph_is_class_sort(graph, graph->primitives.at[step->call->callee].signature.result))
    result = graph_settled_class(graph, result);
  if (step->compares && registers[step->call->result.value] != result) return;
  registers[step->call->result.value] = result;
  run_step(matcher, step + 1);
}

static void run_step(Matcher *matcher, const Step *step) {
  switch (step->kind) {
  case STEP_SCAN: scan_rows(matcher, step); break;
  case STEP_INDEX: scan_bucket(matcher, step); break;
  case STEP_PROBE: probe_row(matcher, step); break;
  case STEP_CALL: call_primitive(matcher, step); break;
  case STEP_EMIT: emit(matcher); break;
  }
}

static uint32_t *mark_of(const EGraph *graph, const Atom *atom) {
  return &graph->tables.at[atom->table].marks.at[atom->mark];
}

/* When a global joins another class, old rows can match it that did not before. */
static void follow_globals(const EGraph *graph, Rule *rule) {
  vec_each (constant, &rule->program.constants) {
    if (constant->global == EGRAPH_NONE) continue;
    Global global = graph->globals.at[constant->global];
    if (constant->in_query && egraph_is_class_sort(graph, global.sort))
      global.value = graph_settled_class(graph, global.value);
    if (constant->in_query && constant->value != global.value) rule->has_run = false;
    constant->value = global.value;
  }
}

/* False if the query equates two different constants. */
static bool load_constants(Matcher *matcher) {
  const Program *program = &matcher->rule->program;
  vec_reserve(&matcher->registers, program->register_count);
  vec_each (constant, &program->constants) matcher->registers.at[constant->target] = constant->value;
  vec_each (constant, &program->constants)
    if (matcher->registers.at[constant->target] != constant->value) return false;
  return true;
}

static void run_plan(Matcher *matcher, const RowRange *ranges) {
  const Program *program = &matcher->rule->program;
  for (size_t i = 0; i < program->atoms.count; i++)
    if (ranges[i].begin == ranges[i].end) return;
  if (!load_constants(matcher)) return;
  if (matcher->applies) vec_reserve(&matcher->batch, (size_t)APPLY_BATCH * program->register_count);
  egraph_plan(matcher->graph, program, ranges, &matcher->plan);
  run_step(matcher, matcher->plan.at);
}

/* Semi-naive: a new match has a first atom whose row is new. So for each atom in turn, join its new rows with
 * the old rows of the atoms before it and all rows of those after. */
static void run_new_rows(Matcher *matcher, RowRange *ranges) {
  const Program *program = &matcher->rule->program;
  for (size_t i = 0; i < program->atoms.count && !matcher->stopped; i++) {
    uint32_t mark = *mark_of(matcher->graph, &program->atoms.at[i]);
    ranges[i].begin = mark;
    run_plan(matcher, ranges);
    ranges[i] = (RowRange){0, mark};
  }
}

bool egraph_match(Matcher *matcher, Rule *rule, MatchMode mode, uint64_t allowance) {
  const EGraph *graph = matcher->graph;
  const Program *program = &rule->program;
  matcher->rule = rule;
  matcher->applies = mode == MATCH_APPLY;
  matcher->stopped = false;
  matcher->found = 0;
  matcher->allowance = allowance;
  follow_globals(graph, rule);
  RowRange ranges[QUERY_MAX_ATOMS];
  for (size_t i = 0; i < program->atoms.count; i++)
    ranges[i] = (RowRange){0, graph->tables.at[program->atoms.at[i].table].settled};
  if (rule->naive || !rule->has_run)
    run_plan(matcher, ranges);
  else
    run_new_rows(matcher, ranges);
  flush(matcher);
  if (matcher->applies && !matcher->stopped) {
    vec_each (atom, &program->atoms) *mark_of(graph, atom) = graph->tables.at[atom->table].settled;
    rule->has_run = true;
  }
  return !matcher->stopped;
}

void egraph_matcher_free(Matcher *matcher) {
  vec_free(&matcher->plan);
  vec_free(&matcher->registers);
  vec_free(&matcher->batch);
}
