#include "extract/extract.h"

#include "base/memory.h"
#include "base/random.h"
#include "extract/greedy.h"
#include "extract/landmark.h"
#include "extract/search.h"
#include "extract/sweep.h"
#include "tests/support/extract_network.h"
#include "tests/support/extract_oracle.h"
#include "tests/unit/unit.h"
#include <math.h>

enum { SEEDS = 3000 };

static const ExtractOptions usual = {.effort = 1, .seconds = INFINITY};

/* Costs are small whole numbers, so that sums are exact and ties are common. */
static ExtractProblem random_problem(uint64_t seed, uint32_t max_classes, int least_cost) {
  Random random = {seed};
  ExtractProblem problem = {.class_count = 1 + random_below(&random, max_classes)};
  uint32_t classes = problem.class_count, forward = random_below(&random, 4);
  for (uint32_t owner = 0; owner < classes; owner++) {
    for (uint32_t nodes = 1 + random_below(&random, 4); nodes; nodes--) {
      uint32_t kids[3], count = owner && random_below(&random, 8) ? 1 + random_below(&random, 3) : 0;
      for (uint32_t i = 0; i < count; i++)
        kids[i] = random_below(&random, random_below(&random, 4) < forward ? classes : owner);
      double cost = least_cost + (int)random_below(&random, count ? 6 : 20);
      extract_add_node(&problem, owner, cost, random_below(&random, 3), kids, count);
    }
  }
  vec_push(&problem.roots, classes - 1);
  for (uint32_t more = random_below(&random, 4); more; more--)
    vec_push(&problem.roots, random_below(&random, classes));
  return problem;
}

static ExtractScore checked_score(const ExtractProblem *problem, const Extraction *result) {
  ExtractScore score = extract_score(problem, result->choice);
  ck_assert(score.valid);
  ck_assert(fabs(score.cost - result->cost) <= 1e-12 * fabs(score.cost));
  ck_assert(result->lower_bound <= result->cost);
  uint32_t chosen = 0;
  for (uint32_t i = 0; i < problem->class_count; i++) chosen += result->choice[i] != EXTRACT_NONE;
  ck_assert_uint_eq(chosen, score.classes);
  return score;
}

static void expect_optimal(uint64_t seeds, uint32_t max_classes, int least_cost) {
  for (uint64_t seed = 0; seed < seeds; seed++) {
    ExtractProblem problem = random_problem(seed, max_classes, least_cost);
    ExtractScore best = extract_exhaustively(&problem);
    Extraction result = {0};
    ck_assert(extract(&problem, &usual, &result) == best.valid);
    if (best.valid) {
      ExtractScore score = checked_score(&problem, &result);
      ck_assert_msg(score.cost == best.cost && score.ties == best.ties && result.lower_bound == best.cost,
                    "seed %d: cost %g, ties %d and bound %g, but the best is %g with ties %d", (int)seed,
                    score.cost, (int)score.ties, result.lower_bound, best.cost, (int)best.ties);
    }
    free(result.choice);
    extract_problem_free(&problem);
  }
}

START_TEST(matches_exhaustive_search) { expect_optimal(SEEDS, 12, 0); }
END_TEST

START_TEST(matches_exhaustive_search_with_negative_costs) { expect_optimal(1000, 9, -3); }
END_TEST

/* One method's view of a random problem, starting from the greedy answer. */
typedef struct {
  ExtractProblem problem;
  Graph graph;
  Answer answer;
  Budget budget;
  Weight best, *price;
} Trial;

static void for_each_trial(void (*check)(Trial *trial)) {
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    Trial trial = {.problem = random_problem(seed, 12, seed % 8 ? 0 : -3),
                   .answer = {NULL, WEIGHT_HUGE, -WEIGHT_HUGE},
                   .budget.deadline = INFINITY};
    if (graph_build(&trial.problem, NULL, &trial.graph)) {
      ExtractScore best = extract_exhaustively(&trial.problem);
      uint32_t *choice = NEW(uint32_t, trial.graph.class_count);
      trial.best = graph_weight(&trial.graph, best.cost) + best.ties;
      trial.price = NEW(Weight, trial.graph.class_count);
      greedy_choose(&trial.graph, NULL, choice, trial.price);
      ck_assert(answer_offer(&trial.answer, &trial.graph, choice));
      budget_grant(&trial.budget, INFINITY);
      check(&trial);
      free(choice);
      free(trial.price);
      free(trial.answer.choice);
      graph_free(&trial.graph);
    }
    extract_problem_free(&trial.problem);
  }
}

static void check_sweeps(Trial *trial) {
  for (size_t width = 1; width <= 3; width++) {
    sweep_improve(&trial->graph, trial->price, (SweepLimits){.width = width}, &trial->answer, &trial->budget);
    ck_assert(trial->answer.bound <= trial->best && trial->best <= trial->answer.weight);
  }
  sweep_improve(&trial->graph, trial->price, (SweepLimits){.width = 1 << 14}, &trial->answer, &trial->budget);
  ck_assert(trial->answer.bound == trial->best && trial->answer.weight == trial->best);
}

START_TEST(narrow_sweeps_bound_and_wide_ones_solve) { for_each_trial(check_sweeps); }
END_TEST

static void check_landmarks(Trial *trial) {
  Weight *reduced = NEW(Weight, trial->graph.node_count);
  Weight bound = landmark_bound(&trial->graph, reduced, &trial->budget);
  ck_assert(bound <= trial->best);
  bool *dropped = NEW(bool, trial->problem.nodes.count);
  landmark_rule_out(&trial->graph, reduced, trial->best + 1 - bound, dropped);
  for (size_t node = 0; node < trial->problem.nodes.count; node++)
    if (dropped[node]) trial->problem.nodes.at[node].cost += 1000;
  ExtractScore left = extract_exhaustively(&trial->problem);
  ck_assert(graph_weight(&trial->graph, left.cost) + left.ties == trial->best);
  free(reduced);
  free(dropped);
}

START_TEST(landmarks_bound_and_spare_the_optimum) { for_each_trial(check_landmarks); }
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("extract", narrow_sweeps_bound_and_wide_ones_solve, landmarks_bound_and_spare_the_optimum,
                    matches_exhaustive_search, matches_exhaustive_search_with_negative_costs);
}
