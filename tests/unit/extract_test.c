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
#include <pthread.h>
#include <string.h>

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

/* Returns the share of trials that ended with the optimum. */
static double for_each_trial(void (*check)(Trial *trial)) {
  double trials = 0, optimal = 0;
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
      trials++;
      optimal += trial.answer.weight == trial.best;
      free(choice);
      free(trial.price);
      free(trial.answer.choice);
      graph_free(&trial.graph);
    }
    extract_problem_free(&trial.problem);
  }
  return optimal / trials;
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
  Weight bound = landmark_bound(&trial->graph, trial->answer.weight, reduced, &trial->budget);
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

static void check_search(Trial *trial) {
  budget_grant(&trial->budget, 20000);
  search_improve(&trial->graph, 0, &trial->answer, &trial->budget);
  ck_assert(trial->answer.weight >= trial->best);
}

START_TEST(local_search_alone_nearly_always_finds_the_optimum) {
  ck_assert_double_ge(for_each_trial(check_search), 0.99);
}
END_TEST

/* Checks the answer, and frees the problem. */
static Extraction solve(ExtractProblem problem, ExtractOptions options) {
  Extraction result = {0};
  ck_assert(extract(&problem, &options, &result));
  checked_score(&problem, &result);
  extract_problem_free(&problem);
  free(result.choice);
  result.choice = NULL;
  return result;
}

START_TEST(narrow_networks_are_solved_exactly) {
  for (unsigned kind = 0; kind < 8; kind++) {
    NetworkShape shape = {.layers = 2,
                          .layouts = 4,
                          .measured = kind & 1,
                          .scattered = kind & 2,
                          .direct = kind & 4,
                          .seed = kind};
    Extraction result = solve(extract_network(shape), usual);
    ck_assert(result.lower_bound == result.cost);
    /* The other methods, and a hurried sweep, must not contradict the proof. */
    Extraction hurried =
        solve(extract_network(shape), (ExtractOptions){.effort = 0.002, .seconds = INFINITY});
    ck_assert(hurried.lower_bound <= result.cost && result.cost <= hurried.cost);
  }
}
END_TEST

/* The greedy choice is about 45% worse. */
START_TEST(a_sweep_short_of_budget_still_finishes) {
  NetworkShape shape = {.layers = 10, .layouts = 12, .scattered = true};
  Extraction result = solve(extract_network(shape), (ExtractOptions){.effort = 0.1, .seconds = INFINITY});
  Extraction unhurried = solve(extract_network(shape), usual);
  ck_assert(result.cost <= 1.05 * unhurried.lower_bound);
}
END_TEST

/* Here hundreds of partial answers that skip a fused value rank ahead of those that do not. */
START_TEST(unlike_partial_answers_do_not_spoil_the_bound) {
  ExtractProblem problem =
      extract_network((NetworkShape){.layers = 200, .layouts = 4, .scattered = true, .seed = 1});
  Graph graph;
  ck_assert(graph_build(&problem, NULL, &graph));
  uint32_t *choice = NEW(uint32_t, graph.class_count);
  Weight *price = NEW(Weight, graph.class_count);
  Answer answer = {.weight = WEIGHT_HUGE};
  Budget budget = {.limit = UINT32_MAX, .deadline = INFINITY};
  greedy_choose(&graph, NULL, choice, price);
  answer_offer(&answer, &graph, choice);
  sweep_improve(&graph, price, (SweepLimits){.width = 512, .exact_steps = INFINITY}, &answer, &budget);
  ck_assert(answer.bound >= answer.weight / 100 * 99);
  free(choice);
  free(price);
  free(answer.choice);
  graph_free(&graph);
  extract_problem_free(&problem);
}
END_TEST

START_TEST(large_networks_come_within_a_hundredth) {
  static const NetworkShape shapes[] = {{.layers = 8, .layouts = 12},
                                        {.layers = 8, .layouts = 12, .measured = true},
                                        {.layers = 6, .layouts = 6, .skips = true}};
  for (size_t i = 0; i < COUNT_OF(shapes); i++) {
    Extraction result = solve(extract_network(shapes[i]), usual);
    ck_assert(result.cost <= 1.01 * result.lower_bound && !result.out_of_time);
  }
}
END_TEST

typedef struct {
  const ExtractProblem *problem;
  Extraction result;
} Job;

static void *run_job(void *job) {
  return extract(((Job *)job)->problem, &(ExtractOptions){.effort = 0.05, .seconds = INFINITY},
                 &((Job *)job)->result)
             ? job
             : NULL;
}

START_TEST(threads_get_the_same_unproven_answer) {
  ExtractProblem problem = extract_network((NetworkShape){.layers = 3, .layouts = 12, .scattered = true});
  Job here = {.problem = &problem}, there = here;
  pthread_t thread = 0;
  ck_assert_int_eq(pthread_create(&thread, NULL, run_job, &there), 0);
  ck_assert_ptr_nonnull(run_job(&here));
  pthread_join(thread, NULL);
  ck_assert(here.result.lower_bound < here.result.cost &&
            here.result.lower_bound == there.result.lower_bound);
  ck_assert_mem_eq(here.result.choice, there.result.choice, problem.class_count * sizeof(uint32_t));
  free(here.result.choice);
  free(there.result.choice);
  extract_problem_free(&problem);
}
END_TEST

START_TEST(a_stopped_run_keeps_the_incumbent) {
  NetworkShape shape = {.layers = 1, .layouts = 4};
  ExtractProblem problem = extract_network(shape);
  Extraction best = {0};
  ck_assert(extract(&problem, &usual, &best));
  const sig_atomic_t interrupted = 1;
  ExtractOptions stops[] = {{.effort = 1, .seconds = 0},
                            {.effort = 1, .seconds = INFINITY, .interrupted = &interrupted}};
  for (size_t i = 0; i < COUNT_OF(stops); i++) {
    Extraction stopped = solve(extract_network(shape), stops[i]);
    ck_assert(stopped.out_of_time && stopped.cost > best.cost && stopped.lower_bound <= best.cost);
    stops[i].incumbent = best.choice;
    ck_assert(solve(extract_network(shape), stops[i]).cost == best.cost);
  }
  free(best.choice);
  extract_problem_free(&problem);
}
END_TEST

START_TEST(the_incumbent_wins_a_tie_unless_it_is_cyclic) {
  ExtractProblem problem = {0};
  extract_add_node(&problem, 0, 1, 0, NULL, 0);
  extract_add_node(&problem, 0, 1, 0, NULL, 0);
  extract_add_node(&problem, 0, 0, 0, &(uint32_t){1}, 1);
  extract_add_node(&problem, 1, 0, 0, &(uint32_t){0}, 1);
  vec_push(&problem.roots, 0);
  static const uint32_t incumbents[][2] = {{0, EXTRACT_NONE}, {1, EXTRACT_NONE}, {2, 3}},
                        expected[] = {0, 1, 0};
  for (size_t i = 0; i < COUNT_OF(incumbents); i++) {
    Extraction result = {0};
    ck_assert(extract(&problem, &(ExtractOptions){incumbents[i], 1, INFINITY, NULL}, &result));
    ck_assert_uint_eq(result.choice[0], expected[i]);
    free(result.choice);
  }
  extract_problem_free(&problem);
}
END_TEST

/* Added as doubles, the small costs vanish beside the large one, and the order of the rest changes their sum.
 */
START_TEST(small_costs_and_ties_count_beside_large_costs) {
  static const double costs[2][3] = {{0.1, 0.2, 0.3}, {0.3, 0.2, 0.1}};
  for (uint32_t favoured = 0; favoured < 2; favoured++) {
    ExtractProblem problem = {0};
    extract_add_node(&problem, 0, 1e12, 0, (uint32_t[]){1, 2}, 2);
    extract_add_node(&problem, 1, 2e-9, 0, NULL, 0);
    uint32_t cheaper = extract_add_node(&problem, 1, 0, 7, &(uint32_t){3}, 1);
    extract_add_node(&problem, 3, 1e-9, 0, NULL, 0);
    extract_add_node(&problem, 2, INFINITY, 0, NULL, 0);
    uint32_t tops[2];
    for (uint32_t side = 0, next = 4; side < 2; side++, next += 2) {
      tops[side] = extract_add_node(&problem, 2, costs[side][0], side != favoured, &next, 1);
      extract_add_node(&problem, next, costs[side][1], 0, &(uint32_t){next + 1}, 1);
      extract_add_node(&problem, next + 1, costs[side][2], 0, NULL, 0);
    }
    vec_push(&problem.roots, 0);
    Extraction result = {0};
    ck_assert(extract(&problem, &usual, &result));
    ck_assert(result.choice[1] == cheaper && result.choice[2] == tops[favoured]);
    free(result.choice);
    extract_problem_free(&problem);
  }
}
END_TEST

START_TEST(no_roots_cost_nothing) { ck_assert(solve((ExtractProblem){0}, usual).cost == 0); }
END_TEST

/* A ring, where the one leaf lies at the far end. */
START_TEST(depth_does_not_overflow_the_stack) {
  enum { DEPTH = 100000 };
  ExtractProblem problem = {0};
  for (uint32_t i = 0; i < DEPTH; i++) extract_add_node(&problem, i, 1, 0, &(uint32_t){(i + 1) % DEPTH}, 1);
  extract_add_node(&problem, DEPTH - 1, 2, 0, NULL, 0);
  vec_push(&problem.roots, 0);
  Extraction result = {0};
  ck_assert(extract(&problem, &(ExtractOptions){.effort = 0.02, .seconds = INFINITY}, &result));
  ck_assert(result.cost == DEPTH + 1);
  free(result.choice);
  extract_problem_free(&problem);
}
END_TEST

/* The greedy choice misses that the kids of the second node share a class. */
START_TEST(nodes_may_have_more_kids_than_the_sweep_has_slots) {
  enum { KIDS = 300, SHARED = 2 * KIDS + 1 };
  ExtractProblem problem = {0};
  uint32_t kids[2 * KIDS];
  for (uint32_t i = 0; i < 2 * KIDS; i++) {
    kids[i] = i + 1;
    extract_add_node(&problem, i + 1, i < KIDS ? 2 : 1, 0, &(uint32_t){SHARED}, i >= KIDS);
  }
  extract_add_node(&problem, SHARED, 10, 0, NULL, 0);
  extract_add_node(&problem, 0, 0, 0, kids, KIDS);
  extract_add_node(&problem, 0, 0, 0, kids + KIDS, KIDS);
  vec_push(&problem.roots, 0);
  ck_assert(solve(problem, (ExtractOptions){.effort = 0.05, .seconds = INFINITY}).cost == KIDS + 10);
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("extract", matches_exhaustive_search, matches_exhaustive_search_with_negative_costs,
                    narrow_sweeps_bound_and_wide_ones_solve, landmarks_bound_and_spare_the_optimum,
                    local_search_alone_nearly_always_finds_the_optimum, narrow_networks_are_solved_exactly,
                    large_networks_come_within_a_hundredth, unlike_partial_answers_do_not_spoil_the_bound,
                    a_sweep_short_of_budget_still_finishes, threads_get_the_same_unproven_answer,
                    a_stopped_run_keeps_the_incumbent, the_incumbent_wins_a_tie_unless_it_is_cyclic,
                    small_costs_and_ties_count_beside_large_costs, no_roots_cost_nothing,
                    depth_does_not_overflow_the_stack, nodes_may_have_more_kids_than_the_sweep_has_slots);
}
