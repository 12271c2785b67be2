/* Checks sorts and bindings, and turns forms into a Program: first its query, then its actions. */
#pragma once

#include "egraph/syntax.h"

/* Registers that a query equates are merged, as in a union-find. */
typedef struct {
  uint32_t same_as, sort; /* the sort is EGRAPH_ANY until known, and EGRAPH_NONE for "no value" */
  uint32_t node;          /* the register with the node that gave this class, or EGRAPH_NONE */
  bool bound;
  const Form *form;
} Register;

typedef struct {
  uint32_t name, target;
} Variable;

/* Set `reader`, compile, and end with egraph_compile_finish. */
typedef struct {
  Reader *reader;
  Program program;
  Vec(Register) registers;
  Vec(Variable) variables;
  bool in_query;
} Compiler;

/* Each of these gives the register with the expression's value. */
bool egraph_compile_pattern(Compiler *compiler, const Form *form, uint32_t *result);
bool egraph_compile_value(Compiler *compiler, const Form *form, uint32_t *result);

/* Ends the query, after any patterns. */
bool egraph_compile_facts(Compiler *compiler, const Form *facts, uint32_t count);
bool egraph_compile_actions(Compiler *compiler, const Form *actions, uint32_t count);
/* The actions of a rewrite whose left side is the query's first pattern. */
bool egraph_compile_replacement(Compiler *compiler, uint32_t pattern, const Form *replacement, bool subsume);

/* Releases the compiler. Hands over the program if `compiled`, frees it if not, and returns `compiled`. */
bool egraph_compile_finish(Compiler *compiler, bool compiled, Program *program);

/* Shared by the query's and the actions' halves. */
bool egraph_compile_expression(Compiler *compiler, const Form *form, uint32_t *result);
bool egraph_expect_sort(Compiler *compiler, const Form *form, uint32_t target, uint32_t sort);
bool egraph_add_variable(Compiler *compiler, const Form *name, uint32_t target);
uint32_t egraph_find_variable(const Compiler *compiler, uint32_t name);

static inline uint32_t register_root(const Compiler *compiler, uint32_t target) {
  Register *registers = compiler->registers.at;
  while (registers[target].same_as != target) {
    registers[target].same_as = registers[registers[target].same_as].same_as;
    target = registers[target].same_as;
  }
  return target;
}

static inline Register *register_at(const Compiler *compiler, uint32_t target) {
  return &compiler->registers.at[register_root(compiler, target)];
}

static inline Operand register_operand(const Compiler *compiler, uint32_t target) {
  uint32_t root = register_root(compiler, target), node = compiler->registers.at[root].node;
  return (Operand){root, node == EGRAPH_NONE ? root : node};
}

static const Operand no_operand = {EGRAPH_NONE, EGRAPH_NONE};
