/* Reading MLIR's bytecode, which its reader trusts more than a tool can. */
#pragma once

#include "mlir/context.h"

bool bytecode_detect(const Source *source);

typedef struct {
  size_t alignment;     /* that the bytes need in memory */
  size_t resources_end; /* 0 if there are none */
} BytecodeLayout;
/* Reads the section headers, as far as they make sense. */
BytecodeLayout bytecode_layout(const Source *source);

/* Sets the module's top op. */
bool bytecode_read(Module *module, const FileView *view, Diag *diag);
/* Gives back the memory under data that lies in the module's file. It is read again when it is next used. */
void bytecode_release(Module *module, const void *data, size_t bytes);
