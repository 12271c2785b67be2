#include "kernels/term.h"

#include "kernels/spelling.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The element that stands for it in registers. */
static Element held_as(Element element) {
  if (element_is_float(element)) return element == ELEMENT_F64 ? ELEMENT_F64 : ELEMENT_F32;
  return element_bits(element) == 64 ? ELEMENT_I64 : ELEMENT_I32;
}

const char *term_memory_type(Element element) {
  return element_name(element >= ELEMENT_INDEX ? held_as(element) : element);
}

const char *term_type(Element element, Form form) {
  static const char *const NAMES[][2] = {[ELEMENT_F32] = {"vf32", "hf32"},
                                         [ELEMENT_F64] = {"vf64", "hf64"},
                                         [ELEMENT_I32] = {"vi32", "hi32"},
                                         [ELEMENT_I64] = {"vi64", "hi64"}};
  return NAMES[held_as(element)][form == FORM_HALF] + (form < FORM_VECTOR);
}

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
  else if (isnan(number) && !element_is_narrow(value.element))
    text = writer_format(writer,
                         element_is_wide(value.element) ? "AS(f64, (u64)0x%" PRIX64 ")"
                                                        : "AS(f32, (u32)0x%" PRIX64 ")",
                         value.bits);
  else
    text = writer_format(writer, "%s__builtin_%s", sign, isnan(number) ? "nan(\"\")" : "inf()");
  return let(writer, value.element, FORM_SCALAR, text);
}

Term term_as_vector(Writer *writer, Term term) {
  if (term.form == FORM_VECTOR) return term;
  const char *type = term_type(term.element, FORM_VECTOR);
  term.text = term.form == FORM_RAMP ? writer_let(writer, type, "ramp(%s, 1)", term.text)
                                     : writer_let(writer, type, "splat_%s(%s)", type, term.text);
  term.form = FORM_VECTOR;
  return term;
}

const char *term_lane(Writer *writer, Term term, const char *lane) {
  if (term.form == FORM_SCALAR) return term.text;
  return writer_format(writer,
                       term.form == FORM_RAMP          ? "(%s + %s)"
                       : element_is_wide(term.element) ? "%s.at[%s]"
                                                       : "%s[%s]",
                       term.text, lane);
}

typedef struct {
  Writer *writer;
  Element element;
  Form form;
  Term args[3];
  const char *lanes;
} Application;

static const char *unsigned_type(Element element, Form form) {
  static const char *const NAMES[][2] = {{"vu32", "hu32"}, {"vu64", "hu64"}};
  return NAMES[element_is_wide(element)][form == FORM_HALF] + (form < FORM_VECTOR);
}

static const char *zero_extended(Writer *writer, Term term) {
  const char *cast = writer_format(writer, "(%s)%s", unsigned_type(term.element, term.form), term.text);
  return element_is_narrow(term.element)
             ? writer_format(writer, "(%s & %u)", cast, (1U << element_bits(term.element)) - 1)
             : cast;
}

static const char *placeholder(const Application *self, char name) {
  Writer *writer = self->writer;
  const Term *args = self->args;
  switch (name) {
  case 'a':
  case 'b': return zero_extended(writer, args[name - 'a']);
  case 'c': return self->form >= FORM_VECTOR ? "CONVERT(" : "CAST(";
  case 'd':
    return writer_format(writer, "%s && (%s != -1 || %s != INT64_MIN >> %u)", args[1].text, args[1].text,
                         args[0].text, 64 - element_bits(self->element));
  case 'e': return writer_format(writer, "%d", KERNEL_BAD_DIVISION);
  case 'f': return element_is_wide(self->element) ? "" : "f";
  case 'm': return element_is_wide(self->element) ? "63" : "31";
  case 'n': return self->lanes;
  case 'r':
    return element_is_narrow(self->element)
               ? writer_format(writer, "round_one_%s", element_name(self->element))
               : "";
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
  if (!element_is_narrow(term.element)) return term;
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
  if (!term.is_loose || !element_is_narrow(term.element) || element_is_float(term.element)) return term;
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
  writer_line(writer, "%sif (!%s) return %" PRIu64 ";", loop, term_lane(writer, condition, "l"),
              1 + instruction->bits);
  return condition;
}

/* The spelling for a vector and a scalar, where keeping the second a scalar is faster. */
static const char *mixed_spelling(const Instruction *instruction, const Spelling *spelling,
                                  const Term *args) {
  if (instruction->opcode == SCALAR_POWF && spelling->vector && args[1].form == FORM_SCALAR)
    return "pow_uniform($0, $1, $n)";
  if (instruction->opcode == SCALAR_FPOWI && instruction->element == ELEMENT_F32 &&
      args[1].form == FORM_SCALAR)
    return spelling->scalar;
  return NULL;
}

static const char *apply_to_half(Application self, uint32_t count, const char *spelling, bool is_high) {
  self.form = FORM_HALF;
  for (Term *arg = self.args; arg < self.args + count; arg++) {
    arg->form = FORM_HALF;
    arg->text = element_is_wide(arg->element)
                    ? writer_format(self.writer, "%s.%s", arg->text, is_high ? "high" : "low")
                    : writer_format(self.writer, "%s(%s)", is_high ? "HIGH" : "LOW", arg->text);
  }
  return let(self.writer, self.element, FORM_HALF, spell(&self, spelling)).text;
}

static const char *apply_to_vectors(Application self, const Instruction *instruction,
                                    const Spelling *spelling) {
  const char *mixed = mixed_spelling(instruction, spelling, self.args);
  uint32_t count = mixed ? 1 : scalar_info(instruction->opcode)->operand_count;
  if (mixed || spelling->vector) {
    for (uint32_t i = 0; i < count; i++) self.args[i] = term_as_vector(self.writer, self.args[i]);
    if (mixed || (!element_is_wide(self.element) && !element_is_wide(self.args[0].element)))
      return spell(&self, mixed ? mixed : spelling->vector);
    const char *low = apply_to_half(self, count, spelling->vector, false);
    return writer_format(self.writer, "join_%s(%s, %s)", term_type(self.element, FORM_VECTOR), low,
                         apply_to_half(self, count, spelling->vector, true));
  }
  self.form = FORM_SCALAR;
  for (Term *arg = self.args; arg < self.args + count; arg++)
    *arg = term_of(term_lane(self.writer, *arg, "l"), arg->element, FORM_SCALAR);
  return writer_format(self.writer, "EACH_LANE(%s, %s, %s)", term_type(self.element, FORM_SCALAR), self.lanes,
                       spell(&self, spelling->scalar));
}

static bool changes_no_bits(Opcode opcode, Element from, Element to) {
  return (opcode == SCALAR_EXTF || opcode == SCALAR_EXTSI) && held_as(from) == held_as(to);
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
  if (opcode == SCALAR_BITCAST && element_is_narrow(element)) return narrow_bitcast(writer, args[0], element);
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
  double fitting = !element_is_narrow(to) || spelling.flags & FITS || is_modular(instruction->opcode) ? 0
                   : element_is_float(to)                                                             ? 4
                                                                                                      : 2;
  if (spelling.vector || instruction->opcode == SCALAR_FPOWI)
    return (TermCost){.arithmetic =
                          fitting + spelling.weight * (element_is_wide(from) || element_is_wide(to) ? 2 : 1)};
  return (TermCost){fitting, 2 * lanes, spelling.flags & LIBRARY ? lanes : 0};
}
