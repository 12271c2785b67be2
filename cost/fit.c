/* Levenberg-Marquardt on the logarithms of the coefficients, which keeps them positive. A coefficient is
 * prior * exp(shared[term] + own[kind][term]), with a Gaussian penalty on both parameters. */
#include "base/memory.h"
#include "cost/model.h"
#include <math.h>

enum { PARAMETER_COUNT = (1 + KIND_COUNT) * TERM_COUNT, MAX_STEPS = 60 };

/* Standard deviations of logarithms. */
static const double SHARED_DEVIATION = 1.2;
static const double OWN_DEVIATION = 0.6;
static const double TIMING_DEVIATION = 0.07;
static const double MAX_PARAMETER = 3.5;

typedef struct {
  double at[PARAMETER_COUNT];
} Parameters;

typedef struct {
  const Observation *observations;
  size_t count;
  Model prior;
} Problem;

/* The normal equations. */
typedef struct {
  double matrix[PARAMETER_COUNT][PARAMETER_COUNT];
  Parameters gradient;
} System;

static uint32_t own(uint32_t kind, uint32_t term) { return (1 + kind) * TERM_COUNT + term; }

static double stiffness(uint32_t parameter) {
  double deviation = parameter < TERM_COUNT ? SHARED_DEVIATION : OWN_DEVIATION;
  return 1 / (deviation * deviation);
}

static Model model_at(const Problem *problem, const Parameters *parameters) {
  Model model = problem->prior;
  for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
    for (uint32_t term = 0; term < TERM_COUNT; term++)
      model.at[kind][term] *= exp(parameters->at[term] + parameters->at[own(kind, term)]);
  return model;
}

static void add_observation(System *system, uint32_t kind, const double *shares, double error,
                            double weight) {
  for (uint32_t i = 0; i < 2 * TERM_COUNT; i++) {
    uint32_t row = i < TERM_COUNT ? i : own(kind, i - TERM_COUNT);
    double scaled = weight * shares[i % TERM_COUNT];
    system->gradient.at[row] += scaled * error;
    for (uint32_t term = 0; term < TERM_COUNT; term++) {
      system->matrix[row][term] += scaled * shares[term];
      system->matrix[row][own(kind, term)] += scaled * shares[term];
    }
  }
}

/* The loss is quadratic for small errors and linear for large ones. Fills a zeroed `system`, if given. */
static double loss_at(const Problem *problem, const Parameters *parameters, System *system) {
  Model model = model_at(problem, parameters);
  double loss = 0;
  for (const Observation *seen = problem->observations; seen < problem->observations + problem->count;
       seen++) {
    double shares[TERM_COUNT];
    double error = log(model_predict(&model, &seen->features, shares) / seen->seconds);
    double size = hypot(1, error / TIMING_DEVIATION);
    loss += size;
    if (system)
      add_observation(system, seen->features.kind, shares, error,
                      1 / (size * TIMING_DEVIATION * TIMING_DEVIATION));
  }
  for (uint32_t i = 0; i < PARAMETER_COUNT; i++) {
    loss += stiffness(i) * parameters->at[i] * parameters->at[i] / 2;
    if (!system) continue;
    system->gradient.at[i] += stiffness(i) * parameters->at[i];
    system->matrix[i][i] += stiffness(i);
  }
  return loss;
}

/* Gaussian elimination, which needs no pivoting on a positive definite matrix. Leaves the answer in
 * `gradient`. Going from the last row up keeps the kinds' blocks apart. */
static void solve(System *system) {
  double *answer = system->gradient.at;
  for (uint32_t pivot = PARAMETER_COUNT; pivot-- > 0;) {
    for (uint32_t row = 0; row < pivot; row++) {
      double factor = system->matrix[row][pivot] / system->matrix[pivot][pivot];
      if (factor == 0) continue;
      for (uint32_t column = 0; column < pivot; column++)
        system->matrix[row][column] -= factor * system->matrix[pivot][column];
      answer[row] -= factor * answer[pivot];
    }
  }
  for (uint32_t row = 0; row < PARAMETER_COUNT; row++) {
    for (uint32_t column = 0; column < row; column++)
      answer[row] -= system->matrix[row][column] * answer[column];
    answer[row] /= system->matrix[row][row];
  }
}

static Parameters step_from(const Problem *problem, Parameters parameters, double damping) {
  System *system = NEW(System, 1);
  loss_at(problem, &parameters, system);
  for (uint32_t i = 0; i < PARAMETER_COUNT; i++) system->matrix[i][i] += damping;
  solve(system);
  for (uint32_t i = 0; i < PARAMETER_COUNT; i++)
    parameters.at[i] = fmax(-MAX_PARAMETER, fmin(MAX_PARAMETER, parameters.at[i] - system->gradient.at[i]));
  free(system);
  return parameters;
}

Model model_fit(const Observation *observations, size_t count) {
  Problem problem = {observations, count, model_prior()};
  Parameters best = {0};
  double least = loss_at(&problem, &best, NULL);
  double damping = 10;
  for (uint32_t step = 0; step < MAX_STEPS; step++) {
    Parameters next = step_from(&problem, best, damping);
    double loss = loss_at(&problem, &next, NULL);
    damping *= loss < least ? 0.4 : 5;
    if (loss < least) {
      best = next;
      least = loss;
    }
  }
  return model_at(&problem, &best);
}
