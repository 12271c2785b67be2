/* What the `iree` profile knows of IREE's CPU back end. It keeps a tile of the last two dimensions of a
 * product's result in registers, and has vector code only for plain indexing and for the convolutions that
 * linalg names. */
#pragma once

#include "cost/features.h"
#include "kernels/trial.h"

/* Of that tile, which is one vector wide. */
enum { IREE_TILE_ROWS = 8 };

static inline uint32_t iree_lanes(const Target *target) { return target->vector_bytes / sizeof(float); }

/* As tile_candidates. */
uint32_t iree_tile_candidates(const Target *target, const ContractionShape *shape, Tile *tiles);
/* The rows of the register tile, which divide those of the product. */
int64_t iree_tile_rows(int64_t rows);
/* Whether the workgroups get shares of the rows that are not whole tiles. */
bool iree_has_ragged_rows(int64_t rows);

/* Replaces the counts of instructions, which are those of packsat's kernel, by those of IREE's. */
void iree_recount(Ir *ir, const Sample *sample, const Target *target, KernelSummary *summary);
/* Appends which sizes are dynamic, as IREE's code depends on that. */
void iree_sign_dynamic_sizes(const Ir *ir, const Sample *sample, Text *out);

/* Whether it is a pack or unpack that IREE does not compile. */
bool iree_refuses_tiling(const Ir *ir, const Op *op);
/* Restates ops so that IREE runs them as they were priced. */
void iree_respell(Ir *ir, Program *program);

/* Appends the compiler's version and flags. Fails if a tool is missing. */
bool iree_identify(const Target *target, Text *out, Diag *diag);
/* Compiles the sample's group as one function, so that IREE fuses it as it would in a model, and times it. */
Timing iree_time(const Machine *machine, ProgramPrinter *print, Ir *ir, const Sample *sample);
