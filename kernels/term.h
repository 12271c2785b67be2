/* Values in generated code, and the scalar operations on them. prelude.inc says how elements are held. */
#pragma once

#include "ir/body.h"
#include "kernels/writer.h"

typedef enum {
  FORM_SCALAR, /* the same in every lane */
  FORM_RAMP,   /* an index that rises by one from lane to lane; the text is the first lane's */
  FORM_VECTOR,
  FORM_HALF, /* of a vector, while an operation on 64-bit elements is being spelled */
} Form;

typedef struct {
  const char *text; /* a variable or a literal */
  Element element;
  Form form;
  bool is_loose; /* a narrow integer with junk above its bits, which sums, products and stores ignore */
} Term;

/* The C type of an element in memory, which is also the suffix of the functions that move it. */
const char *term_memory_type(Element element);
const char *term_type(Element element, Form form);

static inline Term term_of(const char *text, Element element, Form form) {
  return (Term){.text = text, .element = element, .form = form};
}

Term term_constant(Writer *writer, Scalar value);
Term term_as_vector(Writer *writer, Term term);
const char *term_lane(Writer *writer, Term term, const char *lane);

/* Applies an instruction that scalar_evaluate knows, or an assert. `lanes` is the number of lanes in use. */
Term term_apply(Writer *writer, const Instruction *instruction, const Term *given, const char *lanes);

/* What applying it to vectors costs, in simple instructions and in calls to libm. */
typedef struct {
  double arithmetic, lane_moves, library_calls;
} TermCost;
TermCost term_cost(const KernelOptions *options, const Body *body, const Instruction *instruction);
