#include "pipeline/subject.h"

#include "base/memory.h"
#include "ir/probe.h"
#include <math.h>
#include <xxhash.h>

bool subject_open(Subject *subject, Module *module, const ExecutableOptions *options, Diag *diag) {
  *subject = (Subject){0};
  return executable_import(module, options, &subject->ir, &subject->program, &subject->executable, diag);
}

void subject_close(Subject *subject) {
  if (subject->executable.import) import_free(subject->executable.import);
  program_free(&subject->program);
  ir_free(&subject->ir);
}

static double count_steps(const Ir *ir, const Op *op) {
  Extents shape = extents_of_type(ir, op->type, NULL);
  double elements = 1, points = 1;
  for (uint32_t dim = 0; dim < shape.rank; dim++) elements *= fabs((double)shape.dims[dim]);
  if (op->kind == OP_SOFTMAX) return elements * 2 * (double)shape.dims[op->dim];
  for (uint32_t loop = 0; op->kind == OP_GENERIC && loop < op->generic.loop_count; loop++)
    points *= (double)size_evaluate(ir, op->generic.extents[loop], NULL);
  return fmax(elements, points);
}

/* About how many elements interpreting all of it computes. */
static double subject_steps(const Subject *subject) {
  double steps = 0;
  vec_each (input, &subject->program.inputs) steps += type_bytes(&subject->ir, input->type, NULL) / 8;
  vec_each (value, &subject->program.values)
    steps += count_steps(&subject->ir, op_at(&subject->ir, value->op));
  return steps;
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
  Extents source = extents_of_type(ir, op->operands[0], symbols);
  for (uint32_t i = 0; i < op->tiling.tile_count; i++) {
    int64_t tile = size_evaluate(ir, op->tiling.tiles[i], symbols);
    if (tile > 0 && source.dims[op->tiling.tiled_dims[i]] % tile) return true;
  }
  return false;
}

static bool misfits_loops(const Ir *ir, const Op *op, const Symbols *symbols) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Map *map = map_at(ir, op->generic.maps[i]);
    Extents shape = extents_of_type(ir, op->operands[i], symbols);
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

/* Where the elements of inputs and constants come from. */
typedef struct {
  const Subject *subject;
  const Feed *feed;
  Tensor *constants; /* those with data, once read */
} Leaves;

/* What nobody supplies is seeded by its name, which optimization keeps. */
static Scalar stand_in(const Subject *subject, const Op *leaf, int64_t offset) {
  Element element = type_at(&subject->ir, leaf->type)->element;
  Text name = {0};
  executable_leaf_name(&subject->executable, leaf, &name);
  Random random = {XXH3_64bits_withSeed(name.at, name.count, (uint64_t)offset)};
  vec_free(&name);
  return tensor_random_scalar(element, FILL_MILD, &random);
}

static Tensor blank(const Ir *ir, TypeId type) {
  return tensor_new(type_at(ir, type)->element, extents_of_type(ir, type, NULL));
}

static Cell read_leaf(void *context, const Op *leaf, int64_t offset) {
  const Leaves *leaves = context;
  const Subject *subject = leaves->subject;
  if (leaf->kind == OP_INPUT && leaf->number < subject->executable.argument_count)
    return (Cell){.value = leaves->feed->element(leaves->feed->context, leaf->number,
                                                 type_at(&subject->ir, leaf->type)->element, offset)};
  if (leaf->kind == OP_INPUT || !subject->program.constants.at[leaf->number].has_data)
    return (Cell){.value = stand_in(subject, leaf, offset)};
  Tensor *data = &leaves->constants[leaf->number];
  if (!data->data) {
    *data = blank(&subject->ir, leaf->type);
    program_read_constant(&subject->program, &subject->ir, leaf, data->data);
  }
  return tensor_get(data, offset);
}

static Tensor whole_leaf(Leaves *leaves, const Op *leaf) {
  Tensor tensor = blank(&leaves->subject->ir, leaf->type);
  for (int64_t at = 0, count = tensor_count(&tensor); at < count; at++)
    tensor_set(&tensor, at, read_leaf(leaves, leaf, at));
  return tensor;
}

static Op input_op(const Subject *subject, uint32_t number) {
  Op input = op_blank(OP_INPUT, subject->program.inputs.at[number].type);
  input.number = number;
  return input;
}

/* Every input's shape is static, so the only symbols are index arguments. */
static int64_t index_value(const void *leaves, const Size *symbol) {
  Op input = input_op(((const Leaves *)leaves)->subject, symbol->input);
  return scalar_to_signed(read_leaf((void *)leaves, &input, 0).value);
}

static SubjectRun run_whole(Leaves *leaves, Outcomes *outcomes, Diag *diag) {
  const Subject *subject = leaves->subject;
  Program program = {0};
  program_copy(&program, &subject->program);
  vec_each (value, &program.values) {
    const Op *op = op_at(&subject->ir, value->op);
    if (op->kind != OP_CONSTANT || program.constants.at[op->number].has_data) continue;
    leaves->constants[op->number] = whole_leaf(leaves, op);
    program.constants.at[op->number] = (Constant){true, leaves->constants[op->number].data};
  }
  Tensor *inputs = NEW(Tensor, program.inputs.count), *results = NEW(Tensor, program.roots.count);
  for (uint32_t i = 0; i < program.inputs.count; i++) {
    Op input = input_op(subject, i);
    inputs[i] = whole_leaf(leaves, &input);
  }
  bool ran = interpret_program(&subject->ir, &program, inputs, results, diag);
  for (size_t i = 0; i < program.inputs.count; i++) tensor_free(&inputs[i]);
  for (size_t i = 0; ran && i < program.roots.count; i++)
    if (i < subject->executable.result_count)
      vec_push(outcomes, (Outcome){results[i].shape, results[i]});
    else
      tensor_free(&results[i]);
  free(inputs);
  free(results);
  program_free(&program);
  return ran ? SUBJECT_RAN : SUBJECT_FAULTED;
}

static SubjectRun run_samples(const Subject *subject, Probe *probe, uint32_t samples, Outcomes *outcomes) {
  bool ran = true;
  for (uint32_t i = 0; ran && i < subject->executable.result_count; i++) {
    ValueId root = subject->program.roots.at[i].value;
    TypeId type = program_op(&subject->program, &subject->ir, root)->type;
    Outcome outcome = {.shape = extents_of_type(&subject->ir, type, probe->symbols)};
    int64_t count = extents_count(&outcome.shape) > 0 ? samples : 0;
    outcome.values = tensor_new(type_at(&subject->ir, type)->element, (Extents){1, {count}});
    Random random = {i};
    for (int64_t at = 0; ran && at < count; at++) {
      int64_t position[IR_MAX_RANK] = {0};
      Cell cell;
      probe_position(&outcome.shape, &random, position);
      ran = probe_element(probe, root, position, &cell);
      if (ran) tensor_set(&outcome.values, at, cell);
    }
    vec_push(outcomes, outcome);
  }
  return ran ? SUBJECT_RAN : probe->fuel < 0 ? SUBJECT_TOO_LARGE : SUBJECT_FAULTED;
}

/* Samples do not reach every op, so sizes are checked for all of them first. */
static bool sizes_fit(const Subject *subject, const Symbols *symbols, Diag *diag) {
  Evaluation unused;
  vec_each (value, &subject->program.values)
    if (op_at(&subject->ir, value->op)->operand_count &&
        !interpret_begin(&unused, &subject->ir, value->op, symbols, (OperandReader){0}, diag))
      return false;
  return true;
}

SubjectRun subject_run(const Subject *subject, const Feed *feed, uint32_t samples, double fuel,
                       Outcomes *outcomes, Diag *diag) {
  enum { MAX_SAMPLED_VALUES = 1000 }; /* a sample recurses through them */
  if (samples ? subject->program.values.count > MAX_SAMPLED_VALUES : subject_steps(subject) > fuel)
    return SUBJECT_TOO_LARGE;
  Leaves leaves = {subject, feed, NEW(Tensor, subject->program.constants.count)};
  Symbols symbols = {index_value, &leaves};
  Probe probe = {&subject->ir, &subject->program, &symbols, read_leaf, &leaves, (int64_t)fuel, diag};
  SubjectRun run = SUBJECT_FAULTED;
  if (is_defined_in_mlir(subject, &symbols, diag) && sizes_fit(subject, &symbols, diag))
    run = samples ? run_samples(subject, &probe, samples, outcomes) : run_whole(&leaves, outcomes, diag);
  for (size_t i = 0; i < subject->program.constants.count; i++) tensor_free(&leaves.constants[i]);
  free(leaves.constants);
  if (run != SUBJECT_RAN) subject_free_outcomes(outcomes);
  return run;
}

void subject_free_outcomes(Outcomes *outcomes) {
  vec_each (outcome, outcomes) tensor_free(&outcome->values);
  vec_free(outcomes);
}
