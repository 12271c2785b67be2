/* Draws, sizes and leaves. */
#include "pipeline/recipe_parts.h"

#include "ir/interpret.h"
#include <math.h>

enum { MAX_ELEMENTS = 1200 };

uint32_t draft_draw(Draft *draft, uint32_t bound) {
  if (draft->drawn == STEP_MAX_DRAWS || bound < 2) return 0;
  uint8_t *draw = &draft->step->draws[draft->drawn++];
  return *draw = (uint8_t)(*draw % bound);
}

void draft_shuffle(Draft *draft, uint32_t count, uint32_t *order) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t other = i - draft_draw(draft, i + 1);
    order[i] = other == i ? i : order[other];
    order[other] = i;
  }
}

typedef struct {
  const Draft *draft;
  uint32_t number;
} Sizing;

static int64_t symbol_value(const void *context, const Size *symbol) {
  const Sizing *sizing = context;
  const Extents *shape = &sizing->draft->inputs.at[symbol->input].shapes[sizing->number];
  return shape->dims[symbol->kind == SIZE_DIM ? symbol->value : 0];
}

int64_t draft_evaluate(const Draft *draft, SizeId size, uint32_t sizing) {
  return size_evaluate(&draft->ir, size, &(Symbols){symbol_value, &(Sizing){draft, sizing}});
}

int64_t draft_least(const Draft *draft, SizeId size) {
  int64_t least = INT64_MAX;
  for (uint32_t i = 0; i < SIZING_COUNT; i++)
    if (draft_evaluate(draft, size, i) < least) least = draft_evaluate(draft, size, i);
  return least;
}

bool draft_divides(const Draft *draft, SizeId divisor, SizeId size) {
  for (uint32_t i = 0; i < SIZING_COUNT; i++) {
    int64_t by = draft_evaluate(draft, divisor, i);
    if (by <= 0 || draft_evaluate(draft, size, i) % by) return false;
  }
  return true;
}

static ValueId add_input(Draft *draft, TypeId type, DraftInput input) {
  vec_push(&draft->inputs, input);
  return program_add_input(&draft->program, &draft->ir, (Input){.type = type});
}

SizeId draft_index(Draft *draft, const int64_t values[SIZING_COUNT]) {
  DraftInput input = {0};
  for (uint32_t i = 0; i < SIZING_COUNT; i++) input.shapes[i].dims[0] = values[i];
  add_input(draft, type_scalar(&draft->ir, ELEMENT_INDEX), input);
  return size_index(&draft->ir, (uint32_t)draft->inputs.count - 1);
}

static int64_t draw_between(Draft *draft, int64_t low, int64_t high) {
  return low + (high > low ? draft_draw(draft, (uint32_t)(high - low + 1)) : 0);
}

SizeId draft_amount(Draft *draft, int64_t low, SizeId high) {
  if (!draft->dynamic || !draft_one_in(draft, 4))
    return draft_number(draft, draw_between(draft, low, draft_least(draft, high)));
  int64_t values[SIZING_COUNT];
  for (uint32_t i = 0; i < SIZING_COUNT; i++)
    values[i] = draw_between(draft, low, draft_evaluate(draft, high, i));
  return draft_index(draft, values);
}

SizeId draft_extent(Draft *draft) {
  static const int64_t EXTENTS[] = {2, 3, 4, 5, 6, 7, 8, 1, 4, 8, 9, 12};
  /* Sizes that never change let casts fire, and multiples let packs go without padding. */
  static const int64_t CHANGES[][SIZING_COUNT] = {{0, 0, 0}, {0, 1, 3}, {0, 4, 0}, {2, 0, 1}};
  int64_t extent = DRAFT_PICK(draft, EXTENTS), values[SIZING_COUNT];
  if (draft->has_empties && draft_one_in(draft, 4)) extent = 0;
  if (!draft->dynamic || !draft_one_in(draft, 2)) return draft_number(draft, extent);
  const int64_t *changes = DRAFT_PICK(draft, CHANGES);
  for (uint32_t i = 0; i < SIZING_COUNT; i++) values[i] = extent + changes[i];
  return draft_index(draft, values);
}

static bool is_small(const Draft *draft, const Extents *shape) {
  return extents_count(shape) >= !draft->has_empties && extents_count(shape) <= MAX_ELEMENTS;
}

static bool is_fit(Draft *draft, OpId op) {
  Diag ignored = {0};
  bool fit = type_at(&draft->ir, op_at(&draft->ir, op)->type)->rank <= DRAFT_MAX_RANK;
  for (uint32_t i = 0; fit && i < SIZING_COUNT; i++) {
    Evaluation evaluation;
    fit = interpret_begin(&evaluation, &draft->ir, op, &(Symbols){symbol_value, &(Sizing){draft, i}},
                          (OperandReader){0}, &ignored) &&
          is_small(draft, &evaluation.shape);
  }
  diag_free(&ignored);
  return fit;
}

ValueId draft_add(Draft *draft, Op *op, uint32_t count, const ValueId *operands) {
  for (uint32_t i = 0; i < count; i++) op_add_operand(op, draft_type_id(draft, operands[i]));
  OpId id = op_intern(&draft->ir, op);
  draft->failed = draft->failed || !is_fit(draft, id);
  return program_add(&draft->program, &draft->ir, id, operands);
}

ValueId draft_convert(Draft *draft, OpKind kind, ValueId source, TypeId type) {
  if (SAME(draft_type_id(draft, source), type)) return source;
  Op op = op_blank(kind, type);
  return draft_add(draft, &op, 1, &source);
}

static ValueId add_splat(Draft *draft, TypeId type, double value) {
  Element element = type_at(&draft->ir, type)->element;
  Op op = op_blank(OP_SPLAT, type);
  op.bits = element_is_float(element)
                ? scalar_from_double(element, value).bits
                : scalar_from_signed(element, isinf(value) ? -128 : (int64_t)value).bits;
  return draft_add(draft, &op, 0, NULL);
}

static double draw_value(Draft *draft) {
  static const double VALUES[] = {0, 1, 0, -0.0, 0, 2.5, -INFINITY, 0};
  return DRAFT_PICK(draft, VALUES);
}

ValueId draft_constant(Draft *draft, Element element, double value) {
  return add_splat(draft, type_scalar(&draft->ir, element), value);
}

ValueId draft_scalar(Draft *draft, Element element) {
  if (draft_one_in(draft, 6)) return add_input(draft, type_scalar(&draft->ir, element), (DraftInput){0});
  return draft_constant(draft, element, draw_value(draft));
}

ValueId draft_argument(Draft *draft, TypeId id) {
  Type type = *type_at(&draft->ir, id);
  DraftInput input = {0};
  for (uint32_t i = 0; i < SIZING_COUNT; i++) {
    input.shapes[i] = extents_of_type(&draft->ir, id, &(Symbols){symbol_value, &(Sizing){draft, i}});
    draft->failed |= !is_small(draft, &input.shapes[i]);
  }
  for (uint32_t dim = 0; dim < type.rank; dim++)
    if (!size_is_static(&draft->ir, type.dims[dim]))
      type.dims[dim] = size_dim(&draft->ir, (uint32_t)draft->inputs.count, dim);
  return add_input(draft, draft_intern(draft, &type), input);
}

ValueId draft_weight(Draft *draft, TypeId type) {
  Extents shape = extents_of_type(&draft->ir, type, NULL);
  if (type_dynamic_count(&draft->ir, type) || !extents_count(&shape) || !is_small(draft, &shape))
    return draft_argument(draft, type);
  Op op = op_blank(OP_CONSTANT, type);
  op.number = (uint32_t)draft->program.constants.count;
  Tensor data = tensor_random(type_at(&draft->ir, type)->element, shape, FILL_WHOLE, &(Random){op.number});
  vec_push(&draft->program.constants, (Constant){true, data.data});
  return draft_add(draft, &op, 0, NULL);
}

static bool has_sizes(const Draft *draft, ValueId value, const Type *wanted) {
  Type own = draft_type(draft, value);
  if (own.element != wanted->element || own.rank != wanted->rank) return false;
  for (uint32_t dim = 0; dim < own.rank; dim++)
    for (uint32_t i = 0; i < SIZING_COUNT; i++)
      if (draft_evaluate(draft, own.dims[dim], i) != draft_evaluate(draft, wanted->dims[dim], i))
        return false;
  return true;
}

static ValueId find_earlier(Draft *draft, TypeId type) {
  vec_each (piece, &draft->pieces) {
    if (!has_sizes(draft, piece->value, type_at(&draft->ir, type))) continue;
    piece->used = true;
    return piece->value;
  }
  return draft_argument(draft, type);
}

static ValueId make_like(Draft *draft, TypeId type) {
  enum {
    ARGUMENT,
    FILL,
    SPLAT,
    WEIGHT,
    OTHER_WEIGHT,
    UNPACKED,
    OTHER_UNPACKED,
    EARLIER,
    OTHER_EARLIER,
    COUNT
  };
  bool is_static = !type_dynamic_count(&draft->ir, type);
  switch (draft_draw(draft, COUNT + 1)) {
  case FILL:
    return draft_convert(draft, OP_FILL, draft_scalar(draft, type_at(&draft->ir, type)->element), type);
  case SPLAT: return is_static ? add_splat(draft, type, draw_value(draft)) : draft_argument(draft, type);
  case WEIGHT:
  case OTHER_WEIGHT: return draft_weight(draft, type);
  case UNPACKED:
  case OTHER_UNPACKED: return draft_unpacked(draft, type);
  case EARLIER:
  case OTHER_EARLIER: return find_earlier(draft, type);
  default: return draft_argument(draft, type);
  }
}

ValueId draft_like(Draft *draft, TypeId type) {
  return draft_convert(draft, OP_CAST, make_like(draft, type), type);
}
