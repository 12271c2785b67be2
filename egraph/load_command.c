/* Forms that run rules and look at the result. */
#include "egraph/compile.h"
#include "egraph/load.h"
#include "egraph/match.h"
#include "egraph/term.h"

#include "base/memory.h"
#include <string.h>

void egraph_print_and_free(const Loader *loader, Text *line) {
  loader->script->print(loader->script->context, text_string(line));
  vec_free(line);
}

bool egraph_load_run(Loader *loader, const Form *form) {
  const Reader *reader = &loader->reader;
  const Form *name = form->items[1].kind == FORM_SYMBOL ? &form->items[1] : NULL;
  uint32_t ruleset = 0, at = name ? 2 : 1;
  int64_t iterations = at < form->count && form->items[at].kind == FORM_INTEGER
                           ? egraph_integer_value(reader->graph, form->items[at].value)
                           : -1;
  if (iterations < 0) return form_error(reader, form, "expected (run [ruleset] iterations)");
  if (!egraph_read_ruleset(reader, name, &ruleset) ||
      !egraph_read_options(reader, form, at + 1, &(FormOption){0}, 0))
    return false;
  if (!iterations) return true;
  EgraphLimits limits = loader->script->limits;
  if (!limits.iterations || (uint64_t)iterations < limits.iterations)
    limits.iterations = (uint64_t)iterations;
  EgraphRun run = egraph_run(reader->graph, ruleset, &limits);
  if (loader->script->after_run) loader->script->after_run(loader->script->context, run);
  return true;
}

static bool decide_check(Reader *reader, const Form *form, bool *holds) {
  Compiler compiler = {.reader = reader};
  Rule query = {0};
  if (!egraph_compile_finish(&compiler, egraph_compile_facts(&compiler, form->items + 1, form->count - 1),
                             &query.program))
    return false;
  egraph_rebuild(reader->graph);
  Matcher matcher = {.graph = reader->graph};
  *holds = !egraph_match(&matcher, &query, MATCH_COUNT, 0);
  egraph_matcher_free(&matcher);
  program_free(&query.program);
  return true;
}

bool egraph_load_check(Loader *loader, const Form *form) {
  bool holds = false;
  return decide_check(&loader->reader, form, &holds) &&
         (holds || form_error(&loader->reader, form, "check failed"));
}

bool egraph_load_fail(Loader *loader, const Form *form) {
  Reader *reader = &loader->reader;
  const Form *check = &form->items[1];
  bool holds = false;
  if (strcmp(form_head(reader, check), "check") != 0)
    return form_error(reader, check, "'fail' supports only (check fact...)");
  return decide_check(reader, check, &holds) &&
         (!holds || form_error(reader, check, "this check holds, but was expected to fail"));
}

bool egraph_load_extract(Loader *loader, const Form *form) {
  Reader *reader = &loader->reader;
  Global value = {0};
  if (!egraph_evaluate(reader, &form->items[1], &value)) return false;
  Text term = {0};
  const char *problem = egraph_print_cheapest_term(reader->graph, value.sort, value.value, &term);
  if (problem)
    vec_free(&term);
  else
    egraph_print_and_free(loader, &term);
  return !problem || form_error(reader, form, "%s", problem);
}

static int compare_names(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void print_all_sizes(const Loader *loader) {
  const EGraph *graph = loader->reader.graph;
  const char **names = NEW(const char *, graph->tables.count);
  for (size_t i = 0; i < graph->tables.count; i++) names[i] = graph->tables.at[i].signature.name;
  qsort((void *)names, graph->tables.count, sizeof *names, compare_names);
  for (size_t i = 0; i < graph->tables.count; i++) {
    Text line = {0};
    text_printf(&line, "%s: %u", names[i], egraph_table_size(graph, egraph_find_table(graph, names[i])));
    egraph_print_and_free(loader, &line);
  }
  free((void *)names);
}

bool egraph_load_print_size(Loader *loader, const Form *form) {
  const Reader *reader = &loader->reader;
  egraph_rebuild(reader->graph);
  if (form->count == 1) {
    print_all_sizes(loader);
    return true;
  }
  uint32_t table = egraph_find_table(reader->graph, form_symbol(reader, &form->items[1]));
  if (table == EGRAPH_NONE)
    return form_error(reader, &form->items[1], "expected the name of a declared table");
  Text line = {0};
  text_printf(&line, "%u", egraph_table_size(reader->graph, table));
  egraph_print_and_free(loader, &line);
  return true;
}
