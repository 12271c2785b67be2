/* Cuts a block into values, epochs and roots. */
#include "mlir/import.h"

#include "base/memory.h"
#include "ir/corner.h"
#include "mlir/importer.h"
#include "mlir/symbols.h"

static bool import_constant(Import *import, MlirOperation op) {
  MlirValue result = api_result(op, 0);
  ValueId id = NO_VALUE;
  return importer_add_constant(import, api_attribute(op, "value"), mlirValueGetType(result), result, &id) &&
         importer_bind(import, result, id);
}

typedef struct {
  const char *names;
  bool (*import)(Import *import, MlirOperation op);
  bool keeps_attributes; /* it can be written back as the same op, so unknown attributes only pin it */
} Kind;

static const Kind KINDS[] = {
    {"tensor.empty ", import_empty, false},
    {"arith.constant ", import_constant, false},
    {"linalg.pack ", import_pack, true},
    {"linalg.unpack ", import_unpack, true},
    {"linalg.softmax ", import_softmax, true},
    {"linalg.* ", import_linalg, true},
    {"tensor.collapse_shape ", import_collapse, true},
    {"tensor.expand_shape ", import_expand, true},
    {"tensor.extract_slice ", import_extract_slice, true},
    {"tensor.insert_slice ", import_insert_slice, true},
    {"tensor.pad ", import_pad, true},
    {"tensor.concat ", import_concat, true},
    {"tensor.cast ", import_cast, false},
    {"tensor.reshape ", import_reshape, false},
    {"tensor.splat ", import_splat, false},
    {"tensor.generate ", import_generate, false},
    {"tensor.from_elements ", import_from_elements, false},
    {"tensor.insert ", import_insert, false},
    {"arith.* math.* tensor.bitcast ", import_arithmetic, true},
    {"tensor.dim tensor.rank tensor.extract affine.apply affine.min affine.max ", import_scalar, false},
};

static const Kind *kind_of(Module *module, MlirOperation op) {
  uint32_t number = 0;
  if (!address_find(&module->kinds, mlirOperationGetName(op).ptr, &number)) {
    while (number < COUNT_OF(KINDS) && !api_is_among(op, KINDS[number].names)) number++;
    address_set(&module->kinds, mlirOperationGetName(op).ptr, number);
  }
  return number < COUNT_OF(KINDS) ? &KINDS[number] : NULL;
}

static bool has_own_attributes(MlirOperation op) {
  return api_has_unknown_attributes(op) || api_attribute(op, "nofold").ptr ||
         api_attribute(op, "library_call").ptr || api_attribute(op, "doc").ptr;
}

static bool accepts_types(Import *import, MlirOperation op) {
  for (uint32_t i = 0; i < api_operand_count(op); i++)
    if (!importer_accepts_value(import, api_operand(op, i))) return false;
  for (uint32_t i = 0; i < api_result_count(op); i++)
    if (!importer_accepts_type(import, mlirValueGetType(api_result(op, i)))) return false;
  return true;
}

static void pin_results(Import *import, MlirOperation op) {
  for (uint32_t i = 0; i < api_result_count(op); i++)
    program_value(import->program, importer_value(import, api_result(op, i)))->pinned = true;
}

bool importer_import_op(Import *import, MlirOperation op) {
  const Kind *kind = kind_of(import->module, op);
  if (!kind) return importer_refuse(import, "it is not an op that packsat knows");
  if (!accepts_types(import, op)) return false;
  if (!api_result_count(op)) return importer_refuse(import, "it has no results");
  bool pinned = !import->executable && has_own_attributes(op);
  if (pinned && !(kind->keeps_attributes && api_touches_tensors(op)))
    return importer_refuse(import, "it has unknown attributes");
  importer_begin_origin(import, op);
  if (!kind->import(import, op) || import->ir->overflowed) {
    if (import->ir->overflowed) importer_refuse(import, "its sizes are too large or too intricate");
    import->ir->overflowed = false;
    return false;
  }
  if (pinned) pin_results(import, op);
  return true;
}

static void end_epoch(Import *import, MlirOperation op, bool is_barrier) {
  vec_push(&import->boundaries, op);
  import->epoch++;
  if (is_barrier) vec_push(&import->program->barriers, import->epoch);
}

static void add_root(Import *import, MlirValue value, Root root) {
  vec_push(&import->roots, value);
  vec_push(&import->exposed_corners, value.ptr && api_has_dynamic_rows(mlirValueGetType(value)) &&
                                         corner_holds(import->ir, import->program, root.value, false));
  vec_push(&import->program->roots, root);
}

/* A generic that asserts has an effect, so it stays and ends an epoch, though it is understood. */
static void keep_asserts(Import *import, MlirOperation op) {
  ValueId id = importer_value(import, api_result(op, 0));
  const Op *imported = program_op(import->program, import->ir, id);
  if (program_value(import->program, id)->origin != import->origin || imported->kind != OP_GENERIC ||
      !body_has(body_at(import->ir, imported->generic.body), SCALAR_ASSERT))
    return;
  pin_results(import, op);
  add_root(import, API_NO_VALUE, (Root){id, import->epoch});
  end_epoch(import, op, true);
}

static bool is_plumbing(Import *import, MlirOperation op) {
  return !mlirOperationGetNextInBlock(op).ptr || symbols_is_call(op) ||
         symbols_global(import->module, op).op.ptr ||
         api_is_among(op, "scf.* cf.* affine.for affine.if hal.tensor.* bufferization.alloc_tensor ");
}

/* IREE asks a buffer for its sizes, then imports it as a tensor with those. From there on they are the
 * tensor's. */
static void tie_buffer_sizes(Import *import, MlirOperation op) {
  if (!api_is(op, "hal.tensor.import") || api_result_count(op) != 1) return;
  MlirType declared = mlirValueGetType(api_result(op, 0));
  if (!mlirTypeIsATensor(declared) || !importer_accepts_type(import, declared)) return;
  const Type *type = importer_type(import, api_result(op, 0));
  for (uint32_t dim = 0, next = 1; dim < type->rank && next < api_operand_count(op); dim++) {
    if (!mlirShapedTypeIsDynamicDim(declared, dim)) continue;
    MlirValue size = api_operand(op, next++);
    if (api_is(api_definition(size), "hal.buffer_view.dim") && mlirTypeIsAIndex(mlirValueGetType(size)))
      importer_bind(import, size, importer_add_size(import, type->dims[dim]));
  }
}

static void leave_opaque(Import *import, MlirOperation op) {
  if (api_touches_tensors(op) && !is_plumbing(import, op))
    vec_push(&import->summary.opaque, (OpaqueOp){context_source_op(import->module, op), import->refusal});
  end_epoch(import, op, !importer_is_pure(op));
  address_set(&import->input_epochs, op.ptr, import->epoch);
  /* An op refused late may have bound its results already. */
  for (uint32_t i = 0, id = 0; i < api_result_count(op); i++)
    if (address_find(&import->values, api_result(op, i).ptr, &id))
      importer_bind(import, api_result(op, i), NO_VALUE);
  tie_buffer_sizes(import, op);
}

/* The first epoch that ends in an opaque user, or IR_NONE. A user in another block waits for the last. */
static uint32_t deadline(const Import *import, MlirValue value) {
  uint32_t first = IR_NONE;
  api_each_use (use, value) {
    MlirOperation user = api_ancestor(mlirOpOperandGetOwner(use), import->block);
    uint32_t following = import->epoch;
    if (user.ptr && !address_find(&import->input_epochs, user.ptr, &following)) continue;
    if (following - 1 < first) first = following - 1;
  }
  return first;
}

static void add_roots(Import *import, MlirOperation op) {
  for (uint32_t i = 0; i < api_result_count(op); i++) {
    MlirValue result = api_result(op, i);
    uint32_t epoch = deadline(import, result);
    if (epoch != IR_NONE) add_root(import, result, (Root){importer_value(import, result), epoch});
  }
}

Import *import_block(Module *module, const ModuleBlock *block, const ImportOptions *options, Ir *ir,
                     Program *program) {
  Import *import = importer_new(module, options, ir, program);
  import->block = (MlirBlock){(void *)block->handle};
  api_each_op (op, import->block) {
    if (!importer_import_op(import, op)) {
      leave_opaque(import, op);
      continue;
    }
    vec_push(&import->understood, op);
    import->summary.understood += api_touches_tensors(op);
    keep_asserts(import, op);
  }
  vec_each (op, &import->understood) add_roots(import, *op);
  return import;
}

/* In a graph region, or in unreachable code, a value may be used before it is defined. */
static bool defines_before_use(MlirBlock block) {
  MlirOperation parent = mlirBlockGetParentOperation(block);
  if (api_is(parent, "func.func") && mlirBlockEqual(api_first_block(parent), block)) return true;
  api_each_op (op, block)
    for (uint32_t i = 0; i < api_result_count(op); i++)
      api_each_use (use, api_result(op, i)) {
        MlirOperation user = api_ancestor(mlirOpOperandGetOwner(use), block);
        if (user.ptr && !mlirOperationIsBeforeInBlock(op, user)) return false;
      }
  return true;
}

static bool holds_tensor_code(MlirBlock block) {
  api_each_op (op, block)
    if (mlirOperationGetNextInBlock(op).ptr && api_touches_tensors(op)) return true;
  return false;
}

static void list_blocks(Module *module, MlirOperation parent, const char *function, ModuleBlocks *blocks) {
  if (!api_first_block(parent).ptr || api_is_among(parent, "linalg.* tensor.* scf.forall.in_parallel "))
    return;
  if (symbols_name(module, parent)) function = symbols_name(module, parent);
  api_each_block (block, parent) {
    if (!defines_before_use(block)) continue;
    if (holds_tensor_code(block))
      vec_push(blocks, (ModuleBlock){block.ptr, function, symbols_is_function(parent)});
    api_each_op (op, block) list_blocks(module, op, function, blocks);
  }
}

void import_list_blocks(Module *module, ModuleBlocks *blocks) {
  list_blocks(module, module->top, "", blocks);
}

SourceOp import_origin(const Import *import, uint32_t origin) {
  if (origin == IR_NONE) return (SourceOp){.op_name = "", .file = import->module->name};
  SourceOp source = context_position(import->module, import->origins.at[origin].location);
  source.op_name = context_string(import->module, mlirIdentifierStr(import->origins.at[origin].name));
  return source;
}

const ImportSummary *import_summary(const Import *import) { return &import->summary; }

const char *import_assert_message(const Import *import, uint64_t bits, SourceOp *where) {
  const Assertion *assertion = &import->assertions.at[bits];
  *where = context_position(import->module, assertion->location);
  where->op_name = "cf.assert";
  return context_string(import->module, mlirStringAttrGetValue(assertion->message));
}

uint32_t import_input_argument(const Import *import, uint32_t input) {
  MlirValue value = import->inputs.at[input];
  if (api_is(api_definition(value), "hal.tensor.import")) value = api_operand(api_definition(value), 0);
  if (!mlirValueIsABlockArgument(value)) return IR_NONE;
  MlirOperation owner = mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value));
  return api_attribute(owner, "function_type").ptr ? (uint32_t)mlirBlockArgumentGetArgNumber(value) : IR_NONE;
}
