/* Checks on MLIR text: what a round trip through programs writes, and that it computes the same. */
#pragma once

#include "ir/tensor.h"
#include "mlir/executable.h"
#include "mlir/export.h"

/* The text must be valid. */
Module *check_parse(const char *text);
/* The errors for text that must be refused, for the caller to free. */
Text check_parse_errors(const char *text, size_t bytes);
/* Verifies, prints and frees the module. */
Text check_print(Module *module);

/* Changes a block's program between its import and its export. */
typedef void (*ProgramChange)(Ir *ir, Program *program);
/* Imports and exports every block. `change` may be NULL. */
Text check_round_trip(const char *text, ProgramChange change, bool lower_packs);

typedef Vec(Tensor) Tensors;
/* The results of the first public function, on the arguments of its `// inputs:` line. */
Tensors check_run(const char *text, const char *inputs_from);
void check_free_tensors(Tensors *tensors);
void check_same_results(const char *expected, const char *actual);

size_t check_count(const Text *text, const char *part);
#define CHECK_HAS(text, part)                                                                                \
  ck_assert_msg(check_count((text), (part)), "no %s in\n%s", (part), text_string(text))
#define CHECK_LACKS(text, part)                                                                              \
  ck_assert_msg(!check_count((text), (part)), "%s in\n%s", (part), text_string(text))
