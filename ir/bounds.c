#include "ir/bounds.h"

#include "base/memory.h"
#include "ir/inequalities.h"

enum { MAX_SETTLING_ROUNDS = 16 };

/* The facts that bear on one question. */
typedef struct {
  Bounds *bounds;
  uint32_t count;
  SizeId unknowns[INEQUALITY_MAX_UNKNOWNS];
  Inequalities rows;
} System;

static bool is_operator(const Size *size) { return size->kind >= SIZE_ADD; }
static SizeId plus(Ir *ir, SizeId size, int64_t more) { return size_add(ir, size, size_constant(ir, more)); }
static SizeId negated(Ir *ir, SizeId size) { return size_sub(ir, size_constant(ir, 0), size); }

static uint32_t unknown_number(const System *system, SizeId size) {
  uint32_t number = 0;
  while (number < system->count && !SAME(system->unknowns[number], size)) number++;
  return number;
}

/* In normal form, a size is a sum of terms whose coefficient comes last. */
static bool linearize(System *system, SizeId id, Inequality *row) {
  const Ir *ir = system->bounds->ir;
  const Size *size = size_at(ir, id);
  if (size->kind == SIZE_CONSTANT) return row->constant = size->value, true;
  if (size->kind == SIZE_ADD)
    return linearize(system, size->left, row) && linearize(system, size->right, row);
  bool scaled = size->kind == SIZE_MUL && size_is_static(ir, size->right);
  uint32_t number = unknown_number(system, scaled ? size->left : id);
  if (number == INEQUALITY_MAX_UNKNOWNS) return false;
  if (number == system->count) system->unknowns[system->count++] = scaled ? size->left : id;
  row->weights[number] = scaled ? size_at(ir, size->right)->value : 1;
  return true;
}

static void add_row(System *system, SizeId never_negative) {
  Inequality row = {0};
  if (linearize(system, never_negative, &row)) vec_push(&system->rows, row);
}

static bool follows(Bounds *bounds, SizeId size);

static void describe_quotient(System *system, SizeId id) {
  Ir *ir = system->bounds->ir;
  const Size *size = size_at(ir, id);
  if (!follows(system->bounds, plus(ir, size->right, -1))) return;
  SizeId rest = size_sub(ir, size->left, size_mul(ir, id, size->right));
  if (size->kind == SIZE_CEILDIV) rest = negated(ir, rest);
  add_row(system, rest);
  add_row(system, size_sub(ir, plus(ir, size->right, -1), rest));
  if (!size_is_static(ir, size->right) && follows(system->bounds, size->left)) add_row(system, id);
}

/* Adds what an unknown's own form says of it. */
static void describe(System *system, SizeId id) {
  Ir *ir = system->bounds->ir;
  const Size *size = size_at(ir, id);
  switch (size->kind) {
  case SIZE_DIM: add_row(system, id); break;
  case SIZE_MUL:
    if (follows(system->bounds, size->left) && follows(system->bounds, size->right)) add_row(system, id);
    break;
  case SIZE_FLOORDIV:
  case SIZE_CEILDIV: describe_quotient(system, id); break;
  case SIZE_MIN:
    add_row(system, size_sub(ir, size->left, id));
    add_row(system, size_sub(ir, size->right, id));
    break;
  case SIZE_MAX_OF:
    add_row(system, size_sub(ir, id, size->left));
    add_row(system, size_sub(ir, id, size->right));
    break;
  default: break;
  }
}

static bool mentions(const Ir *ir, SizeId id, SizeId part) {
  const Size *size = size_at(ir, id);
  return SAME(id, part) ||
         (is_operator(size) && (mentions(ir, size->left, part) || mentions(ir, size->right, part)));
}

static bool refutes(Bounds *bounds, SizeId never_negative) {
  System system = {.bounds = bounds};
  bool *taken = NEW(bool, bounds->facts.count);
  add_row(&system, never_negative);
  for (uint32_t described = 0; described < system.count; described++) {
    describe(&system, system.unknowns[described]);
    for (size_t i = 0; i < bounds->facts.count; i++) {
      if (taken[i] || !mentions(bounds->ir, bounds->facts.at[i], system.unknowns[described])) continue;
      taken[i] = true;
      add_row(&system, bounds->facts.at[i]);
    }
  }
  free(taken);
  return inequalities_refute(&system.rows, system.count);
}

/* A question that comes up while it is being answered gets no for an answer. */
static bool follows(Bounds *bounds, SizeId size) {
  Ir *ir = bounds->ir;
  if (ir->overflowed) return false;
  if (size_is_static(ir, size)) return size_at(ir, size)->value >= 0;
  uint32_t question = intern(&bounds->asked, &size, sizeof size);
  if (question == bounds->answers.count) {
    vec_push(&bounds->answers, false);
    bool answer = refutes(bounds, plus(ir, negated(ir, size), -1));
    bounds->answers.at[question] = answer && !ir->overflowed;
    ir->overflowed = false;
  }
  return bounds->answers.at[question];
}

static bool ask(void *bounds, SizeId size) { return follows(bounds, size); }

SizeOracle bounds_oracle(Bounds *bounds) { return (SizeOracle){ask, bounds}; }

static SizeId image_of(Bounds *bounds, SizeId size) {
  uint32_t number;
  return intern_find(&bounds->eliminated, &size, sizeof size, &number)
             ? bounds_simplify(bounds, bounds->images.at[number])
             : size;
}

SizeId bounds_simplify(Bounds *bounds, SizeId id) {
  Ir *ir = bounds->ir;
  const Size *size = size_at(ir, id);
  if (!is_operator(size)) return image_of(bounds, id);
  SizeId left = bounds_simplify(bounds, size->left), right = bounds_simplify(bounds, size->right);
  if (size->kind == SIZE_MIN || size->kind == SIZE_MAX_OF) {
    if (follows(bounds, size_sub(ir, right, left))) return size->kind == SIZE_MIN ? left : right;
    if (follows(bounds, size_sub(ir, left, right))) return size->kind == SIZE_MIN ? right : left;
  }
  return image_of(bounds, size_operate(ir, size->kind, left, right));
}

static SizeId simplify(void *bounds, SizeId size) { return bounds_simplify(bounds, size); }

SizeMapper bounds_mapper(Bounds *bounds) { return (SizeMapper){simplify, bounds}; }

bool bounds_never_negative(Bounds *bounds, SizeId size) {
  Ir *ir = bounds->ir;
  bool overflowed = ir->overflowed;
  SizeId simple = bounds_simplify(bounds, size);
  bool answer = !ir->overflowed && follows(bounds, simple);
  ir->overflowed = overflowed;
  return answer;
}

static void forget_answers(Bounds *bounds) {
  intern_free(&bounds->asked);
  bounds->asked = (Interner){0};
  bounds->answers.count = 0;
}

static bool eliminate(Bounds *bounds, SizeId symbol, SizeId image) {
  intern(&bounds->eliminated, &symbol, sizeof symbol);
  vec_push(&bounds->images, image);
  if (size_at(bounds->ir, symbol)->kind == SIZE_DIM) vec_push(&bounds->facts, image);
  return true;
}

/* A symbol that equals a multiple of k, as in n = k * (n floordiv k), is k times a new one. */
static bool eliminate_multiple(Bounds *bounds, SizeId symbol, SizeId image) {
  Ir *ir = bounds->ir;
  const Size *product = size_at(ir, image), *old = size_at(ir, symbol);
  if (product->kind != SIZE_MUL || !size_is_symbol(old)) return false;
  SizeId factor = mentions(ir, product->left, symbol) ? product->right : product->left;
  if (mentions(ir, factor, symbol) || !follows(bounds, plus(ir, factor, -1)) || !follows(bounds, symbol))
    return false;
  SizeId fresh = size_dim(ir, old->input, (uint32_t)old->value + IR_MAX_RANK);
  return eliminate(bounds, symbol, size_mul(ir, fresh, factor));
}

/* Solves `zero` = 0 for an unknown of the kind, if its weight divides the rest. */
static bool solve(Bounds *bounds, SizeId zero, SizeKind kind) {
  Ir *ir = bounds->ir;
  System system = {.bounds = bounds};
  Inequality row = {0};
  linearize(&system, zero, &row);
  for (uint32_t i = system.count; i--;) {
    SizeId unknown = system.unknowns[i], weight = size_constant(ir, row.weights[i]), image;
    SizeId rest = size_sub(ir, size_mul(ir, unknown, weight), zero);
    if (row.weights[i] < 0) rest = negated(ir, rest), weight = negated(ir, weight);
    if (size_at(ir, unknown)->kind != kind || !size_divide_exactly(ir, rest, weight, &image) ||
        (kind == SIZE_CEILDIV && !size_is_static(ir, image)))
      continue;
    if (mentions(ir, image, unknown) ? eliminate_multiple(bounds, unknown, image)
                                     : eliminate(bounds, unknown, image))
      return true;
  }
  return false;
}

static bool simplify_facts(Bounds *bounds) {
  bool changed = false;
  for (size_t i = 0; i < bounds->facts.count; i++) {
    SizeId simpler = bounds_simplify(bounds, bounds->facts.at[i]);
    changed |= !SAME(simpler, bounds->facts.at[i]);
    bounds->facts.at[i] = simpler;
  }
  forget_answers(bounds);
  return changed;
}

static bool solve_equations(Bounds *bounds) {
  Ir *ir = bounds->ir;
  bool solved = false;
  for (size_t i = 0; i < bounds->facts.count && !bounds->contradictory; i++) {
    SizeId fact = bounds_simplify(bounds, bounds->facts.at[i]), opposite = negated(ir, fact);
    bounds->contradictory = follows(bounds, plus(ir, opposite, -1));
    solved |=
        follows(bounds, opposite) && (solve(bounds, fact, SIZE_INDEX) || solve(bounds, fact, SIZE_DIM) ||
                                      solve(bounds, fact, SIZE_CEILDIV));
  }
  return solved;
}

void bounds_open(Bounds *bounds, Ir *ir, const Sizes *facts) {
  *bounds = (Bounds){.ir = ir};
  Interner seen = {0};
  bool overflowed = ir->overflowed;
  vec_each (fact, facts)
    if (intern(&seen, fact, sizeof *fact) == bounds->facts.count) vec_push(&bounds->facts, *fact);
  intern_free(&seen);
  for (uint32_t round = 0; round < MAX_SETTLING_ROUNDS && !bounds->contradictory; round++) {
    bool solved = solve_equations(bounds);
    if (!simplify_facts(bounds) && !solved) break;
  }
  if (!ir->overflowed) return;
  bounds_close(bounds);
  *bounds = (Bounds){.ir = ir};
  ir->overflowed = overflowed;
}

void bounds_close(Bounds *bounds) {
  vec_free(&bounds->facts);
  intern_free(&bounds->eliminated);
  vec_free(&bounds->images);
  intern_free(&bounds->asked);
  vec_free(&bounds->answers);
}

bool bounds_find_choice(Ir *ir, SizeId id, SizeId *choice) {
  const Size *size = size_at(ir, id);
  if (!is_operator(size)) return false;
  if (bounds_find_choice(ir, size->left, choice) || bounds_find_choice(ir, size->right, choice)) return true;
  if (size->kind != SIZE_MIN && size->kind != SIZE_MAX_OF) return false;
  *choice = size_sub(ir, size->left, size->right);
  return true;
}
