/* An MLIR module with a context of its own: read, checked and written. Modules share nothing, so
 * threads may each use their own. */
#pragma once

#include "base/file.h"

typedef struct Module Module;

#define MODULE_MAX_BYTES ((size_t)16 << 30)
enum { MODULE_MAX_NESTING = 256 };

/* Reads text or bytecode and verifies it; NULL after an error. Text may use the spellings of LLVM 16 and
 * later. It must be followed by a zero byte, as a Text is. The module keeps no pointer into the source. */
Module *module_parse(const Source *source, Diag *diag);

/* The same for a view, which may be freed afterwards. The resources of mapped bytecode stay in their file,
 * which must not change while the module lives. */
Module *module_parse_view(const FileView *view, Diag *diag);
/* The path may be "-". */
Module *module_read(const char *path, Diag *diag);

/* A part of a file between `// -----` lines. Start from a zeroed one. */
typedef struct {
  size_t begin, end, next;
} ModuleChunk;
#define MODULE_CHUNK_MARKER "// -----"

/* Steps to the next part; false after the last. Bytecode has one part. */
bool module_next_chunk(const Source *source, ModuleChunk *chunk);
/* Positions count from the start of the whole source. */
Module *module_parse_chunk(const Source *source, const ModuleChunk *chunk, Diag *diag);

/* Works in place on the caller's MlirModule, given by its `ptr`. The caller keeps it and its context. */
Module *module_borrow(const void *mlir_module);
void module_free(Module *module);

bool module_verify(Module *module, Diag *diag);

typedef enum { MODULE_TEXT, MODULE_BYTECODE } ModuleFormat;

/* The module must be valid. Text shows locations only if the input spelled some. */
void module_write(Module *module, ModuleFormat format, const Sink *sink);
void module_print(Module *module, ModuleFormat format, Text *out);

/* Inlines the calls with tensors to private functions that have one block and do not recurse, and removes
 * those that are then unused. Returns the number of calls inlined. */
uint32_t module_inline_calls(Module *module);

/* Folds the casts that the search never sees: chains of tensor.bitcast, which may pass through element types
 * that it only moves, and an arith.index_cast of a whole tensor of which one index is extracted. */
void module_fold_opaque_casts(Module *module);

/* Writes the constant bounds and steps of each scf.forall into the op, where other tools look for its trip
 * count. */
void module_fold_loop_bounds(Module *module);
