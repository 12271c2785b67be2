#include "base/suggest.h"

#include <string.h>

enum { MAX_LENGTH = 63, MIN_PREFIX = 3 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* Insertions, deletions, substitutions and swaps of neighbours each count one. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  size_t cost[MAX_LENGTH + 1][MAX_LENGTH + 1] = {0};
  for (size_t i = 0; i <= a_length; i++) cost[i][0] = i;
  for (size_t j = 0; j <= b_length; j++) cost[0][j] = j;
  for (size_t i = 1; i <= a_length; i++)
    for (size_t j = 1; j <= b_length; j++) {
      size_t best =
          smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = smaller(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
  size_t typed = strlen(suggestion->typed), length = strlen(candidate);
  if (typed > MAX_LENGTH || length > MAX_LENGTH) return;
  size_t distance = edit_distance(suggestion->typed, typed, candidate, length), allowed = (typed + 1) / 3;
  size_t shared = smaller(typed, length);
  if (shared >= MIN_PREFIX && !strncmp(suggestion->typed, candidate, shared))
    distance = smaller(distance, allowed);
  if (distance > allowed || (suggestion->best && distance >= suggestion->distance)) return;
  suggestion->best = candidate;
  suggestion->distance = distance;
}
