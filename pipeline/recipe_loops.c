#include "pipeline/recipe_loops.h"

#include <math.h>

enum { MAX_POINTS = 6000 };

void loops_begin(Loops *loops, Draft *draft, uint32_t count, const SizeId *extents) {
  *loops = (Loops){.draft = draft, .op = op_blank(OP_GENERIC, (TypeId){0})};
  loops->op.generic.loop_count = count;
  for (uint32_t loop = 0; loop < count; loop++) loops->op.generic.extents[loop] = extents[loop];
}

Map loops_identity(uint32_t rank) {
  Map map = {.rank = rank};
  for (uint32_t dim = 0; dim < rank; dim++) map.at[dim] = access_of_loop(dim);
  return map;
}

TypeId loops_type(Loops *loops, Element element, Map map) {
  Type type = {.element = element, .rank = map.rank};
  for (uint32_t dim = 0; dim < map.rank; dim++)
    type.dims[dim] = loops->op.generic.extents[access_loop(&map.at[dim])];
  return draft_intern(loops->draft, &type);
}

uint32_t loops_add_operand(Loops *loops, ValueId value, Map map) {
  loops->op.generic.maps[loops->count] = map_intern(&loops->draft->ir, &map);
  loops->operands[loops->count] = value;
  return loops->count++;
}

uint8_t loops_read(Loops *loops, ValueId value, Map map) {
  return body_add_source(&loops->body, SCALAR_OPERAND, draft_type(loops->draft, value).element,
                         loops_add_operand(loops, value, map));
}

uint8_t loops_read_any(Loops *loops, Element element, Map map) {
  return loops_read(loops, draft_like(loops->draft, loops_type(loops, element, map)), map);
}

uint8_t loops_begin_over(Loops *loops, Draft *draft, ValueId source) {
  Type type = draft_type(draft, source);
  loops_begin(loops, draft, type.rank, type.dims);
  return loops_read(loops, source, loops_identity(type.rank));
}

Element loops_element(const Loops *loops, uint8_t value) { return loops->body.body.at[value].element; }

uint8_t loops_number(Loops *loops, Element element, int64_t value) {
  return body_add_constant(&loops->body, element_is_float(element)
                                             ? scalar_from_double(element, (double)value)
                                             : scalar_from_signed(element, value));
}

uint8_t loops_apply(Loops *loops, Opcode on_floats, Opcode on_integers, uint8_t left, uint8_t right) {
  return body_add_binary(&loops->body, element_is_float(loops_element(loops, left)) ? on_floats : on_integers,
                         left, right);
}

ValueId loops_finish(Loops *loops, uint8_t result, Map map, bool has_init) {
  Draft *draft = loops->draft;
  Generic *generic = &loops->op.generic;
  loops->op.type = loops_type(loops, loops_element(loops, result), map);
  generic->reductions = ((1U << generic->loop_count) - 1) & ~map_loops(&map);
  generic->output_count = 1;
  generic->outputs[0] =
      (Output){loops->op.type, map_intern(&draft->ir, &map), has_init ? loops->count - 1 : IR_NONE};
  body_finish(&draft->ir, &loops->body, &result, 1, &generic->body);
  for (uint32_t i = 0; i < SIZING_COUNT; i++) {
    double points = 1;
    for (uint32_t loop = 0; loop < generic->loop_count; loop++)
      points *= (double)draft_evaluate(draft, generic->extents[loop], i);
    draft->failed |= points > MAX_POINTS;
  }
  return draft_add(draft, &loops->op, loops->count, loops->operands);
}

uint8_t loops_convert(Loops *loops, uint8_t x, Element to) {
  Element from = loops_element(loops, x);
  bool widens = element_bits(to) > element_bits(from);
  Opcode opcode = element_is_float(from) ? (widens ? SCALAR_EXTF : SCALAR_TRUNCF)
                  : element_is_float(to) ? SCALAR_SITOFP
                                         : (widens ? SCALAR_EXTSI : SCALAR_TRUNCI);
  return from == to ? x : body_add_unary(&loops->body, opcode, to, x);
}

Piece loops_subtract(Draft *draft, const ValueId values[2]) {
  Loops loops;
  uint8_t x = loops_begin_over(&loops, draft, values[0]);
  uint8_t y = loops_read(&loops, values[1], loops_identity(loops.op.generic.loop_count));
  uint8_t difference = loops_apply(&loops, SCALAR_SUBF, SCALAR_SUBI, x, y);
  return (Piece){.value =
                     loops_finish(&loops, difference, loops_identity(loops.op.generic.loop_count), false)};
}

const Combiner COMBINERS[COMBINER_COUNT] = {
    {SCALAR_ADDF, SCALAR_ADDI, 0},    {SCALAR_MAXIMUMF, SCALAR_MAXSI, -INFINITY},
    {SCALAR_ADDF, SCALAR_ADDI, -0.0}, {SCALAR_MINIMUMF, SCALAR_MINUI, 3},
    {SCALAR_MULF, SCALAR_MULI, 1},    {SCALAR_SUBF, SCALAR_XORI, 0}};

Piece loops_accumulate(Loops *loops, uint8_t term, Map map, Combiner combiner) {
  Draft *draft = loops->draft;
  Element element = loops_element(loops, term);
  TypeId type = loops_type(loops, element, map);
  ValueId init = draft_one_in(draft, 3)
                     ? draft_like(draft, type)
                     : draft_convert(draft, OP_FILL, draft_constant(draft, element, combiner.start), type);
  uint8_t total =
      loops_apply(loops, combiner.on_floats, combiner.on_integers, loops_read(loops, init, map), term);
  return (Piece){.value = loops_finish(loops, total, map, true)};
}
