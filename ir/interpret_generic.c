/* Runs a generic's loop nest in order. For one element of the result, some loops stand still, and the
 * outputs shrink to size 1 in the dimensions that follow those loops. */
#include "ir/interpret_parts.h"

typedef struct {
  const Evaluation *evaluation;
  const Generic *generic;
  uint32_t fixed; /* a bit for each loop that stands still */
  int64_t loops[IR_MAX_LOOPS], extents[IR_MAX_LOOPS];
  Tensor outputs[IR_MAX_OUTPUTS];  /* zeroed where the selected output cannot depend on it */
  int64_t offsets[IR_MAX_OUTPUTS]; /* of the elements that the loops are at */
} Nest;

static const Map *output_map(const Nest *nest, uint32_t output) {
  return map_at(nest->evaluation->ir, nest->generic->outputs[output].map);
}

static bool output_matters(const Generic *generic, uint32_t output) {
  return output == generic->selected || generic->outputs[output].init != IR_NONE;
}

static bool follows_fixed_loop(const Nest *nest, const Access *access) {
  return access_loop(access) != IR_NONE && nest->fixed >> access_loop(access) & 1;
}

static void apply_map(const Nest *nest, const Map *map, int64_t *position) {
  for (uint32_t i = 0; i < map->rank; i++) {
    const Access *access = &map->at[i];
    position[i] = access->offset;
    for (uint32_t term = 0; term < access->term_count; term++)
      position[i] += nest->loops[access->terms[term].loop] * access->terms[term].stride;
  }
}

/* Where a position of the whole output lies in the part that the nest holds. */
static bool locate(const Nest *nest, uint32_t output, const int64_t *whole, int64_t *offset) {
  const Map *map = output_map(nest, output);
  int64_t position[IR_MAX_RANK] = {0};
  for (uint32_t i = 0; i < map->rank; i++) position[i] = follows_fixed_loop(nest, &map->at[i]) ? 0 : whole[i];
  if (!extents_contains(&nest->outputs[output].shape, position))
    return interpret_fault(nest->evaluation, "it writes out of bounds");
  *offset = extents_offset(&nest->outputs[output].shape, position);
  return true;
}

static bool start_output(Nest *nest, uint32_t number) {
  const Evaluation *evaluation = nest->evaluation;
  const Output *output = &nest->generic->outputs[number];
  const Map *map = output_map(nest, number);
  Extents shape = extents_of_type(evaluation->ir, output->type, evaluation->symbols);
  for (uint32_t i = 0; i < map->rank; i++)
    if (follows_fixed_loop(nest, &map->at[i])) shape.dims[i] = 1;
  nest->outputs[number] = tensor_new(type_at(evaluation->ir, output->type)->element, shape);
  for (int64_t at = 0, count = extents_count(&shape); at < count; at++) {
    int64_t position[IR_MAX_RANK] = {0};
    extents_position(&shape, at, position);
    for (uint32_t i = 0; i < map->rank; i++)
      if (follows_fixed_loop(nest, &map->at[i])) position[i] = nest->loops[access_loop(&map->at[i])];
    Cell cell = {.undefined = true};
    if (output->init != IR_NONE && !interpret_read(evaluation, output->init, position, &cell)) return false;
    tensor_set(&nest->outputs[number], at, cell);
  }
  return true;
}

static bool read_operand(const Nest *nest, uint32_t operand, Cell *cell) {
  for (uint32_t i = 0; i < nest->generic->output_count; i++) {
    if (nest->generic->outputs[i].init != operand) continue;
    *cell = tensor_get(&nest->outputs[i], nest->offsets[i]);
    return true;
  }
  int64_t position[IR_MAX_RANK] = {0};
  apply_map(nest, map_at(nest->evaluation->ir, nest->generic->maps[operand]), position);
  return interpret_read(nest->evaluation, operand, position, cell);
}

static bool extract(const Nest *nest, const Instruction *instruction, const Cell *cells, Cell *cell) {
  int64_t position[IR_MAX_RANK] = {0};
  for (uint32_t i = 0; i < instruction->arg_count; i++) {
    if (cells[instruction->args[i]].undefined)
      return interpret_fault(nest->evaluation, "it reads at an undefined position");
    position[i] = scalar_to_signed(cells[instruction->args[i]].value);
  }
  return interpret_read(nest->evaluation, instruction->source, position, cell);
}

static bool compute(const Nest *nest, const Instruction *instruction, const Cell *cells, Cell *cell) {
  const Cell *first = &cells[instruction->args[0]];
  if (instruction->opcode == SCALAR_SELECT && !first->undefined) {
    *cell = cells[instruction->args[first->value.bits ? 1 : 2]];
    return true;
  }
  Scalar args[IR_MAX_RANK];
  for (uint32_t i = 0; i < instruction->arg_count; i++) {
    args[i] = cells[instruction->args[i]].value;
    cell->undefined |= cells[instruction->args[i]].undefined;
  }
  bool defined =
      scalar_evaluate(instruction->opcode, instruction->predicate, args, instruction->element, &cell->value);
  cell->undefined |= !defined;
  if (!(scalar_info(instruction->opcode)->traits & SCALAR_MAY_TRAP)) return true;
  if (cells[instruction->args[1]].undefined)
    return interpret_fault(nest->evaluation, "it divides by an undefined value");
  return defined || interpret_fault(nest->evaluation, "a division overflows or is by zero");
}

static bool run_instruction(const Nest *nest, const Instruction *instruction, const Cell *cells, Cell *cell) {
  *cell = (Cell){.value.element = instruction->element};
  switch (instruction->opcode) {
  case SCALAR_CONSTANT: cell->value.bits = instruction->bits; return true;
  case SCALAR_INDEX: cell->value.bits = (uint64_t)nest->loops[instruction->source]; return true;
  case SCALAR_OPERAND: return read_operand(nest, instruction->source, cell);
  case SCALAR_EXTRACT: return extract(nest, instruction, cells, cell);
  case SCALAR_ASSERT: {
    const Cell *condition = &cells[instruction->args[0]];
    return (!condition->undefined && condition->value.bits) ||
           interpret_fault(nest->evaluation, "an assertion fails");
  }
  default: return compute(nest, instruction, cells, cell);
  }
}

static bool run_body(Nest *nest, Cell *cells) {
  const Body *body = body_at(nest->evaluation->ir, nest->generic->body);
  for (uint32_t i = 0; i < nest->generic->output_count; i++) {
    int64_t position[IR_MAX_RANK] = {0};
    apply_map(nest, output_map(nest, i), position);
    if (output_matters(nest->generic, i) && !locate(nest, i, position, &nest->offsets[i])) return false;
  }
  for (uint32_t i = 0; i < body->count; i++)
    if (!run_instruction(nest, &body->at[i], cells, &cells[i])) return false;
  for (uint32_t i = 0; i < nest->generic->output_count; i++)
    if (output_matters(nest->generic, i))
      tensor_set(&nest->outputs[i], nest->offsets[i], cells[body->yields[i]]);
  return true;
}

static bool run_loops(Nest *nest, uint32_t loop, Cell *cells) {
  if (loop == nest->generic->loop_count) return run_body(nest, cells);
  int64_t *at = &nest->loops[loop];
  if (nest->fixed >> loop & 1) return *at >= nest->extents[loop] || run_loops(nest, loop + 1, cells);
  for (*at = 0; *at < nest->extents[loop]; ++*at)
    if (!run_loops(nest, loop + 1, cells)) return false;
  return true;
}

static bool run_nest(Nest *nest) {
  for (uint32_t i = 0; i < nest->generic->loop_count; i++)
    nest->extents[i] = interpret_size(nest->evaluation, nest->generic->extents[i]);
  for (uint32_t i = 0; i < nest->generic->output_count; i++)
    if (output_matters(nest->generic, i) && !start_output(nest, i)) return false;
  Cell cells[BODY_MAX_INSTRUCTIONS] = {0};
  return run_loops(nest, 0, cells);
}

static void free_outputs(Nest *nest) {
  for (uint32_t i = 0; i < IR_MAX_OUTPUTS; i++) tensor_free(&nest->outputs[i]);
}

bool interpret_generic(const Evaluation *evaluation, Tensor *result) {
  Nest nest = {.evaluation = evaluation, .generic = &evaluation->op->generic};
  bool ok = run_nest(&nest);
  if (ok) {
    *result = nest.outputs[nest.generic->selected];
    nest.outputs[nest.generic->selected] = (Tensor){0};
  }
  free_outputs(&nest);
  return ok;
}

/* The loops that exactly one dimension of the map follows. */
static uint32_t separating_loops(const Map *map) {
  uint32_t once = 0, again = 0;
  for (uint32_t i = 0; i < map->rank; i++) {
    if (access_loop(&map->at[i]) == IR_NONE) continue;
    again |= once & 1U << access_loop(&map->at[i]);
    once |= 1U << access_loop(&map->at[i]);
  }
  return once & ~again;
}

bool interpret_generic_element(const Evaluation *evaluation, const int64_t *position, Cell *cell) {
  const Generic *generic = &evaluation->op->generic;
  Nest nest = {.evaluation = evaluation, .generic = generic, .fixed = UINT32_MAX};
  /* A loop can stand still if its steps share no accumulator. */
  for (uint32_t i = 0; i < generic->output_count; i++)
    if (output_matters(generic, i)) nest.fixed &= separating_loops(output_map(&nest, i));
  const Map *map = output_map(&nest, generic->selected);
  for (uint32_t i = 0; i < map->rank; i++)
    if (follows_fixed_loop(&nest, &map->at[i])) nest.loops[access_loop(&map->at[i])] = position[i];
  int64_t offset = 0;
  bool ok = run_nest(&nest) && locate(&nest, generic->selected, position, &offset);
  if (ok) *cell = tensor_get(&nest.outputs[generic->selected], offset);
  free_outputs(&nest);
  return ok;
}
