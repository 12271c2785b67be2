/* From a Program back to MLIR. */
#pragma once

#include "mlir/import.h"

typedef struct {
  bool lower_packs;   /* spell pack and unpack as pad, reshape, transpose and slice, which MLIR bufferizes */
  bool reorders_sums; /* a rewritten convolution may take the name of one that sums in another order */
} ExportOptions;

/* Replaces the understood ops of the imported block, once. The program is over the import's pool and has
 * the imported program's inputs, its roots in the same order, and its constants followed by any new ones.
 * Sizes may have become more static anywhere. Values are written by epoch, and in order within one.
 * The module takes over the data of the large folded constants that the program owns, which stay readable.
 * Afterwards the import serves only for those and for origins. Check the result with module_verify. */
void export_block(Import *import, const Program *program, const ExportOptions *options);

/* A new module with one public function, whose arguments are the inputs and whose results are the roots.
 * The program has no foreign elements, nothing pinned and only folded constants. */
Module *export_module(Ir *ir, const Program *program, const char *function, const ExportOptions *options);

/* For each public function NAME that does work on its constant arguments, moves that work to a new function
 * NAME_prepare. That takes the constant arguments, in order. NAME then takes the other arguments, followed by
 * the results of NAME_prepare. */
bool export_split_prepare(Module *module, const ImportOptions *options, Diag *diag);
