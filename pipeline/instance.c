#include "pipeline/instance.h"

#include "base/file.h"
#include "pipeline/stand_in.h"
#include <inttypes.h>

static bool import_function(Instance *instance, const char *path, Diag *diag) {
  const InstanceOptions *options = &instance->options;
  instance->module = module_read(path, diag);
  const ArgumentHints *hints = &options->arguments->hints;
  const ExecutableOptions wanted = {.function = options->function,
                                    .import = options->import,
                                    .hints = hints->at,
                                    .hint_count = hints->count};
  return instance->module && executable_import(instance->module, &wanted, &instance->ir, &instance->program,
                                               &instance->executable, diag);
}

static bool check_arguments(const Instance *instance, Diag *diag) {
  const InstanceOptions *options = &instance->options;
  const char *function = instance->executable.function;
  uint32_t count = instance->executable.argument_count;
  if (options->arguments->hints.count > count)
    return diag_error(diag, instance->name, "@%s takes %u arguments, but --input gives %zu", function, count,
                      options->arguments->hints.count);
  for (size_t i = 0; i < options->import.constant_arg_count; i++)
    if (options->import.constant_args[i] >= count)
      return diag_error(diag, instance->name, "@%s has no argument %u for --constant-args; they count from 0",
                        function, options->import.constant_args[i]);
  for (uint32_t i = 0; i < count; i++)
    if (!arguments_check(options->arguments, i, &instance->ir, instance->program.inputs.at[i].type, diag))
      return false;
  return true;
}

static SourceOp source_of(const Instance *instance, ValueId value) {
  SourceOp op = import_origin(instance->executable.import, program_value(&instance->program, value)->origin);
  if (!*op.op_name) op.op_name = "an op";
  return op;
}

static bool check_elements(const Instance *instance, Diag *diag) {
  vec_each (value, &instance->program.values)
    if (type_at(&instance->ir, op_at(&instance->ir, value->op)->type)->element >= ELEMENT_FOREIGN)
      return diag_error(diag, instance->name,
                        "@%s has an element type that kernels lack; they have f16, bf16, f32, f64, i1, i8, "
                        "i16, i32, i64 and index",
                        instance->executable.function);
  return true;
}

bool instance_open(Instance *instance, const char *path, const InstanceOptions *options, uint32_t threads,
                   Diag *diag) {
  *instance = (Instance){.options = *options,
                         .name = file_input_name(path),
                         .symbols = arguments_symbols(options->arguments),
                         .threads = threads};
  ChainOptions chaining = {.kernels.exact = options->exact, .threads = threads};
  if (!import_function(instance, path, diag) || !check_elements(instance, diag) ||
      !check_arguments(instance, diag) || !host_detect_target(&chaining.kernels.target, diag))
    return false;
  instance->plan =
      plan_program(&instance->ir, &instance->program, instance->executable.result_count, &chaining);
  return true;
}

void instance_close(Instance *instance) {
  runtime_free(instance->runtime);
  host_close(&instance->host);
  plan_free(&instance->plan);
  program_free(&instance->program);
  import_free(instance->executable.import);
  ir_free(&instance->ir);
  module_free(instance->module);
}

bool instance_check_sizes(const Instance *instance, bool static_only, Diag *diag) {
  const Symbols *symbols = &instance->symbols;
  const Requirement *unmet = NULL;
  vec_each (requirement, &instance->plan.requirements) {
    bool is_static = size_is_static(&instance->ir, requirement->small) &&
                     size_is_static(&instance->ir, requirement->large);
    if (!unmet && (is_static || !static_only) && !requirement_holds(&instance->ir, requirement, symbols))
      unmet = requirement;
  }
  if (!unmet) return true;
  SourceOp op = source_of(instance, unmet->value);
  Text position = {0};
  import_print_position(&op, &position);
  diag_error(diag, position.at,
             "the sizes do not fit %s, which needs %" PRId64 " to be at most %" PRId64
             "; --input sets an argument's shape or value",
             op.op_name, size_evaluate(&instance->ir, unmet->small, symbols),
             size_evaluate(&instance->ir, unmet->large, symbols));
  vec_free(&position);
  return false;
}

bool instance_check(const Instance *instance, Fault fault, Diag *diag) {
  if (!fault.status) return true;
  SourceOp op = source_of(instance, fault.value);
  const char *message =
      fault.status > 0 ? import_assert_message(instance->executable.import, (uint64_t)fault.status - 1, &op)
                       : NULL;
  Text position = {0};
  import_print_position(&op, &position);
  if (message)
    diag_error(diag, position.at, "assertion failed: %s", message);
  else
    diag_error(diag, position.at, "%s: %s", op.op_name, runtime_failure_phrase(fault.status));
  vec_free(&position);
  return false;
}

static void load_leaf(void *context, const Op *leaf, void *elements) {
  Instance *instance = context;
  const Program *program = &instance->program;
  const Arguments *arguments = instance->options.arguments;
  Tensor tensor = {.element = type_at(&instance->ir, leaf->type)->element,
                   .shape = extents_of_type(&instance->ir, leaf->type, &instance->symbols),
                   .data = elements};
  if (leaf->kind == OP_CONSTANT && program->constants.at[leaf->number].has_data) {
    program_read_constant(program, &instance->ir, leaf, elements);
  } else if (leaf->kind == OP_INPUT && leaf->number < instance->executable.argument_count) {
    if (!arguments_fill(arguments, leaf->number, &tensor))
      instance->made_up_weights += program->inputs.at[leaf->number].is_weight;
  } else {
    Text name = {0};
    executable_leaf_name(&instance->executable, leaf, &name);
    stand_in_fill(&tensor, stand_in_range(tensor.element, &tensor.shape), text_string(&name),
                  arguments->seed);
    instance->made_up_weights++;
    vec_free(&name);
  }
}

bool instance_prepare(Instance *instance, bool prepare_only, Diag *diag) {
  if (!plan_assign_offsets(&instance->plan, &instance->ir, &instance->symbols))
    return diag_error(diag, instance->name, "the tensors are too large for any machine's memory");
  if (!host_open(&instance->host, diag)) return false;
  host_declare(&instance->host, HOST_WORKING);
  const RuntimeOptions options = {.host = &instance->host,
                                  .ir = &instance->ir,
                                  .program = &instance->program,
                                  .plan = &instance->plan,
                                  .symbols = &instance->symbols,
                                  .threads = instance->threads,
                                  .exact = instance->options.exact,
                                  .prepare_only = prepare_only,
                                  .load = load_leaf,
                                  .context = instance,
                                  .progress = instance->options.progress};
  instance->runtime = runtime_new(&options, diag);
  return instance->runtime && instance_check(instance, runtime_prepare(instance->runtime), diag);
}
