#include "kernels/chain_saving.h"

#include "kernels/chunk.h"
#include "kernels/estimate.h"
#include <math.h>

/* What a byte costs beyond the estimate, which has all data in the second-level cache. */
static const double LAST_LEVEL_CYCLES = 0.04, MEMORY_CYCLES = 0.12;
/* The estimates are rough, so a chain must clearly pay. */
static const double DOUBT = 1.005;
/* The part of the last-level cache that a core can count on, in second-level caches. */
enum { LAST_LEVEL_SHARE = 12 };

static double cycles_per_byte(const Target *target, double footprint) {
  double caches = footprint / target->level2_bytes;
  return caches > LAST_LEVEL_SHARE ? MEMORY_CYCLES : LAST_LEVEL_CYCLES * fmax(0, fmin(caches, 2) - 1);
}

static double cycles_of(const Lowering *lowering, const KernelOptions *options) {
  KernelSummary summary = {0};
  vec_each (nest, &lowering->nests) estimate_best(nest, options, lowering_repeats(lowering), &summary);
  return summary.cycles;
}

/* The pieces stay nearer, but what several chunks share is read again for each. */
static double traffic_saving(const Savings *savings, const Group *group, uint64_t pieced, uint32_t count,
                             const Chunks *chunks) {
  const Target *target = &savings->options->kernels.target;
  TypeId types[GROUP_MAX_BUFFERS];
  double whole = 0, in_chunk = 0, in_pieces = 0, read_again = 0;
  for (uint32_t i = group_buffer_types(savings->ir, group, types); i--;) {
    double bytes = type_bytes(savings->ir, types[i], NULL), parts = 1;
    for (const ChunkLoop *loop = chunks->loops; loop < chunks->loops + chunks->loop_count; loop++)
      if (loop->bytes[i]) parts *= (double)loop->count;
    whole += bytes;
    in_chunk += bytes / parts;
    in_pieces += has_bit(pieced, i) ? bytes : 0;
    read_again += bytes * (count / parts - 1);
  }
  return in_pieces * (cycles_per_byte(target, whole) - cycles_per_byte(target, in_chunk)) -
         read_again * fmax(LAST_LEVEL_CYCLES, cycles_per_byte(target, in_chunk));
}

static double estimate_saving(const Savings *savings, const Group *group, uint64_t pieced, uint32_t count) {
  const KernelOptions *kernels = &savings->options->kernels;
  Chunks chunks;
  double saving = -INFINITY;
  if (chunk_group(savings->ir, group, pieced, count, kernels, &chunks)) {
    uint32_t threads = savings->options->threads;
    double turns = (double)(divide_up(count, threads) * threads);
    saving = kernel_summarize(savings->ir, group, kernels).cycles -
             DOUBT * turns * cycles_of(&chunks.lowering, kernels) +
             traffic_saving(savings, group, pieced, count, &chunks);
  }
  vec_free(&chunks.lowering.nests);
  return saving;
}

double chain_saving(Savings *savings, const Group *group, uint64_t pieced, uint32_t count) {
  const struct {
    Group group;
    uint32_t count;
    uint64_t pieced;
  } question = {*group, count, pieced};
  uint32_t id = intern(&savings->asked, &question, sizeof question);
  if (id == savings->answers.count)
    vec_push(&savings->answers, estimate_saving(savings, group, pieced, count));
  return savings->answers.at[id];
}

void chain_savings_free(Savings *savings) {
  intern_free(&savings->asked);
  vec_free(&savings->answers);
}
