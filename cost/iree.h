/* What the `iree` profile knows of IREE's CPU back end. */
#pragma once

#include "cost/features.h"
#include "kernels/trial.h"

/* As tile_candidates. */
uint32_t iree_tile_candidates(const Target *target, const ContractionShape *shape, Tile *tiles);
/* Replaces the counts of instructions, which are those of packsat's kernel, by those of IREE's. */
void iree_recount(const Ir *ir, const Group *group, const Target *target, KernelSummary *summary);

/* Appends the compiler's version and flags. Fails if a tool is missing. */
bool iree_identify(const Target *target, Text *out, Diag *diag);
/* Compiles the sample's group as one function, so that IREE fuses it as it would in a model, and times it. */
Timing iree_time(const Machine *machine, ProgramPrinter *print, Ir *ir, const Sample *sample);
