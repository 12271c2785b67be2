/* Rewrites the spellings of LLVM 16 to 21 as MLIR 22 wants them. No line is added or removed. */
#pragma once

#include "base/diag.h"

typedef struct {
  size_t begin, end;         /* in the user's text */
  size_t new_begin, new_end; /* in the rewritten text */
} Edit;

/* Without edits, the text is empty and the user's own serves. */
typedef struct {
  Text text;
  Vec(Edit) edits;
} Respelling;

/* Fills a zeroed respelling. Without their own locations, ops get their positions in the text. */
void respell(const Source *source, bool drop_locations, Respelling *respelling);
/* Where a byte of the rewritten text came from. */
size_t respell_source_offset(const Respelling *respelling, size_t offset);
void respell_free(Respelling *respelling);
