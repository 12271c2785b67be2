/* The C functions that rules call. Each file of them serves one topic of the rule files. */
#pragma once

#include "rules/terms.h"

/* Gives NO_CLASS to fail. A predicate or an action gives anything else to succeed. */
typedef uint32_t PrimitiveFunction(Terms *terms, const uint32_t *arguments);

/* A signature has a letter for each argument, then for the result, if there is one, after a colon:
 * Tensor, Args, Op, Permutation, integer, string. */
typedef struct {
  const char *name, *signature;
  PrimitiveFunction *function;
} Primitive;

static inline uint32_t primitive_holds(bool condition) { return condition ? 0 : NO_CLASS; }
static inline uint32_t primitive_position(const Terms *terms, uint32_t argument) {
  return (uint32_t)egraph_integer_value(terms->graph, argument);
}
static inline const Op *primitive_op(const Terms *terms, uint32_t argument) {
  return op_at(terms->ir, (OpId){argument});
}
static inline void primitive_box(const Terms *terms, uint32_t argument, Box *box) {
  box_open(terms->ir, primitive_op(terms, argument), box);
}
/* From an op and its list, which are neighbouring arguments. */
static inline bool primitive_nest(const Terms *terms, const uint32_t *arguments, Nest *nest) {
  Term term = term_of(terms, arguments[0], arguments[1]);
  return term_open_nest(terms, &term, nest);
}
/* Closes a nest for the rules that simplify. */
static inline uint32_t primitive_generic(Terms *terms, Nest *nest) {
  Built built = term_nest(terms, nest);
  return term_index_reads(terms, &built);
}

/* Each table ends in a zeroed entry. */
extern const Primitive FORM_PRIMITIVES[], FILL_PRIMITIVES[], SLICE_PRIMITIVES[], WINDOW_PRIMITIVES[],
    FUSE_PRIMITIVES[], CONTRACT_PRIMITIVES[], PADDING_PRIMITIVES[], VIEW_PRIMITIVES[], GATHER_PRIMITIVES[],
    USE_PRIMITIVES[], PROVE_PRIMITIVES[], RESULT_PRIMITIVES[];
