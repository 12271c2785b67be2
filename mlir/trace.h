/* A function as pure values, and the steps that observe them: the ops that packsat does not understand,
 * terminators among them, and the blocks of their regions. A step's results and a block's arguments are
 * inputs, numbered in order. Two functions do the same if their steps match and observe equal values. */
#pragma once

#include "mlir/import.h"

/* Equal for equal text or data, in any module. */
typedef struct {
  uint64_t low, high;
} Digest;

typedef enum {
  TRACE_ENTER,  /* a block begins */
  TRACE_PURE,   /* an op without effects */
  TRACE_EFFECT, /* any other op, or a terminator */
  TRACE_LEAVE,
} TraceKind;

typedef struct {
  TraceKind kind;
  Digest spelling; /* of everything but its operands' values and its regions' contents */
  SourceOp where;
  /* How many of each there are once it has its operands, which are the latest roots. */
  uint32_t values, roots, agreements;
} TraceStep;

/* Where an scf.if compares sizes, only the branch that is taken is traced. */
typedef struct {
  SizeOracle known;
  bool undecided; /* out: tracing stopped, to learn whether `choice` is negative */
  SizeId choice;
} TraceBranches;

typedef struct {
  Program program;
  Import *import;
  Vec(TraceStep) steps;
  Vec(SizeId) agreements; /* sizes that must be zero, beyond what the values' ops say */
  Vec(Digest) names;      /* for each constant; they identify those without data */
  Vec(Digest) foreign;    /* the types behind the elements from ELEMENT_FOREIGN on */
  SourceOp stuck;         /* after a failure: an op that uses a value ahead of its definition */
} Trace;

/* A function with a body; or, with no name, all else that the module holds. */
typedef struct {
  const char *name;
  const void *handle;
  bool is_public;
} TraceUnit;
typedef Vec(TraceUnit) TraceUnits;

void trace_list_units(Module *module, TraceUnits *units);

/* Leaves out ops that have neither uses nor effects. With no `branches`, only constant conditions are
 * followed. The trace must stay where it is, and be freed even after a failure. */
bool trace_unit(Module *module, const TraceUnit *unit, TraceBranches *branches, Ir *ir, Trace *trace);
void trace_free(Trace *trace);
