#include "ir/inequalities.h"

#include "ir/size.h"
#include <string.h>

/* Dropping an inequality only weakens the system, so any may go that is too large or one too many. */
enum { MAX_INEQUALITIES = 400, MAX_WEIGHT = 1 << 24 };
#define MAX_CONSTANT (INT64_C(1) << 36)

/* Divides it through, rounding the constant down as integers allow. False if it can never hold. */
static bool add_tightened(Inequalities *system, Inequality row) {
  int64_t divisor = 0;
  if (row.constant > MAX_CONSTANT || row.constant < -MAX_CONSTANT) return true;
  for (uint32_t i = 0; i < INEQUALITY_MAX_UNKNOWNS; i++) {
    if (row.weights[i] > MAX_WEIGHT || row.weights[i] < -MAX_WEIGHT) return true;
    divisor = greatest_common_divisor(divisor, llabs(row.weights[i]));
  }
  if (!divisor) return row.constant >= 0;
  for (uint32_t i = 0; i < INEQUALITY_MAX_UNKNOWNS; i++) row.weights[i] /= divisor;
  row.constant = row.constant / divisor - (row.constant % divisor < 0);
  vec_each (other, system) {
    if (memcmp(other->weights, row.weights, sizeof row.weights) != 0) continue;
    if (row.constant < other->constant) other->constant = row.constant;
    return true;
  }
  if (system->count < MAX_INEQUALITIES) vec_push(system, row);
  return true;
}

/* Elimination loses nothing where all weights on one side are 1, so those unknowns go first. */
static uint32_t easiest_unknown(const Inequalities *system, uint32_t unknown_count) {
  uint32_t easiest = unknown_count;
  size_t least = SIZE_MAX;
  for (uint32_t unknown = 0; unknown < unknown_count; unknown++) {
    size_t counts[2] = {0};
    bool scaled[2] = {0};
    vec_each (row, system) {
      int64_t weight = row->weights[unknown];
      counts[weight > 0] += weight != 0;
      scaled[weight > 0] |= llabs(weight) > 1;
    }
    size_t work = counts[0] * counts[1] + (scaled[0] && scaled[1] ? MAX_WEIGHT : 0);
    if (counts[0] + counts[1] && work < least) least = work, easiest = unknown;
  }
  return easiest;
}

static Inequality combine(const Inequality *lower, const Inequality *upper, uint32_t unknown) {
  int64_t up = lower->weights[unknown], down = -upper->weights[unknown];
  Inequality sum = {.constant = down * lower->constant + up * upper->constant};
  for (uint32_t i = 0; i < INEQUALITY_MAX_UNKNOWNS; i++)
    sum.weights[i] = down * lower->weights[i] + up * upper->weights[i];
  return sum;
}

static bool eliminate(const Inequalities *system, uint32_t unknown, Inequalities *rest) {
  vec_each (row, system)
    if (!row->weights[unknown] && !add_tightened(rest, *row)) return false;
  vec_each (lower, system) {
    if (lower->weights[unknown] <= 0) continue;
    vec_each (upper, system)
      if (upper->weights[unknown] < 0 && !add_tightened(rest, combine(lower, upper, unknown))) return false;
  }
  return true;
}

bool inequalities_refute(Inequalities *system, uint32_t unknown_count) {
  Inequalities current = {0};
  bool possible = true;
  vec_each (row, system) possible = possible && add_tightened(&current, *row);
  while (possible && current.count) {
    Inequalities rest = *system;
    rest.count = 0;
    possible = eliminate(&current, easiest_unknown(&current, unknown_count), &rest);
    *system = current;
    current = rest;
  }
  vec_free(&current);
  vec_free(system);
  return !possible;
}
