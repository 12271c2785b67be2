/* The data of MLIR's constant attributes, in and out. */
#pragma once

#include "ir/scalar.h"
#include "mlir/api.h"

/* The bits of an integer or float attribute, or of a dense one whose elements are all equal. */
bool constant_uniform_bits(MlirAttribute attribute, Element element, uint64_t *bits);
/* The elements where they lie, or NULL unless exactly `bytes` of them are certainly there. Not for i1. */
const void *constant_data(MlirAttribute attribute, size_t bytes);
/* A resource whose name says that its data was left out. Two of them are different values. */
bool constant_is_elided(MlirAttribute attribute);

/* For a scalar type, or a static tensor type with at least one element. */
MlirAttribute constant_uniform(MlirType type, Scalar value);
/* If this returns a resource, that owns `data` and frees it with the context. Otherwise it holds a copy. */
MlirAttribute constant_tensor(MlirType type, Element element, void *data, bool may_take);
