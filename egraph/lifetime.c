/* Making, emptying and freeing a graph. */
#include "base/memory.h"
#include "egraph/apply.h"
#include "egraph/graph.h"

EGraph *egraph_new(const EgraphOptions *options) {
  EGraph *graph = NEW(EGraph, 1);
  graph->options = *options;
  graph->made_analysis = memory_zeroed(options->analysis_bytes, 1);
  graph->current_rule = EGRAPH_NONE;
  graph->node_limit = UINT32_MAX;
  graph->ruleset_count = 1;
  egraph_declare_builtins(graph);
  return graph;
}

static void free_nodes(EGraph *graph) {
  vec_free(&graph->nodes);
  vec_free(&graph->parents);
  vec_free(&graph->analyses);
  vec_free(&graph->dirty);
  vec_free(&graph->newly_subsumed);
  vec_free(&graph->dirty_bits);
  vec_free(&graph->origins);
  vec_free(&graph->original_arguments);
  vec_free(&graph->unions);
  free(graph->forest.up);
  free(graph->forest.depth);
  graph->forest = (ProofForest){0};
}

void egraph_wipe(EGraph *graph) {
  free_nodes(graph);
  graph->live_count = graph->class_count = graph->settled_ids = 0;
  vec_each (table, &graph->tables) egraph_rows_clear(table);
  vec_each (rule, &graph->rules) {
    rule->has_run = false;
    rule->about.matches = rule->about.applications = 0;
  }
}

void egraph_repeat_setups(EGraph *graph) {
  vec_each (setup, &graph->setups) {
    uint32_t value = 0;
    egraph_apply_once(graph, &setup->program, setup->result, &value);
    if (setup->global != EGRAPH_NONE) graph->globals.at[setup->global].value = value;
  }
  egraph_rebuild(graph);
}

void egraph_reset(EGraph *graph) {
  egraph_wipe(graph);
  egraph_repeat_setups(graph);
}

void egraph_free(EGraph *graph) {
  if (!graph) return;
  free_nodes(graph);
  vec_each (table, &graph->tables) egraph_rows_free(table);
  vec_each (setup, &graph->setups) program_free(&setup->program);
  vec_each (rule, &graph->rules) program_free(&rule->program);
  intern_free(&graph->names);
  intern_free(&graph->integers);
  intern_free(&graph->strings);
  vec_free(&graph->meanings);
  vec_free(&graph->sorts);
  vec_free(&graph->tables);
  vec_free(&graph->primitives);
  vec_free(&graph->globals);
  vec_free(&graph->setups);
  vec_free(&graph->rules);
  free(graph->made_analysis);
  free(graph);
}
