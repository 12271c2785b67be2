#include "extract/extract.h"

#include "base/memory.h"
#include "extract/greedy.h"
#include "extract/landmark.h"
#include "extract/search.h"
#include "extract/sweep.h"
#include <math.h>

/* At effort 1, a gap this small is good enough once a proof has had its chance. */
#define TOLERANCE 0.01

/* Budgets in steps, at effort 1. The graph's size is its number of nodes and kids. */
enum {
  PROOF_STEPS = 4000000,
  TOTAL_STEPS = 40000000,
  TOTAL_STEPS_PER_SIZE = 600,
  SWEEP_STEPS_PER_SIZE = 250,
  SEARCH_STEPS_PER_SIZE = 100,
  FIRST_WIDTH = 64,
  MAX_WIDTH = 1 << 14
};

typedef struct {
  const ExtractProblem *problem;
  double effort, total_steps;
  Budget budget;
  Graph graph;
  Answer answer;
  Weight *price; /* of the graph's lightest trees */
  bool *dropped; /* per node of the problem: no better answer can hold it */
} Solver;

static double size_of(const Graph *graph) { return 1.0 + graph->node_count + graph->kid_count; }

/* Offers the greedy choice, and `known`, which is a choice in the problem's numbers or NULL. */
static void start_answer(Solver *solver, const uint32_t *known) {
  const Graph *graph = &solver->graph;
  uint32_t *choice = graph_new_ids(graph->class_count);
  solver->answer.weight = WEIGHT_HUGE;
  for (uint32_t node = 0; known && node < graph->node_count; node++) {
    uint32_t origin = graph->nodes[node].origin;
    if (known[solver->problem->nodes.at[origin].owner] == origin) choice[graph->nodes[node].owner] = node;
  }
  if (known) answer_offer(&solver->answer, graph, choice);
  greedy_choose(graph, NULL, choice, solver->price);
  answer_offer(&solver->answer, graph, choice);
  free(choice);
}

/* Holds before any search: a root costs at least its lightest node, and another class that or nothing. */
static Weight trivial_bound(const Graph *graph) {
  Weight bound = 0;
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) {
    Weight least = graph->is_root[class_id] ? WEIGHT_HUGE : 0;
    graph_each_node (node, graph, class_id) least = weight_min(least, graph->nodes[node].weight);
    bound += least;
  }
  return bound;
}

static Extraction report(const Solver *solver) {
  const ExtractProblem *problem = solver->problem;
  const Graph *graph = &solver->graph;
  const Answer *answer = &solver->answer;
  Extraction result = {.choice = graph_new_ids(problem->class_count),
                       .out_of_time = solver->budget.out_of_time && !answer_is_optimal(answer)};
  long double cost = 0;
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) {
    if (answer->choice[class_id] == EXTRACT_NONE) continue;
    uint32_t origin = graph->nodes[answer->choice[class_id]].origin;
    result.choice[problem->nodes.at[origin].owner] = origin;
    cost += problem->nodes.at[origin].cost;
  }
  result.cost = (double)cost;
  result.lower_bound = answer->bound >> graph->tie_bits >= answer->weight >> graph->tie_bits
                           ? result.cost
                           : fmin(result.cost, graph_cost(graph, answer->bound));
  return result;
}

/* The answer's nodes stay, so the smaller graph has the same optimum and its bounds hold for the problem. */
static void shrink_graph(Solver *solver) {
  Extraction best = report(solver);
  for (uint32_t class_id = 0; class_id < solver->problem->class_count; class_id++)
    if (best.choice[class_id] != EXTRACT_NONE) solver->dropped[best.choice[class_id]] = false;
  solver->budget.spent += 8 * solver->problem->nodes.count;
  graph_free(&solver->graph);
  graph_build(solver->problem, solver->dropped, &solver->graph);
  start_answer(solver, best.choice);
  free(best.choice);
}

static void bound_and_shrink(Solver *solver) {
  const Graph *graph = &solver->graph;
  Weight *reduced = NEW(Weight, graph->node_count);
  Weight bound = landmark_bound(graph, reduced, &solver->budget);
  answer_raise_bound(&solver->answer, bound);
  if (!answer_is_optimal(&solver->answer) && budget_has_time(&solver->budget) &&
      landmark_rule_out(graph, reduced, solver->answer.weight - bound, solver->dropped))
    shrink_graph(solver);
  free(reduced);
}

static bool is_good_enough(const Solver *solver) {
  const Answer *answer = &solver->answer;
  if (answer_is_optimal(answer)) return true;
  return (double)solver->budget.spent >= solver->effort * PROOF_STEPS &&
         (double)(answer->weight - answer->bound) <= TOLERANCE / solver->effort * fabs((double)answer->bound);
}

/* Grants the next phase its steps, unless the work is over. */
static bool begin_phase(Solver *solver, double steps) {
  double left = solver->total_steps - (double)solver->budget.spent;
  if (left <= 0 || is_good_enough(solver)) return false;
  budget_grant(&solver->budget, fmin(steps, left));
  return budget_has_time(&solver->budget);
}

/* Which method suits a graph shows only by trying, so each gets a turn in every round, and turns get longer.
 */
static void solve(Solver *solver) {
  const Graph *graph = &solver->graph;
  double scale = size_of(graph) + 1000;
  size_t width = FIRST_WIDTH;
  for (uint64_t round = 0; begin_phase(solver, scale * SWEEP_STEPS_PER_SIZE); round++) {
    if (width <= MAX_WIDTH && sweep_improve(graph, solver->price, width, &solver->answer, &solver->budget))
      width *= 4;
    if (begin_phase(solver, scale * SEARCH_STEPS_PER_SIZE))
      search_improve(graph, solver->answer.choice, round, &solver->answer, &solver->budget);
    if (begin_phase(solver, scale * SWEEP_STEPS_PER_SIZE)) bound_and_shrink(solver);
    scale *= 3;
  }
}

bool extract(const ExtractProblem *problem, const ExtractOptions *options, Extraction *result) {
  Solver solver = {
      .problem = problem,
      .effort = options->effort,
      .budget = {.deadline = clock_seconds() + options->seconds, .interrupted = options->interrupted}};
  if (!graph_build(problem, NULL, &solver.graph)) return false;
  solver.total_steps = options->effort * (TOTAL_STEPS + TOTAL_STEPS_PER_SIZE * size_of(&solver.graph));
  solver.price = NEW(Weight, solver.graph.class_count);
  solver.dropped = NEW(bool, problem->nodes.count);
  solver.answer.bound = trivial_bound(&solver.graph);
  start_answer(&solver, options->incumbent);
  solve(&solver);
  *result = report(&solver);
  free(solver.price);
  free(solver.dropped);
  free(solver.answer.choice);
  graph_free(&solver.graph);
  return true;
}
