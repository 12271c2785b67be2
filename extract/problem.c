#include "extract/extract.h"

uint32_t extract_add_node(ExtractProblem *problem, uint32_t owner, double cost, uint32_t tie_break,
                          const uint32_t *kids, uint32_t kid_count) {
  vec_push(&problem->nodes, (ExtractNode){owner, (uint32_t)problem->kids.count, kid_count, cost, tie_break});
  if (owner >= problem->class_count) problem->class_count = owner + 1;
  for (uint32_t i = 0; i < kid_count; i++) {
    vec_push(&problem->kids, kids[i]);
    if (kids[i] >= problem->class_count) problem->class_count = kids[i] + 1;
  }
  return (uint32_t)problem->nodes.count - 1;
}

void extract_problem_free(ExtractProblem *problem) {
  vec_free(&problem->nodes);
  vec_free(&problem->kids);
  vec_free(&problem->roots);
  problem->class_count = 0;
}
