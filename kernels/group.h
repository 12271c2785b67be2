/* Groups: the units that are priced, compiled and timed. A group is one op, or a reduction or
 * contraction together with the ops that start and finish its accumulators. */
#pragma once

#include "ir/program.h"

enum { GROUP_MAX_OPERANDS = 32, GROUP_MAX_BUFFERS = GROUP_MAX_OPERANDS + IR_MAX_OUTPUTS };
#define NO_OP ((OpId){IR_NONE})

/* Groups have no padding bytes, so they can be interned. Start from group_of. */
typedef struct {
  OpId main;
  OpId init;                 /* computes what main's output starts from, or NO_OP */
  OpId epilogue;             /* an elementwise generic applied to main's result, or NO_OP */
  uint32_t epilogue_operand; /* its operand that is main's result; 0 without an epilogue */
  uint32_t weights;          /* a bit for each of group_operands that is the same in every call */
} Group;

static inline Group group_of(OpId main) { return (Group){.main = main, .init = NO_OP, .epilogue = NO_OP}; }

/* The operand of `main` that an init op would stand for, or IR_NONE if it takes no init or epilogue. */
uint32_t group_init_operand(const Ir *ir, OpId main);

/* Whether the group stays one kernel with that op added. A value that passes between two of its ops
 * may have a different shape in each, as long as its elements keep their order. */
bool group_accepts_init(Ir *ir, const Group *group, OpId init);
bool group_accepts_epilogue(Ir *ir, const Group *group, OpId epilogue, uint32_t operand);

typedef enum { ROLE_MAIN, ROLE_INIT, ROLE_EPILOGUE, ROLE_COUNT } GroupRole;

typedef struct {
  GroupRole role;
  uint32_t operand; /* of the op in that role */
  TypeId type;
} GroupOperand;

/* What the group reads from outside: main's operands, then init's, then the epilogue's, less the two
 * that pass inside it. Returns how many. */
uint32_t group_operands(const Ir *ir, const Group *group, GroupOperand operands[GROUP_MAX_OPERANDS]);
/* What it writes: one result, or every output of a generic that has several. Returns how many. */
uint32_t group_results(const Ir *ir, const Group *group, TypeId results[IR_MAX_OUTPUTS]);
/* The types of both: its operands, then its results. Returns how many. */
uint32_t group_buffer_types(const Ir *ir, const Group *group, TypeId types[GROUP_MAX_BUFFERS]);

typedef enum {
  WORK_NONE,     /* inputs, constants, scalar splats, sizes and empties */
  WORK_VIEW,     /* operand 0's memory, from group_view_offset on: reshapes, casts, contiguous slices */
  WORK_IN_PLACE, /* an insert: a kernel that writes only its window if the result has the base's address */
  WORK_KERNEL,
} Work;

Work group_work(Ir *ir, OpId id);
/* Whether it is a view that may lie inside a kernel. Kernels take sizes on trust, so a cast that may fail is
 * not. */
bool group_is_free_view(const Ir *ir, OpId id);
/* In elements. */
SizeId group_view_offset(Ir *ir, OpId view);

/* One call of a kernel. */
typedef struct {
  Group group;
  uint32_t operand_count, result_count;
  ValueId operands[GROUP_MAX_OPERANDS];
  ValueId results[IR_MAX_OUTPUTS]; /* NO_VALUE for an output that the program does not name */
  ValueId position;                /* the first of the results: the call belongs where that value stands */
} GroupCall;
typedef Vec(GroupCall) GroupCalls;

/* Appends the calls that compute the program, in order of position. A value that is no call's result
 * needs no kernel, or exists only inside a group, as do the views between the ops of a group: those
 * are marked in `absorbed`, which has room for every value or is NULL. Only values with one use are
 * absorbed, except that an init which reads no more than it writes is repeated in each reduction that
 * starts from it. Work on weights is never grouped with work of the call. */
void group_program(Ir *ir, const Program *program, GroupCalls *calls, bool *absorbed);
