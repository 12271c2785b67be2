#include "pipeline/tune.h"

#include "base/clock.h"
#include "base/file.h"
#include "cost/accuracy.h"

static bool time_design(const TuneOptions *options, Profile *profile, const MeasureOptions *measure,
                        Text *report, Diag *diag) {
  TuningOptions tuning = {*measure, options->samples, true, options->shard};
  TuningCounts counts = {0};
  if (!profile_time_design(profile, &tuning, &counts, diag)) return false;
  text_printf(report, "Timed %zu kernels; %zu were known already.\n", counts.timed, counts.known);
  if (counts.left) text_printf(report, "Time ran out before %zu more; run it again to go on.\n", counts.left);
  return true;
}

static bool write_text(const char *path, Text *text, Diag *diag) {
  bool ok = file_write(path, text->at, text->count, diag);
  vec_free(text);
  return ok;
}

static bool report_accuracy(const TuneOptions *options, const Profile *profile, Text *report, Diag *diag) {
  Predictions predictions = {0};
  profile_cross_validate(profile, &predictions);
  Text plot = {0};
  if (predictions.count) {
    accuracy_plot_text(&predictions, report);
    accuracy_print_table(&predictions, report);
    if (options->plot_path) accuracy_plot_svg(&predictions, &plot);
  }
  vec_free(&predictions);
  return !plot.count || write_text(options->plot_path, &plot, diag);
}

static bool export_profile(const char *path, const Profile *profile, Diag *diag) {
  Text json = {0};
  profile_export(profile, &json);
  return write_text(path, &json, diag);
}

static bool check_request(const TuneOptions *options, const Workspace *workspace, Diag *diag) {
  if (!profile_measures(workspace->profile))
    return diag_error(diag, NULL, "the profile '%s' times nothing, so it cannot be tuned",
                      options->workspace.profile);
  return (!options->profile_path || store_may_write(workspace->store, options->profile_path, diag)) &&
         (!options->plot_path || store_may_write(workspace->store, options->plot_path, diag));
}

bool tune(const TuneOptions *options, Text *report, Diag *diag) {
  MeasureOptions measure = {clock_seconds() + options->seconds, options->progress, report};
  Workspace workspace;
  bool ok = workspace_open_uncalibrated(&workspace, &options->workspace, options->exact, diag) &&
            check_request(options, &workspace, diag) &&
            time_design(options, workspace.profile, &measure, report, diag) &&
            profile_refit(workspace.profile, diag) &&
            (!options->profile_path || export_profile(options->profile_path, workspace.profile, diag)) &&
            report_accuracy(options, workspace.profile, report, diag);
  workspace_close(&workspace);
  return ok;
}
