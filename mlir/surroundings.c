/* What the code around an op says of its values: which are weights, and which stand for memory. */
#include "mlir/importer.h"
#include "mlir/symbols.h"

/* Chains of views and of in-place ops are followed only this far. */
enum { MAX_STEPS = 32 };

static bool is_view(MlirOperation op) {
  return api_is_among(op, "tensor.cast tensor.extract_slice tensor.collapse_shape tensor.expand_shape ");
}

static MlirOperation argument_owner(MlirValue argument) {
  return mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(argument));
}

static bool is_function_argument(MlirValue argument) {
  MlirOperation owner = argument_owner(argument);
  return symbols_is_function(owner) &&
         mlirBlockEqual(api_first_block(owner), mlirBlockArgumentGetOwner(argument));
}

bool importer_is_weight(Import *import, MlirValue value) {
  MlirOperation op = api_definition(value);
  for (int steps = 0;
       steps < MAX_STEPS && (api_is(op, "hal.tensor.import") ? api_operand_count(op) > 0
                                                             : is_view(op) && api_operand_count(op) == 1);
       steps++)
    op = api_definition(value = api_operand(op, 0));
  if (op.ptr) {
    Global global = symbols_global(import->module, op);
    return api_is(op, "arith.constant") || (global.op.ptr && !global.is_mutable);
  }
  if (!is_function_argument(value) || !symbols_is_public(argument_owner(value))) return false;
  for (size_t i = 0; i < import->options.constant_arg_count; i++)
    if (import->options.constant_args[i] == mlirBlockArgumentGetArgNumber(value)) return true;
  return false;
}

static bool is_in_loop(MlirBlock block) {
  MlirOperation op = mlirBlockGetParentOperation(block);
  while (op.ptr && !api_is_among(op, "scf.for scf.forall scf.while scf.parallel affine.for "))
    op = mlirOperationGetParentOperation(op);
  return op.ptr;
}

/* The operand whose memory the result takes over, or null. */
static MlirValue tied_operand(MlirOperation op, MlirValue result) {
  if (is_view(op)) return api_operand(op, 0);
  if (api_is_among(op, "tensor.insert_slice tensor.insert linalg.pack linalg.unpack "))
    return api_operand(op, 1);
  if (!api_is_among(op, "linalg.* scf.for scf.forall ") || api_operand_count(op) < api_result_count(op))
    return API_NO_VALUE;
  return api_operand(op, api_operand_count(op) - api_result_count(op) +
                             (size_t)mlirOpResultGetResultNumber(result));
}

/* Whether the tensor stands for memory that a loop or an allocation wants written in place. */
static bool is_storage(Import *import, MlirValue value) {
  bool sliced = false;
  for (int steps = 0; steps < MAX_STEPS && value.ptr; steps++) {
    MlirOperation op = api_definition(value);
    if (!op.ptr)
      return is_function_argument(value) ? sliced && is_in_loop(import->block)
                                         : !symbols_is_function(argument_owner(value));
    if (api_is(op, "bufferization.alloc_tensor")) return true;
    if (api_is(op, "tensor.empty")) return api_has_unknown_attributes(op);
    ValueId id = NO_VALUE;
    if (address_find(&import->values, value.ptr, &id.at) && !SAME(id, NO_VALUE) &&
        !SAME(program_value(import->program, id)->destination, NO_VALUE))
      return true;
    sliced |= api_is(op, "tensor.extract_slice");
    value = tied_operand(op, value);
  }
  return false;
}

void importer_keep_destinations(Import *import, MlirOperation op, uint32_t first) {
  bool in_place = false;
  for (uint32_t i = 0; i < api_result_count(op) && !import->executable; i++)
    in_place |= is_storage(import, api_operand(op, first + i));
  for (uint32_t i = 0; i < api_result_count(op) && in_place; i++) {
    ValueId destination = importer_value(import, api_operand(op, first + i));
    Value *result = program_value(import->program, importer_value(import, api_result(op, i)));
    result->pinned = true;
    result->destination = destination;
  }
}

static MlirWalkResult find_effect(MlirOperation op, void *pure) {
  *(bool *)pure = api_is_among(
      op, "arith.* math.* tensor.* linalg.* index.* complex.* tosa.const* ub.poison affine.apply "
          "affine.min affine.max scf.for scf.forall* scf.if scf.yield bufferization.alloc_tensor "
          "bufferization.to_tensor memref.get_global ml_program.global_load ml_program.global_load_const "
          "util.global.load hal.buffer_view.dim tm_tensor.* iree_linalg_ext.* ");
  /* On memrefs, the structured ops write to memory. */
  for (uint32_t i = 0; i < api_operand_count(op) && !api_has_prefix(op, "bufferization."); i++)
    *(bool *)pure &= !mlirTypeIsAMemRef(mlirValueGetType(api_operand(op, i)));
  return *(bool *)pure ? MlirWalkResultAdvance : MlirWalkResultInterrupt;
}

bool importer_is_pure(MlirOperation op) {
  bool pure = true;
  mlirOperationWalk(op, find_effect, &pure, MlirWalkPreOrder);
  return pure;
}
