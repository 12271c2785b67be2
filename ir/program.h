/* A block of code as a list of pure values, each using earlier ones.
 *
 * The ops that packsat leaves alone cut the block into epochs: epoch e ends at the e-th such op,
 * counted from 0. Their results are inputs and their operands are roots. */
#pragma once

#include "ir/op.h"

typedef struct {
  uint32_t at;
} ValueId;
#define NO_VALUE ((ValueId){IR_NONE})

typedef struct {
  TypeId type;
  uint32_t epoch; /* the first in which it can be used */
  bool is_weight; /* the same in every call */
} Input;

typedef struct {
  bool has_data;
  void *folded; /* the elements, if packsat computed them; owned by the program */
} Constant;

typedef struct {
  OpId op;
  uint32_t first_operand;
  uint32_t epoch;  /* where it is computed */
  uint32_t origin; /* the importer's number for the source op that it came from, or IR_NONE */
  /* A pinned value must remain its origin op, for the sake of that op's attributes, effects or
   * destination. Only its operands and the spelling of its sizes may change. */
  bool pinned;
  ValueId destination; /* of a pinned value: what it is computed into, or NO_VALUE */
} Value;

typedef struct {
  ValueId value;
  uint32_t epoch; /* it must be computed in this epoch or before */
} Root;

/* A zeroed program is empty. */
typedef struct {
  Vec(Value) values;
  Vec(ValueId) operands;
  Vec(Root) roots;
  Vec(Input) inputs;
  Vec(Constant) constants;
  uint32_t shared_constants; /* how many of them were inherited, and so are not owned */
  U32Vec barriers;           /* ascending: the epochs that begin after an op that may have effects */
  /* Writes the elements of an imported constant that has data. */
  void (*read_constant)(void *context, uint32_t number, void *elements);
  void *context;
} Program;

/* The value starts unpinned in epoch 0, with no origin. */
ValueId program_add(Program *program, const Ir *ir, OpId op, const ValueId *operands);
/* Declares an input and adds its value. Dynamic sizes in `type` are usually its own size_dim symbols. */
ValueId program_add_input(Program *program, Ir *ir, Input input);
/* Gives an empty program the inputs, constants and barriers of another, but no values or roots.
 * The other must outlive it. */
void program_inherit(Program *program, const Program *from);
/* The same, with the values and roots too. */
void program_copy(Program *program, const Program *from);
/* Drops the values that no root needs, and renumbers the rest. */
void program_prune(Program *program, const Ir *ir);
void program_free(Program *program);

static inline Value *program_value(const Program *program, ValueId id) { return &program->values.at[id.at]; }
static inline const Op *program_op(const Program *program, const Ir *ir, ValueId id) {
  return op_at(ir, program_value(program, id)->op);
}
static inline ValueId program_operand(const Program *program, ValueId id, uint32_t i) {
  return program->operands.at[program_value(program, id)->first_operand + i];
}

/* The first epoch, from `floor` on, in which the size is known. */
uint32_t program_size_epoch(const Program *program, const Ir *ir, SizeId size, uint32_t floor);
/* The first in which the op could run, its operands apart. `memo` starts empty and remembers answers. */
uint32_t program_op_epoch(const Program *program, Ir *ir, OpId op, U32Vec *memo);
/* Whether an op that may have effects lies between the two epochs. */
bool program_has_barrier(const Program *program, uint32_t earlier, uint32_t later);

/* Writes the elements of a constant that has data, whether imported or folded. */
void program_read_constant(const Program *program, const Ir *ir, const Op *constant, void *elements);

/* How early a value is known. Work on weights is done once, ahead of the calls. */
typedef enum {
  STAGE_UNIFORM, /* depends on no tensor data: scalar constants, fills, empties. Fills are not weights */
  STAGE_WEIGHT,
  STAGE_CALL,
} Stage;

/* The stage of an op's result. Work that depends on a size given at run time, or that enlarges weights
 * by much, is left to the call. For OP_INPUT, the answer is in Program.inputs instead. */
Stage op_stage(const Ir *ir, const Op *op, const Stage *operands);
/* One stage for each value, for the caller to free. */
Stage *program_stages(const Program *program, const Ir *ir);
/* For each value, how many operands and roots name it; for the caller to free. */
uint32_t *program_use_counts(const Program *program, const Ir *ir);
