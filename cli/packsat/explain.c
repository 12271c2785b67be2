#include "cli/packsat/explain.h"

#include "base/file.h"
#include "base/memory.h"
#include "cli/packsat/search_options.h"
#include "cli/packsat/workspace_options.h"
#include "pipeline/explain.h"

typedef struct {
  SearchSettings search;
  WorkspaceOptions workspace;
  const char *output, *html, *egraph;
} Settings;

static const Option OPTIONS[] = {
    {"output", 'o', OPTION_STRING, offsetof(Settings, output), "FILE",
     "where the text goes (default: standard output)"},
    {"html", 0, OPTION_STRING, offsetof(Settings, html), "FILE",
     "draw the program before and after, in one page"},
    {"egraph", 0, OPTION_STRING, offsetof(Settings, egraph), "FILE",
     "write the largest block's e-graph as egraph-serialize JSON"},
    {0},
};

static bool is_standard_output(const char *path) { return path && !strcmp(path, "-"); }

static bool write_explanation(const Settings *settings, const Store *store, const Explanation *explanation,
                              Diag *diag) {
  bool yields = is_standard_output(settings->output) &&
                (is_standard_output(settings->html) || is_standard_output(settings->egraph));
  const FileOutput outputs[] = {file_output(settings->html, &explanation->page),
                                file_output(settings->egraph, &explanation->graph),
                                file_output(yields ? NULL : settings->output, &explanation->text)};
  for (size_t i = 0; i < COUNT_OF(outputs); i++)
    if (outputs[i].path && !store_may_write(store, outputs[i].path, diag)) return false;
  return file_write_together(outputs, COUNT_OF(outputs), diag);
}

static bool explain(const Settings *settings, const OptimizeOptions *options, const char *path, Diag *diag) {
  if (!file_can_write(settings->output, diag) || !file_can_write(settings->html, diag) ||
      !file_can_write(settings->egraph, diag))
    return false;
  Module *module = module_read(path, diag);
  if (!module) return false;
  Workspace workspace;
  Explanation explanation = {.wants_page = settings->html, .wants_graph = settings->egraph};
  bool fine =
      workspace_open(&workspace, &settings->workspace, settings->search.exact, command_progress(), diag) &&
      explain_module(&workspace, module, file_input_name(path), options, &explanation, diag);
  command_progress_clear();
  fine = fine && write_explanation(settings, workspace.store, &explanation, diag);
  vec_free(&explanation.text);
  vec_free(&explanation.page);
  vec_free(&explanation.graph);
  workspace_close(&workspace);
  module_free(module);
  return fine;
}

static int run(const void *parsed, const Strings *operands, Diag *diag) {
  const Settings *settings = parsed;
  SearchRequest request;
  int status = search_request_read(&settings->search, &request, diag);
  if (status == EXIT_OK &&
      !explain(settings, &request.options, operands->count ? operands->at[0] : "-", diag))
    status = EXIT_FAILED;
  search_request_free(&request);
  return status;
}

const Command explain_command = {
    .name = "explain",
    .operands = "[FILE]",
    .summary = "Show the steps that opt takes, and why each pack remains",
    .examples = "packsat explain model.mlir\n"
                "packsat explain model.mlir --html model.html\n"
                "packsat explain layer.mlir --profile bytes --egraph layer.json",
    .max_operands = 1,
    .groups = {{OPTIONS, 0},
               {SEARCH_OPTIONS, offsetof(Settings, search)},
               {WORKSPACE_OPTIONS, offsetof(Settings, workspace)}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.search = SEARCH_DEFAULTS, .output = "-"},
    .run = run,
};
