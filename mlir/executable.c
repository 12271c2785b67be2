/* Runs a function's control flow at import time, so that straight-line code remains. */
#include "mlir/executable.h"

#include "base/memory.h"
#include "mlir/constant.h"
#include "mlir/importer.h"
#include "mlir/symbols.h"
#include <string.h>

enum { MAX_DEPTH = 512 };

typedef Vec(ValueId) Values;

typedef struct {
  Import *import;
  Diag *diag;
  size_t steps;
  uint32_t depth;
  Values asserts;
  AddressMap globals;  /* each global's present value */
  AddressMap ordinals; /* of the ops that only their place among their like identifies */
  bool has_initializers;
} Walk;

static bool fail(Walk *walk, MlirOperation op, const char *reason) {
  Text message = {0};
  text_printf(&message, "cannot be run: %s", reason);
  context_error(walk->import->module, op, walk->diag, text_string(&message));
  vec_free(&message);
  return false;
}

static bool refused(Walk *walk, MlirOperation op) { return fail(walk, op, walk->import->refusal); }

/* NO_VALUE stands for a handle, such as a fence, that is passed around but holds no data. */
static ValueId bound(const Walk *walk, MlirValue value) {
  ValueId id = NO_VALUE;
  address_find(&walk->import->values, value.ptr, &id.at);
  return id;
}

static void read_operands(const Walk *walk, MlirOperation op, uint32_t first, uint32_t end, Values *values) {
  values->count = 0;
  for (uint32_t i = first; i < end; i++) vec_push(values, bound(walk, api_operand(op, i)));
}

/* No verifier has checked the ops of foreign dialects, so their types are checked here. */
static bool forward(Walk *walk, MlirOperation op, MlirValue target, ValueId id) {
  Import *import = walk->import;
  MlirType declared = mlirValueGetType(target);
  if (!SAME(id, NO_VALUE) && !mlirTypeIsAOpaque(declared)) {
    const Type *type = type_at(import->ir, importer_type_id(import, id));
    TypeId refined;
    if (!importer_accepts_type(import, declared)) return refused(walk, op);
    if (type->element != importer_element(import, declared) ||
        type->is_scalar == mlirTypeIsATensor(declared) ||
        (!type->is_scalar && type->rank != mlirShapedTypeGetRank(declared)))
      return fail(walk, op, "its types do not match");
    if (!type->is_scalar && !importer_result_type(import, declared, type->dims, &refined))
      return refused(walk, op);
  }
  return importer_bind(import, target, id);
}

static bool bind_results(Walk *walk, MlirOperation op, const Values *values) {
  if (values->count < api_result_count(op)) return fail(walk, op, "its types do not match");
  for (uint32_t i = 0; i < api_result_count(op); i++)
    if (!forward(walk, op, api_result(op, i), values->at[i])) return false;
  return true;
}

static bool bind_arguments(Walk *walk, MlirOperation op, MlirBlock block, uint32_t first,
                           const Values *values) {
  if (first + values->count != api_argument_count(block)) return fail(walk, op, "its types do not match");
  for (uint32_t i = 0; i < values->count; i++)
    if (!forward(walk, op, mlirBlockGetArgument(block, first + i), values->at[i])) return false;
  return true;
}

static bool known_integer(Walk *walk, MlirOperation op, MlirValue value, int64_t *integer) {
  Scalar scalar;
  if (SAME(bound(walk, value), NO_VALUE) || !importer_known_scalar(walk->import, bound(walk, value), &scalar))
    return fail(walk, op, "its control flow depends on data, or on arguments whose values were not given");
  *integer = scalar_to_signed(scalar);
  return true;
}

static bool run_op(Walk *walk, MlirOperation op);

static bool take_step(Walk *walk, MlirOperation op) {
  return ++walk->steps <= EXECUTABLE_MAX_OPS ||
         fail(walk, op, "unrolled, the function has over a million ops");
}

static bool branch(Walk *walk, MlirOperation op, MlirBlock *block, Values *values) {
  int64_t taken = 1;
  bool is_conditional = api_is(op, "cf.cond_br");
  if (is_conditional && !known_integer(walk, op, api_operand(op, 0), &taken)) return false;
  uint32_t split = is_conditional + api_argument_count(mlirOperationGetSuccessor(op, 0));
  *block = mlirOperationGetSuccessor(op, !taken);
  read_operands(walk, op, taken ? is_conditional : split, taken ? split : api_operand_count(op), values);
  return bind_arguments(walk, op, *block, 0, values);
}

/* Gives the operands of the terminator that leaves the region. */
static bool run_region(Walk *walk, MlirOperation owner, MlirBlock block, Values *values) {
  if (walk->depth == MAX_DEPTH) return fail(walk, owner, "calls nest too deeply");
  walk->depth++;
  MlirOperation op = mlirBlockGetFirstOperation(block);
  for (; op.ptr; op = mlirOperationGetNextInBlock(op).ptr ? mlirOperationGetNextInBlock(op)
                                                          : mlirBlockGetFirstOperation(block)) {
    if (!take_step(walk, op)) return false;
    bool is_last = !mlirOperationGetNextInBlock(op).ptr;
    if (is_last && !api_is_among(op, "cf.br cf.cond_br ")) break;
    if (!(is_last ? branch(walk, op, &block, values) : run_op(walk, op))) return false;
  }
  if (!op.ptr || mlirOperationGetNumSuccessors(op))
    return fail(walk, op.ptr ? op : owner, "its control flow is not supported");
  read_operands(walk, op, 0, api_operand_count(op), values);
  walk->depth--;
  return true;
}

static bool run_call(Walk *walk, MlirOperation op, Values *values) {
  MlirOperation callee = symbols_find(walk->import->module, op, "callee");
  if (!symbols_is_function(callee) || !api_first_block(callee).ptr)
    return fail(walk, op, "the function that it calls has no body");
  read_operands(walk, op, 0, api_operand_count(op), values);
  return bind_arguments(walk, op, api_first_block(callee), 0, values) &&
         run_region(walk, op, api_first_block(callee), values);
}

static bool run_if(Walk *walk, MlirOperation op, Values *values) {
  int64_t condition = 1;
  if (api_is(op, "scf.if") && !known_integer(walk, op, api_operand(op, 0), &condition)) return false;
  MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, !condition));
  return !block.ptr || run_region(walk, op, block, values);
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

static bool run_for(Walk *walk, MlirOperation op, Values *values) {
  Range range;
  if (!known_integer(walk, op, api_operand(op, 0), &range.lower) ||
      !known_integer(walk, op, api_operand(op, 1), &range.upper) ||
      !known_integer(walk, op, api_operand(op, 2), &range.step))
    return false;
  if (range.step <= 0 || (api_attribute(op, "unsignedCmp").ptr && (range.lower < 0 || range.upper < 0)))
    return fail(walk, op, "its bounds are not supported");
  MlirBlock body = api_first_block(op);
  read_operands(walk, op, 3, api_operand_count(op), values);
  for (int64_t at = range.lower; at < range.upper; at = next_in(&range, at)) {
    bind_counter(walk, mlirBlockGetArgument(body, 0), at);
    if (!bind_arguments(walk, op, body, 1, values) || !run_region(walk, op, body, values)) return false;
  }
  return true;
}

static bool run_parallel_inserts(Walk *walk, MlirOperation loop, Values *outputs) {
  MlirBlock body = api_first_block(loop);
  api_each_op (op, api_first_block(api_last_op(body))) {
    if (!api_is(op, "tensor.parallel_insert_slice") || !mlirValueIsABlockArgument(api_operand(op, 1)))
      return fail(walk, op, "it is not an op that packsat knows");
    for (uint32_t i = 0; i < api_operand_count(op); i++)
      if (!importer_accepts_value(walk->import, api_operand(op, i))) return refused(walk, op);
    ValueId *output = &outputs->at[(size_t)mlirBlockArgumentGetArgNumber(api_operand(op, 1)) +
                                   outputs->count - api_argument_count(body)];
    importer_begin_origin(walk->import, op);
    if (!importer_add_insert(walk->import, op, *output, output)) return refused(walk, op);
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
  bool ran = bind_arguments(walk, op, body, dim, outputs) && run_region(walk, op, body, &none);
  vec_free(&none);
  return ran && run_parallel_inserts(walk, op, outputs);
}

static bool run_forall(Walk *walk, MlirOperation op, Values *values) {
  static const char *const LISTS[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
  int64_t bounds[3][IR_MAX_LOOPS];
  uint32_t next = 0, rank = 0;
  for (uint32_t list = 0; list < 3; list++) {
    rank = api_integers(op, LISTS[list], bounds[list], IR_MAX_LOOPS);
    if (rank > IR_MAX_LOOPS) return fail(walk, op, "it has too many loops");
    for (uint32_t i = 0; i < rank; i++)
      if (bounds[list][i] == API_DYNAMIC &&
          !known_integer(walk, op, api_operand(op, next++), &bounds[list][i]))
        return false;
  }
  Range ranges[IR_MAX_LOOPS] = {0};
  for (uint32_t i = 0; i < rank; i++) {
    ranges[i] = (Range){bounds[0][i], bounds[1][i], bounds[2][i]};
    if (ranges[i].step <= 0) return fail(walk, op, "its bounds are not supported");
  }
  read_operands(walk, op, next, api_operand_count(op), values);
  return run_forall_from(walk, op, ranges, 0, values);
}

static bool run_assert(Walk *walk, MlirOperation op, Values *values) {
  (void)values;
  Scalar condition;
  ValueId id = NO_VALUE;
  if (!importer_accepts_value(walk->import, api_operand(op, 0))) return refused(walk, op);
  if (importer_known_scalar(walk->import, bound(walk, api_operand(op, 0)), &condition) && condition.bits)
    return true;
  if (!importer_add_scalar_code(walk->import, op, &id)) return refused(walk, op);
  vec_push(&walk->asserts, id);
  return true;
}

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
    return refused(walk, op);
  const Op *constant = program_op(import->program, import->ir, id);
  if (constant->kind == OP_CONSTANT && !import->program->constants.at[constant->number].has_data) {
    if (!mlirAttributeIsADenseResourceElements(attribute))
      return fail(walk, op, "its data is in a form that packsat does not read");
    import->constants.at[constant->number].name = leaf_name(walk, owner, attribute);
  }
  vec_push(values, id);
  return true;
}

static bool run_constant(Walk *walk, MlirOperation op, Values *values) {
  return add_constant(walk, op, op, api_attribute(op, "value"), values);
}

static void add_weight(Walk *walk, MlirType type, const int64_t *shape, const char *name, Values *values) {
  Import *import = walk->import;
  vec_push(&import->input_names, name);
  vec_push(values, importer_add_input(import, type, shape, (Input){.is_weight = true}));
}

static bool run_allocation(Walk *walk, MlirOperation op, Values *values) {
  Import *import = walk->import;
  MlirType declared = mlirValueGetType(api_result(op, 0));
  TypeId type;
  for (uint32_t i = 0; i < api_operand_count(op); i++) {
    if (!importer_accepts_value(import, api_operand(op, i))) return refused(walk, op);
    if (mlirTypeIsATensor(mlirValueGetType(api_operand(op, i))))
      vec_push(values, bound(walk, api_operand(op, i)));
  }
  if (values->count) return true;
  if (!importer_accepts_type(import, declared) || !importer_mixed_shape(import, op, 0, &type))
    return refused(walk, op);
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
    return fail(walk, op, "its type is not that of the global's value");
  if (!initial.ptr && walk->has_initializers)
    return fail(walk, op, "an initializer computes the global's value");
  if (!importer_accepts_type(walk->import, type)) return refused(walk, op);
  if (mlirTypeIsATensor(type) && !mlirShapedTypeHasStaticShape(type))
    return fail(walk, op, "the global has neither data nor a static shape");
  add_weight(walk, type, NULL, leaf_name(walk, global->op, initial), values);
  return true;
}

/* A run is a first call: a mutable global starts from its initial value. */
static bool run_global(Walk *walk, MlirOperation op, Values *values) {
  Global global = symbols_global(walk->import->module, op);
  ValueId id = NO_VALUE;
  if (!global.op.ptr || api_result_count(op) > 1)
    return fail(walk, op, "it works on memory that is not a global");
  if (!api_result_count(op)) {
    if (api_operand_count(op)) address_set(&walk->globals, global.op.ptr, bound(walk, api_operand(op, 0)).at);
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

static bool pass_through(Walk *walk, MlirOperation op, Values *values) {
  read_operands(walk, op, 0, api_operand_count(op), values);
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
  if (mlirTypeIsAShaped(type)) return fail(walk, op, "it is not a scalar");
  vec_push(values, importer_add_scalar(import, (Scalar){importer_element(import, type), 0}));
  return true;
}

static bool run_buffer_dim(Walk *walk, MlirOperation op, Values *values) {
  MlirAttribute index = api_attribute(op, "index");
  if (api_operand_count(op) != 1 || !index.ptr || !mlirAttributeIsAInteger(index) ||
      SAME(bound(walk, api_operand(op, 0)), NO_VALUE))
    return fail(walk, op, "its buffer is not a known tensor");
  const Type *type = importer_type(walk->import, api_operand(op, 0));
  uint64_t dim = (uint64_t)mlirIntegerAttrGetValueInt(index);
  if (dim >= type->rank) return fail(walk, op, "it asks for an unknown dimension");
  vec_push(values, importer_add_size(walk->import, type->dims[dim]));
  return true;
}

static const struct {
  const char *names;
  bool (*run)(Walk *walk, MlirOperation op, Values *results);
} SPECIAL[] = {
    {"arith.constant ", run_constant},
    {"func.call util.call ", run_call},
    {"scf.if scf.execute_region ", run_if},
    {"scf.for ", run_for},
    {"scf.forall ", run_forall},
    {"cf.assert ", run_assert},
    {"ub.poison ", run_poison},
    {"bufferization.alloc_tensor ", run_allocation},
    {"ml_program.global_* util.global.load util.global.store bufferization.to_tensor ", run_global},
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
  if (!importer_import_op(import, op)) return refused(walk, op);
  if (import->assertions.count > assertions) vec_push(&walk->asserts, bound(walk, api_result(op, 0)));
  return true;
}

static bool run_op(Walk *walk, MlirOperation op) {
  size_t kind = 0;
  while (kind < COUNT_OF(SPECIAL) && !api_is_among(op, SPECIAL[kind].names)) kind++;
  Values results = {0};
  if (kind < COUNT_OF(SPECIAL)) importer_begin_origin(walk->import, op);
  bool ran = kind < COUNT_OF(SPECIAL)
                 ? SPECIAL[kind].run(walk, op, &results) && bind_results(walk, op, &results)
                 : run_plain(walk, op);
  vec_free(&results);
  return ran && (!walk->import->foreign_elements.count || fail(walk, op, "an element type is not supported"));
}

static void survey(Walk *walk) {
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

/* IREE passes a tensor as a buffer, which the function then imports. Null for a handle such as a fence. */
static MlirType argument_type(MlirValue argument) {
  if (!mlirTypeIsAOpaque(mlirValueGetType(argument))) return mlirValueGetType(argument);
  api_each_use (use, argument) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (api_is(user, "hal.tensor.import") && !mlirOpOperandGetOperandNumber(use) &&
        api_result_count(user) == 1)
      return mlirValueGetType(api_result(user, 0));
  }
  return (MlirType){NULL};
}

static bool hint_fits(const ArgumentHint *hint, MlirType type) {
  int64_t shape[IR_MAX_RANK];
  if (api_shape(type, shape) != hint->rank) return false;
  for (uint32_t i = 0; i < hint->rank; i++)
    if (hint->dims[i] < 0 || (shape[i] != API_DYNAMIC && shape[i] != hint->dims[i])) return false;
  return true;
}

static bool refuse_shape(Walk *walk, MlirOperation function, uint32_t number, const ArgumentHint *hint,
                         MlirType type) {
  Text reason = {0};
  text_printf(&reason, "argument %u is a ", number);
  mlirTypePrint(type, api_append, &reason);
  text_printf(&reason, ", but was given the shape [");
  for (uint32_t i = 0; i < hint->rank; i++)
    text_printf(&reason, "%s%lld", i ? ", " : "", (long long)hint->dims[i]);
  text_printf(&reason, "]");
  fail(walk, function, text_string(&reason));
  vec_free(&reason);
  return false;
}

static bool add_argument(Walk *walk, MlirOperation function, MlirValue argument,
                         const ExecutableOptions *options) {
  Import *import = walk->import;
  MlirType type = argument_type(argument);
  if (!type.ptr) return importer_bind(import, argument, NO_VALUE);
  uint32_t number = (uint32_t)import->program->inputs.count;
  ArgumentHint hint = number < options->hint_count ? options->hints[number] : (ArgumentHint){0};
  if (!importer_accepts_type(import, type)) return refused(walk, function);
  Element element = importer_element(import, type);
  if (element >= ELEMENT_FOREIGN) return fail(walk, function, "an element type is not supported");
  bool has_shape = hint.has_shape && mlirTypeIsATensor(type);
  if (has_shape && !hint_fits(&hint, type)) return refuse_shape(walk, function, number, &hint, type);
  ValueId id = importer_add_input(import, type, has_shape ? hint.dims : NULL,
                                  (Input){.is_weight = importer_is_weight(import, argument)});
  vec_push(&import->input_names, "");
  if (hint.has_value && !mlirTypeIsATensor(type))
    id = importer_add_scalar(import, element_is_float(element) ? scalar_from_double(element, hint.real)
                                                               : scalar_from_signed(element, hint.integer));
  return importer_bind(import, argument, id);
}

static bool run_function(Walk *walk, MlirOperation function, const ExecutableOptions *options,
                         Executable *executable) {
  Program *program = walk->import->program;
  MlirBlock body = api_first_block(function);
  for (uint32_t i = 0; i < api_argument_count(body); i++)
    if (!add_argument(walk, function, mlirBlockGetArgument(body, i), options)) return false;
  executable->argument_count = (uint32_t)program->inputs.count;
  Values results = {0};
  bool ran = run_region(walk, function, body, &results);
  vec_each (result, &results) {
    ran = ran && (!SAME(*result, NO_VALUE) || fail(walk, function, "a result is not a tensor or a number"));
    if (ran) vec_push(&program->roots, (Root){*result, 0});
  }
  executable->result_count = (uint32_t)results.count;
  vec_each (id, &walk->asserts) vec_push(&program->roots, (Root){*id, 0});
  vec_free(&results);
  return ran && (!walk->import->ir->overflowed || fail(walk, function, "its sizes are too large"));
}

static bool is_entry_point(Module *module, MlirOperation op) {
  if (!symbols_is_function(op) || !symbols_is_public(op) || !symbols_name(module, op)) return false;
  MlirAttribute type = api_attribute(op, "function_type");
  return type.ptr && mlirAttributeIsAType(type) && mlirTypeIsAFunction(mlirTypeAttrGetValue(type)) &&
         mlirFunctionTypeGetNumResults(mlirTypeAttrGetValue(type));
}

void executable_list_functions(Module *module, FunctionNames *names) {
  OperationVec functions = {0};
  symbols_list_functions(module, &functions);
  vec_each (op, &functions)
    if (is_entry_point(module, *op)) vec_push(names, symbols_name(module, *op));
  vec_free(&functions);
}

static MlirOperation find_function(Module *module, const char *name) {
  OperationVec functions = {0};
  symbols_list_functions(module, &functions);
  MlirOperation found = API_NO_OP;
  vec_each (op, &functions) {
    const char *own = symbols_name(module, *op);
    if (!found.ptr && (name ? own && !strcmp(own, name) : is_entry_point(module, *op))) found = *op;
  }
  vec_free(&functions);
  return found;
}

bool executable_import(Module *module, const ExecutableOptions *options, Ir *ir, Program *program,
                       Executable *executable, Diag *diag) {
  *executable = (Executable){0};
  MlirOperation function = find_function(module, options->function);
  if (!function.ptr && options->function)
    return diag_error(diag, module->name, "there is no function '%s' with a body", options->function);
  if (!function.ptr) return diag_error(diag, module->name, "there is no public function with results");
  Walk walk = {.import = importer_new(module, &options->import, ir, program), .diag = diag};
  walk.import->executable = true;
  survey(&walk);
  bool imported = run_function(&walk, function, options, executable);
  vec_free(&walk.asserts);
  address_free(&walk.globals);
  address_free(&walk.ordinals);
  executable->function = symbols_name(module, function);
  executable->import = imported ? walk.import : NULL;
  if (!imported) import_free(walk.import);
  return imported;
}

void executable_leaf_name(const Executable *executable, const Op *leaf, Text *out) {
  const Import *import = executable->import;
  text_printf(out, "%s",
              leaf->kind == OP_INPUT ? import->input_names.at[leaf->number]
                                     : import->constants.at[leaf->number].name);
}
