/* Inlines calls, so that layouts can cross them. */
#include "mlir/constant.h"
#include "mlir/symbols.h"

/* Calls within calls can multiply the code, so inlining stops after this many ops. */
enum { MAX_INLINED_OPS = 1 << 18, MAX_DEPTH = 64 };
enum { BEGUN, FINISHED };

typedef struct {
  Module *module;
  AddressMap states;
  AddressMap inlined;
  OperationVec callees; /* each once */
  size_t inlined_ops;
  uint32_t inlined_calls;
} Inliner;

/* Missing data is identified by its op's place, so such ops are not copied. Affine ops and allocas mean
 * something else, or nothing, away from a function's top level. */
static bool can_move(MlirOperation op, MlirOperation call) {
  if (api_is(op, "arith.constant")) return !constant_is_elided(api_attribute(op, "value"));
  if (api_is(op, "bufferization.alloc_tensor")) return false;
  return symbols_is_function(mlirOperationGetParentOperation(call)) ||
         !api_is_among(op, "affine.* memref.alloca ");
}

static bool types_match(MlirOperation call, MlirBlock body) {
  MlirOperation last = api_last_op(body);
  if (!api_is_among(last, "func.return util.return ") || api_operand_count(last) != api_result_count(call) ||
      api_argument_count(body) != api_operand_count(call))
    return false;
  bool match = true;
  for (uint32_t i = 0; i < api_operand_count(call); i++)
    match &= mlirTypeEqual(mlirValueGetType(api_operand(call, i)),
                           mlirValueGetType(mlirBlockGetArgument(body, i)));
  for (uint32_t i = 0; i < api_result_count(call); i++)
    match &= mlirTypeEqual(mlirValueGetType(api_result(call, i)), mlirValueGetType(api_operand(last, i)));
  return match;
}

static bool should_inline(Inliner *inliner, MlirOperation call, MlirOperation callee) {
  MlirBlock body = api_first_block(callee);
  if (!api_is(call, "func.call") || !body.ptr || api_next_block(body).ptr || !api_touches_tensors(call) ||
      api_has_unknown_attributes(call) || api_attribute(call, "no_inline").ptr ||
      api_attribute(callee, "no_inline").ptr || symbols_is_public(callee) ||
      api_has_unknown_attributes(callee) || !types_match(call, body))
    return false;
  OperationVec ops = {0};
  api_collect(callee, &ops);
  bool fits = inliner->inlined_ops + ops.count <= MAX_INLINED_OPS;
  vec_each (op, &ops) {
    uint32_t state = FINISHED;
    MlirOperation next = symbols_is_call(*op) ? symbols_find(inliner->module, *op, "callee") : API_NO_OP;
    address_find(&inliner->states, next.ptr, &state);
    fits = fits && can_move(*op, call) && state == FINISHED && !mlirOperationEqual(next, callee);
  }
  if (fits) inliner->inlined_ops += ops.count;
  vec_free(&ops);
  return fits;
}

static void inline_call(MlirOperation call, MlirOperation callee) {
  MlirOperation copy = mlirOperationClone(callee), op;
  MlirBlock body = api_first_block(copy);
  for (uint32_t i = 0; i < api_operand_count(call); i++)
    mlirValueReplaceAllUsesOfWith(mlirBlockGetArgument(body, i), api_operand(call, i));
  while (op = mlirBlockGetFirstOperation(body), mlirOperationGetNextInBlock(op).ptr)
    mlirOperationMoveBefore(op, call);
  for (uint32_t i = 0; i < api_result_count(call); i++)
    mlirValueReplaceAllUsesOfWith(api_result(call, i), api_operand(op, i));
  mlirOperationDestroy(copy);
  mlirOperationDestroy(call);
}

/* Callees are finished first. One that has begun but not finished is part of a recursion. */
static void visit(Inliner *inliner, MlirOperation function, uint32_t depth) {
  uint32_t state = BEGUN;
  if (depth > MAX_DEPTH || address_find(&inliner->states, function.ptr, &state)) return;
  address_set(&inliner->states, function.ptr, BEGUN);
  OperationVec ops = {0};
  api_collect(function, &ops);
  vec_each (call, &ops) {
    MlirOperation callee =
        symbols_is_call(*call) ? symbols_find(inliner->module, *call, "callee") : API_NO_OP;
    if (!symbols_is_function(callee)) continue;
    visit(inliner, callee, depth + 1);
    if (!address_find(&inliner->states, callee.ptr, &state) || state != FINISHED ||
        !should_inline(inliner, *call, callee))
      continue;
    inline_call(*call, callee);
    inliner->inlined_calls++;
    if (!address_find(&inliner->inlined, callee.ptr, &state)) vec_push(&inliner->callees, callee);
    address_set(&inliner->inlined, callee.ptr, true);
  }
  vec_free(&ops);
  address_set(&inliner->states, function.ptr, FINISHED);
}

uint32_t module_inline_calls(Module *module) {
  Inliner inliner = {.module = module};
  OperationVec functions = {0};
  symbols_list_functions(module, &functions);
  vec_each (function, &functions) visit(&inliner, *function, 0);
  Text references = {0};
  vec_each (callee, &inliner.callees)
    if (!symbols_is_referenced(module, *callee, &references)) mlirOperationDestroy(*callee);
  symbols_forget(module);
  vec_free(&references);
  vec_free(&functions);
  vec_free(&inliner.callees);
  address_free(&inliner.states);
  address_free(&inliner.inlined);
  return inliner.inlined_calls;
}
