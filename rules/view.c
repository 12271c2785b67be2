/* Ops that run on permuted tensors. */
#include "ir/tiling.h"
#include "rules/demand.h"
#include "rules/primitives.h"

static PermutationId permutation(uint32_t argument) { return (PermutationId){argument}; }

static uint32_t compose(Terms *terms, const uint32_t *a) {
  PermutationId both;
  return permutation_compose(terms->ir, permutation(a[0]), permutation(a[1]), &both) ? both.at : NO_CLASS;
}

static uint32_t inverse(Terms *terms, const uint32_t *a) {
  return permutation_inverse(terms->ir, permutation(a[0])).at;
}
static uint32_t permute(Terms *terms, const uint32_t *a) {
  return term_permute(terms, permutation(a[0]), a[1]);
}
static uint32_t view(Terms *terms, const uint32_t *a) {
  return demand_view(terms, permutation(a[0]), a[1], false);
}
static uint32_t fixed_view(Terms *terms, const uint32_t *a) {
  return demand_view(terms, permutation(a[0]), a[1], true);
}
static uint32_t own_view(Terms *terms, const uint32_t *a) {
  return demand_view(terms, permutation_identity(terms->ir), a[0], true);
}
static uint32_t is_computed(Terms *terms, const uint32_t *a) {
  return primitive_holds(facts_of(terms, a[0]).stage != STAGE_WEIGHT);
}

/* Contractions choose layouts and stop those of others. Depthwise convolutions do both. */
static uint32_t start_flow(Terms *terms, const uint32_t *a) {
  Term term = term_of(terms, a[1], a[2]);
  Contraction contraction;
  if (facts_of(terms, a[0]).stage == STAGE_WEIGHT) return NO_CLASS;
  if (contraction_match(terms->ir, op_at(terms->ir, term.op), &contraction)) {
    TERM(terms, TERM_CONTRACTS, a[0], a[1], a[2]);
    TERM(terms, TERM_NATIVE, a[0]);
    if (contraction.n || (contraction.m && !contraction.window)) return a[0];
  }
  Built built = {.class_id = a[0], .op = term.op, .count = term.count};
  memcpy(built.operands, term.operands, sizeof built.operands);
  term_index_flow(terms, 0, a[0], &built);
  return a[0];
}

/* An operand that cannot have one more view stays as it is. */
static void follow(Terms *terms, Nest *nest, uint32_t slot, uint32_t guide) {
  if (demand_shorter_mask(terms, nest, slot)) return;
  Slot before = nest->slots[slot];
  PermutationId change = nest_follow(nest, slot, guide);
  if (permutation_is_identity(terms->ir, change)) return;
  nest->slots[slot].value = demand_view(terms, change, before.value, false);
  if (nest->slots[slot].value == NO_CLASS) nest->slots[slot] = before;
}

static bool switch_slot(Terms *terms, Nest *nest, uint32_t slot, PermutationId change) {
  if (permutation_is_identity(terms->ir, change)) return true;
  if (!nest_permute(nest, slot, change)) return false;
  uint32_t *value = &nest->slots[slot].value;
  return *value == NO_CLASS || (*value = demand_view(terms, change, *value, false)) != NO_CLASS;
}

/* Permutes a box so that one side changes as given, and says how the result changes. */
static uint32_t permute_box(Terms *terms, const uint32_t *op_and_list, uint32_t operand, PermutationId change,
                            PermutationId *result) {
  Term term = term_of(terms, op_and_list[0], op_and_list[1]);
  Box box;
  PermutationId by_side[BOX_SIDES];
  primitive_box(terms, term.op.at, &box);
  if (!box_permute(&box, operand == IR_NONE ? box_result_side(&box) : box_operand_side(&box, operand), change,
                   by_side))
    return NO_CLASS;
  *result = by_side[box_result_side(&box)];
  for (uint32_t i = 0; i < term.count; i++)
    if (box_operand_side(&box, i) != IR_NONE)
      term.operands[i] = demand_view(terms, by_side[box_operand_side(&box, i)], term.operands[i], false);
  return term_box(terms, &box, term.operands).class_id;
}

static uint32_t follow_result(Terms *terms, const uint32_t *a) {
  PermutationId change = permutation(a[2]);
  Nest nest;
  if (permutation_is_identity(terms->ir, change)) return NO_CLASS;
  if (primitive_op(terms, a[0])->kind != OP_GENERIC) return permute_box(terms, a, IR_NONE, change, &change);
  if (!primitive_nest(terms, a, &nest) || !switch_slot(terms, &nest, NEST_OUTPUT, change)) return NO_CLASS;
  for (uint32_t slot = 1; slot < nest.slot_count; slot++) follow(terms, &nest, slot, NEST_OUTPUT);
  return term_nest(terms, &nest).class_id;
}

/* Only an operand that spans the result may lead: a bias has no say in the layout of a matrix. */
static uint32_t permute_generic(Terms *terms, const uint32_t *op_and_list, uint32_t operand,
                                PermutationId change, PermutationId *result) {
  Nest nest;
  uint32_t guide = nest_slot_of(primitive_op(terms, op_and_list[0]), operand);
  if (guide == NEST_OUTPUT || !primitive_nest(terms, op_and_list, &nest) ||
      slot_loops(&nest.slots[NEST_OUTPUT]) & ~slot_loops(&nest.slots[guide]) ||
      !switch_slot(terms, &nest, guide, change))
    return NO_CLASS;
  *result = nest_follow(&nest, NEST_OUTPUT, guide);
  nest.slots[NEST_OUTPUT].value = demand_view(terms, *result, nest.slots[NEST_OUTPUT].value, false);
  for (uint32_t slot = 1; slot < nest.slot_count; slot++)
    if (slot != guide) follow(terms, &nest, slot, guide);
  return term_nest(terms, &nest).class_id;
}

static uint32_t follow_operand(Terms *terms, const uint32_t *a) {
  PermutationId change = permutation(a[4]), result;
  uint32_t operand = primitive_position(terms, a[3]);
  if (permutation_is_identity(terms->ir, change)) return a[0];
  uint32_t made = primitive_op(terms, a[1])->kind == OP_GENERIC
                      ? permute_generic(terms, &a[1], operand, change, &result)
                      : permute_box(terms, &a[1], operand, change, &result);
  return made != NO_CLASS && term_unite(terms, demand_view(terms, result, a[0], false), made) ? made
                                                                                              : NO_CLASS;
}

static bool find_native(Terms *terms, uint32_t tensor, PermutationId *change) {
  Origin origin = demand_origin(terms, tensor);
  for (EgraphCursor at = egraph_argument_nodes(terms->graph, TERM_VIEW, 2, origin.source);
       egraph_next(terms->graph, &at);) {
    EgraphNode row = egraph_node(terms->graph, at.node);
    if (egraph_lookup(terms->graph, TERM_NATIVE, row.arguments) != NO_CLASS &&
        permutation_compose(terms->ir, permutation_inverse(terms->ir, origin.permutation),
                            permutation(row.arguments[1]), change))
      return true;
  }
  return false;
}

static uint32_t bridge(Terms *terms, const uint32_t *a) {
  Nest nest;
  uint32_t guide = nest_slot_of(primitive_op(terms, a[0]), primitive_position(terms, a[2]));
  if (guide == NEST_OUTPUT || !primitive_nest(terms, a, &nest) ||
      !switch_slot(terms, &nest, NEST_OUTPUT, permutation(a[4])) ||
      !switch_slot(terms, &nest, guide, permutation(a[3])))
    return NO_CLASS;
  for (uint32_t slot = 1; slot < nest.slot_count; slot++) {
    const Slot *operand = &nest.slots[slot];
    PermutationId change;
    if (slot == guide || operand->is_scalar || operand->is_gathered || operand->value == NO_CLASS) continue;
    if (facts_of(terms, operand->value).stage != STAGE_CALL || !find_native(terms, operand->value, &change))
      follow(terms, &nest, slot, NEST_OUTPUT);
    else if (!switch_slot(terms, &nest, slot, change))
      return NO_CLASS;
  }
  return term_nest(terms, &nest).class_id;
}

static uint32_t tiling_op(Terms *terms, const uint32_t *a) {
  Box corner;
  OpId op;
  if (permutation_is_identity(terms->ir, permutation(a[1]))) return NO_CLASS;
  primitive_box(terms, a[0], &corner);
  return tiling_close(&corner, permutation(a[1]), &op) ? op.at : NO_CLASS;
}

static uint32_t pack(Terms *terms, const uint32_t *a) {
  uint32_t op = tiling_op(terms, a);
  return op == NO_CLASS ? NO_CLASS : TERM(terms, TERM_PACK, op, a[2], a[3]);
}

static uint32_t unpack(Terms *terms, const uint32_t *a) {
  uint32_t op = tiling_op(terms, a);
  return op == NO_CLASS ? NO_CLASS : TERM(terms, TERM_UNPACK, op, a[2]);
}

const Primitive VIEW_PRIMITIVES[] = {
    {"compose", "PP:P", compose},
    {"inverse", "P:P", inverse},
    {"permute", "PT:T", permute},
    {"view", "PT:T", view},
    {"fixed-view", "PT:T", fixed_view},
    {"own-view", "T", own_view},
    {"is-computed", "T", is_computed},
    {"start-flow", "TOA", start_flow},
    {"follow-result", "OAP:T", follow_result},
    {"follow-operand", "TOAiP:T", follow_operand},
    {"bridge", "OAiPP:T", bridge},
    {"pack", "OPTT:T", pack},
    {"unpack", "OPT:T", unpack},
    {0},
};
