#include "cli/packsat/prove.h"

#include "base/file.h"
#include "cli/packsat/search_options.h"
#include "pipeline/prove.h"

static bool prove(const Strings *paths, const SearchOptions *options, Diag *diag) {
  Text report = {0};
  FileView view;
  Module *first =
      file_view(paths->at[0], MODULE_MAX_BYTES, &view, diag) ? module_parse_view(&view, diag) : NULL;
  Module *second = module_read(paths->at[1], diag);
  bool proved = first && second && prove_modules(first, second, &view.source, options, &report);
  proved &= file_write("-", text_string(&report), report.count, diag);
  module_free(first);
  module_free(second);
  file_view_free(&view);
  vec_free(&report);
  return proved;
}

static int run(const void *settings, const Strings *operands, Diag *diag) {
  if (!strcmp(operands->at[0], "-") && !strcmp(operands->at[1], "-"))
    return diag_error(diag, NULL, "only one of the programs can come from standard input"), EXIT_USAGE;
  SearchRequest request;
  int status = search_request_read(settings, &request, diag);
  if (status == EXIT_OK && !prove(operands, &request.options.search, diag)) status = EXIT_FAILED;
  search_request_free(&request);
  return status;
}

const Command prove_command = {
    .name = "prove",
    .operands = "A B",
    .summary = "Show by the rules that two programs are equal",
    .examples = "packsat prove model.mlir rewritten.mlir\n"
                "mlir-opt-22 model.mlir --canonicalize | packsat prove model.mlir - --exact",
    .min_operands = 2,
    .max_operands = 2,
    .groups = {{RULE_OPTIONS, 0}},
    .settings_bytes = sizeof(SearchSettings),
    .run = run,
};
