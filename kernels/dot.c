#include "kernels/dot.h"

#include "kernels/schedule.h"
#include <string.h>

/* extend(stream) - zero point */
typedef struct {
  uint32_t stream;
  Opcode extension;
  uint32_t zero_point; /* an instruction, or IR_NONE */
} Factor;

static bool is_uniform(const FlatNest *nest, const Instruction *instruction) {
  const Formula *step = &nest->step;
  if (instruction->opcode == SCALAR_EXTSI || instruction->opcode == SCALAR_EXTUI)
    return is_uniform(nest, &step->body->at[instruction->args[0]]);
  if (instruction->opcode != SCALAR_OPERAND) return instruction->opcode == SCALAR_CONSTANT;
  uint32_t stream = step->operands[instruction->source];
  return stream < FLAT_ACCUMULATOR && !flat_stream_loops(nest, stream);
}

static bool match_factor(const FlatNest *nest, uint32_t number, Element element, Factor *factor) {
  const Instruction *all = nest->step.body->at, *at = &all[number];
  factor->zero_point = IR_NONE;
  if (at->opcode == SCALAR_SUBI && is_uniform(nest, &all[at->args[1]])) {
    if (all[at->args[1]].opcode != SCALAR_CONSTANT || all[at->args[1]].bits) factor->zero_point = at->args[1];
    at = &all[at->args[0]];
  }
  factor->extension = at->opcode;
  if (at->opcode != SCALAR_EXTF && at->opcode != SCALAR_EXTSI && at->opcode != SCALAR_EXTUI) return false;
  at = &all[at->args[0]];
  if (at->opcode != SCALAR_OPERAND || at->element != element) return false;
  factor->stream = nest->step.operands[at->source];
  return has_bit(flat_stream_loops(nest, factor->stream), nest->loop_count - 1);
}

/* Elements that already lie side by side are read as one wider element. */
static void bundle(Ir *ir, const FlatNest *nest, Stream *stream, int64_t width, Element lane) {
  Amount *along = &stream->strides[nest->loop_count - 1], spacing = *along;
  *along = amount_mul(ir, spacing, amount(width));
  bool is_aligned = amount_is(spacing, 1) && !stream->offset.is_dynamic && stream->offset.value % width == 0;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    is_aligned &= !stream->strides[loop].is_dynamic && stream->strides[loop].value % width == 0;
  if (!is_aligned) {
    stream->bundle_spacing = spacing;
    return;
  }
  stream->element = lane;
  stream->offset.value /= width;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++) stream->strides[loop].value /= width;
}

/* The instruction wants its first bytes unsigned. Adding 128 to signed ones makes them so, and that is
 * taken off again together with their zero point. */
static Formula shortfall_of(Ir *ir, const FlatNest *nest, const Factor *factor) {
  if (factor->extension != SCALAR_EXTSI && factor->zero_point == IR_NONE) return (Formula){0};
  BodyBuilder builder = {.body.count = nest->step.body->count};
  memcpy(builder.body.at, nest->step.body->at, builder.body.count * sizeof(Instruction));
  uint8_t value = body_add_constant(
      &builder, scalar_from_signed(ELEMENT_I32, factor->extension == SCALAR_EXTSI ? -128 : 0));
  if (factor->zero_point != IR_NONE)
    value = body_add_binary(&builder, SCALAR_SUBI, value, (uint8_t)factor->zero_point);
  return formula_finish(ir, &builder, value, nest->step);
}

static Formula step_of(Ir *ir, Element lane, const Factor *left, const Factor *right) {
  bool is_float = element_is_float(lane);
  BodyBuilder builder = {0};
  uint8_t first = body_add_source(&builder, SCALAR_OPERAND, lane, 0),
          second = body_add_source(&builder, SCALAR_OPERAND, lane, 1);
  if (left->extension == SCALAR_EXTSI)
    first = body_add_binary(&builder, SCALAR_XORI, first,
                            body_add_constant(&builder, (Scalar){lane, 0x80808080}));
  uint8_t product = body_add_binary(&builder, is_float ? SCALAR_MULF : SCALAR_MULI, first, second);
  uint8_t sum = body_add_binary(&builder, is_float ? SCALAR_ADDF : SCALAR_ADDI,
                                body_add_source(&builder, SCALAR_OPERAND, lane, 2), product);
  return formula_finish(
      ir, &builder, sum,
      (Formula){.operands = {(uint8_t)left->stream, (uint8_t)right->stream, FLAT_ACCUMULATOR}});
}

static bool is_plain_signed(const Factor *factor) {
  return factor->extension == SCALAR_EXTSI && factor->zero_point == IR_NONE;
}

static bool match_factors(const FlatNest *nest, const Instruction *product, Element narrow, Factor *left,
                          Factor *right) {
  if (!match_factor(nest, product->args[0], narrow, left) ||
      !match_factor(nest, product->args[1], narrow, right) || left->stream == right->stream)
    return false;
  if (narrow == ELEMENT_BF16) return true;
  if (is_plain_signed(left) && (!is_plain_signed(right) || left->stream > right->stream)) {
    Factor other = *left;
    *left = *right;
    *right = other;
  }
  return is_plain_signed(right);
}

void dot_rewrite(Ir *ir, const KernelOptions *options, FlatNest *nest) {
  const Instruction *sum, *product;
  if (options->exact || !nest->reductions || !flat_parallel_count(nest) || nest->output_count > 1 ||
      body_may_trap(nest->step.body) || !schedule_match_reduction(nest, 0, &sum, &product))
    return;
  bool is_float = options->target.dot_bf16 && sum->element == ELEMENT_F32 && sum->opcode == SCALAR_ADDF &&
                  product->opcode == SCALAR_MULF;
  bool is_integer = options->target.dot_int8 && sum->element == ELEMENT_I32 && sum->opcode == SCALAR_ADDI &&
                    product->opcode == SCALAR_MULI;
  Amount *depth = &nest->extents[nest->loop_count - 1];
  int64_t width = is_float ? 2 : 4;
  Factor left, right;
  if ((!is_float && !is_integer) || depth->is_dynamic || !depth->value || depth->value % width ||
      !match_factors(nest, product, is_float ? ELEMENT_BF16 : ELEMENT_I8, &left, &right))
    return;
  nest->dot = is_float ? DOT_BF16 : DOT_I8;
  nest->shortfall = shortfall_of(ir, nest, &left);
  nest->step = step_of(ir, sum->element, &left, &right);
  bundle(ir, nest, &nest->streams[left.stream], width, sum->element);
  bundle(ir, nest, &nest->streams[right.stream], width, sum->element);
  depth->value /= width;
  /* The last reduction loop stays even with one position, so that the nest remains a reduction. */
  if (depth->value > 1 || __builtin_popcount(nest->reductions) > 1) flat_simplify(ir, nest);
}
