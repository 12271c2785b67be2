#include "mlir/symbols.h"

#include <string.h>

typedef struct {
  const void *table, *name;
} SymbolKey;

static MlirAttribute string_attribute(MlirOperation op, const char *name) {
  MlirAttribute attribute = api_attribute(op, name);
  return attribute.ptr && mlirAttributeIsAString(attribute) ? attribute : mlirAttributeGetNull();
}

bool symbols_is_public(MlirOperation op) {
  MlirAttribute visibility = string_attribute(op, "sym_visibility");
  return !visibility.ptr || mlirStringRefEqual(mlirStringAttrGetValue(visibility), api_string("public"));
}

const char *symbols_name(Module *module, MlirOperation op) {
  MlirAttribute name = string_attribute(op, "sym_name");
  return name.ptr ? context_string(module, mlirStringAttrGetValue(name)) : NULL;
}

static bool add(Module *module, SymbolKey key, MlirOperation op) {
  if (intern(&module->symbols, &key, sizeof key) < module->symbol_ops.count) return false;
  vec_push(&module->symbol_ops, op);
  return true;
}

MlirOperation symbols_find(Module *module, MlirOperation user, const char *attribute) {
  MlirAttribute reference = api_attribute(user, attribute);
  if (!reference.ptr || !mlirAttributeIsAFlatSymbolRef(reference)) return API_NO_OP;
  MlirOperation table = user;
  while (table.ptr && !api_is_among(table, "builtin.module gpu.module "))
    table = mlirOperationGetParentOperation(table);
  if (!table.ptr) return API_NO_OP;
  if (add(module, (SymbolKey){table.ptr, NULL}, table))
    api_each_op (op, api_first_block(table))
      add(module, (SymbolKey){table.ptr, symbols_name(module, op)}, op);
  SymbolKey key = {table.ptr, context_string(module, mlirFlatSymbolRefAttrGetValue(reference))};
  uint32_t id = 0;
  return intern_find(&module->symbols, &key, sizeof key, &id) ? module->symbol_ops.at[id] : API_NO_OP;
}

void symbols_forget(Module *module) {
  intern_free(&module->symbols);
  module->symbols = (Interner){0};
  module->symbol_ops.count = 0;
}

Global symbols_global(Module *module, MlirOperation access) {
  if (api_is(access, "bufferization.to_tensor")) access = api_definition(api_operand(access, 0));
  if (api_is(access, "memref.get_global")) {
    MlirOperation op = symbols_find(module, access, "name");
    if (op.ptr && api_attribute(op, "constant").ptr)
      return (Global){op, api_attribute(op, "initial_value"), false};
  }
  if (!api_is_among(access, "ml_program.global_load ml_program.global_load_const ml_program.global_store "
                            "util.global.load util.global.store "))
    return (Global){0};
  MlirOperation op = symbols_find(module, access, "global");
  if (!op.ptr) return (Global){0};
  return (Global){op, api_attribute(op, api_is(op, "util.global") ? "initial_value" : "value"),
                  api_attribute(op, "is_mutable").ptr};
}

static void list_functions(MlirOperation parent, OperationVec *functions) {
  api_each_op (op, api_first_block(parent)) {
    if (api_is(op, "builtin.module")) list_functions(op, functions);
    if (symbols_is_function(op) && api_first_block(op).ptr) vec_push(functions, op);
  }
}

void symbols_list_functions(Module *module, OperationVec *functions) {
  list_functions(module->top, functions);
}

/* A reference can hide in any attribute of any dialect, so it is looked for in the printed module. In generic
 * form, a symbol's own definition has no @. */
bool symbols_is_referenced(Module *module, MlirOperation symbol, Text *scratch) {
  if (!scratch->count) {
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
    mlirOpPrintingFlagsElideLargeElementsAttrs(flags, 0);
    mlirOpPrintingFlagsUseLocalScope(flags);
    mlirOperationPrintWithFlags(module->top, flags, api_append, scratch);
    mlirOpPrintingFlagsDestroy(flags);
  }
  Text name = {0};
  mlirAttributePrint(mlirFlatSymbolRefAttrGet(module->context, api_string(symbols_name(module, symbol))),
                     api_append, &name);
  const char *found = text_string(scratch);
  while ((found = strstr(found, text_string(&name))) && !strchr(" ,:>})]\n", found[name.count])) found++;
  vec_free(&name);
  return found;
}
