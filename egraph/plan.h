/* Orders a query's atoms into nested loops, by the sizes that the tables have now. */
#pragma once

#include "egraph/graph.h"
#include "egraph/index.h"

typedef struct {
  uint32_t begin, end;
} RowRange;

typedef enum {
  STEP_SCAN,  /* every row in range */
  STEP_INDEX, /* the rows in one bucket */
  STEP_PROBE, /* all arguments are known, so the hashcons has the only candidate */
  STEP_CALL,
  STEP_EMIT,
} StepKind;

typedef struct {
  uint32_t column, target;
} ColumnUse;

/* The atoms joined and the calls made, as bit sets. */
typedef struct {
  uint64_t atoms, calls;
} JoinState;

typedef struct Step Step;
typedef Vec(Step) Plan;

struct Step {
  StepKind kind;
  Table *table;
  RowRange range;
  uint32_t key_columns, key_count, bind_count, check_count;
  uint32_t keys[ROW_MAX_WIDTH]; /* registers */
  /* A row's columns are first copied into registers, then compared with registers. */
  ColumnUse binds[ROW_MAX_WIDTH], checks[ROW_MAX_WIDTH];
  const Operation *call;
  bool compares; /* the call's result is already bound */

  /* Averages hide hubs. When a bucket turns out long, one of the other atoms that could be looked up at this
   * point may have a short one, and a detour finishes the match starting from that atom. */
  JoinState before;
  uint32_t atom;
  uint64_t rivals;

  /* Filled in when first needed. */
  const Index *index;
  Vec(Plan) detours;
  float row_cost; /* of a step with detours, and of the first step of each: the work expected below one row */
};

/* `ranges` gives each atom a range of settled rows that is not empty. */
typedef struct {
  EGraph *graph;
  const Program *program;
  const RowRange *ranges;
} Join;

/* A plan ends in STEP_EMIT, and is valid until the next rebuild. */
Plan egraph_plan(const Join *join);
void egraph_plan_detours(const Join *join, Step *step);
void egraph_plan_free(Plan *plan);
