/* A compiled rule: a conjunctive query and a list of actions, over one frame of 32-bit registers. */
#pragma once

#include "egraph/rules.h"
#include "egraph/table.h"

enum { QUERY_MAX_ATOMS = 64, QUERY_MAX_CALLS = 64 };

/* Some row of the table equals these registers. */
typedef struct {
  uint32_t table, registers[ROW_MAX_WIDTH];
  uint32_t mark; /* among the table's marks: the rows below it have been matched */
} Atom;

/* A value, and the register with the very node that gave it, for explanations. Often they are one. */
typedef struct {
  uint32_t value, node;
} Operand;

typedef enum { OPERATION_ADD, OPERATION_CALL, OPERATION_UNION, OPERATION_SUBSUME } OperationKind;

typedef struct {
  OperationKind kind;
  uint32_t callee; /* a table or a primitive */
  uint32_t count;
  Operand arguments[EGRAPH_MAX_ARITY], result;
  /* An addition's result joins this class, unless it is EGRAPH_NONE. A subsumption spares this node. */
  Operand partner;
} Operation;

typedef struct {
  uint32_t target, value;
  uint32_t global; /* or EGRAPH_NONE for a literal; a global's `value` is what it was when last matched */
  bool in_query;
} Constant;

typedef struct {
  uint32_t register_count;
  Vec(Constant) constants;
  Vec(Atom) atoms;      /* the first is the root */
  Vec(Operation) calls; /* of the query, each after those that it depends on */
  uint32_t early_calls; /* this many, and the built-in ones, may run before all atoms have matched */
  U32Vec inputs;        /* the registers that the actions read but do not write */
  Vec(Operation) actions;
} Program;

typedef struct {
  EgraphRule about;
  Program program;
  bool naive;
  bool has_run; /* until it has, its marks mean nothing */
  uint32_t bans;
  uint64_t banned_until; /* an iteration of the present run */
} Rule;

static inline void program_free(Program *program) {
  vec_free(&program->constants);
  vec_free(&program->atoms);
  vec_free(&program->calls);
  vec_free(&program->inputs);
  vec_free(&program->actions);
}
