#include "pipeline/packsat.h"

#include "base/memory.h"
#include "base/version.h"
#include "mlir/handle.h"
#include "pipeline/optimize_file.h"
#include "pipeline/search_request.h"

struct PacksatContext {
  Arena strings; /* copies of the caller's */
  SearchSettings settings;
  SearchRequest request;
  OptimizeFileOptions options;
  Workspace workspace;
  bool is_open;
  Diag diag;
  Text output;
  OptimizeReport report;
  PacksatResult result;
};

const char *packsat_version(void) { return PACKSAT_VERSION; }

PacksatOptions packsat_default_options(void) {
  SearchSettings defaults = SEARCH_DEFAULTS;
  return (PacksatOptions){.profile = "host", .measure_seconds = defaults.measure_seconds};
}

static const char *keep(PacksatContext *context, const char *text) {
  return text ? arena_copy(&context->strings, text, strlen(text)) : NULL;
}

static Strings keep_list(PacksatContext *context, const char *const *list) {
  Strings copy = {0};
  for (; list && *list; list++) vec_push(&copy, keep(context, *list));
  return copy;
}

static bool open_context(PacksatContext *context, const PacksatOptions *options) {
  if (!(options->measure_seconds >= 0))
    return diag_error(&context->diag, NULL, "measure_seconds must be 0 or more");
  context->settings = (SearchSettings){.exact = options->exact,
                                       .keep_contractions = options->keep_contractions,
                                       .constant_args = keep(context, options->constant_args),
                                       .rules = keep(context, options->rules),
                                       .disable = keep_list(context, options->disable),
                                       .assume = keep_list(context, options->assume),
                                       .max_nodes = options->max_nodes,
                                       .measure_seconds = options->measure_seconds};
  if (search_request_parse(&context->settings, &context->request, &context->diag) != REQUEST_VALID)
    return false;
  OutputSettings form = {.bytecode = options->emit_bytecode,
                         .lower_packs = options->lower_packs,
                         .split_prepare = options->split_prepare};
  context->options = optimize_file_options(&context->request.options, &form);
  WorkspaceOptions workspace = {
      .profile = options->profile, .database = options->database, .threads = options->threads};
  return workspace_open(&context->workspace, &workspace, options->exact, NULL, &context->diag);
}

PacksatContext *packsat_open(const PacksatOptions *options) {
  PacksatOptions defaults = packsat_default_options();
  PacksatContext *context = NEW(PacksatContext, 1);
  context->is_open = open_context(context, options ? options : &defaults);
  return context;
}

static void forget_result(PacksatContext *context) {
  diag_free(&context->diag);
  vec_free(&context->output);
  optimize_report_free(&context->report);
  context->report = (OptimizeReport){0};
}

void packsat_close(PacksatContext *context) {
  if (!context) return;
  forget_result(context);
  workspace_close(&context->workspace);
  search_request_free(&context->request);
  vec_free(&context->settings.disable);
  vec_free(&context->settings.assume);
  arena_free(&context->strings);
  free(context);
}

static void begin_call(PacksatContext *context) {
  forget_result(context);
  profile_declare_work(context->workspace.profile, true);
}

static const PacksatResult *end_call(PacksatContext *context, bool succeeded) {
  const OptimizeReport *report = &context->report;
  profile_declare_work(context->workspace.profile, false);
  context->result = (PacksatResult){.output = text_string(&context->output),
                                    .output_bytes = context->output.count,
                                    .unit = profile_unit(context->workspace.profile),
                                    .cost_before = report->cost_before,
                                    .cost_after = report->cost_after,
                                    .lower_bound = report->lower_bound,
                                    .weight_cost = report->weight_cost,
                                    .nodes = report->nodes,
                                    .ops = report->ops,
                                    .opaque_ops = report->opaque_ops,
                                    .saturated = report->stop == EGRAPH_SATURATED,
                                    .left_alone = text_string(&report->left_alone),
                                    .warnings = text_string(&report->warnings)};
  return succeeded ? &context->result : NULL;
}

const PacksatResult *packsat_optimize_buffer(PacksatContext *context, const char *name, const void *data,
                                             size_t bytes) {
  if (!context->is_open) return NULL;
  /* The parser needs a zero byte at the end, and the data may be the output that is about to be forgotten. */
  Text text = {0};
  if (bytes) text_append(&text, data, bytes);
  begin_call(context);
  return end_call(context,
                  optimize_text(&context->workspace, name ? name : "<buffer>", &text, &context->options,
                                &context->output, &context->report, &context->diag));
}

const PacksatResult *packsat_optimize_module(PacksatContext *context, MlirModule module) {
  if (!context->is_open) return NULL;
  begin_call(context);
  if (!module.ptr) return end_call(context, diag_error(&context->diag, NULL, "the module is null"));
  Module *borrowed = module_borrow(module.ptr);
  bool fine = module_verify(borrowed, &context->diag) &&
              optimize_in_place(&context->workspace, borrowed, "<module>", &context->options,
                                &context->report, &context->diag);
  module_free(borrowed);
  return end_call(context, fine);
}

const char *packsat_error(const PacksatContext *context) {
  return diag_failed(&context->diag) ? context->diag.messages.at : NULL;
}
