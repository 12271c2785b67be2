#include "tests/support/extract_oracle.h"

#include "base/memory.h"

typedef enum { UNSEEN, ON_PATH, DONE } Mark;

typedef struct {
  const ExtractProblem *problem;
  const uint32_t *choice;
  Mark *marks;
  ExtractScore score;
  uint32_t missing; /* the class without a node that ended the walk */
} Walk;

static bool walk_class(Walk *walk, uint32_t class_id) {
  if (walk->marks[class_id] != UNSEEN) return walk->marks[class_id] == DONE;
  if (walk->choice[class_id] == EXTRACT_NONE) {
    walk->missing = class_id;
    return false;
  }
  const ExtractNode *node = &walk->problem->nodes.at[walk->choice[class_id]];
  if (node->owner != class_id) return false;
  walk->marks[class_id] = ON_PATH;
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (!walk_class(walk, walk->problem->kids.at[node->first_kid + i])) return false;
  walk->marks[class_id] = DONE;
  walk->score.cost += node->cost;
  walk->score.ties += node->tie_break;
  walk->score.classes++;
  return true;
}

static Walk walk_roots(const ExtractProblem *problem, const uint32_t *choice) {
  Walk walk = {problem, choice, NEW(Mark, problem->class_count), {.valid = true}, EXTRACT_NONE};
  vec_each (root, &problem->roots) walk.score.valid = walk.score.valid && walk_class(&walk, *root);
  free(walk.marks);
  walk.marks = NULL;
  return walk;
}

ExtractScore extract_score(const ExtractProblem *problem, const uint32_t *choice) {
  return walk_roots(problem, choice).score;
}

static void try_completions(const ExtractProblem *problem, uint32_t *choice, ExtractScore *best) {
  Walk walk = walk_roots(problem, choice);
  ExtractScore score = walk.score;
  if (score.valid &&
      (!best->valid || score.cost < best->cost || (score.cost == best->cost && score.ties < best->ties)))
    *best = score;
  if (walk.missing == EXTRACT_NONE) return;
  for (uint32_t node = 0; node < problem->nodes.count; node++) {
    if (problem->nodes.at[node].owner != walk.missing) continue;
    choice[walk.missing] = node;
    try_completions(problem, choice, best);
  }
  choice[walk.missing] = EXTRACT_NONE;
}

ExtractScore extract_exhaustively(const ExtractProblem *problem) {
  uint32_t *choice = NEW(uint32_t, problem->class_count);
  for (uint32_t i = 0; i < problem->class_count; i++) choice[i] = EXTRACT_NONE;
  ExtractScore best = {0};
  try_completions(problem, choice, &best);
  free(choice);
  return best;
}
