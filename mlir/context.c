#include "mlir/context.h"

#include "base/memory.h"
#include <mlir-c/RegisterEverything.h>
#include <string.h>

void context_register_dialects(MlirContext context) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
}

Module *context_new_module(const char *name) {
  Module *module = NEW(Module, 1);
  module->context = mlirContextCreateWithThreading(false);
  context_register_dialects(module->context);
  mlirContextSetAllowUnregisteredDialects(module->context, true);
  module->name = context_string(module, api_string(name));
  return module;
}

const char *context_string(Module *module, MlirStringRef text) {
  return intern_data(&module->strings, intern(&module->strings, text.length ? text.data : "", text.length));
}

MlirAttribute context_iterator_type(Module *module, bool reduces) {
  MlirAttribute *type = &module->iterator_types[reduces];
  const char *text = reduces ? "#linalg.iterator_type<reduction>" : "#linalg.iterator_type<parallel>";
  if (!type->ptr) *type = mlirAttributeParseGet(module->context, api_string(text));
  return *type;
}

static MlirLocation first_fused(MlirLocation location) {
  MlirLocation *parts = NEW(MlirLocation, mlirLocationFusedGetNumLocations(location));
  mlirLocationFusedGetLocations(location, parts);
  MlirLocation first = parts[0];
  free(parts);
  return first;
}

SourceOp context_position(Module *module, MlirLocation location) {
  while (!mlirLocationIsAFileLineColRange(location)) {
    if (mlirLocationIsAName(location))
      location = mlirLocationNameGetChildLoc(location);
    else if (mlirLocationIsACallSite(location))
      location = mlirLocationCallSiteGetCallee(location);
    else if (mlirLocationIsAFused(location) && mlirLocationFusedGetNumLocations(location))
      location = first_fused(location);
    else
      return (SourceOp){.file = module->name};
  }
  const char *file =
      context_string(module, mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)));
  return (SourceOp){.file = strcmp(file, CONTEXT_BUFFER_NAME) ? file : module->name,
                    .line = (uint32_t)mlirLocationFileLineColRangeGetStartLine(location),
                    .column = (uint32_t)mlirLocationFileLineColRangeGetStartColumn(location)};
}

SourceOp context_source_op(Module *module, MlirOperation op) {
  SourceOp source = context_position(module, mlirOperationGetLocation(op));
  source.op_name = context_string(module, api_name(op));
  return source;
}

void import_print_position(const SourceOp *op, Text *out) {
  text_printf(out, "%s", op->file);
  if (op->line) text_printf(out, ":%u:%u", op->line, op->column);
}

void import_print_op(const SourceOp *op, Text *out) {
  text_printf(out, "%s%s", *op->op_name ? op->op_name : "an op", op->line ? " at " : "");
  if (op->line) import_print_position(op, out);
}

void context_report(Diag *diag, SourceOp where, const char *message) {
  Text subject = {0};
  import_print_position(&where, &subject);
  diag_error(diag, text_string(&subject), "%s", message);
  vec_free(&subject);
}

bool context_error(Module *module, MlirOperation op, Diag *diag, const char *message) {
  SourceOp where = context_source_op(module, op);
  Text text = {0};
  text_printf(&text, "'%s' %s", where.op_name, message);
  context_report(diag, where, text_string(&text));
  vec_free(&text);
  return false;
}

static MlirLogicalResult handle(MlirDiagnostic diagnostic, void *context) {
  enum { SHOWN_BYTES = 1000 }; /* a message may quote a whole constant */
  const ErrorHandler *handler = context;
  if (mlirDiagnosticGetSeverity(diagnostic) != MlirDiagnosticError) return mlirLogicalResultSuccess();
  Text message = {0};
  mlirDiagnosticPrint(diagnostic, api_append, &message);
  if (message.count > SHOWN_BYTES) {
    message.count = SHOWN_BYTES;
    text_printf(&message, "...");
  }
  SourceOp where = context_position(handler->module, mlirDiagnosticGetLocation(diagnostic));
  handler->report(handler->context, where, text_string(&message));
  vec_free(&message);
  return mlirLogicalResultSuccess();
}

MlirDiagnosticHandlerID context_attach(ErrorHandler *handler) {
  return mlirContextAttachDiagnosticHandler(handler->module->context, handle, handler, NULL);
}
