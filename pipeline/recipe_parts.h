/* What the steps of a recipe build with. A program with dynamic sizes is made for a few sizings, each a value
 * for every symbol, and an op is kept only if it is valid and small in all of them. */
#pragma once

#include "ir/program.h"
#include "ir/tensor.h"
#include "pipeline/recipe.h"

enum { SIZING_COUNT = 3, DRAFT_MAX_RANK = 6 };

/* An argument's sizes, or an index argument's value in dimension 0. */
typedef struct {
  Extents shapes[SIZING_COUNT];
  bool positive; /* its elements serve as divisors */
} DraftInput;

/* A step's result, which later steps may use. */
typedef struct {
  ValueId value;
  bool used;
  bool packed; /* it has the shape of `plain` packed by `tiling` */
  Tiling tiling;
  TypeId plain;
} Piece;

typedef struct {
  Ir ir;
  Program program;
  Vec(DraftInput) inputs;
  Vec(Piece) pieces;
  Element element;
  bool dynamic, has_empties;
  Tiling tiling; /* the latest, which later steps like to repeat */
  uint32_t tiling_rank;
  Window window; /* likewise, where the latest pad or insert put its source */
  uint32_t window_rank;
  Step *step;
  uint32_t drawn;
  bool failed; /* the step made something invalid or large, and will be undone */
} Draft;

/* A number below `bound`. Callers make 0 the plainest choice. */
uint32_t draft_draw(Draft *draft, uint32_t bound);
static inline bool draft_one_in(Draft *draft, uint32_t odds) { return draft_draw(draft, odds) == odds - 1; }
#define DRAFT_PICK(draft, choices) ((choices)[draft_draw(draft, sizeof(choices) / sizeof *(choices))])
void draft_shuffle(Draft *draft, uint32_t count, uint32_t *order);

int64_t draft_evaluate(const Draft *draft, SizeId size, uint32_t sizing);
int64_t draft_least(const Draft *draft, SizeId size);
bool draft_divides(const Draft *draft, SizeId divisor, SizeId size);
static inline SizeId draft_number(Draft *draft, int64_t value) { return size_constant(&draft->ir, value); }
/* A new index argument. */
SizeId draft_index(Draft *draft, const int64_t values[SIZING_COUNT]);
/* A constant or an index argument, from `low` to `high`. */
SizeId draft_amount(Draft *draft, int64_t low, SizeId high);
SizeId draft_extent(Draft *draft);

static inline TypeId draft_type_id(const Draft *draft, ValueId value) {
  return program_op(&draft->program, &draft->ir, value)->type;
}
static inline Type draft_type(const Draft *draft, ValueId value) {
  return *type_at(&draft->ir, draft_type_id(draft, value));
}
static inline TypeId draft_intern(Draft *draft, const Type *type) {
  return type_tensor(&draft->ir, type->element, type->rank, type->dims);
}

/* Fills in the operands' types. */
ValueId draft_add(Draft *draft, Op *op, uint32_t count, const ValueId *operands);
ValueId draft_convert(Draft *draft, OpKind kind, ValueId source, TypeId type);
ValueId draft_constant(Draft *draft, Element element, double value);
ValueId draft_scalar(Draft *draft, Element element);
/* A new argument with the given sizes, though under symbols of its own. */
ValueId draft_argument(Draft *draft, TypeId id);
/* An argument instead, if the type is dynamic. */
ValueId draft_weight(Draft *draft, TypeId type);
/* Any value of the type: an earlier one, an argument, a weight, a fill, an unpack and so on. */
ValueId draft_like(Draft *draft, TypeId type);

/* The steps. Each makes a piece from an earlier one. */
typedef Piece StepFunction(Draft *draft, Piece source);
StepFunction step_pack, step_unpack, step_pad, step_slice, step_insert, step_reassemble, step_concat,
    step_reshape, step_cast;
StepFunction step_transpose, step_broadcast, step_elementwise, step_convert, step_divide, step_gather,
    step_extract, step_reduce, step_two_results, step_siblings, step_softmax, step_matmul, step_mmt4d,
    step_window;

/* A value of the type, as the result of an unpack. */
ValueId draft_unpacked(Draft *draft, TypeId type);
ValueId draft_pack(Draft *draft, ValueId source, const Tiling *tiling);
