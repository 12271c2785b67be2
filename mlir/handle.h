/* MlirModule, for the one function of the public library that is handed one. */
#pragma once

#include <mlir-c/IR.h>
