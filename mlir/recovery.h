/* MLIR's parser crashes on some malformed text, such as `dimensions =` without a list. A trial in a child
 * process would double the time of every read, so the crash is caught instead. */
#pragma once

#include "mlir/context.h"

/* False after a crash. The context must then be abandoned, and not even destroyed. */
bool recovery_parse(MlirContext context, const Source *text, MlirModule *parsed);

/* For a text that crashes: the start of the line at whose end it first does. False if the text is too long to
 * search. Each crash on the way abandons a context. */
bool recovery_locate(const Source *text, size_t *offset);
