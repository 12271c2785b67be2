/* The cost of whole programs. */
#include "cost/profile.h"

#include <math.h>

CostScope cost_scope(Ir *ir, const Program *program, const Symbols *symbols) {
  CostScope scope = {.ir = ir, .symbols = symbols};
  Stage *stages = program_stages(program, ir);
  /* A weight is counted in the form in which the call reads it, and once. */
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    const Op *op = program_op(program, ir, id);
    for (uint32_t i = 0; stages[id.at] == STAGE_CALL && i < op->operand_count; i++) {
      Stage *operand = &stages[program_operand(program, id, i).at];
      if (*operand != STAGE_WEIGHT) continue;
      scope.weight_bytes += type_bytes(ir, op->operands[i], symbols);
      *operand = STAGE_UNIFORM;
    }
  }
  free(stages);
  return scope;
}

/* Whether another result of the same generic on the same operands came before. */
static bool repeats_sibling(const Ir *ir, const Program *program, ValueId id, Interner *seen) {
  const Op *op = program_op(program, ir, id);
  if (op->kind != OP_GENERIC || op->generic.output_count < 2) return false;
  struct {
    Generic generic;
    ValueId operands[IR_MAX_OPERANDS];
  } key = {.generic = op->generic};
  key.generic.selected = 0;
  for (uint32_t i = 0; i < op->operand_count; i++) key.operands[i] = program_operand(program, id, i);
  uint32_t count = intern_count(seen);
  return intern(seen, &key, sizeof key) < count;
}

static void list_single_ops(const Ir *ir, const Program *program, GroupCalls *calls) {
  Interner seen = {0};
  for (ValueId id = {0}; id.at < program->values.count; id.at++)
    if (!repeats_sibling(ir, program, id, &seen))
      vec_push(calls, (GroupCall){.group = group_of(program_value(program, id)->op), .position = id});
  intern_free(&seen);
}

void profile_list_calls(const Profile *profile, Ir *ir, const Program *program, GroupCalls *calls) {
  if (profile_fuses(profile))
    group_program(ir, program, calls, NULL);
  else
    list_single_ops(ir, program, calls);
}

ProgramCost profile_price_program(const Profile *profile, const CostScope *scope, const Program *program,
                                  Groups *guesses) {
  GroupCalls calls = {0};
  profile_list_calls(profile, scope->ir, program, &calls);
  Stage *stages = program_stages(program, scope->ir);
  PriceCache cache = {.profile = profile, .scope = *scope};
  ProgramCost total = {0};
  vec_each (call, &calls) {
    Price price = price_cached(&cache, &call->group);
    if (stages[call->position.at] == STAGE_WEIGHT) {
      total.weights += price.cost;
      continue;
    }
    total.call += price.cost;
    if (price.guessed) total.guessed += price.cost;
    if (price.guessed && guesses) vec_push(guesses, call->group);
  }
  price_cache_free(&cache);
  free(stages);
  vec_free(&calls);
  return total;
}

double profile_price_rival(const Profile *profile, const CostScope *scope, const Program *rival,
                           const Program *winner) {
  ProgramCost cost = profile_price_program(profile, scope, rival, NULL);
  if (!profile_measures(profile) || cost.guessed == 0) return cost.call;
  CostScope unmeasured = *scope;
  unmeasured.by_model_alone = true;
  double hoped = profile_price_program(profile, &unmeasured, winner, NULL).call;
  if (hoped == 0) return cost.call;
  double optimism = profile_price_program(profile, scope, winner, NULL).call / hoped;
  double scaled = optimism * profile_price_program(profile, &unmeasured, rival, NULL).call;
  return cost.call + cost.guessed / cost.call * fmax(scaled - cost.call, 0);
}
