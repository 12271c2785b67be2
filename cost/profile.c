#include "base/memory.h"
#include "cost/iree.h"
#include "cost/state.h"
#include "kernels/pool.h"
#include <math.h>
#include <string.h>
#include <xxhash.h>

#define RATIO_QUANTUM 0x1p-20
/* Makes any other form of the computation cheaper. */
#define REJECTED_SECONDS 1000

static bool open_host(Profile *profile, Diag *diag) {
  profile->source = PROFILE_HOST;
  if (!host_open(&profile->host, diag)) return false;
  profile->machine.kernels.target = profile->host.target;
  profile->machine.last_level_bytes = profile->host.last_level_bytes;
  if (profile->machine.runs_iree) {
    text_printf(&profile->identity, "%s; ", text_string(&profile->host.processor));
    if (!iree_identify(&profile->host.target, &profile->identity, diag)) return false;
    /* A calibration would have time for a dozen kernels, and fit worse than the estimates are. */
    profile->fitted = true;
  } else {
    /* Exact kernels have signatures of their own, and share the model. */
    host_identity(&profile->host, false, &profile->identity);
  }
  text_printf(&profile->identity, "; features " FEATURES_VERSION);
  profile->model = model_prior();
  return true;
}

static bool open_file(Profile *profile, const ProfileOptions *options, Diag *diag) {
  profile->source = PROFILE_FILE;
  if (!profile_read_file(profile, options->name, diag)) return false;
  if (!options->threads || options->threads == profile->machine.threads) return true;
  return diag_error(diag, options->name,
                    "this profile is for --threads %u; make one with 'packsat tune --threads %u'",
                    profile->machine.threads, options->threads);
}

Profile *profile_open(const ProfileOptions *options, Diag *diag) {
  if (options->threads > POOL_MAX_THREADS) {
    diag_error(diag, NULL, "too many threads; the limit is %d", POOL_MAX_THREADS);
    return NULL;
  }
  Profile *profile = NEW(Profile, 1);
  profile->host.lock = -1;
  profile->machine =
      (Machine){.kernels.exact = options->exact, .threads = options->threads ? options->threads : 1};
  const char *name = options->name ? options->name : "host";
  if (!strcmp(name, "bytes")) return profile;
  profile->machine.runs_iree = !strcmp(name, "iree");
  profile->print = options->print;
  bool measures = profile->machine.runs_iree || !strcmp(name, "host");
  if (measures ? open_host(profile, diag) : open_file(profile, options, diag)) return profile;
  profile_close(profile);
  return NULL;
}

void profile_close(Profile *profile) {
  if (!profile) return;
  host_close(&profile->host);
  vec_free(&profile->identity);
  intern_free(&profile->signatures);
  vec_free(&profile->measurements);
  intern_free(&profile->families);
  vec_free(&profile->biases);
  intern_free(&profile->untimable);
  intern_free(&profile->rejected);
  arena_free(&profile->descriptions);
  free(profile);
}

void profile_declare_work(Profile *profile, bool working) {
  host_declare(&profile->host, working ? HOST_WORKING : HOST_IDLE);
}

const char *profile_unit(const Profile *profile) {
  return profile->source == PROFILE_BYTES ? "bytes" : "seconds";
}
bool profile_fuses(const Profile *profile) { return profile->source != PROFILE_BYTES; }
bool profile_measures(const Profile *profile) { return profile->source == PROFILE_HOST; }
const char *profile_identity(const Profile *profile) { return text_string(&profile->identity); }
uint32_t profile_threads(const Profile *profile) { return profile->machine.threads; }
size_t profile_measurement_count(const Profile *profile) { return profile->measurements.count; }
void profile_set_storage(Profile *profile, ProfileStorage storage) { profile->storage = storage; }

void profile_respell(const Profile *profile, Ir *ir, Program *program) {
  if (profile->machine.runs_iree) iree_respell(ir, program);
}

Fingerprint profile_model_fingerprint(const Profile *profile) {
  if (profile->source == PROFILE_BYTES) return (Fingerprint){0};
  const Machine *machine = &profile->machine;
  const Target *target = &machine->kernels.target;
  static const char versions[] = KERNEL_GENERATOR_VERSION " " FEATURES_VERSION;
  uint64_t setting[] = {profile->source,           machine->kernels.exact,
                        machine->runs_iree,        machine->threads,
                        machine->last_level_bytes, target->isa,
                        target->level2_bytes,      target->dot_bf16,
                        target->dot_int8,          XXH3_64bits(versions, sizeof versions)};
  XXH128_hash_t hash =
      XXH3_128bits_withSeed(&profile->model, sizeof profile->model, XXH3_64bits(setting, sizeof setting));
  return (Fingerprint){hash.low64, hash.high64};
}

Fingerprint profile_fingerprint(const Profile *profile) {
  Fingerprint sum = profile_model_fingerprint(profile);
  for (uint32_t i = 0; i < profile->measurements.count; i++) {
    const double *seconds = &profile->measurements.at[i].observation.seconds;
    XXH128_hash_t hash =
        XXH3_128bits_withSeed(intern_data(&profile->signatures, i), intern_bytes(&profile->signatures, i),
                              XXH3_64bits(seconds, sizeof *seconds));
    sum = (Fingerprint){sum.low + hash.low64, sum.high + hash.high64};
  }
  return sum;
}

/* Adds a measurement to its family's bias, or with a sign of -1 takes it out. */
static void count_bias(Profile *profile, const Observation *seen, int64_t sign) {
  uint32_t family = intern(&profile->families, &seen->features.family, sizeof seen->features.family);
  if (family == profile->biases.count) vec_push(&profile->biases, (FamilyBias){0});
  double ratio = seen->seconds / model_predict(&profile->model, &seen->features, NULL);
  profile->biases.at[family].ratio_sum += sign * (int64_t)(fmax(0.5, fmin(2, ratio)) / RATIO_QUANTUM);
  profile->biases.at[family].count += sign;
  profile->revision++;
}

void profile_set_model(Profile *profile, const Model *model) {
  vec_each (measurement, &profile->measurements) count_bias(profile, &measurement->observation, -1);
  profile->model = *model;
  profile->fitted = true;
  profile->revision++;
  vec_each (measurement, &profile->measurements) count_bias(profile, &measurement->observation, 1);
}

void profile_learn(Profile *profile, const char *signature, Measurement measurement) {
  uint32_t number = intern(&profile->signatures, signature, strlen(signature));
  if (number == profile->measurements.count) {
    measurement.description =
        arena_copy(&profile->descriptions, measurement.description, strlen(measurement.description));
    vec_push(&profile->measurements, measurement);
  } else {
    Measurement *known = &profile->measurements.at[number];
    count_bias(profile, &known->observation, -1);
    known->observation.seconds = fmin(known->observation.seconds, measurement.observation.seconds);
    known->spread = fmin(known->spread, measurement.spread);
  }
  count_bias(profile, &profile->measurements.at[number].observation, 1);
}

/* When one layout of a computation turns out slower than the model said, its other layouts probably are
 * too. Without this, each round of measuring would move the choice to the next guess. A guess must also win
 * by more than noise before it displaces a measured relative. */
static double family_correction(const Profile *profile, uint32_t family) {
  static const double model_votes = 0.5;
  static const double benefit_of_knowing = 1.02;
  uint32_t number = 0;
  if (!intern_find(&profile->families, &family, sizeof family, &number)) return 1;
  FamilyBias bias = profile->biases.at[number];
  return benefit_of_knowing * ((double)bias.ratio_sum * RATIO_QUANTUM + model_votes) /
         ((double)bias.count + model_votes);
}

/* A kernel timed alone finds its code and branches warm. Among a model's other kernels it does not. */
static double cost_in_a_model(double seconds) {
  static const double cold_call_seconds = 20e-9;
  return ceil((seconds + cold_call_seconds) / TIME_QUANTUM) * TIME_QUANTUM;
}

Price profile_guess_sample(const Profile *profile, const Sample *sample) {
  return (Price){cost_in_a_model(model_predict(&profile->model, &sample->features, NULL)), true};
}

Price profile_price_sample(const Profile *profile, const Sample *sample) {
  const char *signature = sample->signature.hex;
  uint32_t number = 0;
  if (intern_find(&profile->signatures, signature, strlen(signature), &number))
    return (Price){cost_in_a_model(profile->measurements.at[number].observation.seconds), false};
  double seconds = model_predict(&profile->model, &sample->features, NULL);
  if (intern_find(&profile->rejected, signature, strlen(signature), &number)) seconds += REJECTED_SECONDS;
  return (Price){cost_in_a_model(seconds * family_correction(profile, sample->features.family)),
                 !intern_find(&profile->untimable, signature, strlen(signature), &number)};
}
