#include "extract/extract.h"

#include "base/memory.h"
#include "extract/greedy.h"
#include "extract/landmark.h"
#include "extract/search.h"
#include "extract/sweep.h"
#include <math.h>

/* Gaps, as shares of the bound. The first is good enough at effort 1, once a proof has had its chance.
 * A sweep that comes within the second suits the graph. */
#define TOLERANCE 0.01
#define NARROW_GAP 0.05

/* Budgets in steps, at effort 1. The graph's size is its number of nodes and kids. */
enum {
  PROOF_STEPS = 20000000,
  EXACT_SWEEP_STEPS = 50000000,
  TOTAL_STEPS = 40000000,
  TOTAL_STEPS_PER_SIZE = 900,
  SWEEP_STEPS_PER_SIZE = 600,
  SEARCH_STEPS_PER_SIZE = 150,
  BOUND_STEPS_PER_SIZE = 250,
  SPARE_SLOTS = 48,
  FIRST_WIDTH = 512,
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

static bool is_lighter(const ExtractNode *a, const ExtractNode *b) {
  return a->cost < b->cost || (a->cost == b->cost && a->tie_break < b->tie_break);
}

/* A node that is no lighter than a leaf of its class is useless, unless its kids can cost less than nothing.
 * Dropping it unties the cycles among constants. */
static bool *find_dominated(const ExtractProblem *problem, const uint32_t *incumbent) {
  const ExtractNode *nodes = problem->nodes.at;
  bool *dominated = NEW(bool, problem->nodes.count), has_negative = false;
  uint32_t *leaves = graph_new_ids(problem->class_count);
  for (uint32_t node = 0; node < problem->nodes.count; node++) {
    uint32_t *leaf = &leaves[nodes[node].owner];
    has_negative |= nodes[node].cost < 0;
    if (!nodes[node].kid_count && isfinite(nodes[node].cost) &&
        (*leaf == EXTRACT_NONE || is_lighter(&nodes[node], &nodes[*leaf])))
      *leaf = node;
  }
  for (uint32_t node = 0; !has_negative && node < problem->nodes.count; node++) {
    uint32_t leaf = leaves[nodes[node].owner];
    dominated[node] = leaf != EXTRACT_NONE && leaf != node && !is_lighter(&nodes[node], &nodes[leaf]) &&
                      !(incumbent && incumbent[nodes[node].owner] == node);
  }
  free(leaves);
  return dominated;
}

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
  /* A better answer is lighter by at least the grain. */
  Weight target = solver->answer.weight - graph->grain + 1;
  Weight bound = landmark_bound(graph, target, reduced, &solver->budget);
  answer_raise_bound(&solver->answer, (bound + graph->grain - 1) & -graph->grain);
  if (!answer_is_optimal(&solver->answer) && budget_has_time(&solver->budget) &&
      landmark_rule_out(graph, reduced, target - bound, solver->dropped))
    shrink_graph(solver);
  free(reduced);
}

static bool is_within(const Solver *solver, Weight bound, double gap) {
  return (double)(solver->answer.weight - bound) <= gap * fabs((double)bound);
}

static bool seeks_proof(const Solver *solver) {
  return (double)solver->budget.spent < solver->effort * PROOF_STEPS;
}

static double steps_left(const Solver *solver) { return solver->total_steps - (double)solver->budget.spent; }

/* Grants the next phase its steps, unless the work is over. */
static bool begin_phase(Solver *solver, double steps) {
  if (answer_is_optimal(&solver->answer) || steps_left(solver) <= 0) return false;
  if (is_within(solver, solver->answer.bound, TOLERANCE / solver->effort)) {
    if (!seeks_proof(solver)) return false;
    steps = fmin(steps, solver->effort * EXACT_SWEEP_STEPS);
  }
  budget_grant(&solver->budget, fmin(steps, steps_left(solver)));
  return budget_has_time(&solver->budget);
}

/* Which method suits a graph shows only by trying, so each gets a turn in every round. Turns get longer. */
static void solve(Solver *solver) {
  const Graph *graph = &solver->graph;
  double scale = size_of(graph) + 1000;
  SweepLimits limits = {FIRST_WIDTH, EXACT_SWEEP_STEPS,
                        (Weight)(TOLERANCE * (double)solver->answer.weight / (graph->block_count + 1)),
                        SPARE_SLOTS};
  for (uint64_t round = 0; begin_phase(solver, scale * SWEEP_STEPS_PER_SIZE); round++) {
    double before = steps_left(solver);
    Weight bound = sweep_improve(graph, solver->price, limits, &solver->answer, &solver->budget);
    bool narrow = is_within(solver, bound, NARROW_GAP);
    if (!narrow || seeks_proof(solver)) {
      if (begin_phase(solver, scale * SEARCH_STEPS_PER_SIZE))
        search_improve(graph, round, &solver->answer, &solver->budget);
      /* A wider sweep is the likelier proof of a narrow graph, so it goes first. */
      if ((!narrow || round > 1) && begin_phase(solver, scale * BOUND_STEPS_PER_SIZE))
        bound_and_shrink(solver);
    } else if (steps_left(solver) < 2 * (before - steps_left(solver))) {
      return; /* a wider sweep would not finish */
    }
    scale *= 3;
    /* Sparing slots protects the answer, but may cost the proof, so it alternates. */
    limits = (SweepLimits){limits.width < MAX_WIDTH ? 4 * limits.width : MAX_WIDTH, 3 * limits.exact_steps,
                           limits.negligible / 4, SPARE_SLOTS - limits.spare_slots};
  }
}

bool extract(const ExtractProblem *problem, const ExtractOptions *options, Extraction *result) {
  Solver solver = {
      .problem = problem,
      .effort = options->effort,
      .budget = {.deadline = clock_seconds() + options->seconds, .interrupted = options->interrupted}};
  solver.dropped = find_dominated(problem, options->incumbent);
  if (!graph_build(problem, solver.dropped, &solver.graph)) {
    free(solver.dropped);
    return false;
  }
  solver.total_steps = options->effort * (TOTAL_STEPS + TOTAL_STEPS_PER_SIZE * size_of(&solver.graph));
  solver.price = NEW(Weight, solver.graph.class_count);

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
