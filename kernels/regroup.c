/* Finds the groups of a whole program. */
#include "kernels/group.h"

#include "base/memory.h"
#include <string.h>

/* The values in each role of the group whose last op computes a given value. */
typedef struct {
  Group group;
  ValueId roles[ROLE_COUNT];
} Members;

typedef struct {
  Ir *ir;
  const Program *program;
  Stage *stages;
  uint32_t *uses, *uses_left; /* the second leaves out uses inside groups */
  Members *members;
} Regrouper;

static bool is_absorbed(const Regrouper *self, ValueId value) {
  return self->uses[value.at] && !self->uses_left[value.at];
}

static bool is_free_view(const Regrouper *self, ValueId value) {
  return group_is_free_view(self->ir, program_value(self->program, value)->op);
}

/* The value behind any views. `is_shared` is set if anything else uses it or one of them. */
static ValueId behind_views(const Regrouper *self, ValueId value, bool *is_shared) {
  for (*is_shared = self->uses[value.at] > 1; is_free_view(self, value);
       *is_shared |= self->uses[value.at] > 1)
    value = program_operand(self->program, value, 0);
  return value;
}

static void release(Regrouper *self, ValueId value) {
  while (!--self->uses_left[value.at] && is_free_view(self, value))
    value = program_operand(self->program, value, 0);
}

/* Repeating it costs no more than reading its result would. */
static bool is_cheap_to_repeat(const Ir *ir, const Op *op) {
  return op->kind != OP_GENERIC || !body_work(body_at(ir, op->generic.body));
}

static void take_init(Regrouper *self, ValueId value) {
  Members *members = &self->members[value.at];
  uint32_t operand = group_init_operand(self->ir, members->group.main);
  if (operand == IR_NONE) return;
  bool is_shared;
  ValueId read = program_operand(self->program, value, operand), init = behind_views(self, read, &is_shared);
  OpId op = program_value(self->program, init)->op;
  if (self->members[init.at].group.epilogue.at != IR_NONE) return;
  if (!is_cheap_to_repeat(self->ir, op_at(self->ir, op)) &&
      (is_shared || (self->stages[init.at] == STAGE_WEIGHT && self->stages[value.at] != STAGE_WEIGHT)))
    return;
  if (!group_accepts_init(self->ir, &members->group, op)) return;
  members->group.init = op;
  members->roles[ROLE_INIT] = init;
  release(self, read);
}

/* Of several reductions that feed the value, takes the last. */
static void become_epilogue(Regrouper *self, ValueId value) {
  const Value *epilogue = program_value(self->program, value);
  for (uint32_t operand = op_at(self->ir, epilogue->op)->operand_count; operand--;) {
    bool is_shared;
    ValueId read = program_operand(self->program, value, operand),
            main = behind_views(self, read, &is_shared);
    Members members = self->members[main.at];
    if (is_shared || self->stages[main.at] != self->stages[value.at] ||
        program_value(self->program, main)->epoch != epilogue->epoch ||
        members.group.epilogue.at != IR_NONE ||
        !group_accepts_epilogue(self->ir, &members.group, epilogue->op, operand))
      continue;
    members.group.epilogue = epilogue->op;
    members.group.epilogue_operand = operand;
    members.roles[ROLE_EPILOGUE] = value;
    self->members[value.at] = members;
    release(self, read);
    return;
  }
}

static GroupCall call_of(const Regrouper *self, ValueId value) {
  const Members *members = &self->members[value.at];
  GroupOperand operands[GROUP_MAX_OPERANDS];
  TypeId results[IR_MAX_OUTPUTS];
  GroupCall call = {.group = members->group,
                    .operand_count = group_operands(self->ir, &members->group, operands),
                    .result_count = group_results(self->ir, &members->group, results),
                    .results = {NO_VALUE, NO_VALUE, NO_VALUE, NO_VALUE},
                    .position = value};
  for (uint32_t i = 0; i < call.operand_count; i++) {
    call.operands[i] = program_operand(self->program, members->roles[operands[i].role], operands[i].operand);
    call.group.weights |= (uint32_t)(self->stages[call.operands[i].at] == STAGE_WEIGHT) << i;
  }
  return call;
}

/* The same generic, standing for its first output. */
static OpId first_sibling(Ir *ir, OpId id) {
  Op op = *op_at(ir, id);
  op.generic.selected = 0;
  op.type = op.generic.outputs[0].type;
  return op_intern(ir, &op);
}

/* The outputs of one generic share a call. */
static void add_call(const Regrouper *self, ValueId value, GroupCalls *calls, size_t first) {
  GroupCall call = call_of(self, value);
  uint32_t output = 0;
  if (call.result_count > 1) {
    output = op_at(self->ir, call.group.main)->generic.selected;
    call.group.main = first_sibling(self->ir, call.group.main);
    for (size_t i = calls->count; i-- > first;) {
      GroupCall *sibling = &calls->at[i];
      if (SAME(sibling->group.main, call.group.main) && sibling->results[output].at == IR_NONE &&
          !memcmp(sibling->operands, call.operands, sizeof call.operands)) {
        sibling->results[output] = value;
        return;
      }
    }
  }
  call.results[output] = value;
  vec_push(calls, call);
}

void group_program(Ir *ir, const Program *program, GroupCalls *calls, bool *absorbed) {
  size_t count = program->values.count, first = calls->count;
  Regrouper self = {.ir = ir,
                    .program = program,
                    .stages = program_stages(program, ir),
                    .uses = program_use_counts(program, ir),
                    .uses_left = program_use_counts(program, ir),
                    .members = NEW(Members, count)};
  for (ValueId value = {0}; value.at < count; value.at++) {
    self.members[value.at] = (Members){group_of(program_value(program, value)->op), {value}};
    take_init(&self, value);
    become_epilogue(&self, value);
  }
  for (ValueId value = {0}; value.at < count; value.at++) {
    if (absorbed) absorbed[value.at] = is_absorbed(&self, value);
    if (!is_absorbed(&self, value) && group_work(ir, program_value(program, value)->op) >= WORK_IN_PLACE)
      add_call(&self, value, calls, first);
  }
  free(self.stages);
  free(self.uses);
  free(self.uses_left);
  free(self.members);
}
