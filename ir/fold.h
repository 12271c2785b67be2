/* Carries out the data movement on constants whose data is present, and makes new constants of the results.
 */
#pragma once

#include "ir/program.h"

/* Prunes the program. Returns how many constants were made. */
uint32_t fold_constants(Ir *ir, Program *program);
