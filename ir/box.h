/* Slices, pads, inserts and concats in one form: pieces placed in a whole. */
#pragma once

#include "ir/op.h"
#include "ir/permutation.h"

typedef struct {
  SizeId offset, size, stride;
} Span;

/* A slice reads its one piece. The other kinds write their pieces, which are their first operands. */
typedef struct {
  Ir *ir;
  OpKind kind;
  Element element;
  Shape whole;
  uint32_t piece_count;
  Span spans[IR_MAX_OPERANDS][IR_MAX_RANK];
} Box;

/* A side of a box is a piece, by number, or the whole. */
enum { BOX_WHOLE = IR_MAX_OPERANDS, BOX_SIDES };

static inline bool box_kind(OpKind kind) { return kind >= OP_SLICE && kind <= OP_CONCAT; }
void box_open(Ir *ir, const Op *op, Box *box);
/* A box whose one piece is the whole. */
void box_start(Ir *ir, OpKind kind, Element element, const Shape *whole, Box *box);

Shape box_shape(const Box *box, uint32_t side);
static inline uint32_t box_result_side(const Box *box) { return box->kind == OP_SLICE ? 0 : BOX_WHOLE; }
/* IR_NONE for a pad's scalar. */
uint32_t box_operand_side(const Box *box, uint32_t operand);

/* Whether some piece is not all of this dimension. */
bool box_cuts(const Box *box, uint32_t dim);
bool box_is_trivial(const Box *box);
/* The one piece is a single run of the whole's elements. */
bool box_is_contiguous(const Box *box);
bool box_has_gaps(const Box *box);
bool box_starts_at_origin(const Box *box);
/* The one piece lies at the origin and has no gaps. */
bool box_is_corner(const Box *box);

/* A ShapeSplit. A dimension that is cut splits only at a size that divides every cut. */
bool box_split(void *owner, uint32_t dim, SizeId inner);
/* Gives both boxes the same dimensions on the two sides, by splitting and by adding dimensions of size 1. */
bool box_align(Box *first, uint32_t first_side, Box *second, uint32_t second_side);
/* The outer box's piece is the inner box's whole; narrows it to the inner box's piece. */
bool box_nest_piece(Box *outer, Box *inner);
/* Reorders the dimensions so that `side` is permuted as given, and says how that permutes each side. */
bool box_permute(Box *box, uint32_t side, PermutationId permutation, PermutationId by_side[BOX_SIDES]);

/* The op with the box's dimensions as they are. */
OpId box_op(const Box *box);
/* The op in normal form, in which as many dimensions as possible are merged. */
OpId box_close(Box *box);
