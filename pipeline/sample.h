/* Compares two small expressions at a few positions, over pseudo-random tensors that are never stored. */
#pragma once

#include "ir/op.h"

typedef struct {
  enum {
    PART_RANDOM,    /* an element is a hash of the part's number and its position */
    PART_UNDEFINED, /* a scalar */
    PART_OP,
    PART_MASKED, /* operand 0, but undefined wherever operand 1 is */
  } kind;
  OpId op;                /* for a random part, any op that gives it, for the sake of its type */
  uint32_t first_operand; /* in Sketch.operands, which holds numbers of parts */
} Part;

/* A zeroed one is empty. */
typedef struct {
  Vec(Part) parts;
  U32Vec operands;
  uint32_t sides[2];
} Sketch;

typedef enum {
  SAMPLES_AGREE,
  SAMPLES_DIFFER,
  SAMPLES_MISFIT,   /* the sizes of some op do not fit each other */
  SAMPLES_TOO_DEAR, /* one element takes millions of reads */
  SAMPLES_UNKNOWN,  /* every element faults */
} SampleResult;

typedef struct {
  const Ir *ir;
  const Symbols *symbols;
  bool exact;        /* otherwise sums may differ by rounding */
  uint32_t patience; /* scales the number of samples */
} Sampling;

/* If they differ, appends where and how. */
SampleResult sample_compare(const Sampling *sampling, const Sketch *sketch, Text *difference);
