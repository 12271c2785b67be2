/* NumPy's .npy files, versions 1 to 3, in either byte order and either C or Fortran order.
 * Unsigned integers are read as their bits. NumPy lacks bf16, which is two untyped bytes ("V2"), as
 * ml_dtypes saves it. An index is written as i64. */
#pragma once

#include "base/file.h"
#include "ir/tensor.h"

/* On success the caller owns the tensor. */
bool npy_parse(const Source *source, Tensor *tensor, Diag *diag);
bool npy_read(const char *path, Tensor *tensor, Diag *diag);

/* The element type must not be foreign. */
void npy_format(const Tensor *tensor, Text *out);
FileOutput npy_output(const char *path, const Tensor *tensor);
