/* Functions and globals, in upstream's dialects and in IREE's. */
#pragma once

#include "mlir/context.h"

static inline bool symbols_is_function(MlirOperation op) { return api_is_among(op, "func.func util.func "); }
static inline bool symbols_is_call(MlirOperation op) { return api_is_among(op, "func.call util.call "); }
bool symbols_is_public(MlirOperation op);
/* NULL if the op is no symbol. */
const char *symbols_name(Module *module, MlirOperation op);

/* The op that the attribute of `user` refers to, or null. */
MlirOperation symbols_find(Module *module, MlirOperation user, const char *attribute);
/* Appends the functions that have a body, in nested modules too. */
void symbols_list_functions(Module *module, OperationVec *functions);
/* Calls that share a `scratch`, empty at first, see the module as it was at the first of them. */
bool symbols_is_referenced(Module *module, MlirOperation symbol, Text *scratch);
/* Call after removing or renaming a symbol. */
void symbols_forget(Module *module);

typedef struct {
  MlirOperation op;      /* null if there is none */
  MlirAttribute initial; /* may be null */
  bool is_mutable;
} Global;

/* The global that `access` loads or stores. A tensor made of a whole global memref counts as a load. */
Global symbols_global(Module *module, MlirOperation access);
