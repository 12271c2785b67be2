#include "cli/packsat/db_extract.h"

#include "cli/packsat/opt.h"
#include "cli/packsat/search_options.h"
#include "cli/packsat/workspace_options.h"
#include "pipeline/reextract.h"

typedef struct {
  ReextractOptions job;
  SearchSettings search;
} Settings;

static const Option OPTIONS[] = {
    {"output", 'o', OPTION_STRING, offsetof(Settings, job.paths.program), "FILE",
     "where the result goes (default: standard output)"},
    {"report", 0, OPTION_STRING, offsetof(Settings, job.paths.report), "FILE",
     "write costs and counts as JSON"},
    {"rules", 0, OPTION_STRING, offsetof(Settings, search.rules), "FILE", "search again with more rules"},
    {"max-nodes", 0, OPTION_COUNT, offsetof(Settings, search.max_nodes), "N", "search again with this limit"},
    {"measure-seconds", 0, OPTION_NUMBER, offsetof(Settings, search.measure_seconds), "S",
     "how long to time the best programs' kernels (default: 10)"},
    {0},
};

static int run(const void *parsed, const Strings *operands, Diag *diag) {
  const Settings *settings = parsed;
  SearchRequest request;
  int status = search_request_read(&settings->search, &request, diag);
  if (status == EXIT_OK) {
    ReextractOptions options = settings->job;
    options.name = operands->at[0];
    options.optimize = request.options;
    Workspace workspace;
    OptimizeReport report = {0};
    bool fine = reextract(&options, &workspace, &report, diag);
    opt_conclude(fine, &workspace, &report);
    if (!fine) status = EXIT_FAILED;
    optimize_report_free(&report);
    workspace_close(&workspace);
  }
  search_request_free(&request);
  return status;
}

const Command db_extract_command = {
    .name = "db extract",
    .operands = "GRAPH",
    .summary = "Write the cheapest program in the e-graph with that label or hash, under any profile",
    .examples = "packsat db extract model.mlir@main --profile zen5.json -o fast.mlir\n",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {{OPTIONS, 0}, {WORKSPACE_OPTIONS, offsetof(Settings, job.workspace)}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.job.paths.program = "-", .search = SEARCH_DEFAULTS},
    .run = run,
};
