#include "pipeline/optimize_file.h"

#include "base/document.h"
#include "base/file.h"

OptimizeFileOptions optimize_file_options(const OptimizeOptions *optimize, const OutputSettings *settings) {
  OptimizeFileOptions options = {*optimize, settings->split_input, settings->split_prepare,
                                 settings->bytecode ? MODULE_BYTECODE : MODULE_TEXT};
  options.optimize.export.lower_packs = settings->lower_packs;
  return options;
}

bool optimize_in_place(Workspace *workspace, Module *module, const char *name,
                       const OptimizeFileOptions *options, OptimizeReport *report, Diag *diag) {
  return optimize_module(workspace, module, name, &options->optimize, report, diag) &&
         (!options->split_prepare ||
          (export_split_prepare(module, &options->optimize.import, diag) && module_verify(module, diag)));
}

static bool optimize_parsed(Workspace *workspace, Module *module, const char *name,
                            const OptimizeFileOptions *options, Text *output, OptimizeReport *report,
                            Diag *diag) {
  bool fine = module && optimize_in_place(workspace, module, name, options, report, diag);
  if (fine) module_print(module, options->format, output);
  module_free(module);
  return fine;
}

bool optimize_text(Workspace *workspace, const char *name, Text *text, const OptimizeFileOptions *options,
                   Text *output, OptimizeReport *report, Diag *diag) {
  Source source = {name, text_string(text), text->count};
  if (!options->split_input) {
    /* The text of a large model is as big as its weights, so it goes as soon as it is parsed. */
    Module *module = module_parse(&source, diag);
    vec_free(text);
    return optimize_parsed(workspace, module, name, options, output, report, diag);
  }
  bool fine = true;
  for (ModuleChunk chunk = {0}; module_next_chunk(&source, &chunk);) {
    if (chunk.begin) text_printf(output, "%s\n", MODULE_CHUNK_MARKER);
    fine &= optimize_parsed(workspace, module_parse_chunk(&source, &chunk, diag), name, options, output,
                            report, diag);
  }
  vec_free(text);
  return fine;
}

bool optimize_file(Workspace *workspace, const char *input, const char *output,
                   const OptimizeFileOptions *options, OptimizeReport *report, Diag *diag) {
  Text text = {0}, result = {0};
  bool fine = store_may_write(workspace->store, output, diag) &&
              file_read(input, MODULE_MAX_BYTES, &text, diag) &&
              optimize_text(workspace, file_input_name(input), &text, options, &result, report, diag) &&
              file_write(output, text_string(&result), result.count, diag);
  vec_free(&text);
  vec_free(&result);
  return fine;
}

void optimize_report_json(const OptimizeReport *report, const char *unit, Text *out) {
  json_t *object = json_pack(
      "{ss sf sf sf sf sb ss? sb sI sI sI sI sI sI sI sI}", "unit", unit, "cost_before", report->cost_before,
      "cost_after", report->cost_after, "lower_bound", report->lower_bound, "weight_cost",
      report->weight_cost, "saturated", report->stop == EGRAPH_SATURATED, "limit",
      report->stop == EGRAPH_SATURATED ? NULL : egraph_stop_name(report->stop), "out_of_time",
      report->out_of_time, "nodes", (json_int_t)report->nodes, "ops", (json_int_t)report->ops, "opaque_ops",
      (json_int_t)report->opaque_ops, "folded_constants", (json_int_t)report->folded_constants, "blocks",
      (json_int_t)report->blocks, "cached_blocks", (json_int_t)report->cached_blocks, "checked_steps",
      (json_int_t)report->checked_steps, "unchecked_steps", (json_int_t)report->unchecked_steps);
  document_append(out, object, JSON_INDENT(2));
  text_printf(out, "\n");
}
