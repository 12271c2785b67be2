/* The scalar computation inside a generic: instructions in order, each using earlier ones. */
#pragma once

#include "ir/scalar.h"

enum { BODY_MAX_INSTRUCTIONS = 255 };

typedef struct {
  uint64_t bits;
  Element element; /* of the result */
  uint32_t source; /* an operand or a loop */
  uint8_t opcode, predicate;
  uint8_t flags; /* fastmath or overflow flags, as the importer numbers them; 0 is none */
  uint8_t arg_count, args[IR_MAX_RANK];
} Instruction;

static inline bool instruction_reads_operand(const Instruction *instruction) {
  return instruction->opcode == SCALAR_OPERAND || instruction->opcode == SCALAR_EXTRACT;
}

/* An interned body holds only its first `count` instructions, so read it through the pointer. */
typedef struct {
  uint16_t count, yield_count;
  uint8_t yields[IR_MAX_OUTPUTS];
  Instruction at[BODY_MAX_INSTRUCTIONS];
} Body;

/* Start from a zeroed builder. Once it is full, adding does nothing and finishing fails. */
typedef struct {
  Body body;
  bool full;
} BodyBuilder;

/* Each returns the instruction's number, reusing an equal one. */
uint8_t body_add(BodyBuilder *builder, Instruction instruction);
/* For an instruction of another body: `places` gives the new number of each of its arguments. */
uint8_t body_add_renumbered(BodyBuilder *builder, Instruction instruction, const uint8_t *places);
uint8_t body_add_source(BodyBuilder *builder, Opcode opcode, Element element, uint32_t source);
uint8_t body_add_constant(BodyBuilder *builder, Scalar value);
uint8_t body_add_index(BodyBuilder *builder, int64_t value);
uint8_t body_add_unary(BodyBuilder *builder, Opcode opcode, Element element, uint8_t arg);
uint8_t body_add_binary(BodyBuilder *builder, Opcode opcode, uint8_t left, uint8_t right);
uint8_t body_add_compare(BodyBuilder *builder, uint32_t predicate, uint8_t left, uint8_t right);
uint8_t body_add_select(BodyBuilder *builder, uint8_t condition, uint8_t then, uint8_t otherwise);

/* Drops what no yield or assert needs, puts the rest in a canonical order, and interns it. */
bool body_finish(Ir *ir, const BodyBuilder *builder, const uint8_t *yields, uint32_t yield_count, BodyId *id);

static inline const Body *body_at(const Ir *ir, BodyId id) { return intern_data(&ir->bodies, id.at); }

/* A bit for each `source` that instructions with this opcode name. */
uint32_t body_sources(const Body *body, Opcode opcode);
bool body_has(const Body *body, Opcode opcode);
bool body_may_trap(const Body *body);
/* Scalar operations for each run of the body; constants and reads of operands are not counted. */
uint32_t body_work(const Body *body);
