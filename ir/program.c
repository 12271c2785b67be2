#include "ir/program.h"

#include "base/memory.h"
#include <string.h>

ValueId program_add(Program *program, const Ir *ir, OpId op, const ValueId *operands) {
  Value value = {.op = op,
                 .first_operand = (uint32_t)program->operands.count,
                 .origin = IR_NONE,
                 .destination = NO_VALUE};
  for (uint32_t i = 0; i < op_at(ir, op)->operand_count; i++) vec_push(&program->operands, operands[i]);
  vec_push(&program->values, value);
  return (ValueId){(uint32_t)program->values.count - 1};
}

ValueId program_add_input(Program *program, Ir *ir, Input input) {
  Op op = op_blank(OP_INPUT, input.type);
  op.number = (uint32_t)program->inputs.count;
  vec_push(&program->inputs, input);
  ValueId id = program_add(program, ir, op_intern(ir, &op), &NO_VALUE);
  program_value(program, id)->epoch = input.epoch;
  return id;
}

void program_inherit(Program *program, const Program *from) {
  vec_each (input, &from->inputs) vec_push(&program->inputs, *input);
  vec_each (constant, &from->constants) vec_push(&program->constants, *constant);
  vec_each (barrier, &from->barriers) vec_push(&program->barriers, *barrier);
  program->shared_constants = (uint32_t)from->constants.count;
  program->read_constant = from->read_constant;
  program->context = from->context;
}

void program_copy(Program *program, const Program *from) {
  program_inherit(program, from);
  vec_each (value, &from->values) vec_push(&program->values, *value);
  vec_each (operand, &from->operands) vec_push(&program->operands, *operand);
  vec_each (root, &from->roots) vec_push(&program->roots, *root);
}

void program_prune(Program *program, const Ir *ir) {
  uint32_t count = (uint32_t)program->values.count, kept = 0, *places = NEW(uint32_t, count);
  vec_each (root, &program->roots) places[root->value.at] = 1;
  for (ValueId id = {count}; id.at--;) {
    if (!places[id.at]) continue;
    for (uint32_t i = 0; i < program_op(program, ir, id)->operand_count; i++)
      places[program_operand(program, id, i).at] = 1;
    if (!SAME(program_value(program, id)->destination, NO_VALUE))
      places[program_value(program, id)->destination.at] = 1;
  }
  for (uint32_t at = 0; at < count; at++) {
    if (!places[at]) continue;
    Value value = program->values.at[at];
    for (uint32_t i = 0; i < op_at(ir, value.op)->operand_count; i++) {
      ValueId *operand = &program->operands.at[value.first_operand + i];
      operand->at = places[operand->at];
    }
    if (!SAME(value.destination, NO_VALUE)) value.destination.at = places[value.destination.at];
    places[at] = kept;
    program->values.at[kept++] = value;
  }
  program->values.count = kept;
  vec_each (root, &program->roots) root->value.at = places[root->value.at];
  free(places);
}

void program_free(Program *program) {
  for (size_t i = program->shared_constants; i < program->constants.count; i++)
    free(program->constants.at[i].folded);
  vec_free(&program->values);
  vec_free(&program->operands);
  vec_free(&program->roots);
  vec_free(&program->inputs);
  vec_free(&program->constants);
  vec_free(&program->barriers);
  *program = (Program){0};
}

uint32_t program_size_epoch(const Program *program, const Ir *ir, SizeId size, uint32_t floor) {
  const Size *node = size_at(ir, size);
  if (node->kind == SIZE_CONSTANT) return floor;
  if (!size_is_symbol(node))
    return program_size_epoch(program, ir, node->right, program_size_epoch(program, ir, node->left, floor));
  return program->inputs.at[node->input].epoch > floor ? program->inputs.at[node->input].epoch : floor;
}

typedef struct {
  const Program *program;
  const Ir *ir;
  uint32_t epoch;
} SizeEpochs;

static SizeId note_epoch(void *context, SizeId size) {
  SizeEpochs *sizes = context;
  sizes->epoch = program_size_epoch(sizes->program, sizes->ir, size, sizes->epoch);
  return size;
}

uint32_t program_op_epoch(const Program *program, Ir *ir, OpId op, U32Vec *memo) {
  if (op_at(ir, op)->kind == OP_INPUT) return program->inputs.at[op_at(ir, op)->number].epoch;
  while (memo->count <= op.at) vec_push(memo, IR_NONE);
  if (memo->at[op.at] == IR_NONE) {
    SizeEpochs sizes = {program, ir, 0};
    op_map_sizes(ir, op, &(SizeMapper){note_epoch, &sizes});
    memo->at[op.at] = sizes.epoch;
  }
  return memo->at[op.at];
}

bool program_has_barrier(const Program *program, uint32_t earlier, uint32_t later) {
  size_t low = 0, high = program->barriers.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (program->barriers.at[middle] > earlier)
      high = middle;
    else
      low = middle + 1;
  }
  return low < program->barriers.count && program->barriers.at[low] <= later;
}

void program_read_constant(const Program *program, const Ir *ir, const Op *constant, void *elements) {
  const void *folded = program->constants.at[constant->number].folded;
  if (folded)
    memcpy(elements, folded, (size_t)type_bytes(ir, constant->type, NULL));
  else
    program->read_constant(program->context, constant->number, elements);
}

/* Padding may multiply a narrow weight, such as the three input channels of a first convolution. */
static bool enlarges_much(const Ir *ir, const Op *op, const Stage *operands) {
  enum { SMALL_BYTES = 1 << 16 };
  double read = 0, factor = op->kind == OP_GENERIC ? 4 : 64;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (operands[i] == STAGE_WEIGHT) read += type_bytes(ir, op->operands[i], NULL);
  return op->kind != OP_INSERT && type_bytes(ir, op->type, NULL) > factor * read + SMALL_BYTES;
}

static bool window_is_static(const Ir *ir, const Window *window, uint32_t rank) {
  for (uint32_t i = 0; i < rank; i++)
    if (!size_is_static(ir, window->offsets[i]) || !size_is_static(ir, window->strides[i])) return false;
  return true;
}

static bool sizes_are_static(const Ir *ir, const Op *op) {
  uint32_t rank = type_at(ir, op->type)->rank;
  if (type_dynamic_count(ir, op->type)) return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (type_dynamic_count(ir, op->operands[i])) return false;
  for (uint32_t i = 0; op->kind == OP_PAD && i < rank; i++)
    if (!size_is_static(ir, op->low[i])) return false;
  if (op->kind == OP_SLICE) return window_is_static(ir, &op->window, type_at(ir, op->operands[0])->rank);
  if (op->kind == OP_INSERT) return window_is_static(ir, &op->window, rank);
  return op->kind != OP_SIZE || size_is_static(ir, op->size);
}

Stage op_stage(const Ir *ir, const Op *op, const Stage *operands) {
  if (op->kind == OP_CONSTANT) return STAGE_WEIGHT;
  if (op->kind == OP_SPLAT) return type_at(ir, op->type)->is_scalar ? STAGE_UNIFORM : STAGE_WEIGHT;
  Stage stage = STAGE_UNIFORM;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (operands[i] > stage) stage = operands[i];
  if (stage == STAGE_CALL || !sizes_are_static(ir, op)) return STAGE_CALL;
  return stage == STAGE_WEIGHT && enlarges_much(ir, op, operands) ? STAGE_CALL : stage;
}

Stage *program_stages(const Program *program, const Ir *ir) {
  Stage *stages = NEW(Stage, program->values.count);
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    const Op *op = program_op(program, ir, id);
    Stage operands[IR_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < op->operand_count; i++) operands[i] = stages[program_operand(program, id, i).at];
    if (op->kind == OP_INPUT)
      stages[id.at] = program->inputs.at[op->number].is_weight ? STAGE_WEIGHT : STAGE_CALL;
    else
      stages[id.at] = op_stage(ir, op, operands);
  }
  return stages;
}

uint32_t *program_use_counts(const Program *program, const Ir *ir) {
  uint32_t *uses = NEW(uint32_t, program->values.count);
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    for (uint32_t i = 0; i < program_op(program, ir, id)->operand_count; i++)
      uses[program_operand(program, id, i).at]++;
    if (!SAME(program_value(program, id)->destination, NO_VALUE))
      uses[program_value(program, id)->destination.at]++;
  }
  vec_each (root, &program->roots) uses[root->value.at]++;
  return uses;
}
