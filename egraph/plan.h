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

typedef struct {
  StepKind kind;
  const Table *table;
  const Index *index;
  RowRange range;
  uint32_t key_count, bind_count, check_count;
  uint32_t keys[ROW_MAX_WIDTH]; /* registers */
  /* A row's columns are first copied into registers, then compared with registers. */
  ColumnUse binds[ROW_MAX_WIDTH], checks[ROW_MAX_WIDTH];
  const Operation *call;
  bool compares; /* the call's result is already bound */
} Step;

typedef Vec(Step) Plan;

/* `ranges` gives each atom a range of settled rows that is not empty. The plan ends in STEP_EMIT, and is
 * valid until the next rebuild. */
void egraph_plan(EGraph *graph, const Program *program, const RowRange *ranges, Plan *plan);
