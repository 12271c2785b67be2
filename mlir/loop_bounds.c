#include "mlir/context.h"

static bool is_constant_from(MlirValue value, int64_t least, int64_t *number) {
  MlirOperation definition = api_definition(value);
  return api_is(definition, "arith.constant") && (*number = api_integer(definition, "value")) >= least;
}

/* Folds one of the three lists, whose operands start at `*next`. Returns how many of them are left. */
static int32_t fold_list(MlirOperation loop, const char *name, int64_t least, uint32_t *next,
                         ValueVec *left) {
  MlirAttribute given = api_attribute(loop, name);
  Vec(int64_t) numbers = {0};
  size_t before = left->count;
  for (intptr_t i = 0; i < mlirDenseArrayGetNumElements(given); i++) {
    int64_t constant = 0;
    vec_push(&numbers, mlirDenseI64ArrayGetElement(given, i));
    if (vec_last(&numbers) != API_DYNAMIC) continue;
    MlirValue operand = api_operand(loop, (*next)++);
    if (is_constant_from(operand, least, &constant))
      vec_last(&numbers) = constant;
    else
      vec_push(left, operand);
  }
  mlirOperationSetInherentAttributeByName(
      loop, api_string(name),
      mlirDenseI64ArrayGet(mlirOperationGetContext(loop), (intptr_t)numbers.count, numbers.at));
  vec_free(&numbers);
  return (int32_t)(left->count - before);
}

static MlirWalkResult fold_bounds(MlirOperation op, void *unused) {
  (void)unused;
  if (!api_is(op, "scf.forall")) return MlirWalkResultAdvance;
  ValueVec operands = {0};
  uint32_t next = 0;
  int32_t segments[4] = {[3] = (int32_t)api_result_count(op)};
  segments[0] = fold_list(op, "staticLowerBound", 0, &next, &operands);
  segments[1] = fold_list(op, "staticUpperBound", 0, &next, &operands);
  segments[2] = fold_list(op, "staticStep", 1, &next, &operands);
  while (next < api_operand_count(op)) vec_push(&operands, api_operand(op, next++));
  mlirOperationSetOperands(op, (intptr_t)operands.count, operands.at);
  mlirOperationSetInherentAttributeByName(op, api_string("operandSegmentSizes"),
                                          mlirDenseI32ArrayGet(mlirOperationGetContext(op), 4, segments));
  vec_free(&operands);
  return MlirWalkResultAdvance;
}

void module_fold_loop_bounds(Module *module) {
  mlirOperationWalk(module->top, fold_bounds, NULL, MlirWalkPreOrder);
}
