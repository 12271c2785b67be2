/* Decides in which epoch each value of a rewritten program is computed. */
#pragma once

#include "ir/program.h"

#define ANY_EPOCH UINT32_MAX

/* A value's epoch says where the input computed it, or is ANY_EPOCH. It stays there, unless it is needed
 * sooner or its operands come later; a new value is computed as late as it can be. False if that puts a value
 * before what it reads, or above a side effect that it followed. */
bool place_values(Ir *ir, Program *program);
