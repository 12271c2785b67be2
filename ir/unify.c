#include "ir/unify.h"

#include "base/memory.h"
#include "ir/box.h"

typedef struct {
  Ir *ir;
  const Program *program;
  Vec(SizeId) images; /* by symbol; IR_NONE where it stands for itself */
  uint32_t epoch;     /* of the op whose assertions are being read */
  bool contradicted;
} Unifier;

static SizeId resolve(void *context, SizeId size);

static SizeId resolve_symbol(void *context, SizeId symbol) {
  Unifier *unifier = context;
  if (symbol.at >= unifier->images.count || unifier->images.at[symbol.at].at == IR_NONE) return symbol;
  return unifier->images.at[symbol.at] = resolve(context, unifier->images.at[symbol.at]);
}

static SizeId resolve(void *context, SizeId size) {
  return size_substitute(((Unifier *)context)->ir, size, &(SizeMapper){resolve_symbol, context});
}

static uint32_t symbol_epoch(const Unifier *unifier, const Size *symbol) {
  return unifier->program->inputs.at[symbol->input].epoch;
}

/* Whether the size can be computed as soon as the symbol can, and without it. */
static bool can_stand_for(const Unifier *unifier, SizeId id, SizeId symbol) {
  const Size *size = size_at(unifier->ir, id);
  if (size->kind == SIZE_CONSTANT) return true;
  if (size_is_symbol(size))
    return !SAME(id, symbol) &&
           symbol_epoch(unifier, size) <= symbol_epoch(unifier, size_at(unifier->ir, symbol));
  return can_stand_for(unifier, size->left, symbol) && can_stand_for(unifier, size->right, symbol);
}

static bool bind(Unifier *unifier, SizeId symbol, SizeId size) {
  const Size *bound = size_at(unifier->ir, symbol);
  if (!size_is_symbol(bound) || !can_stand_for(unifier, size, symbol) ||
      program_has_barrier(unifier->program, symbol_epoch(unifier, bound), unifier->epoch))
    return false;
  while (unifier->images.count <= symbol.at) vec_push(&unifier->images, (SizeId){IR_NONE});
  unifier->images.at[symbol.at] = size;
  return true;
}

/* Makes `zero` zero, by binding a symbol that is one of its terms, or a multiple of which is. */
static bool solve(Unifier *unifier, SizeId zero, SizeId terms) {
  Ir *ir = unifier->ir;
  const Size *term = size_at(ir, terms);
  if (term->kind == SIZE_ADD) return solve(unifier, zero, term->left) || solve(unifier, zero, term->right);
  bool scaled = term->kind == SIZE_MUL && size_is_static(ir, term->right);
  SizeId symbol = scaled ? term->left : terms, value = size_sub(ir, terms, zero);
  return size_at(ir, symbol)->kind == SIZE_DIM &&
         (!scaled || size_divide_exactly(ir, value, term->right, &value)) && bind(unifier, symbol, value);
}

static void equate(Unifier *unifier, SizeId a, SizeId b) {
  if (SAME(a, b)) return;
  a = resolve(unifier, a), b = resolve(unifier, b);
  if (SAME(a, b)) return;
  unifier->contradicted |= size_differs(unifier->ir, a, b);
  /* Dimensions say more than indices, as they are never negative; otherwise the older symbol stays. */
  bool a_is_index = size_at(unifier->ir, a)->kind == SIZE_INDEX,
       b_is_index = size_at(unifier->ir, b)->kind == SIZE_INDEX;
  bool a_first = a_is_index != b_is_index ? a_is_index : a.at > b.at;
  if (bind(unifier, a_first ? a : b, a_first ? b : a) || bind(unifier, a_first ? b : a, a_first ? a : b))
    return;
  if (size_is_static(unifier->ir, a)) solve(unifier, size_sub(unifier->ir, b, a), b);
  if (size_is_static(unifier->ir, b)) solve(unifier, size_sub(unifier->ir, a, b), a);
}

static void equate_shapes(Unifier *unifier, TypeId type, Shape shape) {
  Shape own = shape_of(unifier->ir, type);
  for (uint32_t dim = 0; own.rank == shape.rank && dim < own.rank; dim++)
    equate(unifier, own.dims[dim], shape.dims[dim]);
}

static void equate_loops(Unifier *unifier, const Generic *generic, TypeId type, MapId map_id) {
  const Map *map = map_at(unifier->ir, map_id);
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    uint32_t loop = access_loop(&map->at[dim]);
    SizeId size = type_at(unifier->ir, type)->dims[dim];
    /* MLIR checks no size of a nest that makes no trip, so an index is not taken to equal a dimension. */
    if (loop != IR_NONE && size_at(unifier->ir, size)->kind != SIZE_INDEX)
      equate(unifier, size, generic->extents[loop]);
  }
}

static void read_assertions(Unifier *unifier, const Op *op) {
  Ir *ir = unifier->ir;
  if (op->kind == OP_CAST || op->kind == OP_SOFTMAX)
    equate_shapes(unifier, op->operands[0], shape_of(ir, op->type));
  if (op->kind == OP_GENERIC) {
    for (uint32_t i = 0; i < op->operand_count; i++)
      equate_loops(unifier, &op->generic, op->operands[i], op->generic.maps[i]);
    equate_loops(unifier, &op->generic, op->type, op->generic.outputs[op->generic.selected].map);
  } else if (op->kind == OP_PACK) {
    equate_shapes(unifier, op->type, shape_of(ir, op_packed_type(ir, op->operands[0], &op->tiling)));
  } else if (op->kind == OP_UNPACK) {
    equate_shapes(unifier, op->operands[0], shape_of(ir, op_packed_type(ir, op->type, &op->tiling)));
  } else if (box_kind(op->kind)) {
    Box box;
    box_open(ir, op, &box);
    equate_shapes(unifier, op->type, box_shape(&box, box_result_side(&box)));
    for (uint32_t i = 0; i < op->operand_count; i++)
      if (box_operand_side(&box, i) != IR_NONE)
        equate_shapes(unifier, op->operands[i], box_shape(&box, box_operand_side(&box, i)));
  }
}

static bool is_negative(const Ir *ir, SizeId size) {
  return size_is_static(ir, size) && size_at(ir, size)->value < 0;
}

/* An op that could only fail at run time must not turn into one that fails to verify. */
static bool is_impossible(Ir *ir, const Op *op) {
  SizeId one = size_constant(ir, 1);
  for (uint32_t dim = 0; dim < type_at(ir, op->type)->rank; dim++)
    if (is_negative(ir, type_at(ir, op->type)->dims[dim])) return true;
  if (op->kind == OP_RESHAPE && !type_dynamic_count(ir, op->type) && !type_dynamic_count(ir, op->operands[0]))
    return !SAME(type_element_count(ir, op->type), type_element_count(ir, op->operands[0]));
  for (uint32_t i = 0; (op->kind == OP_PACK || op->kind == OP_UNPACK) && i < op->tiling.tile_count; i++)
    if (is_negative(ir, size_sub(ir, op->tiling.tiles[i], one))) return true;
  if (!box_kind(op->kind)) return false;
  Box box;
  box_open(ir, op, &box);
  for (uint32_t dim = 0; dim < box.whole.rank; dim++) {
    Span span = box.spans[0][dim];
    SizeId last = size_add(ir, span.offset, size_mul(ir, size_sub(ir, span.size, one), span.stride));
    if (is_negative(ir, span.offset) ||
        is_negative(ir, size_sub(ir, size_sub(ir, box.whole.dims[dim], one), last)))
      return true;
  }
  return false;
}

void unify_sizes(Ir *ir, Program *program) {
  Unifier unifier = {.ir = ir, .program = program};
  vec_each (value, &program->values) {
    unifier.epoch = value->epoch;
    read_assertions(&unifier, op_at(ir, value->op));
  }
  OpId *ops = NEW(OpId, program->values.count);
  bool applies = unifier.images.count && !unifier.contradicted;
  for (size_t i = 0; applies && i < program->values.count; i++) {
    ops[i] = op_map_sizes(ir, program->values.at[i].op, &(SizeMapper){resolve, &unifier});
    applies = !is_impossible(ir, op_at(ir, ops[i]));
  }
  for (size_t i = 0; applies && !ir->overflowed && i < program->values.count; i++) {
    const Op *op = op_at(ir, program->values.at[i].op = ops[i]);
    if (op->kind == OP_INPUT) program->inputs.at[op->number].type = op->type;
  }
  ir->overflowed = false;
  free(ops);
  vec_free(&unifier.images);
}
