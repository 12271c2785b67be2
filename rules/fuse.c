#include "rules/primitives.h"

static uint32_t is_copy(Terms *terms, const uint32_t *a) {
  return primitive_holds(op_only_copies(terms->ir, primitive_op(terms, a[0])));
}

typedef struct {
  Nest consumer, producer;
  uint32_t slot;
} Fusion;

static bool open_fusion(Terms *terms, const uint32_t *consumer, const uint32_t *producer, Fusion *fusion) {
  fusion->slot = nest_slot_of(primitive_op(terms, consumer[0]), primitive_position(terms, consumer[2]));
  return fusion->slot != NEST_OUTPUT && !primitive_op(terms, producer[0])->generic.reductions &&
         primitive_nest(terms, consumer, &fusion->consumer) &&
         primitive_nest(terms, producer, &fusion->producer) &&
         nest_slots_read(&fusion->consumer) >> fusion->slot & 1;
}

/* So little work, on so little data, that doing it again beats storing it. */
static bool is_cheap_op(const Ir *ir, const Op *op) {
  const Body *body = body_at(ir, op->generic.body);
  Opcode opcode = body->at[body->count - 1].opcode;
  uint32_t whole_inputs = 0;
  for (uint32_t i = 0; i < op->operand_count; i++)
    whole_inputs += map_loops(map_at(ir, op->generic.maps[i])) + 1 == 1U << op->generic.loop_count;
  return body_work(body) == 1 && whole_inputs <= 1 && opcode < SCALAR_SQRT && opcode != SCALAR_DIVF &&
         opcode != SCALAR_REMF;
}

static uint32_t is_cheap(Terms *terms, const uint32_t *a) {
  return primitive_holds(is_cheap_op(terms->ir, primitive_op(terms, a[0])));
}

static bool repeats_little(const Terms *terms, const Op *producer, const Fusion *fusion) {
  enum { MAX_REPEATS = 4 };
  if (nest_visits_once(&fusion->consumer, fusion->slot)) return true;
  double allowed = type_bytes(terms->ir, producer->type, NULL) /
                   element_bytes(type_at(terms->ir, producer->type)->element) * MAX_REPEATS;
  for (uint32_t loop = 0; loop < fusion->consumer.loop_count; loop++)
    allowed /= (double)size_evaluate(terms->ir, fusion->consumer.extents[loop], NULL);
  return allowed >= MAX_REPEATS ||
         (allowed >= 1 && !fusion->consumer.reductions && is_cheap_op(terms->ir, producer));
}

static bool worth_computing_in_place(Terms *terms, const uint32_t *consumer, const uint32_t *producer,
                                     const Fusion *fusion) {
  Term user = term_of(terms, consumer[0], consumer[1]), source = term_of(terms, producer[0], producer[1]);
  Contraction contraction;
  if (term_stage(terms, &source) == STAGE_WEIGHT && term_stage(terms, &user) != STAGE_WEIGHT) return false;
  for (uint32_t i = 0; i < user.count; i++)
    if (i + 1 != fusion->slot && user.operands[i] == fusion->consumer.slots[fusion->slot].value) return false;
  return !contraction_match(terms->ir, op_at(terms->ir, user.op), &contraction) &&
         repeats_little(terms, op_at(terms->ir, source.op), fusion) && !nest_may_trap(&fusion->consumer) &&
         !nest_may_trap(&fusion->producer);
}

static uint32_t fuse(Terms *terms, Fusion *fusion) {
  return nest_inline(&fusion->consumer, fusion->slot, &fusion->producer)
             ? primitive_generic(terms, &fusion->consumer)
             : NO_CLASS;
}

static uint32_t fuse_producer(Terms *terms, const uint32_t *a) {
  Fusion fusion;
  return open_fusion(terms, a, &a[3], &fusion) && worth_computing_in_place(terms, a, &a[3], &fusion)
             ? fuse(terms, &fusion)
             : NO_CLASS;
}

/* A contraction stays one: it takes in broadcasts along its batch, but not along its sum. */
static bool spoils_contraction(const Terms *terms, const Op *consumer, const Fusion *fusion) {
  Contraction contraction;
  Nest trial = fusion->consumer, producer = fusion->producer;
  OpId op;
  uint32_t values[IR_MAX_OPERANDS];
  return contraction_match(terms->ir, consumer, &contraction) &&
         !(nest_inline(&trial, fusion->slot, &producer) && nest_close(&trial, &op, values) &&
           contraction_match(terms->ir, op_at(terms->ir, op), &contraction));
}

static uint32_t fuse_copy(Terms *terms, const uint32_t *a) {
  Fusion fusion;
  return open_fusion(terms, a, &a[3], &fusion) &&
                 !spoils_contraction(terms, primitive_op(terms, a[0]), &fusion)
             ? fuse(terms, &fusion)
             : NO_CLASS;
}

static uint32_t fuse_permuted(Terms *terms, const uint32_t *a) {
  Fusion fusion;
  if (!open_fusion(terms, a, &a[4], &fusion)) return NO_CLASS;
  bool worthwhile = op_only_copies(terms->ir, primitive_op(terms, a[4])) ||
                    worth_computing_in_place(terms, a, &a[4], &fusion);
  if (!worthwhile ||
      !nest_permute(&fusion.consumer, fusion.slot, permutation_inverse(terms->ir, (PermutationId){a[3]})) ||
      spoils_contraction(terms, primitive_op(terms, a[0]), &fusion))
    return NO_CLASS;
  return fuse(terms, &fusion);
}

/* A nest that gives the concat's elements by choosing among its pieces, which must be equally long. */
static bool open_choice(Terms *terms, const uint32_t *a, Nest *nest) {
  enum { MAX_CHOICES = 4 };
  Term concat = term_of(terms, a[0], a[1]);
  uint32_t dim = op_at(terms->ir, concat.op)->dim;
  Box box;
  primitive_box(terms, a[0], &box);
  for (uint32_t piece = 0; piece < concat.count; piece++)
    if (!SAME(box.spans[piece][dim].size, box.spans[0][dim].size)) return false;
  if (concat.count > MAX_CHOICES || box.element >= ELEMENT_FOREIGN ||
      !box_split(&box, dim, box.spans[0][dim].size))
    return false;
  nest_start(terms->ir, box.element, &box.whole, NO_CLASS, nest);
  Slot piece = nest->slots[1];
  piece.shape.dims[dim] = size_constant(terms->ir, 1), piece.at[dim] = (Access){0};
  uint8_t position = nest_read_index(nest, access_of_loop(dim));
  for (uint32_t i = 0; i < concat.count; i++) {
    piece.value = concat.operands[i];
    uint8_t read = nest_read_slot(nest, &piece), number = body_add_index(&nest->body, i);
    nest->yield = i ? body_add_select(&nest->body, body_add_compare(&nest->body, CMPI_EQ, position, number),
                                      read, nest->yield)
                    : read;
  }
  return true;
}

static uint32_t fuse_concat(Terms *terms, const uint32_t *a) {
  const Op *consumer = primitive_op(terms, a[0]);
  Fusion fusion = {.slot = nest_slot_of(consumer, primitive_position(terms, a[2]))};
  if (consumer->generic.reductions || !primitive_nest(terms, a, &fusion.consumer) ||
      !nest_visits_once(&fusion.consumer, fusion.slot) ||
      facts_of(terms, fusion.consumer.slots[fusion.slot].value).stage == STAGE_WEIGHT ||
      !open_choice(terms, &a[3], &fusion.producer))
    return NO_CLASS;
  return fuse(terms, &fusion);
}

/* For each instruction, the loops that it varies along if it needs only weights and constants; else IR_NONE.
 */
static void trace_weights(const Terms *terms, const Nest *nest, uint32_t *loops) {
  for (uint32_t i = 0; i <= nest->yield; i++) {
    const Instruction *instruction = &nest->body.body.at[i];
    const Slot *slot = &nest->slots[instruction->opcode == SCALAR_OPERAND ? instruction->source : 0];
    bool reads_weight =
        slot != nest->slots && slot_loops(slot) && facts_of(terms, slot->value).stage == STAGE_WEIGHT;
    bool computes = instruction->opcode <= SCALAR_CONSTANT &&
                    !(scalar_info(instruction->opcode)->traits & SCALAR_MAY_TRAP);
    loops[i] = reads_weight ? slot_loops(slot) : computes ? 0 : IR_NONE;
    for (uint32_t arg = 0; arg < instruction->arg_count; arg++) loops[i] |= loops[instruction->args[arg]];
  }
}

static uint32_t hoist_weights(Terms *terms, const uint32_t *a) {
  Term generic = term_of(terms, a[0], a[1]);
  Contraction contraction;
  uint32_t loops[BODY_MAX_INSTRUCTIONS], weights = 0;
  Nest nest;
  for (uint32_t i = 0; i < generic.count; i++)
    weights += facts_of(terms, generic.operands[i]).stage == STAGE_WEIGHT;
  if (!weights || term_stage(terms, &generic) == STAGE_WEIGHT ||
      contraction_match(terms->ir, primitive_op(terms, a[0]), &contraction) ||
      !primitive_nest(terms, a, &nest))
    return NO_CLASS;
  trace_weights(terms, &nest, loops);
  for (uint8_t i = nest.yield; i--;) {
    Instruction *instruction = &nest.body.body.at[i];
    /* A widened weight would be dearer to read than to widen. */
    bool widens = instruction->arg_count && element_bits(instruction->element) >
                                                element_bits(nest.body.body.at[instruction->args[0]].element);
    if (!instruction->arg_count || widens || !loops[i] || loops[i] == IR_NONE ||
        loops[i] + 1 == 1U << nest.loop_count)
      continue;
    Nest hoisted = nest;
    if (!nest_keep_only(&hoisted, i, loops[i])) continue;
    Slot result = hoisted.slots[NEST_OUTPUT];
    result.value = primitive_generic(terms, &hoisted);
    if (result.value == NO_CLASS || facts_of(terms, result.value).stage != STAGE_WEIGHT) continue;
    uint8_t read = nest_read_slot(&nest, &result);
    *instruction = nest.body.body.at[read];
    return primitive_generic(terms, &nest);
  }
  return NO_CLASS;
}

const Primitive FUSE_PRIMITIVES[] = {
    {"fuse-concat", "OAiOA:T", fuse_concat},
    {"hoist-weights", "OA:T", hoist_weights},
    {"is-cheap", "O", is_cheap},
    {"is-copy", "O", is_copy},
    {"fuse-producer", "OAiOA:T", fuse_producer},
    {"fuse-copy", "OAiOA:T", fuse_copy},
    {"fuse-permuted", "OAiPOA:T", fuse_permuted},
    {0},
};
