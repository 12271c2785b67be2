/* Turns a nest back into an op, as it is or in normal form. */
#include "ir/nest.h"

/* Copies a body, numbering operands in order of use and spelling out indices. */
typedef struct {
  const Nest *nest;
  BodyBuilder body;
  bool copied[BODY_MAX_INSTRUCTIONS];
  uint8_t places[BODY_MAX_INSTRUCTIONS];
  uint32_t operands[NEST_MAX_SLOTS]; /* by slot */
} BodyCopy;

static uint8_t spell_index(BodyBuilder *body, const Access *index) {
  uint8_t sum = 0;
  for (uint32_t i = 0; i < index->term_count; i++) {
    uint8_t term = body_add_source(body, SCALAR_INDEX, ELEMENT_INDEX, index->terms[i].loop);
    if (index->terms[i].stride != 1)
      term = body_add_binary(body, SCALAR_MULI, term, body_add_index(body, index->terms[i].stride));
    sum = i ? body_add_binary(body, SCALAR_ADDI, sum, term) : term;
  }
  if (!index->term_count) return body_add_index(body, index->offset);
  return index->offset ? body_add_binary(body, SCALAR_ADDI, sum, body_add_index(body, index->offset)) : sum;
}

static uint8_t add_folded(BodyBuilder *builder, Instruction instruction) {
  const Instruction *at = builder->body.at;
  uint8_t *args = instruction.args;
  Scalar values[3], result;
  if (instruction.opcode >= SCALAR_CONSTANT || builder->full) return body_add(builder, instruction);
  uint32_t known = 0;
  for (; known < instruction.arg_count && at[args[known]].opcode == SCALAR_CONSTANT; known++)
    values[known] = (Scalar){at[args[known]].element, at[args[known]].bits};
  if (known && instruction.opcode == SCALAR_SELECT) return args[values[0].bits ? 1 : 2];
  if (known == instruction.arg_count &&
      scalar_fold(instruction.opcode, instruction.predicate, values, instruction.element, &result))
    return body_add_constant(builder, result);
  /* Compiled minima and maxima may pick between 0.0 and -0.0 by position, so their operands stay put. */
  bool picks = instruction.opcode >= SCALAR_MAXIMUMF && instruction.opcode <= SCALAR_MINNUMF;
  if (known == 1 && !picks && scalar_info(instruction.opcode)->traits & SCALAR_COMMUTES) {
    uint8_t constant = args[0];
    args[0] = args[1], args[1] = constant;
  }
  bool neutral = instruction.arg_count == 2 && at[args[1]].opcode == SCALAR_CONSTANT &&
                 !element_is_float(instruction.element) &&
                 scalar_identity(instruction.opcode, instruction.element, &result) &&
                 result.bits == at[args[1]].bits;
  if (neutral) return args[0];
  return body_add(builder, instruction);
}

static uint8_t copy_needed(BodyCopy *copy, uint8_t number) {
  if (copy->copied[number]) return copy->places[number];
  Instruction instruction = copy->nest->body.body.at[number];
  for (uint32_t i = 0; i < instruction.arg_count; i++)
    instruction.args[i] = copy_needed(copy, instruction.args[i]);
  if (instruction_reads_operand(&instruction)) instruction.source = copy->operands[instruction.source];
  copy->copied[number] = true;
  return copy->places[number] = instruction.opcode == SCALAR_INDEX
                                    ? spell_index(&copy->body, &copy->nest->indices[instruction.source])
                                    : add_folded(&copy->body, instruction);
}

static MapId slot_map(Ir *ir, const Slot *slot) {
  Map map = {.rank = slot->is_gathered ? 0 : slot->shape.rank};
  memcpy(map.at, slot->at, map.rank * sizeof *map.at);
  return map_intern(ir, &map);
}

static TypeId slot_type(Ir *ir, const Slot *slot) {
  return slot->is_scalar ? type_scalar(ir, slot->element) : shape_type(ir, slot->element, &slot->shape);
}

/* `order` lists the input slots that become operands, and `operands` says which each slot becomes. */
static bool build_op(const Nest *nest, const uint32_t *order, uint32_t count, const uint32_t *operands,
                     OpId *id, uint32_t *values) {
  Ir *ir = nest->ir;
  const Slot *output = &nest->slots[NEST_OUTPUT];
  bool has_init = nest->reductions != 0;
  if (nest->body.full || count + has_init > IR_MAX_OPERANDS) return false;
  Op op = op_blank(OP_GENERIC, slot_type(ir, output));
  Generic *generic = &op.generic;
  generic->loop_count = nest->loop_count, generic->reductions = nest->reductions, generic->output_count = 1;
  memcpy(generic->extents, nest->extents, nest->loop_count * sizeof *nest->extents);
  generic->outputs[0] = (Output){op.type, slot_map(ir, output), has_init ? count : IR_NONE};
  for (uint32_t i = 0; i < count + has_init; i++) {
    const Slot *slot = i < count ? &nest->slots[order[i]] : output;
    generic->maps[i] = slot_map(ir, slot);
    values[i] = slot->value;
    op_add_operand(&op, slot_type(ir, slot));
  }
  BodyCopy copy;
  copy.nest = nest, copy.body.body.count = 0, copy.body.full = false;
  memset(copy.copied, 0, sizeof copy.copied);
  memcpy(copy.operands, operands, sizeof copy.operands);
  copy.operands[NEST_OUTPUT] = count;
  uint8_t yield = copy_needed(&copy, nest->yield);
  if (!body_finish(ir, &copy.body, &yield, 1, &generic->body)) return false;
  *id = op_intern(ir, &op);
  return true;
}

bool nest_op(const Nest *nest, OpId *op, uint32_t *values) {
  uint32_t order[NEST_MAX_SLOTS] = {0}, operands[NEST_MAX_SLOTS] = {0};
  for (uint32_t slot = 1; slot < nest->slot_count; slot++) order[slot - 1] = slot, operands[slot] = slot - 1;
  return build_op(nest, order, nest->slot_count - 1, operands, op, values);
}

/* Renames loops; a loop that becomes IR_NONE is at position 0. */
static void rename_in(Access *access, const uint32_t *names) {
  Access renamed = {.offset = access->offset};
  for (const AccessTerm *term = access->terms; term < access->terms + access->term_count; term++)
    if (names[term->loop] != IR_NONE) access_add_term(&renamed, names[term->loop], term->stride);
  *access = renamed;
}

/* Keeps only the loops in `order`. */
static void keep_loops(Nest *nest, const uint32_t *order, uint32_t count) {
  uint32_t names[IR_MAX_LOOPS], reductions = 0;
  SizeId extents[IR_MAX_LOOPS];
  memset(names, 0xFF, sizeof names);
  for (uint32_t i = 0; i < count; i++) {
    names[order[i]] = i;
    extents[i] = nest->extents[order[i]];
    reductions |= (nest->reductions >> order[i] & 1) << i;
  }
  memcpy(nest->extents, extents, count * sizeof *extents);
  nest->loop_count = count, nest->reductions = reductions;
  for (uint32_t i = 0; i < nest->index_count; i++) rename_in(&nest->indices[i], names);
  for (Slot *slot = nest->slots; slot < nest->slots + nest->slot_count; slot++)
    for (uint32_t dim = 0; dim < slot->shape.rank; dim++) rename_in(&slot->at[dim], names);
}

void nest_reorder_loops(Nest *nest, const uint32_t *order) { keep_loops(nest, order, nest->loop_count); }

static void drop_unit_dims(Nest *nest) {
  for (Slot *slot = nest->slots; slot < nest->slots + nest->slot_count; slot++) {
    if (slot->is_gathered) continue;
    uint32_t rank = 0;
    for (uint32_t dim = 0; dim < slot->shape.rank; dim++) {
      if (!slot->at[dim].term_count && size_is(nest->ir, slot->shape.dims[dim], 1)) continue;
      slot->at[rank] = slot->at[dim];
      slot->shape.dims[rank++] = slot->shape.dims[dim];
    }
    slot->shape.rank = rank;
  }
}

static void order_loops(Nest *nest) {
  const Slot *output = &nest->slots[NEST_OUTPUT];
  uint32_t order[IR_MAX_LOOPS] = {0}, count = 0;
  for (uint32_t dim = 0; dim < output->shape.rank; dim++)
    if (!size_is(nest->ir, output->shape.dims[dim], 1)) order[count++] = access_loop(&output->at[dim]);
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (nest->reductions >> loop & 1 && !size_is(nest->ir, nest->extents[loop], 1)) order[count++] = loop;
  keep_loops(nest, order, count);
  drop_unit_dims(nest);
}

static int64_t stride_in(const Access *access, uint32_t loop) {
  for (uint32_t i = 0; i < access->term_count; i++)
    if (access->terms[i].loop == loop) return access->terms[i].stride;
  return 0;
}

static bool may_merge(const Nest *nest, uint32_t outer) {
  uint32_t inner = outer + 1, both = 3U << outer;
  const Size *extent = size_at(nest->ir, nest->extents[inner]);
  if (__builtin_popcount(nest->reductions & both) == 1 ||
      !shape_may_merge(nest->ir, nest->extents[outer], nest->extents[inner]))
    return false;
  for (const Access *index = nest->indices; index < nest->indices + nest->index_count; index++) {
    int64_t outer_stride = stride_in(index, outer), inner_stride = stride_in(index, inner);
    bool steady = extent->kind == SIZE_CONSTANT && extent->value <= INT32_MAX &&
                  outer_stride == inner_stride * extent->value;
    if ((outer_stride || inner_stride) && !steady) return false;
  }
  for (const Slot *slot = nest->slots; slot < nest->slots + nest->slot_count; slot++) {
    if (!(slot_loops(slot) & both)) continue;
    uint32_t dim = slot_find_loop(slot, outer);
    if (dim == IR_NONE || slot_find_loop(slot, inner) != dim + 1) return false;
  }
  return true;
}

/* The inner loop of each pair takes over the outer one, which is left with one trip and then dropped. */
static void merge_loops(Nest *nest) {
  SizeId one = size_constant(nest->ir, 1);
  bool merged = false;
  for (uint32_t outer = 0; outer + 1 < nest->loop_count; outer++) {
    if (!may_merge(nest, outer)) continue;
    nest->extents[outer + 1] = size_mul(nest->ir, nest->extents[outer], nest->extents[outer + 1]);
    nest->extents[outer] = one;
    for (Slot *slot = nest->slots; slot < nest->slots + nest->slot_count; slot++) {
      uint32_t dim = slot_find_loop(slot, outer);
      if (dim != IR_NONE) slot->shape.dims[dim] = one, slot->shape.dims[dim + 1] = nest->extents[outer + 1];
    }
    merged = true;
  }
  if (merged) order_loops(nest);
}

static uint32_t loops_bounded_by(const Slot *slot) {
  uint32_t loops = 0;
  for (uint32_t dim = 0; dim < slot->shape.rank; dim++)
    if (access_loop(&slot->at[dim]) != IR_NONE) loops |= 1U << access_loop(&slot->at[dim]);
  return loops;
}

/* An input that is never read stays, without a value, only while it alone bounds a loop. */
static bool clear_unread_slots(Nest *nest) {
  uint32_t read = nest_slots_read(nest) | 1U << NEST_OUTPUT, bounded = 0;
  for (uint32_t slot = 0; slot < nest->slot_count; slot++)
    if (read >> slot & 1) bounded |= loops_bounded_by(&nest->slots[slot]);
  for (uint32_t i = 1; i < nest->slot_count; i++) {
    Slot *slot = &nest->slots[i];
    if (read >> i & 1) continue;
    uint32_t missing = loops_bounded_by(slot) & ~bounded;
    *slot = (Slot){.element = slot->element, .value = IR_NONE};
    for (uint32_t loop = 0; loop < nest->loop_count; loop++)
      if (missing >> loop & 1) slot_append_loop(slot, nest, loop);
    bounded |= missing;
  }
  return bounded == (1U << nest->loop_count) - 1;
}

/* linalg wants a dimension that follows one loop to have that loop's extent. */
static bool extents_agree(const Nest *nest) {
  for (const Slot *slot = nest->slots; slot < nest->slots + nest->slot_count; slot++) {
    for (uint32_t dim = 0; dim < slot->shape.rank; dim++) {
      uint32_t loop = access_loop(&slot->at[dim]);
      if (loop != IR_NONE && !SAME(slot->shape.dims[dim], nest->extents[loop])) return false;
    }
  }
  return true;
}

/* Once no reduction loop is left, the init is an input like any other. */
static bool release_init(Nest *nest) {
  Slot *output = &nest->slots[NEST_OUTPUT];
  if (nest->reductions || output->value == IR_NONE) return true;
  if (nest->slot_count == NEST_MAX_SLOTS) return false;
  Body *body = &nest->body.body;
  for (Instruction *read = body->at; read < body->at + body->count; read++)
    if (read->opcode == SCALAR_OPERAND && read->source == NEST_OUTPUT) read->source = nest->slot_count;
  nest->slots[nest->slot_count++] = *output;
  output->value = IR_NONE;
  return true;
}

static bool same_slot(const Slot *a, const Slot *b) {
  return a->value == b->value && a->is_gathered == b->is_gathered && shape_equal(&a->shape, &b->shape) &&
         !memcmp(a->at, b->at, a->shape.rank * sizeof *a->at);
}

typedef struct {
  uint32_t count, order[NEST_MAX_SLOTS], operands[NEST_MAX_SLOTS];
  bool visited[BODY_MAX_INSTRUCTIONS];
} OperandList;

static void list_operands(const Nest *nest, uint8_t number, OperandList *list) {
  const Instruction *instruction = &nest->body.body.at[number];
  if (list->visited[number]) return;
  list->visited[number] = true;
  for (uint32_t i = 0; i < instruction->arg_count; i++) list_operands(nest, instruction->args[i], list);
  uint32_t slot = instruction->source, operand = 0;
  if (!instruction_reads_operand(instruction) || slot == NEST_OUTPUT) return;
  while (operand < list->count && !same_slot(&nest->slots[list->order[operand]], &nest->slots[slot]))
    operand++;
  if (operand == list->count) list->order[list->count++] = slot;
  list->operands[slot] = operand;
}

bool nest_close(Nest *nest, OpId *op, uint32_t *values) {
  if (nest->body.full) return false;
  order_loops(nest);
  if (!release_init(nest) || !clear_unread_slots(nest) || !extents_agree(nest)) return false;
  merge_loops(nest);
  OperandList list = {0};
  list_operands(nest, nest->yield, &list);
  for (uint32_t slot = 1; slot < nest->slot_count; slot++)
    if (nest->slots[slot].value == IR_NONE && nest->slots[slot].shape.rank) list.order[list.count++] = slot;
  return build_op(nest, list.order, list.count, list.operands, op, values);
}
