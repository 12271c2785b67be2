/* Random programs. A recipe is a list of steps, each a row of small numbers that answer the generator's
 * questions. Every recipe gives a valid program, and smaller numbers give a plainer one, so a program is
 * shrunk by editing its recipe. */
#pragma once

#include "mlir/module.h"

enum { RECIPE_MAX_STEPS = 12, STEP_MAX_DRAWS = 63 };

typedef struct {
  uint8_t draws[STEP_MAX_DRAWS];
  bool cut; /* the step's result is replaced by an argument */
} Step;

/* Step 0 sets the traits of the whole program. */
typedef struct {
  uint32_t count;
  Step steps[RECIPE_MAX_STEPS];
} Recipe;

/* The `number`-th recipe of a seed; the same on every machine. */
Recipe recipe_random(uint64_t seed, uint64_t number);

/* A module with one function. Appends its `// inputs:` lines to `inputs`. Rewrites the recipe so that each
 * draw is the answer that was taken from it, and unused draws are zero. */
Module *recipe_build(Recipe *recipe, const char *function, Text *inputs);
/* The same as text, after those lines. False if MLIR finds the program invalid. */
bool recipe_print(Recipe *recipe, const char *function, Text *out);
