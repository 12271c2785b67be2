/* The inside of a profile. */
#pragma once

#include "cost/model.h"
#include "cost/tuning.h"
#include "kernels/host.h"

/* Sums of up to a day's worth of these are exact in a double. */
#define TIME_QUANTUM 0x1p-36

typedef enum { PROFILE_BYTES, PROFILE_HOST, PROFILE_FILE } ProfileSource;

typedef struct {
  Observation observation;
  const char *description;
  double spread;
} Measurement;

/* How far the model is off on the measured members of a family. The sum is in fixed point, so that it does
 * not depend on their order. */
typedef struct {
  int64_t ratio_sum, count;
} FamilyBias;

struct Profile {
  ProfileSource source;
  Machine machine;
  Text identity;
  Host host;
  ProgramPrinter *print;
  ProfileStorage storage;
  Model model;
  bool fitted;
  Interner signatures; /* numbers the measurements */
  Vec(Measurement) measurements;
  Interner families; /* numbers the biases */
  Vec(FamilyBias) biases;
  Interner untimable; /* signatures */
  Interner rejected;  /* those of them that IREE does not compile */
  Arena descriptions;
  uint64_t revision; /* grows whenever a price may have changed */
};

void profile_set_model(Profile *profile, const Model *model);
/* Of two times for one kernel the shorter is kept. */
void profile_learn(Profile *profile, const char *signature, Measurement measurement);
/* The numbers of the measurements in order of signature, for the caller to free. */
uint32_t *profile_measurement_order(const Profile *profile);
Price profile_price_sample(const Profile *profile, const Sample *sample);
Price profile_guess_sample(const Profile *profile, const Sample *sample);

typedef Vec(Sample) Samples;
/* Whether it has been measured, with times that disagreed. */
bool profile_is_noisy(const Profile *profile, const Sample *sample);
/* Times distinct samples in order, and adds to `counts`. */
bool profile_time_samples(Profile *profile, Ir *ir, const Samples *samples, const MeasureOptions *options,
                          TuningCounts *counts, Diag *diag);

bool profile_read_file(Profile *profile, const char *path, Diag *diag);
