/* The prices of groups. */
#include "base/memory.h"
#include "cost/bytes.h"
#include "cost/state.h"
#include <math.h>
#include <string.h>

struct CachedPrice {
  Price price;
  uint64_t revision;
  bool has_sample;
  Sample sample;
};

static Price price_in_bytes(const CostScope *scope, const Group *group) {
  OpId ops[] = {group->main, group->init, group->epilogue};
  Price price = {0};
  for (size_t i = 0; i < COUNT_OF(ops); i++)
    if (!SAME(ops[i], NO_OP)) price.cost += bytes_cost(scope->ir, ops[i], scope->symbols);
  return price;
}

/* Marks the operands of `part` that are weights of `whole`, in which the part's main op has the given role.
 */
static Group with_weights_of(const Ir *ir, const Group *whole, Group part, GroupRole main_role) {
  GroupOperand all[GROUP_MAX_OPERANDS];
  GroupOperand own[GROUP_MAX_OPERANDS];
  uint32_t all_count = group_operands(ir, whole, all);
  uint32_t own_count = group_operands(ir, &part, own);
  part.weights = 0;
  for (uint32_t i = 0; i < own_count; i++) {
    GroupRole role = own[i].role == ROLE_MAIN ? main_role : own[i].role;
    for (uint32_t j = 0; j < all_count; j++)
      if (all[j].role == role && all[j].operand == own[i].operand)
        part.weights |= (whole->weights >> j & 1) << i;
  }
  return part;
}

/* With the init or the epilogue run as a kernel of its own. */
static double cost_apart(PriceCache *cache, const Group *group, GroupRole role) {
  OpId op = role == ROLE_INIT ? group->init : group->epilogue;
  if (SAME(op, NO_OP)) return INFINITY;
  Group rest = *group;
  if (role == ROLE_INIT) {
    rest.init = NO_OP;
  } else {
    rest.epilogue = NO_OP;
    rest.epilogue_operand = 0;
  }
  rest = with_weights_of(cache->scope.ir, group, rest, ROLE_MAIN);
  Group alone = with_weights_of(cache->scope.ir, group, group_of(op), role);
  return price_cached(cache, &rest).cost + price_cached(cache, &alone).cost;
}

/* Programs are grouped whenever they can be, so a guess must not tempt extraction to split a group. */
static Price price_with_parts(PriceCache *cache, const Group *group, Price whole) {
  if (!whole.guessed) return whole;
  double apart = fmin(cost_apart(cache, group, ROLE_INIT), cost_apart(cache, group, ROLE_EPILOGUE));
  return (Price){fmax(0, fmin(whole.cost, apart - TIME_QUANTUM)), true};
}

/* A number that ops share if they differ only in float constants other than 0. Those change no price, and a
 * model whose layers each have their own would otherwise be priced layer by layer. */
static OpId likeness(PriceCache *cache, OpId id) {
  if (SAME(id, NO_OP)) return id;
  while (cache->likenesses.count <= id.at) vec_push(&cache->likenesses, IR_NONE);
  uint32_t *known = &cache->likenesses.at[id.at];
  if (*known != IR_NONE) return (OpId){*known};
  const Ir *ir = cache->scope.ir;
  Op op = *op_at(ir, id);
  if (op.kind == OP_SPLAT && element_is_float(type_at(ir, op.type)->element)) op.bits = op.bits != 0;
  if (op.kind == OP_GENERIC) {
    Body body;
    size_t bytes = intern_bytes(&ir->bodies, op.generic.body.at);
    memcpy(&body, body_at(ir, op.generic.body), bytes);
    for (Instruction *at = body.at; at < body.at + body.count; at++)
      if (at->opcode == SCALAR_CONSTANT && element_is_float(at->element)) at->bits = at->bits != 0;
    op.generic.body.at = intern(&cache->bodies, &body, bytes);
  }
  return (OpId){*known = intern(&cache->ops, &op, OP_BYTES)};
}

Price price_cached(PriceCache *cache, const Group *group) {
  const Profile *profile = cache->profile;
  if (profile->source == PROFILE_BYTES) return price_in_bytes(&cache->scope, group);
  Group key = *group;
  key.main = likeness(cache, key.main), key.init = likeness(cache, key.init);
  key.epilogue = likeness(cache, key.epilogue);
  uint32_t number = intern(&cache->groups, &key, sizeof key);
  if (number == cache->prices.count) {
    struct CachedPrice fresh = {.revision = UINT64_MAX};
    fresh.has_sample = sample_of_group(&profile->machine, &cache->scope, group, &fresh.sample);
    vec_push(&cache->prices, fresh);
  }
  const struct CachedPrice *cached = &cache->prices.at[number];
  if (!cached->has_sample || cached->revision == profile->revision) return cached->price;
  /* Pricing the parts may move the cache's entries. */
  Price whole =
      (cache->scope.by_model_alone ? profile_guess_sample : profile_price_sample)(profile, &cached->sample);
  Price price = price_with_parts(cache, group, whole);
  cache->prices.at[number].price = price;
  cache->prices.at[number].revision = profile->revision;
  return price;
}

void price_cache_free(PriceCache *cache) {
  intern_free(&cache->groups);
  intern_free(&cache->ops);
  intern_free(&cache->bodies);
  vec_free(&cache->likenesses);
  vec_free(&cache->prices);
}

Price profile_price(const Profile *profile, const CostScope *scope, const Group *group) {
  PriceCache cache = {.profile = profile, .scope = *scope};
  Price price = price_cached(&cache, group);
  price_cache_free(&cache);
  return price;
}
