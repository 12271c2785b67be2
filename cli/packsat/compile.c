#include "cli/packsat/compile.h"

#include "cli/packsat/instance_options.h"
#include "pipeline/compile.h"
#include <stdio.h>
#include <string.h>

typedef struct {
  InstanceSettings instance;
  const char *output;
} Settings;

static const Option OPTIONS[] = {
    {"output", 'o', OPTION_STRING, offsetof(Settings, output), "NAME.c",
     "the C file; NAME.h and NAME.weights go beside it"},
    {0},
};

static bool compile_request(const char *path, const char *output, const InstanceOptions *options,
                            Diag *diag) {
  CompileReport report;
  bool ok = compile_file(path, output, options, &report, diag);
  command_progress_clear();
  if (ok && report.made_up_weights)
    fprintf(stderr,
            "warning: %u of the weights have no data, so they got seeded random values as in 'packsat run'\n",
            report.made_up_weights);
  if (ok)
    fprintf(stderr, "wrote %s, %s and %s; build with %s -lm\n", output, report.header_path.at,
            report.weights_path.at, text_string(&report.flags));
  compile_report_free(&report);
  return ok;
}

static int compile(const void *parsed, const Strings *operands, Diag *diag) {
  const Settings *settings = parsed;
  const char *extension = settings->output ? strrchr(settings->output, '.') : NULL;
  if (!extension || strcmp(extension, ".c") != 0) {
    diag_error(diag, NULL, "name the C file to write, as in -o model.c");
    return EXIT_USAGE;
  }
  InstanceRequest request;
  int status = instance_request_read(&settings->instance, &request, diag);
  if (status == EXIT_OK &&
      !compile_request(operands->count ? operands->at[0] : "-", settings->output, &request.options, diag))
    status = EXIT_FAILED;
  instance_request_free(&request);
  return status;
}

const Command compile_command = {
    .name = "compile",
    .operands = "[FILE]",
    .summary = "Write a function as a standalone C file, header and weights",
    .examples = "packsat compile model.mlir -o model.c\n"
                "packsat compile layer.mlir --constant-args 1 --input=_ --input=@weight.npy -o layer.c",
    .max_operands = 1,
    .groups = {{OPTIONS, 0}, {INSTANCE_OPTIONS, offsetof(Settings, instance)}},
    .settings_bytes = sizeof(Settings),
    .run = compile,
};
