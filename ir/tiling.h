/* A pack is a pad and then a permutation; an unpack is the reverse. This converts both ways. */
#pragma once

#include "ir/box.h"

/* Gives the padding of a pack, or the crop of an unpack, and the permutation from the padded tensor to the
 * packed one. */
void tiling_open(Ir *ir, const Op *op, Box *corner, PermutationId *permutation);

/* One pack, for a pad, or unpack, for a slice, that does the work of both. It keeps the corner's dimensions
 * where it can. A pack has a padding operand if the corner is not trivial. */
bool tiling_close(Box *corner, PermutationId permutation, OpId *op);

/* A generic that only copies, in the permutation's own factors. */
OpId tiling_transpose(Ir *ir, Element element, const Permutation *permutation);
