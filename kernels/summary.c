/* Describes a kernel to the cost model without writing it. */
#include "ir/contraction.h"
#include "kernels/estimate.h"
#include "kernels/lower.h"

#include <math.h>

static double positions_of(const FlatNest *nest, uint32_t loops) {
  double count = 1;
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (has_bit(loops, loop)) count *= (double)nest->extents[loop].value;
  return count;
}

/* Widening a number is part of reading it. */
static double formula_work(const Formula *formula) {
  if (!formula->body) return 0;
  double work = body_work(formula->body);
  for (const Instruction *at = formula->body->at; at < formula->body->at + formula->body->count; at++)
    work -= at->opcode == SCALAR_EXTF || at->opcode == SCALAR_EXTSI || at->opcode == SCALAR_EXTUI;
  return work;
}

static double step_work(const FlatNest *nest) {
  return nest->dot == DOT_BF16 ? 4 : nest->dot == DOT_I8 ? 8 : formula_work(&nest->step);
}

/* An extract may reach anywhere, and reads one element each time that the body runs. */
static double bytes_touched(const FlatNest *nest, uint32_t stream) {
  uint32_t loops = flat_stream_loops(nest, stream);
  for (uint32_t operand = 0; operand < IR_MAX_OPERANDS; operand++)
    if (nest->step.operands[operand] == stream &&
        has_bit(body_sources(nest->step.body, SCALAR_EXTRACT), operand))
      loops = UINT32_MAX;
  return positions_of(nest, loops) * stream_bytes(&nest->streams[stream]);
}

static void describe_tile(const FlatNest *nest, const Schedule *schedule, KernelSummary *summary) {
  summary->tile_rows = summary->tile_vectors = 1;
  for (uint32_t loop = 0; loop < flat_parallel_count(nest); loop++)
    *(has_bit(schedule->rows, loop) ? &summary->tile_rows : &summary->tile_vectors) *= schedule->tile[loop];
  int64_t extent = schedule->vector == IR_NONE ? 1 : nest->extents[schedule->vector].value;
  summary->lane_use = (double)extent / (double)(divide_up(extent, schedule->lanes) * schedule->lanes);
}

static bool is_transposition(const FlatNest *nest) {
  uint32_t last = nest->loop_count - 1;
  return nest->loop_count && nest->stream_count > 1 && llabs(nest->streams[1].strides[last].value) > 1;
}

static KernelClass class_of(const Ir *ir, const Op *op, const FlatNest *largest) {
  Contraction contraction;
  if (op->kind == OP_SOFTMAX) return KERNEL_SOFTMAX;
  if (contraction_match(ir, op, &contraction))
    return contraction.window ? KERNEL_CONVOLUTION : KERNEL_CONTRACTION;
  if (largest->reductions) return KERNEL_REDUCTION;
  if (!formula_is_move(&largest->step) || largest->finish.body) return KERNEL_ELEMENTWISE;
  return is_transposition(largest) ? KERNEL_TRANSPOSE : KERNEL_COPY;
}

/* Windows overlap and a softmax makes several passes, but no more than a whole buffer comes from afar. */
static void add_traffic(const Ir *ir, const Group *group, const double *touched, KernelSummary *summary) {
  GroupOperand operands[GROUP_MAX_OPERANDS];
  TypeId results[IR_MAX_OUTPUTS];
  uint32_t operand_count = group_operands(ir, group, operands),
           result_count = group_results(ir, group, results);
  for (uint32_t i = 0; i < operand_count; i++) {
    double bytes = fmin(touched[i], type_bytes(ir, operands[i].type, NULL));
    summary->bytes_read += bytes;
    summary->weight_bytes += has_bit(group->weights, i) ? bytes : 0;
  }
  for (uint32_t i = 0; i < result_count; i++)
    summary->bytes_written += fmin(touched[operand_count + i], type_bytes(ir, results[i], NULL));
}

KernelSummary kernel_summarize(Ir *ir, const Group *group, const KernelOptions *options) {
  KernelSummary summary = {.tile_rows = 1, .tile_vectors = 1, .lane_use = 1};
  Lowering lowering = lower_for_target(ir, group, options);
  double times = lowering_repeats(&lowering);
  double touched[GROUP_MAX_BUFFERS] = {0}, largest = -1;
  vec_each (nest, &lowering.nests) {
    if (nest->copies_base) continue;
    Schedule schedule = estimate_best(nest, options, times, &summary);
    double positions = positions_of(nest, UINT32_MAX), results = positions_of(nest, ~nest->reductions);
    summary.flops += times * (positions * step_work(nest) +
                              results * (formula_work(&nest->start[0]) + formula_work(&nest->finish)));
    for (uint32_t i = 0; i < nest->stream_count; i++)
      if (nest->streams[i].buffer < lowering.buffer_count)
        touched[nest->streams[i].buffer] += times * bytes_touched(nest, i);
    if (positions <= largest) continue;
    largest = positions;
    summary.class = class_of(ir, op_at(ir, group->main), nest);
    describe_tile(nest, &schedule, &summary);
  }
  add_traffic(ir, group, touched, &summary);
  vec_free(&lowering.nests);
  return summary;
}
