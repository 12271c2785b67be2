#include "ir/verify.h"

#include <stddef.h>

#define MAX_VOLUME 0x1p62

static bool holds(const Interner *pool, uint32_t id, size_t bytes) {
  return id < intern_count(pool) && intern_bytes(pool, id) == bytes;
}

double verify_volume(const Ir *ir, const SizeId *dims, uint32_t rank) {
  double volume = 1;
  for (uint32_t i = 0; i < rank; i++) {
    if (!size_is_static(ir, dims[i])) return -1;
    volume *= (double)size_at(ir, dims[i])->value;
  }
  return volume;
}

static bool sizes_from(const Ir *ir, const SizeId *sizes, uint32_t count, int64_t least) {
  for (uint32_t i = 0; i < count; i++)
    if (sizes[i].at >= intern_count(&ir->sizes) ||
        (size_is_static(ir, sizes[i]) && size_at(ir, sizes[i])->value < least))
      return false;
  return true;
}

static bool is_shape(const Ir *ir, const SizeId *dims, uint32_t rank) {
  return rank <= IR_MAX_RANK && sizes_from(ir, dims, rank, 0) && verify_volume(ir, dims, rank) < MAX_VOLUME;
}

static bool is_type(const Verifier *verifier, TypeId id) {
  if (!holds(&verifier->ir->types, id.at, sizeof(Type))) return false;
  const Type *type = type_at(verifier->ir, id);
  return type->element < verifier->element_limit && type->is_scalar <= !type->rank &&
         is_shape(verifier->ir, type->dims, type->rank);
}

static bool is_size(const Verifier *verifier, SizeId id) {
  const Ir *ir = verifier->ir;
  const Size *size = size_at(ir, id);
  if (size->kind >= SIZE_ADD)
    return size->kind <= SIZE_MAX_OF && size->left.at < id.at && size->right.at < id.at &&
           size->value <= SIZE_MAX_NODES &&
           size->value ==
               1 + size_node_count(size_at(ir, size->left)) + size_node_count(size_at(ir, size->right));
  if (size->left.at || size->right.at) return false;
  if (size->kind == SIZE_CONSTANT) return !size->input;
  if (size->input >= verifier->program->inputs.count) return false;
  const Type *input = type_at(ir, verifier->program->inputs.at[size->input].type);
  return size->kind == SIZE_DIM ? size->value >= 0 && size->value < input->rank
                                : !size->value && input->is_scalar && input->element == ELEMENT_INDEX;
}

bool verify_sizes(const Verifier *verifier) {
  const Interner *sizes = &verifier->ir->sizes;
  for (uint32_t id = 0; id < intern_count(sizes); id++)
    if (!holds(sizes, id, sizeof(Size))) return false;
  vec_each (input, &verifier->program->inputs)
    if (!is_type(verifier, input->type)) return false;
  for (SizeId id = {0}; id.at < intern_count(sizes); id.at++)
    if (!is_size(verifier, id)) return false;
  return true;
}

static bool are_distinct(const uint32_t *numbers, uint32_t count, uint32_t limit) {
  for (uint32_t i = 0, seen = 0; i < count; seen |= 1U << numbers[i++])
    if (numbers[i] >= limit || seen >> numbers[i] & 1) return false;
  return true;
}

bool verify_permutation(const Verifier *verifier, PermutationId id) {
  if (!holds(&verifier->ir->permutations, id.at, sizeof(Permutation))) return false;
  const Permutation *permutation = permutation_at(verifier->ir, id);
  uint32_t rank = permutation->source.rank;
  return is_shape(verifier->ir, permutation->source.dims, rank) &&
         are_distinct(permutation->order, rank, rank);
}

static bool is_map(const Ir *ir, MapId id, uint32_t loop_count) {
  if (!holds(&ir->maps, id.at, sizeof(Map)) || map_at(ir, id)->rank > IR_MAX_RANK) return false;
  const Map *map = map_at(ir, id);
  for (const Access *access = map->at; access < map->at + map->rank; access++) {
    if (access->term_count > ACCESS_MAX_TERMS) return false;
    for (uint32_t i = 0; i < access->term_count; i++)
      if (access->terms[i].loop >= loop_count || !access->terms[i].stride ||
          (i && access->terms[i].loop <= access->terms[i - 1].loop))
        return false;
  }
  return true;
}

static bool may_agree(const Ir *ir, SizeId a, SizeId b) {
  return SAME(a, b) || !size_is_static(ir, a) || !size_is_static(ir, b);
}

static bool map_fits(const Ir *ir, const Generic *generic, MapId id, const Type *type) {
  const Map *map = map_at(ir, id);
  for (uint32_t dim = 0; map->rank == type->rank && dim < map->rank; dim++) {
    uint32_t loop = access_loop(&map->at[dim]);
    if (loop != IR_NONE && !may_agree(ir, generic->extents[loop], type->dims[dim])) return false;
  }
  return map->rank == type->rank;
}

static bool reads_fit(const Ir *ir, const Op *op, const Instruction *instruction) {
  if (instruction->source >= op->operand_count) return false;
  const Type *type = type_at(ir, op->operands[instruction->source]);
  if (instruction->element != type->element) return false;
  return instruction->opcode == SCALAR_EXTRACT
             ? !type->is_scalar && instruction->arg_count == type->rank
             : !instruction->arg_count &&
                   map_fits(ir, &op->generic, op->generic.maps[instruction->source], type);
}

static bool is_instruction(const Verifier *verifier, const Op *op, const Body *body, uint32_t number) {
  const Instruction *instruction = &body->at[number];
  if (instruction->element >= verifier->element_limit || instruction->arg_count > IR_MAX_RANK) return false;
  for (uint32_t i = 0; i < instruction->arg_count; i++)
    if (instruction->args[i] >= number) return false;
  if (instruction->opcode >= SCALAR_OP_COUNT && instruction->flags) return false;
  switch (instruction->opcode) {
  case SCALAR_OPERAND:
  case SCALAR_EXTRACT: return reads_fit(verifier->ir, op, instruction);
  case SCALAR_INDEX: return !instruction->arg_count && instruction->source < op->generic.loop_count;
  case SCALAR_CONSTANT:
    return !instruction->arg_count && !instruction->source && instruction->element < ELEMENT_FOREIGN;
  case SCALAR_ASSERT: return instruction->arg_count == 1 && !instruction->source;
  default:
    return instruction->opcode < SCALAR_OP_COUNT && !instruction->source &&
           instruction->arg_count == scalar_info(instruction->opcode)->operand_count &&
           instruction->predicate <= (instruction->opcode == SCALAR_CMPF   ? CMPF_TRUE
                                      : instruction->opcode == SCALAR_CMPI ? CMPI_UGE
                                                                           : 0);
  }
}

static bool has_body(const Verifier *verifier, const Op *op) {
  const Interner *bodies = &verifier->ir->bodies;
  uint32_t id = op->generic.body.at;
  if (id >= intern_count(bodies) || intern_bytes(bodies, id) < offsetof(Body, at)) return false;
  const Body *body = body_at(verifier->ir, op->generic.body);
  if (body->count > BODY_MAX_INSTRUCTIONS || body->yield_count != op->generic.output_count ||
      !holds(bodies, id, offsetof(Body, at) + body->count * sizeof(Instruction)))
    return false;
  for (uint32_t i = 0; i < body->count; i++)
    if (!is_instruction(verifier, op, body, i)) return false;
  for (uint32_t i = 0; i < body->yield_count; i++)
    if (body->yields[i] >= body->count ||
        body->at[body->yields[i]].element != type_at(verifier->ir, op->generic.outputs[i].type)->element)
      return false;
  return true;
}

static bool is_output(const Verifier *verifier, const Op *op, const Output *output) {
  const Ir *ir = verifier->ir;
  const Generic *generic = &op->generic;
  if (!is_type(verifier, output->type) || !is_map(ir, output->map, generic->loop_count)) return false;
  const Type *type = type_at(ir, output->type);
  if (!map_fits(ir, generic, output->map, type) || type->is_scalar != type_at(ir, op->type)->is_scalar ||
      (type->is_scalar && generic->loop_count))
    return false;
  if (output->init == IR_NONE) return true;
  return output->init < op->operand_count && SAME(generic->maps[output->init], output->map) &&
         type_at(ir, op->operands[output->init])->element == type->element &&
         map_fits(ir, generic, output->map, type_at(ir, op->operands[output->init]));
}

static bool is_generic(const Verifier *verifier, const Op *op) {
  const Ir *ir = verifier->ir;
  const Generic *generic = &op->generic;
  if (generic->loop_count > IR_MAX_LOOPS || generic->reductions >> generic->loop_count ||
      generic->output_count > IR_MAX_OUTPUTS || generic->selected >= generic->output_count ||
      !sizes_from(ir, generic->extents, generic->loop_count, 0) ||
      !SAME(generic->outputs[generic->selected].type, op->type))
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!is_map(ir, generic->maps[i], generic->loop_count) ||
        (map_at(ir, generic->maps[i])->rank &&
         !map_fits(ir, generic, generic->maps[i], type_at(ir, op->operands[i]))))
      return false;
  for (uint32_t i = 0; i < generic->output_count; i++)
    if (!is_output(verifier, op, &generic->outputs[i])) return false;
  return has_body(verifier, op);
}

static bool is_tiling(const Ir *ir, const Tiling *tiling, const Type *plain, const Type *packed) {
  if (tiling->tile_count > IR_MAX_RANK || packed->rank != plain->rank + tiling->tile_count ||
      !are_distinct(tiling->tiled_dims, tiling->tile_count, plain->rank) ||
      !are_distinct(tiling->outer_dims, plain->rank, plain->rank) ||
      !sizes_from(ir, tiling->tiles, tiling->tile_count, 1))
    return false;
  for (uint32_t i = 0; i < tiling->tile_count; i++)
    if (!may_agree(ir, tiling->tiles[i], packed->dims[plain->rank + i])) return false;
  return true;
}

/* The part has the window's sizes, less some that are 1. */
static bool is_window(const Ir *ir, const Window *window, const Type *whole, const Type *part) {
  if (!sizes_from(ir, window->offsets, whole->rank, 0) || !sizes_from(ir, window->sizes, whole->rank, 0) ||
      !sizes_from(ir, window->strides, whole->rank, -INT64_MAX))
    return false;
  uint32_t kept = 0;
  for (uint32_t dim = 0; dim < whole->rank; dim++) {
    if (kept < part->rank && may_agree(ir, window->sizes[dim], part->dims[kept]) &&
        (!size_is(ir, window->sizes[dim], 1) || size_is(ir, part->dims[kept], 1) ||
         dim - kept == whole->rank - part->rank))
      kept++;
    else if (!size_is(ir, window->sizes[dim], 1))
      return false;
  }
  return kept == part->rank;
}

/* In every dimension but one, which may be IR_NONE. */
static bool shapes_agree(const Ir *ir, const Type *a, const Type *b, uint32_t except) {
  for (uint32_t dim = 0; a->rank == b->rank && dim < a->rank; dim++)
    if (dim != except && !may_agree(ir, a->dims[dim], b->dims[dim])) return false;
  return a->rank == b->rank;
}

/* The operands are so many tensors, then so many scalars, all of the result's element type. */
static bool takes(const Ir *ir, const Op *op, uint32_t tensors, uint32_t scalars) {
  const Type *result = type_at(ir, op->type);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Type *operand = type_at(ir, op->operands[i]);
    if (operand->element != result->element || operand->is_scalar != (i >= tensors)) return false;
  }
  return op->operand_count == tensors + scalars && !result->is_scalar;
}

static bool is_concat(const Ir *ir, const Op *op) {
  const Type *result = type_at(ir, op->type);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!shapes_agree(ir, type_at(ir, op->operands[i]), result, op->dim)) return false;
  return op->operand_count && op->dim < result->rank && takes(ir, op, op->operand_count, 0);
}

static bool is_input(const Verifier *verifier, const Op *op) {
  if (op->operand_count || op->number >= verifier->program->inputs.count) return false;
  const Type *own = type_at(verifier->ir, op->type),
             *declared = type_at(verifier->ir, verifier->program->inputs.at[op->number].type);
  return own->element == declared->element && own->is_scalar == declared->is_scalar &&
         shapes_agree(verifier->ir, own, declared, IR_NONE);
}

static bool fits_its_kind(const Verifier *verifier, const Op *op) {
  const Ir *ir = verifier->ir;
  const Type *result = type_at(ir, op->type),
             *first = op->operand_count ? type_at(ir, op->operands[0]) : result;
  double volume = verify_volume(ir, result->dims, result->rank);
  switch (op->kind) {
  case OP_INPUT: return is_input(verifier, op);
  case OP_CONSTANT:
    return takes(ir, op, 0, 0) && volume >= 0 && op->number < verifier->program->constants.count;
  case OP_SPLAT: return !op->operand_count && volume >= 0 && result->element < ELEMENT_FOREIGN;
  case OP_SIZE:
    return !op->operand_count && result->is_scalar && result->element == ELEMENT_INDEX &&
           sizes_from(ir, &op->size, 1, INT64_MIN);
  case OP_EMPTY: return takes(ir, op, 0, 0);
  case OP_FILL: return takes(ir, op, 0, 1);
  case OP_PACK: return takes(ir, op, 1, op->operand_count > 1) && is_tiling(ir, &op->tiling, first, result);
  case OP_UNPACK: return takes(ir, op, 1, 0) && is_tiling(ir, &op->tiling, result, first);
  case OP_RESHAPE:
    return takes(ir, op, 1, 0) && verify_volumes_agree(volume, verify_volume(ir, first->dims, first->rank));
  case OP_CAST: return takes(ir, op, 1, 0) && shapes_agree(ir, first, result, IR_NONE);
  case OP_SLICE: return takes(ir, op, 1, 0) && is_window(ir, &op->window, first, result);
  case OP_INSERT:
    return takes(ir, op, 2, 0) && is_window(ir, &op->window, result, first) &&
           shapes_agree(ir, type_at(ir, op->operands[1]), result, IR_NONE);
  case OP_PAD:
    return takes(ir, op, 1, 1) && first->rank == result->rank && sizes_from(ir, op->low, result->rank, 0);
  case OP_CONCAT: return is_concat(ir, op);
  case OP_SOFTMAX:
    return takes(ir, op, 1, 0) && op->dim < result->rank && element_is_float(result->element) &&
           shapes_agree(ir, first, result, IR_NONE);
  case OP_GENERIC: return is_generic(verifier, op);
  default: return false;
  }
}

bool verify_op(const Verifier *verifier, OpId id) {
  if (!holds(&verifier->ir->ops, id.at, OP_BYTES)) return false;
  const Op *op = op_at(verifier->ir, id);
  if (!is_type(verifier, op->type) || op->operand_count > IR_MAX_OPERANDS) return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!is_type(verifier, op->operands[i])) return false;
  return fits_its_kind(verifier, op);
}
