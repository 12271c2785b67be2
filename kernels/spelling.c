#include "kernels/spelling.h"

#define WRAPPING(operator)                                                                                   \
  { "($T)(($U)$0 " operator" ($U)$1)", NULL, ANY_FORM, 1 }
#define CHOICE(condition)                                                                                    \
  { "select_$T(mask_$T(" condition "), $0, $1)", NULL, ANY_FORM | FITS, 2 }
#define EXTREMUM(name)                                                                                       \
  { name "_$T($0, $1)", name "_vf32($0, $1)", FITS, 3 }
#define ROUNDING(libm, name)                                                                                 \
  { "__builtin_" libm "$f($0)", name "_vf32($0)", FITS, 8 }
#define LIBM(name)                                                                                           \
  { "__builtin_" name "$f($0)", NULL, LIBRARY, 0 }
#define INLINED(name, weight)                                                                                \
  { "__builtin_" name "$f($0)", name "_vf32($0)", APPROXIMATE | LIBRARY, weight }
#define DIVISION(condition, value)                                                                           \
  { "CHECKED(" condition ", $e, " value ")", NULL, 0, 0 }

static const Spelling SPELLINGS[SCALAR_OP_COUNT] = {
    [SCALAR_ADDF] = {"$0 + $1", NULL, ANY_FORM, 1},
    [SCALAR_SUBF] = {"$0 - $1", NULL, ANY_FORM, 1},
    [SCALAR_MULF] = {"$0 * $1", NULL, ANY_FORM, 1},
    [SCALAR_DIVF] = {"$0 / $1", NULL, ANY_FORM, 10},
    [SCALAR_REMF] = {"__builtin_fmod$f($0, $1)", NULL, LIBRARY, 0},
    [SCALAR_NEGF] = {"-$0", NULL, ANY_FORM | FITS, 1},
    [SCALAR_MAXIMUMF] = EXTREMUM("maximum"),
    [SCALAR_MINIMUMF] = EXTREMUM("minimum"),
    [SCALAR_MAXNUMF] = EXTREMUM("maxnum"),
    [SCALAR_MINNUMF] = EXTREMUM("minnum"),
    [SCALAR_ADDI] = WRAPPING("+"),
    [SCALAR_SUBI] = WRAPPING("-"),
    [SCALAR_MULI] = WRAPPING("*"),
    [SCALAR_DIVSI] = DIVISION("$d", "$0 / $1"),
    [SCALAR_DIVUI] = DIVISION("$1", "($T)($a / $b)"),
    [SCALAR_REMSI] = DIVISION("$d", "$0 % $1"),
    [SCALAR_REMUI] = DIVISION("$1", "($T)($a % $b)"),
    [SCALAR_FLOORDIVSI] = DIVISION("$d", "$0 / $1 - ($0 % $1 && ($0 < 0) != ($1 < 0))"),
    [SCALAR_CEILDIVSI] = DIVISION("$d", "$0 / $1 + ($0 % $1 && ($0 < 0) == ($1 < 0))"),
    [SCALAR_MAXSI] = CHOICE("$0 > $1"),
    [SCALAR_MINSI] = CHOICE("$0 < $1"),
    [SCALAR_MAXUI] = CHOICE("$a > $b"),
    [SCALAR_MINUI] = CHOICE("$a < $b"),
    [SCALAR_ANDI] = {"$0 & $1", NULL, ANY_FORM | FITS, 1},
    [SCALAR_ORI] = {"$0 | $1", NULL, ANY_FORM | FITS, 1},
    [SCALAR_XORI] = {"$0 ^ $1", NULL, ANY_FORM | FITS, 1},
    [SCALAR_SHLI] = {"($T)($a << ($b & $m))", NULL, ANY_FORM, 2},
    [SCALAR_SHRSI] = {"$0 >> ($1 & $m)", NULL, ANY_FORM | FITS, 2},
    [SCALAR_SHRUI] = {"($T)($a >> ($b & $m))", NULL, ANY_FORM, 2},
    [SCALAR_CMPF] = {NULL, NULL, ANY_FORM | FITS, 1},
    [SCALAR_CMPI] = {NULL, NULL, ANY_FORM | FITS, 1},
    [SCALAR_SELECT] = {"select_$T($0, $1, $2)", NULL, ANY_FORM | FITS, 1},
    [SCALAR_EXTF] = {"extend_$S($0)", NULL, ANY_FORM | FITS, 0},
    [SCALAR_TRUNCF] = {"$c$0, $T)", NULL, ANY_FORM, 0},
    [SCALAR_EXTSI] = {"$c$0, $T)", NULL, ANY_FORM | FITS, 0},
    [SCALAR_EXTUI] = {"$c$a, $T)", NULL, ANY_FORM | FITS, 1},
    [SCALAR_TRUNCI] = {"$c$0, $T)", NULL, ANY_FORM, 0},
    [SCALAR_SITOFP] = {"$c$0, $T)", NULL, ANY_FORM, 1},
    [SCALAR_UITOFP] = {"$c$a, $T)", NULL, ANY_FORM, 1},
    [SCALAR_FPTOSI] = {"$c$0, $T)", NULL, ANY_FORM, 1},
    [SCALAR_FPTOUI] = {"($T)$c$0, $U)", NULL, ANY_FORM, 1},
    [SCALAR_INDEX_CAST] = {"$c$0, $T)", NULL, ANY_FORM, 1},
    [SCALAR_INDEX_CASTUI] = {"$c$a, $T)", NULL, ANY_FORM, 1},
    [SCALAR_BITCAST] = {"AS($T, $0)", NULL, ANY_FORM | FITS, 0},
    [SCALAR_ABSF] = {"__builtin_fabs$f($0)", "abs_vf32($0)", FITS, 1},
    [SCALAR_ABSI] = {"select_$T(mask_$T($0 < 0), ($T)-($U)$0, $0)", NULL, ANY_FORM, 2},
    [SCALAR_CEIL] = ROUNDING("ceil", "ceil"),
    [SCALAR_FLOOR] = ROUNDING("floor", "floor"),
    [SCALAR_ROUND] = ROUNDING("round", "round"),
    [SCALAR_ROUNDEVEN] = ROUNDING("nearbyint", "roundeven"),
    [SCALAR_TRUNC] = ROUNDING("trunc", "trunc"),
    [SCALAR_SQRT] = {"__builtin_sqrt$f($0)", "sqrt_vf32($0)", 0, 16},
    [SCALAR_RSQRT] = {"1 / __builtin_sqrt$f($0)", "1 / sqrt_vf32($0)", 0, 26},
    [SCALAR_EXP] = INLINED("exp", 14),
    [SCALAR_EXP2] = INLINED("exp2", 14),
    [SCALAR_EXPM1] = LIBM("expm1"),
    [SCALAR_LOG] = INLINED("log", 26),
    [SCALAR_LOG2] = LIBM("log2"),
    [SCALAR_LOG1P] = LIBM("log1p"),
    [SCALAR_SIN] = LIBM("sin"),
    [SCALAR_COS] = LIBM("cos"),
    [SCALAR_TAN] = LIBM("tan"),
    [SCALAR_ATAN] = LIBM("atan"),
    [SCALAR_TANH] = INLINED("tanh", 28),
    [SCALAR_ERF] = INLINED("erf", 28),
    [SCALAR_POWF] = {"__builtin_pow$f($0, $1)", "pow_vf32($0, $1, $n)", APPROXIMATE | LIBRARY, 4},
    [SCALAR_FPOWI] = {"INTEGER_POWER($T, $0, $1, $r)", NULL, FITS, 4},
    [SCALAR_ATAN2] = {"__builtin_atan2$f($0, $1)", NULL, LIBRARY, 0},
    [SCALAR_COPYSIGN] = {"__builtin_copysign$f($0, $1)", "copysign_vf32($0, $1)", FITS, 1},
    [SCALAR_FMA] = {"__builtin_fma$f($0, $1, $2)", NULL, 0, 0},
};

static const char *const FLOAT_COMPARISONS[] = {
    [CMPF_FALSE] = "mask_$S($0 < $0)",
    [CMPF_TRUE] = "~mask_$S($0 < $0)",
    [CMPF_OEQ] = "mask_$S($0 == $1)",
    [CMPF_UNE] = "mask_$S($0 != $1)",
    [CMPF_OGT] = "mask_$S($0 > $1)",
    [CMPF_ULE] = "~mask_$S($0 > $1)",
    [CMPF_OGE] = "mask_$S($0 >= $1)",
    [CMPF_ULT] = "~mask_$S($0 >= $1)",
    [CMPF_OLT] = "mask_$S($0 < $1)",
    [CMPF_UGE] = "~mask_$S($0 < $1)",
    [CMPF_OLE] = "mask_$S($0 <= $1)",
    [CMPF_UGT] = "~mask_$S($0 <= $1)",
    [CMPF_ONE] = "mask_$S(($0 < $1) | ($0 > $1))",
    [CMPF_UEQ] = "~mask_$S(($0 < $1) | ($0 > $1))",
    [CMPF_ORD] = "mask_$S(($0 == $0) & ($1 == $1))",
    [CMPF_UNO] = "mask_$S(($0 != $0) | ($1 != $1))",
};

static const char *const INTEGER_COMPARISONS[] = {
    [CMPI_EQ] = "mask_$S($0 == $1)",  [CMPI_NE] = "mask_$S($0 != $1)",  [CMPI_SLT] = "mask_$S($0 < $1)",
    [CMPI_SLE] = "mask_$S($0 <= $1)", [CMPI_SGT] = "mask_$S($0 > $1)",  [CMPI_SGE] = "mask_$S($0 >= $1)",
    [CMPI_ULT] = "mask_$S($a < $b)",  [CMPI_ULE] = "mask_$S($a <= $b)", [CMPI_UGT] = "mask_$S($a > $b)",
    [CMPI_UGE] = "mask_$S($a >= $b)",
};

/* A conversion to a narrow float from something that an f32 cannot hold must not round twice. */
static bool rounds_twice(const Instruction *instruction, Element from) {
  Opcode opcode = instruction->opcode;
  return element_is_narrow(instruction->element) &&
         (opcode == SCALAR_TRUNCF
              ? element_is_wide(from)
              : (opcode == SCALAR_SITOFP || opcode == SCALAR_UITOFP) && !element_is_narrow(from));
}

Spelling spelling_of(const KernelOptions *options, const Instruction *instruction, Element from) {
  Opcode opcode = instruction->opcode;
  Spelling spelling = SPELLINGS[opcode];
  if (opcode == SCALAR_CMPF) spelling.scalar = FLOAT_COMPARISONS[instruction->predicate];
  if (opcode == SCALAR_CMPI) spelling.scalar = INTEGER_COMPARISONS[instruction->predicate];
  if (rounds_twice(instruction, from))
    return (Spelling){.scalar = opcode == SCALAR_UITOFP ? "odd_f32($a)" : "odd_f32($0)"};
  if (element_is_wide(instruction->element) || (spelling.flags & APPROXIMATE && options->exact))
    spelling.vector = NULL;
  if (spelling.flags & ANY_FORM) spelling.vector = spelling.scalar;
  return spelling;
}
