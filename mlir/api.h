/* Short forms of what this folder keeps asking of MLIR's C API. */
#pragma once

#include "base/intern.h"
#include "base/text.h"
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/IR.h>
#include <string.h>

/* How MLIR spells `?` in shapes and in the static halves of mixed lists. */
#define API_DYNAMIC INT64_MIN
#define API_NO_OP ((MlirOperation){NULL})
#define API_NO_VALUE ((MlirValue){NULL})

/* The loop body must not remove `op`. */
#define api_each_op(op, block)                                                                               \
  for (MlirOperation op = mlirBlockGetFirstOperation(block); (op).ptr; (op) = mlirOperationGetNextInBlock(op))
#define api_each_use(use, value)                                                                             \
  for (MlirOpOperand use = mlirValueGetFirstUse(value); (use).ptr; (use) = mlirOpOperandGetNextUse(use))
#define api_each_block(block, op)                                                                            \
  for (MlirBlock block = api_first_block(op); (block).ptr; (block) = api_next_block(block))

typedef Vec(MlirOperation) OperationVec;
typedef Vec(MlirValue) ValueVec;

static inline MlirStringRef api_string(const char *text) { return mlirStringRefCreate(text, strlen(text)); }
static inline MlirStringRef api_name(MlirOperation op) { return mlirIdentifierStr(mlirOperationGetName(op)); }
static inline MlirValue api_operand(MlirOperation op, size_t i) {
  return mlirOperationGetOperand(op, (intptr_t)i);
}
static inline MlirValue api_result(MlirOperation op, size_t i) {
  return mlirOperationGetResult(op, (intptr_t)i);
}
static inline uint32_t api_operand_count(MlirOperation op) {
  return (uint32_t)mlirOperationGetNumOperands(op);
}
static inline uint32_t api_result_count(MlirOperation op) { return (uint32_t)mlirOperationGetNumResults(op); }
static inline uint32_t api_argument_count(MlirBlock block) {
  return (uint32_t)mlirBlockGetNumArguments(block);
}
static inline bool api_is_used(MlirValue value) { return mlirValueGetFirstUse(value).ptr; }

/* These three are false for a null op. */
static inline bool api_is(MlirOperation op, const char *name) {
  if (!op.ptr) return false;
  MlirStringRef own = api_name(op);
  return own.length == strlen(name) && !memcmp(own.data, name, own.length);
}
bool api_has_prefix(MlirOperation op, const char *prefix);
/* `patterns` holds names, each followed by a space. One that ends in '*' is a prefix. */
bool api_is_among(MlirOperation op, const char *patterns);

/* Null for a block argument. */
MlirOperation api_definition(MlirValue value);
/* The op of `block` that is or holds `op`; null if there is none. */
MlirOperation api_ancestor(MlirOperation op, MlirBlock block);
/* These run through all of an op's regions. */
MlirBlock api_first_block(MlirOperation op);
MlirBlock api_next_block(MlirBlock block);
MlirOperation api_last_op(MlirBlock block);
/* Appends `op` and all ops inside it, in the order of the text. */
void api_collect(MlirOperation op, OperationVec *ops);
bool api_has_used_result(MlirOperation op);
bool api_touches_tensors(MlirOperation op);

MlirAttribute api_attribute(MlirOperation op, const char *name);
int64_t api_integer(MlirOperation op, const char *name);
/* An array<i64>, which may be absent. Returns its length, and writes nothing beyond `capacity`. */
uint32_t api_integers(MlirOperation op, const char *name, int64_t *values, uint32_t capacity);
/* Attributes that are no part of the op's definition, apart from MLIR's own caches. */
bool api_has_unknown_attributes(MlirOperation op);

/* A callback for MLIR's printers that appends to a Text. */
void api_append(MlirStringRef part, void *text);

/* Numbers for MLIR's objects, by address. A zeroed map is empty. */
typedef struct {
  Interner keys;
  U32Vec numbers;
} AddressMap;

void address_set(AddressMap *map, const void *key, uint32_t number);
bool address_find(const AddressMap *map, const void *key, uint32_t *number);
void address_free(AddressMap *map);

/* For a slice of these sizes, a bit for each dimension that its rank-reduced `shape` keeps. */
uint32_t api_kept_dims(const int64_t *sizes, uint32_t rank, const int64_t *shape, uint32_t reduced_rank);
/* Writes a ranked type's shape and returns its rank. */
uint32_t api_shape(MlirType type, int64_t *shape);
/* A ranked tensor with a dynamic size after its first. */
bool api_has_dynamic_rows(MlirType type);
