#include "tests/support/equations_check.h"

#include "base/memory.h"
#include "ir/interpret.h"
#include <check.h>

typedef struct {
  bool known;
  const Equation *first;
  Tensor tensor; /* zeroed for an undefined scalar */
} Named;

typedef struct {
  const Equations *equations;
  const char *context;
  TensorFill fill;
  uint64_t seed;
  Named *names;
  bool *done;
} Trial;

static void fail_at(const Trial *trial, const Equation *equation, const char *why) {
  const Equation *first = trial->names[equation->name].first;
  Text ops = {0};
  op_print(trial->equations->ir, equation->op, &ops);
  if (first && first->op.at != IR_NONE) {
    text_printf(&ops, "\nagainst ");
    op_print(trial->equations->ir, first->op, &ops);
  }
  ck_abort_msg("%s: %.500s\nin %.2000s", trial->context, why, text_string(&ops));
}

static Tensor make_leaf(const Trial *trial, const Op *op) {
  const Equations *equations = trial->equations;
  const Type *type = type_at(equations->ir, op->type);
  Random random = {trial->seed + 2 * (uint64_t)op->number + (op->kind == OP_INPUT)};
  Tensor tensor = tensor_random(type->element, extents_of_type(equations->ir, op->type, equations->symbols),
                                type->element == ELEMENT_INDEX ? FILL_MILD : trial->fill, &random);
  if (op->kind == OP_CONSTANT && equations->program->constants.at[op->number].has_data)
    program_read_constant(equations->program, equations->ir, op, tensor.data);
  if (type->is_scalar && type->element == ELEMENT_INDEX)
    *(int64_t *)tensor.data =
        size_evaluate(equations->ir, size_index(equations->ir, op->number), equations->symbols);
  return tensor;
}

static Tensor read_operand(const Trial *trial, const Equation *equation, uint32_t position) {
  const Ir *ir = trial->equations->ir;
  TypeId type = op_at(ir, equation->op)->operands[position];
  const Tensor *named = &trial->names[equation->operands[position]].tensor;
  Tensor tensor = named->data ? tensor_copy(named) : tensor_new(type_at(ir, type)->element, (Extents){0});
  if (!named->data) tensor_set(&tensor, 0, (Cell){.undefined = true});
  Extents shape = extents_of_type(ir, type, trial->equations->symbols);
  /* A given op is left to fault by itself. */
  if (extents_count(&shape) == tensor_count(&tensor))
    tensor.shape = shape;
  else if (!equation->given)
    fail_at(trial, equation, "an operand has the wrong number of elements");
  return tensor;
}

/* The interpreter lets a slice without elements begin anywhere, but MLIR does not. */
static void check_start(const Trial *trial, const Equation *equation, const Op *slice,
                        const Extents *source) {
  for (uint32_t dim = 0; dim < source->rank; dim++) {
    int64_t offset =
        size_evaluate(trial->equations->ir, slice->window.offsets[dim], trial->equations->symbols);
    if (offset < 0 || offset > source->dims[dim])
      fail_at(trial, equation, "a slice begins outside its source");
  }
}

static bool evaluate(const Trial *trial, const Equation *equation, Tensor *result) {
  if (equation->op.at == IR_NONE) return true;
  const Op *op = op_at(trial->equations->ir, equation->op);
  if (op->kind == OP_INPUT || op->kind == OP_CONSTANT) return *result = make_leaf(trial, op), true;
  Tensor operands[IR_MAX_OPERANDS];
  const Tensor *pointers[IR_MAX_OPERANDS];
  for (uint32_t i = 0; i < op->operand_count; i++)
    operands[i] = read_operand(trial, equation, i), pointers[i] = &operands[i];
  if (op->kind == OP_SLICE && !equation->given) check_start(trial, equation, op, &operands[0].shape);
  Diag diag = {0};
  bool ran =
      interpret_op(trial->equations->ir, equation->op, trial->equations->symbols, pointers, result, &diag);
  if (!ran && !equation->given) fail_at(trial, equation, text_string(&diag.messages));
  for (uint32_t i = 0; i < op->operand_count; i++) tensor_free(&operands[i]);
  diag_free(&diag);
  return ran;
}

static void compare(const Trial *trial, const Equation *equation, Tensor *result) {
  const Tensor *expected = &trial->names[equation->name].tensor;
  double tolerance = !trial->equations->rounds ? 0 : element_bits(result->element) > 16 ? 1e-4 : 1e-1;
  Text why = {0};
  if (!expected->data) fail_at(trial, equation, "an undefined scalar has been given a value");
  if (tensor_count(result) == tensor_count(expected)) result->shape = expected->shape;
  if (!tensor_agrees(expected, result, tolerance, &why) || !tensor_agrees(result, expected, tolerance, &why))
    fail_at(trial, equation, text_string(&why));
  tensor_free(result);
}

static bool is_ready(const Trial *trial, const Equation *equation) {
  for (uint32_t i = 0;
       equation->op.at != IR_NONE && i < op_at(trial->equations->ir, equation->op)->operand_count; i++)
    if (!trial->names[equation->operands[i]].known) return false;
  return true;
}

/* False if a given equation faults. */
static bool solve(const Trial *trial, bool only_given) {
  for (bool progress = true; progress;) {
    progress = false;
    for (size_t i = 0; i < trial->equations->list.count; i++) {
      const Equation *equation = &trial->equations->list.at[i];
      if (trial->done[i] || (only_given && !equation->given) || !is_ready(trial, equation)) continue;
      Tensor result = {0};
      if (!evaluate(trial, equation, &result)) return false;
      if (trial->names[equation->name].known)
        compare(trial, equation, &result);
      else
        trial->names[equation->name] = (Named){true, equation, result};
      progress = trial->done[i] = true;
    }
  }
  return true;
}

bool equations_check(Equations *equations, uint64_t seed, const char *context) {
  static const TensorFill FILLS[] = {FILL_MILD, FILL_WIDE, FILL_CORNERS};
  bool any = false;
  for (size_t fill = 0; fill < COUNT_OF(FILLS); fill++) {
    Trial trial = {equations,
                   context,
                   FILLS[fill],
                   random_next(&(Random){seed}),
                   NEW(Named, equations->name_count),
                   NEW(bool, equations->list.count)};
    bool solved = solve(&trial, true) && solve(&trial, false);
    for (size_t i = 0; solved && i < equations->list.count; i++)
      if (!trial.done[i]) fail_at(&trial, &equations->list.at[i], "nothing computes one of the operands");
    for (uint32_t name = 0; name < equations->name_count; name++) tensor_free(&trial.names[name].tensor);
    free(trial.names);
    free(trial.done);
    any |= solved;
  }
  vec_free(&equations->list);
  return any;
}
