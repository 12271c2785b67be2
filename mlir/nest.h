/* A generic under construction: its operands so far, and the scalar code of its body. */
#pragma once

#include "mlir/importer.h"

enum { NEST_MAX_LOCALS = 512 };

typedef struct {
  Import *import;
  Op op; /* operand_count counts `operands`; their types are filled in at the end */
  ValueId operands[IR_MAX_OPERANDS];
  BodyBuilder builder;
  uint32_t local_count;
  MlirValue locals[NEST_MAX_LOCALS];
  uint8_t local_instructions[NEST_MAX_LOCALS];
} Nest;

/* Release it with free(). */
Nest *nest_new(Import *import);
/* The new operand is number op.operand_count - 1. */
bool nest_add_operand(Nest *nest, ValueId value, MapId map);
/* From here on, the body reads `value` as that instruction. */
bool nest_bind(Nest *nest, MlirValue value, uint8_t instruction);
/* The instruction for a value, which is captured if it is not the body's own. */
bool nest_read(Nest *nest, MlirValue value, uint8_t *instruction);
/* Adds one scalar op. An elementwise op on tensors counts as one, once its operands are bound. */
bool nest_add_op(Nest *nest, MlirOperation op);
/* Adds a region whose arguments are bound, and gives the instructions that it yields. */
bool nest_add_region(Nest *nest, MlirBlock region, uint8_t *yields);
bool nest_finish_body(Nest *nest, const uint8_t *yields);
