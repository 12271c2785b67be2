#include "pipeline/path.h"

#include "base/memory.h"
#include "egraph/explain.h"

typedef struct {
  uint32_t from, to;
} NodePair;

typedef struct {
  Terms *terms;
  Path *path;
  Interner walked; /* unions, by their nodes in ascending order */
  Vec(NodePair) pending;
  EgraphChain chain;
} Walk;

uint32_t *path_definitions(const EGraph *graph) {
  uint32_t count = egraph_id_count(graph), *oldest = NEW(uint32_t, count);
  for (uint32_t id = count; id--;) oldest[egraph_find(graph, id)] = id;
  for (uint32_t id = 0; id < count; id++) oldest[id] = oldest[egraph_find(graph, id)];
  return oldest;
}

static bool is_new(Walk *walk, EgraphStep step) {
  NodePair key = step.from < step.to ? (NodePair){step.from, step.to} : (NodePair){step.to, step.from};
  uint32_t count = intern_count(&walk->walked);
  return intern(&walk->walked, &key, sizeof key) == count;
}

static void open_congruence(Walk *walk, EgraphStep step) {
  const EGraph *graph = walk->terms->graph;
  const uint32_t *from = egraph_original_arguments(graph, step.from),
                 *to = egraph_original_arguments(graph, step.to);
  for (uint32_t i = egraph_table_signature(graph, egraph_node(graph, step.from).table)->arity; i--;)
    if (from[i] != to[i]) vec_push(&walk->pending, (NodePair){from[i], to[i]});
}

static void join(Walk *walk, uint32_t from, uint32_t to, uint32_t goal) {
  vec_push(&walk->pending, (NodePair){from, to});
  while (walk->pending.count) {
    NodePair ends = vec_pop(&walk->pending);
    walk->chain.count = 0;
    egraph_explain(walk->terms->graph, ends.from, ends.to, &walk->chain);
    vec_each (link, &walk->chain) {
      if (!is_new(walk, link->step)) continue;
      if (link->step.reason == EGRAPH_BY_CONGRUENCE)
        open_congruence(walk, link->step);
      else if (egraph_node(walk->terms->graph, link->step.from).table < TERM_NIL)
        vec_push(walk->path, (PathStep){link->step.from, link->step.to, link->step.rule, goal});
    }
  }
}

/* An epilogue may read its reduction through Forget nodes, which the candidate does not name. */
static void list_forgets(const Terms *terms, uint32_t operand, uint32_t reduction, uint32_t depth,
                         U32Vec *nodes) {
  if (!depth || term_same(terms, operand, reduction)) return;
  for (EgraphCursor at = egraph_class_nodes(terms->graph, operand, TERM_FORGET);
       egraph_next(terms->graph, &at);) {
    vec_push(nodes, at.node);
    list_forgets(terms, term_read(terms, at.node).operands[0], reduction, depth - 1, nodes);
  }
}

static void list_chosen(const Optimization *optimization, U32Vec *nodes) {
  const Terms *terms = &optimization->search.terms;
  for (uint32_t number = optimization->menu.problem.class_count; number--;) {
    if (optimization->choice[number] == EXTRACT_NONE || menu_is_toll(&optimization->menu, number)) continue;
    const Candidate *candidate = &optimization->menu.candidates.at[optimization->choice[number]];
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
      if (candidate->nodes[role] != NO_CLASS) vec_push(nodes, candidate->nodes[role]);
    if (candidate->nodes[ROLE_EPILOGUE] != NO_CLASS)
      list_forgets(
          terms,
          term_read(terms, candidate->nodes[ROLE_EPILOGUE]).operands[candidate->group.epilogue_operand],
          candidate->nodes[ROLE_MAIN], MENU_MAX_FORGETS, nodes);
  }
}

void path_trace(Optimization *optimization, Path *path) {
  if (!optimization->choice) return;
  Walk walk = {.terms = &optimization->search.terms, .path = path};
  uint32_t *definitions = path_definitions(walk.terms->graph);
  U32Vec chosen = {0};
  list_chosen(optimization, &chosen);
  vec_each (node, &chosen) join(&walk, definitions[*node], *node, *node);
  vec_each (node, &optimization->search.nodes) join(&walk, *node, definitions[*node], *node);
  free(definitions);
  vec_free(&chosen);
  intern_free(&walk.walked);
  vec_free(&walk.pending);
  vec_free(&walk.chain);
}

const char *path_rule_name(const EGraph *graph, const PathStep *step) {
  return step->rule == EGRAPH_NONE ? "(a top-level union)" : egraph_rule(graph, step->rule)->name;
}

void path_print_permutation(const Ir *ir, PermutationId id, Text *out) {
  const Permutation *permutation = permutation_at(ir, id);
  for (uint32_t i = 0; i < permutation->source.rank; i++) {
    text_printf(out, "%s", i ? "x" : "");
    size_print(ir, permutation->source.dims[i], out);
  }
  text_printf(out, permutation->source.rank ? " in the order " : "as it is");
  for (uint32_t i = 0; i < permutation->source.rank; i++)
    text_printf(out, i ? ",%u" : "%u", permutation->order[i]);
}

void path_print_node(const Terms *terms, uint32_t node, Text *out) {
  Term term = term_read(terms, node);
  if (term.kind == TERM_PERMUTE) {
    text_printf(out, "permute ");
    path_print_permutation(terms->ir, term.permutation, out);
  } else if (term.op.at == IR_NONE) {
    text_printf(out, term.kind == TERM_JUNK ? "junk" : "undefined");
  } else {
    text_printf(out, "%s", term.kind == TERM_FORGET ? "any padding for " : "");
    op_print(terms->ir, term.op, out);
  }
}
