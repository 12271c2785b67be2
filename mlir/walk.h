/* The walk behind an executable import. It runs control flow at import time, so straight-line code remains.
 */
#pragma once

#include "mlir/importer.h"

typedef Vec(ValueId) Values;

typedef struct {
  Import *import;
  Diag *diag;
  size_t steps;
  uint32_t depth;
  Values asserts;
  AddressMap globals;  /* each global's present value */
  AddressMap ordinals; /* of the ops that only their place among their like identifies */
  bool has_initializers;
} Walk;

/* Each reports why the op cannot be run, and returns false. The second gives the import's refusal. */
bool walk_fail(Walk *walk, MlirOperation op, const char *reason);
bool walk_refused(Walk *walk, MlirOperation op);

/* NO_VALUE stands for a handle, such as a fence, that is passed around but holds no data. */
ValueId walk_bound(const Walk *walk, MlirValue value);
void walk_read_operands(const Walk *walk, MlirOperation op, uint32_t first, uint32_t end, Values *values);
/* Binds the block's arguments from `first` on. */
bool walk_bind_arguments(Walk *walk, MlirOperation op, MlirBlock block, uint32_t first, const Values *values);

/* Numbers the module's ops that have no data. Comes first. */
void walk_survey(Walk *walk);
bool walk_op(Walk *walk, MlirOperation op);
/* Gives the operands of the terminator that leaves the region. */
bool walk_region(Walk *walk, MlirOperation owner, MlirBlock block, Values *values);

/* Each runs one kind of op, and gives its results. */
bool walk_call(Walk *walk, MlirOperation op, Values *values);
bool walk_if(Walk *walk, MlirOperation op, Values *values);
bool walk_for(Walk *walk, MlirOperation op, Values *values);
bool walk_forall(Walk *walk, MlirOperation op, Values *values);
bool walk_constant(Walk *walk, MlirOperation op, Values *values);
bool walk_allocation(Walk *walk, MlirOperation op, Values *values);
bool walk_global(Walk *walk, MlirOperation op, Values *values);
