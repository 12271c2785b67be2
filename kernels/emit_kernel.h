/* The text of a whole kernel. */
#pragma once

#include "kernels/lower.h"
#include "kernels/writer.h"

/* Writes `declarator KERNEL_PARAMETERS { ... }` and the functions that it calls. Returns the scratch bytes
 * that it needs. */
size_t emit_kernel(Writer *writer, const Lowering *lowering, const char *declarator);
