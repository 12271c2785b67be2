#include "extract/extract.h"

#include "base/memory.h"
#include "extract/greedy.h"
#include "extract/search.h"
#include <math.h>

static void offer_start(const ExtractProblem *problem, const uint32_t *incumbent, const Graph *graph,
                        Answer *answer) {
  uint32_t *choice = graph_new_ids(graph->class_count);
  Weight *price = NEW(Weight, graph->class_count);
  for (uint32_t node = 0; incumbent && node < graph->node_count; node++) {
    uint32_t origin = graph->nodes[node].origin;
    if (incumbent[problem->nodes.at[origin].owner] == origin) choice[graph->nodes[node].owner] = node;
  }
  answer_offer(answer, graph, choice);
  greedy_choose(graph, NULL, choice, price);
  answer_offer(answer, graph, choice);
  free(choice);
  free(price);
}

static Weight simple_bound(const Graph *graph) {
  Weight bound = 0;
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) {
    Weight least = graph->is_root[class_id] ? WEIGHT_HUGE : 0;
    graph_each_node (node, graph, class_id) least = weight_min(least, graph->nodes[node].weight);
    bound += least;
  }
  return bound;
}

static Extraction report(const ExtractProblem *problem, const Graph *graph, const Answer *answer) {
  Extraction result = {.choice = graph_new_ids(problem->class_count)};
  long double cost = 0;
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) {
    if (answer->choice[class_id] == EXTRACT_NONE) continue;
    uint32_t origin = graph->nodes[answer->choice[class_id]].origin;
    result.choice[problem->nodes.at[origin].owner] = origin;
    cost += problem->nodes.at[origin].cost;
  }
  result.cost = (double)cost;
  result.lower_bound = fmin(result.cost, graph_cost(graph, answer->bound));
  return result;
}

bool extract(const ExtractProblem *problem, const ExtractOptions *options, Extraction *result) {
  Budget budget = {.deadline = clock_seconds() + options->seconds, .interrupted = options->interrupted};
  Graph graph;
  if (!graph_build(problem, NULL, &graph)) return false;
  Answer answer = {.weight = WEIGHT_HUGE, .bound = simple_bound(&graph)};
  offer_start(problem, options->incumbent, &graph, &answer);
  budget_grant(&budget, options->effort * 2e7);
  search_improve(&graph, &answer, &budget);
  *result = report(problem, &graph, &answer);
  result->out_of_time = budget.out_of_time;
  free(answer.choice);
  graph_free(&graph);
  return true;
}
