/* Writes a program's values between the opaque ops of a block, then removes the ops that they replace. */
#include "mlir/export.h"

#include "base/memory.h"
#include "ir/corner.h"
#include "mlir/constant.h"
#include "mlir/exporter.h"

/* A resource that takes a program's data is entered among the import's constants, to stay readable. */
static MlirValue write_folded(Exporter *exporter, const Op *op) {
  Import *import = exporter->import;
  Constant *constant = &exporter->program->constants.at[op->number];
  bool may_take = exporter->program->context == import && op->number >= exporter->program->shared_constants;
  MlirAttribute attribute =
      constant_tensor(exporter_type(exporter, op->type), type_at(exporter->ir, op->type)->element,
                      constant->folded, may_take);
  MlirValue value = exporter_constant(exporter, attribute);
  if (!mlirAttributeIsADenseResourceElements(attribute)) return value;
  import->module->lacks_resources = false;
  while (import->constants.count <= op->number) vec_push(&import->constants, (ConstantSource){0});
  import->constants.at[op->number] = (ConstantSource){attribute,
                                                      value,
                                                      type_at(exporter->ir, op->type)->element,
                                                      (size_t)type_bytes(exporter->ir, op->type, NULL),
                                                      constant->folded,
                                                      NULL};
  constant->folded = NULL;
  return value;
}

static MlirValue write_constant(Exporter *exporter, const Op *op) {
  if (exporter->program->constants.at[op->number].folded) return write_folded(exporter, op);
  return exporter_reuse(exporter, exporter->import->constants.at[op->number].value);
}

static MlirValue write_splat(Exporter *exporter, const Op *op) {
  if (size_is(exporter->ir, type_element_count(exporter->ir, op->type), 0))
    return exporter_empty(exporter, op->type);
  Scalar scalar = {type_at(exporter->ir, op->type)->element, op->bits};
  return exporter_constant(exporter, constant_uniform(exporter_type(exporter, op->type), scalar));
}

static MlirValue write_op(Exporter *exporter, const Op *op, const MlirValue *operands) {
  switch (op->kind) {
  case OP_INPUT: return exporter->import->inputs.at[op->number];
  case OP_CONSTANT: return write_constant(exporter, op);
  case OP_SPLAT: return write_splat(exporter, op);
  case OP_SIZE: return exporter_size(exporter, op->size);
  case OP_EMPTY: return exporter_empty(exporter, op->type);
  case OP_CAST: return exporter_refine(exporter, operands[0], op->type);
  case OP_FILL: return export_fill(exporter, op, operands);
  case OP_PACK: return export_pack(exporter, op, operands);
  case OP_UNPACK: return export_unpack(exporter, op, operands);
  case OP_RESHAPE: return export_reshape(exporter, op, operands);
  case OP_SLICE: return export_slice(exporter, op, operands);
  case OP_INSERT: return export_insert(exporter, op, operands);
  case OP_PAD: return export_pad(exporter, op, operands);
  case OP_CONCAT: return export_concat(exporter, op, operands);
  case OP_SOFTMAX: return export_softmax(exporter, op, operands);
  default: return export_generic(exporter, op, operands);
  }
}

static void copy_unknown_attributes(MlirOperation from, MlirOperation to) {
  for (intptr_t i = 0; i < mlirOperationGetNumDiscardableAttributes(from); i++) {
    MlirNamedAttribute named = mlirOperationGetDiscardableAttribute(from, i);
    if (!mlirStringRefEqual(mlirIdentifierStr(named.name), api_string("linalg.memoized_indexing_maps")))
      mlirOperationSetDiscardableAttributeByName(to, mlirIdentifierStr(named.name), named.attribute);
  }
}

MlirValue exporter_value(Exporter *exporter, ValueId id) {
  if (exporter->values[id.at].ptr) return exporter->values[id.at];
  const Value *value = program_value(exporter->program, id);
  const Op *op = op_at(exporter->ir, value->op);
  Subject outer = exporter->subject, subject = {.id = id, .location = outer.location};
  if (value->origin < exporter->import->origins.count) {
    subject.origin = &exporter->import->origins.at[value->origin];
    subject.location = exporter->subject.location = subject.origin->location;
    subject.pinned = value->pinned;
  }
  MlirValue operands[IR_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < op->operand_count; i++)
    operands[i] = exporter_refine(
        exporter, exporter_value(exporter, program_operand(exporter->program, id, i)), op->operands[i]);
  if (!SAME(value->destination, NO_VALUE)) subject.destination = exporter_value(exporter, value->destination);
  exporter->subject = subject;
  MlirValue result = exporter->values[id.at] = write_op(exporter, op, operands);
  if (subject.pinned) copy_unknown_attributes(subject.origin->op, api_definition(result));
  exporter->subject = outer;
  return result;
}

/* A value or a root, to be written in its epoch. */
typedef struct {
  uint32_t epoch, is_root, number;
} Task;
typedef Vec(Task) Tasks;

static int compare_tasks(const void *left, const void *right) {
  const Task *a = left, *b = right;
  if (a->epoch != b->epoch) return a->epoch < b->epoch ? -1 : 1;
  if (a->is_root != b->is_root) return a->is_root ? 1 : -1;
  return a->number < b->number ? -1 : a->number > b->number;
}

/* Values without operands wait for their first use. Those that no root needs are left out. */
static Tasks schedule(const Exporter *exporter) {
  const Program *program = exporter->program;
  Tasks tasks = {0};
  bool *needed = NEW(bool, program->values.count);
  for (uint32_t i = 0; i < program->roots.count; i++) {
    needed[program->roots.at[i].value.at] = true;
    vec_push(&tasks, (Task){program->roots.at[i].epoch, true, i});
  }
  for (ValueId id = {(uint32_t)program->values.count}; id.at--;) {
    const Value *value = program_value(program, id);
    const Op *op = op_at(exporter->ir, value->op);
    if (!needed[id.at]) continue;
    for (uint32_t i = 0; i < op->operand_count; i++) needed[program_operand(program, id, i).at] = true;
    if (!SAME(value->destination, NO_VALUE)) needed[value->destination.at] = true;
    if (op->operand_count || op->kind == OP_GENERIC) vec_push(&tasks, (Task){value->epoch, false, id.at});
  }
  if (tasks.count) qsort(tasks.at, tasks.count, sizeof *tasks.at, compare_tasks);
  free(needed);
  return tasks;
}

static Exporter begin(Import *import, const Program *program, const ExportOptions *options) {
  static const char *const DIALECTS[] = {"affine", "arith", "cf", "func", "linalg", "math", "tensor"};
  MlirContext context = import->module->context;
  for (size_t i = 0; i < COUNT_OF(DIALECTS); i++)
    mlirContextGetOrLoadDialect(context, api_string(DIALECTS[i]));
  return (Exporter){.import = import,
                    .ir = import->ir,
                    .program = program,
                    .options = options ? *options : (ExportOptions){0},
                    .context = context,
                    .subject = {.location = mlirLocationUnknownGet(context)},
                    .values = NEW(MlirValue, program->values.count)};
}

/* An elided constant stays even if unused: its place among its like is all that identifies it. */
static void remove_if_unused(MlirOperation op) {
  if (api_has_used_result(op)) return;
  if (!api_is(op, "arith.constant") || !constant_is_elided(api_attribute(op, "value")))
    mlirOperationDestroy(op);
}

static void end(Exporter *exporter) {
  while (exporter->helpers.count) remove_if_unused(vec_pop(&exporter->helpers));
  free(exporter->values);
  intern_free(&exporter->memo_keys);
  vec_free(&exporter->memo);
  vec_free(&exporter->helpers);
  address_free(&exporter->named_origins);
}

static bool newly_exposes_corner(const Exporter *exporter, uint32_t root, MlirType type) {
  return api_has_dynamic_rows(type) && !exporter->import->exposed_corners.at[root] &&
         corner_holds(exporter->ir, exporter->program, exporter->program->roots.at[root].value,
                      exporter->options.lower_packs);
}

/* Gives each root's new value, in the type of its old one where there is one. */
static MlirValue *write_program(Exporter *exporter) {
  const Import *import = exporter->import;
  MlirValue *roots = NEW(MlirValue, exporter->program->roots.count);
  Tasks tasks = schedule(exporter);
  vec_each (task, &tasks) {
    size_t count = import->boundaries.count;
    if (count) exporter->before = import->boundaries.at[task->epoch < count ? task->epoch : count - 1];
    if (!task->is_root) {
      exporter_value(exporter, (ValueId){task->number});
      continue;
    }
    MlirValue old = task->number < import->roots.count ? import->roots.at[task->number] : API_NO_VALUE;
    if (old.ptr && api_is(api_definition(old), "arith.constant")) continue;
    ValueId id = exporter->program->roots.at[task->number].value;
    if (old.ptr) exporter->subject.location = mlirValueGetLocation(old);
    TypeId own = program_op(exporter->program, exporter->ir, id)->type;
    MlirType type = old.ptr ? mlirValueGetType(old) : exporter_type(exporter, own);
    MlirValue value = exporter_value(exporter, id);
    if (old.ptr && newly_exposes_corner(exporter, task->number, type))
      value = export_copy(exporter, own, value);
    roots[task->number] = exporter_cast(exporter, value, type);
  }
  vec_free(&tasks);
  return roots;
}

static void offer_constants(Exporter *exporter, const OperationVec *ops) {
  vec_each (op, ops) {
    if (!api_is(*op, "arith.constant")) continue;
    MlirAttribute attribute = api_attribute(*op, "value");
    MlirValue *slot = exporter_memo(exporter, &attribute, sizeof attribute);
    if (!slot->ptr) *slot = api_result(*op, 0);
  }
}

void export_block(Import *import, const Program *program, const ExportOptions *options) {
  Exporter exporter = begin(import, program, options);
  offer_constants(&exporter, &import->captured);
  offer_constants(&exporter, &import->understood);
  exporter_index_named_origins(&exporter);
  MlirValue *roots = write_program(&exporter);
  for (size_t i = 0; i < import->roots.count; i++)
    if (import->roots.at[i].ptr && roots[i].ptr) mlirValueReplaceAllUsesOfWith(import->roots.at[i], roots[i]);
  free(roots);
  /* Old ops may now use new helpers, and new helpers old constants. */
  for (size_t i = import->understood.count; i--;)
    if (!api_is(import->understood.at[i], "arith.constant")) {
      remove_if_unused(import->understood.at[i]);
      import->understood.at[i] = API_NO_OP;
    }
  end(&exporter);
  vec_each (op, &import->understood)
    if (op->ptr) remove_if_unused(*op);
  vec_each (op, &import->captured) remove_if_unused(*op);
}

static void add_function(Exporter *exporter, const char *name, const MlirValue *results) {
  Import *import = exporter->import;
  size_t input_count = import->inputs.count, result_count = exporter->program->roots.count;
  MlirType *types = NEW(MlirType, input_count + result_count);
  Build terminator = build_begin(exporter, "func.return");
  for (size_t i = 0; i < input_count; i++) types[i] = mlirValueGetType(import->inputs.at[i]);
  for (size_t i = 0; i < result_count; i++) {
    types[input_count + i] = mlirValueGetType(results[i]);
    build_operand(&terminator, results[i]);
  }
  build_finish_in(&terminator, (MlirType){NULL}, import->block);
  Build function = build_begin(exporter, "func.func");
  build_attribute(&function, "sym_name", mlirStringAttrGet(exporter->context, api_string(name)));
  build_attribute(&function, "function_type",
                  mlirTypeAttrGet(mlirFunctionTypeGet(exporter->context, (intptr_t)input_count, types,
                                                      (intptr_t)result_count, types + input_count)));
  build_region(&function, import->block);
  build_finish_in(&function, (MlirType){NULL}, api_first_block(import->module->top));
  free(types);
}

Module *export_module(Ir *ir, const Program *program, const char *function, const ExportOptions *options) {
  Module *module = context_new_module("<generated>");
  MlirLocation nowhere = mlirLocationUnknownGet(module->context);
  module->top = mlirModuleGetOperation(mlirModuleCreateEmpty(nowhere));
  Import *import = importer_new(module, NULL, ir, &(Program){0});
  import->block = mlirBlockCreate(0, NULL, NULL);
  Exporter exporter = begin(import, program, options);
  vec_each (input, &program->inputs)
    vec_push(&import->inputs,
             mlirBlockAddArgument(import->block, exporter_type(&exporter, input->type), nowhere));
  MlirValue *results = write_program(&exporter);
  add_function(&exporter, function, results);
  free(results);
  end(&exporter);
  import_free(import);
  return module;
}
