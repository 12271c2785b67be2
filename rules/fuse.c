#include "rules/primitives.h"

static uint32_t use_count(const Terms *terms, uint32_t id) {
  uint32_t root = egraph_find(terms->graph, id);
  return root < terms->uses.count ? terms->uses.at[root] : 0;
}

static uint32_t used_once(Terms *terms, const uint32_t *a) {
  return primitive_holds(use_count(terms, a[0]) == 1);
}

static uint32_t is_needed(Terms *terms, const uint32_t *a) { return primitive_holds(use_count(terms, a[0])); }

static uint32_t is_used(Terms *terms, const uint32_t *a) {
  uint32_t node = egraph_lookup(terms->graph, TERM_GENERIC, a);
  return primitive_holds(node != NO_CLASS && use_count(terms, node));
}

static bool only_copies(const Terms *terms, const Op *op) {
  const Body *body = body_at(terms->ir, op->generic.body);
  return !op->generic.reductions && body->count == 1 && body->at[0].opcode == SCALAR_OPERAND;
}

static uint32_t is_copy(Terms *terms, const uint32_t *a) {
  return primitive_holds(only_copies(terms, primitive_op(terms, a[0])));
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

static bool worth_computing_in_place(Terms *terms, const uint32_t *consumer, const uint32_t *producer,
                                     const Fusion *fusion) {
  Term user = term_of(terms, consumer[0], consumer[1]), source = term_of(terms, producer[0], producer[1]);
  Contraction contraction;
  if (term_stage(terms, &source) == STAGE_WEIGHT && term_stage(terms, &user) != STAGE_WEIGHT) return false;
  for (uint32_t i = 0; i < user.count; i++)
    if (i + 1 != fusion->slot && user.operands[i] == fusion->consumer.slots[fusion->slot].value) return false;
  return !contraction_match(terms->ir, op_at(terms->ir, user.op), &contraction) &&
         nest_visits_once(&fusion->consumer, fusion->slot) && !nest_may_trap(&fusion->consumer) &&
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
  bool worthwhile =
      only_copies(terms, primitive_op(terms, a[4])) || worth_computing_in_place(terms, a, &a[4], &fusion);
  if (!worthwhile ||
      !nest_permute(&fusion.consumer, fusion.slot, permutation_inverse(terms->ir, (PermutationId){a[3]})) ||
      spoils_contraction(terms, primitive_op(terms, a[0]), &fusion))
    return NO_CLASS;
  return fuse(terms, &fusion);
}

const Primitive FUSE_PRIMITIVES[] = {
    {"used-once", "T", used_once},
    {"is-needed", "T", is_needed},
    {"is-used", "OA", is_used},
    {"is-copy", "O", is_copy},
    {"fuse-producer", "OAiOA:T", fuse_producer},
    {"fuse-copy", "OAiOA:T", fuse_copy},
    {"fuse-permuted", "OAiPOA:T", fuse_permuted},
    {0},
};
