/* Calls, branches and loops, followed with the values known at import time. */
#include "mlir/executable.h"
#include "mlir/symbols.h"
#include "mlir/walk.h"

enum { MAX_DEPTH = 512 };

static bool known_integer(Walk *walk, MlirOperation op, MlirValue value, int64_t *integer) {
  Scalar scalar;
  if (SAME(walk_bound(walk, value), NO_VALUE) ||
      !importer_known_scalar(walk->import, walk_bound(walk, value), &scalar))
    return walk_fail(walk, op,
                     "its control flow depends on data, or on arguments whose values were not given");
  *integer = scalar_to_signed(scalar);
  return true;
}

static bool take_step(Walk *walk, MlirOperation op) {
  return ++walk->steps <= EXECUTABLE_MAX_OPS ||
         walk_fail(walk, op, "unrolled, the function has over a million ops");
}

static bool branch(Walk *walk, MlirOperation op, MlirBlock *block, Values *values) {
  int64_t taken = 1;
  bool is_conditional = api_is(op, "cf.cond_br");
  if (is_conditional && !known_integer(walk, op, api_operand(op, 0), &taken)) return false;
  uint32_t split = is_conditional + api_argument_count(mlirOperationGetSuccessor(op, 0));
  *block = mlirOperationGetSuccessor(op, !taken);
  walk_read_operands(walk, op, taken ? is_conditional : split, taken ? split : api_operand_count(op), values);
  return walk_bind_arguments(walk, op, *block, 0, values);
}

bool walk_region(Walk *walk, MlirOperation owner, MlirBlock block, Values *values) {
  if (walk->depth == MAX_DEPTH) return walk_fail(walk, owner, "calls nest too deeply");
  walk->depth++;
  MlirOperation op = mlirBlockGetFirstOperation(block);
  for (; op.ptr; op = mlirOperationGetNextInBlock(op).ptr ? mlirOperationGetNextInBlock(op)
                                                          : mlirBlockGetFirstOperation(block)) {
    if (!take_step(walk, op)) return false;
    bool is_last = !mlirOperationGetNextInBlock(op).ptr;
    if (is_last && !api_is_among(op, "cf.br cf.cond_br ")) break;
    if (!(is_last ? branch(walk, op, &block, values) : walk_op(walk, op))) return false;
  }
  if (!op.ptr || mlirOperationGetNumSuccessors(op))
    return walk_fail(walk, op.ptr ? op : owner, "its control flow is not supported");
  walk_read_operands(walk, op, 0, api_operand_count(op), values);
  walk->depth--;
  return true;
}

bool walk_call(Walk *walk, MlirOperation op, Values *values) {
  MlirOperation callee = symbols_find(walk->import->module, op, "callee");
  if (!symbols_is_function(callee) || !api_first_block(callee).ptr)
    return walk_fail(walk, op, "the function that it calls has no body");
  walk_read_operands(walk, op, 0, api_operand_count(op), values);
  return walk_bind_arguments(walk, op, api_first_block(callee), 0, values) &&
         walk_region(walk, op, api_first_block(callee), values);
}

bool walk_if(Walk *walk, MlirOperation op, Values *values) {
  int64_t condition = 1;
  if (api_is(op, "scf.if") && !known_integer(walk, op, api_operand(op, 0), &condition)) return false;
  MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, !condition));
  return !block.ptr || walk_region(walk, op, block, values);
}

typedef struct {
  int64_t lower, upper, step;
} Range;

static void bind_counter(Walk *walk, MlirValue counter, int64_t value) {
  Import *import = walk->import;
  importer_bind(import, counter,
                importer_add_scalar(
                    import, scalar_from_signed(importer_element(import, mlirValueGetType(counter)), value)));
}

static int64_t next_in(const Range *range, int64_t at) {
  return __builtin_add_overflow(at, range->step, &at) ? range->upper : at;
}

bool walk_for(Walk *walk, MlirOperation op, Values *values) {
  Range range = {0};
  if (!known_integer(walk, op, api_operand(op, 0), &range.lower) ||
      !known_integer(walk, op, api_operand(op, 1), &range.upper) ||
      !known_integer(walk, op, api_operand(op, 2), &range.step))
    return false;
  if (range.step <= 0 || (api_attribute(op, "unsignedCmp").ptr && (range.lower < 0 || range.upper < 0)))
    return walk_fail(walk, op, "its bounds are not supported");
  MlirBlock body = api_first_block(op);
  walk_read_operands(walk, op, 3, api_operand_count(op), values);
  for (int64_t at = range.lower; at < range.upper; at = next_in(&range, at)) {
    bind_counter(walk, mlirBlockGetArgument(body, 0), at);
    if (!walk_bind_arguments(walk, op, body, 1, values) || !walk_region(walk, op, body, values)) return false;
  }
  return true;
}

static bool run_parallel_inserts(Walk *walk, MlirOperation loop, Values *outputs) {
  MlirBlock body = api_first_block(loop);
  api_each_op (op, api_first_block(api_last_op(body))) {
    if (!api_is(op, "tensor.parallel_insert_slice") || !mlirValueIsABlockArgument(api_operand(op, 1)))
      return walk_fail(walk, op, "it is not an op that packsat knows");
    for (uint32_t i = 0; i < api_operand_count(op); i++)
      if (!importer_accepts_value(walk->import, api_operand(op, i))) return walk_refused(walk, op);
    ValueId *output = &outputs->at[(size_t)mlirBlockArgumentGetArgNumber(api_operand(op, 1)) +
                                   outputs->count - api_argument_count(body)];
    importer_begin_origin(walk->import, op);
    if (!importer_add_insert(walk->import, op, *output, output)) return walk_refused(walk, op);
  }
  return true;
}

static bool run_forall_from(Walk *walk, MlirOperation op, const Range *ranges, uint32_t dim,
                            Values *outputs) {
  MlirBlock body = api_first_block(op);
  if (dim + outputs->count < api_argument_count(body)) {
    for (int64_t at = ranges[dim].lower; at < ranges[dim].upper; at = next_in(&ranges[dim], at)) {
      bind_counter(walk, mlirBlockGetArgument(body, dim), at);
      if (!take_step(walk, op) || !run_forall_from(walk, op, ranges, dim + 1, outputs)) return false;
    }
    return true;
  }
  Values none = {0};
  bool ran = walk_bind_arguments(walk, op, body, dim, outputs) && walk_region(walk, op, body, &none);
  vec_free(&none);
  return ran && run_parallel_inserts(walk, op, outputs);
}

bool walk_forall(Walk *walk, MlirOperation op, Values *values) {
  static const char *const LISTS[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
  int64_t bounds[3][IR_MAX_LOOPS];
  uint32_t next = 0, rank = 0;
  for (uint32_t list = 0; list < 3; list++) {
    rank = api_integers(op, LISTS[list], bounds[list], IR_MAX_LOOPS);
    if (rank > IR_MAX_LOOPS) return walk_fail(walk, op, "it has too many loops");
    for (uint32_t i = 0; i < rank; i++)
      if (bounds[list][i] == API_DYNAMIC &&
          !known_integer(walk, op, api_operand(op, next++), &bounds[list][i]))
        return false;
  }
  Range ranges[IR_MAX_LOOPS] = {0};
  for (uint32_t i = 0; i < rank; i++) {
    ranges[i] = (Range){bounds[0][i], bounds[1][i], bounds[2][i]};
    if (ranges[i].step <= 0) return walk_fail(walk, op, "its bounds are not supported");
  }
  walk_read_operands(walk, op, next, api_operand_count(op), values);
  return run_forall_from(walk, op, ranges, 0, values);
}
