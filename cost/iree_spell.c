/* Spellings that mean the same to packsat but not to IREE. */
#include "cost/iree.h"

#include "base/memory.h"
#include "ir/nest.h"
#include "ir/tiling.h"
#include <math.h>

enum { MMT4D_LOOPS = 6 };

/* IREE moves a tile as one vector, or all the tiles along a dimension that it pads, and limits its length. */
bool iree_refuses_tiling(const Ir *ir, const Op *op) {
  enum { MAX_VECTOR_BYTES = 32768 };
  if (op->kind != OP_PACK && op->kind != OP_UNPACK) return false;
  const Type *plain = type_at(ir, op->kind == OP_PACK ? op->operands[0] : op->type);
  double bytes = element_bytes(plain->element);
  for (uint32_t i = 0; i < op->tiling.tile_count; i++) {
    SizeId dim = plain->dims[op->tiling.tiled_dims[i]];
    double tile = (double)size_evaluate(ir, op->tiling.tiles[i], NULL),
           size = (double)size_evaluate(ir, dim, NULL);
    bool pads = op->kind == OP_PACK && size_is_static(ir, dim) && fmod(size, tile) != 0;
    bytes *= pads ? ceil(size / tile) * tile : tile;
  }
  return bytes >= MAX_VECTOR_BYTES;
}

/* The loops of a map's dimensions, less those of size 1. False unless each follows one of its own. */
static bool list_loops(const Ir *ir, MapId id, TypeId type, uint32_t *loops, uint32_t *count) {
  const Map *map = map_at(ir, id);
  uint32_t seen = 0;
  *count = 0;
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    uint32_t loop = access_loop(&map->at[dim]);
    if (size_is(ir, type_at(ir, type)->dims[dim], 1)) continue;
    if (loop == IR_NONE || seen >> loop & 1) return false;
    seen |= 1U << loop;
    loops[(*count)++] = loop;
  }
  return true;
}

static bool open_transpose(Ir *ir, const Op *op, PermutationId *permutation) {
  const Generic *generic = &op->generic;
  if (op->kind != OP_GENERIC || op->operand_count != 1 || generic->reductions || generic->output_count != 1 ||
      generic->outputs[0].init != IR_NONE)
    return false;
  const Body *body = body_at(ir, generic->body);
  uint32_t from[IR_MAX_RANK], to[IR_MAX_RANK], from_count, to_count, order[IR_MAX_RANK] = {0};
  if (body->count != 1 || body->at[0].opcode != SCALAR_OPERAND ||
      !list_loops(ir, generic->maps[0], op->operands[0], from, &from_count) ||
      !list_loops(ir, generic->outputs[0].map, op->type, to, &to_count) || from_count != to_count)
    return false;
  for (uint32_t place = 0; place < to_count; place++) {
    while (order[place] < from_count && from[order[place]] != to[place]) order[place]++;
    if (order[place] == from_count) return false;
  }
  Shape whole = shape_of(ir, op->operands[0]), source = shape_without_units(ir, &whole);
  *permutation = permutation_of(ir, &source, order);
  return true;
}

/* Of a pack or unpack that neither pads nor crops. */
static bool open_whole_tiles(Ir *ir, const Op *op, PermutationId *permutation) {
  Box corner;
  tiling_open(ir, op, &corner, permutation);
  if (op->kind == OP_UNPACK) *permutation = permutation_inverse(ir, *permutation);
  return box_is_trivial(&corner);
}

/* Any permutation is a pack whose only tile is the end of the factor that comes last. */
static bool close_as_pack(Ir *ir, Element element, PermutationId id, OpId *pack) {
  enum { MOST_ELEMENTS = 16 };
  const Permutation *permutation = permutation_at(ir, id);
  uint32_t rank = permutation->source.rank;
  if (!rank || rank == IR_MAX_RANK) return false;
  Op op = op_blank(OP_PACK, (TypeId){0});
  uint32_t last = permutation->order[rank - 1];
  SizeId tile, count;
  for (int64_t size = MOST_ELEMENTS;; size--) {
    tile = size_constant(ir, size);
    if (size == 1 || size_divide_exactly(ir, permutation->source.dims[last], tile, &count)) break;
  }
  op.tiling = (Tiling){.tile_count = 1, .tiled_dims = {last}, .tiles = {tile}};
  memcpy(op.tiling.outer_dims, permutation->order, rank * sizeof *permutation->order);
  op_add_operand(&op, shape_type(ir, element, &permutation->source));
  op.type = op_packed_type(ir, op.operands[0], &op.tiling);
  *pack = op_intern(ir, &op);
  return true;
}

/* IREE transposes a matrix, or a batch of them, in registers only if both its dimensions are tiled. */
static bool tile_columns_too(Ir *ir, const Op *op, OpId *pack) {
  if (op->kind != OP_PACK) return false;
  uint32_t rank = type_at(ir, op->operands[0])->rank, last = rank - 1;
  if (rank > 3 || op->tiling.tile_count != 1 || op->tiling.tiled_dims[0] + 1 != last ||
      op->tiling.outer_dims[last] != last || !size_is_static(ir, op->tiling.tiles[0]))
    return false;
  Op both = *op;
  both.tiling.tile_count = 2, both.tiling.tiled_dims[1] = last, both.tiling.tiles[1] = size_constant(ir, 1);
  Shape packed = shape_of(ir, op->type);
  packed.dims[packed.rank++] = both.tiling.tiles[1];
  both.type = shape_type(ir, type_at(ir, op->type)->element, &packed);
  *pack = op_intern(ir, &both);
  return true;
}

/* IREE folds a transpose into the product that reads it, which undoes the layout. It leaves a pack alone. */
static bool find_pack(Ir *ir, const Op *op, bool feeds_product, OpId *pack) {
  PermutationId permutation;
  bool is_wanted = iree_refuses_tiling(ir, op) ? open_whole_tiles(ir, op, &permutation)
                                               : feeds_product && open_transpose(ir, op, &permutation);
  if (!is_wanted || !close_as_pack(ir, type_at(ir, op->type)->element, permutation, pack))
    return tile_columns_too(ir, op, pack);
  tile_columns_too(ir, op_at(ir, *pack), pack);
  return true;
}

/* A linalg.mmt4d goes to a microkernel. That beats IREE's generated loops only with dot products or over a
 * dynamic depth, and only for the rows that it has code for. */
static bool suits_microkernel(const Ir *ir, const Op *op, const Contraction *found) {
  const Type *lhs = type_at(ir, op->operands[found->lhs]), *result = type_at(ir, op->type);
  if (lhs->rank < 4 || result->rank < 4) return false;
  int64_t rows = size_evaluate(ir, lhs->dims[lhs->rank - 2], NULL);
  return __builtin_popcountll((uint64_t)rows) == 1 && !size_is(ir, result->dims[result->rank - 1], 1) &&
         (element_bytes(lhs->element) < sizeof(float) || !size_is_static(ir, lhs->dims[lhs->rank - 3]));
}

/* Any other matmul takes its normal form, which has no loops of size 1 and so is no mmt4d. */
static void make_plain(Ir *ir, OpId *id, ValueId *operands) {
  const Op *op = op_at(ir, *id);
  uint32_t values[IR_MAX_OPERANDS] = {0};
  Contraction found;
  Nest nest;
  for (uint32_t i = 0; i < op->operand_count; i++) values[i] = operands[i].at;
  if (!contraction_match(ir, op, &found) || found.window || op->generic.loop_count < MMT4D_LOOPS ||
      suits_microkernel(ir, op, &found) || !nest_open(ir, op, values, &nest) ||
      !nest_close(&nest, id, values))
    return;
  for (uint32_t i = 0; i < op_at(ir, *id)->operand_count; i++) operands[i].at = values[i];
}

/* IREE broadcasts from a product's first factor and loads vectors from the second. */
static void order_factors(Ir *ir, OpId *id, ValueId *operands) {
  const Op *op = op_at(ir, *id);
  uint32_t loops[IR_MAX_RANK], count;
  Contraction found;
  if (!contraction_match(ir, op, &found) || found.window || !found.n ||
      !list_loops(ir, op->generic.outputs[0].map, op->type, loops, &count) || !count ||
      !(found.m >> loops[count - 1] & 1))
    return;
  Op other = *op;
  other.operands[found.lhs] = op->operands[found.rhs], other.operands[found.rhs] = op->operands[found.lhs];
  other.generic.maps[found.lhs] = op->generic.maps[found.rhs];
  other.generic.maps[found.rhs] = op->generic.maps[found.lhs];
  const Body *body = body_at(ir, op->generic.body);
  BodyBuilder builder = {0};
  uint8_t renumbered[BODY_MAX_INSTRUCTIONS];
  for (uint32_t i = 0; i < body->count; i++) {
    Instruction instruction = body->at[i];
    if (instruction.opcode == SCALAR_OPERAND &&
        (instruction.source == found.lhs || instruction.source == found.rhs))
      instruction.source = found.lhs + found.rhs - instruction.source;
    if (instruction.opcode == SCALAR_MULF || instruction.opcode == SCALAR_MULI)
      instruction.args[0] = body->at[i].args[1], instruction.args[1] = body->at[i].args[0];
    renumbered[i] = body_add_renumbered(&builder, instruction, renumbered);
  }
  if (!body_finish(ir, &builder, &renumbered[body->yields[0]], 1, &other.generic.body)) return;
  ValueId lhs = operands[found.lhs];
  operands[found.lhs] = operands[found.rhs], operands[found.rhs] = lhs;
  *id = op_intern(ir, &other);
}

/* For each value, whether a product reads it, perhaps in another shape; for the caller to free. */
static bool *find_product_operands(const Ir *ir, const Program *program) {
  bool *feeds = NEW(bool, program->values.count + 1);
  for (ValueId id = {(uint32_t)program->values.count}; id.at--;) {
    const Op *op = program_op(program, ir, id);
    Contraction found;
    if (contraction_match(ir, op, &found)) {
      feeds[program_operand(program, id, found.lhs).at] = true;
      feeds[program_operand(program, id, found.rhs).at] = true;
    } else if (feeds[id.at] && (op->kind == OP_RESHAPE || op->kind == OP_CAST)) {
      feeds[program_operand(program, id, 0).at] = true;
    }
  }
  return feeds;
}

/* Adds an op in the place of `like`. */
static ValueId add_like(Ir *ir, Program *program, Value like, OpId op, const ValueId *operands) {
  ValueId id = program_add(program, ir, op, operands);
  like.op = op, like.first_operand = program_value(program, id)->first_operand;
  *program_value(program, id) = like;
  return id;
}

static ValueId add_reshape(Ir *ir, Program *program, Value like, ValueId value, TypeId type) {
  const Op *op = program_op(program, ir, value);
  if (SAME(op->type, type)) return value;
  if (op->kind == OP_RESHAPE && SAME(op->operands[0], type)) return program_operand(program, value, 0);
  return add_like(ir, program, like, op_simple(ir, OP_RESHAPE, type, &op->type), &value);
}

static ValueId add_respelled(Ir *ir, Program *program, Value value, ValueId *operands, bool feeds_product) {
  OpId id = value.op;
  if (!value.pinned && !find_pack(ir, op_at(ir, value.op), feeds_product, &id)) {
    make_plain(ir, &id, operands);
    order_factors(ir, &id, operands);
  }
  if (SAME(id, value.op)) return add_like(ir, program, value, id, operands);
  for (uint32_t i = 0; i < op_at(ir, id)->operand_count; i++)
    operands[i] = add_reshape(ir, program, value, operands[i], op_at(ir, id)->operands[i]);
  return add_reshape(ir, program, value, add_like(ir, program, value, id, operands),
                     op_at(ir, value.op)->type);
}

void iree_respell(Ir *ir, Program *program) {
  bool *feeds_product = find_product_operands(ir, program);
  Program old = {.values = program->values, .operands = program->operands};
  program->values = (__typeof__(program->values)){0}, program->operands = (__typeof__(program->operands)){0};
  ValueId *places = NEW(ValueId, old.values.count + 1);
  for (ValueId id = {0}; id.at < old.values.count; id.at++) {
    Value value = *program_value(&old, id);
    ValueId operands[IR_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < op_at(ir, value.op)->operand_count; i++)
      operands[i] = places[program_operand(&old, id, i).at];
    if (!SAME(value.destination, NO_VALUE)) value.destination = places[value.destination.at];
    places[id.at] = add_respelled(ir, program, value, operands, feeds_product[id.at]);
  }
  vec_each (root, &program->roots) root->value = places[root->value.at];
  program_prune(program, ir);
  program_free(&old);
  free(places);
  free(feeds_product);
}
