#include "cost/model.h"

#include <math.h>

static const struct {
  const char *name;
  double prior;
} TERMS[TERM_COUNT] = {
#define X(name, spelling, prior) [FEATURE_##name] = {spelling, prior},
    CORE_FEATURES(X) MEMORY_FEATURES(X)
#undef X
        [TERM_CALL] = {"call", 3e-8},
    [TERM_SERIAL] = {"serial", 0.3},
};

Model model_prior(void) {
  Model model;
  for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
    for (uint32_t term = 0; term < TERM_COUNT; term++) model.at[kind][term] = TERMS[term].prior;
  return model;
}

static double cube(double value) { return value * value * value; }

double model_predict(const Model *model, const Features *features, double shares[TERM_COUNT]) {
  const double *coefficients = model->at[features->kind];
  double sums[2] = {0x1p-60, 0x1p-60};
  for (uint32_t i = 0; i < FEATURE_COUNT; i++)
    sums[i >= FEATURE_FIRST_OF_MEMORY] += coefficients[i] * features->at[i];
  double overlapped = sqrt(sqrt(sums[0] * cube(sums[0]) + sums[1] * cube(sums[1])));
  double serial = coefficients[TERM_SERIAL];
  double waiting = serial * fmax(0, sums[0] + sums[1] - overlapped);
  double seconds = coefficients[TERM_CALL] + overlapped + waiting;
  if (!shares) return seconds;
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
    double slope = serial + (1 - serial) * cube(sums[i >= FEATURE_FIRST_OF_MEMORY] / overlapped);
    shares[i] = slope * coefficients[i] * features->at[i] / seconds;
  }
  shares[TERM_CALL] = coefficients[TERM_CALL] / seconds;
  shares[TERM_SERIAL] = waiting / seconds;
  return seconds;
}

json_t *model_to_json(const Model *model) {
  json_t *kinds = json_object();
  for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
    json_t *terms = json_object();
    for (uint32_t term = 0; term < TERM_COUNT; term++)
      json_object_set_new(terms, TERMS[term].name, json_real(model->at[kind][term]));
    json_object_set_new(kinds, kind_name(kind), terms);
  }
  return kinds;
}

bool model_from_json(const json_t *json, Model *model) {
  enum { MAX_COEFFICIENT = 1000 };
  for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
    const json_t *terms = json_object_get(json, kind_name(kind));
    for (uint32_t term = 0; term < TERM_COUNT; term++) {
      double value = json_number_value(json_object_get(terms, TERMS[term].name));
      if (!(value > 0 && value < MAX_COEFFICIENT)) return false;
      model->at[kind][term] = value;
    }
  }
  return true;
}
