#include "extract/extract.h"

#include "base/memory.h"
#include "base/random.h"
#include "tests/support/extract_network.h"
#include "tests/support/extract_oracle.h"
#include "tests/unit/unit.h"
#include <math.h>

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
                    "seed %d", (int)seed);
    }
    free(result.choice);
    extract_problem_free(&problem);
  }
}

START_TEST(matches_exhaustive_search) { expect_optimal(3000, 12, 0); }
END_TEST

START_TEST(matches_exhaustive_search_with_negative_costs) { expect_optimal(1000, 9, -3); }
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("extract", matches_exhaustive_search, matches_exhaustive_search_with_negative_costs);
}
