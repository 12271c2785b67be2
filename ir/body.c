#include "ir/body.h"

#include <stddef.h>
#include <string.h>

enum { UNPLACED = BODY_MAX_INSTRUCTIONS };

uint8_t body_add(BodyBuilder *builder, Instruction instruction) {
  Body *body = &builder->body;
  for (uint32_t i = 0; i < body->count; i++)
    if (!memcmp(&body->at[i], &instruction, sizeof instruction)) return (uint8_t)i;
  if (body->count == BODY_MAX_INSTRUCTIONS) {
    builder->full = true;
    return 0;
  }
  body->at[body->count] = instruction;
  return (uint8_t)body->count++;
}

uint8_t body_add_renumbered(BodyBuilder *builder, Instruction instruction, const uint8_t *places) {
  for (uint32_t arg = 0; arg < instruction.arg_count; arg++)
    instruction.args[arg] = places[instruction.args[arg]];
  return body_add(builder, instruction);
}

uint8_t body_add_source(BodyBuilder *builder, Opcode opcode, Element element, uint32_t source) {
  return body_add(builder, (Instruction){.opcode = opcode, .element = element, .source = source});
}

uint8_t body_add_constant(BodyBuilder *builder, Scalar value) {
  return body_add(builder,
                  (Instruction){.opcode = SCALAR_CONSTANT, .element = value.element, .bits = value.bits});
}

uint8_t body_add_index(BodyBuilder *builder, int64_t value) {
  return body_add_constant(builder, scalar_from_signed(ELEMENT_INDEX, value));
}

uint8_t body_add_unary(BodyBuilder *builder, Opcode opcode, Element element, uint8_t arg) {
  return body_add(builder,
                  (Instruction){.opcode = opcode, .element = element, .arg_count = 1, .args = {arg}});
}

uint8_t body_add_binary(BodyBuilder *builder, Opcode opcode, uint8_t left, uint8_t right) {
  Element element = builder->body.at[left].element;
  return body_add(builder,
                  (Instruction){.opcode = opcode, .element = element, .arg_count = 2, .args = {left, right}});
}

uint8_t body_add_compare(BodyBuilder *builder, uint32_t predicate, uint8_t left, uint8_t right) {
  Opcode opcode = element_is_float(builder->body.at[left].element) ? SCALAR_CMPF : SCALAR_CMPI;
  return body_add(builder, (Instruction){.opcode = opcode,
                                         .element = ELEMENT_I1,
                                         .predicate = (uint8_t)predicate,
                                         .arg_count = 2,
                                         .args = {left, right}});
}

uint8_t body_add_select(BodyBuilder *builder, uint8_t condition, uint8_t then, uint8_t otherwise) {
  return body_add(builder, (Instruction){.opcode = SCALAR_SELECT,
                                         .element = builder->body.at[then].element,
                                         .arg_count = 3,
                                         .args = {condition, then, otherwise}});
}

static uint8_t place(const Body *from, uint8_t number, Body *to, uint8_t *places) {
  if (places[number] != UNPLACED) return places[number];
  Instruction instruction = from->at[number];
  for (uint32_t i = 0; i < instruction.arg_count; i++)
    instruction.args[i] = place(from, instruction.args[i], to, places);
  to->at[to->count] = instruction;
  return places[number] = (uint8_t)to->count++;
}

/* An assert guards the divisions and extracts after it, so those keep their order among the asserts. */
static void place_guarded(const Body *from, Body *to, uint8_t *places, const uint8_t *yields,
                          uint32_t yield_count) {
  bool needed[BODY_MAX_INSTRUCTIONS] = {0};
  for (uint32_t i = 0; i < yield_count; i++) needed[yields[i]] = true;
  for (uint32_t i = from->count; i--;) {
    needed[i] |= from->at[i].opcode == SCALAR_ASSERT;
    for (uint32_t arg = 0; needed[i] && arg < from->at[i].arg_count; arg++)
      needed[from->at[i].args[arg]] = true;
  }
  for (uint32_t i = 0; i < from->count; i++)
    if (needed[i] && scalar_info(from->at[i].opcode)->traits & SCALAR_MAY_TRAP)
      place(from, (uint8_t)i, to, places);
}

bool body_finish(Ir *ir, const BodyBuilder *builder, const uint8_t *yields, uint32_t yield_count,
                 BodyId *id) {
  if (builder->full) return false;
  const Body *from = &builder->body;
  uint8_t places[BODY_MAX_INSTRUCTIONS];
  memset(places, UNPLACED, sizeof places);
  Body body;
  memset(&body, 0, offsetof(Body, at));
  if (body_has(from, SCALAR_ASSERT)) place_guarded(from, &body, places, yields, yield_count);
  for (; body.yield_count < yield_count; body.yield_count++)
    body.yields[body.yield_count] = place(from, yields[body.yield_count], &body, places);
  id->at = intern(&ir->bodies, &body, offsetof(Body, at) + body.count * sizeof(Instruction));
  return true;
}

uint32_t body_sources(const Body *body, Opcode opcode) {
  uint32_t sources = 0;
  for (uint32_t i = 0; i < body->count; i++)
    if (body->at[i].opcode == opcode) sources |= 1U << body->at[i].source;
  return sources;
}

bool body_has(const Body *body, Opcode opcode) { return body_sources(body, opcode) != 0; }

bool body_may_trap(const Body *body) {
  for (uint32_t i = 0; i < body->count; i++)
    if (scalar_info(body->at[i].opcode)->traits & SCALAR_MAY_TRAP) return true;
  return false;
}

uint32_t body_work(const Body *body) {
  uint32_t work = 0;
  for (uint32_t i = 0; i < body->count; i++)
    work += body->at[i].opcode != SCALAR_CONSTANT && body->at[i].opcode != SCALAR_OPERAND;
  return work;
}
