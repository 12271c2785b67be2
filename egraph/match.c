#include "egraph/match.h"

#include "egraph/apply.h"

enum { PREFETCH_ROWS = 32, DETOUR_ROWS = 64, CACHED_SLOTS = 1 << 15 };

static void run_step(Matcher *matcher, Step *step);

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

ALWAYS_INLINE void bind_row(Matcher *matcher, const Step *step, const uint32_t *row) {
  uint32_t *restrict registers = matcher->registers.at;
  for (uint32_t i = 0; i < step->bind_count; i++)
    registers[step->binds[i].target] = row[step->binds[i].column];
}

/* Applying matches can move the table's rows and slots, so `row` is stale once the next step has run. */
ALWAYS_INLINE void try_row(Matcher *matcher, Step *step, const uint32_t *row) {
  if (row[ROW_NODE] & ROW_HIDDEN) return;
  bind_row(matcher, step, row);
  for (uint32_t i = 0; i < step->check_count; i++)
    if (matcher->registers.at[step->checks[i].target] != row[step->checks[i].column]) return;
  if (step[1].kind == STEP_EMIT)
    emit(matcher);
  else
    run_step(matcher, step + 1);
}

ALWAYS_INLINE void read_key(const Matcher *matcher, const Step *step, uint32_t *key) {
  for (uint32_t i = 0; i < step->key_count; i++) key[i] = matcher->registers.at[step->keys[i]];
}

/* The probe that follows a step's calls, if its hashcons is too large to be in cache. */
static const Step *slow_probe_after(const Step *step) {
  do step++;
  while (step->kind == STEP_CALL);
  return step->kind == STEP_PROBE && step->table->slot_count > CACHED_SLOTS ? step : NULL;
}

static void prefetch_probe(Matcher *matcher, const Step *step, uint32_t row, const Step *probe) {
  uint32_t key[EGRAPH_MAX_ARITY] = {0};
  bind_row(matcher, step, table_row(step->table, row));
  read_key(matcher, probe, key);
  table_prefetch(probe->table, key);
}

static void scan_rows(Matcher *matcher, Step *step) {
  for (uint32_t at = step->range.begin; at < step->range.end && !matcher->stopped; at++)
    try_row(matcher, step, table_row(step->table, at));
}

typedef struct {
  const uint32_t *at, *end;
} RowList;

static const uint32_t *first_at_least(RowList rows, uint32_t bound) {
  for (size_t count = (size_t)(rows.end - rows.at); count;) {
    size_t half = count / 2;
    bool below = rows.at[half] < bound;
    rows.at += below ? half + 1 : 0;
    count = below ? count - half - 1 : half;
  }
  return rows.at;
}

ALWAYS_INLINE RowList bucket_rows(const Matcher *matcher, Step *step) {
  if (!step->index) step->index = egraph_index(step->table, step->key_columns);
  uint32_t key = 0;
  for (uint32_t i = 0; i < step->key_count; i++)
    key = index_key_with(key, matcher->registers.at[step->keys[i]]);
  const Bucket *bucket = index_bucket(step->index, key);
  RowList rows = {step->index->rows.at + bucket->start, step->index->rows.at + bucket->start + bucket->count};
  if (step->range.begin) rows.at = first_at_least(rows, step->range.begin);
  if (step->range.end < step->table->settled) rows.end = first_at_least(rows, step->range.end);
  return rows;
}

/* Returns the step to take, which is another only if that promises a quarter of the work, and its rows. */
static Step *cheapest_way(Matcher *matcher, Step *step, RowList *rows) {
  if (!step->detours.count)
    egraph_plan_detours(&(Join){matcher->graph, &matcher->rule->program, matcher->ranges}, step);
  Step *best = step;
  float least = (float)(rows->end - rows->at) * step->row_cost / 4;
  vec_each (detour, &step->detours) {
    Step *rival = detour->at;
    RowList rival_rows = rival->kind == STEP_PROBE ? *rows : bucket_rows(matcher, rival);
    float cost = rival->row_cost * (rival->kind == STEP_PROBE ? 1 : (float)(rival_rows.end - rival_rows.at));
    if (cost >= least) continue;
    best = rival;
    least = cost;
    *rows = rival_rows;
  }
  return best;
}

static void scan_bucket(Matcher *matcher, Step *step) {
  RowList rows = bucket_rows(matcher, step);
  if (step->rivals && rows.end - rows.at > DETOUR_ROWS) step = cheapest_way(matcher, step, &rows);
  if (step->kind == STEP_PROBE) {
    run_step(matcher, step);
    return;
  }
  const Step *probe = slow_probe_after(step);
  while (rows.at != rows.end && !matcher->stopped) {
    const uint32_t *end = rows.end - rows.at > PREFETCH_ROWS ? rows.at + PREFETCH_ROWS : rows.end;
    for (const uint32_t *at = rows.at; at != end; at++) __builtin_prefetch(table_row(step->table, *at));
    for (const uint32_t *at = rows.at; probe && at != end; at++) prefetch_probe(matcher, step, *at, probe);
    for (; rows.at != end && !matcher->stopped; rows.at++)
      try_row(matcher, step, table_row(step->table, *rows.at));
  }
}

static void probe_row(Matcher *matcher, Step *step) {
  const Table *table = step->table;
  uint32_t key[EGRAPH_MAX_ARITY] = {0};
  read_key(matcher, step, key);
  const uint32_t *row = table_probe(table, key);
  if (row[ROW_NODE] >= matcher->graph->settled_ids) return;
  /* The slot can stand in for its row, except in telling its age and whether it is subsumed. */
  if (step->range.end - step->range.begin < table->settled || table->hides_rows) {
    uint32_t at = matcher->graph->nodes.at[row[ROW_NODE]].place;
    if (at < step->range.begin || at >= step->range.end) return;
    row = table_row(table, at);
  }
  try_row(matcher, step, row);
}

static void call_primitive(Matcher *matcher, Step *step) {
  const EGraph *graph = matcher->graph;
  uint32_t result = 0, *registers = matcher->registers.at;
  if (!egraph_call(graph, step->call, registers, &result)) return;
  if (egraph_is_class_sort(graph, graph->primitives.at[step->call->callee].signature.result))
    result = graph_settled_class(graph, result);
  if (step->compares && registers[step->call->result.value] != result) return;
  registers[step->call->result.value] = result;
  run_step(matcher, step + 1);
}

static void run_step(Matcher *matcher, Step *step) {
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
  while (matcher->registers.count < program->register_count) vec_push(&matcher->registers, 0);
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
  matcher->ranges = ranges;
  Plan plan = egraph_plan(&(Join){matcher->graph, program, ranges});
  run_step(matcher, plan.at);
  egraph_plan_free(&plan);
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
  vec_free(&matcher->registers);
  vec_free(&matcher->batch);
}
