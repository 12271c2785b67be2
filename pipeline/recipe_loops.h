/* Builds the generics of a random program. */
#pragma once

#include "pipeline/recipe_parts.h"

/* A generic in the making. */
typedef struct {
  Draft *draft;
  Op op;
  BodyBuilder body;
  uint32_t count;
  ValueId operands[IR_MAX_OPERANDS];
} Loops;

typedef struct {
  Opcode on_floats, on_integers;
  double start;
} Combiner;
enum { COMBINER_COUNT = 6 };
extern const Combiner COMBINERS[COMBINER_COUNT];

void loops_begin(Loops *loops, Draft *draft, uint32_t count, const SizeId *extents);
Map loops_identity(uint32_t rank);
TypeId loops_type(Loops *loops, Element element, Map map);
uint32_t loops_add_operand(Loops *loops, ValueId value, Map map);
uint8_t loops_read(Loops *loops, ValueId value, Map map);
uint8_t loops_read_any(Loops *loops, Element element, Map map);
uint8_t loops_begin_over(Loops *loops, Draft *draft, ValueId source);
Element loops_element(const Loops *loops, uint8_t value);
uint8_t loops_number(Loops *loops, Element element, int64_t value);
uint8_t loops_apply(Loops *loops, Opcode on_floats, Opcode on_integers, uint8_t left, uint8_t right);
/* The init, if the generic has one, is its last operand. */
ValueId loops_finish(Loops *loops, uint8_t result, Map map, bool has_init);
uint8_t loops_convert(Loops *loops, uint8_t x, Element to);
Piece loops_subtract(Draft *draft, const ValueId values[2]);
Piece loops_accumulate(Loops *loops, uint8_t term, Map map, Combiner combiner);
