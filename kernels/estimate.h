/* Counts the instructions that a schedule would run, to choose among schedules and to describe the winner. */
#pragma once

#include "kernels/schedule.h"
#include "kernels/term.h"

/* One instruction of a formula. It runs once for each register of the tile along the loops that it depends
 * on. */
typedef struct {
  uint32_t loops;
  uint32_t stream; /* that it reads, or IR_NONE */
  uint32_t jumps;  /* for an extract: the loops along which it does not read consecutive elements */
  TermCost cost;
} Charge;
typedef Vec(Charge) Charges;

typedef struct {
  const FlatNest *nest;
  const KernelOptions *options;
  Charges step, ends;    /* the second holds the starts and the finish */
  uint64_t step_streams; /* a bit for each that the step reads */
  double step_weight, ends_weight;
} Estimator;

Estimator estimator_new(const FlatNest *nest, const KernelOptions *options);
void estimator_free(Estimator *estimator);

/* Adds `times` runs of the nest to the summary's instruction counts and cycles. */
void estimate(const Estimator *estimator, const Schedule *schedule, double times, KernelSummary *summary);
/* The same under the schedule that the nest would get, which it returns. */
Schedule estimate_best(const FlatNest *nest, const KernelOptions *options, double times,
                       KernelSummary *summary);
