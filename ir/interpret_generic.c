/* Runs a generic's loop nest in order. For one element of the result, some loops stand still, and the
 * outputs shrink to size 1 in the dimensions that follow those loops. */
#include "ir/interpret_parts.h"

/* Maps are affine, so the offset in each tensor moves by a fixed step along each loop. The tensors are the
 * operands, and then the outputs. */
enum { MAX_TRACKS = IR_MAX_OPERANDS + IR_MAX_OUTPUTS };

typedef struct {
  const Evaluation *evaluation;
  const Generic *generic;
  const Body *body;
  uint32_t fixed; /* a bit for each loop that stands still */
  int64_t loops[IR_MAX_LOOPS], extents[IR_MAX_LOOPS];
  Tensor outputs[IR_MAX_OUTPUTS]; /* zeroed where the selected output cannot depend on it */
  uint32_t track_count;
  int64_t offsets[MAX_TRACKS], steps[IR_MAX_LOOPS][MAX_TRACKS];
  Cell cells[BODY_MAX_INSTRUCTIONS];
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

/* Whether every position that the loops reach lies within the size. They must make at least one trip. */
static bool stays_within(const Nest *nest, const Access *access, int64_t size) {
  __int128 least = access->offset, most = access->offset;
  for (const AccessTerm *term = access->terms; term < access->terms + access->term_count; term++) {
    bool is_fixed = nest->fixed >> term->loop & 1;
    __int128 first = is_fixed ? nest->loops[term->loop] : 0,
             last = is_fixed ? first : nest->extents[term->loop] - 1;
    least += term->stride * (term->stride > 0 ? first : last);
    most += term->stride * (term->stride > 0 ? last : first);
  }
  return least >= 0 && most < size;
}

/* Sets where the track starts and how it moves. False if it would leave the shape. */
static bool lay_track(Nest *nest, uint32_t track, const Map *map, const Extents *shape) {
  bool is_output = track >= nest->evaluation->op->operand_count;
  int64_t row = 1;
  for (uint32_t dim = map->rank; dim--; row *= shape->dims[dim]) {
    const Access *access = &map->at[dim];
    if (is_output && follows_fixed_loop(nest, access)) continue;
    if (!stays_within(nest, access, shape->dims[dim])) return false;
    nest->offsets[track] += access->offset * row;
    for (const AccessTerm *term = access->terms; term < access->terms + access->term_count; term++)
      if (nest->fixed >> term->loop & 1)
        nest->offsets[track] += nest->loops[term->loop] * term->stride * row;
      else if (nest->extents[term->loop] > 1)
        nest->steps[term->loop][track] += term->stride * row;
  }
  return true;
}

static bool lay_tracks(Nest *nest) {
  const Evaluation *evaluation = nest->evaluation;
  const Generic *generic = nest->generic;
  uint32_t count = evaluation->op->operand_count, inputs = body_sources(nest->body, SCALAR_OPERAND);
  nest->track_count = count + generic->output_count;
  memset(nest->offsets, 0, sizeof nest->offsets);
  memset(nest->steps, 0, generic->loop_count * sizeof *nest->steps);
  for (uint32_t i = 0; i < generic->output_count; i++) {
    if (generic->outputs[i].init != IR_NONE) inputs &= ~(1U << generic->outputs[i].init);
    if (output_matters(generic, i) &&
        !lay_track(nest, count + i, output_map(nest, i), &nest->outputs[i].shape))
      return interpret_fault(evaluation, "it writes out of bounds");
  }
  for (uint32_t i = 0; i < count; i++)
    if (inputs >> i & 1 &&
        !lay_track(nest, i, map_at(evaluation->ir, generic->maps[i]), &evaluation->operands[i]))
      return interpret_fault(evaluation, "it reads out of bounds");
  return true;
}

static int64_t output_offset(const Nest *nest, uint32_t output) {
  return nest->offsets[nest->evaluation->op->operand_count + output];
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
  const Evaluation *evaluation = nest->evaluation;
  for (uint32_t i = 0; i < nest->generic->output_count; i++)
    if (nest->generic->outputs[i].init == operand)
      return *cell = tensor_get(&nest->outputs[i], output_offset(nest, i)), true;
  if (evaluation->tensors)
    return *cell = tensor_get(evaluation->tensors[operand], nest->offsets[operand]), true;
  int64_t position[IR_MAX_RANK];
  extents_position(&evaluation->operands[operand], nest->offsets[operand], position);
  return interpret_read(evaluation, operand, position, cell);
}

static bool extract(const Nest *nest, const Instruction *instruction, Cell *cell) {
  int64_t position[IR_MAX_RANK] = {0};
  for (uint32_t i = 0; i < instruction->arg_count; i++) {
    const Cell *index = &nest->cells[instruction->args[i]];
    if (index->undefined) return interpret_fault(nest->evaluation, "it reads at an undefined position");
    position[i] = scalar_to_signed(index->value);
  }
  return interpret_read(nest->evaluation, instruction->source, position, cell);
}

static bool compute(const Nest *nest, const Instruction *instruction, Cell *cell) {
  const Cell *cells = nest->cells, *first = &cells[instruction->args[0]];
  if (instruction->opcode == SCALAR_SELECT && !first->undefined) {
    *cell = cells[instruction->args[first->value.bits ? 1 : 2]];
    return true;
  }
  Scalar args[IR_MAX_RANK];
  for (uint32_t i = 0; i < instruction->arg_count; i++) {
    const Cell *arg = &cells[instruction->args[i]];
    /* Loading both fields at once would wait for their two stores. */
    args[i].element = arg->value.element, args[i].bits = arg->value.bits;
    cell->undefined |= arg->undefined;
  }
  bool defined =
      scalar_evaluate(instruction->opcode, instruction->predicate, args, instruction->element, &cell->value);
  if (defined && !cell->undefined) return true;
  cell->undefined = true;
  if (!(scalar_info(instruction->opcode)->traits & SCALAR_MAY_TRAP)) return true;
  if (cells[instruction->args[1]].undefined)
    return interpret_fault(nest->evaluation, "it divides by an undefined value");
  return defined || interpret_fault(nest->evaluation, "a division overflows or is by zero");
}

static bool run_instruction(const Nest *nest, const Instruction *instruction, Cell *cell) {
  *cell = (Cell){.value.element = instruction->element};
  switch (instruction->opcode) {
  case SCALAR_CONSTANT: cell->value.bits = instruction->bits; return true;
  case SCALAR_INDEX: cell->value.bits = (uint64_t)nest->loops[instruction->source]; return true;
  case SCALAR_OPERAND: return read_operand(nest, instruction->source, cell);
  case SCALAR_EXTRACT: return extract(nest, instruction, cell);
  case SCALAR_ASSERT: {
    const Cell *condition = &nest->cells[instruction->args[0]];
    return (!condition->undefined && condition->value.bits) ||
           interpret_fault(nest->evaluation, "an assertion fails");
  }
  default: return compute(nest, instruction, cell);
  }
}

static bool run_body(Nest *nest) {
  const Body *body = nest->body;
  for (uint32_t i = 0; i < body->count; i++)
    if (!run_instruction(nest, &body->at[i], &nest->cells[i])) return false;
  for (uint32_t i = 0; i < nest->generic->output_count; i++)
    if (output_matters(nest->generic, i))
      tensor_set(&nest->outputs[i], output_offset(nest, i), nest->cells[body->yields[i]]);
  return true;
}

static void advance(Nest *nest, uint32_t loop, int64_t trips) {
  for (uint32_t i = 0; i < nest->track_count; i++) nest->offsets[i] += trips * nest->steps[loop][i];
}

static bool run_loops(Nest *nest, uint32_t loop) {
  if (loop == nest->generic->loop_count) return run_body(nest);
  if (nest->fixed >> loop & 1) return run_loops(nest, loop + 1);
  for (nest->loops[loop] = 0; nest->loops[loop] < nest->extents[loop]; nest->loops[loop]++) {
    if (!run_loops(nest, loop + 1)) return false;
    advance(nest, loop, 1);
  }
  advance(nest, loop, -nest->extents[loop]);
  return true;
}

/* The rest of a nest is large, and is set before it is read. */
static void start_nest(Nest *nest, const Evaluation *evaluation) {
  memset(nest, 0, offsetof(Nest, offsets));
  nest->evaluation = evaluation, nest->generic = &evaluation->op->generic;
  nest->body = body_at(evaluation->ir, nest->generic->body);
}

static bool run_nest(Nest *nest) {
  bool makes_trips = true;
  for (uint32_t i = 0; i < nest->generic->loop_count; i++) {
    nest->extents[i] = interpret_size(nest->evaluation, nest->generic->extents[i]);
    makes_trips &= nest->loops[i] < nest->extents[i];
  }
  for (uint32_t i = 0; i < nest->generic->output_count; i++)
    if (output_matters(nest->generic, i) && !start_output(nest, i)) return false;
  return !makes_trips || (lay_tracks(nest) && run_loops(nest, 0));
}

static void free_outputs(Nest *nest) {
  for (uint32_t i = 0; i < nest->generic->output_count; i++) tensor_free(&nest->outputs[i]);
}

bool interpret_generic(const Evaluation *evaluation, Tensor *result) {
  Nest nest;
  start_nest(&nest, evaluation);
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
  Nest nest;
  start_nest(&nest, evaluation);
  nest.fixed = UINT32_MAX;
  /* A loop can stand still if its steps share no accumulator. */
  for (uint32_t i = 0; i < generic->output_count; i++)
    if (output_matters(generic, i)) nest.fixed &= separating_loops(output_map(&nest, i));
  const Map *map = output_map(&nest, generic->selected);
  int64_t within[IR_MAX_RANK] = {0}; /* the position in the part that the nest holds */
  for (uint32_t i = 0; i < map->rank; i++)
    *(follows_fixed_loop(&nest, &map->at[i]) ? &nest.loops[access_loop(&map->at[i])] : &within[i]) =
        position[i];
  const Tensor *part = &nest.outputs[generic->selected];
  bool ok = run_nest(&nest);
  if (ok) *cell = tensor_get(part, extents_offset(&part->shape, within));
  free_outputs(&nest);
  return ok;
}
