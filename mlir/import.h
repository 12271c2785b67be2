/* From a block of MLIR to a Program. Handle one block at a time: import it, export it or not, free it. */
#pragma once

#include "ir/program.h"
#include "mlir/module.h"

typedef struct Import Import;

typedef struct {
  const void *handle;
  const char *function; /* the nearest symbol around it, or ""; lives as long as the module */
  bool is_function_body;
} ModuleBlock;
typedef Vec(ModuleBlock) ModuleBlocks;

/* Appends the blocks that hold tensor code, outer ones first. Exports leave the list valid. */
void import_list_blocks(Module *module, ModuleBlocks *blocks);

typedef struct {
  /* Positions of the arguments that are weights, in every public function. */
  const uint32_t *constant_args;
  size_t constant_arg_count;
} ImportOptions;

/* Fills an empty pool and an empty program. Never fails: what is not understood stays opaque. The pool must
 * outlive the import, and the import must outlive calls of the program's read_constant. */
Import *import_block(Module *module, const ModuleBlock *block, const ImportOptions *options, Ir *ir,
                     Program *program);
void import_free(Import *import);

/* The strings live as long as the module. The line is 0 where the position is unknown. */
typedef struct {
  const char *op_name, *file;
  uint32_t line, column;
} SourceOp;

/* "model.mlir:3:8", or just the file. */
void import_print_position(const SourceOp *op, Text *out);
/* "linalg.matmul at model.mlir:3:8" */
void import_print_op(const SourceOp *op, Text *out);

/* The op that a Value.origin stands for. Still valid after an export. */
SourceOp import_origin(const Import *import, uint32_t origin);

typedef struct {
  SourceOp op;
  const char *reason; /* a static phrase, such as "its tensors have an encoding" */
} OpaqueOp;

typedef struct {
  size_t understood;    /* ops on tensors that became values */
  Vec(OpaqueOp) opaque; /* ops on tensors that are left alone, apart from terminators and control flow */
} ImportSummary;
const ImportSummary *import_summary(const Import *import);

/* The message of a SCALAR_ASSERT, and where it stands. */
const char *import_assert_message(const Import *import, uint64_t bits, SourceOp *where);

/* The position among its function's arguments of an input, or IR_NONE if it is something else. */
uint32_t import_input_argument(const Import *import, uint32_t input);
