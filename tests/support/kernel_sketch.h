/* Ops from short descriptions, for the tests and benchmarks of kernels. A malformed one aborts.
 *
 * A generic is "loops | operands | body":
 *
 *   "m=8 n=?16 k=4 | f32 m k, f32 k n, acc f32 m n | 0 1 mulf 2 addf"
 *
 * A size after a question mark is dynamic, with that value under SKETCH_SYMBOLS. Each dimension of an operand
 * is a sum such as 2h+r+1. An operand marked `acc` is an output and its init, `out` an output that has no
 * init, `scalar` a scalar, and `table` a tensor of the listed sizes for the body to extract from. The body is
 * in postfix: an operand's number, @loop, #constant, `dup`, `swap`, or an op. An op may take .predicate (the
 * operand, for an extract) and :element. What remains on the stack is yielded.
 *
 * The other ops, with sizes listed by dimension:
 *
 *   "fill f32 | sizes"                         "softmax f32 | sizes | dim"
 *   "pack f32 | sizes | dims | tiles | order"  likewise "pack-undefined" and "unpack"
 *   "slice f32 | sizes | offsets | window's sizes | strides"  likewise "insert"
 *   "pad f32 | sizes | low | high"             "concat f32 | sizes | dim | each source's size there"
 */
#pragma once

#include "kernels/group.h"

extern const Symbols SKETCH_SYMBOLS;

OpId sketch_op(Ir *ir, const char *text);
/* "main", "main; init" or "main; init; epilogue", where the init may be blank. The epilogue's operand 0 is
 * main's result. */
Group sketch_group(Ir *ir, const char *text);
