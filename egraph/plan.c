/* Each atom is tried as the outermost loop, the rest follow greedily by how few rows they are expected to
 * yield, and the order with the least expected work wins. The estimates are the textbook ones: a join on a
 * column keeps one pair of rows in max(distinct values on either side). */
#include "egraph/plan.h"

#include "base/memory.h"
#include <math.h>
#include <string.h>

/* In rows visited. */
#define LOOKUP_COST 4.0F
/* An index over several columns is made only where one column would leave buckets longer than this. */
#define LONG_BUCKET 8.0F
/* Keeps the estimates of huge cross products finite. */
#define HOPELESS 1e20F

typedef struct {
  EGraph *graph;
  const Program *program;
  const RowRange *ranges;
  float *values; /* by register: how many distinct values it may take, or 0 while it is unbound */
  JoinState done;
  Plan *plan; /* NULL while orders are only being priced */
} Planner;

static float smaller(float left, float right) { return left < right ? left : right; }
static float larger(float left, float right) { return left > right ? left : right; }

/* Linear counting: from the share of a bitmap that the hashed values leave clear. */
static float count_distinct(const Table *table, uint32_t column) {
  uint32_t shift = (uint32_t)__builtin_clz(table->settled | 63), set = 0;
  size_t bit_count = (size_t)1 << (32 - shift);
  uint64_t *bits = NEW(uint64_t, bit_count / 64);
  for (uint32_t at = 0; at < table->settled; at++) {
    const uint32_t *row = table_row(table, at);
    if (row[ROW_NODE] == ROW_DEAD) continue;
    uint32_t bit = (uint32_t)(XXH3_64bits(row + column, sizeof *row) >> 32) >> shift;
    set += !(bits[bit / 64] >> (bit % 64) & 1);
    bits[bit / 64] |= (uint64_t)1 << (bit % 64);
  }
  free(bits);
  /* Two terms of -log(1 - x), in plain arithmetic so that every machine plans alike. */
  return 1.0F + (float)set * (1.0F + (float)set / (float)(2 * bit_count));
}

static void refresh_statistics(Table *table) {
  if (table->settled < table->recount_at) return;
  for (uint32_t column = ROW_CLASS; column < table->width; column++)
    table->distinct[column] = count_distinct(table, column);
  table->recount_at = table->settled + table->settled / 2 + 1;
}

static Table *table_of(const Planner *planner, uint32_t atom) {
  return &planner->graph->tables.at[planner->program->atoms.at[atom].table];
}

static uint32_t bound_columns(const Planner *planner, uint32_t atom) {
  uint32_t columns = 0, width = table_of(planner, atom)->width;
  for (uint32_t column = ROW_CLASS; column < width; column++)
    if (planner->values[planner->program->atoms.at[atom].registers[column]] > 0) columns |= 1U << column;
  return columns;
}

static uint32_t argument_columns(const Table *table) { return (1U << table->width) - (1U << ROW_ARGUMENTS); }

/* The rows that the atom is expected to yield each time its loop is entered. */
static float fan_out(const Planner *planner, uint32_t atom) {
  const Table *table = table_of(planner, atom);
  float rows = (float)(planner->ranges[atom].end - planner->ranges[atom].begin), keys = 1;
  for (uint32_t left = bound_columns(planner, atom); left; left &= left - 1) {
    int column = __builtin_ctz(left);
    keys *=
        larger(table->distinct[column], planner->values[planner->program->atoms.at[atom].registers[column]]);
  }
  return rows / keys;
}

static uint32_t index_columns(const Table *table, uint32_t bound) {
  int best = __builtin_ctz(bound);
  for (uint32_t left = bound; left; left &= left - 1)
    if (table->distinct[__builtin_ctz(left)] > table->distinct[best]) best = __builtin_ctz(left);
  return (float)table->settled > LONG_BUCKET * table->distinct[best] ? bound : 1U << best;
}

static uint64_t rivals_of(const Planner *planner, uint32_t atom) {
  uint64_t rivals = 0;
  for (uint32_t other = 0; other < planner->program->atoms.count; other++)
    if (other != atom && !(planner->done.atoms >> other & 1) && bound_columns(planner, other))
      rivals |= (uint64_t)1 << other;
  return rivals;
}

static void add_atom_step(Planner *planner, uint32_t atom) {
  Table *table = table_of(planner, atom);
  const uint32_t *registers = planner->program->atoms.at[atom].registers;
  uint32_t bound = bound_columns(planner, atom), keyed = 0, certain = 0;
  Step step = {.kind = STEP_SCAN,
               .table = table,
               .range = planner->ranges[atom],
               .before = planner->done,
               .atom = atom};
  if ((bound & argument_columns(table)) == argument_columns(table)) {
    step.kind = STEP_PROBE;
    certain = keyed = argument_columns(table);
  } else if (bound) {
    step.kind = STEP_INDEX;
    keyed = index_columns(table, bound);
    certain = keyed & (keyed - 1) ? 0 : keyed;
    step.key_columns = keyed;
    step.rivals = rivals_of(planner, atom);
  }
  for (uint32_t column = 0; column < table->width; column++) {
    ColumnUse use = {column, registers[column]};
    if (keyed >> column & 1) step.keys[step.key_count++] = use.target;
    if (certain >> column & 1) continue;
    bool known = bound >> column & 1;
    for (uint32_t i = 0; i < step.bind_count; i++) known |= step.binds[i].target == use.target;
    if (known)
      step.checks[step.check_count++] = use;
    else
      step.binds[step.bind_count++] = use;
  }
  vec_push(planner->plan, step);
}

static void join_atom(Planner *planner, uint32_t atom) {
  if (planner->plan) add_atom_step(planner, atom);
  const Table *table = table_of(planner, atom);
  for (uint32_t column = ROW_CLASS; column < table->width; column++) {
    float *values = &planner->values[planner->program->atoms.at[atom].registers[column]];
    *values = *values > 0 ? smaller(*values, table->distinct[column]) : table->distinct[column];
  }
  planner->done.atoms |= (uint64_t)1 << atom;
}

static bool is_ready(const Planner *planner, const Operation *call) {
  for (uint32_t i = 0; i < call->count; i++)
    if (planner->values[call->arguments[i].value] == 0) return false;
  return true;
}

static void make_call(Planner *planner, uint32_t position) {
  const Operation *call = &planner->program->calls.at[position];
  float *result = &planner->values[call->result.value];
  if (planner->plan)
    vec_push(planner->plan, (Step){.kind = STEP_CALL, .call = call, .compares = *result > 0});
  if (*result == 0) *result = 1;
  planner->done.calls |= (uint64_t)1 << position;
}

/* The host's primitives keep their order, and only those before `end` may run yet. */
static void make_ready_calls(Planner *planner, size_t end) {
  for (uint32_t i = 0; i < planner->program->calls.count; i++) {
    const Operation *call = &planner->program->calls.at[i];
    if (planner->done.calls >> i & 1) continue;
    if ((i < end || planner->graph->primitives.at[call->callee].built_in) && is_ready(planner, call))
      make_call(planner, i);
    else
      end = 0;
  }
}

static uint32_t narrowest_atom(const Planner *planner) {
  uint32_t best = EGRAPH_NONE;
  float least = 0;
  for (uint32_t atom = 0; atom < planner->program->atoms.count; atom++) {
    if (planner->done.atoms >> atom & 1) continue;
    float rows = fan_out(planner, atom);
    if (best != EGRAPH_NONE && rows >= least) continue;
    best = atom;
    least = rows;
  }
  return best;
}

static void restart(Planner *planner, JoinState done, Plan *plan) {
  const Program *program = planner->program;
  memset(planner->values, 0, program->register_count * sizeof *planner->values);
  vec_each (constant, &program->constants) planner->values[constant->target] = 1;
  planner->done = (JoinState){0};
  planner->plan = NULL;
  for (uint64_t left = done.atoms; left; left &= left - 1)
    join_atom(planner, (uint32_t)__builtin_ctzll(left));
  for (uint64_t left = done.calls; left; left &= left - 1)
    make_call(planner, (uint32_t)__builtin_ctzll(left));
  planner->plan = plan;
}

/* Returns the expected work, or something over `ceiling` once that is certain. */
static float continue_from(Planner *planner, uint32_t first, float ceiling) {
  float entries = 1, work = 0;
  for (uint32_t atom = first; atom != EGRAPH_NONE && work <= ceiling; atom = narrowest_atom(planner)) {
    float rows = fan_out(planner, atom);
    work += entries * (LOOKUP_COST + rows);
    entries = smaller(entries * rows, HOPELESS);
    join_atom(planner, atom);
    make_ready_calls(planner, planner->program->early_calls);
  }
  return work;
}

static void finish_plan(Planner *planner, uint32_t first) {
  continue_from(planner, first, INFINITY);
  make_ready_calls(planner, planner->program->calls.count);
  vec_push(planner->plan, (Step){.kind = STEP_EMIT});
}

static uint32_t cheapest_start(Planner *planner) {
  const Program *program = planner->program;
  uint32_t best = program->atoms.count ? 0 : EGRAPH_NONE;
  float least = INFINITY;
  for (uint32_t first = 0; program->atoms.count > 1 && first < program->atoms.count; first++) {
    restart(planner, (JoinState){0}, NULL);
    make_ready_calls(planner, program->early_calls);
    float work = continue_from(planner, first, least);
    if (work >= least) continue;
    best = first;
    least = work;
  }
  return best;
}

static Planner new_planner(const Join *join) {
  return (Planner){join->graph, join->program, join->ranges,
                   .values = NEW(float, join->program->register_count)};
}

Plan egraph_plan(const Join *join) {
  Planner planner = new_planner(join);
  vec_each (atom, &join->program->atoms) refresh_statistics(&join->graph->tables.at[atom->table]);
  uint32_t first = cheapest_start(&planner);
  Plan plan = {0};
  vec_reserve(&plan, join->program->atoms.count + join->program->calls.count + 1);
  restart(&planner, (JoinState){0}, &plan);
  make_ready_calls(&planner, join->program->early_calls);
  finish_plan(&planner, first);
  free(planner.values);
  return plan;
}

static void price_row(Planner *planner, Step *step) {
  restart(planner, step->before, NULL);
  join_atom(planner, step->atom);
  make_ready_calls(planner, planner->program->early_calls);
  step->row_cost = 1 + continue_from(planner, narrowest_atom(planner), INFINITY);
}

void egraph_plan_detours(const Join *join, Step *step) {
  Planner planner = new_planner(join);
  price_row(&planner, step);
  for (uint64_t left = step->rivals; left; left &= left - 1) {
    Plan detour = {0};
    restart(&planner, step->before, &detour);
    finish_plan(&planner, (uint32_t)__builtin_ctzll(left));
    price_row(&planner, detour.at);
    vec_push(&step->detours, detour);
  }
  free(planner.values);
}

void egraph_plan_free(Plan *plan) {
  vec_each (step, plan) {
    vec_each (detour, &step->detours) egraph_plan_free(detour);
    vec_free(&step->detours);
  }
  vec_free(plan);
}
