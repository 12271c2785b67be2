/* Where a profile's knowledge comes from: earlier runs, calibration and tuning. */
#pragma once

#include "base/shard.h"
#include "cost/features.h"

typedef struct {
  const char *signature, *description;
  const char *features; /* a JSON array */
  double seconds, spread;
} MeasurementRecord;

/* Is told all that `host` learns, as soon as it does. A zeroed one keeps nothing. */
typedef struct {
  void *context;
  bool (*save_measurement)(void *context, const MeasurementRecord *record, Diag *diag);
  bool (*save_model)(void *context, const char *json, uint32_t samples, Diag *diag);
} ProfileStorage;

/* All that times depend on besides the kernel and the threads. Empty for `bytes`. */
const char *profile_identity(const Profile *profile);
uint32_t profile_threads(const Profile *profile);
size_t profile_measurement_count(const Profile *profile);

void profile_set_storage(Profile *profile, ProfileStorage storage);
/* These take back what was saved. They return false and change nothing if it is malformed. */
bool profile_restore_measurement(Profile *profile, const MeasurementRecord *record);
bool profile_restore_model(Profile *profile, const char *json);

enum { PROFILE_CALIBRATION_SECONDS = 11 };
/* Gives `host` a first model, if it has none. */
bool profile_calibrate(Profile *profile, double seconds, const Progress *progress, Diag *diag);

typedef struct {
  MeasureOptions measure;
  uint32_t samples;    /* how many of the designed kernels */
  bool searches_tiles; /* also every candidate tile on some typical shapes */
  Shard shard;
} TuningOptions;

typedef struct {
  size_t timed, known, left; /* kernels timed now, timed before, and left for lack of time */
  size_t retimed;            /* those of the known that were noisy, and were timed again */
} TuningCounts;

/* Times the designed kernels that are still unknown, then those whose times were noisy. */
bool profile_time_design(Profile *profile, const TuningOptions *options, TuningCounts *counts, Diag *diag);
/* Fits the model to all measurements. */
bool profile_refit(Profile *profile, Diag *diag);

typedef struct {
  uint32_t kind;
  const char *description; /* valid until the profile is closed */
  double measured, predicted;
} Prediction;
typedef Vec(Prediction) Predictions;

/* Appends, for each measurement, the prediction of a model that was fitted without it. */
void profile_cross_validate(const Profile *profile, Predictions *predictions);

/* As the JSON that profile_open reads. Not for `bytes`. */
void profile_export(const Profile *profile, Text *out);
