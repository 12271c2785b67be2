/* Congruence closure and e-matching done the slow, obvious way, as an oracle for the engine. */
#pragma once

#include "base/vec.h"
#include <stdbool.h>

#define NAIVE_NONE UINT32_MAX

enum { NAIVE_MAX_ARITY = 3, NAIVE_VARIABLES = 4 };

typedef struct {
  uint32_t symbol, arity, kids[NAIVE_MAX_ARITY];
  uint32_t label; /* equal labels mean one class */
  bool duplicate; /* of an earlier term */
} NaiveTerm;

/* Always closed under congruence. A zeroed one is empty. */
typedef Vec(NaiveTerm) NaiveGraph;

/* Always makes a new term, and returns its number. */
uint32_t naive_add(NaiveGraph *graph, NaiveTerm term);
void naive_union(NaiveGraph *graph, uint32_t left, uint32_t right);
uint32_t naive_node_count(const NaiveGraph *graph);
uint32_t naive_class_count(const NaiveGraph *graph);

/* A tree in prefix order. A variable has the symbol NAIVE_NONE, and its number in `kids[0]`. */
typedef Vec(NaiveTerm) NaivePattern;

typedef struct {
  NaivePattern left, right;
} NaiveRule;

/* Finds every match of every rule, then applies them all. */
void naive_iterate(NaiveGraph *graph, const NaiveRule *rules, size_t count);
