/* What must hold of sizes for an op to stay inside its buffers. Kernels check none of it themselves. */
#pragma once

#include "ir/program.h"

/* small <= large */
typedef struct {
  SizeId small, large;
  ValueId value; /* whose op needs it */
} Requirement;
typedef Vec(Requirement) Requirements;

/* Each appends what it cannot prove. The second also ties the op to its operands' own types. */
void requirements_of_op(Ir *ir, OpId op, Requirements *out);
void requirements_of_value(Ir *ir, const Program *program, ValueId value, Requirements *out);

static inline bool requirement_holds(const Ir *ir, const Requirement *requirement, const Symbols *symbols) {
  return size_evaluate(ir, requirement->small, symbols) <= size_evaluate(ir, requirement->large, symbols);
}
