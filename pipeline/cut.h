/* Cuts the two sides of a step out of an e-graph. Classes are replaced by their definitions until the sides
 * meet, and the classes at which they meet stand for arbitrary tensors. */
#pragma once

#include "pipeline/sample.h"
#include "rules/terms.h"

typedef struct {
  uint32_t node;  /* the class's definition */
  uint32_t sides; /* a bit for each that reaches it */
  bool is_open;   /* it is computed, not arbitrary */
  uint32_t part;
} CutClass;

/* Set the first two, and zero the rest. */
typedef struct {
  Terms *terms;
  /* For each id, an older one of its class, or itself for the class's definition. */
  const uint32_t *elders;
  uint32_t ends[2];
  Vec(CutClass) classes;
} Cut;

/* Finds the nearest place at which the two nodes meet. */
void cut_start(Cut *cut, uint32_t from, uint32_t to);
/* Moves it further back, as the classes there may depend on each other. It passes one reduction
 * if `opens_sum`, and otherwise none. False if it did not move. */
bool cut_deepen(Cut *cut, bool opens_sum);
/* Whether one side reads an arbitrary tensor that is really computed from the cut's other classes alone. The
 * other side may be computing the same. */
bool cut_hides_dependence(const Cut *cut);
/* Replaces the sketch's contents. Equal steps in different layers of a model give equal sketches. */
void cut_sketch(Cut *cut, Sketch *sketch);
