#include "pipeline/optimize_file.h"

#include "base/file.h"
#include <jansson.h>

static bool optimize_parsed(Workspace *workspace, Module *module, const char *name,
                            const OptimizeFileOptions *options, Text *output, OptimizeReport *report,
                            Diag *diag) {
  bool fine = module && optimize_module(workspace, module, name, &options->optimize, report, diag) &&
              (!options->split_prepare || (export_split_prepare(module, &options->optimize.import, diag) &&
                                           module_verify(module, diag)));
  if (fine) module_print(module, options->format, output);
  if (module) module_free(module);
  return fine;
}

bool optimize_source(Workspace *workspace, const Source *source, const OptimizeFileOptions *options,
                     Text *output, OptimizeReport *report, Diag *diag) {
  if (!options->split_input)
    return optimize_parsed(workspace, module_parse(source, diag), source->name, options, output, report,
                           diag);
  bool fine = true;
  for (ModuleChunk chunk = {0}; module_next_chunk(source, &chunk);) {
    if (chunk.begin) text_printf(output, "%s\n", MODULE_CHUNK_MARKER);
    fine &= optimize_parsed(workspace, module_parse_chunk(source, &chunk, diag), source->name, options,
                            output, report, diag);
  }
  return fine;
}

bool optimize_file(Workspace *workspace, const char *input, const char *output,
                   const OptimizeFileOptions *options, OptimizeReport *report, Diag *diag) {
  Text text = {0}, result = {0};
  if (!store_may_write(workspace->store, output, diag)) return false;
  bool fine = file_read(input, MODULE_MAX_BYTES, &text, diag);
  Source source = {strcmp(input, "-") ? input : "<stdin>", text_string(&text), text.count};
  if (options->split_input) {
    fine = fine && optimize_source(workspace, &source, options, &result, report, diag);
    vec_free(&text);
  } else {
    /* The text of a large model is as big as its weights, so it goes as soon as it is parsed. */
    Module *module = fine ? module_parse(&source, diag) : NULL;
    vec_free(&text);
    fine = optimize_parsed(workspace, module, source.name, options, &result, report, diag);
  }
  fine = fine && file_write(output, text_string(&result), result.count, diag);
  vec_free(&result);
  return fine;
}

void optimize_report_json(const OptimizeReport *report, const char *unit, Text *out) {
  json_t *object = json_pack(
      "{ss sf sf sf sf sb ss? sb sI sI sI sI sI sI}", "unit", unit, "cost_before", report->cost_before,
      "cost_after", report->cost_after, "lower_bound", report->lower_bound, "weight_cost",
      report->weight_cost, "saturated", report->stop == EGRAPH_SATURATED, "limit",
      report->stop == EGRAPH_SATURATED ? NULL : egraph_stop_name(report->stop), "out_of_time",
      report->out_of_time, "nodes", (json_int_t)report->nodes, "ops", (json_int_t)report->ops, "opaque_ops",
      (json_int_t)report->opaque_ops, "folded_constants", (json_int_t)report->folded_constants, "blocks",
      (json_int_t)report->blocks, "cached_blocks", (json_int_t)report->cached_blocks);
  char *text = json_dumps(object, JSON_INDENT(2));
  text_printf(out, "%s\n", text);
  free(text);
  json_decref(object);
}
