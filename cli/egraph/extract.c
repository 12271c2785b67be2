#include "cli/egraph/extract.h"

#include "base/clock.h"
#include "base/file.h"
#include "cli/egraph/extract_json.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_INPUT_BYTES = 1 << 30 };

typedef struct {
  double seconds, effort;
  const char *output;
} Settings;

static bool solve(const NamedProblem *named, const char *name, const Settings *settings, double started,
                  Diag *diag) {
  ExtractOptions options = {.effort = settings->effort,
                            .seconds = settings->seconds - (clock_seconds() - started),
                            .interrupted = command_catch_interrupt()};
  Extraction extraction;
  if (!extract(&named->problem, &options, &extraction))
    return diag_error(diag, name, "a root class has no term without a cycle or a subsumed node");
  if (extraction.out_of_time)
    (void)fprintf(stderr, "%s: note: %s; this is the best answer so far\n", name,
                  *options.interrupted ? "interrupted" : "time is up");
  Text output = {0};
  extract_json_write(named, &extraction, &output);
  bool written = file_write(settings->output, output.at, output.count, diag);
  vec_free(&output);
  free(extraction.choice);
  return written;
}

static int run(const void *settings, const Strings *operands, Diag *diag) {
  double started = clock_seconds();
  const char *path = operands->count ? operands->at[0] : "-";
  const char *name = file_input_name(path);
  Text input = {0};
  NamedProblem named = {0};
  bool ok = file_read(path, MAX_INPUT_BYTES, &input, diag) &&
            extract_json_read(&(Source){name, text_string(&input), input.count}, &named, diag) &&
            solve(&named, name, settings, started, diag);
  named_problem_free(&named);
  vec_free(&input);
  return ok ? EXIT_OK : EXIT_FAILED;
}

static const Option options[] = {
    {"seconds", 0, OPTION_NUMBER, offsetof(Settings, seconds), "N", "stop after N seconds, reading included"},
    {"effort", 0, OPTION_NUMBER, offsetof(Settings, effort), "N",
     "stop after a fixed amount of work, for a repeatable answer; 1 is about a second"},
    {"output", 'o', OPTION_STRING, offsetof(Settings, output), "FILE",
     "where the answer goes (default: standard output)"},
    {0},
};

const Command extract_command = {
    .name = "extract",
    .operands = "[FILE.json]",
    .summary = "Find the cheapest acyclic term in an egraph-serialize file",
    .examples = "packsat-egraph extract graph.json --seconds 2\n",
    .max_operands = 1,
    .groups = {{options, 0}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.seconds = 10, .effort = INFINITY, .output = "-"},
    .run = run,
};
