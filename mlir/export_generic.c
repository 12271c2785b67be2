/* Generics, as linalg ops, elementwise ops on tensors, or scalar code. */
#include "mlir/exporter.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <string.h>

enum { MAX_LISTED = IR_MAX_OPERANDS + IR_MAX_OUTPUTS + IR_MAX_LOOPS };

/* A linalg op under construction. The operands that it does not list, its region captures. */
typedef struct {
  Exporter *exporter;
  const Op *op;
  SizeId extents[IR_MAX_LOOPS];
  uint32_t count, input_count;
  MlirValue listed[MAX_LISTED];
  MapId maps[MAX_LISTED];
  uint32_t sources[MAX_LISTED]; /* the operand of `op` that each stands for, or IR_NONE */
} Structured;

static bool is_init(const Generic *generic, uint32_t operand) {
  for (uint32_t i = 0; i < generic->output_count; i++)
    if (generic->outputs[i].init == operand) return true;
  return false;
}

/* Returns a bit for each loop that the map follows plainly, and so bounds. */
static uint32_t refine_extents(Structured *structured, TypeId type, MapId id) {
  const Ir *ir = structured->exporter->ir;
  const Map *map = map_at(ir, id);
  uint32_t bound = 0;
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    uint32_t loop = access_loop(&map->at[dim]);
    if (loop == IR_NONE) continue;
    SizeId size = type_at(ir, type)->dims[dim];
    if (!size_is_static(ir, structured->extents[loop]) && size_is_static(ir, size))
      structured->extents[loop] = size;
    bound |= 1U << loop;
  }
  return bound;
}

/* Some named ops want dimensions that share a loop to be equally static. */
static Type wanted_type(const Structured *structured, TypeId id, MapId map_id) {
  Type type = *type_at(structured->exporter->ir, id);
  const Map *map = map_at(structured->exporter->ir, map_id);
  for (uint32_t dim = 0; dim < map->rank; dim++)
    if (access_loop(&map->at[dim]) != IR_NONE)
      type.dims[dim] = structured->extents[access_loop(&map->at[dim])];
  return type;
}

static void list(Structured *structured, MlirValue value, MapId map, uint32_t source) {
  structured->listed[structured->count] = value;
  structured->maps[structured->count] = map;
  structured->sources[structured->count++] = source;
}

static void list_operand(Structured *structured, const MlirValue *operands, uint32_t i) {
  MapId map = structured->op->generic.maps[i];
  Type type = wanted_type(structured, structured->op->operands[i], map);
  list(structured,
       type.is_scalar
           ? operands[i]
           : exporter_fit(structured->exporter, operands[i], structured->op->operands[i], type.dims),
       map, i);
}

static void list_inputs(Structured *structured, const MlirValue *operands, const Spelling *spelling) {
  Exporter *exporter = structured->exporter;
  const Op *op = structured->op;
  const Generic *generic = &op->generic;
  uint32_t bound = 0, read = body_sources(body_at(exporter->ir, generic->body), SCALAR_OPERAND);
  memcpy(structured->extents, generic->extents, sizeof generic->extents);
  for (uint32_t i = 0; i < generic->output_count; i++)
    bound |= refine_extents(structured, generic->outputs[i].type, generic->outputs[i].map);
  for (uint32_t i = 0; i < op->operand_count; i++)
    bound |= refine_extents(structured, op->operands[i], generic->maps[i]);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Type *type = type_at(exporter->ir, op->operands[i]);
    bool is_indexed = map_at(exporter->ir, generic->maps[i])->rank || (!type->is_scalar && read >> i & 1);
    if (spelling->name ? i < spelling->input_count : is_indexed && !is_init(generic, i))
      list_operand(structured, operands, i);
  }
  /* MLIR takes every loop's size from an operand, so a loop that has none gets one that is never read. */
  for (uint32_t loop = 0; loop < generic->loop_count; loop++) {
    if (bound >> loop & 1) continue;
    TypeId ruler = type_tensor(exporter->ir, ELEMENT_I8, 1, &structured->extents[loop]);
    list(structured, exporter_empty(exporter, ruler), map_of_loops(exporter->ir, 1, &loop), IR_NONE);
  }
  structured->input_count = structured->count;
}

static bool same_operands(const Program *program, ValueId a, ValueId b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (!SAME(program_operand(program, a, i), program_operand(program, b, i))) return false;
  return true;
}

/* Each output of a pinned generic has its destination in a value of its own. */
static MlirValue sibling_destination(Exporter *exporter, const Op *op, uint32_t output) {
  const Program *program = exporter->program;
  if (output == op->generic.selected || !exporter->subject.destination.ptr)
    return exporter->subject.destination;
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    const Value *value = program_value(program, id);
    const Op *other = op_at(exporter->ir, value->op);
    if (value->origin == program_value(program, exporter->subject.id)->origin &&
        !SAME(value->destination, NO_VALUE) && other->kind == OP_GENERIC &&
        other->generic.selected == output && other->operand_count == op->operand_count &&
        same_operands(program, id, exporter->subject.id, op->operand_count))
      return exporter_value(exporter, value->destination);
  }
  return API_NO_VALUE;
}

static void list_outputs(Structured *structured, const MlirValue *operands) {
  Exporter *exporter = structured->exporter;
  const Generic *generic = &structured->op->generic;
  for (uint32_t i = 0; i < generic->output_count; i++) {
    const Output *output = &generic->outputs[i];
    if (output->init != IR_NONE) {
      list_operand(structured, operands, output->init);
      continue;
    }
    Type wanted = wanted_type(structured, output->type, output->map);
    TypeId type = type_tensor(exporter->ir, wanted.element, wanted.rank, wanted.dims);
    MlirValue destination = sibling_destination(exporter, structured->op, i);
    list(structured,
         destination.ptr ? exporter_cast(exporter, destination, exporter_type(exporter, type))
                         : exporter_empty(exporter, type),
         output->map, IR_NONE);
  }
}

static MlirAttribute map_attribute(const Exporter *exporter, MapId id, uint32_t loop_count) {
  MlirContext context = exporter->context;
  const Map *map = map_at(exporter->ir, id);
  MlirAffineExpr results[IR_MAX_RANK];
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    const Access *access = &map->at[dim];
    results[dim] = mlirAffineConstantExprGet(context, access->offset);
    for (uint32_t i = 0; i < access->term_count; i++) {
      MlirAffineExpr term = mlirAffineMulExprGet(mlirAffineDimExprGet(context, access->terms[i].loop),
                                                 mlirAffineConstantExprGet(context, access->terms[i].stride));
      results[dim] = mlirAffineAddExprGet(results[dim], term);
    }
  }
  return mlirAffineMapAttrGet(mlirAffineMapGet(context, loop_count, 0, map->rank, results));
}

static void add_maps(Build *build, const Structured *structured) {
  MlirAttribute maps[MAX_LISTED];
  for (uint32_t i = 0; i < structured->count; i++)
    maps[i] = map_attribute(build->exporter, structured->maps[i], structured->op->generic.loop_count);
  build_attribute(build, "indexing_maps",
                  mlirArrayAttrGet(build->exporter->context, structured->count, maps));
}

static void add_iterator_types(Build *build, const Generic *generic) {
  Exporter *exporter = build->exporter;
  MlirAttribute types[IR_MAX_LOOPS];
  for (uint32_t i = 0; i < generic->loop_count; i++)
    types[i] = context_iterator_type(exporter->import->module, generic->reductions >> i & 1);
  build_attribute(build, "iterator_types", mlirArrayAttrGet(exporter->context, generic->loop_count, types));
}

static void add_inherent_attributes(Build *build, MlirOperation like) {
  for (intptr_t i = 0, count = mlirOperationGetNumAttributes(like); i < count; i++) {
    MlirNamedAttribute named = mlirOperationGetAttribute(like, i);
    if (!mlirOperationGetDiscardableAttributeByName(like, mlirIdentifierStr(named.name)).ptr)
      mlirOperationStateAddAttributes(&build->state, 1, &named);
  }
}

static MlirBlock write_region(const Structured *structured, const MlirValue *operands, bool holds_constants) {
  Exporter *exporter = structured->exporter;
  const Generic *generic = &structured->op->generic;
  MlirValue elements[IR_MAX_OPERANDS], yields[IR_MAX_OUTPUTS];
  memcpy(elements, operands, structured->op->operand_count * sizeof *operands);
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  for (uint32_t i = 0; i < structured->count; i++) {
    MlirType type = mlirValueGetType(structured->listed[i]);
    MlirValue argument =
        mlirBlockAddArgument(block, mlirTypeIsATensor(type) ? mlirShapedTypeGetElementType(type) : type,
                             exporter->subject.location);
    if (structured->sources[i] != IR_NONE) elements[structured->sources[i]] = argument;
  }
  exporter_write_body(exporter, body_at(exporter->ir, generic->body),
                      &(BodySite){block, holds_constants, operands, elements}, yields);
  Build yield = build_begin(exporter, "linalg.yield");
  for (uint32_t i = 0; i < generic->output_count; i++) build_operand(&yield, yields[i]);
  build_finish_in(&yield, (MlirType){NULL}, block);
  return block;
}

static MlirValue write_elementwise(const Structured *structured, Build *build) {
  const Output *output = &structured->op->generic.outputs[0];
  Type type = wanted_type(structured, output->type, output->map);
  for (uint32_t i = 0; i < structured->count; i++) build_operand(build, structured->listed[i]);
  return build_finish(build, exporter_type(build->exporter, type_tensor(build->exporter->ir, type.element,
                                                                        type.rank, type.dims)));
}

/* Returns the first result. */
static MlirValue write_structured(Exporter *exporter, const Op *op, const MlirValue *operands) {
  Spelling spelling = exporter_spelling(exporter, op);
  Structured structured = {.exporter = exporter, .op = op};
  list_inputs(&structured, operands, &spelling);
  Build build = build_begin(exporter, spelling.name ? spelling.name : "linalg.generic");
  if (spelling.like.ptr) add_inherent_attributes(&build, spelling.like);
  if (spelling.like.ptr && !api_has_prefix(spelling.like, "linalg."))
    return write_elementwise(&structured, &build);
  list_outputs(&structured, operands);
  for (uint32_t i = 0; i < structured.count; i++) {
    MlirType type = mlirValueGetType(structured.listed[i]);
    build_operand(&build, structured.listed[i]);
    if (i >= structured.input_count) mlirOperationStateAddResults(&build.state, 1, &type);
  }
  if (!spelling.like.ptr)
    build_segments(&build, (int32_t[]){(int32_t)structured.input_count, (int32_t)op->generic.output_count},
                   2);
  if (!spelling.name || spelling.states_maps) add_maps(&build, &structured);
  if (spelling.strides.ptr) {
    build_attribute(&build, "strides", spelling.strides);
    build_attribute(&build, "dilations", spelling.dilations);
  }
  if (!spelling.name) add_iterator_types(&build, &op->generic);
  build_region(
      &build, write_region(&structured, operands, spelling.name && !api_is(spelling.like, "linalg.generic")));
  return build_finish(&build, (MlirType){NULL});
}

/* Without loops, a map names one element. */
static MlirValue only_element(Exporter *exporter, MlirValue tensor, const Map *map) {
  Build build = build_begin(exporter, "tensor.extract");
  build_operand(&build, tensor);
  for (uint32_t i = 0; i < map->rank; i++)
    build_operand(&build, exporter_scalar(exporter, scalar_from_signed(ELEMENT_INDEX, map->at[i].offset)));
  return build_finish(&build, mlirShapedTypeGetElementType(mlirValueGetType(tensor)));
}

static MlirValue write_scalar_code(Exporter *exporter, const Op *op, const MlirValue *operands) {
  const Body *body = body_at(exporter->ir, op->generic.body);
  MlirValue elements[IR_MAX_OPERANDS], yields[IR_MAX_OUTPUTS];
  uint32_t read = body_sources(body, SCALAR_OPERAND);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    bool extracts = read >> i & 1 && !type_at(exporter->ir, op->operands[i])->is_scalar;
    elements[i] = extracts ? only_element(exporter, operands[i], map_at(exporter->ir, op->generic.maps[i]))
                           : operands[i];
  }
  exporter_write_body(exporter, body, &(BodySite){.operands = operands, .elements = elements}, yields);
  return yields[op->generic.selected];
}

MlirValue export_generic(Exporter *exporter, const Op *op, const MlirValue *operands) {
  if (type_at(exporter->ir, op->type)->is_scalar) return write_scalar_code(exporter, op, operands);
  if (op->generic.output_count == 1) return write_structured(exporter, op, operands);
  const void *key[2 + IR_MAX_OPERANDS] = {op_at(exporter->ir, op_sibling(exporter->ir, op, 0)),
                                          exporter->subject.pinned ? exporter->subject.origin : NULL};
  for (uint32_t i = 0; i < op->operand_count; i++) key[2 + i] = operands[i].ptr;
  MlirValue first = *exporter_memo(exporter, key, sizeof key);
  if (!first.ptr) {
    first = write_structured(exporter, op, operands);
    *exporter_memo(exporter, key, sizeof key) = first;
  }
  return api_result(api_definition(first), op->generic.selected);
}
