/* What the model knows of a kernel: counts of the things that take time. They are whole numbers, found with
 * exactly rounded arithmetic, so they are the same on every machine. */
#pragma once

#include "cost/profile.h"
#include "kernels/generate.h"

/* Changes with the meaning of any feature, so that older measurements are not used. */
#define FEATURES_VERSION "1"

/* X(name, spelling, the seconds that one is expected to take on one core before anything is measured) */
#define CORE_FEATURES(X)                                                                                     \
  X(CYCLES, "cycles", 2.5e-10)                                                                               \
  X(ARITHMETIC, "arithmetic", 1e-11)                                                                         \
  X(LOADS, "loads", 1e-11)                                                                                   \
  X(STORES, "stores", 3e-11)                                                                                 \
  X(SHUFFLES, "shuffles", 3e-11)                                                                             \
  X(LANE_MOVES, "lane_moves", 3e-11)                                                                         \
  X(LIBRARY_CALLS, "library_calls", 1e-9)                                                                    \
  X(TRANSCENDENTALS, "transcendentals", 2e-11)                                                               \
  X(TILES, "tiles", 5e-10)                                                                                   \
  X(THREAD_WAKES, "thread_wakes", 5e-7)                                                                      \
  X(STAGED_BYTES, "staged_bytes", 5e-12)
#define MEMORY_FEATURES(X)                                                                                   \
  X(LEVEL2_READ, "level2_read", 6e-12)                                                                       \
  X(LEVEL2_WRITTEN, "level2_written", 8e-12)                                                                 \
  X(LAST_LEVEL_READ, "last_level_read", 1.2e-11)                                                             \
  X(LAST_LEVEL_WRITTEN, "last_level_written", 1.5e-11)                                                       \
  X(MEMORY_READ, "memory_read", 3e-11)                                                                       \
  X(MEMORY_WRITTEN, "memory_written", 4e-11)                                                                 \
  X(LAST_LEVEL_WEIGHTS, "last_level_weights", 1.2e-11)                                                       \
  X(MEMORY_WEIGHTS, "memory_weights", 3e-11)                                                                 \
  X(STRIDED_WEIGHTS, "strided_weights", 1e-11)                                                               \
  X(WIDE_WEIGHTS, "wide_weights", 5e-12)                                                                     \
  X(INTERLEAVED_WEIGHTS, "interleaved_weights", 3e-12)

typedef enum {
#define X(name, spelling, prior) FEATURE_##name,
  CORE_FEATURES(X) MEMORY_FEATURES(X)
#undef X
      FEATURE_COUNT,
  FEATURE_FIRST_OF_MEMORY = FEATURE_LEVEL2_READ,
} Feature;

/* Each kind of kernel has coefficients of its own. The first kinds are the generator's classes. */
enum { KIND_DEPTHWISE = KERNEL_CLASS_COUNT, KIND_NARROW_PRODUCT, KIND_COUNT };
const char *kind_name(uint32_t kind);

typedef struct {
  uint32_t kind;
  uint32_t family; /* the same for the layouts of one computation */
  double at[FEATURE_COUNT];
} Features;

/* Names a kernel's work, whatever program or pool it comes from. */
typedef struct {
  char hex[33];
} Signature;

/* The machine that costs are for. */
typedef struct {
  KernelOptions kernels;
  uint32_t threads;
  uint64_t last_level_bytes;
  bool runs_iree; /* IREE compiles the groups, not packsat's generator */
} Machine;

/* A group that needs a kernel, and how it is run. */
typedef struct {
  Group group;
  Group stated;           /* the same, before `symbols` were written into its sizes */
  const Symbols *symbols; /* its scope's */
  size_t weight_bytes;    /* as in TimingOptions */
  Features features;
  Signature signature;
} Sample;

/* False if the group needs no kernel. */
bool sample_of_group(const Machine *machine, const CostScope *scope, const Group *group, Sample *sample);
void sample_print(const Ir *ir, const Sample *sample, Text *out);

/* As a JSON array: the kind, the family, then the counts. */
void features_print(const Features *features, Text *out);
bool features_parse(const char *json, Features *features);
