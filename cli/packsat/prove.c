#include "cli/packsat/prove.h"

#include "base/file.h"
#include "cli/packsat/search_options.h"
#include "pipeline/prove.h"

static Module *read_module(const char *path, Text *text, Source *source, Diag *diag) {
  if (!file_read(path, MODULE_MAX_BYTES, text, diag)) return NULL;
  *source = (Source){file_input_name(path), text_string(text), text->count};
  return module_parse(source, diag);
}

static bool prove(const Strings *paths, const SearchOptions *options, Diag *diag) {
  Text texts[2] = {0}, report = {0};
  Source sources[2];
  Module *modules[2];
  for (size_t i = 0; i < 2; i++) modules[i] = read_module(paths->at[i], &texts[i], &sources[i], diag);
  bool proved =
      modules[0] && modules[1] && prove_modules(modules[0], modules[1], &sources[0], options, &report);
  proved &= file_write("-", text_string(&report), report.count, diag);
  for (size_t i = 0; i < 2; i++) {
    if (modules[i]) module_free(modules[i]);
    vec_free(&texts[i]);
  }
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
