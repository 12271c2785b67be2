/* Turns kernels into functions: compiles those that the cache lacks, on all processors, and loads them. */
#pragma once

#include "base/progress.h"
#include "kernels/host.h"

/* Sets a function for each kernel, valid until the host is closed. Kernels that do not compile get NULL
 * and make the result false; the others are still loaded. */
bool library_load(Host *host, bool exact, const Kernel *kernels, size_t count, KernelFunction **functions,
                  const Progress *progress, Diag *diag);
