#include "pipeline/optimize_file.h"

#include "base/document.h"
#include "base/memory.h"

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

static bool optimize_parts(Workspace *workspace, const Source *source, const OptimizeFileOptions *options,
                           Text *output, OptimizeReport *report, Diag *diag) {
  bool fine = true;
  for (ModuleChunk chunk = {0}; module_next_chunk(source, &chunk);) {
    if (chunk.begin) text_printf(output, "%s\n", MODULE_CHUNK_MARKER);
    Module *module = module_parse_chunk(source, &chunk, diag);
    if (module && optimize_in_place(workspace, module, source->name, options, report, diag))
      module_print(module, options->format, output);
    else
      fine = false;
    module_free(module);
  }
  return fine;
}

bool optimize_view(Workspace *workspace, FileView *input, const OptimizeFileOptions *options,
                   Optimized *result, OptimizeReport *report, Diag *diag) {
  const char *name = input->source.name;
  *result = (Optimized){.format = options->format};
  if (options->split_input) {
    bool fine = optimize_parts(workspace, &input->source, options, &result->parts, report, diag);
    file_view_free(input);
    return fine;
  }
  result->module = module_parse_view(input, diag);
  file_view_free(input);
  return result->module && optimize_in_place(workspace, result->module, name, options, report, diag);
}

static void print_optimized(void *context, const Sink *sink) {
  const Optimized *result = context;
  if (result->module)
    module_write(result->module, result->format, sink);
  else
    sink->write(sink->context, result->parts.at, result->parts.count);
}

FileOutput optimized_output(Optimized *result, const char *path) {
  return (FileOutput){.path = path, .produce = print_optimized, .context = result};
}

void optimized_free(Optimized *result) {
  vec_free(&result->parts);
  module_free(result->module);
}

bool optimize_text(Workspace *workspace, const char *name, Text *text, const OptimizeFileOptions *options,
                   Text *output, OptimizeReport *report, Diag *diag) {
  FileView input = file_view_of_text(name, text);
  Optimized result;
  Sink sink = text_sink(output);
  bool fine = optimize_view(workspace, &input, options, &result, report, diag);
  if (fine) print_optimized(&result, &sink);
  optimized_free(&result);
  return fine;
}

static void print_report(const OptimizeReport *report, const char *unit, Text *out) {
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

bool optimize_may_write(const Store *store, const OutputPaths *paths, Diag *diag) {
  return store_may_write(store, paths->program, diag) &&
         (!paths->report || store_may_write(store, paths->report, diag));
}

bool optimize_write(const Workspace *workspace, Optimized *result, const OptimizeReport *report,
                    const OutputPaths *paths, Diag *diag) {
  Text json = {0};
  print_report(report, profile_unit(workspace->profile), &json);
  const FileOutput outputs[] = {optimized_output(result, paths->program), file_output(paths->report, &json)};
  bool fine = file_write_together(outputs, COUNT_OF(outputs), diag);
  vec_free(&json);
  return fine;
}

bool optimize_file(Workspace *workspace, const char *input, const OutputPaths *paths,
                   const OptimizeFileOptions *options, OptimizeReport *report, Diag *diag) {
  FileView view;
  Optimized result = {0};
  bool fine = optimize_may_write(workspace->store, paths, diag) &&
              file_view(input, MODULE_MAX_BYTES, &view, diag) &&
              optimize_view(workspace, &view, options, &result, report, diag) &&
              optimize_write(workspace, &result, report, paths, diag);
  optimized_free(&result);
  return fine;
}
