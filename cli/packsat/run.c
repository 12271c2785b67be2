#include "cli/packsat/run.h"

#include "base/memory.h"
#include "cli/packsat/instance_options.h"
#include "cli/packsat/workspace_options.h"
#include "ir/npy.h"
#include "pipeline/run.h"
#include <jansson.h>
#include <math.h>
#include <stdio.h>

typedef struct {
  InstanceSettings instance;
  WorkspaceOptions workspace;
  Strings outputs;
  const char *compare;
  double tolerance, seconds;
  bool time, kernels, floor;
} Settings;

static const Option OPTIONS[] = {
    {"output", 'o', OPTION_STRINGS, offsetof(Settings, outputs), "@FILE.npy",
     "where the next result goes (default: print a summary)"},
    {"compare", 0, OPTION_STRING, offsetof(Settings, compare), "FILE",
     "run this too, on the same data, and fail unless the results agree"},
    {"tolerance", 0, OPTION_NUMBER, offsetof(Settings, tolerance), "T",
     "for --compare, as a share of the largest value; 0 compares bits (default: 1e-4)"},
    {"time", 0, OPTION_FLAG, offsetof(Settings, time), NULL,
     "print the measured and predicted seconds of a call, as JSON"},
    {"floor", 0, OPTION_FLAG, offsetof(Settings, floor), NULL,
     "like --time, and add the least time that the hardware allows"},
    {"kernels", 0, OPTION_FLAG, offsetof(Settings, kernels), NULL, "list the time of each kernel"},
    {"seconds", 0, OPTION_NUMBER, offsetof(Settings, seconds), "S",
     "how long to repeat the call when timing (default: 0.5)"},
    {0},
};

static void set_number(json_t *object, const char *key, double number) {
  json_object_set_new(object, key, isfinite(number) ? json_real(number) : json_null());
}

static void print_time(const RunReport *report, bool with_floor) {
  json_t *object = json_object();
  set_number(object, "seconds", report->seconds);
  set_number(object, "predicted_seconds", report->predicted_seconds);
  set_number(object, "median_seconds", report->median_seconds);
  json_object_set_new(object, "runs", json_integer(report->runs));
  if (with_floor) {
    set_number(object, "floor_seconds", report->floor.seconds);
    set_number(object, "flops", report->floor.flops);
    set_number(object, "peak_flops", report->floor.peak_flops);
    set_number(object, "bytes", report->floor.bytes);
    set_number(object, "bandwidth", report->floor.bandwidth);
  }
  json_dumpf(object, stdout, JSON_REAL_PRECISION(6));
  putchar('\n');
  json_decref(object);
}

static void print_kernels(const RunReport *report) {
  double total = 0;
  vec_each (kernel, &report->kernels) total += kernel->seconds;
  printf("%6s %10s %10s %6s %8s %7s  %s\n", "share", "ms", "predicted", "calls", "GFLOP/s", "GB/s", "kernel");
  vec_each (kernel, &report->kernels) {
    printf("%5.1f%% %10.4f ", 100 * kernel->seconds / total, 1e3 * kernel->seconds);
    if (isnan(kernel->predicted_seconds))
      printf("%10s", "-");
    else
      printf("%10.4f", 1e3 * kernel->predicted_seconds);
    printf(" %6u %8.1f %7.1f  %s\n", kernel->calls, 1e-9 * kernel->flops / kernel->seconds,
           1e-9 * kernel->bytes / kernel->seconds, kernel->description.at);
  }
}

static bool run_and_print_times(const char *path, const RunOptions *options, RunReport *report, Diag *diag) {
  bool ok = run_file(path, options, report, diag);
  command_progress_clear();
  if (ok && options->time_kernels) print_kernels(report);
  if (ok && options->time) print_time(report, options->find_floor);
  return ok;
}

static bool write_results(const RunReport *report, const Strings *outputs, Diag *diag) {
  if (outputs->count > report->results.count)
    return diag_error(diag, NULL, "--output is given %zu times, but the results number %zu", outputs->count,
                      report->results.count);
  FileOutput *files = NEW(FileOutput, outputs->count);
  for (size_t i = 0; i < outputs->count; i++)
    files[i] = npy_output(outputs->at[i] + (*outputs->at[i] == '@'), &report->results.at[i]);
  bool ok = file_write_together(files, outputs->count, diag);
  free(files);
  return ok;
}

static void print_results(const RunReport *report) {
  Text lines = {0};
  for (size_t i = 0; i < report->results.count; i++) {
    text_printf(&lines, "result %zu: ", i);
    run_summarize(&report->results.at[i], &lines);
  }
  fputs(text_string(&lines), stdout);
  vec_free(&lines);
}

static bool compare(const Settings *settings, const RunOptions *options, const RunReport *expected,
                    Diag *diag) {
  RunReport actual;
  Text verdict = {0};
  bool ok = run_and_print_times(settings->compare, options, &actual, diag) &&
            (run_compare(expected, &actual, settings->tolerance, &verdict) ||
             diag_error(diag, settings->compare, "%s", verdict.at));
  if (ok) puts(verdict.at);
  vec_free(&verdict);
  run_report_free(&actual);
  return ok;
}

static bool run_request(const Settings *settings, const char *path, const InstanceOptions *instance,
                        Diag *diag) {
  const RunOptions options = {.instance = *instance,
                              .workspace = settings->workspace,
                              .time = settings->time || settings->floor,
                              .time_kernels = settings->kernels,
                              .find_floor = settings->floor,
                              .seconds = settings->seconds};
  RunReport report;
  bool ok = run_and_print_times(path, &options, &report, diag) &&
            write_results(&report, &settings->outputs, diag) &&
            (!settings->compare || compare(settings, &options, &report, diag));
  if (ok && !settings->outputs.count && !settings->compare && !options.time && !options.time_kernels)
    print_results(&report);
  run_report_free(&report);
  return ok;
}

static int run(const void *parsed, const Strings *operands, Diag *diag) {
  const Settings *settings = parsed;
  InstanceRequest request;
  int status = instance_request_read(&settings->instance, &request, diag);
  if (status == EXIT_OK &&
      !run_request(settings, operands->count ? operands->at[0] : "-", &request.options, diag))
    status = EXIT_FAILED;
  instance_request_free(&request);
  return status;
}

const Command run_command = {
    .name = "run",
    .operands = "[FILE]",
    .summary = "Run a function with generated kernels, and time or check it",
    .examples = "packsat run model.mlir --input=@x.npy --output=@y.npy\n"
                "packsat run model.mlir --time --threads 2\n"
                "packsat run model.mlir --compare optimized.mlir",
    .max_operands = 1,
    .groups = {{INSTANCE_OPTIONS, offsetof(Settings, instance)},
               {OPTIONS, 0},
               {WORKSPACE_OPTIONS, offsetof(Settings, workspace)}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.tolerance = 1e-4, .seconds = 0.5},
    .run = run,
};
