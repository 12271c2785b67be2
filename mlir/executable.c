#include "mlir/executable.h"

#include "mlir/symbols.h"
#include "mlir/walk.h"
#include <string.h>

/* IREE passes a tensor as a buffer, which the function then imports. Null for a handle such as a fence. */
static MlirType argument_type(MlirValue argument) {
  if (!mlirTypeIsAOpaque(mlirValueGetType(argument))) return mlirValueGetType(argument);
  api_each_use (use, argument) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (api_is(user, "hal.tensor.import") && !mlirOpOperandGetOperandNumber(use) &&
        api_result_count(user) == 1)
      return mlirValueGetType(api_result(user, 0));
  }
  return (MlirType){NULL};
}

static bool hint_fits(const ArgumentHint *hint, MlirType type) {
  int64_t shape[IR_MAX_RANK];
  if (api_shape(type, shape) != hint->rank) return false;
  for (uint32_t i = 0; i < hint->rank; i++)
    if (hint->dims[i] < 0 || (shape[i] != API_DYNAMIC && shape[i] != hint->dims[i])) return false;
  return true;
}

static bool refuse_shape(Walk *walk, MlirOperation function, uint32_t number, const ArgumentHint *hint,
                         MlirType type) {
  Text reason = {0};
  text_printf(&reason, "argument %u is a ", number);
  mlirTypePrint(type, api_append, &reason);
  text_printf(&reason, ", but was given the shape [");
  for (uint32_t i = 0; i < hint->rank; i++)
    text_printf(&reason, "%s%lld", i ? ", " : "", (long long)hint->dims[i]);
  text_printf(&reason, "]");
  walk->import->is_refuted = true;
  walk_fail(walk, function, text_string(&reason));
  vec_free(&reason);
  return false;
}

static bool add_argument(Walk *walk, MlirOperation function, MlirValue argument,
                         const ExecutableOptions *options) {
  Import *import = walk->import;
  MlirType type = argument_type(argument);
  if (!type.ptr) return importer_bind(import, argument, NO_VALUE);
  uint32_t number = (uint32_t)import->program->inputs.count;
  ArgumentHint hint = number < options->hint_count ? options->hints[number] : (ArgumentHint){0};
  if (!importer_accepts_type(import, type)) return walk_refused(walk, function);
  Element element = importer_element(import, type);
  if (element >= ELEMENT_FOREIGN) return walk_fail(walk, function, "an element type is not supported");
  bool has_shape = hint.has_shape && mlirTypeIsATensor(type);
  if (has_shape && !hint_fits(&hint, type)) return refuse_shape(walk, function, number, &hint, type);
  ValueId id = importer_add_input(import, type, has_shape ? hint.dims : NULL,
                                  (Input){.is_weight = importer_is_weight(import, argument)});
  vec_push(&import->input_names, "");
  if (hint.has_value && !mlirTypeIsATensor(type))
    id = importer_add_scalar(import, executable_hint_value(&hint, element));
  return importer_bind(import, argument, id);
}

static bool run_function(Walk *walk, MlirOperation function, const ExecutableOptions *options,
                         Executable *executable) {
  Program *program = walk->import->program;
  MlirBlock body = api_first_block(function);
  for (uint32_t i = 0; i < api_argument_count(body); i++)
    if (!add_argument(walk, function, mlirBlockGetArgument(body, i), options)) return false;
  executable->argument_count = (uint32_t)program->inputs.count;
  Values results = {0};
  bool ran = walk_region(walk, function, body, &results);
  vec_each (result, &results) {
    ran = ran &&
          (!SAME(*result, NO_VALUE) || walk_fail(walk, function, "a result is not a tensor or a number"));
    if (ran) vec_push(&program->roots, (Root){*result, 0});
  }
  executable->result_count = (uint32_t)results.count;
  vec_each (id, &walk->asserts) vec_push(&program->roots, (Root){*id, 0});
  vec_free(&results);
  return ran && (!walk->import->ir->overflowed || walk_fail(walk, function, "its sizes are too large"));
}

static bool is_entry_point(Module *module, MlirOperation op) {
  if (!symbols_is_function(op) || !symbols_is_public(op) || !symbols_name(module, op)) return false;
  MlirAttribute type = api_attribute(op, "function_type");
  return type.ptr && mlirAttributeIsAType(type) && mlirTypeIsAFunction(mlirTypeAttrGetValue(type)) &&
         mlirFunctionTypeGetNumResults(mlirTypeAttrGetValue(type));
}

void executable_list_functions(Module *module, FunctionNames *names) {
  OperationVec functions = {0};
  symbols_list_functions(module, &functions);
  vec_each (op, &functions)
    if (is_entry_point(module, *op)) vec_push(names, symbols_name(module, *op));
  vec_free(&functions);
}

static MlirOperation find_function(Module *module, const char *name) {
  OperationVec functions = {0};
  symbols_list_functions(module, &functions);
  MlirOperation found = API_NO_OP;
  vec_each (op, &functions) {
    const char *own = symbols_name(module, *op);
    if (!found.ptr && (name ? own && !strcmp(own, name) : is_entry_point(module, *op))) found = *op;
  }
  vec_free(&functions);
  return found;
}

void executable_list_arguments(Module *module, const char *function, DeclaredArguments *arguments) {
  MlirBlock body = api_first_block(find_function(module, function));
  for (uint32_t i = 0; i < api_argument_count(body); i++) {
    MlirType type = argument_type(mlirBlockGetArgument(body, i));
    if (!type.ptr) continue;
    DeclaredArgument argument = {
        .is_tensor = mlirTypeIsARankedTensor(type) && mlirShapedTypeGetRank(type) <= IR_MAX_RANK,
        .is_integer =
            mlirTypeIsAIndex(type) || (mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) > 1)};
    if (argument.is_tensor) argument.rank = api_shape(type, argument.dims);
    vec_push(arguments, argument);
  }
}

bool executable_import(Module *module, const ExecutableOptions *options, Ir *ir, Program *program,
                       Executable *executable, Diag *diag) {
  MlirOperation function = find_function(module, options->function);
  *executable = (Executable){.is_refuted = !function.ptr};
  if (!function.ptr && options->function)
    return diag_error(diag, module->name, "there is no function '%s' with a body", options->function);
  if (!function.ptr) return diag_error(diag, module->name, "there is no public function with results");
  Walk walk = {.import = importer_new(module, &options->import, ir, program), .diag = diag};
  walk.import->executable = true;
  walk_survey(&walk);
  bool imported = run_function(&walk, function, options, executable);
  vec_free(&walk.asserts);
  address_free(&walk.globals);
  address_free(&walk.ordinals);
  executable->function = symbols_name(module, function);
  executable->is_refuted = !imported && walk.import->is_refuted;
  executable->import = imported ? walk.import : NULL;
  if (!imported) import_free(walk.import);
  return imported;
}

void executable_leaf_name(const Executable *executable, const Op *leaf, Text *out) {
  const Import *import = executable->import;
  text_printf(out, "%s",
              leaf->kind == OP_INPUT ? import->input_names.at[leaf->number]
                                     : import->constants.at[leaf->number].name);
}
