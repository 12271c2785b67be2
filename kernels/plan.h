/* How a program runs: its steps in order, and where each value lives. The runtime executes a plan, and
 * `packsat compile` writes one as C. The work on weights is a phase of its own, done once. */
#pragma once

#include "kernels/chain.h"
#include "kernels/requirements.h"

typedef enum { PHASE_PREPARE, PHASE_CALL, PHASE_COUNT } Phase;

typedef enum {
  REGION_SETUP,    /* what only the preparation needs */
  REGION_WEIGHTS,  /* what the preparation leaves for the calls */
  REGION_ARENA,    /* a call's intermediate values */
  REGION_ARGUMENT, /* the caller's, and never written */
  REGION_RESULT,   /* the caller's */
  REGION_COUNT,
} Region;

typedef struct {
  Region region;
  uint32_t number; /* of an argument's input, or of a result */
  SizeId bytes;
  uint32_t first_step, last_step; /* in its phase */
  size_t offset, room;            /* in its region; set by plan_assign_offsets */
} Block;

typedef struct {
  uint32_t block;
  SizeId offset; /* in bytes */
} Place;

typedef enum {
  STEP_KERNEL, /* its places are the kernel's buffers */
  STEP_LOAD,   /* fetches a constant, or an input that is a weight */
  STEP_SCALAR, /* writes a scalar splat or a size */
  STEP_COPY,   /* from its first place to the result that is its second */
} StepKind;

typedef struct {
  StepKind kind;
  ValueId value;
  uint32_t chain; /* of a kernel, in Plan.chains */
  uint32_t first_place, place_count;
} Step;

typedef struct {
  Interner chains;
  Vec(Block) blocks;
  Vec(Place) places;
  Vec(Step) steps[PHASE_COUNT];
  Vec(Place) results;
  Requirements requirements;
  size_t region_bytes[REGION_COUNT];
} Plan;

/* The first `result_count` roots are results; the others are computed for their asserts. */
Plan plan_program(Ir *ir, const Program *program, uint32_t result_count, const ChainOptions *options);
void plan_free(Plan *plan);

/* Places the blocks for these sizes, which meet the requirements. Blocks share memory when their steps
 * do not overlap. False if a region would not fit in an address space. */
bool plan_assign_offsets(Plan *plan, const Ir *ir, const Symbols *symbols);

static inline const Chain *plan_chain(const Plan *plan, uint32_t number) {
  return intern_data(&plan->chains, number);
}
static inline const Place *plan_places(const Plan *plan, const Step *step) {
  return &plan->places.at[step->first_place];
}
