#include "pipeline/subject.h"

#include "base/memory.h"
#include "ir/interpret.h"
#include "pipeline/stand_in.h"
#include <math.h>
#include <string.h>

#define MAX_STEPS 4e7

static Tensor stand_in(const Subject *subject, const Op *leaf) {
  Tensor tensor =
      tensor_new(type_at(&subject->ir, leaf->type)->element, shape_of_type(&subject->ir, leaf->type, NULL));
  Text name = {0};
  executable_leaf_name(&subject->executable, leaf, &name);
  stand_in_fill(&tensor, stand_in_range(tensor.element, &tensor.shape), text_string(&name), 0);
  vec_free(&name);
  return tensor;
}

bool subject_open(Subject *subject, Module *module, const ExecutableOptions *options, Diag *diag) {
  *subject = (Subject){0};
  size_t start = diag->messages.count;
  if (executable_import(module, options, &subject->ir, &subject->program, &subject->executable, diag))
    return true;
  const char *message = text_string(&diag->messages) + start;
  static const char *const FAULTS[] = {"contradict",   "is negative",   "out of bounds",
                                       "not positive", "but was given", "there is no function"};
  for (size_t i = 0; i < COUNT_OF(FAULTS); i++) subject->contradictory |= strstr(message, FAULTS[i]) != NULL;
  return false;
}

void subject_close(Subject *subject) {
  if (subject->executable.import) import_free(subject->executable.import);
  program_free(&subject->program);
  ir_free(&subject->ir);
}

static double count_steps(const Ir *ir, const Op *op) {
  Shape shape = shape_of_type(ir, op->type, NULL);
  double elements = 1, points = 1;
  for (uint32_t dim = 0; dim < shape.rank; dim++) elements *= fabs((double)shape.dims[dim]);
  if (op->kind == OP_SOFTMAX) return elements * 2 * (double)shape.dims[op->dim];
  for (uint32_t loop = 0; op->kind == OP_GENERIC && loop < op->generic.loop_count; loop++)
    points *= (double)size_evaluate(ir, op->generic.extents[loop], NULL);
  return fmax(elements, points);
}

bool subject_is_small(const Subject *subject, Diag *diag) {
  double steps = 0;
  vec_each (input, &subject->program.inputs) steps += type_bytes(&subject->ir, input->type, NULL) / 8;
  vec_each (value, &subject->program.values)
    steps += count_steps(&subject->ir, op_at(&subject->ir, value->op));
  return steps <= MAX_STEPS || diag_error(diag, NULL, "it is too large to interpret");
}

double subject_tolerance(const Subject *subject) {
  static const double TOLERANCES[] = {
      [ELEMENT_F16] = 2e-2, [ELEMENT_BF16] = 1e-1, [ELEMENT_F32] = 1e-4, [ELEMENT_F64] = 1e-9};
  double loosest = 0;
  bool reduces = false;
  vec_each (value, &subject->program.values) {
    const Op *op = op_at(&subject->ir, value->op);
    Element element = type_at(&subject->ir, op->type)->element;
    if (!element_is_float(element)) continue;
    reduces |= op->kind == OP_SOFTMAX || (op->kind == OP_GENERIC && op->generic.reductions);
    if (reduces) loosest = fmax(loosest, TOLERANCES[element]);
  }
  return loosest;
}

static bool has_partial_tile(const Ir *ir, const Op *op, const Symbols *symbols) {
  Shape source = shape_of_type(ir, op->operands[0], symbols);
  for (uint32_t i = 0; i < op->tiling.tile_count; i++) {
    int64_t tile = size_evaluate(ir, op->tiling.tiles[i], symbols);
    if (tile > 0 && source.dims[op->tiling.tiled_dims[i]] % tile) return true;
  }
  return false;
}

static bool misfits_loops(const Ir *ir, const Op *op, const Symbols *symbols) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Map *map = map_at(ir, op->generic.maps[i]);
    Shape shape = shape_of_type(ir, op->operands[i], symbols);
    for (uint32_t dim = 0; dim < map->rank; dim++) {
      uint32_t loop = access_loop(&map->at[dim]);
      if (loop != IR_NONE && shape.dims[dim] != size_evaluate(ir, op->generic.extents[loop], symbols))
        return true;
    }
  }
  return false;
}

/* packsat's own ops allow two things that MLIR's do not. */
static bool is_defined_in_mlir(const Subject *subject, const Symbols *symbols, Diag *diag) {
  vec_each (value, &subject->program.values) {
    const Op *op = op_at(&subject->ir, value->op);
    if (op->kind == OP_PACK && op->operand_count == 1 && has_partial_tile(&subject->ir, op, symbols))
      return diag_error(diag, NULL, "a pack has a partial tile and no padding value");
    if (op->kind == OP_GENERIC && misfits_loops(&subject->ir, op, symbols))
      return diag_error(diag, NULL, "the operands of a linalg op differ in size");
  }
  return true;
}

/* A copy in which constants without data have some, by their names. */
static Program with_all_data(const Subject *subject, Tensor *owned) {
  Program program = {0};
  program_copy(&program, &subject->program);
  vec_each (value, &program.values) {
    const Op *op = op_at(&subject->ir, value->op);
    if (op->kind != OP_CONSTANT || program.constants.at[op->number].has_data) continue;
    owned[op->number] = stand_in(subject, op);
    program.constants.at[op->number] = (Constant){true, owned[op->number].data};
  }
  return program;
}

Tensor *subject_run(const Subject *subject, const Tensor *arguments, Diag *diag) {
  size_t given = subject->executable.argument_count, input_count = subject->program.inputs.count;
  size_t leaf_count = input_count + subject->program.constants.count;
  Tensor *leaves = NEW(Tensor, leaf_count), *results = NEW(Tensor, subject->program.roots.count);
  for (uint32_t i = 0; i < input_count; i++) {
    Op input = op_blank(OP_INPUT, subject->program.inputs.at[i].type);
    input.number = i;
    leaves[i] = i < given ? arguments[i] : stand_in(subject, &input);
  }
  Program program = with_all_data(subject, leaves + input_count);
  Symbols symbols = interpret_symbols(leaves);
  bool ran = is_defined_in_mlir(subject, &symbols, diag) &&
             interpret_program(&subject->ir, &program, leaves, results, diag);
  for (size_t i = subject->executable.result_count; i < program.roots.count; i++) tensor_free(&results[i]);
  for (size_t i = given; i < leaf_count; i++) tensor_free(&leaves[i]);
  free(leaves);
  program_free(&program);
  if (!ran) free(results);
  return ran ? results : NULL;
}
