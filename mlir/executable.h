/* A whole function as one Program with nothing opaque, to be run, compiled or compared. */
#pragma once

#include "ir/scalar.h"
#include "mlir/import.h"

enum { EXECUTABLE_MAX_OPS = 1 << 20 }; /* after calls are inlined and loops unrolled */

/* What is known of an argument. A zeroed one says nothing. */
typedef struct {
  bool has_shape, has_value;
  uint32_t rank;
  int64_t dims[IR_MAX_RANK]; /* of a tensor */
  double real;               /* the value of a float scalar */
  int64_t integer;           /* the value of any other scalar */
  bool has_range;            /* random elements should lie in [low, high]; the import ignores this */
  double low, high;
} ArgumentHint;
typedef Vec(ArgumentHint) ArgumentHints;

static inline Scalar executable_hint_value(const ArgumentHint *hint, Element element) {
  return element_is_float(element) ? scalar_from_double(element, hint->real)
                                   : scalar_from_signed(element, hint->integer);
}

typedef struct {
  const char *function; /* NULL for the first public one with results */
  ImportOptions import;
  const ArgumentHint *hints; /* for the first hint_count arguments */
  size_t hint_count;
} ExecutableOptions;

/* The first inputs are the arguments. Any others stand for globals without data and for alloc_tensor, and
 * are weights. The first roots are the results; any others hold asserts. Everything is in epoch 0, in source
 * order. A scalar argument with a known value remains an input that nothing uses. */
typedef struct {
  Import *import;       /* for origins and messages; release it with import_free */
  const char *function; /* lives as long as the module */
  uint32_t argument_count, result_count;
  bool is_refuted; /* the import failed because of the function, not of what packsat understands */
} Executable;

/* Fills an empty pool and an empty program, which the caller frees even after a failure. */
bool executable_import(Module *module, const ExecutableOptions *options, Ir *ir, Program *program,
                       Executable *executable, Diag *diag);

/* For an input past the arguments, or a constant without data: a name that optimization does not change, to
 * seed the data that stands in for it. */
void executable_leaf_name(const Executable *executable, const Op *leaf, Text *out);

/* Appends the names of the public functions that have a body and results. */
typedef Vec(const char *) FunctionNames;
void executable_list_functions(Module *module, FunctionNames *names);

/* An argument as its function declares it. A dynamic size is negative. */
typedef struct {
  bool is_tensor, is_integer; /* the second only for scalars wider than a bit, index among them */
  uint32_t rank;
  int64_t dims[IR_MAX_RANK];
} DeclaredArgument;
typedef Vec(DeclaredArgument) DeclaredArguments;
/* The function must be one of those listed. */
void executable_list_arguments(Module *module, const char *function, DeclaredArguments *arguments);

/* One item of an `// inputs:` line: `4x8xf32`, `16xi32=0..9`, `3` or `_`. */
bool executable_parse_hint(const char *text, ArgumentHint *hint);

/* Reads the `line`-th (from 0) of the `// inputs: 4x8xf32, _, 3, 16xi32=0..9` comments that stand before the
 * function. False if there is none, or if it is malformed, which is an error. */
bool executable_read_hints(const Source *source, const char *function, size_t line, ArgumentHints *hints,
                           Diag *diag);
