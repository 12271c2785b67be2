#include "mlir/walk.h"

#include "base/memory.h"

bool walk_fail(Walk *walk, MlirOperation op, const char *reason) {
  Text message = {0};
  text_printf(&message, "cannot be run: %s", reason);
  context_error(walk->import->module, op, walk->diag, text_string(&message));
  vec_free(&message);
  return false;
}

bool walk_refused(Walk *walk, MlirOperation op) { return walk_fail(walk, op, walk->import->refusal); }

ValueId walk_bound(const Walk *walk, MlirValue value) {
  ValueId id = NO_VALUE;
  address_find(&walk->import->values, value.ptr, &id.at);
  return id;
}

void walk_read_operands(const Walk *walk, MlirOperation op, uint32_t first, uint32_t end, Values *values) {
  values->count = 0;
  for (uint32_t i = first; i < end; i++) vec_push(values, walk_bound(walk, api_operand(op, i)));
}

/* No verifier has checked the ops of foreign dialects, so their types are checked here. */
static bool forward(Walk *walk, MlirOperation op, MlirValue target, ValueId id) {
  Import *import = walk->import;
  MlirType declared = mlirValueGetType(target);
  if (!SAME(id, NO_VALUE) && !mlirTypeIsAOpaque(declared)) {
    const Type *type = type_at(import->ir, importer_type_id(import, id));
    TypeId refined;
    if (!importer_accepts_type(import, declared)) return walk_refused(walk, op);
    if (type->element != importer_element(import, declared) ||
        type->is_scalar == mlirTypeIsATensor(declared) ||
        (!type->is_scalar && type->rank != mlirShapedTypeGetRank(declared)))
      return walk_fail(walk, op, "its types do not match");
    if (!type->is_scalar && !importer_result_type(import, declared, type->dims, &refined))
      return walk_refused(walk, op);
  }
  return importer_bind(import, target, id);
}

static bool bind_results(Walk *walk, MlirOperation op, const Values *values) {
  if (values->count < api_result_count(op)) return walk_fail(walk, op, "its types do not match");
  for (uint32_t i = 0; i < api_result_count(op); i++)
    if (!forward(walk, op, api_result(op, i), values->at[i])) return false;
  return true;
}

bool walk_bind_arguments(Walk *walk, MlirOperation op, MlirBlock block, uint32_t first,
                         const Values *values) {
  if (first + values->count != api_argument_count(block))
    return walk_fail(walk, op, "its types do not match");
  for (uint32_t i = 0; i < values->count; i++)
    if (!forward(walk, op, mlirBlockGetArgument(block, first + i), values->at[i])) return false;
  return true;
}

static bool run_assert(Walk *walk, MlirOperation op, Values *values) {
  (void)values;
  Scalar condition;
  ValueId id = NO_VALUE;
  if (!importer_accepts_value(walk->import, api_operand(op, 0))) return walk_refused(walk, op);
  if (importer_known_scalar(walk->import, walk_bound(walk, api_operand(op, 0)), &condition) && condition.bits)
    return true;
  if (!importer_add_scalar_code(walk->import, op, &id)) return walk_refused(walk, op);
  vec_push(&walk->asserts, id);
  return true;
}

static bool pass_through(Walk *walk, MlirOperation op, Values *values) {
  walk_read_operands(walk, op, 0, api_operand_count(op), values);
  return true;
}

static bool ignore(Walk *walk, MlirOperation op, Values *values) {
  (void)walk;
  for (uint32_t i = 0; i < api_result_count(op); i++) vec_push(values, NO_VALUE);
  return true;
}

static bool run_poison(Walk *walk, MlirOperation op, Values *values) {
  Import *import = walk->import;
  MlirType type = mlirValueGetType(api_result(op, 0));
  if (mlirTypeIsAShaped(type)) return walk_fail(walk, op, "it is not a scalar");
  vec_push(values, importer_add_scalar(import, (Scalar){importer_element(import, type), 0}));
  return true;
}

static bool run_buffer_dim(Walk *walk, MlirOperation op, Values *values) {
  MlirAttribute index = api_attribute(op, "index");
  if (api_operand_count(op) != 1 || !index.ptr || !mlirAttributeIsAInteger(index) ||
      SAME(walk_bound(walk, api_operand(op, 0)), NO_VALUE))
    return walk_fail(walk, op, "its buffer is not a known tensor");
  const Type *type = importer_type(walk->import, api_operand(op, 0));
  uint64_t dim = (uint64_t)mlirIntegerAttrGetValueInt(index);
  if (dim >= type->rank) return walk_fail(walk, op, "it asks for an unknown dimension");
  vec_push(values, importer_add_size(walk->import, type->dims[dim]));
  return true;
}

static const struct {
  const char *names;
  bool (*run)(Walk *walk, MlirOperation op, Values *results);
} SPECIAL[] = {
    {"arith.constant ", walk_constant},
    {"func.call util.call ", walk_call},
    {"scf.if scf.execute_region ", walk_if},
    {"scf.for ", walk_for},
    {"scf.forall ", walk_forall},
    {"cf.assert ", run_assert},
    {"ub.poison ", run_poison},
    {"bufferization.alloc_tensor ", walk_allocation},
    {"ml_program.global_* util.global.load util.global.store bufferization.to_tensor ", walk_global},
    {"hal.buffer_view.dim ", run_buffer_dim},
    {"hal.tensor.import hal.tensor.export hal.tensor.barrier hal.tensor.alias util.optimization_barrier "
     "util.assume.int "
     "flow.tensor.tie_shape flow.tensor.clone iree_tensor_ext.compute_barrier.* ",
     pass_through},
    {"memref.get_global util.null hal.fence.* hal.devices.get tosa.const_shape ", ignore},
};

static bool run_plain(Walk *walk, MlirOperation op) {
  Import *import = walk->import;
  size_t assertions = import->assertions.count;
  if (!importer_import_op(import, op)) return walk_refused(walk, op);
  if (import->assertions.count > assertions) vec_push(&walk->asserts, walk_bound(walk, api_result(op, 0)));
  return true;
}

bool walk_op(Walk *walk, MlirOperation op) {
  size_t kind = 0;
  while (kind < COUNT_OF(SPECIAL) && !api_is_among(op, SPECIAL[kind].names)) kind++;
  Values results = {0};
  if (kind < COUNT_OF(SPECIAL)) importer_begin_origin(walk->import, op);
  bool ran = kind < COUNT_OF(SPECIAL)
                 ? SPECIAL[kind].run(walk, op, &results) && bind_results(walk, op, &results)
                 : run_plain(walk, op);
  vec_free(&results);
  return ran &&
         (!walk->import->foreign_elements.count || walk_fail(walk, op, "an element type is not supported"));
}
