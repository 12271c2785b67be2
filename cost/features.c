#include "cost/features.h"

#include "base/memory.h"
#include "cost/iree.h"
#include "kernels/launch.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { LEVEL1_BYTES = 32 << 10 };
#define MAX_COUNT 0x1p62

const char *kind_name(uint32_t kind) {
  static const char *const names[KIND_COUNT] = {
      [KERNEL_COPY] = "copy",
      [KERNEL_TRANSPOSE] = "transpose",
      [KERNEL_ELEMENTWISE] = "elementwise",
      [KERNEL_REDUCTION] = "reduction",
      [KERNEL_SOFTMAX] = "softmax",
      [KERNEL_CONTRACTION] = "contraction",
      [KERNEL_CONVOLUTION] = "convolution",
      [KIND_DEPTHWISE] = "depthwise",
      [KIND_NARROW_PRODUCT] = "narrow_product",
  };
  return names[kind];
}

static uint32_t kind_of(const Ir *ir, const Op *op, KernelClass class) {
  Contraction contraction;
  if (!contraction_match(ir, op, &contraction)) return class;
  if (contraction.window && !contraction.n) return KIND_DEPTHWISE;
  bool narrow = element_bytes(type_at(ir, op->operands[contraction.rhs])->element) < sizeof(float);
  return narrow && (class == KERNEL_CONTRACTION || class == KERNEL_CONVOLUTION) ? KIND_NARROW_PRODUCT : class;
}

/* Four steps to a doubling. Padding seldom moves a size to the next. */
static uint32_t magnitude(double size) {
  int exponent = 0;
  double fraction = frexp(fmin(size, MAX_COUNT) + 1, &exponent);
  return (uint32_t)exponent * 4 + (uint32_t)(fraction * 8) - 4;
}

static uint32_t family_of(uint32_t kind, const KernelSummary *summary) {
  /* An exp and an add are one operation each, but no relatives. */
  double work = kind == KERNEL_ELEMENTWISE ? summary->arithmetic : summary->flops;
  return ((kind * 256 + magnitude(work)) * 256 + magnitude(summary->weight_bytes)) * 256 +
         magnitude(summary->bytes_written);
}

/* The share of a working set that a cache does not hold. Misses begin before it is full. */
static double missed(double bytes, double capacity) {
  return fmin(1, fmax(0, (bytes / capacity - 0.5) / 1.25));
}

static void count_traffic(const Machine *machine, const KernelSummary *summary, double all_weights,
                          double *at) {
  double level2 = (double)machine->kernels.target.level2_bytes * machine->threads;
  double last_level = fmax((double)machine->last_level_bytes, level2);
  double read = summary->bytes_read - summary->weight_bytes;
  double touched = summary->bytes_read + summary->bytes_written;
  double past_level1 = missed(touched, (double)LEVEL1_BYTES * machine->threads);
  double past_level2 = missed(touched, level2);
  double past_last_level = missed(touched, last_level);
  double weights_past_level2 = missed(touched + all_weights, level2);
  double weights_in_memory = missed(touched + all_weights, last_level);
  at[FEATURE_LEVEL2_READ] =
      read * (past_level1 - past_level2) + summary->weight_bytes * (1 - weights_past_level2);
  at[FEATURE_LEVEL2_WRITTEN] = summary->bytes_written * (past_level1 - past_level2);
  at[FEATURE_LAST_LEVEL_READ] = read * (past_level2 - past_last_level);
  at[FEATURE_LAST_LEVEL_WRITTEN] = summary->bytes_written * (past_level2 - past_last_level);
  at[FEATURE_MEMORY_READ] = read * past_last_level;
  at[FEATURE_MEMORY_WRITTEN] = summary->bytes_written * past_last_level;
  at[FEATURE_LAST_LEVEL_WEIGHTS] = summary->weight_bytes * (weights_past_level2 - weights_in_memory);
  at[FEATURE_MEMORY_WEIGHTS] = summary->weight_bytes * weights_in_memory;
}

/* The parallel elements of a product's weights that lie between two steps of its reduction, or 0. */
static double weight_run(const Ir *ir, const Group *group) {
  enum { DOT_PRODUCT_DEPTH = 4 };
  const Op *op = op_at(ir, group->main);
  Contraction contraction;
  if (!contraction_match(ir, op, &contraction) || !(group->weights >> contraction.rhs & 1)) return 0;
  const Map *map = map_at(ir, op->generic.maps[contraction.rhs]);
  const Type *type = type_at(ir, op->operands[contraction.rhs]);
  double run = 1;
  for (uint32_t dim = map->rank; dim-- > 0;) {
    double size = (double)size_evaluate(ir, type->dims[dim], NULL);
    uint32_t loop = access_loop(&map->at[dim]);
    if (loop == IR_NONE || !(contraction.k >> loop & 1)) {
      run *= size;
    } else if (size > DOT_PRODUCT_DEPTH) {
      break;
    }
  }
  return run;
}

/* Prefetching hides the wait for cold weights best when the register tile reads them in one stream. A wider
 * run makes it skip, and a narrower one makes it read several streams at once. */
static void count_streams(const Machine *machine, const KernelSummary *summary, double run, double *at) {
  double width = (double)summary->tile_vectors * machine->kernels.target.vector_bytes / sizeof(float);
  /* Large weights that are not staged are read along their rows, which skips less. */
  bool by_rows = summary->staged_bytes == 0 && summary->weight_bytes >= machine->kernels.target.level2_bytes;
  if (run > width) at[by_rows ? FEATURE_WIDE_WEIGHTS : FEATURE_STRIDED_WEIGHTS] = at[FEATURE_MEMORY_WEIGHTS];
  if (run > 0) at[FEATURE_INTERLEAVED_WEIGHTS] = at[FEATURE_MEMORY_WEIGHTS] * (1 - run / width);
}

static double count_transcendentals(const Ir *ir, OpId id) {
  if (SAME(id, NO_OP) || op_at(ir, id)->kind != OP_GENERIC) return 0;
  const Generic *generic = &op_at(ir, id)->generic;
  const Body *body = body_at(ir, generic->body);
  double count = 0;
  for (uint32_t i = 0; i < body->count; i++)
    count += body->at[i].opcode >= SCALAR_EXP && body->at[i].opcode <= SCALAR_ATAN2;
  for (uint32_t loop = 0; loop < generic->loop_count; loop++)
    count *= (double)size_evaluate(ir, generic->extents[loop], NULL);
  return count;
}

static Features features_of(const Machine *machine, const Ir *ir, const Sample *sample,
                            const KernelSummary *summary) {
  const Group *group = &sample->group;
  uint32_t kind = kind_of(ir, op_at(ir, group->main), summary->class);
  Features features = {kind, family_of(kind, summary),
                       .at = {
                           [FEATURE_CYCLES] = summary->cycles,
                           [FEATURE_ARITHMETIC] = summary->arithmetic,
                           [FEATURE_LOADS] = summary->loads,
                           [FEATURE_STORES] = summary->stores,
                           [FEATURE_SHUFFLES] = summary->shuffles,
                           [FEATURE_LANE_MOVES] = summary->lane_moves,
                           [FEATURE_LIBRARY_CALLS] = summary->library_calls,
                           [FEATURE_TRANSCENDENTALS] = count_transcendentals(ir, group->main) +
                                                       count_transcendentals(ir, group->epilogue),
                           [FEATURE_TILES] = summary->tiles,
                           [FEATURE_STAGED_BYTES] = summary->staged_bytes,
                       }};
  Machine used = *machine;
  if (launch_is_too_short_to_share(summary)) used.threads = 1;
  count_traffic(&used, summary, (double)sample->weight_bytes, features.at);
  count_streams(machine, summary, weight_run(ir, group), features.at);
  /* The counts are those of one thread. */
  for (uint32_t i = 0; i < FEATURE_COUNT; i++)
    features.at[i] = features.at[i] > 0 ? round(fmin(features.at[i] / used.threads, MAX_COUNT)) : 0;
  features.at[FEATURE_THREAD_WAKES] = used.threads > 1;
  return features;
}

/* Rounded to a power of two, so that programs of like size share their measurements. */
static size_t weight_step(const Machine *machine, double bytes) {
  size_t step = machine->kernels.target.level2_bytes / 4;
  while ((double)step * M_SQRT2 < bytes && step < 4 * machine->last_level_bytes) step *= 2;
  return step;
}

static void spell_type(const Ir *ir, TypeId id, Text *out) {
  const Type *type = type_at(ir, id);
  int64_t words[2 + IR_MAX_RANK] = {type->element, type->rank};
  for (uint32_t i = 0; i < type->rank; i++) words[2 + i] = size_evaluate(ir, type->dims[i], NULL);
  text_append(out, words, (2 + type->rank) * sizeof *words);
}

static void spell_map(const Ir *ir, MapId id, Text *out) {
  const Map *map = map_at(ir, id);
  text_append(out, map->at, map->rank * sizeof *map->at);
}

/* Adds what the counts leave out: strides, and which instructions run. Constants do not matter. */
static void spell_op(const Ir *ir, OpId id, Text *out) {
  if (SAME(id, NO_OP)) return;
  const Op *op = op_at(ir, id);
  text_append(out, &op->kind, sizeof op->kind);
  for (uint32_t i = 0; i < op->operand_count; i++) spell_type(ir, op->operands[i], out);
  if (op->kind != OP_GENERIC) spell_type(ir, op->type, out);
  if (op->kind == OP_CONCAT || op->kind == OP_SOFTMAX) text_append(out, &op->dim, sizeof op->dim);
  if (op->kind == OP_PACK || op->kind == OP_UNPACK) {
    text_append(out, op->tiling.tiled_dims, sizeof op->tiling.tiled_dims);
    text_append(out, op->tiling.outer_dims, sizeof op->tiling.outer_dims);
  }
  if (op->kind != OP_GENERIC) return;
  for (uint32_t i = 0; i < op->operand_count; i++) spell_map(ir, op->generic.maps[i], out);
  for (uint32_t i = 0; i < op->generic.output_count; i++) {
    spell_type(ir, op->generic.outputs[i].type, out);
    spell_map(ir, op->generic.outputs[i].map, out);
  }
  const Body *body = body_at(ir, op->generic.body);
  for (uint32_t i = 0; i < body->count; i++) text_append(out, &body->at[i].opcode, 1);
}

static Signature signature_of(const Machine *machine, const Ir *ir, const Sample *sample) {
  Text text = {0};
  uint64_t setting[] = {machine->kernels.exact, sample->weight_bytes};
  text_append(&text, setting, sizeof setting);
  text_append(&text, &sample->features, sizeof sample->features);
  const Group *group = &sample->group;
  spell_op(ir, group->main, &text);
  /* The kernel is the same whichever shape its fill has. */
  if (!SAME(group->init, NO_OP) && op_at(ir, group->init)->kind != OP_GENERIC && !machine->runs_iree)
    text_printf(&text, "filled");
  else
    spell_op(ir, group->init, &text);
  spell_op(ir, group->epilogue, &text);
  if (machine->runs_iree) iree_sign_dynamic_sizes(ir, sample, &text);
  XXH128_hash_t hash = XXH3_128bits(text.at, text.count);
  vec_free(&text);
  Signature signature;
  snprintf(signature.hex, sizeof signature.hex, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return signature;
}

static SizeId evaluated(void *context, SizeId size) {
  const CostScope *scope = context;
  return size_is_static(scope->ir, size)
             ? size
             : size_constant(scope->ir, size_evaluate(scope->ir, size, scope->symbols));
}

/* The generator assumes one value for all symbols, so any others are written into the ops. */
static Group with_symbols(CostScope scope, Group group) {
  if (!scope.symbols || !scope.symbols->value) return group;
  OpId *ops[] = {&group.main, &group.init, &group.epilogue};
  for (size_t i = 0; i < COUNT_OF(ops); i++)
    if (!SAME(*ops[i], NO_OP)) *ops[i] = op_map_sizes(scope.ir, *ops[i], &(SizeMapper){evaluated, &scope});
  return group;
}

static bool needs_kernel(Ir *ir, OpId op) {
  Work work = group_work(ir, op);
  return (work == WORK_KERNEL || work == WORK_IN_PLACE) && !type_at(ir, op_at(ir, op)->type)->is_scalar;
}

bool sample_of_group(const Machine *machine, const CostScope *scope, const Group *group, Sample *sample) {
  Ir *ir = scope->ir;
  if (!needs_kernel(ir, group->main)) return false;
  *sample = (Sample){.group = with_symbols(*scope, *group), .stated = *group, .symbols = scope->symbols};
  if (!needs_kernel(ir, sample->group.main)) sample->group = *group;
  KernelSummary summary = kernel_summarize(ir, &sample->group, &machine->kernels);
  if (machine->runs_iree) iree_recount(ir, sample, &machine->kernels.target, &summary);
  /* Weights as small as a bias cost the same from anywhere. */
  bool weights_matter = summary.weight_bytes * 64 > summary.bytes_read + summary.bytes_written;
  sample->weight_bytes =
      weight_step(machine, weights_matter ? fmax(scope->weight_bytes, summary.weight_bytes) : 0);
  sample->features = features_of(machine, ir, sample, &summary);
  sample->signature = signature_of(machine, ir, sample);
  return true;
}

void sample_print(const Ir *ir, const Sample *sample, Text *out) {
  op_print(ir, sample->group.main, out);
  if (!SAME(sample->group.init, NO_OP)) text_printf(out, ", with its init");
  if (!SAME(sample->group.epilogue, NO_OP)) text_printf(out, ", with an epilogue");
}

void features_print(const Features *features, Text *out) {
  text_printf(out, "[%" PRIu32 ",%" PRIu32, features->kind, features->family);
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) text_printf(out, ",%" PRIu64, (uint64_t)features->at[i]);
  text_printf(out, "]");
}

bool features_parse(const char *json, Features *features) {
  uint64_t numbers[2 + FEATURE_COUNT];
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    if (*json != (i ? ',' : '[') || json[1] < '0' || json[1] > '9') return false;
    char *rest = NULL;
    numbers[i] = strtoull(json + 1, &rest, 10);
    if ((double)numbers[i] > MAX_COUNT) return false;
    json = rest;
  }
  *features = (Features){.kind = (uint32_t)numbers[0], .family = (uint32_t)numbers[1]};
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) features->at[i] = (double)numbers[2 + i];
  return !strcmp(json, "]") && numbers[0] < KIND_COUNT;
}
