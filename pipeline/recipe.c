#include "pipeline/recipe_parts.h"

#include "base/memory.h"
#include "mlir/export.h"
#include <inttypes.h>
#include <string.h>

Recipe recipe_random(uint64_t seed, uint64_t number) {
  Random random = {random_next(&(Random){seed}) ^ random_next(&(Random){~number})};
  Recipe recipe = {.count = 3 + random_below(&random, 7)};
  for (uint32_t i = 0; i < recipe.count; i++)
    for (uint32_t draw = 0; draw < STEP_MAX_DRAWS; draw++)
      recipe.steps[i].draws[draw] = (uint8_t)random_next(&random);
  return recipe;
}

static Piece step_start(Draft *draft) {
  static const uint32_t RANKS[] = {1, 2, 2, 2, 3, 3, 4, 2};
  Type type = {.element = draft->element, .rank = DRAFT_PICK(draft, RANKS)};
  for (uint32_t dim = 0; dim < type.rank; dim++) type.dims[dim] = draft_extent(draft);
  TypeId id = draft_intern(draft, &type);
  switch (draft_draw(draft, 4)) {
  case 0: return (Piece){.value = draft_argument(draft, id)};
  case 1: return (Piece){.value = draft_unpacked(draft, id)};
  default: return (Piece){.value = draft_like(draft, id)};
  }
}

static StepFunction *draw_step(Draft *draft, const Piece *source) {
  static const struct {
    StepFunction *function;
    uint32_t weight;
  } STEPS[] = {{step_elementwise, 12}, {step_pack, 11},       {step_unpack, 3},    {step_pad, 6},
               {step_slice, 7},        {step_reshape, 6},     {step_transpose, 3}, {step_insert, 3},
               {step_concat, 2},       {step_cast, 2},        {step_broadcast, 1}, {step_convert, 1},
               {step_divide, 1},       {step_gather, 1},      {step_reduce, 4},    {step_softmax, 1},
               {step_matmul, 5},       {step_mmt4d, 1},       {step_window, 2},    {step_reassemble, 2},
               {step_extract, 1},      {step_two_results, 1}, {step_siblings, 1},  {step_unpack, 24}};
  uint32_t total = 0, kind = 0;
  /* The last entry is for packed values only. */
  for (size_t i = 0; i < COUNT_OF(STEPS) - !source->packed; i++) total += STEPS[i].weight;
  for (uint32_t drawn = draft_draw(draft, total); drawn >= STEPS[kind].weight; kind++)
    drawn -= STEPS[kind].weight;
  return STEPS[kind].function;
}

static Piece step_next(Draft *draft) {
  uint32_t count = (uint32_t)draft->pieces.count;
  Piece *source = &draft->pieces.at[count - 1 - (draft_one_in(draft, 5) ? draft_draw(draft, count) : 0)];
  source->used |= !draft_one_in(draft, 12);
  StepFunction *step = draw_step(draft, source);
  /* Windows and tiles within an empty tensor would be out of its bounds. */
  bool is_empty = !draft_least(draft, type_element_count(&draft->ir, draft_type_id(draft, source->value)));
  bool suits_empty = step == step_elementwise || step == step_pack || step == step_concat ||
                     step == step_reduce || step == step_matmul || step == step_transpose ||
                     (step == step_unpack && source->packed);
  return (is_empty && !suits_empty ? step_pad : step)(draft, *source);
}

static void begin_step(Draft *draft, Step *step) {
  draft->step = step, draft->drawn = 0, draft->failed = false;
}

static void end_step(Draft *draft) {
  while (draft->drawn < STEP_MAX_DRAWS) draft->step->draws[draft->drawn++] = 0;
}

/* What a failed step added stays behind unused, and is pruned. */
static void take_step(Draft *draft, Step *step) {
  bool was_used[RECIPE_MAX_STEPS] = {0};
  for (size_t i = 0; i < draft->pieces.count; i++) was_used[i] = draft->pieces.at[i].used;
  begin_step(draft, step);
  Piece piece = draft->pieces.count ? step_next(draft) : step_start(draft);
  end_step(draft);
  if (step->cut) piece.value = draft_argument(draft, draft_type_id(draft, piece.value));
  piece.used = false;
  for (size_t i = 0; draft->failed && i < draft->pieces.count; i++) draft->pieces.at[i].used = was_used[i];
  if (!draft->failed) vec_push(&draft->pieces, piece);
}

static void take_steps(Draft *draft, Recipe *recipe) {
  static const Element ELEMENTS[] = {ELEMENT_F32, ELEMENT_I32, ELEMENT_F32, ELEMENT_F32, ELEMENT_I8,
                                     ELEMENT_F32, ELEMENT_I32, ELEMENT_F16, ELEMENT_F32, ELEMENT_F64};
  begin_step(draft, &recipe->steps[0]);
  draft->element = DRAFT_PICK(draft, ELEMENTS);
  draft->dynamic = draft_one_in(draft, 3);
  draft->has_empties = draft_one_in(draft, 12);
  end_step(draft);
  for (uint32_t i = 1; i < recipe->count; i++) take_step(draft, &recipe->steps[i]);
  if (!draft->pieces.count) take_step(draft, &(Step){0});
  vec_each (piece, &draft->pieces)
    if (!piece->used) vec_push(&draft->program.roots, (Root){piece->value, 0});
  program_prune(&draft->program, &draft->ir);
}

/* Numbers the arguments in the order in which they are first needed, and so drops the others. */
typedef struct {
  Draft *draft;
  uint32_t *numbers; /* plus one */
  U32Vec kept;
} Renumbering;

static uint32_t new_number(Renumbering *renumbering, uint32_t input) {
  if (!renumbering->numbers[input]) {
    vec_push(&renumbering->kept, input);
    renumbering->numbers[input] = (uint32_t)renumbering->kept.count;
  }
  return renumbering->numbers[input] - 1;
}

static SizeId renumber_symbol(void *context, SizeId id) {
  Renumbering *renumbering = context;
  Ir *ir = &renumbering->draft->ir;
  Size symbol = *size_at(ir, id);
  uint32_t input = new_number(renumbering, symbol.input);
  return symbol.kind == SIZE_DIM ? size_dim(ir, input, (uint32_t)symbol.value) : size_index(ir, input);
}

static SizeId renumber_size(void *context, SizeId size) {
  return size_substitute(&((Renumbering *)context)->draft->ir, size, &(SizeMapper){renumber_symbol, context});
}

static OpId renumber_op(Renumbering *renumbering, OpId id) {
  Ir *ir = &renumbering->draft->ir;
  Op op = *op_at(ir, op_map_sizes(ir, id, &(SizeMapper){renumber_size, renumbering}));
  if (op.kind == OP_INPUT) op.number = new_number(renumbering, op.number);
  return op_intern(ir, &op);
}

/* Gives the old numbers of the arguments that remain. */
static U32Vec drop_unused_arguments(Draft *draft) {
  Program *program = &draft->program;
  Renumbering renumbering = {draft, NEW(uint32_t, program->inputs.count), {0}};
  vec_each (value, &program->values) value->op = renumber_op(&renumbering, value->op);
  Input *inputs = NEW(Input, program->inputs.capacity);
  for (size_t i = 0; i < renumbering.kept.count; i++) {
    OpId carrier = op_simple(&draft->ir, OP_EMPTY, program->inputs.at[renumbering.kept.at[i]].type, NULL);
    inputs[i].type = op_at(&draft->ir, renumber_op(&renumbering, carrier))->type;
  }
  free(program->inputs.at);
  program->inputs.at = inputs, program->inputs.count = renumbering.kept.count;
  free(renumbering.numbers);
  return renumbering.kept;
}

static void print_sizing(const Draft *draft, const U32Vec *kept, uint32_t sizing, Text *out) {
  text_printf(out, "// inputs:");
  for (size_t i = 0; i < kept->count; i++) {
    const Type *type = type_at(&draft->ir, draft->program.inputs.at[i].type);
    const DraftInput *input = &draft->inputs.at[kept->at[i]];
    text_printf(out, i ? ", " : " ");
    if (!type->is_scalar)
      tensor_print_type(type->element, &input->shapes[sizing], out);
    else if (type->element == ELEMENT_INDEX)
      text_printf(out, "%" PRId64, input->shapes[sizing].dims[0]);
    else
      text_printf(out, "_");
    if (input->positive) text_printf(out, "=1..9");
  }
  text_printf(out, "\n");
}

static void print_sizings(const Draft *draft, const U32Vec *kept, Text *out) {
  size_t start = out->count;
  for (uint32_t sizing = 0; kept->count && sizing < SIZING_COUNT; sizing++) {
    Text line = {0};
    print_sizing(draft, kept, sizing, &line);
    if (!strstr(text_string(out) + start, line.at)) text_append(out, line.at, line.count);
    vec_free(&line);
  }
}

Module *recipe_build(Recipe *recipe, const char *function, Text *inputs) {
  Draft draft = {.tiling_rank = IR_NONE, .window_rank = IR_NONE};
  take_steps(&draft, recipe);
  U32Vec kept = drop_unused_arguments(&draft);
  print_sizings(&draft, &kept, inputs);
  Module *module = export_module(&draft.ir, &draft.program, function, NULL);
  vec_free(&kept);
  vec_free(&draft.inputs);
  vec_free(&draft.pieces);
  program_free(&draft.program);
  ir_free(&draft.ir);
  return module;
}

bool recipe_print(Recipe *recipe, const char *function, Text *out) {
  Module *module = recipe_build(recipe, function, out);
  Diag ignored = {0};
  bool valid = module_verify(module, &ignored);
  if (valid) module_print(module, MODULE_TEXT, out);
  diag_free(&ignored);
  module_free(module);
  return valid;
}
