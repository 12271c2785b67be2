#include "tests/support/search_check.h"

#include "tests/support/equations.h"
#include <check.h>

typedef struct {
  const Import *import;
  const ArgumentHints *hints;
} Sizing;

static int64_t hinted_size(const void *context, const Size *symbol) {
  const Sizing *sizing = context;
  uint32_t argument = import_input_argument(sizing->import, symbol->input);
  ck_assert_msg(argument < sizing->hints->count, "no `// inputs:` line gives a dynamic size");
  const ArgumentHint *hint = &sizing->hints->at[argument];
  return symbol->kind == SIZE_DIM ? hint->dims[symbol->value] : hint->integer;
}

/* Undoes the permutation, crops, pads with the scalar, and permutes again. */
static void state_forget(Equations *equations, const Term *term) {
  Ir *ir = equations->ir;
  Box crop;
  box_open(ir, op_at(ir, term->op), &crop);
  crop.kind = OP_SLICE;
  uint32_t whole = equations_permute(equations, crop.element, permutation_inverse(ir, term->permutation),
                                     term->operands[0]);
  uint32_t source = equations_apply(equations, box_op(&crop), &whole);
  uint32_t padded = equations_apply(equations, term->op, (uint32_t[]){source, term->operands[1]});
  equations_equate(equations, op_at(ir, term->op)->type, term->class_id,
                   equations_permute(equations, crop.element, term->permutation, padded));
}

static void state_node(Equations *equations, const Terms *terms, uint32_t node) {
  Term term = term_read(terms, node);
  if (term.kind == TERM_FORGET) return state_forget(equations, &term);
  if (term.kind == TERM_PERMUTE) {
    equations_permute(equations, facts_of(terms, term.operands[0]).element, term.permutation,
                      term.operands[0]);
    vec_last(&equations->list).name = term.class_id;
    return;
  }
  equations_state(equations, term.class_id, term.op, term.operands);
  vec_last(&equations->list).given = term.kind == TERM_SOURCE || term.kind == TERM_PINNED;
}

/* The size of an opaque op's result is not known without running it. */
static bool has_opaque_sizes(const Terms *terms, const Import *import) {
  for (uint32_t input = 0; input < terms->program->inputs.count; input++) {
    TypeId type = terms->program->inputs.at[input].type;
    if (import_input_argument(import, input) == IR_NONE &&
        (type_dynamic_count(terms->ir, type) || SAME(type, type_scalar(terms->ir, ELEMENT_INDEX))))
      return true;
  }
  return false;
}

bool search_check(Search *search, const Import *import, const ArgumentHints *hints, const char *context) {
  Terms *terms = &search->terms;
  const char *broken = egraph_audit(terms->graph);
  ck_assert_msg(!broken, "%s: %s", context, broken);
  if (has_opaque_sizes(terms, import)) return false;
  Symbols symbols = {hinted_size, &(Sizing){import, hints}};
  Equations equations = {terms->ir, &symbols, terms->program, .rounds = !terms->options.exact,
                         .name_count = egraph_id_count(terms->graph)};
  for (TermKind kind = 0; kind < TERM_NIL; kind++)
    for (EgraphCursor at = egraph_table_nodes(terms->graph, kind); egraph_next(terms->graph, &at);)
      state_node(&equations, terms, at.node);
  return equations_check(&equations, equations.list.count, context);
}
