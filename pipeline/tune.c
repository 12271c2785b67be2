#include "pipeline/tune.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "cost/accuracy.h"
#include <math.h>
#include <string.h>

static bool time_design(const TuneOptions *options, Profile *profile, Text *report, Diag *diag) {
  MeasureOptions measure = {clock_seconds() + options->seconds, options->optimize.progress, report};
  TuningOptions tuning = {measure, options->samples, true, options->shard};
  TuningCounts counts = {0};
  if (!profile_time_design(profile, &tuning, &counts, diag)) return false;
  text_printf(report, "Timed %zu kernels; %zu were known already.\n", counts.timed, counts.known);
  if (counts.retimed) text_printf(report, "Timed %zu of those again, as they were noisy.\n", counts.retimed);
  if (counts.left) text_printf(report, "Time ran out before %zu more; run it again to go on.\n", counts.left);
  return profile_refit(profile, diag);
}

static bool time_model(const TuneOptions *options, Workspace *workspace, const char *path, double deadline,
                       Text *report, Diag *diag) {
  const char *name = file_input_name(path);
  Module *module = module_read(path, diag);
  if (!module) return false;
  OptimizeOptions optimize = options->optimize;
  optimize.measure_seconds = fmin(optimize.measure_seconds, deadline - clock_seconds());
  OptimizeReport outcome = {0};
  size_t known = profile_measurement_count(workspace->profile);
  bool ok = optimize_module(workspace, module, name, &optimize, &outcome, diag);
  if (ok)
    text_printf(report, "%s%s: timed %zu kernels; its best form takes %.4g ms.\n",
                text_string(&outcome.warnings), name, profile_measurement_count(workspace->profile) - known,
                1e3 * outcome.cost_after);
  optimize_report_free(&outcome);
  module_free(module);
  return ok;
}

/* The model is not refitted afterwards: that would move the guesses, and the winners with them. */
static bool time_models(const TuneOptions *options, Workspace *workspace, Text *report, Diag *diag) {
  if (!profile_calibrate(workspace->profile, PROFILE_CALIBRATION_SECONDS, options->optimize.progress, diag))
    return false;
  double deadline = clock_seconds() + options->seconds;
  bool ok = true;
  for (size_t i = 0; i < options->path_count; i++)
    if (shard_holds(options->shard, i) && clock_seconds() < deadline)
      ok &= time_model(options, workspace, options->paths[i], deadline, report, diag);
  if (clock_seconds() >= deadline) text_printf(report, "Time ran out; run it again to go on.\n");
  return ok;
}

static void report_accuracy(const Profile *profile, Text *report, Text *plot) {
  Predictions predictions = {0};
  profile_cross_validate(profile, &predictions);
  if (predictions.count) {
    accuracy_plot_text(&predictions, report);
    accuracy_print_table(&predictions, report);
    accuracy_plot_svg(&predictions, plot);
  }
  vec_free(&predictions);
}

static bool write_results(const TuneOptions *options, const Profile *profile, Text *report, Diag *diag) {
  Text json = {0}, plot = {0};
  if (options->profile_path) profile_export(profile, &json);
  report_accuracy(profile, report, &plot);
  const FileOutput outputs[] = {file_output(options->profile_path, &json),
                                file_output(plot.count ? options->plot_path : NULL, &plot)};
  bool ok = file_write_together(outputs, COUNT_OF(outputs), diag);
  vec_free(&json);
  vec_free(&plot);
  return ok;
}

static bool check_request(const TuneOptions *options, const Workspace *workspace, Diag *diag) {
  if (!profile_measures(workspace->profile))
    return diag_error(diag, NULL, "the profile '%s' times nothing, so it cannot be tuned",
                      options->workspace.profile);
  return (!options->profile_path || store_may_write(workspace->store, options->profile_path, diag)) &&
         (!options->plot_path || store_may_write(workspace->store, options->plot_path, diag));
}

bool tune(const TuneOptions *options, Text *report, Diag *diag) {
  Workspace workspace;
  bool ok = workspace_open_uncalibrated(&workspace, &options->workspace, options->exact, diag) &&
            check_request(options, &workspace, diag) &&
            (options->path_count ? time_models(options, &workspace, report, diag)
                                 : time_design(options, workspace.profile, report, diag)) &&
            write_results(options, workspace.profile, report, diag);
  workspace_close(&workspace);
  return ok;
}
