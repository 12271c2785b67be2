#include "tests/support/naive_egraph.h"

static bool congruent(const NaiveGraph *graph, const NaiveTerm *left, const NaiveTerm *right) {
  if (left->symbol != right->symbol) return false;
  for (uint32_t i = 0; i < left->arity; i++)
    if (graph->at[left->kids[i]].label != graph->at[right->kids[i]].label) return false;
  return true;
}

static uint32_t earlier_congruent(const NaiveGraph *graph, const NaiveTerm *term, size_t end) {
  for (uint32_t i = 0; i < end; i++)
    if (congruent(graph, &graph->at[i], term)) return i;
  return NAIVE_NONE;
}

static void relabel(NaiveGraph *graph, uint32_t from, uint32_t to) {
  vec_each (term, graph)
    if (term->label == from) term->label = to;
}

uint32_t naive_add(NaiveGraph *graph, NaiveTerm term) {
  uint32_t number = (uint32_t)graph->count, twin = earlier_congruent(graph, &term, number);
  term.duplicate = twin != NAIVE_NONE;
  term.label = term.duplicate ? graph->at[twin].label : number;
  vec_push(graph, term);
  return number;
}

static void close_congruences(NaiveGraph *graph) {
  for (bool changed = true; changed;) {
    changed = false;
    vec_each (term, graph) {
      uint32_t twin =
          term->duplicate ? NAIVE_NONE : earlier_congruent(graph, term, (size_t)(term - graph->at));
      if (twin == NAIVE_NONE) continue;
      relabel(graph, term->label, graph->at[twin].label);
      changed = term->duplicate = true;
    }
  }
}

void naive_union(NaiveGraph *graph, uint32_t left, uint32_t right) {
  relabel(graph, graph->at[left].label, graph->at[right].label);
  close_congruences(graph);
}

uint32_t naive_node_count(const NaiveGraph *graph) {
  uint32_t count = 0;
  vec_each (term, graph) count += !term->duplicate;
  return count;
}

uint32_t naive_class_count(const NaiveGraph *graph) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < graph->count; i++) count += graph->at[i].label == i;
  return count;
}

enum { MAX_WAITING = 32 };

typedef struct {
  const NaiveRule *rule;
  uint32_t root, variables[NAIVE_VARIABLES];
  uint32_t waiting[MAX_WAITING], waiting_count; /* the classes that the rest of the pattern must match */
} Match;

typedef Vec(Match) Matches;

static void extend_match(const NaiveGraph *graph, Match match, size_t position, Matches *found) {
  if (!match.waiting_count) {
    vec_push(found, match);
    return;
  }
  const NaiveTerm *wanted = &match.rule->left.at[position];
  uint32_t label = match.waiting[--match.waiting_count];
  if (wanted->symbol == NAIVE_NONE) {
    uint32_t *variable = &match.variables[wanted->kids[0]];
    if (*variable == NAIVE_NONE) *variable = label;
    if (*variable == label) extend_match(graph, match, position + 1, found);
    return;
  }
  vec_each (term, graph) {
    if (term->duplicate || term->label != label || term->symbol != wanted->symbol) continue;
    Match next = match;
    for (uint32_t i = term->arity; i--;) next.waiting[next.waiting_count++] = graph->at[term->kids[i]].label;
    extend_match(graph, next, position + 1, found);
  }
}

static uint32_t instantiate(NaiveGraph *graph, const Match *match, size_t *position) {
  NaiveTerm term = match->rule->right.at[(*position)++];
  if (term.symbol == NAIVE_NONE) return match->variables[term.kids[0]];
  for (uint32_t i = 0; i < term.arity; i++) term.kids[i] = instantiate(graph, match, position);
  uint32_t known = earlier_congruent(graph, &term, graph->count);
  return known == NAIVE_NONE ? naive_add(graph, term) : known;
}

void naive_iterate(NaiveGraph *graph, const NaiveRule *rules, size_t count) {
  Matches found = {0};
  for (const NaiveRule *rule = rules; rule != rules + count; rule++) {
    for (uint32_t label = 0; label < graph->count; label++) {
      Match start = {.rule = rule, .root = label, .waiting = {label}, .waiting_count = 1};
      for (int i = 0; i < NAIVE_VARIABLES; i++) start.variables[i] = NAIVE_NONE;
      if (graph->at[label].label == label) extend_match(graph, start, 0, &found);
    }
  }
  vec_each (match, &found) {
    uint32_t made = instantiate(graph, match, &(size_t){0});
    relabel(graph, graph->at[made].label, graph->at[match->root].label);
  }
  close_congruences(graph);
  vec_free(&found);
}
