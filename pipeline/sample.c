#include "pipeline/sample.h"

#include "base/memory.h"
#include "ir/probe.h"
#include <inttypes.h>
#include <math.h>

/* Sampling goes on until it has MAX_SAMPLES, or MIN_SAMPLES and enough reads. No element may take MAX_READS.
 */
enum { MIN_SAMPLES = 2, MAX_SAMPLES = 24, ENOUGH_READS = 2000, MAX_READS = 1 << 21 };

/* Integers that divide must not be 0, and those that index or shift must be small. */
typedef enum { INTEGERS_VARIED, INTEGERS_TINY, INTEGER_KINDS } IntegerKind;

typedef struct Sampler Sampler;

typedef struct {
  Sampler *sampler;
  const Part *part;
  Evaluation evaluation;
  int64_t count;       /* of its elements */
  int64_t last_offset; /* of the element that was computed last, or -1 */
  Cell last;
} PartState;

struct Sampler {
  const Sampling *sampling;
  const Sketch *sketch;
  PartState *states;
  IntegerKind integers;
  uint64_t reads, read_limit;
  double tolerance; /* half the digits of the coarsest float that is summed */
  Diag faults;
};

static Scalar random_element(const Sampler *sampler, uint32_t part, int64_t offset, Element element) {
  Random random = {(uint64_t)offset * 0xD6E8FEB86659FD93U + part};
  if (element >= ELEMENT_FOREIGN) return (Scalar){element, random_next(&random)};
  if (element_is_float(element) || element == ELEMENT_I1 || sampler->integers == INTEGERS_TINY)
    return tensor_random_scalar(element, FILL_MILD, &random);
  int64_t magnitude = 1 + random_below(&random, 99);
  return scalar_from_signed(element, random_below(&random, 2) ? magnitude : -magnitude);
}

static bool read_part(Sampler *sampler, uint32_t number, int64_t offset, Element element, Cell *cell);

static bool compute(PartState *state, int64_t offset, Cell *cell) {
  int64_t position[IR_MAX_RANK] = {0};
  extents_position(&state->evaluation.shape, offset, position);
  if (offset != state->last_offset && !interpret_element(&state->evaluation, position, &state->last))
    return state->last_offset = -1, false;
  state->last_offset = offset;
  *cell = state->last;
  return true;
}

static bool read_part(Sampler *sampler, uint32_t number, int64_t offset, Element element, Cell *cell) {
  const Part *part = &sampler->sketch->parts.at[number];
  if (++sampler->reads > sampler->read_limit) return false;
  if (part->kind == PART_OP) return compute(&sampler->states[number], offset, cell);
  if (part->kind == PART_MASKED) {
    const uint32_t *operands = &sampler->sketch->operands.at[part->first_operand];
    return read_part(sampler, operands[1], offset, element, cell) &&
           (cell->undefined || read_part(sampler, operands[0], offset, element, cell));
  }
  *cell = (Cell){random_element(sampler, number, offset, element), part->kind == PART_UNDEFINED};
  return true;
}

static bool read_operand(void *context, uint32_t operand, const int64_t *position, Cell *cell) {
  const PartState *state = context;
  const Evaluation *evaluation = &state->evaluation;
  return read_part(state->sampler, state->sampler->sketch->operands.at[state->part->first_operand + operand],
                   extents_offset(&evaluation->operands[operand], position),
                   type_at(evaluation->ir, evaluation->op->operands[operand])->element, cell);
}

static Extents shape_of_part(const Sampler *sampler, const Part *part) {
  const Sampling *sampling = sampler->sampling;
  if (part->kind == PART_UNDEFINED) return (Extents){0};
  return extents_of_type(sampling->ir, op_at(sampling->ir, part->op)->type, sampling->symbols);
}

static bool holds(const Sampler *sampler, uint32_t number, Element element, int64_t count) {
  const Ir *ir = sampler->sampling->ir;
  const Part *part = &sampler->sketch->parts.at[number];
  return sampler->states[number].count == count &&
         (part->kind == PART_UNDEFINED || type_at(ir, op_at(ir, part->op)->type)->element == element);
}

static void note_precision(Sampler *sampler, const Op *op) {
  static const int DIGITS[ELEMENT_FOREIGN + 1] = {
      [ELEMENT_F16] = -11, [ELEMENT_BF16] = -8, [ELEMENT_F32] = -24, [ELEMENT_F64] = -53};
  Element element = type_at(sampler->sampling->ir, op->type)->element;
  bool sums = op->kind == OP_SOFTMAX || (op->kind == OP_GENERIC && op->generic.reductions);
  if (sums && element_is_float(element) && !sampler->sampling->exact)
    sampler->tolerance = fmax(sampler->tolerance, ldexp(1, DIGITS[element] / 2));
}

/* Operands come before their readers. */
static bool prepare(Sampler *sampler, uint32_t number) {
  const Sampling *sampling = sampler->sampling;
  const Part *part = &sampler->sketch->parts.at[number];
  PartState *state = &sampler->states[number];
  Extents shape = shape_of_part(sampler, part);
  state->sampler = sampler, state->part = part, state->count = extents_count(&shape), state->last_offset = -1;
  if (part->kind == PART_MASKED)
    return sampler->states[sampler->sketch->operands.at[part->first_operand]].count == state->count;
  if (part->kind != PART_OP) return state->count >= 0;
  Evaluation *evaluation = &state->evaluation;
  if (!interpret_begin(evaluation, sampling->ir, part->op, sampling->symbols,
                       (OperandReader){read_operand, state}, &sampler->faults))
    return false;
  for (uint32_t i = 0; i < evaluation->op->operand_count; i++)
    if (!holds(sampler, sampler->sketch->operands.at[part->first_operand + i],
               type_at(sampling->ir, evaluation->op->operands[i])->element,
               extents_count(&evaluation->operands[i])))
      return false;
  note_precision(sampler, evaluation->op);
  return true;
}

/* Padding is at the high end, so the last element comes first. */
static int64_t choose_offset(const Extents *shape, uint32_t sample, Random *random) {
  int64_t position[IR_MAX_RANK] = {0};
  probe_position(shape, random, position);
  return sample ? extents_offset(shape, position) : extents_count(shape) - 1;
}

static bool values_agree(Scalar a, Scalar b, double tolerance) {
  if (a.bits == b.bits || !element_is_float(a.element)) return a.bits == b.bits;
  double x = scalar_to_double(a), y = scalar_to_double(b);
  return (isnan(x) && isnan(y)) || (tolerance > 0 && fabs(x - y) <= tolerance * (1 + fmin(fabs(x), fabs(y))));
}

static void print_cell(Cell cell, Text *out) {
  if (cell.undefined)
    text_printf(out, "undefined");
  else if (element_is_float(cell.value.element))
    text_printf(out, "%.9g", scalar_to_double(cell.value));
  else
    text_printf(out, "%" PRId64,
                cell.value.element < ELEMENT_FOREIGN ? scalar_to_signed(cell.value)
                                                     : (int64_t)cell.value.bits);
}

static SampleResult compare_at(Sampler *sampler, int64_t offset, Element element, Text *difference) {
  const Sketch *sketch = sampler->sketch;
  Cell a, b;
  sampler->read_limit = sampler->reads + MAX_READS;
  if (!read_part(sampler, sketch->sides[0], offset, element, &a) ||
      !read_part(sampler, sketch->sides[1], offset, element, &b))
    return sampler->reads > sampler->read_limit ? SAMPLES_TOO_DEAR : SAMPLES_UNKNOWN;
  if (a.undefined == b.undefined && (a.undefined || values_agree(a.value, b.value, sampler->tolerance)))
    return SAMPLES_AGREE;
  text_printf(difference, "element %" PRId64 " is ", offset);
  print_cell(a, difference);
  text_printf(difference, " before and ");
  print_cell(b, difference);
  text_printf(difference, " after");
  return SAMPLES_DIFFER;
}

static SampleResult take_samples(Sampler *sampler, Element element, Text *difference) {
  const Sketch *sketch = sampler->sketch;
  uint64_t patience = sampler->sampling->patience;
  Extents shapes[2] = {shape_of_part(sampler, &sketch->parts.at[sketch->sides[0]]),
                       shape_of_part(sampler, &sketch->parts.at[sketch->sides[1]])};
  Random random = {sketch->parts.count};
  SampleResult result = SAMPLES_UNKNOWN;
  for (uint32_t sample = 0; sample < patience * MAX_SAMPLES; sample++) {
    if (sample >= patience * MIN_SAMPLES && sampler->reads >= patience * ENOUGH_READS) break;
    SampleResult one =
        compare_at(sampler, choose_offset(&shapes[sample % 2], sample, &random), element, difference);
    if (one == SAMPLES_DIFFER || one == SAMPLES_TOO_DEAR) return one;
    if (one == SAMPLES_AGREE) result = one;
  }
  return result;
}

static SampleResult compare(Sampler *sampler, Text *difference) {
  const Sketch *sketch = sampler->sketch;
  const Ir *ir = sampler->sampling->ir;
  for (uint32_t number = 0; number < sketch->parts.count; number++)
    if (!prepare(sampler, number)) return SAMPLES_MISFIT;
  const Part *first = &sketch->parts.at[sketch->sides[0]], *second = &sketch->parts.at[sketch->sides[1]];
  const Part *typed = first->kind == PART_UNDEFINED ? second : first;
  Element element =
      typed->kind == PART_UNDEFINED ? ELEMENT_I1 : type_at(ir, op_at(ir, typed->op)->type)->element;
  int64_t count = sampler->states[sketch->sides[0]].count;
  if (!holds(sampler, sketch->sides[1], element, count)) return SAMPLES_MISFIT;
  SampleResult result = count ? SAMPLES_UNKNOWN : SAMPLES_AGREE;
  for (; result == SAMPLES_UNKNOWN && sampler->integers < INTEGER_KINDS; sampler->integers++) {
    for (size_t number = 0; number < sketch->parts.count; number++) sampler->states[number].last_offset = -1;
    result = take_samples(sampler, element, difference);
  }
  return result;
}

SampleResult sample_compare(const Sampling *sampling, const Sketch *sketch, Text *difference) {
  Sampler sampler = {sampling, sketch, .states = NEW(PartState, sketch->parts.count)};
  SampleResult result = compare(&sampler, difference);
  free(sampler.states);
  diag_free(&sampler.faults);
  return result;
}
