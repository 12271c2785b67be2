/* Reading MLIR's bytecode, which its reader trusts more than a tool can. */
#pragma once

#include "mlir/context.h"

bool bytecode_detect(const Source *source);
/* Sets the module's top op. */
bool bytecode_read(Module *module, const Source *source, Diag *diag);
