/* Constants, globals and allocations, with names for those that have no data. */
#include "mlir/constant.h"
#include "mlir/symbols.h"
#include "mlir/walk.h"

/* What names the data that stands in for a leaf's. It is the same before and after optimization. */
static const char *leaf_name(Walk *walk, MlirOperation op, MlirAttribute attribute) {
  Module *module = walk->import->module;
  Text name = {0};
  uint32_t ordinal = 0;
  if (address_find(&walk->ordinals, op.ptr, &ordinal)) {
    text_printf(&name, "%s %u ", attribute.ptr ? "elided" : "allocated", ordinal);
    mlirTypePrint(mlirValueGetType(api_result(op, 0)), api_append, &name);
  } else if (symbols_name(module, op)) {
    text_printf(&name, "global %s", symbols_name(module, op));
  } else {
    mlirAttributePrint(attribute, api_append, &name);
  }
  const char *kept = context_string(module, api_string(text_string(&name)));
  vec_free(&name);
  return kept;
}

static bool add_constant(Walk *walk, MlirOperation op, MlirOperation owner, MlirAttribute attribute,
                         Values *values) {
  Import *import = walk->import;
  MlirValue result = api_result(op, 0);
  ValueId id = NO_VALUE;
  if (!importer_accepts_type(import, mlirValueGetType(result)) ||
      !importer_add_constant(import, attribute, mlirValueGetType(result), result, &id))
    return walk_refused(walk, op);
  const Op *constant = program_op(import->program, import->ir, id);
  if (constant->kind == OP_CONSTANT && !import->program->constants.at[constant->number].has_data) {
    if (!mlirAttributeIsADenseResourceElements(attribute))
      return walk_fail(walk, op, "its data is in a form that packsat does not read");
    import->constants.at[constant->number].name = leaf_name(walk, owner, attribute);
  }
  vec_push(values, id);
  return true;
}

bool walk_constant(Walk *walk, MlirOperation op, Values *values) {
  return add_constant(walk, op, op, api_attribute(op, "value"), values);
}

static void add_weight(Walk *walk, MlirType type, const int64_t *shape, const char *name, Values *values) {
  Import *import = walk->import;
  vec_push(&import->input_names, name);
  vec_push(values, importer_add_input(import, type, shape, (Input){.is_weight = true}));
}

bool walk_allocation(Walk *walk, MlirOperation op, Values *values) {
  Import *import = walk->import;
  MlirType declared = mlirValueGetType(api_result(op, 0));
  TypeId type;
  for (uint32_t i = 0; i < api_operand_count(op); i++) {
    if (!importer_accepts_value(import, api_operand(op, i))) return walk_refused(walk, op);
    if (mlirTypeIsATensor(mlirValueGetType(api_operand(op, i))))
      vec_push(values, walk_bound(walk, api_operand(op, i)));
  }
  if (values->count) return true;
  if (!importer_accepts_type(import, declared) || !importer_mixed_shape(import, op, 0, &type))
    return walk_refused(walk, op);
  int64_t shape[IR_MAX_RANK];
  for (uint32_t i = 0; i < type_at(import->ir, type)->rank; i++)
    shape[i] = size_evaluate(import->ir, type_at(import->ir, type)->dims[i], NULL);
  if (type_dynamic_count(import->ir, type))
    vec_push(values, importer_add(import, op_blank(OP_EMPTY, type), NULL, 0));
  else
    add_weight(walk, declared, shape, leaf_name(walk, op, mlirAttributeGetNull()), values);
  return true;
}

static bool first_load(Walk *walk, MlirOperation op, const Global *global, Values *values) {
  MlirType type = mlirValueGetType(api_result(op, 0));
  MlirAttribute initial = global->initial;
  if (initial.ptr && mlirTypeEqual(mlirAttributeGetType(initial), type) &&
      (mlirAttributeIsAElements(initial) || mlirAttributeIsAInteger(initial) ||
       mlirAttributeIsAFloat(initial)))
    return add_constant(walk, op, global->op, initial, values);
  if (initial.ptr && mlirAttributeIsAElements(initial))
    return walk_fail(walk, op, "its type is not that of the global's value");
  if (!initial.ptr && walk->has_initializers)
    return walk_fail(walk, op, "an initializer computes the global's value");
  if (!importer_accepts_type(walk->import, type)) return walk_refused(walk, op);
  if (mlirTypeIsATensor(type) && !mlirShapedTypeHasStaticShape(type))
    return walk_fail(walk, op, "the global has neither data nor a static shape");
  add_weight(walk, type, NULL, leaf_name(walk, global->op, initial), values);
  return true;
}

/* A run is a first call: a mutable global starts from its initial value. */
bool walk_global(Walk *walk, MlirOperation op, Values *values) {
  Global global = symbols_global(walk->import->module, op);
  ValueId id = NO_VALUE;
  if (!global.op.ptr || api_result_count(op) > 1)
    return walk_fail(walk, op, "it works on memory that is not a global");
  if (!api_result_count(op)) {
    if (api_operand_count(op))
      address_set(&walk->globals, global.op.ptr, walk_bound(walk, api_operand(op, 0)).at);
    return true;
  }
  if (address_find(&walk->globals, global.op.ptr, &id.at) ||
      mlirTypeIsAOpaque(mlirValueGetType(api_result(op, 0))))
    vec_push(values, id);
  else if (!first_load(walk, op, &global, values))
    return false;
  address_set(&walk->globals, global.op.ptr, values->at[0].at);
  return true;
}

void walk_survey(Walk *walk) {
  OperationVec ops = {0};
  AddressMap counts[2] = {0};
  api_collect(walk->import->module->top, &ops);
  vec_each (op, &ops) {
    walk->has_initializers |= api_is(*op, "util.initializer");
    bool allocates = api_is(*op, "bufferization.alloc_tensor");
    if (!allocates && !(api_is(*op, "arith.constant") && constant_is_elided(api_attribute(*op, "value"))))
      continue;
    const void *type = mlirValueGetType(api_result(*op, 0)).ptr;
    uint32_t ordinal = 0;
    address_find(&counts[allocates], type, &ordinal);
    address_set(&walk->ordinals, op->ptr, ordinal);
    address_set(&counts[allocates], type, ordinal + 1);
  }
  address_free(&counts[0]);
  address_free(&counts[1]);
  vec_free(&ops);
}
