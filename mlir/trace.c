#include "mlir/trace.h"

#include "mlir/constant.h"
#include "mlir/importer.h"
#include "mlir/symbols.h"
#include <xxhash.h>

enum { MAX_CONDITION_OPS = 256 };

typedef struct {
  Trace *trace;
  Import *import;
  TraceBranches *branches;
  AddressMap dead;
  AddressMap elided; /* by type: how many constants of it have been seen */
  XXH3_state_t *hash;
} Tracer;

static void hash_text(MlirStringRef text, void *hash) { XXH3_128bits_update(hash, text.data, text.length); }
static void hash_number(Tracer *tracer, uint64_t number) {
  XXH3_128bits_update(tracer->hash, &number, sizeof number);
}

static Digest take_digest(Tracer *tracer) {
  XXH128_hash_t hash = XXH3_128bits_digest(tracer->hash);
  XXH3_128bits_reset(tracer->hash);
  return (Digest){hash.low64, hash.high64};
}

static uint64_t block_number(MlirBlock block) {
  uint64_t number = 0;
  api_each_block (other, mlirBlockGetParentOperation(block)) {
    if (mlirBlockEqual(other, block)) break;
    number++;
  }
  return number;
}

/* A detached copy prints without the names of its operands, and with the data of its resources. */
static void hash_op(Tracer *tracer, MlirOperation op) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOpPrintingFlagsSkipRegions(flags);
  MlirOperation copy = mlirOperationClone(op);
  mlirOperationPrintWithFlags(copy, flags, hash_text, tracer->hash);
  mlirOperationDestroy(copy);
  mlirOpPrintingFlagsDestroy(flags);
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); i++)
    hash_number(tracer, block_number(mlirOperationGetSuccessor(op, i)));
}

static void add_step(Tracer *tracer, TraceKind kind, MlirOperation op) {
  Trace *trace = tracer->trace;
  hash_number(tracer, trace->program.inputs.count);
  vec_push(&trace->steps,
           (TraceStep){kind, take_digest(tracer), context_source_op(tracer->import->module, op),
                       (uint32_t)trace->program.values.count, (uint32_t)trace->program.roots.count,
                       (uint32_t)tracer->import->agreements.count});
}

static bool is_dead(const Tracer *tracer, MlirOperation op) {
  uint32_t unused;
  while (op.ptr && !address_find(&tracer->dead, op.ptr, &unused)) op = mlirOperationGetParentOperation(op);
  return op.ptr;
}

static void find_dead(Tracer *tracer, MlirOperation top) {
  OperationVec ops = {0};
  api_collect(top, &ops);
  while (ops.count) {
    MlirOperation op = vec_pop(&ops);
    bool used = !api_result_count(op);
    for (uint32_t i = 0; i < api_result_count(op); i++)
      api_each_use (use, api_result(op, i)) used = used || !is_dead(tracer, mlirOpOperandGetOwner(use));
    if (!used && importer_is_pure(op)) address_set(&tracer->dead, op.ptr, true);
  }
  vec_free(&ops);
}

static void add_input(Tracer *tracer, MlirValue value) {
  Import *import = tracer->import;
  MlirType type = mlirValueGetType(value);
  if (!importer_accepts_type(import, type)) type = mlirNoneTypeGet(import->module->context);
  importer_bind(import, value, importer_add_input(import, type, NULL, (Input){0}));
}

static bool find_operand(Tracer *tracer, MlirOperation op, uint32_t position, ValueId *id) {
  if (address_find(&tracer->import->values, api_operand(op, position).ptr, &id->at)) return true;
  tracer->trace->stuck = context_source_op(tracer->import->module, op);
  return false;
}

typedef enum { NO, YES, UNKNOWN } Truth;

static Truth opposite(Truth truth) { return truth == UNKNOWN ? UNKNOWN : truth == NO ? YES : NO; }

static Truth at_most(Tracer *tracer, SizeId small, SizeId large) {
  TraceBranches *branches = tracer->branches;
  Ir *ir = tracer->import->ir;
  SizeId gap = size_sub(ir, large, small);
  if (branches->known.never_negative(branches->known.context, gap)) return YES;
  if (branches->known.never_negative(branches->known.context, size_sub(ir, size_constant(ir, -1), gap)))
    return NO;
  branches->undecided = true, branches->choice = gap;
  return UNKNOWN;
}

static Truth compare(Tracer *tracer, MlirOperation op) {
  SizeId left, right;
  int64_t predicate = api_integer(op, "predicate");
  if (predicate > CMPI_SGE || !importer_size(tracer->import, api_operand(op, 0), &left) ||
      !importer_size(tracer->import, api_operand(op, 1), &right))
    return UNKNOWN;
  Truth truth = predicate == CMPI_SGE || predicate == CMPI_SLT ? at_most(tracer, right, left)
                                                               : at_most(tracer, left, right);
  if (truth == YES && predicate <= CMPI_NE) truth = at_most(tracer, right, left);
  return predicate == CMPI_NE || predicate == CMPI_SLT || predicate == CMPI_SGT ? opposite(truth) : truth;
}

static Truth decide(Tracer *tracer, MlirValue condition, uint32_t *budget) {
  MlirOperation op = api_definition(condition);
  Scalar known;
  if (!importer_accepts_value(tracer->import, condition)) return UNKNOWN;
  if (importer_known_scalar(tracer->import, importer_value(tracer->import, condition), &known))
    return known.bits ? YES : NO;
  if (!tracer->branches || !*budget) return UNKNOWN;
  --*budget;
  if (api_is(op, "arith.cmpi")) return compare(tracer, op);
  if (!api_is_among(op, "arith.ori arith.andi ")) return UNKNOWN;
  Truth first = decide(tracer, api_operand(op, 0), budget);
  return first == (api_is(op, "arith.ori") ? NO : YES) ? decide(tracer, api_operand(op, 1), budget) : first;
}

static bool trace_op(Tracer *tracer, MlirOperation op);

static bool trace_branch(Tracer *tracer, MlirOperation choice, MlirBlock block) {
  if (!block.ptr) return true;
  MlirOperation yield = api_last_op(block);
  api_each_op (op, block)
    if (!mlirOperationEqual(op, yield) && !trace_op(tracer, op)) return false;
  for (uint32_t i = 0; i < api_result_count(choice); i++) {
    ValueId id;
    if (!find_operand(tracer, yield, i, &id)) return false;
    importer_bind(tracer->import, api_result(choice, i), id);
  }
  return true;
}

static bool trace_regions(Tracer *tracer, MlirOperation owner) {
  for (intptr_t region = 0; region < mlirOperationGetNumRegions(owner); region++) {
    for (MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(owner, region)); block.ptr;
         block = mlirBlockGetNextInRegion(block)) {
      hash_number(tracer, (uint64_t)region);
      for (uint32_t i = 0; i < api_argument_count(block); i++) {
        mlirTypePrint(mlirValueGetType(mlirBlockGetArgument(block, i)), hash_text, tracer->hash);
        hash_number(tracer, i);
        add_input(tracer, mlirBlockGetArgument(block, i));
      }
      add_step(tracer, TRACE_ENTER, owner);
      api_each_op (op, block)
        if (!trace_op(tracer, op)) return false;
      add_step(tracer, TRACE_LEAVE, owner);
    }
  }
  return true;
}

static bool trace_opaque(Tracer *tracer, MlirOperation op) {
  for (uint32_t i = 0; i < api_operand_count(op); i++) {
    Root root = {0};
    if (!find_operand(tracer, op, i, &root.value)) return false;
    vec_push(&tracer->trace->program.roots, root);
  }
  hash_op(tracer, op);
  add_step(tracer, api_result_count(op) && importer_is_pure(op) ? TRACE_PURE : TRACE_EFFECT, op);
  if (!trace_regions(tracer, op)) return false;
  for (uint32_t i = 0; i < api_result_count(op); i++) add_input(tracer, api_result(op, i));
  return true;
}

/* Elided constants are told apart by their place among those of their type. */
static uint32_t count_elided(Tracer *tracer, MlirOperation op) {
  if (!api_is(op, "arith.constant") || !constant_is_elided(api_attribute(op, "value"))) return 0;
  const void *type = mlirValueGetType(api_result(op, 0)).ptr;
  uint32_t count = 0;
  address_find(&tracer->elided, type, &count);
  address_set(&tracer->elided, type, ++count);
  return count;
}

static void name_constants(Tracer *tracer, MlirOperation op, uint32_t ordinal) {
  Trace *trace = tracer->trace;
  while (trace->names.count < trace->program.constants.count) {
    if (!trace->program.constants.at[trace->names.count].has_data) hash_op(tracer, op);
    hash_number(tracer, ordinal);
    hash_number(tracer, api_is(op, "arith.constant") ? 0 : trace->names.count + 1);
    vec_push(&trace->names, take_digest(tracer));
  }
}

/* Takes back what an op added before it was refused. */
static bool understand(Tracer *tracer, MlirOperation op) {
  Import *import = tracer->import;
  Program *program = &tracer->trace->program;
  size_t values = program->values.count, agreements = import->agreements.count,
         assertions = import->assertions.count;
  if (!importer_import_op(import, op)) {
    program->values.count = import->sizes.count = values;
    import->agreements.count = agreements;
    return false;
  }
  if (import->assertions.count > assertions) {
    vec_push(&program->roots, (Root){importer_value(import, api_result(op, 0)), 0});
    add_step(tracer, TRACE_EFFECT, op);
  }
  return true;
}

static bool is_poison_scalar(MlirOperation op) {
  return api_is(op, "ub.poison") && !mlirTypeIsAShaped(mlirValueGetType(api_result(op, 0)));
}

static bool trace_poison(Tracer *tracer, MlirOperation op) {
  Import *import = tracer->import;
  MlirValue result = api_result(op, 0);
  TypeId type = type_scalar(import->ir, importer_element(import, mlirValueGetType(result)));
  return importer_bind(import, result, importer_add(import, op_blank(OP_EMPTY, type), NULL, 0));
}

static bool trace_op(Tracer *tracer, MlirOperation op) {
  uint32_t ordinal = count_elided(tracer, op), budget = MAX_CONDITION_OPS;
  if (is_dead(tracer, op)) return true;
  if (api_is(op, "scf.if")) {
    Truth taken = decide(tracer, api_operand(op, 0), &budget);
    if (tracer->branches && tracer->branches->undecided) return false;
    if (taken != UNKNOWN)
      return trace_branch(tracer, op, mlirRegionGetFirstBlock(mlirOperationGetRegion(op, taken == NO)));
  }
  if (api_is(op, "cf.assert") && decide(tracer, api_operand(op, 0), &(uint32_t){0}) == YES) return true;
  if (is_poison_scalar(op)) return trace_poison(tracer, op);
  bool understood = understand(tracer, op);
  name_constants(tracer, op, ordinal);
  return understood || trace_opaque(tracer, op);
}

static bool is_unit(Module *module, MlirOperation op) {
  return symbols_is_function(op) && api_first_block(op).ptr && symbols_name(module, op) &&
         api_attribute(op, "function_type").ptr && !api_operand_count(op) && !api_result_count(op);
}

void trace_list_units(Module *module, TraceUnits *units) {
  api_each_op (op, api_first_block(module->top))
    if (is_unit(module, op))
      vec_push(units, (TraceUnit){symbols_name(module, op), op.ptr, symbols_is_public(op)});
  vec_push(units, (TraceUnit){"", module->top.ptr, true});
}

static bool trace_function(Tracer *tracer, MlirOperation function) {
  find_dead(tracer, function);
  mlirAttributePrint(api_attribute(function, "function_type"), hash_text, tracer->hash);
  add_step(tracer, TRACE_EFFECT, function);
  return trace_regions(tracer, function);
}

static bool trace_rest(Tracer *tracer, Module *module) {
  add_step(tracer, TRACE_ENTER, module->top);
  api_each_op (op, api_first_block(module->top)) {
    if (is_unit(module, op)) continue;
    if (!api_result_count(op)) find_dead(tracer, op);
    if (!(api_result_count(op) ? trace_opaque : trace_op)(tracer, op)) return false;
  }
  add_step(tracer, TRACE_LEAVE, module->top);
  return true;
}

bool trace_unit(Module *module, const TraceUnit *unit, TraceBranches *branches, Ir *ir, Trace *trace) {
  *trace = (Trace){0};
  Import *import = trace->import = importer_new(module, NULL, ir, &trace->program);
  import->executable = true;
  Tracer tracer = {.trace = trace, .import = import, .branches = branches, .hash = XXH3_createState()};
  XXH3_128bits_reset(tracer.hash);
  bool traced = unit->handle == module->top.ptr
                    ? trace_rest(&tracer, module)
                    : trace_function(&tracer, (MlirOperation){(void *)unit->handle});
  vec_each (size, &import->agreements) vec_push(&trace->agreements, *size);
  vec_each (type, &import->foreign_elements) {
    mlirTypePrint(*type, hash_text, tracer.hash);
    vec_push(&trace->foreign, take_digest(&tracer));
  }
  XXH3_freeState(tracer.hash);
  address_free(&tracer.dead);
  address_free(&tracer.elided);
  return traced;
}

void trace_free(Trace *trace) {
  program_free(&trace->program);
  import_free(trace->import);
  vec_free(&trace->steps);
  vec_free(&trace->agreements);
  vec_free(&trace->names);
  vec_free(&trace->foreign);
}
