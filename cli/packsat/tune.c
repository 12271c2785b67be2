#include "cli/packsat/tune.h"

#include "cli/packsat/search_options.h"
#include "cli/packsat/workspace_options.h"
#include "pipeline/tune.h"
#include <math.h>
#include <stdio.h>

enum { MAX_SAMPLES = 20000 };

typedef struct {
  TuneOptions tune;
  SearchSettings search;
  uint64_t samples;
  const char *shard;
} Settings;

static int run(const void *untyped, const Strings *operands, Diag *diag) {
  const Settings *settings = untyped;
  TuneOptions options = settings->tune;
  if (!shard_parse(settings->shard, &options.shard, diag)) return EXIT_USAGE;
  if (settings->samples > MAX_SAMPLES) {
    diag_error(diag, NULL, "--samples is at most %d", MAX_SAMPLES);
    return EXIT_USAGE;
  }
  options.samples = (uint32_t)settings->samples;
  options.paths = operands->at;
  options.path_count = operands->count;
  options.exact = settings->search.exact;
  SearchRequest request;
  int status = search_request_read(&settings->search, &request, diag);
  options.optimize = request.options;
  Text report = {0};
  if (status == EXIT_OK && !tune(&options, &report, diag)) status = EXIT_FAILED;
  command_progress_clear();
  fputs(text_string(&report), stderr);
  vec_free(&report);
  search_request_free(&request);
  return status;
}

static const Option OPTIONS[] = {
    {"output", 'o', OPTION_STRING, offsetof(Settings, tune.profile_path), "P.json",
     "export the profile, for --profile on any machine"},
    {"plot", 0, OPTION_STRING, offsetof(Settings, tune.plot_path), "P.svg",
     "draw predicted against measured times"},
    {"seconds", 0, OPTION_NUMBER, offsetof(Settings, tune.seconds), "N",
     "stop timing after N seconds; 0 only fits what is known"},
    {"samples", 0, OPTION_COUNT, offsetof(Settings, samples), "N",
     "time N designed kernels, and all tiles of one shape for each 32"},
    {"shard", 0, OPTION_STRING, offsetof(Settings, shard), "I/N", "do only part I of N of the work"},
    {0},
};

const Command tune_command = {
    .name = "tune",
    .operands = "[FILE...]",
    .summary = "Time a designed sample of kernels, or those that models need, and fit the cost model",
    .examples = "packsat tune -o zen5.json --plot error.svg\npacksat tune bert.mlir gpt2.mlir --threads 2\n",
    .max_operands = SIZE_MAX,
    .groups = {{OPTIONS, 0},
               {SEARCH_OPTIONS, offsetof(Settings, search)},
               {WORKSPACE_OPTIONS, offsetof(Settings, tune.workspace)}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.tune.seconds = 300, .search.measure_seconds = INFINITY, .samples = 640},
    .run = run,
};
