#include "ir/probe.h"

typedef struct {
  Probe *probe;
  ValueId value;
} Reader;

static bool read_operand(void *context, uint32_t operand, const int64_t *position, Cell *cell) {
  const Reader *reader = context;
  return probe_element(reader->probe, program_operand(reader->probe->program, reader->value, operand),
                       position, cell);
}

bool probe_element(Probe *probe, ValueId value, const int64_t *position, Cell *cell) {
  const Op *op = program_op(probe->program, probe->ir, value);
  if (--probe->fuel < 0) return false;
  if (op->kind == OP_INPUT || op->kind == OP_CONSTANT) {
    Extents shape = extents_of_type(probe->ir, op->type, probe->symbols);
    *cell = probe->read_leaf(probe->context, op, extents_offset(&shape, position));
    return true;
  }
  Evaluation evaluation;
  return interpret_begin(&evaluation, probe->ir, program_value(probe->program, value)->op, probe->symbols,
                         (OperandReader){read_operand, &(Reader){probe, value}}, probe->diag) &&
         interpret_element(&evaluation, position, cell);
}

void probe_position(const Extents *shape, Random *random, int64_t *position) {
  for (uint32_t dim = 0; dim < shape->rank; dim++) {
    uint32_t kind = random_below(random, 8);
    int64_t size = shape->dims[dim];
    position[dim] = !kind ? 0 : kind < 3 ? size - 1 : (int64_t)(random_next(random) % (uint64_t)size);
  }
}
