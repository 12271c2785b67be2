#include "ir/fold.h"

#include "base/memory.h"
#include "ir/tiling.h"
#include <assert.h>

/* A loop nest that copies. Steps count elements. */
typedef struct {
  uint32_t rank, width;
  int64_t extents[IR_MAX_LOOPS], to_steps[IR_MAX_LOOPS], from_steps[IR_MAX_LOOPS];
} Copy;

static inline void copy_row(char *to, int64_t to_step, const char *from, int64_t from_step, int64_t count,
                            int64_t width) {
  for (int64_t i = 0; i < count; i++)
    memcpy(to + i * to_step * width, from + i * from_step * width, (size_t)width);
}

static void run_copy(const Copy *copy, uint32_t loop, char *to, const char *from) {
  assert(from);
  if (!copy->rank) return (void)memcpy(to, from, copy->width);
  int64_t count = copy->extents[loop], to_step = copy->to_steps[loop], from_step = copy->from_steps[loop];
  if (loop + 1 < copy->rank)
    for (int64_t i = 0; i < count; i++)
      run_copy(copy, loop + 1, to + i * to_step * copy->width, from + i * from_step * copy->width);
  else if (to_step == 1 && from_step == 1)
    memcpy(to, from, (size_t)count * copy->width);
  else if (copy->width == sizeof(float))
    copy_row(to, to_step, from, from_step, count, sizeof(float));
  else
    copy_row(to, to_step, from, from_step, count, copy->width);
}

static int64_t known(const Ir *ir, SizeId size) { return size_at(ir, size)->value; }

/* Returns the number of elements. */
static int64_t dense_steps(const Ir *ir, const Shape *shape, int64_t *steps) {
  int64_t step = 1;
  for (uint32_t dim = shape->rank; dim--; step *= known(ir, shape->dims[dim])) steps[dim] = step;
  return step;
}

static char *allocate(const Ir *ir, Element element, const Shape *shape) {
  int64_t steps[IR_MAX_RANK];
  return memory_zeroed((size_t)dense_steps(ir, shape, steps), element_bytes(element));
}

static void fill(char *to, int64_t count, const char *scalar, uint32_t width) {
  copy_row(to, 1, scalar, 0, count, width);
}

/* Padding without a scalar is zero. */
static char *run_box(const Box *box, char *const *operands) {
  const Ir *ir = box->ir;
  Shape shape = box_shape(box, box_result_side(box));
  Copy copy = {.rank = shape.rank, .width = element_bytes(box->element)};
  int64_t steps[IR_MAX_RANK], count = dense_steps(ir, &box->whole, steps);
  char *result = allocate(ir, box->element, &shape);
  bool reads = box->kind == OP_SLICE;
  if (box->kind == OP_INSERT && operands[1]) memcpy(result, operands[1], (size_t)count * copy.width);
  if (box->kind == OP_PAD && operands[1]) fill(result, count, operands[1], copy.width);
  for (uint32_t piece = 0; piece < box->piece_count; piece++) {
    Shape part = box_shape(box, piece);
    int64_t start = 0, *whole_steps = reads ? copy.from_steps : copy.to_steps;
    dense_steps(ir, &part, reads ? copy.to_steps : copy.from_steps);
    for (uint32_t dim = 0; dim < shape.rank; dim++) {
      const Span *span = &box->spans[piece][dim];
      copy.extents[dim] = known(ir, span->size);
      whole_steps[dim] = steps[dim] * known(ir, span->stride);
      start += steps[dim] * known(ir, span->offset) * copy.width;
    }
    run_copy(&copy, 0, reads ? result : result + start, reads ? operands[0] + start : operands[piece]);
  }
  return result;
}

/* Returns where the access starts. */
static int64_t loop_steps(const Ir *ir, TypeId type, MapId map_id, int64_t *steps) {
  Shape shape = shape_of(ir, type);
  const Map *map = map_at(ir, map_id);
  int64_t dense[IR_MAX_RANK] = {0}, start = 0;
  dense_steps(ir, &shape, dense);
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    const Access *access = &map->at[dim];
    start += access->offset * dense[dim];
    for (uint32_t i = 0; i < access->term_count; i++)
      steps[access->terms[i].loop] += access->terms[i].stride * dense[dim];
  }
  return start;
}

static char *run_generic(const Ir *ir, const Op *op, char *const *operands) {
  const Generic *generic = &op->generic;
  uint32_t source = body_at(ir, generic->body)->at[0].source;
  Shape shape = shape_of(ir, op->type);
  Copy copy = {.rank = generic->loop_count, .width = element_bytes(type_at(ir, op->type)->element)};
  for (uint32_t loop = 0; loop < copy.rank; loop++) copy.extents[loop] = known(ir, generic->extents[loop]);
  char *result = allocate(ir, type_at(ir, op->type)->element, &shape);
  int64_t to = loop_steps(ir, op->type, generic->outputs[0].map, copy.to_steps);
  int64_t from = loop_steps(ir, op->operands[source], generic->maps[source], copy.from_steps);
  run_copy(&copy, 0, result + to * copy.width, operands[source] + from * copy.width);
  return result;
}

static char *run_tiling(Ir *ir, const Op *op, char *const *operands) {
  Box corner;
  PermutationId permutation;
  tiling_open(ir, op, &corner, &permutation);
  bool packs = op->kind == OP_PACK;
  if (permutation_is_identity(ir, permutation)) return run_box(&corner, operands);
  const Op *transpose = op_at(
      ir, tiling_transpose(ir, corner.element,
                           permutation_at(ir, packs ? permutation : permutation_inverse(ir, permutation))));
  if (box_is_trivial(&corner)) return run_generic(ir, transpose, operands);
  char *padded = packs ? run_box(&corner, operands) : run_generic(ir, transpose, operands);
  char *result = packs ? run_generic(ir, transpose, &padded) : run_box(&corner, (char *[]){padded, NULL});
  free(padded);
  return result;
}

static char *run_op(Ir *ir, const Program *program, const Op *op, char *const *operands) {
  if (op->kind == OP_GENERIC) return run_generic(ir, op, operands);
  if (op->kind == OP_PACK || op->kind == OP_UNPACK) return run_tiling(ir, op, operands);
  if (box_kind(op->kind)) {
    Box box;
    box_open(ir, op, &box);
    return run_box(&box, operands);
  }
  Shape shape = shape_of(ir, op->type);
  Element element = type_at(ir, op->type)->element;
  char *result = allocate(ir, element, &shape);
  size_t bytes = (size_t)type_bytes(ir, op->type, NULL);
  if (op->kind == OP_CONSTANT)
    program_read_constant(program, ir, op, result);
  else if (op->kind == OP_SPLAT)
    fill(result, (int64_t)(bytes / element_bytes(element)), (const char *)&op->bits, element_bytes(element));
  else
    memcpy(result, operands[0], bytes);
  return result;
}

typedef struct {
  bool has_data; /* it is a constant, or only moves such */
  bool moves;    /* and some op on the way is more than a view */
  bool folds;    /* it becomes a constant */
  uint32_t readers;
  char *elements;
} Folding;

static bool only_moves(const Ir *ir, const Op *op) {
  return op_only_copies(ir, op) || (op->kind >= OP_PACK && op->kind <= OP_CONCAT && op->kind != OP_CAST);
}

static void find_data(Ir *ir, const Program *program, Folding *values) {
  Stage *stages = program_stages(program, ir);
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    const Op *op = program_op(program, ir, id);
    Folding *value = &values[id.at];
    Shape shape = shape_of(ir, op->type);
    if (type_at(ir, op->type)->element >= ELEMENT_FOREIGN || program_value(program, id)->pinned ||
        shape_is_empty(ir, &shape))
      continue;
    if (op->kind == OP_CONSTANT || op->kind == OP_SPLAT)
      value->has_data = op->kind == OP_SPLAT || program->constants.at[op->number].has_data;
    if (stages[id.at] != STAGE_WEIGHT || !only_moves(ir, op)) continue;
    bool all = true, any_varies = false;
    value->moves = op->kind != OP_RESHAPE && op->kind != OP_SLICE;
    for (uint32_t i = 0; i < op->operand_count; i++) {
      ValueId operand = program_operand(program, id, i);
      all &= values[operand.at].has_data;
      any_varies |= program_op(program, ir, operand)->kind != OP_SPLAT;
      value->moves |= values[operand.at].moves;
    }
    value->has_data = all && any_varies;
  }
  free(stages);
}

/* The values to fold are those that something else than more folding reads. */
static void plan_folds(const Ir *ir, const Program *program, Folding *values) {
  vec_each (root, &program->roots) values[root->value.at].folds = true;
  for (ValueId id = {(uint32_t)program->values.count}; id.at--;) {
    Folding *value = &values[id.at];
    bool kept = value->folds && !(value->has_data && value->moves),
         computed = (value->folds && !kept) || value->readers;
    value->folds &= !kept;
    if (kept && !SAME(program_value(program, id)->destination, NO_VALUE))
      values[program_value(program, id)->destination.at].folds = true;
    for (uint32_t i = 0; i < program_op(program, ir, id)->operand_count; i++) {
      Folding *operand = &values[program_operand(program, id, i).at];
      operand->folds |= kept;
      operand->readers += computed;
    }
  }
}

static void compute(Ir *ir, const Program *program, ValueId id, Folding *values) {
  const Op *op = program_op(program, ir, id);
  char *operands[IR_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < op->operand_count; i++)
    operands[i] = values[program_operand(program, id, i).at].elements;
  values[id.at].elements = run_op(ir, program, op, operands);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Folding *operand = &values[program_operand(program, id, i).at];
    if (!--operand->readers && !operand->folds) free(operand->elements);
  }
}

/* Constants often all come first, so each value is computed only when a fold needs it, to keep few in memory.
 */
static void compute_with_operands(Ir *ir, const Program *program, ValueId target, Folding *values) {
  Vec(ValueId) pending = {0};
  vec_push(&pending, target);
  while (pending.count) {
    ValueId id = vec_last(&pending);
    size_t before = pending.count;
    for (uint32_t i = 0; !values[id.at].elements && i < program_op(program, ir, id)->operand_count; i++)
      if (!values[program_operand(program, id, i).at].elements)
        vec_push(&pending, program_operand(program, id, i));
    if (pending.count > before) continue;
    if (!values[id.at].elements) compute(ir, program, id, values);
    pending.count--;
  }
  vec_free(&pending);
}

uint32_t fold_constants(Ir *ir, Program *program) {
  Folding *values = NEW(Folding, program->values.count);
  uint32_t made = 0;
  find_data(ir, program, values);
  plan_folds(ir, program, values);
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    if (!values[id.at].folds) continue;
    compute_with_operands(ir, program, id, values);
    Op constant = op_blank(OP_CONSTANT, program_op(program, ir, id)->type);
    constant.number = (uint32_t)program->constants.count;
    vec_push(&program->constants, (Constant){.has_data = true, .folded = values[id.at].elements});
    program_value(program, id)->op = op_intern(ir, &constant);
    made++;
  }
  free(values);
  program_prune(program, ir);
  return made;
}
