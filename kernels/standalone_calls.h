/* The exported functions of standalone C that depend on the program. In their text, $ is the prefix. */
#pragma once

#include "kernels/standalone.h"

/* Appends the end of the header's comment, which lists the parameters, and the declarations. */
void standalone_declare(const StandaloneOptions *options, Text *out);

/* `kernels` has an entry for each group; the definitions call them packsat_kernel_N. */
void standalone_define(const StandaloneOptions *options, const Kernel *kernels, Text *out);
