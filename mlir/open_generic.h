/* A generic under construction: its operands so far, and the scalar code of its body. */
#pragma once

#include "mlir/importer.h"

enum { OPEN_GENERIC_MAX_LOCALS = 512 };

typedef struct {
  Import *import;
  Op op; /* operand_count counts `operands`; their types are filled in at the end */
  ValueId operands[IR_MAX_OPERANDS];
  BodyBuilder builder;
  uint32_t local_count;
  MlirValue locals[OPEN_GENERIC_MAX_LOCALS];
  uint8_t local_instructions[OPEN_GENERIC_MAX_LOCALS];
} OpenGeneric;

/* Release it with free(). */
OpenGeneric *open_generic_new(Import *import);
/* The new operand is number op.operand_count - 1. */
bool open_generic_add_operand(OpenGeneric *self, ValueId value, MapId map);
/* From here on, the body reads `value` as that instruction. */
bool open_generic_bind(OpenGeneric *self, MlirValue value, uint8_t instruction);
/* The instruction for a value, which is captured if it is not the body's own. */
bool open_generic_read(OpenGeneric *self, MlirValue value, uint8_t *instruction);
/* Adds one scalar op. An elementwise op on tensors counts as one, once its operands are bound. */
bool open_generic_add_op(OpenGeneric *self, MlirOperation op);
/* Adds a region whose arguments are bound, and gives the instructions that it yields. */
bool open_generic_add_region(OpenGeneric *self, MlirBlock region, uint8_t *yields);
bool open_generic_finish_body(OpenGeneric *self, const uint8_t *yields);
