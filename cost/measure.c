/* Turning guesses into measurements. */
#include "kernels/measure.h"

#include "base/clock.h"
#include "cost/iree.h"
#include "cost/state.h"
#include <math.h>
#include <string.h>

/* Kernels are compiled a batch at a time, and a kill loses no more than a batch. */
enum { BATCH_KERNELS = 16, MAX_RETIMINGS = 2, LEAST_CALLS = 4 };
static const double COMPILE_SECONDS = 0.05;
static const double NOISY = 0.08;
static const double SURPRISING = 1.3;

typedef struct {
  Profile *profile;
  Ir *ir;
  const MeasureOptions *options;
  Diag *diag;
} Run;

typedef struct {
  const Sample *samples[BATCH_KERNELS];
  Timing timings[BATCH_KERNELS];
  size_t count;
} Batch;

/* Now and then some cold weights are still in cache, and that run is the fastest by far. A model gets the
 * typical time, so where waiting for weights dominates, the median counts and its distance is no noise. */
static void discount_luck(const Features *features, Timing *timing) {
  enum { BYTES_PER_CYCLE = 4 };
  if (features->at[FEATURE_MEMORY_WEIGHTS] <= BYTES_PER_CYCLE * features->at[FEATURE_CYCLES]) return;
  timing->seconds *= 1 + timing->noise;
  timing->noise = 0;
}

static bool time_batch(const Run *run, Batch *batch) {
  Profile *profile = run->profile;
  Group groups[BATCH_KERNELS];
  TimingOptions options = {.threads = profile->machine.threads, .deadline = run->options->deadline};
  for (size_t i = 0; i < batch->count; i++) {
    groups[i] = batch->samples[i]->group;
    if (batch->samples[i]->weight_bytes > options.weight_bytes)
      options.weight_bytes = batch->samples[i]->weight_bytes;
  }
  bool ok =
      !batch->count || measure_groups(&profile->host, run->ir, groups, batch->count,
                                      profile->machine.kernels.exact, &options, batch->timings, run->diag);
  for (size_t i = 0; i < batch->count; i++) discount_luck(&batch->samples[i]->features, &batch->timings[i]);
  return ok;
}

/* A disturbance can last through all the runs of a kernel, so a first time far above the guess is doubted
 * as much as a scattered one. */
static bool is_doubtful(const Profile *profile, const Sample *sample, const Timing *timing, uint32_t round) {
  return timing->status == TIMING_DONE &&
         (timing->noise > NOISY ||
          (!round && timing->seconds > SURPRISING * profile_price_sample(profile, sample).cost));
}

bool profile_is_noisy(const Profile *profile, const Sample *sample) {
  uint32_t number = 0;
  return intern_find(&profile->signatures, sample->signature.hex, strlen(sample->signature.hex), &number) &&
         profile->measurements.at[number].spread > NOISY;
}

static bool retime_doubtful(const Run *run, Batch *batch, uint32_t round) {
  Batch again = {0};
  size_t places[BATCH_KERNELS] = {0};
  for (size_t i = 0; i < batch->count; i++) {
    if (!is_doubtful(run->profile, batch->samples[i], &batch->timings[i], round)) continue;
    places[again.count] = i;
    again.samples[again.count++] = batch->samples[i];
  }
  if (!time_batch(run, &again)) return false;
  for (size_t i = 0; i < again.count; i++) {
    Timing *first = &batch->timings[places[i]];
    const Timing *second = &again.timings[i];
    if (second->status != TIMING_DONE) continue;
    double least = fmin(first->seconds, second->seconds);
    double disagreement = fabs(first->seconds - second->seconds) / least;
    first->noise = fmin(disagreement, fmin(first->noise, second->noise));
    first->seconds = least;
  }
  return true;
}

static bool record(const Run *run, const Sample *sample, const Timing *timing) {
  Profile *profile = run->profile;
  const char *signature = sample->signature.hex;
  Text description = {0};
  Text features = {0};
  sample_print(run->ir, sample, &description);
  features_print(&sample->features, &features);
  bool ok = true;
  if (timing->status == TIMING_DONE) {
    profile_learn(profile, signature,
                  (Measurement){{sample->features, timing->seconds}, description.at, timing->noise});
    MeasurementRecord saved = {signature, description.at, features.at, timing->seconds, timing->noise};
    ok = !profile->storage.save_measurement ||
         profile->storage.save_measurement(profile->storage.context, &saved, run->diag);
  } else {
    intern(&profile->untimable, signature, strlen(signature));
    bool is_rejected = profile->machine.runs_iree && timing->status == TIMING_UNCOMPILED;
    if (is_rejected) intern(&profile->rejected, signature, strlen(signature));
    profile->revision++;
    if (run->options->warnings && timing->status != TIMING_REFUSED)
      text_printf(run->options->warnings, "warning: the kernel for %s %s, so %s\n", description.at,
                  timing_status_phrase(timing->status),
                  is_rejected ? "it is avoided" : "its cost is the model's");
  }
  vec_free(&description);
  vec_free(&features);
  return ok;
}

static bool settle_batch(const Run *run, Batch *batch, TuningCounts *counts) {
  bool ok = time_batch(run, batch);
  for (uint32_t round = 0; ok && round < MAX_RETIMINGS; round++) ok = retime_doubtful(run, batch, round);
  for (size_t i = 0; ok && i < batch->count; i++) {
    if (batch->timings[i].status == TIMING_SKIPPED) {
      counts->left++;
    } else {
      ok = record(run, batch->samples[i], &batch->timings[i]);
      counts->timed++;
    }
  }
  return ok;
}

/* Takes samples from `next` on while they fit the time left and agree on where their weights are. */
static Batch take_batch(const Run *run, const Samples *samples, size_t *next, TuningCounts *counts) {
  Batch batch = {0};
  double seconds_left = run->options->deadline - clock_seconds();
  size_t anywhere = run->profile->machine.kernels.target.level2_bytes / 4;
  size_t weight_bytes = anywhere;
  for (; *next < samples->count && batch.count < BATCH_KERNELS; ++*next) {
    const Sample *sample = &samples->at[*next];
    Price price = profile_price_sample(run->profile, sample);
    double needed = COMPILE_SECONDS + LEAST_CALLS * price.cost;
    bool agrees =
        sample->weight_bytes == anywhere || weight_bytes == anywhere || sample->weight_bytes == weight_bytes;
    if (batch.count && (needed > seconds_left || !agrees)) break;
    if (needed > seconds_left) {
      counts->left++;
    } else {
      batch.samples[batch.count++] = sample;
      if (sample->weight_bytes != anywhere) weight_bytes = sample->weight_bytes;
      seconds_left -= needed;
    }
  }
  return batch;
}

/* Compiling takes most of a second, so each kernel is saved at once and none is tried twice. */
static bool settle_through_iree(const Run *run, const Sample *sample, TuningCounts *counts) {
  Profile *profile = run->profile;
  if (clock_seconds() >= run->options->deadline) return counts->left++, true;
  Timing timing = iree_time(&profile->machine, profile->print, run->ir, sample);
  counts->timed++;
  return record(run, sample, &timing);
}

static bool settle_next(const Run *run, const Samples *samples, size_t *next, TuningCounts *counts) {
  if (run->profile->machine.runs_iree) return settle_through_iree(run, &samples->at[(*next)++], counts);
  Batch batch = take_batch(run, samples, next, counts);
  return settle_batch(run, &batch, counts);
}

bool profile_time_samples(Profile *profile, Ir *ir, const Samples *samples, const MeasureOptions *options,
                          TuningCounts *counts, Diag *diag) {
  Run run = {profile, ir, options, diag};
  const char *phase = profile->fitted ? "timing kernels" : "calibrating";
  for (size_t next = 0; next < samples->count;) {
    progress_report(options->progress, phase, next, samples->count);
    if (!settle_next(&run, samples, &next, counts)) return false;
  }
  if (samples->count) progress_report(options->progress, phase, samples->count, samples->count);
  return true;
}

typedef struct {
  Sample sample;
  double total_cost;
} Wanted;

static int dearest_first(const void *left, const void *right) {
  const Wanted *a = left;
  const Wanted *b = right;
  if (a->total_cost != b->total_cost) return a->total_cost > b->total_cost ? -1 : 1;
  return strcmp(a->sample.signature.hex, b->sample.signature.hex);
}

static Samples rank_guesses(const Profile *profile, const CostScope *scope, const Groups *groups) {
  Interner distinct = {0};
  U32Vec repeats = {0};
  vec_each (group, groups) {
    uint32_t number = intern(&distinct, group, sizeof *group);
    if (number >= repeats.count) vec_push(&repeats, 0);
    repeats.at[number]++;
  }
  Vec(Wanted) wanted = {0};
  Interner signatures = {0};
  for (uint32_t i = 0; i < repeats.count; i++) {
    Sample sample;
    if (!sample_of_group(&profile->machine, scope, intern_data(&distinct, i), &sample)) continue;
    Price price = profile_price_sample(profile, &sample);
    if (!price.guessed) continue;
    uint32_t number = intern(&signatures, &sample.signature, sizeof sample.signature);
    if (number >= wanted.count) vec_push(&wanted, (Wanted){sample, 0});
    wanted.at[number].total_cost += repeats.at[i] * price.cost;
  }
  intern_free(&distinct);
  vec_free(&repeats);
  if (wanted.count) qsort(wanted.at, wanted.count, sizeof *wanted.at, dearest_first);
  Samples samples = {0};
  vec_each (item, &wanted) vec_push(&samples, item->sample);
  vec_free(&wanted);
  intern_free(&signatures);
  return samples;
}

bool profile_measure(Profile *profile, const CostScope *scope, const Groups *groups,
                     const MeasureOptions *options, size_t *measured, Diag *diag) {
  *measured = 0;
  if (!profile_measures(profile)) return true;
  Samples samples = rank_guesses(profile, scope, groups);
  TuningCounts counts = {0};
  bool ok = profile_time_samples(profile, scope->ir, &samples, options, &counts, diag);
  *measured = counts.timed;
  vec_free(&samples);
  return ok;
}
