/* Reads, writes and formulas at one register of a tile. */
#include "kernels/emit.h"

bool point_next(Point *point, const uint32_t *loops, uint32_t count) {
  while (count--) {
    if (++point->at[loops[count]] < point->span->counts[loops[count]]) return true;
    point->at[loops[count]] = 0;
  }
  return false;
}

const char *point_lanes(const Emitter *emitter, const Point *point) {
  uint32_t vector = emitter->schedule->vector;
  if (point->span->is_scalar) return "1";
  return point->at[vector] + 1 == point->span->counts[vector] ? point->span->last_lanes : "LANES";
}

static const char *span_position(const Emitter *emitter, const Span *span, const Stream *stream) {
  const char *position = writer_amount(emitter->writer, stream->offset);
  for (uint32_t loop = 0; loop < emitter->nest->loop_count; loop++)
    position = writer_add_product(emitter->writer, position, span->at[loop], stream->strides[loop]);
  return position;
}

static const char *point_distance(const Emitter *emitter, const Point *point, const Stream *stream) {
  const char *distance = "0";
  int64_t known = 0;
  for (uint32_t loop = 0; loop < emitter->nest->loop_count; loop++) {
    int64_t positions = point->at[loop] * schedule_unit(emitter->schedule, loop);
    if (stream->strides[loop].is_dynamic)
      distance = writer_add_product(emitter->writer, distance,
                                    writer_amount(emitter->writer, amount(positions)), stream->strides[loop]);
    else
      known += positions * stream->strides[loop].value;
  }
  return writer_add_product(emitter->writer, distance, "1", amount(known));
}

const char *emit_position(const Emitter *emitter, const Point *point, const Stream *stream) {
  return writer_add_product(emitter->writer, span_position(emitter, point->span, stream),
                            point_distance(emitter, point, stream), amount(1));
}

static const char *address(const Emitter *emitter, const Point *point, const Stream *stream) {
  const char *type = writer_format(emitter->writer, "%s *const", term_memory_type(stream->element));
  const char *base = writer_let(emitter->writer, type, "b%u + (%s)", stream->buffer,
                                span_position(emitter, point->span, stream));
  return writer_add_product(emitter->writer, base, point_distance(emitter, point, stream), amount(1));
}

static Amount lane_stride(const Emitter *emitter, const Point *point, const Stream *stream) {
  return point->span->is_scalar ? amount(0) : stream->strides[emitter->schedule->vector];
}

/* Puts the elements of a bundle side by side, the first lowest. */
static Term read_bundle(const Emitter *emitter, const Point *point, const Stream *stream, const char *at) {
  Writer *writer = emitter->writer;
  uint32_t bits = element_bytes(stream->element) == 1 ? 8 : 16;
  Stream part = *stream;
  part.element = bits == 8 ? ELEMENT_I8 : ELEMENT_I16;
  part.bundle_spacing = amount(0);
  Term term = {.text = "0"};
  for (uint32_t shift = 0; shift < 32; shift += bits) {
    Term read =
        emit_read(emitter, point, &part, writer_format(writer, "(%s *)(%s)", element_name(part.element), at));
    term = term_of(writer_format(writer, "%s | ((%su32)%s & %u) << %u", term.text,
                                 read.form == FORM_VECTOR ? "v" : "", read.text, (1U << bits) - 1, shift),
                   stream_value_element(stream), read.form);
    at = writer_add_product(writer, at, "1", stream->bundle_spacing);
  }
  const char *type = term_type(term.element, term.form);
  term.text = writer_let(writer, type, "AS(%s, %s)", type, term.text);
  return term;
}

Term emit_read(const Emitter *emitter, const Point *point, const Stream *stream, const char *at) {
  if (stream_is_bundled(stream)) return read_bundle(emitter, point, stream, at);
  Writer *writer = emitter->writer;
  Amount stride = lane_stride(emitter, point, stream);
  Term term = {.element = stream->element, .form = amount_is(stride, 0) ? FORM_SCALAR : FORM_VECTOR};
  const char *name = term_memory_type(stream->element);
  const char *type = term_type(term.element, term.form), *lanes = point_lanes(emitter, point);
  if (term.form == FORM_SCALAR)
    term.text = writer_let(writer, type, "get_%s(%s)", name, at);
  else if (amount_is(stride, 1))
    term.text = writer_let(writer, type, "load_%s(%s, %s)", name, at, lanes);
  else if (amount_is(stride, 2) && element_bits(term.element) <= 32)
    term.text = writer_let(writer, type, "load_even_%s(%s, %s)", name, at, lanes);
  else
    term.text =
        writer_let(writer, type, "gather_%s(%s, %s, %s)", name, at, writer_amount(writer, stride), lanes);
  return term;
}

Term emit_load(const Emitter *emitter, const Point *point, uint32_t number) {
  const Stream *stream = &emitter->nest->streams[number];
  if (has_bit(emitter->schedule->staged, number)) return emit_panel_load(emitter, point, number);
  return emit_read(emitter, point, stream, address(emitter, point, stream));
}

void emit_store(const Emitter *emitter, const Point *point, const Stream *stream, Term value) {
  Writer *writer = emitter->writer;
  Amount stride = lane_stride(emitter, point, stream);
  const char *at = address(emitter, point, stream), *name = term_memory_type(stream->element);
  if (point->span->is_scalar) return writer_line(writer, "put_%s(%s, %s);", name, at, value.text);
  const char *vector = term_as_vector(writer, value).text, *lanes = point_lanes(emitter, point);
  if (amount_is(stride, 1))
    writer_line(writer, "store_%s(%s, %s, %s);", name, at, vector, lanes);
  else
    writer_line(writer, "scatter_%s(%s, %s, %s, %s);", name, at, writer_amount(writer, stride), vector,
                lanes);
}

static Term emit_index(const Emitter *emitter, const Point *point, const Stream *stream) {
  Amount stride = lane_stride(emitter, point, stream);
  const char *first = writer_let(emitter->writer, "i64", "%s", emit_position(emitter, point, stream));
  if (amount_is(stride, 0) || amount_is(stride, 1))
    return term_of(first, ELEMENT_INDEX, stride.value ? FORM_RAMP : FORM_SCALAR);
  const char *all =
      writer_let(emitter->writer, "vi64", "ramp(%s, %s)", first, writer_amount(emitter->writer, stride));
  return term_of(all, ELEMENT_INDEX, FORM_VECTOR);
}

/* A formula being written at one point. Instructions are written when they are first needed. */
typedef struct {
  const Emitter *emitter;
  const Point *point;
  const Formula *formula;
  const Term *accumulators;
  const Instruction *fused_product;
  Term terms[BODY_MAX_INSTRUCTIONS];
} Evaluator;

static Term evaluate(Evaluator *self, uint32_t number);

/* A run of a row, as an embedding reads, is one load. Other positions are read lane by lane. */
static Term emit_extract(const Evaluator *self, const Instruction *instruction, const Term *args) {
  Writer *writer = self->emitter->writer;
  const Type *type = type_at(writer->ir, self->formula->op->operands[instruction->source]);
  const char *lanes = point_lanes(self->emitter, self->point), *inside = "1", *position = "0";
  Form form = FORM_SCALAR;
  for (uint32_t dim = 0; dim < type->rank; dim++)
    if (args[dim].form != FORM_SCALAR)
      form = form == FORM_SCALAR && dim + 1 == type->rank ? args[dim].form : FORM_VECTOR;
  for (uint32_t dim = 0; dim < type->rank; dim++) {
    const char *size = writer_amount(writer, amount_of(writer->ir, type->dims[dim]));
    const char *index = form == FORM_VECTOR ? term_lane(writer, args[dim], "l") : args[dim].text;
    inside = writer_format(writer, "%s && (u64)%s < (u64)%s", inside, index, size);
    if (form == FORM_RAMP && dim + 1 == type->rank)
      inside = writer_format(writer, "%s && %s + %s <= %s", inside, index, lanes, size);
    position = dim ? writer_format(writer, "(%s) * %s + %s", position, size, index) : index;
  }
  uint32_t buffer = self->emitter->nest->streams[self->formula->operands[instruction->source]].buffer;
  const char *name = term_memory_type(type->element),
             *at = writer_format(writer, "b%u + (%s)", buffer, position);
  const char *read = form == FORM_RAMP ? writer_format(writer, "load_%s(%s, %s)", name, at, lanes)
                                       : writer_format(writer, "get_%s(%s)", name, at);
  read = writer_format(writer, "CHECKED(%s, %d, %s)", inside, KERNEL_OUT_OF_BOUNDS, read);
  Term term = {.element = type->element, .form = form == FORM_SCALAR ? FORM_SCALAR : FORM_VECTOR};
  if (form == FORM_VECTOR)
    read = writer_format(writer, "EACH_LANE(%s, %s, %s)", term_type(term.element, FORM_SCALAR), lanes, read);
  term.text = writer_let(writer, term_type(term.element, term.form), "%s", read);
  return term;
}

static Term emit_operand(const Evaluator *self, uint32_t stream) {
  return stream < FLAT_ACCUMULATOR ? emit_load(self->emitter, self->point, stream)
                                   : self->accumulators[stream - FLAT_ACCUMULATOR];
}

static Term emit_multiply_add(Evaluator *self) {
  static const char *const FUNCTIONS[] = {
      [DOT_NONE] = "muladd", [DOT_BF16] = "dot_bf16", [DOT_I8] = "dot_i8"};
  Writer *writer = self->emitter->writer;
  const uint8_t *args = self->fused_product->args;
  const Instruction *first = &self->formula->body->at[args[0]];
  bool is_swapped = first->opcode == SCALAR_OPERAND && first->source == 1;
  Term left = term_as_vector(writer, evaluate(self, args[is_swapped])),
       right = term_as_vector(writer, evaluate(self, args[!is_swapped]));
  Term total = term_as_vector(writer, self->accumulators[0]);
  total.text = writer_let(writer, term_type(total.element, FORM_VECTOR), "%s(%s, %s, %s)",
                          FUNCTIONS[self->emitter->nest->dot], left.text, right.text, total.text);
  return total;
}

static Term emit_instruction(Evaluator *self, uint32_t number) {
  const Emitter *emitter = self->emitter;
  const Instruction *instruction = &self->formula->body->at[number];
  if (self->fused_product && number == self->formula->body->yields[0]) return emit_multiply_add(self);
  Term args[IR_MAX_RANK] = {0};
  for (uint32_t i = 0; i < instruction->arg_count; i++) args[i] = evaluate(self, instruction->args[i]);
  switch (instruction->opcode) {
  case SCALAR_CONSTANT:
    return term_constant(emitter->writer, (Scalar){instruction->element, instruction->bits});
  case SCALAR_OPERAND: return emit_operand(self, self->formula->operands[instruction->source]);
  case SCALAR_INDEX:
    return emit_index(emitter, self->point,
                      &emitter->nest->streams[self->formula->indices[instruction->source]]);
  case SCALAR_EXTRACT: return emit_extract(self, instruction, args);
  default: return term_apply(emitter->writer, instruction, args, point_lanes(emitter, self->point));
  }
}

static Term evaluate(Evaluator *self, uint32_t number) {
  if (!self->terms[number].text) self->terms[number] = emit_instruction(self, number);
  return self->terms[number];
}

void emit_formula(const Emitter *emitter, const Point *point, const Formula *formula,
                  const Term *accumulators, Term *yields) {
  const Body *body = formula->body;
  Evaluator self = {.emitter = emitter, .point = point, .formula = formula, .accumulators = accumulators};
  if (formula == &emitter->nest->step && !point->span->is_scalar)
    self.fused_product = schedule_fused_product(emitter->nest, emitter->writer->options);
  for (uint32_t i = 0; i < body->count; i++)
    if (body->at[i].opcode == SCALAR_ASSERT) evaluate(&self, i);
  for (uint32_t i = 0; i < body->yield_count; i++) evaluate(&self, body->yields[i]);
  for (uint32_t i = 0; i < body->yield_count; i++) yields[i] = self.terms[body->yields[i]];
}
