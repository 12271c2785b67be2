#include "ir/nest.h"

uint32_t nest_slot_of(const Op *op, uint32_t position) {
  return position == op->generic.outputs[0].init && op->generic.reductions ? NEST_OUTPUT : position + 1;
}

static void open_slot(Nest *nest, TypeId type, MapId map_id, uint32_t value, Slot *slot) {
  const Map *map = map_at(nest->ir, map_id);
  *slot = (Slot){.element = type_at(nest->ir, type)->element,
                 .is_scalar = type_at(nest->ir, type)->is_scalar,
                 .shape = shape_of(nest->ir, type),
                 .value = value};
  slot->is_gathered = map->rank != slot->shape.rank;
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    slot->at[dim] = map->at[dim];
    if (access_loop(&map->at[dim]) != IR_NONE)
      slot->shape.dims[dim] = nest->extents[access_loop(&map->at[dim])];
  }
}

static void start_empty(Ir *ir, uint32_t loop_count, const SizeId *extents, Nest *nest) {
  nest->ir = ir;
  nest->loop_count = loop_count;
  nest->reductions = nest->index_count = 0;
  nest->body.body.count = 0;
  nest->body.full = false;
  memcpy(nest->extents, extents, loop_count * sizeof *extents);
}

static bool open_body(const Op *op, Nest *nest) {
  const Generic *generic = &op->generic;
  const Body *body = body_at(nest->ir, generic->body);
  uint8_t places[BODY_MAX_INSTRUCTIONS] = {0};
  for (uint32_t i = 0; i < body->count; i++) {
    Instruction instruction = body->at[i];
    for (uint32_t arg = 0; arg < instruction.arg_count; arg++)
      instruction.args[arg] = places[instruction.args[arg]];
    if (instruction.opcode == SCALAR_EXTRACT) nest->slots[instruction.source + 1].is_gathered = true;
    if (instruction_reads_operand(&instruction)) {
      bool accumulates =
          generic->reductions && instruction.source == generic->outputs[generic->selected].init;
      instruction.source = accumulates ? NEST_OUTPUT : instruction.source + 1;
    }
    places[i] = instruction.opcode == SCALAR_INDEX ? nest_read_index(nest, access_of_loop(instruction.source))
                                                   : body_add(&nest->body, instruction);
  }
  nest->yield = places[body->yields[generic->selected]];
  uint32_t read = nest_slots_read(nest);
  for (uint32_t i = 0; i < generic->output_count; i++) {
    const Output *other = &generic->outputs[i];
    bool visited_again =
        (uint32_t)__builtin_popcount(map_loops(map_at(nest->ir, other->map))) != generic->loop_count;
    if (i != generic->selected && other->init != IR_NONE && visited_again && read >> (other->init + 1) & 1)
      return false;
  }
  return !body_has(body, SCALAR_ASSERT);
}

bool nest_open(Ir *ir, const Op *op, const uint32_t *values, Nest *nest) {
  const Generic *generic = &op->generic;
  const Output *output = &generic->outputs[generic->selected];
  const Map *map = map_at(ir, output->map);
  uint32_t parallel = ((1U << generic->loop_count) - 1) & ~generic->reductions;
  if (type_at(ir, op->type)->is_scalar) return false;
  bool has_init = generic->reductions && output->init != IR_NONE;
  for (uint32_t dim = 0, seen = 0; dim < map->rank; dim++) {
    const Access *access = &map->at[dim];
    if (!access->term_count && size_is(ir, type_at(ir, op->type)->dims[dim], 1)) continue;
    if (access_loop(access) == IR_NONE || (seen | generic->reductions) >> access_loop(access) & 1)
      return false;
    seen |= 1U << access_loop(access);
  }
  for (uint32_t loop = 0; loop < generic->loop_count; loop++)
    if ((parallel & ~map_loops(map)) >> loop & 1 && !size_is(ir, generic->extents[loop], 1)) return false;
  start_empty(ir, generic->loop_count, generic->extents, nest);
  nest->reductions = generic->reductions;
  nest->slot_count = op->operand_count + 1;
  open_slot(nest, op->type, output->map, has_init ? values[output->init] : IR_NONE,
            &nest->slots[NEST_OUTPUT]);
  for (uint32_t i = 0; i < op->operand_count; i++)
    open_slot(nest, op->operands[i], generic->maps[i], values[i], &nest->slots[i + 1]);
  if (has_init && output->init + 1 == op->operand_count) nest->slot_count--;
  return open_body(op, nest);
}

void nest_start(Ir *ir, Element element, const Shape *shape, uint32_t value, Nest *nest) {
  start_empty(ir, shape->rank, shape->dims, nest);
  TypeId type = shape_type(ir, element, shape);
  nest->slot_count = 2;
  open_slot(nest, type, map_identity(ir, shape->rank), IR_NONE, &nest->slots[NEST_OUTPUT]);
  open_slot(nest, type, map_identity(ir, shape->rank), value, &nest->slots[1]);
  nest->yield = body_add_source(&nest->body, SCALAR_OPERAND, element, 1);
}

static uint32_t add_slot(Nest *nest, const Slot *slot) {
  if (nest->slot_count == NEST_MAX_SLOTS) return nest->body.full = true, NEST_OUTPUT;
  nest->slots[nest->slot_count] = *slot;
  return nest->slot_count++;
}

static uint32_t add_scalar_slot(Nest *nest, Element element, uint32_t value) {
  return add_slot(nest, &(Slot){.element = element, .is_scalar = true, .value = value});
}

uint8_t nest_read_slot(Nest *nest, const Slot *slot) {
  return body_add_source(&nest->body, SCALAR_OPERAND, slot->element, add_slot(nest, slot));
}

uint8_t nest_read_scalar(Nest *nest, Element element, uint32_t value) {
  return body_add_source(&nest->body, SCALAR_OPERAND, element, add_scalar_slot(nest, element, value));
}

uint8_t nest_read_along(Nest *nest, Element element, uint32_t loop, uint32_t value) {
  return nest_read_slot(nest, &(Slot){.element = element,
                                      .shape = {1, {nest->extents[loop]}},
                                      .at = {access_of_loop(loop)},
                                      .value = value});
}

uint8_t nest_read_index(Nest *nest, Access position) {
  if (nest->index_count == NEST_MAX_INDICES) return nest->body.full = true, 0;
  nest->indices[nest->index_count] = position;
  return body_add_source(&nest->body, SCALAR_INDEX, ELEMENT_INDEX, nest->index_count++);
}

static void replace_reads(Nest *nest, uint32_t slot, Instruction replacement) {
  Body *body = &nest->body.body;
  for (Instruction *read = body->at; read < body->at + body->count; read++)
    if (instruction_reads_operand(read) && read->source == slot) *read = replacement;
}

void nest_make_constant(Nest *nest, uint32_t slot, uint64_t bits) {
  replace_reads(nest, slot,
                (Instruction){.opcode = SCALAR_CONSTANT, .element = nest->slots[slot].element, .bits = bits});
}

bool nest_make_scalar(Nest *nest, uint32_t slot, uint32_t value) {
  Element element = nest->slots[slot].element;
  replace_reads(nest, slot,
                (Instruction){.opcode = SCALAR_OPERAND,
                              .element = element,
                              .source = add_scalar_slot(nest, element, value)});
  return !nest->body.full;
}

void slot_append_loop(Slot *slot, const Nest *nest, uint32_t loop) {
  slot->at[slot->shape.rank] = access_of_loop(loop);
  slot->shape.dims[slot->shape.rank++] = nest->extents[loop];
}

uint32_t slot_loops(const Slot *slot) {
  uint32_t loops = 0;
  for (uint32_t dim = 0; dim < slot->shape.rank; dim++) loops |= access_loops(&slot->at[dim]);
  return loops;
}

uint32_t slot_find_loop(const Slot *slot, uint32_t loop) {
  uint32_t found = IR_NONE;
  for (uint32_t dim = 0; dim < slot->shape.rank; dim++) {
    if (!(access_loops(&slot->at[dim]) >> loop & 1)) continue;
    if (found != IR_NONE || access_loop(&slot->at[dim]) != loop) return IR_NONE;
    found = dim;
  }
  return found;
}

bool nest_visits_once(const Nest *nest, uint32_t slot) {
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (slot_find_loop(&nest->slots[slot], loop) == IR_NONE) return false;
  return nest->slots[slot].shape.rank == nest->loop_count && !nest->slots[slot].is_gathered;
}

typedef struct {
  uint32_t slots;
  bool may_trap, opcodes[SCALAR_ASSERT + 1];
} Needs;

static Needs find_needs(const Nest *nest, uint8_t result) {
  bool needed[BODY_MAX_INSTRUCTIONS] = {0};
  Needs needs = {0};
  needed[result] = true;
  for (uint32_t i = result + 1U; i--;) {
    const Instruction *instruction = &nest->body.body.at[i];
    if (!needed[i]) continue;
    for (uint32_t arg = 0; arg < instruction->arg_count; arg++) needed[instruction->args[arg]] = true;
    if (instruction_reads_operand(instruction)) needs.slots |= 1U << instruction->source;
    needs.opcodes[instruction->opcode] = true;
    needs.may_trap |= scalar_info(instruction->opcode)->traits & SCALAR_MAY_TRAP;
  }
  return needs;
}

bool nest_needs(const Nest *nest, Opcode opcode) { return find_needs(nest, nest->yield).opcodes[opcode]; }
bool nest_may_trap(const Nest *nest) { return find_needs(nest, nest->yield).may_trap; }
uint32_t nest_slots_read(const Nest *nest) { return find_needs(nest, nest->yield).slots; }

uint32_t nest_term_argument(const Nest *nest, Scalar *identity) {
  const Instruction *at = nest->body.body.at, *combine = &at[nest->yield];
  if (!scalar_identity(combine->opcode, combine->element, identity)) return IR_NONE;
  for (uint32_t term = 0; term < 2; term++) {
    const Instruction *total = &at[combine->args[!term]];
    bool is_total = total->opcode == SCALAR_OPERAND && total->source == NEST_OUTPUT;
    if (is_total && !(find_needs(nest, combine->args[term]).slots >> NEST_OUTPUT & 1)) return term;
  }
  return IR_NONE;
}

bool nest_evaluate(const Nest *nest, const uint64_t *bits_by_slot, Scalar *result) {
  Scalar values[BODY_MAX_INSTRUCTIONS];
  for (uint32_t i = 0; i <= nest->yield; i++) {
    const Instruction *instruction = &nest->body.body.at[i];
    Scalar args[3] = {0};
    values[i] = (Scalar){instruction->element, instruction->opcode == SCALAR_OPERAND
                                                   ? bits_by_slot[instruction->source]
                                                   : instruction->bits};
    if (instruction->opcode == SCALAR_CONSTANT || instruction->opcode == SCALAR_OPERAND) continue;
    if (instruction->opcode > SCALAR_OPERAND) return false;
    for (uint32_t arg = 0; arg < instruction->arg_count; arg++) args[arg] = values[instruction->args[arg]];
    if (!scalar_fold(instruction->opcode, instruction->predicate, args, instruction->element, &values[i]))
      return false;
  }
  *result = values[nest->yield];
  return result->element < ELEMENT_FOREIGN;
}

static void make_room_after(Access *access, uint32_t loop) {
  for (uint32_t i = 0; i < access->term_count; i++) access->terms[i].loop += access->terms[i].loop > loop;
}

static bool split_index(const Ir *ir, Access *index, uint32_t loop, SizeId inner) {
  make_room_after(index, loop);
  for (uint32_t i = 0; i < index->term_count; i++) {
    if (index->terms[i].loop != loop) continue;
    int64_t stride = index->terms[i].stride, tile = size_at(ir, inner)->value;
    return size_is_static(ir, inner) && tile <= INT32_MAX &&
           access_add_term(index, loop, stride * (tile - 1)) && access_add_term(index, loop + 1, stride);
  }
  return true;
}

bool nest_split_loop(Nest *nest, uint32_t loop, SizeId inner) {
  SizeId outer;
  if (nest->loop_count == IR_MAX_LOOPS || !size_divide_exactly(nest->ir, nest->extents[loop], inner, &outer))
    return false;
  for (Slot *slot = nest->slots; slot < nest->slots + nest->slot_count; slot++) {
    uint32_t dim = slot_find_loop(slot, loop), rank = slot->shape.rank;
    if (slot_loops(slot) >> loop & 1 && (dim == IR_NONE || rank == IR_MAX_RANK)) return false;
    for (uint32_t i = 0; i < rank; i++) make_room_after(&slot->at[i], loop);
    if (dim == IR_NONE) continue;
    DUPLICATE_AT(slot->at, dim, rank);
    DUPLICATE_AT(slot->shape.dims, dim, rank);
    slot->shape.rank++;
    slot->shape.dims[dim] = outer, slot->shape.dims[dim + 1] = inner;
    slot->at[dim + 1] = access_of_loop(loop + 1);
  }
  for (uint32_t i = 0; i < nest->index_count; i++)
    if (!split_index(nest->ir, &nest->indices[i], loop, inner)) return false;
  DUPLICATE_AT(nest->extents, loop, nest->loop_count);
  nest->extents[loop] = outer, nest->extents[loop + 1] = inner;
  nest->loop_count++;
  nest->reductions = (nest->reductions & ((2U << loop) - 1)) | nest->reductions >> loop << (loop + 1);
  return true;
}

typedef struct {
  Nest *nest;
  uint32_t slot;
} NestSlot;

static bool split_slot(void *owner, uint32_t dim, SizeId inner) {
  NestSlot *place = owner;
  uint32_t loop = access_loop(&place->nest->slots[place->slot].at[dim]);
  return loop != IR_NONE && nest_split_loop(place->nest, loop, inner);
}

bool nest_refine(Nest *nest, uint32_t slot, const Shape *shape, Refinement *common) {
  return !nest->slots[slot].is_gathered && shape_refine(nest->ir, &nest->slots[slot].shape, shape, common) &&
         shape_split_all(common, 0, split_slot, &(NestSlot){nest, slot});
}

static void reorder(Slot *slot, const uint32_t *order) {
  Slot old = *slot;
  for (uint32_t dim = 0; dim < old.shape.rank; dim++) {
    slot->shape.dims[dim] = old.shape.dims[order[dim]];
    slot->at[dim] = old.at[order[dim]];
  }
}

bool nest_permute(Nest *nest, uint32_t slot, PermutationId permutation) {
  uint32_t order[IR_MAX_RANK];
  if (nest->slots[slot].is_gathered || !permutation_fit(nest->ir, permutation, nest->slots[slot].shape,
                                                        split_slot, &(NestSlot){nest, slot}, order))
    return false;
  reorder(&nest->slots[slot], order);
  return true;
}

PermutationId nest_sort_slot(Nest *nest, uint32_t slot, const uint32_t *keys) {
  uint32_t order[IR_MAX_RANK];
  order_by_keys(keys, nest->slots[slot].shape.rank, order);
  PermutationId permutation = permutation_of(nest->ir, &nest->slots[slot].shape, order);
  reorder(&nest->slots[slot], order);
  return permutation;
}

PermutationId nest_follow(Nest *nest, uint32_t slot, uint32_t guide) {
  const Slot *follower = &nest->slots[slot], *leader = &nest->slots[guide];
  uint32_t shared[IR_MAX_RANK] = {0}, ranks[IR_MAX_RANK] = {0}, order[IR_MAX_RANK], keys[IR_MAX_RANK] = {0},
           count = 0;
  for (uint32_t dim = 0; dim < follower->shape.rank; dim++) {
    uint32_t loops = access_loops(&follower->at[dim]), place = 0;
    while (place < leader->shape.rank && !(access_loops(&leader->at[place]) & loops)) place++;
    if (place < leader->shape.rank) shared[count] = dim, ranks[count++] = place;
    keys[dim] = dim;
  }
  order_by_keys(ranks, count, order);
  for (uint32_t i = 0; i < count; i++) keys[shared[order[i]]] = shared[i];
  return nest_sort_slot(nest, slot, keys);
}
