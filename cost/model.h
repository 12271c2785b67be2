/* The model of a kernel's time. With `core` and `memory` the weighted sums of those features,
 *
 *   overlapped = (core^4 + memory^4)^(1/4)
 *   seconds    = call + overlapped + serial * (core + memory - overlapped)
 *
 * so a kernel takes the longer of the two if `serial` is 0, and their sum if it is 1. */
#pragma once

#include "cost/features.h"
#include <jansson.h>

enum { TERM_CALL = FEATURE_COUNT, TERM_SERIAL, TERM_COUNT };

/* Every coefficient is positive. */
typedef struct {
  double at[KIND_COUNT][TERM_COUNT];
} Model;

/* What is believed before anything is measured. */
Model model_prior(void);

/* Uses only exactly rounded operations. If `shares` is not NULL, it gets the derivative of the result's
 * logarithm by that of each coefficient. */
double model_predict(const Model *model, const Features *features, double shares[TERM_COUNT]);

typedef struct {
  Features features;
  double seconds;
} Observation;

/* Minimizes relative error, discounting outliers. Where the data is silent a kind's coefficients follow the
 * other kinds', and those follow the prior. */
Model model_fit(const Observation *observations, size_t count);

json_t *model_to_json(const Model *model);
bool model_from_json(const json_t *json, Model *model);
