/* The rule language, as a script of packsat-egraph and as the --rules of packsat. */
#include "rules/search.h"
#include "tests/fuzz/fuzz.h"

static void ignore(void *context, const char *line) { (void)context, (void)line; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  Source source = fuzz_source(data, bytes);
  Diag diag = {0};
  if (strstr(source.text, ":ruleset") && !strstr(source.text, "(ruleset"))
    return fuzz_finish(source, search_check_options(&(SearchOptions){.extra_rules = &source}, &diag), &diag);
  EgraphScript script = {.limits = {.nodes = 300, .matches = 3000, .iterations = 8}, .print = ignore};
  EGraph *graph = egraph_new(&(EgraphOptions){.explain = strstr(source.text, "(explain"), .audit = true});
  bool accepted = egraph_load(graph, &source, &script, &diag);
  egraph_free(graph);
  return fuzz_finish(source, accepted, &diag);
}
