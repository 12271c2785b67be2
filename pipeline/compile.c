#include "pipeline/compile.h"

#include "base/file.h"
#include "base/memory.h"
#include "kernels/standalone.h"
#include <string.h>

static const char *assert_message(const void *context, uint64_t bits) {
  SourceOp where;
  return import_assert_message(context, bits, &where);
}

/* Weights are fixed when the file is written, so their sizes cannot be left to the caller. */
static bool check_weight_shapes(const Instance *instance, Diag *diag) {
  for (uint32_t i = 0; i < instance->executable.argument_count; i++) {
    const Input *input = &instance->program.inputs.at[i];
    if (input->is_weight && type_dynamic_count(&instance->ir, input->type))
      return diag_error(diag, instance->name,
                        "argument %u is a weight of dynamic size; give its data with --input", i);
  }
  return true;
}

static void write_weights(void *context, const Sink *sink) {
  const Instance *instance = context;
  sink->write(sink->context, runtime_weights(instance->runtime), instance->plan.region_bytes[REGION_WEIGHTS]);
}

static bool write_files(Instance *instance, const char *output, CompileReport *report, Diag *diag) {
  const char *slash = strrchr(output, '/'), *name = slash ? slash + 1 : output;
  Text stem = {0};
  text_append(&stem, name, strlen(name) - strlen(".c"));
  const StandaloneOptions options = {
      .name = text_string(&stem),
      .ir = &instance->ir,
      .program = &instance->program,
      .plan = &instance->plan,
      .symbols = &instance->symbols,
      .argument_count = instance->executable.argument_count,
      .kernels = {.target = instance->host.target, .exact = instance->options.exact},
      .assert_message = assert_message,
      .context = instance->executable.import};
  Standalone files = standalone_generate(&options);
  kernel_flags(&options.kernels, &report->flags);
  FileOutput weights = file_output(report->weights_path.at, &files.stamp);
  weights.produce = write_weights, weights.context = instance;
  const FileOutput outputs[] = {weights, file_output(report->header_path.at, &files.header),
                                file_output(output, &files.source)};
  bool ok = file_write_together(outputs, COUNT_OF(outputs), diag);
  standalone_free(&files);
  vec_free(&stem);
  return ok;
}

bool compile_file(const char *path, const char *output, const InstanceOptions *options, CompileReport *report,
                  Diag *diag) {
  *report = (CompileReport){0};
  int stem_length = (int)(strlen(output) - strlen(".c"));
  text_printf(&report->header_path, "%.*s.h", stem_length, output);
  text_printf(&report->weights_path, "%.*s.weights", stem_length, output);
  Instance instance;
  bool ok = instance_open(&instance, path, options, 1, diag) && check_weight_shapes(&instance, diag) &&
            instance_check_sizes(&instance, true, diag) && instance_prepare(&instance, true, diag) &&
            write_files(&instance, output, report, diag);
  report->made_up_weights = instance.made_up_weights;
  instance_close(&instance);
  return ok;
}

void compile_report_free(CompileReport *report) {
  vec_free(&report->header_path);
  vec_free(&report->weights_path);
  vec_free(&report->flags);
}
