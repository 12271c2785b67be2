/* The C generator: the source text of a kernel for any group. Equal work gives equal text, whatever
 * its spelling, and the text holds nothing from the model but numbers. */
#pragma once

#include "kernels/group.h"

/* Changes whenever the text of some kernel does, so that stale measurements are not used. */
#define KERNEL_GENERATOR_VERSION "7"

typedef enum { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_NEON } Isa;

typedef struct {
  Isa isa; /* AVX2 includes FMA and F16C; AVX512 includes BW, DQ and VL */
  uint32_t vector_bytes, vector_registers;
  uint32_t level2_bytes;       /* of one core's cache */
  uint32_t dot_bf16, dot_int8; /* AVX512_BF16 and AVX512_VNNI */
} Target;

/* A typical processor with that instruction set and no dot products. */
Target kernel_target(Isa isa);

typedef struct {
  Target target;
  bool exact; /* no fused multiply-add, no reordered float reductions, and libm's functions */
} KernelOptions;

/* `buffers` holds group_operands, then group_results: dense, row-major and best aligned to 64 bytes. A
 * scalar is a buffer of one element. No result overlaps another buffer, but see WORK_IN_PLACE. Nothing
 * outside a buffer is read or written. `sizes` holds the values of Kernel.sizes. `scratch` is aligned to
 * 64 bytes and is the calling thread's own. The calls with part = 0 .. parts - 1 together do the work,
 * in any order or at once, for any parts >= 1. Returns 0, a KernelFailure, or 1 + the `bits` of an assert
 * that failed. */
typedef int KernelFunction(void *const *buffers, const int64_t *sizes, void *scratch, int part, int parts);
#define KERNEL_PARAMETERS "(void *const *buffers, const int64_t *sizes, void *scratch, int part, int parts)"

typedef enum { KERNEL_OUT_OF_BOUNDS = -1, KERNEL_BAD_DIVISION = -2 } KernelFailure;

typedef enum {
  KERNEL_COPY,        /* fills, and moves whose runs are contiguous on both sides */
  KERNEL_TRANSPOSE,   /* other moves */
  KERNEL_ELEMENTWISE, /* gathers too */
  KERNEL_REDUCTION,   /* pooling too */
  KERNEL_SOFTMAX,
  KERNEL_CONTRACTION,
  KERNEL_CONVOLUTION,
  KERNEL_CLASS_COUNT,
} KernelClass;

/* What a kernel does in one call, for a cost model. Dynamic sizes count as SIZE_ASSUMED. */
typedef struct {
  KernelClass class;
  uint32_t tile_rows, tile_vectors; /* the register tile */
  double lane_use;                  /* the share of vector lanes that do useful work */
  double bytes_read, weight_bytes;  /* the second is part of the first */
  double bytes_written;
  double flops; /* scalar operations; a multiply-add is two */
  /* Estimates of the instructions that run. Arithmetic is weighted: an exp counts as a dozen adds. */
  double arithmetic, loads, stores, shuffles;
  double lane_moves;    /* elements loaded or stored one by one */
  double library_calls; /* to libm */
  double tiles;         /* times that the register tile is started and finished */
  double staged_bytes;  /* copied to scratch panels */
  double cycles;        /* the generator's own estimate from the above, with every operand in cache */
} KernelSummary;

/* Generates no text, so it is quick enough to call for every node of an e-graph. */
KernelSummary kernel_summarize(Ir *ir, const Group *group, const KernelOptions *options);

typedef struct {
  /* Defines `int KERNEL KERNEL_PARAMETERS`, where KERNEL is a macro for the caller to define. One file
   * may hold many kernels after one prelude; declare one static beforehand to keep it local. */
  Text text;
  Vec(SizeId) sizes;
  size_t scratch_bytes;
} Kernel;

/* The group's main op must need a kernel. Free the result with kernel_free. */
Kernel kernel_generate(Ir *ir, const Group *group, const KernelOptions *options);
void kernel_free(Kernel *kernel);

/* Appends the includes, types and inline functions that kernels rely on. */
void kernel_prelude(const KernelOptions *options, Text *out);
/* Appends the compiler flags, separated by spaces, that kernels are fastest with. Link with -lm. */
void kernel_flags(const KernelOptions *options, Text *out);
