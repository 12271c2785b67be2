/* The layouts in which linalg has names for convolutions and pooling. Only maps count here, and not the body.
 */
#pragma once

#include "ir/nest.h"

/* Each loop is a letter. 'd', 'h' and 'w' are the output's positions, and their capitals the window's. */
typedef struct {
  const char *name; /* for pooling, less the suffix that names the combiner */
  const char *image, *window, *output;
  const char *reductions; /* in the named op's order */
  const char *combiners;  /* the suffixes that exist, or NULL for a convolution */
} WindowLayout;

enum { WINDOW_MAX_POSITIONS = 3 };

typedef struct {
  const WindowLayout *layout;
  uint32_t loops['z' + 1]; /* by letter; IR_NONE for one that the op lacks, as a normal form does at size 1 */
  uint32_t missing, position_count;
  int64_t strides[WINDOW_MAX_POSITIONS], dilations[WINDOW_MAX_POSITIONS];
} NamedWindow;

/* For a generic of an image, a window and an init, in that order. It may lack its batch and window loops. */
bool named_window_match(const Ir *ir, const Op *op, NamedWindow *named);
/* Gives the opened op the loops and dimensions that it lacks. The new loops come last. */
void named_window_complete(Nest *nest, const NamedWindow *was);
/* Whether the named op visits the terms of the reduction in the op's own order. No loop may be missing. */
bool named_window_keeps_order(const Ir *ir, const Op *op, const NamedWindow *named);
