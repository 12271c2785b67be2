/* Moves a function's work on its constant arguments into a function of its own, to be called once. */
#include "base/memory.h"
#include "mlir/export.h"
#include "mlir/importer.h"
#include "mlir/symbols.h"
#include <string.h>

/* How early an op or an argument is known. Those that are late have no entry. */
typedef enum { LATE, FROM_CONSTANTS, FROM_ARGUMENTS } Earliness;

typedef struct {
  MlirOperation function;
  MlirBlock body;
  AddressMap early; /* of ops and of the body's arguments */
  bool has_work;
} Split;

static Earliness earliness(const Split *split, const void *op_or_argument) {
  uint32_t known = LATE;
  address_find(&split->early, op_or_argument, &known);
  return known;
}

static Earliness from_operands(const Split *split, MlirOperation op) {
  OperationVec inside = {0};
  api_collect(op, &inside);
  bool late = false, from_arguments = false;
  vec_each (user, &inside)
    for (uint32_t i = 0; i < api_operand_count(*user); i++) {
      MlirValue value = api_operand(*user, i);
      MlirOperation definition = api_definition(value);
      if (!mlirBlockEqual(definition.ptr ? mlirOperationGetBlock(definition)
                                         : mlirBlockArgumentGetOwner(value),
                          split->body))
        continue;
      Earliness known = earliness(split, definition.ptr ? definition.ptr : value.ptr);
      late |= known == LATE;
      from_arguments |= known == FROM_ARGUMENTS;
    }
  vec_free(&inside);
  return late ? LATE : from_arguments ? FROM_ARGUMENTS : FROM_CONSTANTS;
}

static void classify(Split *split, Module *module, const ImportOptions *options) {
  Ir ir = {0};
  Program program = {0};
  Import *import = import_block(module, &(ModuleBlock){.handle = split->body.ptr}, options, &ir, &program);
  for (uint32_t i = 0; i < api_argument_count(split->body); i++) {
    MlirValue argument = mlirBlockGetArgument(split->body, i);
    if (importer_is_weight(import, argument)) address_set(&split->early, argument.ptr, FROM_ARGUMENTS);
  }
  Stage *stages = program_stages(&program, &ir);
  vec_each (op, &import->understood) {
    Earliness known = from_operands(split, *op);
    for (uint32_t i = 0; i < api_result_count(*op); i++) {
      ValueId id = importer_value(import, api_result(*op, i));
      const Op *imported = program_op(&program, &ir, id);
      /* What may stop the program stays behind the asserts that guard it. */
      bool is_guarded = program.barriers.count && imported->kind == OP_GENERIC &&
                        body_may_trap(body_at(&ir, imported->generic.body));
      if (stages[id.at] == STAGE_CALL || is_guarded) known = LATE;
    }
    address_set(&split->early, op->ptr, known);
    split->has_work |= known == FROM_ARGUMENTS;
  }
  free(stages);
  import_free(import);
  program_free(&program);
  ir_free(&ir);
}

static bool has_late_user(const Split *split, MlirValue value) {
  api_each_use (use, value)
    if (earliness(split, api_ancestor(mlirOpOperandGetOwner(use), split->body).ptr) == LATE) return true;
  return false;
}

/* The values that pass between the two functions: in the original, and in its copy. */
static void find_handover(const Split *split, MlirBlock copy, ValueVec *originals, ValueVec *copies) {
  for (uint32_t i = 0; i < api_argument_count(split->body); i++) {
    MlirValue argument = mlirBlockGetArgument(split->body, i);
    if (earliness(split, argument.ptr) == LATE || !has_late_user(split, argument)) continue;
    vec_push(originals, argument);
    vec_push(copies, mlirBlockGetArgument(copy, i));
  }
  MlirOperation twin = mlirBlockGetFirstOperation(copy);
  api_each_op (op, split->body) {
    for (uint32_t i = 0; i < api_result_count(op) && earliness(split, op.ptr) == FROM_ARGUMENTS; i++) {
      if (!has_late_user(split, api_result(op, i))) continue;
      vec_push(originals, api_result(op, i));
      vec_push(copies, api_result(twin, i));
    }
    twin = mlirOperationGetNextInBlock(twin);
  }
}

/* Removes the unused ops of a body, apart from its terminator and, if `keep` is given, the late ones. */
static void sweep(MlirBlock body, const Split *keep) {
  OperationVec ops = {0};
  api_each_op (op, body) vec_push(&ops, op);
  for (size_t i = ops.count ? ops.count - 1 : 0; i--;)
    if ((!keep || earliness(keep, ops.at[i].ptr) != LATE) && !api_has_used_result(ops.at[i]))
      mlirOperationDestroy(ops.at[i]);
  vec_free(&ops);
}

/* Removes the arguments that belong to the other function, and states the type that remains. */
static void settle_signature(MlirOperation function, const bool *dropped, uint32_t old_count) {
  MlirContext context = mlirOperationGetContext(function);
  MlirBlock body = api_first_block(function);
  MlirOperation last = api_last_op(body);
  MlirAttribute old_attributes = api_attribute(function, "arg_attrs");
  uint32_t count = 0, total = api_argument_count(body);
  MlirAttribute *attributes = NEW(MlirAttribute, total);
  MlirType *types = NEW(MlirType, total + api_operand_count(last));
  for (uint32_t i = 0; i < total; i++) {
    if (i < old_count && dropped[i]) {
      mlirBlockEraseArgument(body, count);
      continue;
    }
    attributes[count] = old_attributes.ptr && i < old_count ? mlirArrayAttrGetElement(old_attributes, i)
                                                            : mlirDictionaryAttrGet(context, 0, NULL);
    types[count] = mlirValueGetType(mlirBlockGetArgument(body, count));
    count++;
  }
  for (uint32_t i = 0; i < api_operand_count(last); i++)
    types[count + i] = mlirValueGetType(api_operand(last, i));
  if (old_attributes.ptr)
    mlirOperationSetAttributeByName(function, api_string("arg_attrs"),
                                    mlirArrayAttrGet(context, count, attributes));
  mlirOperationSetAttributeByName(
      function, api_string("function_type"),
      mlirTypeAttrGet(mlirFunctionTypeGet(context, count, types, api_operand_count(last), types + count)));
  free(attributes);
  free(types);
}

static void split_function(const Split *split, const char *prepare_name) {
  MlirOperation prepare = mlirOperationClone(split->function);
  MlirBlock copy = api_first_block(prepare);
  uint32_t count = api_argument_count(split->body);
  bool *is_constant = NEW(bool, 2 * count), *is_other = is_constant + count;
  for (uint32_t i = 0; i < count; i++) {
    is_other[i] = earliness(split, mlirBlockGetArgument(split->body, i).ptr) == LATE;
    is_constant[i] = !is_other[i];
  }
  ValueVec originals = {0}, copies = {0};
  find_handover(split, copy, &originals, &copies);

  mlirOperationSetOperands(api_last_op(copy), (intptr_t)copies.count, copies.at);
  sweep(copy, NULL);
  mlirOperationSetAttributeByName(
      prepare, api_string("sym_name"),
      mlirStringAttrGet(mlirOperationGetContext(prepare), api_string(prepare_name)));
  mlirOperationSetInherentAttributeByName(prepare, api_string("res_attrs"), mlirAttributeGetNull());
  settle_signature(prepare, is_other, count);
  mlirBlockInsertOwnedOperationAfter(mlirOperationGetBlock(split->function), split->function, prepare);

  vec_each (value, &originals)
    mlirValueReplaceAllUsesOfWith(
        *value, mlirBlockAddArgument(split->body, mlirValueGetType(*value), mlirValueGetLocation(*value)));
  sweep(split->body, split);
  settle_signature(split->function, is_constant, count);
  free(is_constant);
  vec_free(&originals);
  vec_free(&copies);
}

static bool name_is_taken(Module *module, MlirOperation function, const char *name) {
  api_each_op (op, mlirOperationGetBlock(function))
    if (symbols_name(module, op) && !strcmp(symbols_name(module, op), name)) return true;
  return false;
}

bool export_split_prepare(Module *module, const ImportOptions *options, Diag *diag) {
  OperationVec functions = {0};
  symbols_list_functions(module, &functions);
  Text references = {0}, name = {0};
  bool done = true;
  vec_each (function, &functions) {
    Split split = {.function = *function, .body = api_first_block(*function)};
    if (!done || !api_is(*function, "func.func") || !symbols_is_public(*function) ||
        api_next_block(split.body).ptr)
      continue;
    classify(&split, module, options);
    name.count = 0;
    text_printf(&name, "%s_prepare", symbols_name(module, *function));
    if (split.has_work && symbols_is_referenced(module, *function, &references))
      done = context_error(module, *function, diag, "cannot be split, because other code refers to it");
    else if (split.has_work && name_is_taken(module, *function, text_string(&name)))
      done =
          context_error(module, *function, diag, "cannot be split, because its name with _prepare is taken");
    else if (split.has_work)
      split_function(&split, text_string(&name));
    address_free(&split.early);
  }
  symbols_forget(module);
  vec_free(&functions);
  vec_free(&references);
  vec_free(&name);
  return done;
}
