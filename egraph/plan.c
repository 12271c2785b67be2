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

typedef struct {
  EGraph *graph;
  const Program *program;
  const RowRange *ranges;
  float *values; /* by register: how many distinct values it may take, or 0 while it is unbound */
  uint64_t joined;
  uint32_t next_call;
  Plan *plan; /* NULL while orders are only being priced */
} Planner;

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
        fmaxf(table->distinct[column], planner->values[planner->program->atoms.at[atom].registers[column]]);
  }
  return rows / keys;
}

static uint32_t index_columns(const Table *table, uint32_t bound) {
  int best = __builtin_ctz(bound);
  for (uint32_t left = bound; left; left &= left - 1)
    if (table->distinct[__builtin_ctz(left)] > table->distinct[best]) best = __builtin_ctz(left);
  return (float)table->settled > LONG_BUCKET * table->distinct[best] ? bound : 1U << best;
}

static void add_atom_step(Planner *planner, uint32_t atom) {
  Table *table = table_of(planner, atom);
  const uint32_t *registers = planner->program->atoms.at[atom].registers;
  uint32_t bound = bound_columns(planner, atom), keyed = 0, certain = 0;
  Step step = {.kind = STEP_SCAN, .table = table, .range = planner->ranges[atom]};
  if ((bound & argument_columns(table)) == argument_columns(table)) {
    step.kind = STEP_PROBE;
    certain = keyed = argument_columns(table);
  } else if (bound) {
    step.kind = STEP_INDEX;
    keyed = index_columns(table, bound);
    certain = keyed & (keyed - 1) ? 0 : keyed;
    step.index = egraph_index(table, keyed);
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
    *values = *values > 0 ? fminf(*values, table->distinct[column]) : table->distinct[column];
  }
  planner->joined |= (uint64_t)1 << atom;
}

static void add_ready_calls(Planner *planner, size_t end) {
  for (; planner->next_call < end; planner->next_call++) {
    const Operation *call = &planner->program->calls.at[planner->next_call];
    for (uint32_t i = 0; i < call->count; i++)
      if (planner->values[call->arguments[i].value] == 0) return;
    float *result = &planner->values[call->result.value];
    if (planner->plan)
      vec_push(planner->plan, (Step){.kind = STEP_CALL, .call = call, .compares = *result > 0});
    if (*result == 0) *result = 1;
  }
}

static uint32_t narrowest_atom(const Planner *planner) {
  uint32_t best = EGRAPH_NONE;
  float least = 0;
  for (uint32_t atom = 0; atom < planner->program->atoms.count; atom++) {
    if (planner->joined >> atom & 1) continue;
    float rows = fan_out(planner, atom);
    if (best != EGRAPH_NONE && rows >= least) continue;
    best = atom;
    least = rows;
  }
  return best;
}

/* Returns the expected work, or something over `ceiling` once that is certain. */
static float order_from(Planner *planner, uint32_t first, float ceiling) {
  const Program *program = planner->program;
  memset(planner->values, 0, program->register_count * sizeof *planner->values);
  vec_each (constant, &program->constants) planner->values[constant->target] = 1;
  planner->joined = planner->next_call = 0;
  add_ready_calls(planner, program->early_calls);
  float entries = 1, work = 0;
  for (uint32_t atom = first; atom != EGRAPH_NONE && work <= ceiling; atom = narrowest_atom(planner)) {
    float rows = fan_out(planner, atom);
    work += entries * (LOOKUP_COST + rows);
    entries *= rows;
    join_atom(planner, atom);
    add_ready_calls(planner, program->early_calls);
  }
  return work;
}

void egraph_plan(EGraph *graph, const Program *program, const RowRange *ranges, Plan *plan) {
  Planner planner = {graph, program, ranges, .values = NEW(float, program->register_count)};
  vec_each (atom, &program->atoms) refresh_statistics(&graph->tables.at[atom->table]);
  uint32_t best = program->atoms.count ? 0 : EGRAPH_NONE;
  float least = INFINITY;
  for (uint32_t first = 0; program->atoms.count > 1 && first < program->atoms.count; first++) {
    float work = order_from(&planner, first, least);
    if (work >= least) continue;
    best = first;
    least = work;
  }
  plan->count = 0;
  planner.plan = plan;
  order_from(&planner, best, INFINITY);
  add_ready_calls(&planner, program->calls.count);
  vec_push(plan, (Step){.kind = STEP_EMIT});
  free(planner.values);
}
