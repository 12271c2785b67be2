#include "kernels/term.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

Element term_held_as(Element element) {
  if (element_is_float(element)) return element == ELEMENT_F64 ? ELEMENT_F64 : ELEMENT_F32;
  return element_bits(element) == 64 ? ELEMENT_I64 : ELEMENT_I32;
}

const char *term_memory_type(Element element) {
  return element_name(element >= ELEMENT_INDEX ? term_held_as(element) : element);
}

const char *term_type(Element element, Form form) {
  static const char *const VECTORS[] = {
      [ELEMENT_F32] = "vf32", [ELEMENT_F64] = "vf64", [ELEMENT_I32] = "vi32", [ELEMENT_I64] = "vi64"};
  return VECTORS[term_held_as(element)] + (form != FORM_VECTOR);
}

static bool is_wide(Element element) { return element_bits(element) == 64; }
static bool is_narrow(Element element) { return element_bits(element) < 32; }

static Term let(Writer *writer, Element element, Form form, const char *value) {
  return term_of(writer_let(writer, term_type(element, form), "%s", value), element, form);
}

Term term_constant(Writer *writer, Scalar value) {
  double number = scalar_to_double(value);
  const char *text, *sign = signbit(number) ? "-" : "";
  if (!element_is_float(value.element))
    text = writer_format(writer, "(i64)0x%" PRIX64, (uint64_t)scalar_to_signed(value));
  else if (isfinite(number))
    text = writer_format(writer, "%a", number);
  else if (isnan(number) && !is_narrow(value.element))
    text = writer_format(
        writer, is_wide(value.element) ? "AS(f64, (u64)0x%" PRIX64 ")" : "AS(f32, (u32)0x%" PRIX64 ")",
        value.bits);
  else
    text = writer_format(writer, "%s__builtin_%s", sign, isnan(number) ? "nan(\"\")" : "inf()");
  return let(writer, value.element, FORM_SCALAR, text);
}

Term term_as_vector(Writer *writer, Term term) {
  if (term.form == FORM_VECTOR) return term;
  const char *type = term_type(term.element, FORM_VECTOR);
  term.text = writer_let(writer, type, term.form == FORM_RAMP ? "RAMP(%s, 1) + %s" : "SPLAT(%s, %s)", type,
                         term.text);
  term.form = FORM_VECTOR;
  return term;
}

const char *term_lane(Writer *writer, Term term) {
  if (term.form == FORM_SCALAR) return term.text;
  return writer_format(writer, term.form == FORM_RAMP ? "(%s + l)" : "%s[l]", term.text);
}

enum {
  ANY_FORM = 1,    /* the scalar spelling serves vectors too */
  APPROXIMATE = 2, /* the vector spelling is not libm's to the last bit */
  FITS = 4,        /* the result needs no rounding or wrapping to a narrow element */
  LIBRARY = 8,
};

/* In a spelling, $0 to $2 are the arguments and $a and $b the first two with zeros above their bits. $T is
 * the result's type, $U the unsigned one of that size and $S the first argument's type. $f is libm's suffix,
 * $m masks a shift, $n is the number of lanes, $c converts what follows, and $d guards a signed division. */
typedef struct {
  const char *scalar, *vector; /* the second is for f32 */
  uint8_t flags, weight;
} Spelling;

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
    [SCALAR_EXTF] = {"$c$0, $T)", NULL, ANY_FORM | FITS, 0},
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
    [SCALAR_LOG] = LIBM("log"),
    [SCALAR_LOG2] = LIBM("log2"),
    [SCALAR_LOG1P] = LIBM("log1p"),
    [SCALAR_SIN] = LIBM("sin"),
    [SCALAR_COS] = LIBM("cos"),
    [SCALAR_TAN] = LIBM("tan"),
    [SCALAR_ATAN] = LIBM("atan"),
    [SCALAR_TANH] = INLINED("tanh", 28),
    [SCALAR_ERF] = INLINED("erf", 27),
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
  return is_narrow(instruction->element) &&
         (opcode == SCALAR_TRUNCF ? is_wide(from)
                                  : (opcode == SCALAR_SITOFP || opcode == SCALAR_UITOFP) && !is_narrow(from));
}

/* Leaves in `vector` the spelling for vectors, or NULL if the lanes must be done one by one. */
static Spelling spelling_of(const KernelOptions *options, const Instruction *instruction, Element from) {
  Opcode opcode = instruction->opcode;
  Spelling spelling = SPELLINGS[opcode];
  if (opcode == SCALAR_CMPF) spelling.scalar = FLOAT_COMPARISONS[instruction->predicate];
  if (opcode == SCALAR_CMPI) spelling.scalar = INTEGER_COMPARISONS[instruction->predicate];
  if (rounds_twice(instruction, from))
    return (Spelling){.scalar = opcode == SCALAR_UITOFP ? "odd_f32($a)" : "odd_f32($0)"};
  if (is_wide(instruction->element) || (spelling.flags & APPROXIMATE && options->exact))
    spelling.vector = NULL;
  if (spelling.flags & ANY_FORM) spelling.vector = spelling.scalar;
  return spelling;
}

typedef struct {
  Writer *writer;
  Element element;
  Form form;
  Term args[3];
  const char *lanes;
} Application;

static const char *unsigned_type(Element element, Form form) {
  const char *vector = is_wide(element) ? "vu64" : "vu32";
  return form == FORM_VECTOR ? vector : vector + 1;
}

static const char *zero_extended(Writer *writer, Term term) {
  const char *cast = writer_format(writer, "(%s)%s", unsigned_type(term.element, term.form), term.text);
  return is_narrow(term.element)
             ? writer_format(writer, "(%s & %u)", cast, (1U << element_bits(term.element)) - 1)
             : cast;
}

static const char *placeholder(const Application *self, char name) {
  Writer *writer = self->writer;
  const Term *args = self->args;
  switch (name) {
  case 'a':
  case 'b': return zero_extended(writer, args[name - 'a']);
  case 'c': return self->form == FORM_VECTOR ? "CONVERT(" : "CAST(";
  case 'd':
    return writer_format(writer, "%s && (%s != -1 || %s != INT64_MIN >> %u)", args[1].text, args[1].text,
                         args[0].text, 64 - element_bits(self->element));
  case 'e': return writer_format(writer, "%d", KERNEL_BAD_DIVISION);
  case 'f': return is_wide(self->element) ? "" : "f";
  case 'm': return is_wide(self->element) ? "63" : "31";
  case 'n': return self->lanes;
  case 'r':
    return is_narrow(self->element) ? writer_format(writer, "round_one_%s", element_name(self->element)) : "";
  case 'S': return term_type(args[0].element, self->form);
  case 'T': return term_type(self->element, self->form);
  case 'U': return unsigned_type(self->element, self->form);
  default: return args[name - '0'].text;
  }
}

static const char *spell(const Application *self, const char *spelling) {
  const char *mark = strchr(spelling, '$');
  if (!mark) return spelling;
  return writer_format(self->writer, "%.*s%s%s", (int)(mark - spelling), spelling, placeholder(self, mark[1]),
                       spell(self, mark + 2));
}

/* Calls a function that the prelude has only for vectors. */
static Term through_vector(Writer *writer, const char *function, Element format, Term term, Element element) {
  const char *vector = term_as_vector(writer, term).text, *lane = term.form == FORM_VECTOR ? "" : "[0]";
  return let(writer, element, term.form,
             writer_format(writer, "%s_%s(%s)%s", function, element_name(format), vector, lane));
}

static Term fit_to_element(Writer *writer, Opcode opcode, Term term) {
  if (!is_narrow(term.element)) return term;
  if (element_is_float(term.element))
    return through_vector(writer, opcode <= SCALAR_DIVF ? "round_arithmetic" : "round", term.element, term,
                          term.element);
  term.is_loose = true;
  return term;
}

static bool is_modular(Opcode opcode) {
  return opcode == SCALAR_ADDI || opcode == SCALAR_SUBI || opcode == SCALAR_MULI;
}

static Term tightened(Writer *writer, Term term) {
  if (!term.is_loose || !is_narrow(term.element) || element_is_float(term.element)) return term;
  uint32_t spare = 32 - element_bits(term.element);
  return let(writer, term.element, term.form,
             writer_format(writer, "(%s)((%s)%s << %u) >> %u", term_type(term.element, term.form),
                           unsigned_type(term.element, term.form), term.text, spare, spare));
}

static Term narrow_bitcast(Writer *writer, Term term, Element element) {
  if (element_is_float(term.element))
    term = through_vector(writer, "encode", term.element, term, ELEMENT_I16);
  return element_is_float(element) ? through_vector(writer, "decode", element, term, element) : term;
}

static Term apply_assert(Writer *writer, const Instruction *instruction, Term condition, const char *lanes) {
  const char *loop =
      condition.form == FORM_SCALAR ? "" : writer_format(writer, "for (int l = 0; l < %s; l++) ", lanes);
  writer_line(writer, "%sif (!%s) return %" PRIu64 ";", loop, term_lane(writer, condition),
              1 + instruction->bits);
  return condition;
}

/* The spelling for a vector and a scalar, where keeping the second a scalar is faster. */
static const char *mixed_spelling(const Instruction *instruction, const Spelling *spelling,
                                  const Term *args) {
  if (instruction->opcode == SCALAR_POWF && spelling->vector && args[1].form == FORM_SCALAR)
    return "pow_uniform($0, $1, $n)";
  if (instruction->opcode == SCALAR_FPOWI && !is_narrow(instruction->element) && args[1].form == FORM_SCALAR)
    return spelling->scalar;
  return NULL;
}

static const char *apply_to_vectors(Application self, const Instruction *instruction,
                                    const Spelling *spelling) {
  const char *mixed = mixed_spelling(instruction, spelling, self.args);
  uint32_t count = mixed ? 1 : scalar_info(instruction->opcode)->operand_count;
  if (mixed || spelling->vector) {
    for (uint32_t i = 0; i < count; i++) self.args[i] = term_as_vector(self.writer, self.args[i]);
    return spell(&self, mixed ? mixed : spelling->vector);
  }
  self.form = FORM_SCALAR;
  for (Term *arg = self.args; arg < self.args + count; arg++)
    *arg = term_of(term_lane(self.writer, *arg), arg->element, FORM_SCALAR);
  return writer_format(self.writer, "EACH_LANE(%s, %s, %s)", term_type(self.element, FORM_VECTOR), self.lanes,
                       spell(&self, spelling->scalar));
}

static bool changes_no_bits(Opcode opcode, Element from, Element to) {
  return (opcode == SCALAR_EXTF || opcode == SCALAR_EXTSI) && term_held_as(from) == term_held_as(to);
}

Term term_apply(Writer *writer, const Instruction *instruction, const Term *given, const char *lanes) {
  Opcode opcode = instruction->opcode;
  Element element = instruction->element;
  Application self = {.writer = writer, .element = element, .lanes = lanes};
  const Term *args = self.args;
  for (uint32_t i = 0; i < scalar_info(opcode)->operand_count; i++) {
    self.args[i] = is_modular(opcode) ? given[i] : tightened(writer, given[i]);
    if (args[i].form != FORM_SCALAR) self.form = FORM_VECTOR;
  }
  if (opcode == SCALAR_ASSERT) return apply_assert(writer, instruction, args[0], lanes);
  if (opcode == SCALAR_BITCAST && is_narrow(element)) return narrow_bitcast(writer, args[0], element);
  if (changes_no_bits(opcode, args[0].element, element)) return term_of(args[0].text, element, args[0].form);
  if (opcode == SCALAR_ADDI && args[0].form + args[1].form == FORM_RAMP) self.form = FORM_RAMP;
  Spelling spelling = spelling_of(writer->options, instruction, args[0].element);
  Term result = let(writer, element, self.form,
                    self.form == FORM_VECTOR ? apply_to_vectors(self, instruction, &spelling)
                                             : spell(&self, spelling.scalar));
  return spelling.flags & FITS ? result : fit_to_element(writer, opcode, result);
}

TermCost term_cost(const KernelOptions *options, const Body *body, const Instruction *instruction) {
  double lanes = options->target.vector_bytes / 4.0;
  if (instruction->opcode == SCALAR_ASSERT) return (TermCost){.lane_moves = lanes};
  Element from = body->at[instruction->args[0]].element, to = instruction->element;
  Spelling spelling = spelling_of(options, instruction, from);
  double fitting = !is_narrow(to) || spelling.flags & FITS || is_modular(instruction->opcode) ? 0
                   : element_is_float(to)                                                     ? 4
                                                                                              : 2;
  if (spelling.vector || instruction->opcode == SCALAR_FPOWI)
    return (TermCost){.arithmetic = fitting + spelling.weight * (is_wide(from) || is_wide(to) ? 2 : 1)};
  return (TermCost){fitting, 2 * lanes, spelling.flags & LIBRARY ? lanes : 0};
}
