#include "pipeline/placement.h"

#include "base/memory.h"

static uint32_t list_reads(const Ir *ir, const Program *program, ValueId id, ValueId *reads) {
  uint32_t count = 0;
  for (; count < program_op(program, ir, id)->operand_count; count++)
    reads[count] = program_operand(program, id, count);
  if (!SAME(program_value(program, id)->destination, NO_VALUE))
    reads[count++] = program_value(program, id)->destination;
  return count;
}

static bool can_fail(const Op *op) { return op->kind > OP_FILL; }

bool place_values(Ir *ir, Program *program) {
  uint32_t count = (uint32_t)program->values.count, *earliest = NEW(uint32_t, count),
           *latest = NEW(uint32_t, count);
  ValueId reads[IR_MAX_OPERANDS + 1];
  U32Vec op_epochs = {0};
  for (ValueId id = {0}; id.at < count; id.at++) {
    earliest[id.at] = program_op_epoch(program, ir, program_value(program, id)->op, &op_epochs);
    latest[id.at] = ANY_EPOCH;
    for (uint32_t i = list_reads(ir, program, id, reads); i--;)
      if (earliest[reads[i].at] > earliest[id.at]) earliest[id.at] = earliest[reads[i].at];
  }
  vec_each (root, &program->roots)
    if (root->epoch < latest[root->value.at]) latest[root->value.at] = root->epoch;
  bool sound = true;
  for (ValueId id = {count}; id.at--;) {
    Value *value = program_value(program, id);
    uint32_t imported = value->epoch, epoch = imported < latest[id.at] ? imported : latest[id.at];
    value->epoch = epoch > earliest[id.at] && epoch != ANY_EPOCH ? epoch : earliest[id.at];
    sound &= earliest[id.at] <= latest[id.at];
    if (imported != ANY_EPOCH && can_fail(op_at(ir, value->op)))
      sound &= !program_has_barrier(program, value->epoch, imported);
    for (uint32_t i = list_reads(ir, program, id, reads); i--;)
      if (value->epoch < latest[reads[i].at]) latest[reads[i].at] = value->epoch;
  }
  vec_free(&op_epochs);
  free(earliest);
  free(latest);
  return sound;
}
