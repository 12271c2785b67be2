#include "kernels/requirements.h"

typedef struct {
  Ir *ir;
  ValueId value;
  Requirements *out;
} Collector;

static void at_most(const Collector *collector, SizeId small, SizeId large) {
  if (!SAME(small, large) && !size_at_most(collector->ir, small, large))
    vec_push(collector->out, (Requirement){small, large, collector->value});
}

static void at_least(const Collector *collector, SizeId size, int64_t least) {
  at_most(collector, size_constant(collector->ir, least), size);
}

static void equal(const Collector *collector, SizeId a, SizeId b) {
  at_most(collector, a, b);
  at_most(collector, b, a);
}

static void same_shape(const Collector *collector, TypeId left, TypeId right) {
  const Type *a = type_at(collector->ir, left), *b = type_at(collector->ir, right);
  for (uint32_t d = 0; d < a->rank && d < b->rank; d++) equal(collector, a->dims[d], b->dims[d]);
}

/* 0 if any of the sizes is, otherwise 1. Nothing is required of positions that are never visited. */
static SizeId all_nonzero(Ir *ir, const SizeId *sizes, uint32_t count) {
  SizeId least = size_constant(ir, 1);
  for (uint32_t i = 0; i < count; i++) least = size_min(ir, least, sizes[i]);
  return least;
}

static void within(const Collector *collector, SizeId visited, SizeId position, SizeId extent) {
  Ir *ir = collector->ir;
  at_least(collector, size_mul(ir, visited, position), 0);
  at_most(collector, size_mul(ir, visited, size_add(ir, position, size_constant(ir, 1))), extent);
}

static SizeId span(Ir *ir, SizeId count, SizeId stride) {
  return size_mul(ir, size_sub(ir, count, size_constant(ir, 1)), stride);
}

static void require_access(const Collector *collector, const Generic *generic, const Access *access,
                           SizeId extent) {
  Ir *ir = collector->ir;
  if (access_loop(access) != IR_NONE) {
    equal(collector, generic->extents[access_loop(access)], extent);
    return;
  }
  SizeId lowest = size_constant(ir, access->offset), highest = lowest;
  for (const AccessTerm *term = access->terms; term < access->terms + access->term_count; term++) {
    SizeId *end = term->stride < 0 ? &lowest : &highest;
    *end = size_add(ir, *end, span(ir, generic->extents[term->loop], size_constant(ir, term->stride)));
  }
  SizeId visited = all_nonzero(ir, generic->extents, generic->loop_count);
  within(collector, visited, lowest, extent);
  within(collector, visited, highest, extent);
}

static void require_map(const Collector *collector, const Generic *generic, MapId id, TypeId type) {
  const Map *map = map_at(collector->ir, id);
  for (uint32_t d = 0; d < map->rank; d++)
    require_access(collector, generic, &map->at[d], type_at(collector->ir, type)->dims[d]);
}

static void require_generic(const Collector *collector, const Op *op) {
  const Generic *generic = &op->generic;
  for (uint32_t i = 0; i < op->operand_count; i++)
    require_map(collector, generic, generic->maps[i], op->operands[i]);
  for (const Output *output = generic->outputs; output < generic->outputs + generic->output_count; output++) {
    require_map(collector, generic, output->map, output->type);
    if (output->init != IR_NONE) same_shape(collector, output->type, op->operands[output->init]);
  }
}

static void require_window(const Collector *collector, const Window *window, TypeId whole, TypeId part) {
  Ir *ir = collector->ir;
  const Type *type = type_at(ir, whole);
  SizeId visited = all_nonzero(ir, window->sizes, type->rank);
  for (uint32_t d = 0; d < type->rank; d++) {
    at_least(collector, window->sizes[d], 0);
    within(collector, visited, window->offsets[d], type->dims[d]);
    within(collector, visited,
           size_add(ir, window->offsets[d], span(ir, window->sizes[d], window->strides[d])), type->dims[d]);
  }
  TypeId shape = type_tensor(ir, type->element, type->rank, window->sizes);
  if (type_at(ir, part)->rank == type->rank)
    same_shape(collector, shape, part);
  else
    equal(collector, type_element_count(ir, shape), type_element_count(ir, part));
}

static void require_tiling(const Collector *collector, const Tiling *tiling, TypeId plain, TypeId packed) {
  for (uint32_t i = 0; i < tiling->tile_count; i++) at_least(collector, tiling->tiles[i], 1);
  same_shape(collector, op_packed_type(collector->ir, plain, tiling), packed);
}

static void require_pad(const Collector *collector, const Op *op) {
  const Type *source = type_at(collector->ir, op->operands[0]), *result = type_at(collector->ir, op->type);
  for (uint32_t d = 0; d < result->rank; d++) {
    at_least(collector, op->low[d], 0);
    at_most(collector, size_add(collector->ir, op->low[d], source->dims[d]), result->dims[d]);
  }
}

static void require_concat(const Collector *collector, const Op *op) {
  Ir *ir = collector->ir;
  const Type *result = type_at(ir, op->type);
  SizeId total = size_constant(ir, 0);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Type *source = type_at(ir, op->operands[i]);
    total = size_add(ir, total, source->dims[op->dim]);
    for (uint32_t d = 0; d < result->rank; d++)
      if (d != op->dim) equal(collector, source->dims[d], result->dims[d]);
  }
  equal(collector, total, result->dims[op->dim]);
}

static void require_op(const Collector *collector, const Op *op) {
  Ir *ir = collector->ir;
  const Type *type = type_at(ir, op->type);
  for (uint32_t d = 0; d < type->rank; d++) at_least(collector, type->dims[d], 0);
  switch (op->kind) {
  case OP_PACK: require_tiling(collector, &op->tiling, op->operands[0], op->type); break;
  case OP_UNPACK: require_tiling(collector, &op->tiling, op->type, op->operands[0]); break;
  case OP_RESHAPE:
    equal(collector, type_element_count(ir, op->operands[0]), type_element_count(ir, op->type));
    break;
  case OP_CAST:
  case OP_SOFTMAX: same_shape(collector, op->operands[0], op->type); break;
  case OP_SLICE: require_window(collector, &op->window, op->operands[0], op->type); break;
  case OP_INSERT:
    same_shape(collector, op->operands[1], op->type);
    require_window(collector, &op->window, op->type, op->operands[0]);
    break;
  case OP_PAD: require_pad(collector, op); break;
  case OP_CONCAT: require_concat(collector, op); break;
  case OP_GENERIC: require_generic(collector, op); break;
  default: break;
  }
}

void requirements_of_op(Ir *ir, OpId op, Requirements *out) {
  require_op(&(Collector){ir, NO_VALUE, out}, op_at(ir, op));
}

void requirements_of_value(Ir *ir, const Program *program, ValueId value, Requirements *out) {
  const Collector collector = {ir, value, out};
  const Op *op = program_op(program, ir, value);
  for (uint32_t i = 0; i < op->operand_count; i++)
    same_shape(&collector, op->operands[i],
               program_op(program, ir, program_operand(program, value, i))->type);
  require_op(&collector, op);
}
