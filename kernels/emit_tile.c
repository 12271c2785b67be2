/* One register tile: its accumulators are started, carried through the reduction loops and finished. */
#include "kernels/emit.h"

#include "base/memory.h"
#include <string.h>

/* Above this many instructions, the finish is a loop over the rows of the tile instead of straight code. */
enum { MAX_UNROLLED_FINISH = 100 };

typedef struct {
  const Emitter *emitter;
  const Span *span;
  /* The loops along which the accumulators differ, in the order that keeps the fewest operands live. */
  uint32_t loops[FLAT_MAX_LOOPS], loop_count;
  uint32_t count; /* of accumulators for each output */
} Tile;

static Tile tile_of(const Emitter *emitter, const Span *span) {
  const Schedule *schedule = emitter->schedule;
  Tile tile = {.emitter = emitter, .span = span};
  uint32_t sides[2] = {1, 1}, parallel = flat_parallel_count(emitter->nest);
  for (uint32_t loop = 0; loop < parallel; loop++) sides[has_bit(schedule->rows, loop)] *= span->counts[loop];
  if (schedule_reduces_lanes(emitter->nest, schedule)) tile.loops[tile.loop_count++] = schedule->vector;
  for (uint32_t pass = 0; pass < 2; pass++)
    for (uint32_t loop = 0; loop < parallel; loop++)
      if ((has_bit(schedule->rows, loop) == (sides[1] >= sides[0])) != pass)
        tile.loops[tile.loop_count++] = loop;
  tile.count = sides[0] * sides[1] * (tile.loop_count > parallel ? schedule->tile[schedule->vector] : 1);
  return tile;
}

static uint32_t accumulator_number(const Tile *tile, const Point *point) {
  uint32_t number = 0;
  for (uint32_t i = 0; i < tile->loop_count; i++)
    number = number * tile->span->counts[tile->loops[i]] + point->at[tile->loops[i]];
  return number;
}

static Element accumulator_element(const FlatNest *nest, uint32_t output) {
  return nest->step.body->at[nest->step.body->yields[output]].element;
}

static Term accumulator(const Tile *tile, uint32_t number, uint32_t output) {
  const Emitter *emitter = tile->emitter;
  return (Term){.text = writer_format(emitter->writer, "a%u_%u", output, number),
                .element = accumulator_element(emitter->nest, output),
                .form = tile->span->is_scalar ? FORM_SCALAR : FORM_VECTOR,
                .is_loose = true};
}

static void assign(Writer *writer, Term to, Term value) {
  writer_line(writer, "%s = %s;", to.text,
              (to.form == FORM_VECTOR ? term_as_vector(writer, value) : value).text);
}

static Term emit_start(const Emitter *emitter, const Point *point, uint32_t output) {
  const Formula *start = &emitter->nest->start[output];
  if (!start->body)
    return term_constant(emitter->writer, (Scalar){accumulator_element(emitter->nest, output), 0});
  Term value;
  emit_formula(emitter, point, start, NULL, &value);
  return value;
}

static Term *finished(const Emitter *emitter, const Point *point, Term *totals) {
  if (emitter->nest->finish.body) emit_formula(emitter, point, &emitter->nest->finish, totals, totals);
  return totals;
}

static void emit_finish(const Emitter *emitter, const Point *point, Term *totals) {
  const FlatNest *nest = emitter->nest;
  finished(emitter, point, totals);
  for (uint32_t output = 0; output < nest->output_count; output++)
    emit_store(emitter, point, &nest->streams[output], totals[output]);
}

static void emit_without_reduction(const Tile *tile) {
  const Emitter *emitter = tile->emitter;
  Point point = {.span = tile->span};
  do {
    Term totals[IR_MAX_OUTPUTS];
    for (uint32_t output = 0; output < emitter->nest->output_count; output++)
      if (emitter->nest->start[output].body) totals[output] = emit_start(emitter, &point, output);
    emit_formula(emitter, &point, &emitter->nest->step, totals, totals);
    emit_finish(emitter, &point, totals);
  } while (point_next(&point, tile->loops, tile->loop_count));
}

/* Lanes beyond the end of a reduction keep their totals. */
static Term keep_idle_lanes(const Emitter *emitter, const Point *point, Term before, Term after) {
  const char *lanes = point_lanes(emitter, point);
  if (!schedule_reduces_lanes(emitter->nest, emitter->schedule) || !strcmp(lanes, "LANES")) return after;
  Term in_use =
      term_of(writer_let(emitter->writer, "vi32", "RAMP(vi32, 1) < %s", lanes), ELEMENT_I1, FORM_VECTOR);
  return term_apply(emitter->writer, &(Instruction){.opcode = SCALAR_SELECT, .element = after.element},
                    (Term[]){in_use, after, before}, lanes);
}

/* A dot product with a shortfall also sums the bytes of its operand 1, once for all the points that share it.
 */
static const char *byte_sum(const Tile *tile, Point point, bool *is_first) {
  const FlatNest *nest = tile->emitter->nest;
  uint32_t moving = flat_stream_loops(nest, nest->step.operands[1]),
           number = accumulator_number(tile, &point);
  for (uint32_t loop = 0; loop < nest->loop_count; loop++)
    if (!has_bit(moving, loop)) point.at[loop] = 0;
  *is_first = number == accumulator_number(tile, &point);
  return writer_format(tile->emitter->writer, "s%u", accumulator_number(tile, &point));
}

static void add_to_byte_sum(const Tile *tile, const Point *point) {
  const Emitter *emitter = tile->emitter;
  bool is_first;
  const char *sum = byte_sum(tile, *point, &is_first);
  if (!is_first) return;
  Term bytes = term_as_vector(emitter->writer, emit_load(emitter, point, emitter->nest->step.operands[1]));
  writer_line(emitter->writer, "%s = dot_i8(SPLAT(vi32, 0x01010101), %s, %s);", sum, bytes.text, sum);
}

static void emit_step(const Tile *tile, const Span *span) {
  const Emitter *emitter = tile->emitter;
  const FlatNest *nest = emitter->nest;
  uint32_t loops[FLAT_MAX_LOOPS], count = 0, outputs = nest->output_count;
  for (uint32_t loop = flat_parallel_count(nest); loop < nest->loop_count; loop++)
    if (loop != emitter->schedule->vector) loops[count++] = loop;
  for (uint32_t i = 0; i < tile->loop_count; i++) loops[count++] = tile->loops[i];
  Term *totals = NEW(Term, (size_t)tile->count * outputs);
  for (uint32_t i = 0; i < tile->count * outputs; i++) {
    totals[i] = accumulator(tile, i / outputs, i % outputs);
    /* One output may yield another's accumulator, which must be read before it is overwritten. */
    if (outputs > 1)
      totals[i].text =
          writer_let(emitter->writer, term_type(totals[i].element, totals[i].form), "%s", totals[i].text);
  }
  emit_prefetch_step(emitter, span);
  Point point = {.span = span};
  do {
    Term *before = totals + (size_t)accumulator_number(tile, &point) * outputs, after[IR_MAX_OUTPUTS];
    emit_formula(emitter, &point, &nest->step, before, after);
    if (nest->shortfall.body) add_to_byte_sum(tile, &point);
    for (uint32_t i = 0; i < outputs; i++) before[i] = keep_idle_lanes(emitter, &point, before[i], after[i]);
  } while (point_next(&point, loops, count));
  for (uint32_t i = 0; i < tile->count * outputs; i++)
    assign(emitter->writer, accumulator(tile, i / outputs, i % outputs), totals[i]);
  free(totals);
}

static void emit_reductions(const Emitter *emitter, const Span *span, uint32_t loop, const void *tile) {
  if (loop < emitter->nest->loop_count)
    return emit_sweep(emitter, span, loop, emit_reductions, loop + 1, tile);
  writer_line(emitter->writer, "{");
  emit_step(tile, span);
  writer_line(emitter->writer, "}");
}

static void emit_all_steps(const Tile *tile) {
  const Emitter *emitter = tile->emitter;
  const Formula *shortfall = &emitter->nest->shortfall;
  for (uint32_t i = 0; shortfall->body && i < tile->count; i++)
    writer_line(emitter->writer, "vi32 s%u = {0};", i);
  emit_reductions(emitter, tile->span, flat_parallel_count(emitter->nest), tile);
  if (!shortfall->body) return;

  Span all = *tile->span;
  if (schedule_reduces_lanes(emitter->nest, emitter->schedule))
    all.counts[emitter->schedule->vector] = emitter->schedule->tile[emitter->schedule->vector];
  Point point = {.span = &all};
  Term each;
  emit_formula(emitter, &point, shortfall, NULL, &each);
  do {
    bool is_first;
    const char *total = accumulator(tile, accumulator_number(tile, &point), 0).text;
    writer_line(emitter->writer, "%s = (vi32)((vu32)%s + (vu32)%s * (u32)%s);", total, total,
                byte_sum(tile, point, &is_first), each.text);
  } while (point_next(&point, tile->loops, tile->loop_count));
}

static void start_accumulators(const Tile *tile) {
  Point point = {.span = tile->span};
  do
    for (uint32_t output = 0; output < tile->emitter->nest->output_count; output++)
      assign(tile->emitter->writer, accumulator(tile, accumulator_number(tile, &point), output),
             emit_start(tile->emitter, &point, output));
  while (point_next(&point, tile->loops, tile->loop_count));
}

static void prefetch_ends(const Tile *tile) {
  Point point = {.span = tile->span};
  do emit_prefetch_ends(tile->emitter, &point);
  while (point_next(&point, tile->loops, tile->loop_count));
}

static bool finish_is_long(const Tile *tile) {
  const FlatNest *nest = tile->emitter->nest;
  const Body *body = nest->finish.body;
  double work = 0;
  for (uint32_t i = 0; body && i < body->count; i++) {
    if (body->at[i].opcode >= SCALAR_CONSTANT) continue;
    TermCost cost = term_cost(tile->emitter->writer->options, body, &body->at[i]);
    work += cost.arithmetic + cost.lane_moves;
  }
  for (uint32_t i = 0; i < nest->stream_count && !tile->span->is_scalar; i++) {
    Amount stride = nest->streams[i].strides[tile->emitter->schedule->vector];
    if (!(flat_stream_loops(nest, i) & nest->reductions) && !amount_is(stride, 0) && !amount_is(stride, 1))
      work += 16;
  }
  return work * tile->count > MAX_UNROLLED_FINISH;
}

/* Moves the accumulators to arrays, and opens loops over all of them but the vectors of one row. Returns
 * the number of the row's first accumulator. */
static const char *open_rows(const Tile *tile, Span *row) {
  Writer *writer = tile->emitter->writer;
  for (uint32_t output = 0; output < tile->emitter->nest->output_count; output++) {
    Term first = accumulator(tile, 0, output);
    const char *list = first.text;
    for (uint32_t i = 1; i < tile->count; i++)
      list = writer_format(writer, "%s, %s", list, accumulator(tile, i, output).text);
    writer_line(writer, "const %s totals%u[] = {%s};", term_type(first.element, first.form), output, list);
  }
  const char *number = "0";
  for (uint32_t i = 0, stride = tile->count; i < tile->loop_count; i++) {
    uint32_t loop = tile->loops[i], count = row->counts[loop];
    stride /= count;
    if (loop == tile->emitter->schedule->vector || count == 1) continue;
    const char *name = writer_format(writer, "r%u", loop);
    writer_line(writer, "#pragma GCC unroll 1");
    writer_line(writer, "for (i64 %s = 0; %s < %u; %s++) {", name, name, count, name);
    row->at[loop] = writer_format(writer, "(%s + %s)", row->at[loop], name);
    row->counts[loop] = 1;
    number = writer_add_product(writer, number, name, amount(stride));
  }
  return number;
}

static void store_across(const Tile *tile, uint32_t across) {
  const Emitter *emitter = tile->emitter;
  const Stream *output = emitter->nest->streams;
  Span span = *tile->span;
  Point point = {.span = &span}, next = point;
  span.counts[across] = next.at[across] = 1;
  do
    writer_line(emitter->writer, "store_transposed(b%u + (%s), %s, results + %u, %u, %s, %u);",
                output->buffer, emit_position(emitter, &point, output),
                writer_amount(emitter->writer, output->strides[emitter->schedule->vector]),
                accumulator_number(tile, &point), accumulator_number(tile, &next),
                point_lanes(emitter, &point), tile->span->counts[across]);
  while (point_next(&point, tile->loops, tile->loop_count));
}

static void finish_accumulators(const Tile *tile) {
  Writer *writer = tile->emitter->writer;
  uint32_t depth = writer->depth;
  Span span = *tile->span;
  uint32_t across = schedule_stores_across(tile->emitter->nest, tile->emitter->schedule, span.counts);
  if (across != IR_NONE) writer_line(writer, "vi32 results[%u];", tile->count);
  const char *row = across != IR_NONE || finish_is_long(tile) ? open_rows(tile, &span) : NULL;
  Point point = {.span = &span};
  do {
    Term totals[IR_MAX_OUTPUTS];
    uint32_t number = accumulator_number(tile, &point);
    for (uint32_t i = 0; i < tile->emitter->nest->output_count; i++) {
      totals[i] = accumulator(tile, number, i);
      if (row)
        totals[i].text = writer_let(writer, term_type(totals[i].element, totals[i].form), "totals%u[%s + %u]",
                                    i, row, number);
    }
    if (across == IR_NONE)
      emit_finish(tile->emitter, &point, totals);
    else
      writer_line(writer, "results[%s + %u] = (vi32)%s;", row, number,
                  term_as_vector(writer, *finished(tile->emitter, &point, totals)).text);
  } while (point_next(&point, tile->loops, tile->loop_count));
  while (writer->depth > depth) writer_line(writer, "}");
  if (across != IR_NONE) store_across(tile, across);
}

static void move_partial_totals(const Tile *tile, bool stores) {
  uint32_t outputs = tile->emitter->nest->output_count;
  for (uint32_t i = 0; i < tile->count * outputs; i++) {
    Term total = accumulator(tile, i / outputs, i % outputs);
    Writer *writer = tile->emitter->writer;
    const char *name = term_type(total.element, FORM_SCALAR);
    if (stores)
      writer_line(writer, "store_%s((%s *)partial, %s, LANES);", name, name, total.text);
    else
      writer_line(writer, "%s = load_%s((%s *)cursor, LANES);", total.text, name, name);
    writer_line(writer, "%s += sizeof %s;", stores ? "partial" : "cursor", total.text);
  }
}

/* Between blocks of depth the totals wait in scratch, each tile's after those of the tile before. */
static void emit_block_of_depth(const Tile *tile) {
  const Emitter *emitter = tile->emitter;
  Writer *writer = emitter->writer;
  uint32_t loop = flat_parallel_count(emitter->nest);
  writer_line(writer, "char *cursor = partial;");
  writer_line(writer, "if (%s) {", emitter->from[loop]);
  move_partial_totals(tile, false);
  writer_line(writer, "} else {");
  start_accumulators(tile);
  writer_line(writer, "}");
  emit_all_steps(tile);
  writer_line(writer, "if (%s < %s) {", emitter->to[loop],
              writer_amount(writer, emitter->nest->extents[loop]));
  move_partial_totals(tile, true);
  writer_line(writer, "} else {");
  writer_line(writer, "partial = cursor;");
  finish_accumulators(tile);
  writer_line(writer, "}");
}

/* Combines the vectors that belong to one result, then their lanes, and then the start. */
static Term fold_lanes(const Tile *tile, const Point *point, uint32_t output) {
  const Emitter *emitter = tile->emitter;
  Writer *writer = emitter->writer;
  const Instruction *combine = &emitter->nest->step.body->at[emitter->nest->step.body->yields[output]];
  uint32_t number = accumulator_number(tile, point),
           results = tile->count / emitter->schedule->tile[emitter->schedule->vector];
  Term total = accumulator(tile, number, output);
  while ((number += results) < tile->count)
    total = term_apply(writer, combine, (Term[]){total, accumulator(tile, number, output)}, "LANES");
  for (uint32_t bit = emitter->schedule->lanes; bit /= 2;) {
    Term partner = total;
    const char *type = term_type(total.element, FORM_VECTOR);
    partner.text = writer_let(writer, type, "swap_%s(%s, %u)", type, total.text, bit);
    total = term_apply(writer, combine, (Term[]){total, partner}, "LANES");
  }
  total.text = writer_let(writer, term_type(total.element, FORM_SCALAR), "%s", term_lane(writer, total, "0"));
  total.form = FORM_SCALAR;
  return term_apply(writer, combine, (Term[]){emit_start(emitter, point, output), total}, "1");
}

static void emit_lane_reduction(const Tile *tile) {
  const Emitter *emitter = tile->emitter;
  const FlatNest *nest = emitter->nest;
  for (uint32_t output = 0; output < nest->output_count; output++) {
    const Instruction *combine = &nest->step.body->at[nest->step.body->yields[output]];
    Scalar identity;
    scalar_identity(combine->opcode, combine->element, &identity);
    for (uint32_t i = 0; i < tile->count; i++)
      assign(emitter->writer, accumulator(tile, i, output), term_constant(emitter->writer, identity));
  }
  emit_all_steps(tile);
  Span results = *tile->span;
  results.is_scalar = true;
  Point point = {.span = &results};
  do {
    Term totals[IR_MAX_OUTPUTS];
    for (uint32_t output = 0; output < nest->output_count; output++)
      totals[output] = fold_lanes(tile, &point, output);
    emit_finish(emitter, &point, totals);
  } while (point_next(&point, tile->loops, tile->loop_count));
}

void emit_tile(const Emitter *emitter, const Span *span) {
  const FlatNest *nest = emitter->nest;
  Tile tile = tile_of(emitter, span);
  if (!nest->reductions) return emit_without_reduction(&tile);
  for (uint32_t output = 0; output < nest->output_count; output++) {
    for (uint32_t i = 0; i < tile.count; i++) {
      Term total = accumulator(&tile, i, output);
      writer_line(emitter->writer, "%s %s;", term_type(total.element, total.form), total.text);
    }
  }
  if (schedule_reduces_lanes(nest, emitter->schedule)) return emit_lane_reduction(&tile);
  if (emitter->schedule->depth_block) return emit_block_of_depth(&tile);
  start_accumulators(&tile);
  prefetch_ends(&tile);
  emit_all_steps(&tile);
  finish_accumulators(&tile);
}
