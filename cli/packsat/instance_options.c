#include "cli/packsat/instance_options.h"

#include "pipeline/constant_args.h"

const Option INSTANCE_OPTIONS[] = {
    {"function", 0, OPTION_STRING, offsetof(InstanceSettings, function), "F",
     "the function (default: the first public one with results)"},
    {"input", 0, OPTION_STRINGS, offsetof(InstanceSettings, inputs), "VALUE",
     "the next argument: @FILE.npy, a number, a type such as 4x8xf32 or 16xi32=0..9, or _ to skip it"},
    {"constant-args", 0, OPTION_STRING, offsetof(InstanceSettings, constant_args), "0,2-5",
     "the arguments that are weights"},
    {"seed", 0, OPTION_COUNT, offsetof(InstanceSettings, seed), "N",
     "seeds the data of missing inputs and weights (default: 0)"},
    {"exact", 0, OPTION_FLAG, offsetof(InstanceSettings, exact), NULL,
     "keep the order of reductions, and fuse no multiply with an add"},
    {0},
};

int instance_request_read(const InstanceSettings *settings, InstanceRequest *request, Diag *diag) {
  *request = (InstanceRequest){.arguments = {.seed = settings->seed}};
  if (!constant_args_parse(settings->constant_args, &request->constant_args, diag)) return EXIT_USAGE;
  vec_each (input, &settings->inputs)
    if (!arguments_add(&request->arguments, *input, diag)) return **input == '@' ? EXIT_FAILED : EXIT_USAGE;
  request->options = (InstanceOptions){.function = settings->function,
                                       .import = {.constant_args = request->constant_args.at,
                                                  .constant_arg_count = request->constant_args.count},
                                       .arguments = &request->arguments,
                                       .exact = settings->exact,
                                       .progress = command_progress()};
  return EXIT_OK;
}

void instance_request_free(InstanceRequest *request) {
  arguments_free(&request->arguments);
  vec_free(&request->constant_args);
}
