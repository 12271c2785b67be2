/* Instruction.flags: an op's fastmath, overflow or exactness flags, as bits in MLIR's own order. */
#pragma once

#include "ir/scalar.h"
#include "mlir/context.h"

uint8_t flags_read(Module *module, MlirOperation op);
/* For flags that are not 0. Returns the attribute's name. */
const char *flags_attribute(MlirContext context, Opcode opcode, uint8_t flags, MlirAttribute *attribute);
