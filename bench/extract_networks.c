/* Times extraction on generated layout graphs of whole networks. */
#include "base/memory.h"
#include "extract/extract.h"
#include "tests/support/extract_network.h"
#include <math.h>
#include <stdio.h>
#include <time.h>

static const ExtractOptions options = {.effort = 1, .seconds = INFINITY};

/* Processor seconds for one extraction. */
static double measure(const ExtractProblem *problem, int repeats, Extraction *result) {
  clock_t started = clock();
  for (int i = 0; i < repeats; i++) {
    if (!extract(problem, &options, result)) abort();
    free(result->choice);
  }
  return (double)(clock() - started) / CLOCKS_PER_SEC / repeats;
}

static void report_network(NetworkShape shape) {
  ExtractProblem problem = extract_network(shape);
  Extraction result;
  double seconds = measure(&problem, 1, &result);
  printf("%-8s %-9s %7u %6u %7u %7zu %8.3f %6.2f%%\n", shape.measured ? "measured" : "bytes",
         shape.scattered ? "scattered" : "tiled", shape.layouts, shape.layers, problem.class_count,
         problem.nodes.count, seconds, 100 * (result.cost / result.lower_bound - 1));
  extract_problem_free(&problem);
}

/* Three values in two layouts each. */
static void report_tiny(void) {
  ExtractProblem problem = {0};
  extract_add_node(&problem, 0, 0, 0, NULL, 0);
  for (uint32_t class_id = 0; class_id < 6; class_id++) {
    extract_add_node(&problem, class_id, 2, 1, &(uint32_t){class_id ^ 1}, 1);
    if (class_id >= 2)
      extract_add_node(&problem, class_id, class_id % 2 ? 3 : 6, 1, &(uint32_t){class_id - 2}, 1);
  }
  vec_push(&problem.roots, 4);
  Extraction result;
  printf("%zu nodes: %.1f microseconds\n", problem.nodes.count, 1e6 * measure(&problem, 10000, &result));
  extract_problem_free(&problem);
}

int main(void) {
  static const uint32_t sizes[][2] = {{4, 20}, {4, 200}, {12, 20}, {12, 200}};
  report_tiny();
  printf("costs    variants  layouts layers classes   nodes  seconds     gap\n");
  for (unsigned kind = 0; kind < 4; kind++)
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
      report_network((NetworkShape){.layouts = sizes[i][0],
                                    .layers = sizes[i][1],
                                    .measured = kind & 1,
                                    .scattered = kind >> 1,
                                    .seed = 1});
  return 0;
}
