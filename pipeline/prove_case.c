/* What an op needs of its sizes is known to hold in its own block only, and not above a side effect that
 * might guard it. So values are compared at each effect, under what the ops before it need. */
#include "pipeline/prove_case.h"

#include "kernels/requirements.h"

typedef enum { NEED_BOUND, NEED_HALF_OF_EQUATION, NEED_OF_CAST } NeedKind;

/* A size that an op needs not to be negative. */
typedef struct {
  SizeId size;
  NeedKind kind;
} Need;

typedef struct {
  const Trace *trace;
  Vec(Need) needs;             /* of the blocks that are open */
  size_t in_force;             /* how many of them held at the last effect */
  uint32_t values, agreements; /* how many have been read */
} Side;

/* How many of each there were when it began. */
typedef struct {
  size_t needs[2], waiting;
} OpenBlock;

typedef struct {
  Ir *ir;
  const Sizes *facts;
  const SearchOptions *options;
  Obstacle *obstacle;
  Side sides[2];
  Vec(OpenBlock) blocks;
  U32Vec waiting, due; /* roots: before the next effect in their block, and after it */
} Comparison;

static const char *const SIDE_NAMES[] = {"first", "second"};

static bool steps_match(const Trace traces[2], Text *reason) {
  for (size_t i = 0; i < traces[0].steps.count && i < traces[1].steps.count; i++) {
    const TraceStep *a = &traces[0].steps.at[i], *b = &traces[1].steps.at[i];
    if (a->kind == b->kind && a->roots == b->roots && !memcmp(&a->spelling, &b->spelling, sizeof a->spelling))
      continue;
    import_print_op(&a->where, reason);
    text_printf(reason, " does not correspond to ");
    import_print_op(&b->where, reason);
    return false;
  }
  bool same = traces[0].steps.count == traces[1].steps.count;
  for (size_t i = 0; i < traces[0].foreign.count && i < traces[1].foreign.count; i++)
    same &= !memcmp(&traces[0].foreign.at[i], &traces[1].foreign.at[i], sizeof(Digest));
  if (!same) text_printf(reason, "they differ in blocks or types that packsat does not understand");
  return same;
}

static void need_zero(Ir *ir, Side *side, SizeId size) {
  if (size_is(ir, size, 0)) return;
  vec_push(&side->needs, (Need){size, NEED_HALF_OF_EQUATION});
  vec_push(&side->needs, (Need){size_sub(ir, size_constant(ir, 0), size), NEED_HALF_OF_EQUATION});
}

/* Without a padding value, linalg leaves a partial tile undefined. */
static void need_whole_tiles(Ir *ir, Side *side, const Op *pack) {
  for (uint32_t i = 0; i < pack->tiling.tile_count; i++) {
    SizeId size = type_at(ir, pack->operands[0])->dims[pack->tiling.tiled_dims[i]],
           tile = pack->tiling.tiles[i];
    SizeId rest = size_sub(ir, size_mul(ir, size_ceildiv(ir, size, tile), tile), size);
    if (!size_is_static(ir, rest)) need_zero(ir, side, rest);
  }
}

static void read_needs(Ir *ir, Side *side, const TraceStep *step) {
  const Program *program = &side->trace->program;
  Requirements requirements = {0};
  for (; side->values < step->values; side->values++, requirements.count = 0) {
    const Op *op = program_op(program, ir, (ValueId){side->values});
    /* A reshape's sizes are among the agreements, group by group. */
    if (op->kind != OP_RESHAPE) requirements_of_value(ir, program, (ValueId){side->values}, &requirements);
    vec_each (requirement, &requirements)
      vec_push(&side->needs, (Need){size_sub(ir, requirement->large, requirement->small),
                                    op->kind == OP_CAST ? NEED_OF_CAST : NEED_BOUND});
    if (op->kind == OP_PACK && op->operand_count == 1) need_whole_tiles(ir, side, op);
  }
  for (; side->agreements < step->agreements; side->agreements++)
    need_zero(ir, side, side->trace->agreements.at[side->agreements]);
  vec_free(&requirements);
}

static void assume_side(const Comparison *comparison, const Side *side, Bounds *bounds) {
  Sizes facts = {0};
  vec_each (fact, comparison->facts) vec_push(&facts, *fact);
  for (size_t i = 0; i < side->in_force; i++) {
    /* A count of tiles is the count of some length, which is not negative either. */
    const Size *size = size_at(comparison->ir, side->needs.at[i].size);
    if (size->kind == SIZE_CEILDIV && side->needs.at[i].kind == NEED_BOUND) vec_push(&facts, size->left);
    vec_push(&facts, side->needs.at[i].size);
  }
  bounds_open(bounds, comparison->ir, &facts);
  vec_free(&facts);
}

static void suggest_choice(const Comparison *comparison, Bounds *bounds, SizeId size) {
  Obstacle *obstacle = comparison->obstacle;
  obstacle->has_choice = obstacle->has_choice ||
                         bounds_find_choice(comparison->ir, bounds_simplify(bounds, size), &obstacle->choice);
}

/* The second side must run wherever the first does. It may need less, but not of what a cast declares. */
static bool needs_follow(const Comparison *comparison, uint32_t which, Bounds *other) {
  Interner shared = {0};
  uint32_t unused;
  bool follow = true;
  for (size_t i = 0; i < comparison->sides[!which].in_force; i++)
    intern(&shared, &comparison->sides[!which].needs.at[i].size, sizeof(SizeId));
  for (size_t i = 0; follow && i < comparison->sides[which].in_force; i++) {
    const Need *need = &comparison->sides[which].needs.at[i];
    if ((!which && need->kind != NEED_OF_CAST) ||
        intern_find(&shared, &need->size, sizeof need->size, &unused) ||
        bounds_never_negative(other, need->size))
      continue;
    follow = false;
    text_printf(&comparison->obstacle->reason, "they assume different sizes: only the %s needs ",
                SIDE_NAMES[which]);
    size_print(comparison->ir, need->size, &comparison->obstacle->reason);
    text_printf(&comparison->obstacle->reason, need->kind == NEED_BOUND ? " >= 0" : " = 0");
    suggest_choice(comparison, other, need->size);
    vec_each (fact, &other->facts) suggest_choice(comparison, other, *fact);
  }
  intern_free(&shared);
  return follow;
}

static void report_root(const Comparison *comparison, uint32_t root) {
  const TraceStep *step = comparison->sides[0].trace->steps.at;
  uint32_t first = 0;
  for (; step->roots <= root; step++) first = step->roots;
  text_printf(&comparison->obstacle->reason, "the rules do not join operand %u of ", root - first);
  import_print_op(&step->where, &comparison->obstacle->reason);
  text_printf(&comparison->obstacle->reason, " with its counterpart");
}

static bool values_agree(const Comparison *comparison, Bounds *bounds) {
  Claim claim = {{comparison->sides[0].trace, comparison->sides[1].trace}, &comparison->due};
  Sizes met = {0};
  if (comparison->ir->overflowed) return false;
  Gap gap = prove_values(&claim, bounds, comparison->options, &met);
  /* Sizes that grow too intricate once their equations are solved may match as they stand. */
  Bounds none = {.ir = comparison->ir};
  if (gap.kind && bounds->images.count && !prove_values(&claim, &none, comparison->options, &met).kind)
    gap.kind = GAP_NONE;
  bounds_close(&none);
  if (gap.kind == GAP_IN_VALUES) report_root(comparison, comparison->due.at[gap.position]);
  if (gap.kind == GAP_IN_TRAPS)
    text_printf(&comparison->obstacle->reason,
                "one divides or gathers where the other may not, which could stop it");
  if (gap.kind) {
    vec_each (size, &met) suggest_choice(comparison, bounds, *size);
    vec_each (fact, &bounds->facts) suggest_choice(comparison, bounds, *fact);
  }
  vec_free(&met);
  return !gap.kind;
}

/* Where the first side cannot run, there is nothing to show. */
static bool settle(Comparison *comparison) {
  Bounds first, second;
  assume_side(comparison, &comparison->sides[0], &first);
  assume_side(comparison, &comparison->sides[1], &second);
  bool agree = first.contradictory
                   ? comparison->facts->count > 0
                   : needs_follow(comparison, 1, &first) && needs_follow(comparison, 0, &second) &&
                         values_agree(comparison, &first);
  if (first.contradictory && !agree)
    text_printf(&comparison->obstacle->reason, "the first one's sizes contradict each other");
  bounds_close(&first);
  bounds_close(&second);
  comparison->due.count = 0;
  return agree;
}

/* Roots that come due under the same needs are settled together. */
static bool reach_effect(Comparison *comparison) {
  Side *sides = comparison->sides;
  bool needs_changed = sides[0].in_force != sides[0].needs.count || sides[1].in_force != sides[1].needs.count;
  if (needs_changed && !settle(comparison)) return false;
  for (Side *side = sides; side < sides + 2; side++) side->in_force = side->needs.count;
  size_t start = comparison->blocks.count ? vec_last(&comparison->blocks).waiting : 0;
  while (comparison->waiting.count > start) vec_push(&comparison->due, vec_pop(&comparison->waiting));
  return true;
}

static bool leave_block(Comparison *comparison) {
  Side *sides = comparison->sides;
  OpenBlock block = vec_pop(&comparison->blocks);
  if ((sides[0].in_force > block.needs[0] || sides[1].in_force > block.needs[1]) && !settle(comparison))
    return false;
  for (uint32_t i = 0; i < 2; i++) sides[i].in_force = sides[i].needs.count = block.needs[i];
  return true;
}

static bool take_step(Comparison *comparison, size_t number) {
  Side *sides = comparison->sides;
  const TraceStep *step = &sides[0].trace->steps.at[number];
  for (Side *side = sides; side < sides + 2; side++)
    read_needs(comparison->ir, side, &side->trace->steps.at[number]);
  for (uint32_t root = number ? step[-1].roots : 0; root < step->roots; root++)
    vec_push(&comparison->waiting, root);
  if (step->kind == TRACE_ENTER)
    vec_push(&comparison->blocks,
             (OpenBlock){{sides[0].needs.count, sides[1].needs.count}, comparison->waiting.count});
  if (step->kind == TRACE_ENTER || step->kind == TRACE_PURE) return true;
  return reach_effect(comparison) && (step->kind != TRACE_LEAVE || leave_block(comparison));
}

bool prove_case(Ir *ir, const Trace traces[2], const Sizes *facts, const SearchOptions *options,
                Obstacle *obstacle) {
  Comparison comparison = {ir, facts, options, obstacle,
                           .sides = {{.trace = &traces[0]}, {.trace = &traces[1]}}};
  bool proved = steps_match(traces, &obstacle->reason);
  for (size_t number = 0; proved && number < traces[0].steps.count; number++)
    proved = take_step(&comparison, number);
  proved = proved && settle(&comparison);
  vec_free(&comparison.sides[0].needs);
  vec_free(&comparison.sides[1].needs);
  vec_free(&comparison.blocks);
  vec_free(&comparison.waiting);
  vec_free(&comparison.due);
  return proved;
}
