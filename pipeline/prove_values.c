#include "pipeline/prove_values.h"

#include "base/memory.h"
#include "ir/fold.h"
#include <xxhash.h>

/* Both sides as one program, whose roots are the first side's and then the second's. Constants are inputs
 * and splats are fills, since the rules hold back on weights only for the sake of cost. */
typedef struct {
  Ir *ir;
  Bounds *bounds;
  Program program;
  Shape *shapes;         /* of the roots */
  uint32_t second_start; /* the second side's first value */
  Interner constants;
  Vec(ValueId) constant_values;
} Joint;

static Digest identify(const Ir *ir, const Trace *trace, const Program *program, const Op *constant) {
  if (!program->constants.at[constant->number].has_data) return trace->names.at[constant->number];
  size_t bytes = (size_t)type_bytes(ir, constant->type, NULL);
  void *data = memory_aligned(bytes + 1);
  program_read_constant(program, ir, constant, data);
  XXH128_hash_t hash = XXH3_128bits_withSeed(data, bytes, 1 + type_at(ir, constant->type)->element);
  free(data);
  return (Digest){hash.low64, hash.high64};
}

static ValueId add_constant(Joint *joint, Digest identity, TypeId type) {
  uint32_t number = intern(&joint->constants, &identity, sizeof identity);
  if (number == joint->constant_values.count)
    vec_push(&joint->constant_values, program_add_input(&joint->program, joint->ir, (Input){.type = type}));
  return joint->constant_values.at[number];
}

/* The rules expect every reduction to start from something. */
static OpId with_init(Joint *joint, Op op, ValueId *operands) {
  Output *output = &op.generic.outputs[0];
  output->init = op.operand_count;
  op.generic.maps[output->init] = output->map;
  operands[output->init] =
      program_add(&joint->program, joint->ir, op_simple(joint->ir, OP_EMPTY, op.type, NULL), NULL);
  op_add_operand(&op, op.type);
  return op_intern(joint->ir, &op);
}

static ValueId add_value(Joint *joint, OpId id, ValueId *operands) {
  Ir *ir = joint->ir;
  const Op *op = op_at(ir, id);
  const Type *type = type_at(ir, op->type);
  if (op->kind == OP_GENERIC && op->generic.reductions && op->generic.output_count == 1 &&
      op->generic.outputs[0].init == IR_NONE && op->operand_count < IR_MAX_OPERANDS)
    id = with_init(joint, *op, operands);
  if (op->kind == OP_SIZE) id = op_size(ir, op->size);
  if (op->kind != OP_SPLAT || type->is_scalar) return program_add(&joint->program, ir, id, operands);
  TypeId scalar_type = type_scalar(ir, type->element);
  ValueId scalar = program_add(&joint->program, ir, op_splat(ir, scalar_type, op->bits), NULL);
  return program_add(&joint->program, ir, op_simple(ir, OP_FILL, op->type, &scalar_type), &scalar);
}

static void cut_out(Joint *joint, const Claim *claim, const Trace *trace, Program *part) {
  SizeMapper mapper = bounds_mapper(joint->bounds);
  program_copy(part, &trace->program);
  part->roots.count = 0;
  vec_each (root, claim->roots) vec_push(&part->roots, trace->program.roots.at[*root]);
  program_prune(part, joint->ir);
  vec_each (value, &part->values)
    value->op = op_map_sizes(joint->ir, op_as_size(joint->ir, value->op), &mapper);
}

/* Returns whether any constant was folded. */
static bool add_side(Joint *joint, const Claim *claim, const Trace *trace, bool folds) {
  Program part = {0};
  cut_out(joint, claim, trace, &part);
  bool folded = folds && fold_constants(joint->ir, &part);
  ValueId *places = NEW(ValueId, part.values.count), operands[IR_MAX_OPERANDS] = {0};
  for (ValueId id = {0}; id.at < part.values.count; id.at++) {
    const Op *op = program_op(&part, joint->ir, id);
    for (uint32_t i = 0; i < op->operand_count; i++) operands[i] = places[program_operand(&part, id, i).at];
    places[id.at] = op->kind == OP_CONSTANT
                        ? add_constant(joint, identify(joint->ir, trace, &part, op), op->type)
                        : add_value(joint, program_value(&part, id)->op, operands);
  }
  vec_each (root, &part.roots) {
    joint->shapes[joint->program.roots.count] =
        shape_of(joint->ir, program_op(&part, joint->ir, root->value)->type);
    vec_push(&joint->program.roots, (Root){places[root->value.at], 0});
  }
  free(places);
  program_free(&part);
  return folded;
}

/* A class says nothing of shape. A Forget never joins the class that it refines, so it needs no care here. */
static uint32_t first_unequal(const Search *search, const Shape *shapes) {
  const Terms *terms = &search->terms;
  uint32_t count = (uint32_t)search->roots.count / 2;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t a = search->roots.at[i], b = search->roots.at[count + i], scalar = term_uniform_scalar(terms, a);
    bool same = term_same(terms, a, b) || shape_is_empty(terms->ir, &shapes[i]) ||
                (scalar != NO_CLASS && scalar == term_uniform_scalar(terms, b));
    if (!same || !shape_equal(&shapes[i], &shapes[count + i])) return i;
  }
  return IR_NONE;
}

static SizeId note_size(void *sizes, SizeId size) {
  vec_push((Sizes *)sizes, size);
  return size;
}

static void list_sizes(const Search *search, Sizes *sizes) {
  const Terms *terms = &search->terms;
  for (TermKind kind = 0; kind < TERM_NIL; kind++) {
    for (EgraphCursor at = egraph_table_nodes(terms->graph, kind); egraph_next(terms->graph, &at);) {
      OpId op = term_read(terms, at.node).op;
      if (op.at != IR_NONE) op_map_sizes(terms->ir, op, &(SizeMapper){note_size, sizes});
    }
  }
}

/* Marks the classes whose elements are all among those of marked ones. */
static void spread_cover(const Terms *terms, bool *covered) {
  for (bool grew = true; grew;) {
    grew = false;
    for (TermKind kind = TERM_PERMUTE; kind <= TERM_SLICE; kind++) {
      for (EgraphCursor at = egraph_table_nodes(terms->graph, kind); egraph_next(terms->graph, &at);) {
        Term term = term_read(terms, at.node);
        bool *result = &covered[term.class_id], *source = &covered[term.operands[0]];
        if (*result != *source && (*source || kind == TERM_PERMUTE)) grew = *result = *source = true;
      }
    }
  }
}

/* Equal results are not enough: a division or a gather must not see elements that it is spared on the other
 * side. */
static bool traps_are_covered(const Joint *joint, const Search *search, bool of_second) {
  const Terms *terms = &search->terms;
  bool *covered = NEW(bool, egraph_id_count(terms->graph)), all = true;
  for (uint32_t at = 0; at < search->nodes.count; at++)
    covered[egraph_find(terms->graph, search->nodes.at[at])] |= (at >= joint->second_start) != of_second;
  spread_cover(terms, covered);
  for (ValueId id = {0}; id.at < search->nodes.count; id.at++) {
    const Op *op = program_op(&joint->program, joint->ir, id);
    all &= op->kind != OP_GENERIC || !body_may_trap(body_at(joint->ir, op->generic.body)) ||
           (id.at >= joint->second_start) != of_second ||
           covered[egraph_find(terms->graph, search->nodes.at[id.at])];
  }
  free(covered);
  return all;
}

static Gap find_gap(const Joint *joint, const Search *search) {
  uint32_t unequal = first_unequal(search, joint->shapes);
  if (unequal != IR_NONE) return (Gap){GAP_IN_VALUES, unequal};
  return (Gap){traps_are_covered(joint, search, false) && traps_are_covered(joint, search, true)
                   ? GAP_NONE
                   : GAP_IN_TRAPS,
               0};
}

static Gap saturate(const Joint *joint, const SearchOptions *options, Sizes *sizes) {
  Search search;
  Diag diag = {0};
  if (!search_open(&search, joint->ir, &joint->program, options, &diag))
    return diag_free(&diag), (Gap){GAP_IN_VALUES, 0};
  search_add(&search, &joint->program);
  Gap gap = find_gap(joint, &search);
  if (gap.kind) search_simplify(&search), gap = find_gap(joint, &search);
  if (gap.kind) search_explore(&search), gap = find_gap(joint, &search);
  if (gap.kind) list_sizes(&search, sizes);
  search_close(&search);
  return gap;
}

typedef struct {
  bool normalizes, folds;
} Strategy;

static Gap attempt(const Claim *claim, Bounds *bounds, SearchOptions options, Strategy strategy,
                   Sizes *sizes) {
  Ir *ir = bounds->ir;
  Joint joint = {ir, bounds, .shapes = NEW(Shape, 2 * claim->roots->count)};
  vec_each (input, &claim->traces[0]->program.inputs) vec_push(&joint.program.inputs, *input);
  bool folded = add_side(&joint, claim, claim->traces[0], strategy.folds);
  joint.second_start = (uint32_t)joint.program.values.count;
  folded |= add_side(&joint, claim, claim->traces[1], strategy.folds);
  options.terms.normalizes = strategy.normalizes;
  ir->oracle = bounds_oracle(bounds);
  Gap gap = ir->overflowed || folded != strategy.folds ? (Gap){GAP_IN_VALUES, 0}
                                                       : saturate(&joint, &options, sizes);
  ir->oracle = (SizeOracle){0}, ir->overflowed = false;
  free(joint.shapes);
  program_free(&joint.program);
  intern_free(&joint.constants);
  vec_free(&joint.constant_values);
  return gap;
}

Gap prove_values(const Claim *claim, Bounds *bounds, const SearchOptions *options, Sizes *sizes) {
  /* The last is the optimizer's own search, in which each side's uses count against the other's. */
  static const Strategy STRATEGIES[] = {{.normalizes = true}, {.normalizes = true, .folds = true}, {0}};
  Gap least = {GAP_IN_VALUES, 0};
  if (!claim->roots->count) return (Gap){0};
  for (size_t i = 0; i < COUNT_OF(STRATEGIES); i++) {
    Gap gap = attempt(claim, bounds, *options, STRATEGIES[i], sizes);
    if (!gap.kind) return gap;
    if (gap.kind > least.kind || gap.position > least.position) least = gap;
  }
  return least;
}
