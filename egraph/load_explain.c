/* The `explain` command: a chain of unions, with the reasons for each congruence indented below it. */
#include "egraph/explain.h"
#include "egraph/load.h"
#include "egraph/term.h"

enum { MAX_NESTING = 32 };

typedef struct {
  const Loader *loader;
  EGraph *graph;
  Interner expanded; /* pairs of nodes: spelling a congruence out once keeps the output small */
} Explainer;

static void print_chain(Explainer *explainer, uint32_t from, uint32_t to, int depth);

static void print_reason(const EGraph *graph, EgraphLink link, Text *line) {
  if (link.step.reason == EGRAPH_BY_CONGRUENCE) {
    text_printf(line, "congruence");
  } else if (link.step.rule == EGRAPH_NONE) {
    text_printf(line, "union");
  } else {
    const EgraphRule *rule = egraph_rule(graph, link.step.rule);
    text_printf(line, "%s%s", rule->name, rule->reversed != link.backward ? ", right to left" : "");
  }
}

static void expand_congruence(Explainer *explainer, EgraphStep step, int depth) {
  const EGraph *graph = explainer->graph;
  uint32_t pair[] = {step.from, step.to}, known = intern_count(&explainer->expanded);
  if (depth == MAX_NESTING || intern(&explainer->expanded, pair, sizeof pair) < known) return;
  const Table *table = &graph->tables.at[graph->nodes.at[step.from].table];
  const uint32_t *from = egraph_original_arguments(graph, step.from),
                 *to = egraph_original_arguments(graph, step.to);
  for (uint32_t i = 0; i < table->signature.arity; i++)
    if (from[i] != to[i]) print_chain(explainer, from[i], to[i], depth + 1);
}

static void print_chain(Explainer *explainer, uint32_t from, uint32_t to, int depth) {
  EgraphChain chain = {0};
  egraph_explain(explainer->graph, from, to, &chain);
  Text line = {0};
  text_printf(&line, "%*s", 4 * depth, "");
  egraph_print_original_term(explainer->graph, from, &line);
  egraph_print_and_free(explainer->loader, &line);
  vec_each (link, &chain) {
    text_printf(&line, "%*s= ", 4 * depth, "");
    egraph_print_original_term(explainer->graph, link->step.to, &line);
    text_printf(&line, "  ; ");
    print_reason(explainer->graph, *link, &line);
    egraph_print_and_free(explainer->loader, &line);
    if (link->step.reason == EGRAPH_BY_CONGRUENCE) expand_congruence(explainer, link->step, depth);
  }
  vec_free(&chain);
}

bool egraph_load_explain(Loader *loader, const Form *form) {
  Reader *reader = &loader->reader;
  EGraph *graph = reader->graph;
  Global ends[2] = {{0}};
  if (!graph->options.explain)
    return form_error(reader, form, "'explain' needs explanations to be turned on");
  for (int i = 0; i < 2; i++) {
    if (!egraph_evaluate(reader, &form->items[i + 1], &ends[i])) return false;
    if (!egraph_is_class_sort(graph, ends[i].sort))
      return form_error(reader, &form->items[i + 1], "expected a term of a datatype");
  }
  if (egraph_find(graph, ends[0].value) != egraph_find(graph, ends[1].value))
    return form_error(reader, form, "these terms are not known to be equal");
  Explainer explainer = {.loader = loader, .graph = graph};
  print_chain(&explainer, ends[0].value, ends[1].value, 0);
  intern_free(&explainer.expanded);
  return true;
}
