/* Scalar operations, with the meaning that MLIR's arith and math dialects give them.
 * A scalar is held as its bits, zero-extended to 64. */
#pragma once

#include "ir/type.h"

enum {
  SCALAR_COMMUTES = 1,
  SCALAR_MAY_TRAP = 2, /* must not run on padding or junk */
};

/* X(name, MLIR name, operands, traits) */
#define SCALAR_OPS(X)                                                                                        \
  X(ADDF, "arith.addf", 2, SCALAR_COMMUTES)                                                                  \
  X(SUBF, "arith.subf", 2, 0)                                                                                \
  X(MULF, "arith.mulf", 2, SCALAR_COMMUTES)                                                                  \
  X(DIVF, "arith.divf", 2, 0)                                                                                \
  X(REMF, "arith.remf", 2, 0)                                                                                \
  X(NEGF, "arith.negf", 1, 0)                                                                                \
  X(MAXIMUMF, "arith.maximumf", 2, SCALAR_COMMUTES)                                                          \
  X(MINIMUMF, "arith.minimumf", 2, SCALAR_COMMUTES)                                                          \
  X(MAXNUMF, "arith.maxnumf", 2, SCALAR_COMMUTES)                                                            \
  X(MINNUMF, "arith.minnumf", 2, SCALAR_COMMUTES)                                                            \
  X(ADDI, "arith.addi", 2, SCALAR_COMMUTES)                                                                  \
  X(SUBI, "arith.subi", 2, 0)                                                                                \
  X(MULI, "arith.muli", 2, SCALAR_COMMUTES)                                                                  \
  X(DIVSI, "arith.divsi", 2, SCALAR_MAY_TRAP)                                                                \
  X(DIVUI, "arith.divui", 2, SCALAR_MAY_TRAP)                                                                \
  X(REMSI, "arith.remsi", 2, SCALAR_MAY_TRAP)                                                                \
  X(REMUI, "arith.remui", 2, SCALAR_MAY_TRAP)                                                                \
  X(FLOORDIVSI, "arith.floordivsi", 2, SCALAR_MAY_TRAP)                                                      \
  X(CEILDIVSI, "arith.ceildivsi", 2, SCALAR_MAY_TRAP)                                                        \
  X(MAXSI, "arith.maxsi", 2, SCALAR_COMMUTES)                                                                \
  X(MINSI, "arith.minsi", 2, SCALAR_COMMUTES)                                                                \
  X(MAXUI, "arith.maxui", 2, SCALAR_COMMUTES)                                                                \
  X(MINUI, "arith.minui", 2, SCALAR_COMMUTES)                                                                \
  X(ANDI, "arith.andi", 2, SCALAR_COMMUTES)                                                                  \
  X(ORI, "arith.ori", 2, SCALAR_COMMUTES)                                                                    \
  X(XORI, "arith.xori", 2, SCALAR_COMMUTES)                                                                  \
  X(SHLI, "arith.shli", 2, 0)                                                                                \
  X(SHRSI, "arith.shrsi", 2, 0)                                                                              \
  X(SHRUI, "arith.shrui", 2, 0)                                                                              \
  X(CMPF, "arith.cmpf", 2, 0)                                                                                \
  X(CMPI, "arith.cmpi", 2, 0)                                                                                \
  X(SELECT, "arith.select", 3, 0)                                                                            \
  X(EXTF, "arith.extf", 1, 0)                                                                                \
  X(TRUNCF, "arith.truncf", 1, 0)                                                                            \
  X(EXTSI, "arith.extsi", 1, 0)                                                                              \
  X(EXTUI, "arith.extui", 1, 0)                                                                              \
  X(TRUNCI, "arith.trunci", 1, 0)                                                                            \
  X(SITOFP, "arith.sitofp", 1, 0)                                                                            \
  X(UITOFP, "arith.uitofp", 1, 0)                                                                            \
  X(FPTOSI, "arith.fptosi", 1, 0)                                                                            \
  X(FPTOUI, "arith.fptoui", 1, 0)                                                                            \
  X(INDEX_CAST, "arith.index_cast", 1, 0)                                                                    \
  X(INDEX_CASTUI, "arith.index_castui", 1, 0)                                                                \
  X(BITCAST, "arith.bitcast", 1, 0)                                                                          \
  X(ABSF, "math.absf", 1, 0)                                                                                 \
  X(ABSI, "math.absi", 1, 0)                                                                                 \
  X(CEIL, "math.ceil", 1, 0)                                                                                 \
  X(FLOOR, "math.floor", 1, 0)                                                                               \
  X(ROUND, "math.round", 1, 0)                                                                               \
  X(ROUNDEVEN, "math.roundeven", 1, 0)                                                                       \
  X(TRUNC, "math.trunc", 1, 0)                                                                               \
  X(SQRT, "math.sqrt", 1, 0)                                                                                 \
  X(RSQRT, "math.rsqrt", 1, 0)                                                                               \
  X(EXP, "math.exp", 1, 0)                                                                                   \
  X(EXP2, "math.exp2", 1, 0)                                                                                 \
  X(EXPM1, "math.expm1", 1, 0)                                                                               \
  X(LOG, "math.log", 1, 0)                                                                                   \
  X(LOG2, "math.log2", 1, 0)                                                                                 \
  X(LOG1P, "math.log1p", 1, 0)                                                                               \
  X(SIN, "math.sin", 1, 0)                                                                                   \
  X(COS, "math.cos", 1, 0)                                                                                   \
  X(TAN, "math.tan", 1, 0)                                                                                   \
  X(ATAN, "math.atan", 1, 0)                                                                                 \
  X(TANH, "math.tanh", 1, 0)                                                                                 \
  X(ERF, "math.erf", 1, 0)                                                                                   \
  X(POWF, "math.powf", 2, 0)                                                                                 \
  X(FPOWI, "math.fpowi", 2, 0)                                                                               \
  X(ATAN2, "math.atan2", 2, 0)                                                                               \
  X(COPYSIGN, "math.copysign", 2, 0)                                                                         \
  X(FMA, "math.fma", 3, 0)

typedef enum {
#define X(name, spelling, operands, traits) SCALAR_##name,
  SCALAR_OPS(X)
#undef X
  /* The rest read their surroundings, so scalar_evaluate does not take them. */
  SCALAR_CONSTANT, /* `bits` */
  SCALAR_OPERAND,  /* the element of operand `source`; for an init, the value accumulated so far */
  SCALAR_INDEX,    /* the position in loop `source` */
  SCALAR_EXTRACT,  /* the element of operand `source` at the position that the arguments give */
  SCALAR_ASSERT,   /* stops unless its argument is true; `bits` numbers the message for the importer */
} Opcode;
enum { SCALAR_OP_COUNT = SCALAR_CONSTANT };

typedef struct {
  const char *name;
  uint32_t operand_count, traits;
} ScalarInfo;
const ScalarInfo *scalar_info(Opcode opcode);

/* Comparisons are numbered as in the arith dialect. */
// clang-format off
enum { CMPI_EQ, CMPI_NE, CMPI_SLT, CMPI_SLE, CMPI_SGT, CMPI_SGE, CMPI_ULT, CMPI_ULE, CMPI_UGT, CMPI_UGE };
enum { CMPF_FALSE, CMPF_OEQ, CMPF_OGT, CMPF_OGE, CMPF_OLT, CMPF_OLE, CMPF_ONE, CMPF_ORD,
       CMPF_UEQ, CMPF_UGT, CMPF_UGE, CMPF_ULT, CMPF_ULE, CMPF_UNE, CMPF_UNO, CMPF_TRUE };
// clang-format on

typedef struct {
  Element element;
  uint64_t bits;
} Scalar;

double scalar_to_double(Scalar scalar);
int64_t scalar_to_signed(Scalar scalar);
Scalar scalar_from_double(Element element, double value);  /* rounds to nearest even */
Scalar scalar_from_signed(Element element, int64_t value); /* wraps */

/* False where the result is undefined: a division by zero, a shift or a conversion out of range. */
bool scalar_evaluate(Opcode opcode, uint32_t predicate, const Scalar *args, Element element, Scalar *result);

/* The same, but also false where machines may differ: in the payload of a NaN, and in the last bit of a
 * library function anywhere but at zero. */
bool scalar_fold(Opcode opcode, uint32_t predicate, const Scalar *args, Element element, Scalar *result);

/* The value e with combine(x, e) = x for all x, if the op is one that reductions may reorder. */
bool scalar_identity(Opcode combine, Element element, Scalar *identity);
