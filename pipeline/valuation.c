#include "pipeline/valuation.h"

#include "base/memory.h"
#include "base/random.h"
#include "ir/interpret.h"
#include "kernels/requirements.h"

enum { MAX_TRIES = 2000, MAX_EVALUATIONS = 200000, LARGEST_TRIED = 12 };

static int64_t symbol_value(const void *context, const Size *symbol) {
  const Valuation *valuation = context;
  const Symbols *assumed = valuation->assumed;
  uint32_t number;
  if (intern_find(&valuation->changed, symbol, sizeof *symbol, &number))
    return size_evaluate(valuation->ir, valuation->images.at[number], &(Symbols){symbol_value, context});
  return assumed && assumed->value && symbol->value < IR_MAX_RANK ? assumed->value(assumed->context, symbol)
                                                                  : SIZE_ASSUMED;
}

Symbols valuation_symbols(const Valuation *valuation) { return (Symbols){symbol_value, valuation}; }

static void change(Valuation *valuation, SizeId symbol, SizeId image) {
  uint32_t number = intern(&valuation->changed, size_at(valuation->ir, symbol), sizeof(Size));
  if (number == valuation->images.count) vec_push(&valuation->images, image);
  valuation->images.at[number] = image;
}

/* None of them may be negative. */
static void list_needs(Ir *ir, const Program *program, Sizes *needs) {
  Requirements requirements = {0};
  bool *seen = NEW(bool, intern_count(&ir->ops));
  vec_each (value, &program->values) {
    if (!seen[value->op.at]) requirements_of_op(ir, value->op, &requirements);
    seen[value->op.at] = true;
  }
  vec_each (requirement, &requirements) vec_push(needs, size_sub(ir, requirement->large, requirement->small));
  free(seen);
  vec_free(&requirements);
}

static void list_unmet(const Valuation *valuation, const Sizes *needs, Sizes *unmet) {
  Symbols symbols = valuation_symbols(valuation);
  unmet->count = 0;
  vec_each (need, needs)
    if (size_evaluate(valuation->ir, *need, &symbols) < 0) vec_push(unmet, *need);
}

/* Afterwards the needs mention only the symbols that are still free. */
static void solve_equations(Valuation *valuation, Sizes *needs) {
  Bounds bounds;
  bounds_open(&bounds, valuation->ir, needs);
  vec_each (entry, &bounds.eliminated.entries) {
    SizeId symbol = *(const SizeId *)entry->data;
    change(valuation, symbol, bounds_simplify(&bounds, symbol));
    if (size_at(valuation->ir, symbol)->kind == SIZE_DIM) vec_push(needs, symbol);
  }
  SizeMapper mapper = bounds_mapper(&bounds);
  vec_each (need, needs) *need = size_substitute(valuation->ir, *need, &mapper);
  bounds_close(&bounds);
}

/* Gives a small value to some symbol of a need that is not met, and keeps that unless it makes things worse.
 */
static void try_change(Valuation *valuation, const Sizes *needs, Sizes *unmet, Random *random) {
  Ir *ir = valuation->ir;
  size_t before = unmet->count;
  SizeId symbol = unmet->at[random_below(random, (uint32_t)before)];
  while (size_at(ir, symbol)->kind >= SIZE_ADD)
    symbol = random_below(random, 2) ? size_at(ir, symbol)->left : size_at(ir, symbol)->right;
  if (size_is_static(ir, symbol)) return;
  SizeId old = size_constant(ir, symbol_value(valuation, size_at(ir, symbol)));
  change(valuation, symbol,
         size_constant(ir, random_below(random, LARGEST_TRIED) + (size_at(ir, symbol)->kind == SIZE_DIM)));
  list_unmet(valuation, needs, unmet);
  if (unmet->count > before && random_below(random, 8))
    change(valuation, symbol, old), list_unmet(valuation, needs, unmet);
}

/* Requirements keep kernels within their buffers. The interpreter asks a little more of empty tensors. */
static bool suits_interpreter(const Valuation *valuation, const Program *program) {
  Symbols symbols = valuation_symbols(valuation);
  Evaluation evaluation;
  Diag misfits = {0};
  bool suits = true;
  vec_each (value, &program->values)
    suits = suits &&
            (!op_at(valuation->ir, value->op)->operand_count ||
             interpret_begin(&evaluation, valuation->ir, value->op, &symbols, (OperandReader){0}, &misfits));
  diag_free(&misfits);
  return suits;
}

void valuation_find(Valuation *valuation, Ir *ir, const Program *program, const Symbols *assumed) {
  Sizes needs = {0}, unmet = {0};
  Random random = {0};
  *valuation = (Valuation){.ir = ir, .assumed = assumed};
  list_needs(ir, program, &needs);
  list_unmet(valuation, &needs, &unmet);
  if (unmet.count) solve_equations(valuation, &needs), list_unmet(valuation, &needs, &unmet);
  for (size_t tries = 0; unmet.count && tries < MAX_TRIES && tries * needs.count < MAX_EVALUATIONS; tries++)
    try_change(valuation, &needs, &unmet, &random);
  valuation->fits = !unmet.count && !ir->overflowed && suits_interpreter(valuation, program);
  ir->overflowed = false;
  vec_free(&needs);
  vec_free(&unmet);
}

void valuation_free(Valuation *valuation) {
  intern_free(&valuation->changed);
  vec_free(&valuation->images);
}
