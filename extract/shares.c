#include "extract/shares.h"

#include "base/memory.h"
#include <math.h>
#include <string.h>

enum { MAX_MEMBERS = 1 << 23, ASCENT_STEPS = 150, STEPS_BEFORE_SLOWING = 10 };

void shares_free(Shares *shares) {
  vec_free(&shares->landmarks);
  vec_free(&shares->members);
}

void shares_add(Shares *shares, const U32Vec *nodes, Weight share) {
  if (shares->members.count > MAX_MEMBERS) return;
  vec_push(&shares->landmarks, (Landmark){share, (uint32_t)shares->members.count, (uint32_t)nodes->count});
  vec_each (node, nodes) vec_push(&shares->members, *node);
}

/* Rounded numbers will do here, because shares_collect makes any shares valid. */
typedef struct {
  const Shares *shares;
  uint32_t node_count;
  double *weights, *left; /* per node */
  double *trial, *slope;  /* per landmark */
} Ascent;

/* The Lagrangian bound: the shares, less what they overdraw from the nodes. */
static double evaluate(const Ascent *ascent) {
  double value = 0;
  memcpy(ascent->left, ascent->weights, ascent->node_count * sizeof(double));
  for (size_t i = 0; i < ascent->shares->landmarks.count; i++) {
    const Landmark *landmark = &ascent->shares->landmarks.at[i];
    const uint32_t *members = ascent->shares->members.at + landmark->first;
    double share = ascent->trial[i];
    value += share;
    for (uint32_t j = 0; share > 0 && j < landmark->count; j++) ascent->left[members[j]] -= share;
  }
  for (uint32_t node = 0; node < ascent->node_count; node++)
    value += ascent->left[node] < 0 ? ascent->left[node] : 0;
  return value;
}

/* Moves as far as would gain `gain` if the slope held. It is blended with the last one, against zigzags. */
static void climb(const Ascent *ascent, double gain) {
  size_t count = ascent->shares->landmarks.count;
  double steepness = 1;
  for (size_t i = 0; i < count; i++) {
    const Landmark *landmark = &ascent->shares->landmarks.at[i];
    const uint32_t *members = ascent->shares->members.at + landmark->first;
    int overdrawn = 0;
    for (uint32_t j = 0; j < landmark->count; j++) overdrawn += ascent->left[members[j]] < 0;
    double slope = 0.3 * (1 - overdrawn) + 0.7 * ascent->slope[i];
    ascent->slope[i] = slope;
    if (slope > 0 || ascent->trial[i] > 0) steepness += slope * slope;
  }
  for (size_t i = 0; i < count; i++)
    ascent->trial[i] = fmax(0, ascent->trial[i] + gain / steepness * ascent->slope[i]);
}

void shares_rebalance(Shares *shares, const Weight *weights, uint32_t node_count, Weight target,
                      Budget *budget) {
  size_t count = shares->landmarks.count;
  Ascent ascent = {shares,
                   node_count,
                   NEW(double, node_count),
                   NEW(double, node_count),
                   NEW(double, count),
                   NEW(double, count)};
  double *best = NEW(double, count), best_value = -INFINITY, boldness = 0.5;
  for (uint32_t node = 0; node < node_count; node++) ascent.weights[node] = (double)weights[node];
  for (size_t i = 0; i < count; i++) best[i] = ascent.trial[i] = (double)shares->landmarks.at[i].share;
  for (uint32_t step = 0, idle = 0; step < ASCENT_STEPS && budget_remains(budget); step++) {
    double value = evaluate(&ascent);
    /* The start is skipped: it tends to be a corner that is hard to beat at once, yet leads nowhere. */
    if (step && value > best_value) {
      best_value = value;
      memcpy(best, ascent.trial, count * sizeof(double));
    } else if (++idle % STEPS_BEFORE_SLOWING == 0) {
      boldness *= 0.7;
    }
    climb(&ascent, boldness * fmin((double)target - value, (double)target));
    budget->spent += (shares->members.count + node_count) / 4 + 2 * count;
  }
  for (size_t i = 0; i < count; i++) shares->landmarks.at[i].share = (Weight)fmin(best[i], (double)target);
  free(best);
  free(ascent.weights);
  free(ascent.left);
  free(ascent.trial);
  free(ascent.slope);
}

Weight shares_collect(Shares *shares, double factor, Weight *weights) {
  Shares kept = {0};
  Weight total = 0;
  vec_each (landmark, &shares->landmarks) {
    U32Vec nodes = {shares->members.at + landmark->first, landmark->count, landmark->count};
    Weight share = (Weight)(factor * (double)landmark->share);
    if (!share) continue;
    vec_each (node, &nodes) share = weight_min(share, weights[*node]);
    vec_each (node, &nodes) weights[*node] -= share;
    shares_add(&kept, &nodes, share);
    total += share;
  }
  shares_free(shares);
  *shares = kept;
  return total;
}
