/* Made-up groups, for calibrating the model and for comparing tiles before any program has them. */
#pragma once

#include "ir/contraction.h"
#include "kernels/group.h"

/* A loop nest in the manner of einsum: "mk,kn>mn" names a loop for each dimension of each operand, then of
 * the result. Loops missing from the result are reduced. H and W stand for h * stride + r and w * stride + s.
 */
typedef struct {
  const char *formula;
  int64_t extents[128]; /* by letter */
  int32_t stride;
  Element operand, result;
} Einsum;

typedef enum {
  SPECIMEN_COPY,
  SPECIMEN_RELU,
  SPECIMEN_EXP,
  SPECIMEN_TANH,
  SPECIMEN_GELU,
  SPECIMEN_SUM,       /* of all operands, and of the accumulator in a reduction */
  SPECIMEN_MAXIMUM,   /* likewise */
  SPECIMEN_BIAS_RELU, /* of two operands, as are the rest */
  SPECIMEN_NORMALIZE,
  SPECIMEN_PRODUCT, /* accumulated */
} SpecimenBody;

/* A reduction comes with the fill that it starts from. */
Group specimen_einsum(Ir *ir, const Einsum *einsum, SpecimenBody body);

/* A matmul, or a convolution over a square image if the shape has a window, in the layout that a tile
 * gives. Operands that the tile leaves alone are row-major, with channels last. */
Group specimen_product(Ir *ir, const ContractionShape *shape, Tile tile, bool with_epilogue);

/* Packs a matrix by tiles of the given rows and columns, or unpacks it. `transposed` puts columns first. */
Group specimen_pack(Ir *ir, OpKind kind, Element element, const int64_t dims[2], const int64_t tiles[2],
                    bool transposed);
/* A fill, a softmax, or a pad, slice or concat along the last two dimensions, that gives about these sizes.
 */
Group specimen_move(Ir *ir, OpKind kind, const int64_t dims[3]);
