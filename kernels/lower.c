#include "kernels/lower.h"

#include "base/memory.h"
#include "kernels/dot.h"
#include "kernels/schedule.h"

FlatNest *lowering_add_nest(Lowering *lowering) {
  vec_reserve(&lowering->nests, lowering->nests.count + 1);
  FlatNest *nest = &lowering->nests.at[lowering->nests.count++];
  flat_clear(nest);
  return nest;
}

void lowering_close_nest(Ir *ir, Lowering *lowering) {
  if (flat_is_empty(&vec_last(&lowering->nests)))
    lowering->nests.count--;
  else
    flat_simplify(ir, &vec_last(&lowering->nests));
}

void lower_strides(Ir *ir, uint32_t rank, const Amount *dims, Amount *strides) {
  for (uint32_t dim = rank; dim--;)
    strides[dim] = dim + 1 == rank ? amount(1) : amount_mul(ir, strides[dim + 1], dims[dim + 1]);
}

uint32_t lower_repeating_loops(const Ir *ir, const Generic *generic, TypeId type, MapId map_id) {
  const Map *map = map_at(ir, map_id);
  uint32_t loops = (1U << generic->loop_count) - 1;
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    if (!map->at[dim].term_count && size_is(ir, type_at(ir, type)->dims[dim], 1)) continue;
    uint32_t loop = access_loop(&map->at[dim]);
    if (loop == IR_NONE || !has_bit(loops, loop)) return IR_NONE;
    loops &= ~(1U << loop);
  }
  for (uint32_t loop = 0; loop < generic->loop_count; loop++)
    if (size_is(ir, generic->extents[loop], 1)) loops &= ~(1U << loop);
  return loops;
}

uint32_t lower_reduced_loops(const Ir *ir, const Generic *generic) {
  const Output *outputs = generic->outputs;
  uint32_t loops = lower_repeating_loops(ir, generic, outputs->type, outputs->map);
  for (uint32_t i = 1; i < generic->output_count; i++)
    if (lower_repeating_loops(ir, generic, outputs[i].type, outputs[i].map) != loops) return IR_NONE;
  return loops;
}

/* Sizes that must agree take the loop's expression, so that strides of different operands compare equal. */
static uint8_t add_mapped_stream(Ir *ir, FlatNest *nest, uint32_t buffer, TypeId type_id, MapId map_id) {
  const Type *type = type_at(ir, type_id);
  const Map *map = map_at(ir, map_id);
  Amount dims[IR_MAX_RANK] = {0}, strides[IR_MAX_RANK];
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    uint32_t loop = access_loop(&map->at[dim]);
    dims[dim] = amount_of(ir, type->dims[dim]);
    if (loop != IR_NONE && dims[dim].is_dynamic) dims[dim] = nest->extents[loop];
  }
  lower_strides(ir, map->rank, dims, strides);
  Stream *stream = flat_add_stream(nest, buffer, type->element);
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    const Access *access = &map->at[dim];
    stream->offset = amount_add(ir, stream->offset, amount_mul(ir, strides[dim], amount(access->offset)));
    for (const AccessTerm *term = access->terms; term < access->terms + access->term_count; term++)
      stream->strides[term->loop] =
          amount_add(ir, stream->strides[term->loop], amount_mul(ir, strides[dim], amount(term->stride)));
  }
  return (uint8_t)(nest->stream_count - 1);
}

/* Where the operands of one op of a group are: in a buffer, or IR_NONE if they pass inside the group. */
typedef struct {
  uint32_t operands[IR_MAX_OPERANDS], first_result;
} Buffers;

/* Leaves the starts to the caller. An init is an accumulator if `accumulates`, and otherwise a stream. */
static void lower_generic(Ir *ir, const Op *op, const Buffers *buffers, bool accumulates, FlatNest *nest) {
  const Generic *generic = &op->generic;
  const Body *body = body_at(ir, generic->body);
  for (uint32_t loop = 0; loop < generic->loop_count; loop++)
    flat_add_loop(nest, amount_of(ir, generic->extents[loop]));
  uint32_t reduced = lower_reduced_loops(ir, generic);
  nest->is_sequential = reduced == IR_NONE;
  nest->reductions = nest->is_sequential ? 0 : reduced;
  nest->output_count = generic->output_count;
  nest->step = (Formula){.body = body, .op = op};
  uint32_t read = body_sources(body, SCALAR_OPERAND), extracted = body_sources(body, SCALAR_EXTRACT);
  for (uint32_t i = 0; i < generic->output_count; i++) {
    const Output *output = &generic->outputs[i];
    add_mapped_stream(ir, nest, buffers->first_result + i, output->type, output->map);
    if (!accumulates || output->init == IR_NONE) continue;
    nest->step.operands[output->init] = (uint8_t)(FLAT_ACCUMULATOR + i);
    read &= ~(1U << output->init);
  }
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (has_bit(read | extracted, i))
      nest->step.operands[i] =
          add_mapped_stream(ir, nest, buffers->operands[i], op->operands[i], generic->maps[i]);
  uint32_t indices = body_sources(body, SCALAR_INDEX);
  for (uint32_t loop = 0; loop < generic->loop_count; loop++) {
    if (!has_bit(indices, loop)) continue;
    nest->step.indices[loop] = (uint8_t)nest->stream_count;
    flat_add_stream(nest, IR_NONE, ELEMENT_INDEX)->strides[loop] = amount(1);
  }
}

static void lower_elementwise(Ir *ir, const Op *op, const Buffers *buffers, FlatNest *nest) {
  flat_clear(nest);
  if (op->kind == OP_GENERIC) {
    lower_generic(ir, op, buffers, false, nest);
  } else {
    Element element = type_at(ir, op->type)->element;
    uint32_t loop = flat_add_loop(nest, amount_of(ir, type_element_count(ir, op->type)));
    flat_add_stream(nest, buffers->first_result, element)->strides[loop] = amount(1);
    if (op->kind == OP_FILL) flat_add_stream(nest, buffers->operands[0], element);
    nest->step = op->kind == OP_FILL ? formula_of_stream(ir, nest, 1)
                                     : formula_of_constant(ir, (Scalar){element, op->bits});
  }
  flat_simplify(ir, nest);
}

static void start_from_inits(Ir *ir, const Generic *generic, const Buffers *buffers, FlatNest *nest) {
  for (uint32_t i = 0; i < generic->output_count; i++) {
    uint32_t init = generic->outputs[i].init, stream = i;
    if (init == IR_NONE || buffers->operands[init] == IR_NONE) continue;
    if (!nest->is_sequential) {
      stream = nest->stream_count++;
      nest->streams[stream] = nest->streams[i];
      nest->streams[stream].buffer = buffers->operands[init];
    }
    nest->start[i] = formula_of_stream(ir, nest, stream);
  }
}

/* A stream that nothing reads must not keep loops from merging. */
static void retire_stream(FlatNest *nest, uint32_t stream) {
  nest->streams[stream] = (Stream){.buffer = IR_NONE};
}

static bool join_init(Ir *ir, const Op *init, const Buffers *buffers, FlatNest *nest, FlatNest *other) {
  uint32_t first = nest->stream_count;
  lower_elementwise(ir, init, buffers, other);
  if (!flat_join(ir, nest, other, 0, &nest->start[0])) return false;
  retire_stream(nest, first);
  return true;
}

static bool join_epilogue(Ir *ir, const Group *group, const Buffers *buffers, FlatNest *nest,
                          FlatNest *other) {
  uint32_t first = nest->stream_count;
  lower_elementwise(ir, op_at(ir, group->epilogue), buffers, other);
  uint32_t link = other->step.operands[group->epilogue_operand];
  if (!flat_join(ir, nest, other, link, &nest->finish)) return false;
  nest->finish.operands[group->epilogue_operand] = FLAT_ACCUMULATOR;
  nest->streams[0] = nest->streams[first];
  retire_stream(nest, first);
  retire_stream(nest, first + link);
  return true;
}

static bool join_neighbours(Ir *ir, const Group *group, const Buffers *buffers, FlatNest *nest) {
  if (group->init.at == IR_NONE && group->epilogue.at == IR_NONE) return true;
  FlatNest *other = memory_resize(NULL, 1, sizeof(FlatNest));
  flat_simplify(ir, nest);
  bool joined =
      (group->init.at == IR_NONE ||
       join_init(ir, op_at(ir, group->init), &buffers[ROLE_INIT], nest, other)) &&
      (group->epilogue.at == IR_NONE || join_epilogue(ir, group, &buffers[ROLE_EPILOGUE], nest, other));
  free(other);
  return joined;
}

/* The outputs of an irregular generic start as copies of its inits, and are then updated in place. */
static void copy_inits(Ir *ir, const Generic *generic, const Buffers *buffers, Lowering *lowering) {
  for (uint32_t i = 0; i < generic->output_count; i++) {
    const Output *output = &generic->outputs[i];
    if (output->init != IR_NONE)
      lower_copy(ir, output->type, buffers->operands[output->init], buffers->first_result + i, lowering);
  }
  vec_each (nest, &lowering->nests) nest->is_unshared = true;
}

static uint32_t number_buffers(const Ir *ir, const Group *group, Buffers *buffers) {
  GroupOperand operands[GROUP_MAX_OPERANDS];
  TypeId results[IR_MAX_OUTPUTS];
  uint32_t count = group_operands(ir, group, operands);
  for (uint32_t role = 0; role < ROLE_COUNT; role++) {
    buffers[role].first_result = count;
    for (uint32_t i = 0; i < IR_MAX_OPERANDS; i++) buffers[role].operands[i] = IR_NONE;
  }
  for (uint32_t i = 0; i < count; i++) buffers[operands[i].role].operands[operands[i].operand] = i;
  return count + group_results(ir, group, results);
}

bool lower_group(Ir *ir, const Group *group, Lowering *lowering) {
  Buffers buffers[ROLE_COUNT];
  *lowering = (Lowering){.buffer_count = number_buffers(ir, group, buffers)};
  const Op *op = op_at(ir, group->main);
  if (op->kind != OP_GENERIC) {
    (op->kind == OP_SOFTMAX ? lower_softmax : lower_move)(ir, op, lowering);
    return true;
  }
  if (lower_reduced_loops(ir, &op->generic) == IR_NONE)
    copy_inits(ir, &op->generic, &buffers[ROLE_MAIN], lowering);
  FlatNest *nest = lowering_add_nest(lowering);
  lower_generic(ir, op, &buffers[ROLE_MAIN], true, nest);
  nest->is_unshared = nest->is_sequential;
  start_from_inits(ir, &op->generic, &buffers[ROLE_MAIN], nest);
  if (!join_neighbours(ir, group, buffers, nest)) return false;
  lowering_close_nest(ir, lowering);
  return true;
}

void lower_specialize(Ir *ir, const KernelOptions *options, Lowering *lowering) {
  vec_each (nest, &lowering->nests) {
    nest->is_unordered = nest->reductions && schedule_may_reorder(nest, options);
    if (nest->is_unordered) flat_simplify(ir, nest);
    dot_rewrite(ir, options, nest);
  }
}

Lowering lower_for_target(Ir *ir, const Group *group, const KernelOptions *options) {
  Lowering lowering;
  lower_group(ir, group, &lowering);
  lower_specialize(ir, options, &lowering);
  return lowering;
}
