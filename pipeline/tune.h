/* The tuning run: measure, fit, and judge the fit. */
#pragma once

#include "base/shard.h"
#include "pipeline/optimize.h"

typedef struct {
  WorkspaceOptions workspace;
  bool exact;
  const char *const *paths; /* models whose kernels to time; without any, the designed sample */
  size_t path_count;
  OptimizeOptions optimize; /* as the models will be optimized */
  double seconds;
  uint32_t samples;
  Shard shard;
  const char *profile_path, *plot_path; /* where to write them, or NULL */
} TuneOptions;

/* Appends a report for people. Each measurement is saved at once, so a run that is killed loses little. */
bool tune(const TuneOptions *options, Text *report, Diag *diag);
