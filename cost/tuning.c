#include "base/clock.h"
#include "base/document.h"
#include "base/memory.h"
#include "cost/design.h"
#include "cost/specimen.h"
#include "cost/state.h"
#include "cost/tiles.h"
#include <math.h>
#include <string.h>

enum { CALIBRATION_SAMPLES = 192, LEAST_CALIBRATION_SAMPLES = 8, SAMPLES_PER_SHAPE = 32, FOLDS = 5 };

static void add_tile_search(const Machine *machine, Ir *ir, uint32_t number, Samples *samples) {
  ContractionShape shape = design_shape(number);
  Tile tiles[TILE_MAX_CANDIDATES];
  uint32_t count = tile_candidates(machine, &shape, tiles);
  for (uint32_t i = 0; i < count; i++) {
    Group group = specimen_product(ir, &shape, tiles[i], false);
    Sample sample;
    if (sample_of_group(machine, &(CostScope){.ir = ir, .weight_bytes = INFINITY}, &group, &sample))
      vec_push(samples, sample);
  }
}

/* This shard's part of the design, without repeats. */
static Samples list_design(const Machine *machine, Ir *ir, const TuningOptions *options) {
  Samples samples = {0};
  for (uint32_t done = 1; done <= options->samples; done++) {
    vec_push(&samples, design_sample(machine, ir, done - 1));
    if (options->searches_tiles && done % SAMPLES_PER_SHAPE == 0)
      add_tile_search(machine, ir, done / SAMPLES_PER_SHAPE - 1, &samples);
  }
  Interner seen = {0};
  size_t kept = 0;
  vec_each (sample, &samples) {
    uint32_t number = intern_count(&seen);
    bool is_new = intern(&seen, &sample->signature, sizeof sample->signature) == number;
    if (is_new && shard_holds(options->shard, number)) samples.at[kept++] = *sample;
  }
  samples.count = kept;
  intern_free(&seen);
  return samples;
}

bool profile_time_design(Profile *profile, const TuningOptions *options, TuningCounts *counts, Diag *diag) {
  Ir ir = {0};
  Samples samples = list_design(&profile->machine, &ir, options);
  Samples unknown = {0};
  Samples noisy = {0};
  vec_each (sample, &samples) {
    if (profile_price_sample(profile, sample).guessed) vec_push(&unknown, *sample);
    if (profile_is_noisy(profile, sample)) vec_push(&noisy, *sample);
  }
  TuningCounts again = {0};
  bool ok = profile_time_samples(profile, &ir, &unknown, &options->measure, counts, diag) &&
            profile_time_samples(profile, &ir, &noisy, &options->measure, &again, diag);
  counts->known += samples.count - unknown.count;
  counts->retimed += again.timed;
  vec_free(&noisy);
  vec_free(&unknown);
  vec_free(&samples);
  ir_free(&ir);
  return ok;
}

static int by_signature(const void *left, const void *right, void *signatures) {
  return strcmp(intern_data(signatures, *(const uint32_t *)left),
                intern_data(signatures, *(const uint32_t *)right));
}

uint32_t *profile_measurement_order(const Profile *profile) {
  uint32_t *order = NEW(uint32_t, profile->measurements.count + 1);
  for (uint32_t i = 0; i < profile->measurements.count; i++) order[i] = i;
  qsort_r(order, profile->measurements.count, sizeof *order, by_signature, (void *)&profile->signatures);
  return order;
}

/* Fits to all measurements but every FOLDS-th, from number `fold` of `order` on. */
static Model fit_without(const Profile *profile, const uint32_t *order, uint32_t fold) {
  Vec(Observation) observations = {0};
  for (uint32_t i = 0; i < profile->measurements.count; i++)
    if (i % FOLDS != fold) vec_push(&observations, profile->measurements.at[order[i]].observation);
  Model model = model_fit(observations.at, observations.count);
  vec_free(&observations);
  return model;
}

bool profile_refit(Profile *profile, Diag *diag) {
  if (!profile->measurements.count)
    return diag_error(diag, NULL, "no kernel was timed, so there is nothing to fit");
  uint32_t *order = profile_measurement_order(profile);
  Model model = fit_without(profile, order, FOLDS);
  free(order);
  profile_set_model(profile, &model);
  if (!profile->storage.save_model) return true;
  Text json = {0};
  document_append(&json, model_to_json(&model), JSON_COMPACT);
  bool ok = profile->storage.save_model(profile->storage.context, json.at, profile->measurements.count, diag);
  vec_free(&json);
  return ok;
}

/* A few kernels are timed however slow the machine is, and time spent waiting for a turn is given back. */
static bool time_calibration(Profile *profile, double seconds, const Progress *progress, Diag *diag) {
  const double *waited = &profile->host.waited_seconds, end = clock_seconds() + seconds - *waited;
  TuningOptions options = {.measure = {INFINITY, progress, NULL}, .samples = LEAST_CALIBRATION_SAMPLES};
  bool ok = profile_time_design(profile, &options, &(TuningCounts){0}, diag);
  options.samples = CALIBRATION_SAMPLES;
  for (bool goes_on = true; ok && goes_on;) {
    TuningCounts counts = {0};
    options.measure.deadline = end + *waited;
    ok = profile_time_design(profile, &options, &counts, diag);
    goes_on = counts.left && end + *waited > fmax(options.measure.deadline, clock_seconds()) + 1;
  }
  return ok;
}

bool profile_calibrate(Profile *profile, double seconds, const Progress *progress, Diag *diag) {
  if (!profile_measures(profile) || profile->fitted) return true;
  /* The model is shared, so it is fitted to the kernels that most programs use. */
  bool exact = profile->machine.kernels.exact;
  profile->machine.kernels.exact = false;
  bool ok = time_calibration(profile, seconds, progress, diag) && profile_refit(profile, diag);
  profile->machine.kernels.exact = exact;
  return ok;
}

void profile_cross_validate(const Profile *profile, Predictions *predictions) {
  uint32_t *order = profile_measurement_order(profile);
  for (uint32_t fold = 0; fold < FOLDS; fold++) {
    Model model = fit_without(profile, order, fold);
    for (uint32_t i = fold; i < profile->measurements.count; i += FOLDS) {
      const Measurement *measurement = &profile->measurements.at[order[i]];
      const Observation *seen = &measurement->observation;
      vec_push(predictions, (Prediction){seen->features.kind, measurement->description, seen->seconds,
                                         model_predict(&model, &seen->features, NULL)});
    }
  }
  free(order);
}
