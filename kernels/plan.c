#include "kernels/plan.h"

#include "base/memory.h"
#include <assert.h>

enum { UNUSED = 0 };
#define FOREVER UINT32_MAX

/* A value in one phase. Fills and scalars belong to neither phase, and are computed in each that uses them.
 */
typedef struct {
  uint32_t last_use; /* the position, counted from 1, of the last reader of it or of a view of it */
  bool is_placed;
  Place place;
} Slot;

typedef struct {
  Ir *ir;
  const Program *program;
  Plan plan;
  Stage *stages;
  Interner chains;         /* of all calls; the plan has those that are needed */
  const ChainCall **calls; /* for each value, the call that computes it, or NULL */
  Slot *slots[PHASE_COUNT];
} Planner;

static OpId op_of(const Planner *planner, ValueId value) {
  return program_value(planner->program, value)->op;
}

static bool is_view(const Planner *planner, ValueId value) {
  return !planner->calls[value.at] && group_work(planner->ir, op_of(planner, value)) == WORK_VIEW;
}

/* The value whose memory this one is a view of, in this phase. */
static ValueId owner_of(const Planner *planner, Phase phase, ValueId value) {
  while (is_view(planner, value) && (phase == PHASE_PREPARE || planner->stages[value.at] != STAGE_WEIGHT))
    value = program_operand(planner->program, value, 0);
  return value;
}

static void note_use(Planner *planner, Phase phase, ValueId value, uint32_t position) {
  value = owner_of(planner, phase, value);
  if (phase == PHASE_CALL && planner->stages[value.at] == STAGE_WEIGHT) {
    note_use(planner, PHASE_PREPARE, value, FOREVER);
    return;
  }
  Slot *slot = &planner->slots[phase][value.at];
  if (position > slot->last_use) slot->last_use = position;
}

/* The call that stands at this value, if the phase needs any of its results. */
static const GroupCall *needed_call(const Planner *planner, Phase phase, uint32_t at) {
  const GroupCall *call = planner->calls[at] ? &planner->calls[at]->call : NULL;
  for (uint32_t i = 0; call && call->position.at == at && i < call->result_count; i++)
    if (!SAME(call->results[i], NO_VALUE) && planner->slots[phase][call->results[i].at].last_use != UNUSED)
      return call;
  return NULL;
}

static void find_last_uses(Planner *planner, Phase phase) {
  for (uint32_t at = (uint32_t)planner->program->values.count; at--;) {
    const GroupCall *call = needed_call(planner, phase, at);
    for (uint32_t i = 0; call && i < call->operand_count; i++)
      note_use(planner, phase, call->operands[i], at + 1);
  }
}

static SizeId bytes_of(Ir *ir, SizeId elements, TypeId type) {
  return size_mul(ir, elements, size_constant(ir, element_bytes(type_at(ir, type)->element)));
}

static SizeId whole_bytes(Ir *ir, TypeId type) { return bytes_of(ir, type_element_count(ir, type), type); }

static Place new_block(Planner *planner, Phase phase, TypeId type) {
  Plan *plan = &planner->plan;
  uint32_t step = (uint32_t)plan->steps[phase].count;
  vec_push(&plan->blocks, (Block){.region = phase == PHASE_PREPARE ? REGION_SETUP : REGION_ARENA,
                                  .bytes = whole_bytes(planner->ir, type),
                                  .first_step = step,
                                  .last_step = step});
  return (Place){(uint32_t)plan->blocks.count - 1, size_constant(planner->ir, 0)};
}

static void add_step(Planner *planner, Phase phase, Step step, const Place *places) {
  Plan *plan = &planner->plan;
  step.first_place = (uint32_t)plan->places.count;
  for (uint32_t i = 0; i < step.place_count; i++) {
    vec_push(&plan->places, places[i]);
    plan->blocks.at[places[i].block].last_step = (uint32_t)plan->steps[phase].count;
  }
  vec_push(&plan->steps[phase], step);
}

/* Leaves come to life at their first use, so that few unpacked weights are in memory at once. */
static Place place_leaf(Planner *planner, Phase phase, ValueId value) {
  const Op *op = op_at(planner->ir, op_of(planner, value));
  assert(group_work(planner->ir, op_of(planner, value)) == WORK_NONE);
  Place place = new_block(planner, phase, op->type);
  if (op->kind == OP_INPUT && phase == PHASE_CALL) {
    planner->plan.blocks.at[place.block].region = REGION_ARGUMENT;
    planner->plan.blocks.at[place.block].number = op->number;
  } else if (op->kind != OP_EMPTY) {
    StepKind kind = op->kind == OP_SPLAT || op->kind == OP_SIZE ? STEP_SCALAR : STEP_LOAD;
    add_step(planner, phase, (Step){.kind = kind, .value = value, .place_count = 1}, &place);
  }
  return place;
}

static Place place_of(Planner *planner, Phase phase, ValueId value) {
  Ir *ir = planner->ir;
  SizeId offset = size_constant(ir, 0);
  bool is_kept = false;
  for (;; value = program_operand(planner->program, value, 0)) {
    is_kept |= phase == PHASE_CALL && planner->stages[value.at] == STAGE_WEIGHT;
    if (!is_view(planner, value)) break;
    OpId view = op_of(planner, value);
    offset = size_add(ir, offset, bytes_of(ir, group_view_offset(ir, view), op_at(ir, view)->type));
  }
  if (is_kept) phase = PHASE_PREPARE;
  Slot *slot = &planner->slots[phase][value.at];
  if (!slot->is_placed) slot->place = place_leaf(planner, phase, value);
  slot->is_placed = true;
  if (is_kept) planner->plan.blocks.at[slot->place.block].region = REGION_WEIGHTS;
  return (Place){slot->place.block, size_add(ir, slot->place.offset, offset)};
}

/* An insert may overwrite a base that nothing reads afterwards, unless its source lies in there too. */
static bool runs_in_place(const Planner *planner, Phase phase, const GroupCall *call, const Place *operands) {
  if (group_work(planner->ir, call->group.main) != WORK_IN_PLACE || operands[0].block == operands[1].block)
    return false;
  Region region = planner->plan.blocks.at[operands[1].block].region;
  return (region == REGION_SETUP || region == REGION_ARENA) &&
         planner->slots[phase][owner_of(planner, phase, call->operands[1]).at].last_use ==
             call->position.at + 1;
}

static void plan_call(Planner *planner, Phase phase, const ChainCall *chained) {
  const GroupCall *call = &chained->call;
  Place places[GROUP_MAX_BUFFERS] = {0};
  uint32_t count = 0;
  for (; count < call->operand_count; count++)
    places[count] = place_of(planner, phase, call->operands[count]);
  TypeId types[IR_MAX_OUTPUTS];
  group_results(planner->ir, &call->group, types);
  for (uint32_t i = 0; i < call->result_count; i++, count++) {
    places[count] =
        runs_in_place(planner, phase, call, places) ? places[1] : new_block(planner, phase, types[i]);
    if (SAME(call->results[i], NO_VALUE)) continue;
    Slot *slot = &planner->slots[phase][call->results[i].at];
    slot->place = places[count];
    slot->is_placed = true;
  }
  uint32_t chain = intern(&planner->plan.chains, intern_data(&planner->chains, chained->chain),
                          intern_bytes(&planner->chains, chained->chain));
  add_step(planner, phase,
           (Step){.kind = STEP_KERNEL, .value = call->position, .chain = chain, .place_count = count},
           places);
}

/* A result that fills a block of the arena is computed straight into the caller's memory. */
static void plan_result(Planner *planner, uint32_t number) {
  Plan *plan = &planner->plan;
  ValueId value = planner->program->roots.at[number].value;
  TypeId type = op_at(planner->ir, op_of(planner, value))->type;
  Place places[2] = {place_of(planner, PHASE_CALL, value)};
  const Block *source = &plan->blocks.at[places[0].block];
  bool is_direct = source->region == REGION_ARENA && SAME(source->bytes, whole_bytes(planner->ir, type));
  places[1] = is_direct ? places[0] : new_block(planner, PHASE_CALL, type);
  if (!is_direct)
    add_step(planner, PHASE_CALL, (Step){.kind = STEP_COPY, .value = value, .place_count = 2}, places);
  plan->blocks.at[places[1].block].region = REGION_RESULT;
  plan->blocks.at[places[1].block].number = number;
  vec_push(&plan->results, places[1]);
}

Plan plan_program(Ir *ir, const Program *program, uint32_t result_count, const ChainOptions *options) {
  uint32_t count = (uint32_t)program->values.count;
  Planner planner = {.ir = ir,
                     .program = program,
                     .stages = program_stages(program, ir),
                     .calls = NEW(const ChainCall *, count),
                     .slots = {NEW(Slot, count), NEW(Slot, count)}};
  ChainCalls calls = {0};
  chain_program(ir, program, options, &planner.chains, &calls);
  vec_each (chained, &calls)
    for (uint32_t i = 0; i < chained->call.result_count; i++)
      if (!SAME(chained->call.results[i], NO_VALUE)) planner.calls[chained->call.results[i].at] = chained;
  for (uint32_t at = 0; at < count; at++)
    requirements_of_value(ir, program, (ValueId){at}, &planner.plan.requirements);

  vec_each (root, &program->roots) note_use(&planner, PHASE_CALL, root->value, FOREVER);
  find_last_uses(&planner, PHASE_CALL);
  find_last_uses(&planner, PHASE_PREPARE);
  for (Phase phase = 0; phase < PHASE_COUNT; phase++)
    for (uint32_t at = 0; at < count; at++)
      if (needed_call(&planner, phase, at)) plan_call(&planner, phase, planner.calls[at]);
  for (uint32_t i = 0; i < result_count; i++) plan_result(&planner, i);

  vec_free(&calls);
  intern_free(&planner.chains);
  free(planner.stages);
  free(planner.calls);
  for (Phase phase = 0; phase < PHASE_COUNT; phase++) free(planner.slots[phase]);
  return planner.plan;
}

void plan_free(Plan *plan) {
  intern_free(&plan->chains);
  vec_free(&plan->blocks);
  vec_free(&plan->places);
  for (Phase phase = 0; phase < PHASE_COUNT; phase++) vec_free(&plan->steps[phase]);
  vec_free(&plan->results);
  vec_free(&plan->requirements);
}
