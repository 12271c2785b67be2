#include "tests/support/store_graph.h"

#include "egraph/rules.h"
#include <string.h>

static const char RULES[] = "(datatype Sum (Number i64) (Name String) (Add Sum Sum))\n"
                            "(rewrite (Add a b) (Add b a) :name \"commute\")\n"
                            "(rewrite (Add (Add a b) c) (Add a (Add b c)) :name \"associate\")\n";

static void make_sum(void *context, const EGraph *graph, uint32_t id, void *value) {
  (void)context;
  EgraphNode node = egraph_node(graph, id);
  const EgraphSignature *signature = egraph_table_signature(graph, node.table);
  int64_t *sum = value;
  for (uint32_t i = 0; i < signature->arity; i++) {
    if (signature->arguments[i] == EGRAPH_I64) *sum += egraph_integer_value(graph, node.arguments[i]);
    if (egraph_is_class_sort(graph, signature->arguments[i]))
      *sum += *(const int64_t *)egraph_analysis(graph, node.arguments[i]);
  }
}

static bool merge_sums(void *context, void *into, const void *from) {
  (void)context, (void)into, (void)from;
  return false;
}

EGraph *store_graph_blank(void) {
  EGraph *graph = egraph_new(&(EgraphOptions){
      .explain = true, .analysis_bytes = sizeof(int64_t), .make = make_sum, .merge = merge_sums});
  Diag diag = {0};
  if (!egraph_load(graph, &(Source){"sums", RULES, sizeof RULES - 1}, NULL, &diag)) abort();
  return graph;
}

EGraph *store_graph_of_sum(uint32_t terms) {
  EGraph *graph = store_graph_blank();
  uint32_t sum =
      egraph_add(graph, egraph_find_table(graph, "Name"), (uint32_t[]){egraph_string(graph, "it's x")});
  for (uint32_t i = 1; i < terms; i++) {
    uint32_t number = egraph_integer(graph, -(INT64_C(1) << (27 + 2 * i)));
    uint32_t term = egraph_add(graph, egraph_find_table(graph, "Number"), &number);
    sum = egraph_add(graph, egraph_find_table(graph, "Add"), (uint32_t[]){sum, term});
  }
  egraph_run(graph, EGRAPH_ANY, &(EgraphLimits){0});
  return graph;
}

bool store_graph_images_equal(const EgraphImage *left, const EgraphImage *right) {
#define EQUAL(field)                                                                                         \
  (left->field.count == right->field.count &&                                                                \
   (!left->field.count ||                                                                                    \
    !memcmp(left->field.at, right->field.at, left->field.count * sizeof *left->field.at)))
  return EQUAL(nodes) && EQUAL(arguments) && EQUAL(unions) && EQUAL(analyses) && EQUAL(integers) &&
         EQUAL(strings) && EQUAL(applications);
}
