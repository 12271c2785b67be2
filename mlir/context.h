/* The inside of a Module, for the files of this folder. */
#pragma once

#include "mlir/api.h"
#include "mlir/import.h"
#include <mlir-c/Diagnostics.h>

/* The file name in the locations that MLIR's parser makes up for ops that spell none. */
#define CONTEXT_BUFFER_NAME "-"

typedef struct {
  uintptr_t begin, end;
  bool is_read_only;
} Mapping;

struct Module {
  MlirContext context;
  MlirOperation top;
  bool borrowed;
  bool prints_locations;
  bool has_made_up_locations;
  bool lacks_resources; /* the input has no data for any, and none has been folded */
  bool maps_its_file;
  Mapping mapping; /* the last that was looked up */
  const char *name;
  Interner strings;
  /* What was worked out from an op's name or an attribute, which the context keeps at one address. */
  AddressMap kinds, opcodes, flags;
  MlirAttribute iterator_types[2];
  /* (symbol table, name) to op. Filled a table at a time, and cleared when symbols are removed. */
  Interner symbols;
  OperationVec symbol_ops;
};

void context_register_dialects(MlirContext context);
/* A module with a fresh context and no ops yet. */
Module *context_new_module(const char *name);
/* A zero-terminated copy that lives as long as the module. */
const char *context_string(Module *module, MlirStringRef text);
MlirAttribute context_iterator_type(Module *module, bool reduces);
/* `op_name` is left NULL. */
SourceOp context_position(Module *module, MlirLocation location);
SourceOp context_source_op(Module *module, MlirOperation op);
/* "file:line:col: error: 'name' ...". Returns false. */
bool context_error(Module *module, MlirOperation op, Diag *diag, const char *message);

/* Receives MLIR's errors while attached. */
typedef struct {
  void (*report)(void *context, SourceOp where, const char *message);
  void *context;
  Module *module;
} ErrorHandler;
MlirDiagnosticHandlerID context_attach(ErrorHandler *handler);
void context_report(Diag *diag, SourceOp where, const char *message);
