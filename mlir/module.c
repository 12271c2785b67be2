#include "mlir/module.h"

#include "base/memory.h"
#include "mlir/context.h"

Module *module_borrow(const void *mlir_module) {
  Module *module = NEW(Module, 1);
  module->context = mlirModuleGetContext((MlirModule){mlir_module});
  module->top = mlirModuleGetOperation((MlirModule){mlir_module});
  module->borrowed = true;
  /* An export may write ops of dialects that the caller has not registered. */
  context_register_dialects(module->context);
  module->name = "<module>";
  return module;
}

void module_free(Module *module) {
  if (!module) return;
  if (!module->borrowed) {
    if (module->top.ptr) mlirOperationDestroy(module->top);
    mlirContextDestroy(module->context);
  }
  intern_free(&module->strings);
  address_free(&module->kinds);
  address_free(&module->opcodes);
  address_free(&module->flags);
  intern_free(&module->symbols);
  vec_free(&module->symbol_ops);
  free(module);
}

static void report(void *diag, SourceOp where, const char *message) { context_report(diag, where, message); }

bool module_verify(Module *module, Diag *diag) {
  ErrorHandler handler = {report, diag, module};
  MlirDiagnosticHandlerID id = context_attach(&handler);
  bool valid = mlirOperationVerify(module->top);
  mlirContextDetachDiagnosticHandler(module->context, id);
  return valid;
}

static MlirLocation spelled_location(MlirLocation location) {
  bool made_up = mlirLocationIsAFileLineColRange(location) &&
                 mlirStringRefEqual(mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)),
                                    api_string(CONTEXT_BUFFER_NAME));
  return made_up ? mlirLocationUnknownGet(mlirLocationGetContext(location)) : location;
}

static MlirWalkResult forget_made_up_locations(MlirOperation op, void *unused) {
  (void)unused;
  mlirOperationSetLocation(op, spelled_location(mlirOperationGetLocation(op)));
  api_each_block (block, op)
    for (uint32_t i = 0; i < api_argument_count(block); i++) {
      MlirValue argument = mlirBlockGetArgument(block, i);
      mlirBlockArgumentSetLocation(argument, spelled_location(mlirValueGetLocation(argument)));
    }
  return MlirWalkResultAdvance;
}

static void forward(MlirStringRef part, void *context) {
  const Sink *sink = context;
  if (part.length) sink->write(sink->context, part.data, part.length);
}

void module_write(Module *module, ModuleFormat format, const Sink *sink) {
  Sink target = *sink;
  if (module->has_made_up_locations && (format == MODULE_BYTECODE || module->prints_locations))
    mlirOperationWalk(module->top, forget_made_up_locations, NULL, MlirWalkPreOrder);
  if (format == MODULE_BYTECODE) {
    mlirOperationWriteBytecode(module->top, forward, &target);
    return;
  }
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsAssumeVerified(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, module->prints_locations, false);
  mlirOperationPrintWithFlags(module->top, flags, forward, &target);
  mlirOpPrintingFlagsDestroy(flags);
}

void module_print(Module *module, ModuleFormat format, Text *out) {
  Sink sink = text_sink(out);
  module_write(module, format, &sink);
}
