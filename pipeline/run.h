/* Runs one function of a file, and times it on request. */
#pragma once

#include "pipeline/instance.h"
#include "pipeline/workspace.h"

typedef struct {
  InstanceOptions instance;
  WorkspaceOptions workspace; /* its thread count serves the run, and the rest the prediction */
  bool time, time_kernels, find_floor;
  double seconds; /* to spend on each kind of timing */
} RunOptions;

/* All the calls of one kernel in one call of the function. */
typedef struct {
  Text description;
  uint32_t calls;
  double seconds, flops, bytes;
  double predicted_seconds; /* NaN without a prediction */
} KernelTime;

/* What the function must do at least, and how long the hardware needs for that. */
typedef struct {
  double flops; /* of its contractions and convolutions */
  double bytes; /* of its arguments, prepared weights and results */
  double peak_flops, bandwidth, seconds;
} Floor;

typedef struct {
  Vec(Tensor) results;
  uint32_t runs;
  double seconds, median_seconds; /* of the fastest call, and of the median one */
  double predicted_seconds;       /* NaN if the profile does not count seconds */
  Floor floor;
  Vec(KernelTime) kernels; /* slowest first */
} RunReport;

/* Free the report even after a failure. */
bool run_file(const char *path, const RunOptions *options, RunReport *report, Diag *diag);
void run_report_free(RunReport *report);

/* Appends a line with the tensor's type, its range and its first elements. */
void run_summarize(const Tensor *tensor, Text *out);

/* Whether the results agree within the tolerance, in the sense of tensor_agrees. Appends a line that says
 * by how much they differ, or where. */
bool run_compare(const RunReport *expected, const RunReport *actual, double tolerance, Text *verdict);
