/* Scalar code: in the region of a generic, or by itself. */
#include "mlir/constant.h"
#include "mlir/exporter.h"
#include "mlir/flags.h"

static MlirAttribute message_of(const Exporter *exporter, uint64_t number) {
  if (number < exporter->import->assertions.count) return exporter->import->assertions.at[number].message;
  return mlirStringAttrGet(exporter->context, api_string("assertion failed"));
}

static void add_attributes(Build *build, const Instruction *instruction) {
  Exporter *exporter = build->exporter;
  Opcode opcode = instruction->opcode;
  if (opcode == SCALAR_CMPF || opcode == SCALAR_CMPI)
    build_attribute(build, "predicate", build_i64(exporter, instruction->predicate));
  if (opcode == SCALAR_INDEX) build_attribute(build, "dim", build_i64(exporter, instruction->source));
  if (opcode == SCALAR_ASSERT) build_attribute(build, "msg", message_of(exporter, instruction->bits));
  if (opcode == SCALAR_CONSTANT)
    build_attribute(build, "value",
                    constant_uniform(exporter_element(exporter, instruction->element),
                                     (Scalar){instruction->element, instruction->bits}));
  if (instruction->flags) {
    MlirAttribute flags;
    const char *name = flags_attribute(exporter->context, opcode, instruction->flags, &flags);
    build_attribute(build, name, flags);
  }
}

static const char *name_of(Opcode opcode) {
  switch (opcode) {
  case SCALAR_CONSTANT: return "arith.constant";
  case SCALAR_INDEX: return "linalg.index";
  case SCALAR_EXTRACT: return "tensor.extract";
  case SCALAR_ASSERT: return "cf.assert";
  default: return scalar_info(opcode)->name;
  }
}

static MlirValue write_instruction(Exporter *exporter, const Instruction *instruction, const BodySite *site,
                                   const MlirValue *values) {
  Opcode opcode = instruction->opcode;
  if (opcode == SCALAR_OPERAND) return site->elements[instruction->source];
  if (opcode == SCALAR_CONSTANT && !site->holds_constants)
    return exporter_scalar(exporter, (Scalar){instruction->element, instruction->bits});
  Build build = build_begin(exporter, name_of(opcode));
  if (opcode == SCALAR_EXTRACT) build_operand(&build, site->operands[instruction->source]);
  for (uint32_t i = 0; i < instruction->arg_count; i++) build_operand(&build, values[instruction->args[i]]);
  add_attributes(&build, instruction);
  if (opcode != SCALAR_ASSERT)
    return api_result(build_finish_in(&build, exporter_element(exporter, instruction->element), site->block),
                      0);
  build_finish_in(&build, (MlirType){NULL}, site->block);
  return values[instruction->args[0]];
}

void exporter_write_body(Exporter *exporter, const Body *body, const BodySite *site, MlirValue *yields) {
  MlirValue values[BODY_MAX_INSTRUCTIONS];
  for (uint32_t i = 0; i < body->count; i++)
    values[i] = write_instruction(exporter, &body->at[i], site, values);
  for (uint32_t i = 0; i < body->yield_count; i++) yields[i] = values[body->yields[i]];
}
