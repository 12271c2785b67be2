/* MLIR 22 bufferizes a slice as a view. Where a function's results must be dense, it copies a view unless the
 * types allow a cast, and they wrongly do if the view starts at the origin and the rows have a dynamic
 * length. The caller then reads other elements. So packsat hands out no such view, unless the input did. */
#pragma once

#include "ir/program.h"

/* A slice or an unpack that keeps a part of its tensor which starts at the origin but is not one run. */
bool corner_is_cut_by(Ir *ir, const Op *op);
/* Whether the value may live in such a slice. With `lowers_unpacks`, an unpack ends in a slice too. */
bool corner_holds(Ir *ir, const Program *program, ValueId value, bool lowers_unpacks);
