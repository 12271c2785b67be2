#include "cli/packsat/opt.h"

#include "cli/packsat/output_options.h"
#include "cli/packsat/search_options.h"
#include "cli/packsat/workspace_options.h"
#include <inttypes.h>
#include <stdio.h>

enum { SHOWN_OPAQUE_OPS = 5 };

typedef struct {
  SearchSettings search;
  WorkspaceOptions workspace;
  OutputPaths paths;
  OutputSettings form;
  bool quiet;
} Settings;

static const Option OPTIONS[] = {
    {"output", 'o', OPTION_STRING, offsetof(Settings, paths.program), "FILE",
     "where the result goes (default: standard output)"},
    {"report", 0, OPTION_STRING, offsetof(Settings, paths.report), "FILE", "write costs and counts as JSON"},
    {"quiet", 'q', OPTION_FLAG, offsetof(Settings, quiet), NULL, "print no summary"},
    {0},
};

static void print_cost(double cost, const char *unit) {
  Text text = {0};
  optimize_print_cost(cost, unit, &text);
  fputs(text.at, stderr);
  vec_free(&text);
}

static void print_left_alone(const OptimizeReport *report) {
  if (!report->opaque_ops) return;
  fprintf(stderr, "left alone: %" PRIu64 " of %" PRIu64 " tensor ops\n", report->opaque_ops, report->ops);
  const char *line = text_string(&report->left_alone);
  for (int shown = 0; *line && shown < SHOWN_OPAQUE_OPS; shown++) {
    int length = (int)strcspn(line, "\n");
    fprintf(stderr, "  %.*s\n", length, line);
    line += length + 1;
  }
  if (*line) fputs("  ...\n", stderr);
}

static void print_summary(const OptimizeReport *report, const char *unit) {
  fputs("predicted cost: ", stderr);
  print_cost(report->cost_before, unit);
  fputs(" -> ", stderr);
  print_cost(report->cost_after, unit);
  if (report->cost_after > 0) fprintf(stderr, " (%.2fx)", report->cost_before / report->cost_after);
  if (report->weight_cost > 0) {
    fputs(", after ", stderr);
    print_cost(report->weight_cost, unit);
    fputs(" of work on weights", stderr);
  }
  fputc('\n', stderr);
  print_left_alone(report);
}

static void print_warnings(const OptimizeReport *report) {
  fputs(text_string(&report->warnings), stderr);
  if (report->stop != EGRAPH_SATURATED)
    fprintf(stderr,
            "warning: the search ended at its %s; the result is valid, and --max-nodes may improve it\n",
            egraph_stop_name(report->stop));
  if (report->unchecked_steps)
    fprintf(stderr,
            "warning: %" PRIu64 " of %" PRIu64 " steps could not be evaluated, and so were not checked\n",
            report->unchecked_steps, report->unchecked_steps + report->checked_steps);
  if (report->out_of_time)
    fputs("warning: the clock ended the extraction, so another run may differ\n", stderr);
}

void opt_conclude(bool summarize, const Workspace *workspace, const OptimizeReport *report) {
  command_progress_clear();
  if (summarize) print_summary(report, profile_unit(workspace->profile));
  print_warnings(report);
}

static bool optimize(const Settings *settings, const SearchRequest *request, const char *input, Diag *diag) {
  if (!file_can_read(input, diag) || !file_can_write(settings->paths.program, diag) ||
      !file_can_write(settings->paths.report, diag))
    return false;
  OptimizeFileOptions options = optimize_file_options(&request->options, &settings->form);
  Workspace workspace;
  OptimizeReport report = {0};
  bool fine =
      workspace_open(&workspace, &settings->workspace, settings->search.exact, command_progress(), diag) &&
      optimize_file(&workspace, input, &settings->paths, &options, &report, diag);
  opt_conclude(fine && !settings->quiet, &workspace, &report);
  optimize_report_free(&report);
  workspace_close(&workspace);
  return fine;
}

static int run(const void *parsed, const Strings *operands, Diag *diag) {
  const Settings *settings = parsed;
  if (!output_settings_check(&settings->form, diag)) return EXIT_USAGE;
  SearchRequest request;
  int status = search_request_read(&settings->search, &request, diag);
  if (status == EXIT_OK && !optimize(settings, &request, operands->count ? operands->at[0] : "-", diag))
    status = EXIT_FAILED;
  search_request_free(&request);
  return status;
}

const Command opt_command = {
    .name = "opt",
    .operands = "[FILE]",
    .summary = "Write the cheapest equal form of a program",
    .examples = "packsat opt model.mlir -o fast.mlir\n"
                "packsat opt model.mlir --profile bytes --keep-contractions --report report.json\n"
                "packsat opt model.mlir --constant-args 1-4 --split-prepare --assume arg0.1=128",
    .max_operands = 1,
    .groups = {{OPTIONS, 0},
               {OUTPUT_OPTIONS, offsetof(Settings, form)},
               {SEARCH_OPTIONS, offsetof(Settings, search)},
               {WORKSPACE_OPTIONS, offsetof(Settings, workspace)}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.search = SEARCH_DEFAULTS, .paths.program = "-"},
    .run = run,
};
