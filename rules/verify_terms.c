#include "rules/verify_terms.h"

#include "base/memory.h"
#include "ir/verify.h"

/* What all the nodes and readers of a class must agree on. */
typedef struct {
  double volume;
  bool is_known, is_scalar;
} Outline;

typedef struct {
  const Terms *terms;
  Verifier verifier;
  bool *passed;      /* by op */
  Outline *outlines; /* by class */
} Checker;

/* A leaf must be the program's own, since its type says how much data it has. */
static bool is_op(const Checker *checker, uint32_t id) {
  const Ir *ir = checker->verifier.ir;
  if (id >= intern_count(&ir->ops)) return false;
  if (!checker->passed[id])
    checker->passed[id] =
        verify_op(&checker->verifier, (OpId){id}) && op_at(ir, (OpId){id})->kind > OP_CONSTANT;
  return checker->passed[id];
}

static bool is_list(const Terms *terms, uint32_t list) {
  for (uint32_t count = 0; count <= IR_MAX_OPERANDS + 1; count++) {
    EgraphNode cell = egraph_node(terms->graph, list);
    if (cell.table != TERM_CONS) return true;
    list = cell.arguments[1];
  }
  return false;
}

static bool is_readable(const Checker *checker, const EgraphNode *node) {
  const Terms *terms = checker->terms;
  uint32_t first = node->arguments[0];
  switch (node->table) {
  case TERM_JUNK:
  case TERM_UNDEFINED: return true;
  case TERM_PERMUTE:
    return verify_permutation(&checker->verifier, (PermutationId){first}) &&
           !permutation_is_identity(terms->ir, (PermutationId){first});
  case TERM_FORGET:
    return is_op(checker, first) &&
           verify_permutation(&checker->verifier, (PermutationId){node->arguments[1]});
  case TERM_PINNED:
    return first < terms->program->values.count && terms->program->values.at[first].pinned &&
           is_op(checker, node->arguments[1]) && is_list(terms, node->arguments[2]);
  case TERM_SOURCE:
  case TERM_CONCAT:
  case TERM_GENERIC: return is_op(checker, first) && is_list(terms, node->arguments[1]);
  default: return is_op(checker, first);
  }
}

static bool fits_outline(const Checker *checker, uint32_t id, bool is_scalar, double volume) {
  Outline *outline = &checker->outlines[egraph_find(checker->terms->graph, id)];
  if (outline->is_known &&
      (outline->is_scalar != is_scalar || !verify_volumes_agree(outline->volume, volume)))
    return false;
  if (!outline->is_known || volume >= 0) *outline = (Outline){volume, true, is_scalar};
  return true;
}

static bool has_type(const Checker *checker, uint32_t id, TypeId type_id) {
  const Type *type = type_at(checker->terms->ir, type_id);
  return (term_is_anything(checker->terms, id) || facts_of(checker->terms, id).element == type->element) &&
         fits_outline(checker, id, type->is_scalar,
                      verify_volume(checker->terms->ir, type->dims, type->rank));
}

static bool op_suits_term(const Checker *checker, const Term *term, const Op *op) {
  static const OpKind KINDS[] = {
      [TERM_SLICE] = OP_SLICE,   [TERM_PAD] = OP_PAD,         [TERM_INSERT] = OP_INSERT,
      [TERM_CONCAT] = OP_CONCAT, [TERM_GENERIC] = OP_GENERIC, [TERM_PACK] = OP_PACK,
      [TERM_UNPACK] = OP_UNPACK};
  switch (term->kind) {
  case TERM_SOURCE: return term->count == op->operand_count;
  case TERM_UNIFORM:
    return (op->kind == OP_SPLAT || op->kind == OP_EMPTY || op->kind == OP_FILL) &&
           !type_at(checker->terms->ir, op->type)->is_scalar;
  case TERM_PINNED: {
    const Program *program = checker->terms->program;
    ValueId destination = program_value(program, term->pinned)->destination;
    const Op *original = program_op(program, checker->terms->ir, term->pinned);
    if (op != original && (op->kind != OP_PAD || original->kind != OP_PAD)) return false;
    if (SAME(destination, NO_VALUE)) return term->count == op->operand_count;
    return term->count == op->operand_count + 1 &&
           has_type(checker, term->operands[op->operand_count],
                    program_op(program, checker->terms->ir, destination)->type);
  }
  default:
    return op->kind == KINDS[term->kind] && (term->kind == TERM_PACK || term->count == op->operand_count);
  }
}

static bool is_sound(const Checker *checker, const Term *term) {
  const Terms *terms = checker->terms;
  if (term->kind == TERM_JUNK || term->kind == TERM_UNDEFINED)
    return fits_outline(checker, term->class_id, true, 1);
  if (term->kind == TERM_FORGET)
    return has_type(checker, term->class_id, op_at(terms->ir, term->op)->type) &&
           has_type(checker, term->operands[0], op_at(terms->ir, term->op)->type);
  if (term->kind == TERM_PERMUTE) {
    const Shape *factors = &permutation_at(terms->ir, term->permutation)->source;
    double volume = verify_volume(terms->ir, factors->dims, factors->rank);
    return facts_of(terms, term->class_id).element == facts_of(terms, term->operands[0]).element &&
           fits_outline(checker, term->class_id, false, volume) &&
           fits_outline(checker, term->operands[0], false, volume);
  }
  const Op *op = op_at(terms->ir, term->op);
  if (!op_suits_term(checker, term, op)) return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!has_type(checker, term->operands[i], op->operands[i])) return false;
  return has_type(checker, term->class_id, op->type);
}

static bool are_facts(const Checker *checker, uint32_t id) {
  const Terms *terms = checker->terms;
  Facts facts = facts_of(terms, id);
  return facts.element < checker->verifier.element_limit && facts.stage <= STAGE_CALL &&
         (facts.uniform == NO_CLASS ||
          (facts.uniform < egraph_id_count(terms->graph) && term_is(terms, facts.uniform, TERM_UNIFORM))) &&
         (facts.constant.at == IR_NONE ||
          (is_op(checker, facts.constant.at) && op_at(terms->ir, facts.constant)->kind == OP_SPLAT));
}

/* Relations serve only the search, which is over. */
static bool check_nodes(const Checker *checker) {
  for (uint32_t id = 0; id < egraph_id_count(checker->terms->graph); id++) {
    EgraphNode node = egraph_node(checker->terms->graph, id);
    if (node.table >= TERM_NIL) continue;
    if (!is_readable(checker, &node) || (node.class_id == id && !are_facts(checker, id))) return false;
    Term term = term_read(checker->terms, id);
    if (!is_sound(checker, &term)) return false;
  }
  return true;
}

static bool check_values(const Checker *checker, const U32Vec *nodes) {
  const Terms *terms = checker->terms;
  for (ValueId id = {0}; id.at < nodes->count; id.at++) {
    uint32_t node = nodes->at[id.at];
    if (node >= egraph_id_count(terms->graph) || egraph_node(terms->graph, node).table >= TERM_NIL ||
        !has_type(checker, node, program_op(terms->program, terms->ir, id)->type))
      return false;
  }
  return true;
}

bool verify_terms(const Search *search) {
  const Terms *terms = &search->terms;
  Checker checker = {.terms = terms,
                     .verifier = {terms->ir, terms->program, ELEMENT_FOREIGN},
                     .passed = NEW(bool, intern_count(&terms->ir->ops)),
                     .outlines = NEW(Outline, egraph_id_count(terms->graph))};
  vec_each (value, &terms->program->values) {
    Element element = type_at(terms->ir, op_at(terms->ir, value->op)->type)->element;
    if (element >= checker.verifier.element_limit) checker.verifier.element_limit = element + 1;
    checker.passed[value->op.at] = true;
  }
  bool sound =
      verify_sizes(&checker.verifier) && check_nodes(&checker) && check_values(&checker, &search->nodes);
  free(checker.passed);
  free(checker.outlines);
  return sound;
}
