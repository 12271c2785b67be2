/* Whether two modules do the same. docs/proofs.md says what a proof promises. */
#pragma once

#include "mlir/module.h"
#include "rules/search.h"

/* Inlines the calls of both modules, and appends a line for each function to `report`. `source` is the first
 * module's, for its `// inputs:` lines. The options must have passed search_check_options. */
bool prove_modules(Module *first, Module *second, const Source *source, const SearchOptions *options,
                   Text *report);
