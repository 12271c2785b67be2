/* The algebra of permutations, boxes, tilings and nests: each edit must leave the interpreter's result alone.
 */
#include "base/memory.h"
#include "ir/fold.h"
#include "ir/spell.h"
#include "ir/tiling.h"
#include "tests/support/equations.h"
#include "tests/support/layout_sketch.h"
#include "tests/unit/unit.h"
#include <stdio.h>

enum { ROUNDS = 500 };

/* An op applied to random operands. */
typedef struct {
  OpId op;
  uint32_t result, operands[IR_MAX_OPERANDS];
} Applied;

typedef struct {
  LayoutSketch sketch;
  Ir *ir;
  Equations equations;
  Program program;
} Round;

/* States its equations, and returns false if the edit under test declined. */
typedef bool Property(Round *round);

static void check_property(Property *property, uint32_t least_percent) {
  uint32_t applied = 0;
  for (uint32_t seed = 0; seed < ROUNDS; seed++) {
    Round round = {.sketch.random = {seed}, .ir = &round.sketch.ir};
    round.equations = (Equations){.ir = round.ir, .symbols = &LAYOUT_SYMBOLS, .program = &round.program};
    applied += property(&round);
    char context[32];
    snprintf(context, sizeof context, "seed %u", seed);
    equations_check(&round.equations, seed, context);
    program_free(&round.program);
    ir_free(round.ir);
  }
  ck_assert_uint_ge(100 * applied / ROUNDS, least_percent);
}

static uint32_t draw(Round *round, uint32_t bound) { return random_below(&round->sketch.random, bound); }

static Applied apply(Round *round, OpId op) {
  Applied applied = {.op = op};
  for (uint32_t i = 0; i < op_at(round->ir, op)->operand_count; i++)
    applied.operands[i] = equations_random(&round->equations, op_at(round->ir, op)->operands[i]);
  applied.result = equations_apply(&round->equations, op, applied.operands);
  return applied;
}

static uint32_t permuted(Round *round, PermutationId permutation, uint32_t name) {
  return equations_permute(&round->equations, ELEMENT_F32, permutation, name);
}

static void equate(Round *round, const Applied *applied, uint32_t name) {
  equations_equate(&round->equations, op_at(round->ir, applied->op)->type, applied->result, name);
}

static Shape reshaped(Round *round, TypeId type) {
  return layout_reshape(&round->sketch, shape_of(round->ir, type));
}

static PermutationId permutation_for(Round *round, Shape shape) {
  PermutationId permutation;
  shape = layout_reshape(&round->sketch, shape);
  layout_transpose(&round->sketch, &shape, &permutation);
  return permutation;
}

static bool permutations_invert(Round *round) {
  Shape shape = layout_reshape(&round->sketch, layout_shape(&round->sketch));
  PermutationId there, both;
  Applied transpose = apply(round, layout_transpose(&round->sketch, &shape, &there));
  PermutationId back = permutation_inverse(round->ir, there);
  equate(round, &transpose, permuted(round, there, transpose.operands[0]));
  equations_equate(&round->equations, op_at(round->ir, transpose.op)->type, transpose.operands[0],
                   permuted(round, back, transpose.result));
  ck_assert(SAME(permutation_inverse(round->ir, back), there));
  ck_assert(permutation_compose(round->ir, there, back, &both) && permutation_is_identity(round->ir, both));
  return !permutation_is_identity(round->ir, there);
}

static bool permutations_compose(Round *round) {
  Shape shape = layout_reshape(&round->sketch, layout_shape(&round->sketch));
  PermutationId first, then, both;
  Applied transpose = apply(round, layout_transpose(&round->sketch, &shape, &first));
  then = permutation_for(round, shape_of(round->ir, op_at(round->ir, transpose.op)->type));
  if (!permutation_compose(round->ir, first, then, &both)) return false;
  equations_equate(&round->equations, op_at(round->ir, transpose.op)->type,
                   permuted(round, then, transpose.result), permuted(round, both, transpose.operands[0]));
  return true;
}

/* Splitting a dimension, and moving its two parts together, is the same reordering. */
static bool permutations_are_normal(Round *round) {
  round->sketch.is_static = true;
  Shape shape = layout_shape(&round->sketch), finer = shape;
  uint32_t order[IR_MAX_RANK], finer_order[IR_MAX_RANK], dim = draw(round, shape.rank), count = 0;
  DUPLICATE_AT(finer.dims, dim, finer.rank);
  finer.dims[dim + 1] = size_constant(round->ir, 1 + draw(round, 3)), finer.rank++;
  shape.dims[dim] = size_mul(round->ir, shape.dims[dim], finer.dims[dim + 1]);
  layout_order(&round->sketch, shape.rank, order);
  for (uint32_t i = 0; i < shape.rank; i++) {
    finer_order[count++] = order[i] + (order[i] > dim);
    if (order[i] == dim) finer_order[count++] = dim + 1;
  }
  ck_assert(SAME(permutation_of(round->ir, &shape, order), permutation_of(round->ir, &finer, finer_order)));
  return true;
}

static Applied apply_box(Round *round, Box *box) {
  Shape shape = layout_shape(&round->sketch);
  Applied applied = apply(round, layout_box(&round->sketch, OP_SLICE + draw(round, 4), &shape));
  box_open(round->ir, op_at(round->ir, applied.op), box);
  return applied;
}

static bool boxes_close(Round *round) {
  Box box, other;
  Applied applied = apply_box(round, &box);
  uint32_t side = draw(round, 2) ? BOX_WHOLE : 0;
  Shape shape = layout_reshape(&round->sketch, box_shape(&box, side));
  box_start(round->ir, OP_SLICE, ELEMENT_F32, &shape, &other);
  if (!box_align(&box, side, &other, BOX_WHOLE)) return false;
  shape = box_shape(&box, side);
  ck_assert(shape_equal(&shape, &other.whole));
  equations_state(&round->equations, applied.result, box_op(&box), applied.operands);
  equations_state(&round->equations, applied.result, box_close(&box), applied.operands);
  return true;
}

static bool boxes_permute(Round *round) {
  Box box;
  Applied applied = apply_box(round, &box);
  PermutationId by_side[BOX_SIDES];
  uint32_t side = draw(round, 2) ? BOX_WHOLE : 0;
  PermutationId wanted = permutation_for(round, box_shape(&box, side));
  if (!box_permute(&box, side, wanted, by_side)) return false;
  by_side[side] = wanted;
  for (uint32_t i = 0; i < op_at(round->ir, applied.op)->operand_count; i++)
    if (box_operand_side(&box, i) != IR_NONE)
      applied.operands[i] = permuted(round, by_side[box_operand_side(&box, i)], applied.operands[i]);
  applied.result = permuted(round, by_side[box_result_side(&box)], applied.result);
  equate(round, &applied, equations_apply(&round->equations, box_close(&box), applied.operands));
  return true;
}

/* A corner and a permutation as two ops. */
static uint32_t apply_in_steps(Round *round, const Box *corner, PermutationId permutation,
                               const uint32_t *operands) {
  if (corner->kind == OP_PAD)
    return permuted(round, permutation, equations_apply(&round->equations, box_op(corner), operands));
  uint32_t whole = permuted(round, permutation_inverse(round->ir, permutation), operands[0]);
  return equations_apply(&round->equations, box_op(corner), &whole);
}

static OpId draw_tiling(Round *round) {
  Shape shape = layout_shape(&round->sketch);
  return draw(round, 2) ? layout_pack(&round->sketch, &shape) : layout_unpack(&round->sketch, &shape);
}

static bool tilings_open_and_close(Round *round) {
  Applied applied = apply(round, draw_tiling(round));
  Box corner;
  PermutationId permutation;
  OpId closed;
  tiling_open(round->ir, op_at(round->ir, applied.op), &corner, &permutation);
  equate(round, &applied, apply_in_steps(round, &corner, permutation, applied.operands));
  box_close(&corner);
  if (permutation_is_identity(round->ir, permutation) || !tiling_close(&corner, permutation, &closed))
    return false;
  equations_state(&round->equations, applied.result, closed, applied.operands);
  return true;
}

/* Most of these are no pack. */
static bool any_corner_closes(Round *round) {
  Shape shape = layout_shape(&round->sketch);
  Box corner;
  OpId closed;
  Applied applied = apply(round, layout_box(&round->sketch, draw(round, 2) ? OP_PAD : OP_SLICE, &shape));
  box_open(round->ir, op_at(round->ir, applied.op), &corner);
  PermutationId permutation = permutation_for(round, corner.whole);
  uint32_t expected = apply_in_steps(round, &corner, permutation, applied.operands);
  if (permutation_is_identity(round->ir, permutation) || !tiling_close(&corner, permutation, &closed))
    return false;
  equations_state(&round->equations, expected, closed, applied.operands);
  return true;
}

static bool state_nest(Round *round, Nest *nest, uint32_t result) {
  OpId op;
  uint32_t values[IR_MAX_OPERANDS];
  if (!nest_close(nest, &op, values)) return false;
  for (uint32_t i = 0; i < op_at(round->ir, op)->operand_count; i++)
    if (values[i] == IR_NONE)
      values[i] = equations_random(&round->equations, op_at(round->ir, op)->operands[i]);
  equations_state(&round->equations, result, op, values);
  return true;
}

static Applied apply_nest(Round *round, Nest *nest) {
  Applied applied = apply(round, layout_generic(&round->sketch));
  ck_assert(nest_open(round->ir, op_at(round->ir, applied.op), applied.operands, nest));
  return applied;
}

static bool nests_close(Round *round) {
  Nest nest;
  Applied applied = apply_nest(round, &nest);
  Nest split = nest;
  uint32_t loop = draw(round, nest.loop_count);
  if (nest_split_loop(&split, loop, size_constant(round->ir, 2 + draw(round, 2))))
    state_nest(round, &split, applied.result);
  return state_nest(round, &nest, applied.result);
}

static bool nests_permute(Round *round) {
  Nest nest;
  Applied applied = apply_nest(round, &nest);
  uint32_t slot = draw(round, nest.slot_count), follower = draw(round, nest.slot_count);
  PermutationId changes[NEST_MAX_SLOTS];
  for (uint32_t i = 0; i < NEST_MAX_SLOTS; i++) changes[i] = permutation_identity(round->ir);
  changes[slot] = permutation_for(round, nest.slots[slot].shape);
  if (!nest_permute(&nest, slot, changes[slot])) return false;
  if (follower != slot) changes[follower] = nest_follow(&nest, follower, slot);
  for (uint32_t i = 0; i < nest.slot_count; i++)
    if (nest.slots[i].value != IR_NONE)
      nest.slots[i].value = permuted(round, changes[i], nest.slots[i].value);
  return state_nest(round, &nest, permuted(round, changes[NEST_OUTPUT], applied.result));
}

static Neighbours draw_neighbours(Round *round, OpId id) {
  const Op *op = op_at(round->ir, id);
  Neighbours neighbours = {0};
  for (uint32_t i = 0; i <= op->operand_count; i++) {
    TypeId own = i < op->operand_count ? op->operands[i] : op->type;
    Shape shape = reshaped(round, own);
    *(i < op->operand_count ? &neighbours.operands[i] : &neighbours.result) =
        type_at(round->ir, own)->is_scalar || !draw(round, 3) ? NO_TYPE
                                                              : shape_type(round->ir, ELEMENT_F32, &shape);
  }
  return neighbours;
}

static bool ops_are_spelled(Round *round) {
  Box box;
  uint32_t kind = draw(round, 3);
  Applied applied = kind ? apply(round, kind == 1 ? draw_tiling(round) : layout_generic(&round->sketch))
                         : apply_box(round, &box);
  Neighbours neighbours = draw_neighbours(round, applied.op);
  OpId spelled = spell_op(round->ir, applied.op, &neighbours);
  equations_state(&round->equations, applied.result, spelled, applied.operands);
  return !SAME(spelled, applied.op);
}

static bool permutations_are_spelled(Round *round) {
  Shape shape = layout_reshape(&round->sketch, layout_shape(&round->sketch));
  PermutationId permutation;
  Applied applied = apply(round, layout_transpose(&round->sketch, &shape, &permutation));
  if (permutation_is_identity(round->ir, permutation)) return false;
  Neighbours neighbours = draw_neighbours(round, applied.op);
  equations_state(&round->equations, applied.result,
                  spell_permutation(round->ir, ELEMENT_F32, permutation, &neighbours), applied.operands);
  return true;
}

/* Every element of every constant differs. */
static void read_counting(void *context, uint32_t number, void *elements) {
  const Round *round = context;
  vec_each (value, &round->program.values) {
    const Op *op = op_at(round->ir, value->op);
    if (op->kind != OP_CONSTANT || op->number != number) continue;
    for (size_t i = 0; i < (size_t)type_bytes(round->ir, op->type, NULL) / sizeof(float); i++)
      ((float *)elements)[i] = (float)(i * 16 + number);
  }
}

static ValueId add_constant(Round *round, TypeId type) {
  if (type_at(round->ir, type)->is_scalar || !draw(round, 8))
    return program_add(&round->program, round->ir,
                       op_splat(round->ir, type, scalar_from_double(ELEMENT_F32, -2).bits), NULL);
  Op op = op_blank(OP_CONSTANT, type);
  op.number = (uint32_t)round->program.constants.count;
  vec_push(&round->program.constants, (Constant){.has_data = true});
  return program_add(&round->program, round->ir, op_intern(round->ir, &op), NULL);
}

static ValueId add_move(Round *round, ValueId source) {
  TypeId type = program_op(&round->program, round->ir, source)->type;
  Shape shape = reshaped(round, type);
  PermutationId permutation;
  uint32_t kind = draw(round, 6);
  OpId move = kind < 4    ? layout_box(&round->sketch, OP_SLICE + kind, &shape)
              : kind == 4 ? layout_transpose(&round->sketch, &shape, &permutation)
                          : layout_pack(&round->sketch, &shape);
  const Op *op = op_at(round->ir, move);
  ValueId operands[IR_MAX_OPERANDS] = {program_add(
      &round->program, round->ir, op_simple(round->ir, OP_RESHAPE, op->operands[0], &type), &source)};
  for (uint32_t i = 1; i < op->operand_count; i++) operands[i] = add_constant(round, op->operands[i]);
  return program_add(&round->program, round->ir, move, operands);
}

/* Returns the name of its first value; the others follow. */
static uint32_t state_program(Round *round, const Program *program) {
  uint32_t first = round->equations.name_count, operands[IR_MAX_OPERANDS];
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    for (uint32_t i = 0; i < program_op(program, round->ir, id)->operand_count; i++)
      operands[i] = first + program_operand(program, id, i).at;
    equations_apply(&round->equations, program_value(program, id)->op, operands);
  }
  return first;
}

static bool constants_fold(Round *round) {
  Program *program = &round->program, folded = {0};
  round->sketch.is_static = true;
  *program = (Program){.read_constant = read_counting, .context = round};
  Shape shape = layout_shape(&round->sketch);
  OpId unpack = layout_unpack(&round->sketch, &shape);
  ValueId value = add_constant(round, op_at(round->ir, unpack)->operands[0]);
  value = program_add(program, round->ir, unpack, &value);
  for (uint32_t moves = 1 + draw(round, 2); moves--;) {
    if (!draw(round, 3)) vec_push(&program->roots, (Root){value, 0});
    value = add_move(round, value);
  }
  vec_push(&program->roots, (Root){value, 0});
  program_copy(&folded, program);
  uint32_t made = fold_constants(round->ir, &folded);
  uint32_t before = state_program(round, program), after = state_program(round, &folded);
  for (size_t i = 0; i < program->roots.count; i++)
    equations_equate(&round->equations, program_op(program, round->ir, program->roots.at[i].value)->type,
                     before + program->roots.at[i].value.at, after + folded.roots.at[i].value.at);
  round->equations.program = &folded;
  equations_check(&round->equations, 0, "a folded program");
  round->equations.program = program;
  program_free(&folded);
  return made;
}

static const struct {
  Property *property;
  uint32_t least_percent; /* of the rounds, in which the edit must apply */
} PROPERTIES[] = {
    {permutations_invert, 25},
    {permutations_compose, 80},
    {permutations_are_normal, 100},
    {boxes_close, 70},
    {boxes_permute, 70},
    {tilings_open_and_close, 30},
    {any_corner_closes, 2},
    {nests_close, 90},
    {nests_permute, 80},
    {ops_are_spelled, 20},
    {permutations_are_spelled, 25},
    {constants_fold, 70},
};

START_TEST(property_holds) { check_property(PROPERTIES[_i].property, PROPERTIES[_i].least_percent); }

Suite *unit_suite(void) {
  Suite *suite = suite_create("layout");
  TCase *all = tcase_create("layout");
  tcase_add_loop_test(all, property_holds, 0, COUNT_OF(PROPERTIES));
  suite_add_tcase(suite, all);
  return suite;
}
