#include "ir/size.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_TERMS = 16, MAX_FACTORS = 12, MAX_CASE_SPLITS = 5 };

/* A coefficient times atoms in ascending order. An atom is a symbol, a division, a min or a max. */
typedef struct {
  int64_t coefficient;
  uint32_t count;
  SizeId atoms[MAX_FACTORS];
} Term;

typedef struct {
  uint32_t count;
  Term terms[MAX_TERMS];
} Polynomial;

static SizeId intern_size(Ir *ir, Size size) { return (SizeId){intern(&ir->sizes, &size, sizeof size)}; }

SizeId size_constant(Ir *ir, int64_t value) { return intern_size(ir, (Size){.value = value}); }

SizeId size_dim(Ir *ir, uint32_t input, uint32_t dim) {
  return intern_size(ir, (Size){.kind = SIZE_DIM, .input = input, .value = dim});
}

SizeId size_index(Ir *ir, uint32_t input) {
  return intern_size(ir, (Size){.kind = SIZE_INDEX, .input = input});
}

static SizeId binary(Ir *ir, SizeKind kind, SizeId left, SizeId right) {
  int64_t nodes = 1 + size_node_count(size_at(ir, left)) + size_node_count(size_at(ir, right));
  if (nodes <= SIZE_MAX_NODES)
    return intern_size(ir, (Size){.kind = kind, .value = nodes, .left = left, .right = right});
  ir->overflowed = true;
  return left;
}

static int compare_atoms(const Term *a, const Term *b) {
  if (a->count != b->count) return a->count > b->count ? -1 : 1;
  for (uint32_t i = 0; i < a->count; i++)
    if (!SAME(a->atoms[i], b->atoms[i])) return a->atoms[i].at < b->atoms[i].at ? -1 : 1;
  return 0;
}

static void add_term(Ir *ir, Polynomial *sum, const Term *term) {
  if (!term->coefficient) return;
  uint32_t at = 0;
  while (at < sum->count && compare_atoms(&sum->terms[at], term) < 0) at++;
  Term *place = &sum->terms[at];
  if (at < sum->count && !compare_atoms(place, term)) {
    ir->overflowed |= __builtin_add_overflow(place->coefficient, term->coefficient, &place->coefficient);
    if (!place->coefficient) memmove(place, place + 1, (--sum->count - at) * sizeof *place);
  } else if (sum->count == MAX_TERMS) {
    ir->overflowed = true;
  } else {
    memmove(place + 1, place, (sum->count++ - at) * sizeof *place);
    *place = *term;
  }
}

static void multiply_term(Ir *ir, Term *term, SizeId factor) {
  const Size *size = size_at(ir, factor);
  if (size->kind == SIZE_CONSTANT) {
    ir->overflowed |= __builtin_mul_overflow(term->coefficient, size->value, &term->coefficient);
  } else if (size->kind == SIZE_MUL) {
    multiply_term(ir, term, size->left);
    multiply_term(ir, term, size->right);
  } else if (term->count == MAX_FACTORS) {
    ir->overflowed = true;
  } else {
    uint32_t at = term->count++;
    for (; at && term->atoms[at - 1].at > factor.at; at--) term->atoms[at] = term->atoms[at - 1];
    term->atoms[at] = factor;
  }
}

/* sum += scale * id */
static void accumulate(Ir *ir, Polynomial *sum, SizeId id, const Term *scale) {
  const Size *size = size_at(ir, id);
  if (size->kind == SIZE_ADD) {
    accumulate(ir, sum, size->left, scale);
    accumulate(ir, sum, size->right, scale);
    return;
  }
  Term term = *scale;
  multiply_term(ir, &term, id);
  add_term(ir, sum, &term);
}

static void expand(Ir *ir, SizeId id, Polynomial *sum) {
  sum->count = 0;
  accumulate(ir, sum, id, &(Term){.coefficient = 1});
}

static SizeId term_size(Ir *ir, const Term *term) {
  if (!term->count) return size_constant(ir, term->coefficient);
  SizeId product = term->atoms[0];
  for (uint32_t i = 1; i < term->count; i++) product = binary(ir, SIZE_MUL, product, term->atoms[i]);
  return term->coefficient == 1 ? product
                                : binary(ir, SIZE_MUL, product, size_constant(ir, term->coefficient));
}

static SizeId polynomial_size(Ir *ir, const Polynomial *sum) {
  if (!sum->count) return size_constant(ir, 0);
  SizeId size = term_size(ir, &sum->terms[0]);
  for (uint32_t i = 1; i < sum->count; i++) size = binary(ir, SIZE_ADD, size, term_size(ir, &sum->terms[i]));
  return size;
}

static SizeId add_scaled(Ir *ir, SizeId a, SizeId b, int64_t scale) {
  Polynomial sum;
  expand(ir, a, &sum);
  accumulate(ir, &sum, b, &(Term){.coefficient = scale});
  return polynomial_size(ir, &sum);
}

SizeId size_add(Ir *ir, SizeId a, SizeId b) { return add_scaled(ir, a, b, 1); }
SizeId size_sub(Ir *ir, SizeId a, SizeId b) { return add_scaled(ir, a, b, -1); }

SizeId size_mul(Ir *ir, SizeId a, SizeId b) {
  const Size *left = size_at(ir, a), *right = size_at(ir, b);
  int64_t value;
  if (left->kind == SIZE_CONSTANT && right->kind == SIZE_CONSTANT &&
      !__builtin_mul_overflow(left->value, right->value, &value))
    return size_constant(ir, value);
  Polynomial factor, product;
  expand(ir, a, &factor);
  product.count = 0;
  for (uint32_t i = 0; i < factor.count; i++) accumulate(ir, &product, b, &factor.terms[i]);
  return polynomial_size(ir, &product);
}

static bool divide_term(const Term *term, const Term *divisor, Term *quotient) {
  if (divisor->coefficient <= 0 || term->coefficient % divisor->coefficient) return false;
  *quotient = (Term){.coefficient = term->coefficient / divisor->coefficient};
  uint32_t cancelled = 0;
  for (uint32_t i = 0; i < term->count; i++) {
    if (cancelled < divisor->count && SAME(term->atoms[i], divisor->atoms[cancelled]))
      cancelled++;
    else
      quotient->atoms[quotient->count++] = term->atoms[i];
  }
  return cancelled == divisor->count;
}

/* a = quotient * b + rest */
static void divide(Ir *ir, SizeId a, SizeId b, SizeId *quotient, SizeId *rest) {
  Polynomial dividend, divisor, whole;
  expand(ir, a, &dividend);
  expand(ir, b, &divisor);
  whole.count = 0;
  for (uint32_t i = 0; divisor.count && i < dividend.count; i++) {
    Term part;
    if (divide_term(&dividend.terms[i], &divisor.terms[0], &part)) add_term(ir, &whole, &part);
  }
  *quotient = polynomial_size(ir, &whole);
  *rest = size_sub(ir, a, size_mul(ir, *quotient, b));
  if (divisor.count > 1 && !size_is(ir, *rest, 0)) *quotient = size_constant(ir, 0), *rest = a;
}

bool size_divide_exactly(Ir *ir, SizeId a, SizeId b, SizeId *quotient) {
  const Size *left = size_at(ir, a), *right = size_at(ir, b);
  if (left->kind == SIZE_CONSTANT && right->kind == SIZE_CONSTANT) {
    if (right->value <= 0 || left->value % right->value) return false;
    *quotient = size_constant(ir, left->value / right->value);
    return true;
  }
  SizeId whole, rest;
  divide(ir, a, b, &whole, &rest);
  if (size_is(ir, b, 0) || !size_is(ir, rest, 0)) return false;
  *quotient = whole;
  return true;
}

static int64_t evaluate_binary(SizeKind kind, int64_t a, int64_t b) {
  int64_t result;
  switch (kind) {
  case SIZE_ADD: return __builtin_add_overflow(a, b, &result) ? (a < 0 ? INT64_MIN : INT64_MAX) : result;
  case SIZE_MUL:
    return __builtin_mul_overflow(a, b, &result) ? ((a < 0) != (b < 0) ? INT64_MIN : INT64_MAX) : result;
  case SIZE_FLOORDIV: return b <= 0 ? 0 : a / b - (a % b < 0);
  case SIZE_CEILDIV: return b <= 0 ? 0 : a / b + (a % b > 0);
  case SIZE_MIN: return a < b ? a : b;
  default: return a > b ? a : b;
  }
}

static void cancel_common_factor(Ir *ir, SizeId *a, SizeId *b) {
  int64_t common = size_is_static(ir, *b) ? size_at(ir, *b)->value : 0;
  if (common <= 0) return;
  Polynomial sum;
  expand(ir, *a, &sum);
  for (uint32_t i = 0; i < sum.count; i++)
    common = greatest_common_divisor(common, llabs(sum.terms[i].coefficient % common));
  size_divide_exactly(ir, *a, size_constant(ir, common), a);
  size_divide_exactly(ir, *b, size_constant(ir, common), b);
}

static SizeId rounded_quotient(Ir *ir, SizeKind kind, SizeId a, SizeId b) {
  SizeId whole, rest;
  divide(ir, a, b, &whole, &rest);
  if (size_is(ir, rest, 0)) return whole;
  cancel_common_factor(ir, &rest, &b);
  if (!size_is_static(ir, rest) || !size_is_static(ir, b))
    return size_add(ir, whole, binary(ir, kind, rest, b));
  int64_t part = evaluate_binary(kind, size_at(ir, rest)->value, size_at(ir, b)->value);
  return size_add(ir, whole, size_constant(ir, part));
}

SizeId size_floordiv(Ir *ir, SizeId a, SizeId b) { return rounded_quotient(ir, SIZE_FLOORDIV, a, b); }
SizeId size_ceildiv(Ir *ir, SizeId a, SizeId b) { return rounded_quotient(ir, SIZE_CEILDIV, a, b); }

static bool never_negative(Ir *ir, SizeId id, uint32_t splits);

static bool atom_never_negative(Ir *ir, SizeId atom, uint32_t splits) {
  const Size *size = size_at(ir, atom);
  if (size_is_symbol(size)) return size->kind == SIZE_DIM;
  bool left = never_negative(ir, size->left, splits);
  if (size->kind == SIZE_MIN) return left && never_negative(ir, size->right, splits);
  return left || (size->kind == SIZE_MAX_OF && never_negative(ir, size->right, splits));
}

/* Tries the sum again with the atom of one linear term replaced by what bounds it. */
static bool never_negative_by_cases(Ir *ir, SizeId sum, const Term *term, uint32_t splits) {
  const Size *atom = size_at(ir, term->atoms[0]);
  int64_t scale = term->coefficient;
  if (size_is_symbol(atom)) return false;
  SizeId rest = size_sub(ir, sum, term_size(ir, term));
  if (atom->kind == SIZE_MIN || atom->kind == SIZE_MAX_OF) {
    bool either = (atom->kind == SIZE_MAX_OF) == (scale > 0);
    if (never_negative(ir, add_scaled(ir, rest, atom->left, scale), splits) == either) return either;
    return never_negative(ir, add_scaled(ir, rest, atom->right, scale), splits);
  }
  const Size *divisor = size_at(ir, atom->right);
  if (divisor->kind != SIZE_CONSTANT || divisor->value <= 0 || scale % divisor->value) return false;
  /* x - (k - 1) <= k * floor(x / k) <= x <= k * ceil(x / k) <= x + (k - 1) */
  int64_t slack = (atom->kind == SIZE_CEILDIV) == (scale > 0) ? 0 : divisor->value - 1;
  SizeId bound = size_add(ir, atom->left, size_constant(ir, scale > 0 ? -slack : slack));
  return never_negative(ir, add_scaled(ir, rest, bound, scale / divisor->value), splits);
}

static bool never_negative(Ir *ir, SizeId id, uint32_t splits) {
  if (size_is_static(ir, id)) return size_at(ir, id)->value >= 0;
  Polynomial sum;
  expand(ir, id, &sum);
  bool all = true;
  for (const Term *term = sum.terms; all && term < sum.terms + sum.count; term++) {
    all = term->coefficient > 0;
    for (uint32_t i = 0; all && i < term->count; i++)
      all = atom_never_negative(ir, term->atoms[i], splits / 2);
  }
  if (all || !splits) return all;
  for (const Term *term = sum.terms; term < sum.terms + sum.count; term++)
    if (term->count == 1 && never_negative_by_cases(ir, id, term, splits - 1)) return true;
  return false;
}

bool size_at_most(Ir *ir, SizeId a, SizeId b) {
  if (size_is_static(ir, a) && size_is_static(ir, b)) return size_at(ir, a)->value <= size_at(ir, b)->value;
  SizeId gap = size_sub(ir, b, a);
  return never_negative(ir, gap, MAX_CASE_SPLITS) ||
         (ir->oracle.context && ir->oracle.never_negative(ir->oracle.context, gap));
}

bool size_differs(Ir *ir, SizeId a, SizeId b) {
  SizeId one = size_constant(ir, 1);
  return size_at_most(ir, size_add(ir, a, one), b) || size_at_most(ir, size_add(ir, b, one), a);
}

static SizeId extremum(Ir *ir, SizeKind kind, SizeId a, SizeId b) {
  if (size_at_most(ir, a, b)) return kind == SIZE_MIN ? a : b;
  if (size_at_most(ir, b, a)) return kind == SIZE_MIN ? b : a;
  return a.at < b.at ? binary(ir, kind, a, b) : binary(ir, kind, b, a);
}

SizeId size_min(Ir *ir, SizeId a, SizeId b) { return extremum(ir, SIZE_MIN, a, b); }
SizeId size_max(Ir *ir, SizeId a, SizeId b) { return extremum(ir, SIZE_MAX_OF, a, b); }

int64_t size_evaluate(const Ir *ir, SizeId id, const Symbols *symbols) {
  const Size *size = size_at(ir, id);
  if (size->kind == SIZE_CONSTANT) return size->value;
  if (size_is_symbol(size))
    return symbols && symbols->value ? symbols->value(symbols->context, size) : SIZE_ASSUMED;
  return evaluate_binary(size->kind, size_evaluate(ir, size->left, symbols),
                         size_evaluate(ir, size->right, symbols));
}

static const struct {
  const char *name;
  SizeId (*build)(Ir *, SizeId, SizeId);
} OPERATORS[] = {
    [SIZE_ADD] = {"+", size_add},
    [SIZE_MUL] = {"*", size_mul},
    [SIZE_FLOORDIV] = {"floordiv", size_floordiv},
    [SIZE_CEILDIV] = {"ceildiv", size_ceildiv},
    [SIZE_MIN] = {"min", size_min},
    [SIZE_MAX_OF] = {"max", size_max},
};

SizeId size_operate(Ir *ir, SizeKind kind, SizeId a, SizeId b) { return OPERATORS[kind].build(ir, a, b); }

SizeId size_substitute(Ir *ir, SizeId id, const SizeMapper *symbols) {
  const Size *size = size_at(ir, id);
  if (size->kind == SIZE_CONSTANT) return id;
  if (size_is_symbol(size)) return symbols->apply(symbols->context, id);
  SizeId left = size_substitute(ir, size->left, symbols), right = size_substitute(ir, size->right, symbols);
  return SAME(left, size->left) && SAME(right, size->right) ? id : size_operate(ir, size->kind, left, right);
}

void size_print(const Ir *ir, SizeId id, Text *out) {
  const Size *size = size_at(ir, id);
  if (size->kind == SIZE_CONSTANT) {
    text_printf(out, "%" PRId64, size->value);
  } else if (size_is_symbol(size)) {
    text_printf(out, size->kind == SIZE_DIM ? "in%u.%" PRId64 : "in%u", size->input, size->value);
  } else {
    text_printf(out, "(");
    size_print(ir, size->left, out);
    text_printf(out, " %s ", OPERATORS[size->kind].name);
    size_print(ir, size->right, out);
    text_printf(out, ")");
  }
}
