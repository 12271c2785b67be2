/* What optimizing one block did, op by op: the material of `explain`. */
#pragma once

#include "pipeline/path.h"

typedef struct {
  double cost;     /* of the kernel whose main op it is, for each call or, on weights, once */
  uint32_t host;   /* the value whose kernel computes it */
  uint32_t origin; /* the source op that it serves, or IR_NONE */
  uint32_t node;   /* of its class, or NO_CLASS */
  Stage stage;
} Account;

typedef struct {
  const Program *program;
  Account *accounts; /* by value */
  double cost;
} Version;

typedef struct {
  const Inspection *block;
  Ir *ir;
  Version before, after;
  Path path;
  uint32_t origin_count;
  uint32_t *definitions;
  uint32_t *origins; /* by node of either program: the source op that it serves */
} Story;

void story_open(Story *story, const Inspection *block);
void story_close(Story *story);

/* A pack, an unpack or a transpose. */
bool story_changes_layout(const Ir *ir, const Op *op);
/* The value that a chain of reshapes and casts starts from. */
ValueId story_viewed(const Ir *ir, const Program *program, ValueId id);
/* The definition of the class that the node's class is a padded or permuted form of. */
uint32_t story_plain_form(const Story *story, uint32_t node);

/* The source op that the step serves, or IR_NONE. */
uint32_t story_origin_of_step(const Story *story, const PathStep *step);
/* "linalg.matmul at model.mlir:3:8" */
void story_print_origin(const Story *story, uint32_t origin, Text *out);

/* Why a change of layout is in the output. Start from a zeroed one. */
typedef struct {
  Interner questions;
  Vec(double) answers;
  U32Vec *readers; /* by value of the output */
  size_t value_count;
  uint32_t *places; /* by class of the menu: where in the input it belongs, or IR_NONE */
} Alternatives;
void story_print_reason(const Story *story, ValueId change, Alternatives *alternatives, Text *out);
void alternatives_free(Alternatives *alternatives);
