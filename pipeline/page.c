#include "pipeline/page.h"

#include "base/document.h"
#include "base/embed.h"
#include "base/memory.h"

EMBED_TEXT(TEMPLATE, "pipeline/page.html");
#define DATA_MARKER "@DATA@"

static json_t *take_text(Text *text) {
  json_t *string = document_string(text_string(text));
  vec_free(text);
  return string;
}

/* A layout is named by the sizes of its tiles, which are its last dimensions. */
static uint32_t tile_layout(const Ir *ir, TypeId id, uint32_t tile_count, Interner *layouts) {
  const Type *type = type_at(ir, id);
  Text name = {0};
  text_printf(&name, tile_count ? "tiles of " : "plain");
  for (uint32_t dim = type->rank - tile_count; dim < type->rank; dim++) {
    size_print(ir, type->dims[dim], &name);
    text_printf(&name, "%s", dim + 1 < type->rank ? "x" : "");
  }
  uint32_t layout = intern(layouts, name.at, name.count);
  vec_free(&name);
  return layout;
}

/* A tiled contraction's result comes back to its rows or its columns after other loops. */
static uint32_t count_result_tiles(const Ir *ir, const Op *op, const Contraction *contraction) {
  const Map *map = map_at(ir, op->generic.outputs[0].map);
  uint32_t seen = 0, last = 0;
  for (uint32_t dim = 0; dim < map->rank; dim++) {
    uint32_t loops = map->at[dim].term_count ? 1U << map->at[dim].terms[0].loop : 0;
    uint32_t kind = (contraction->m & loops ? 1U : 0) | (contraction->n & loops ? 2U : 0);
    if (kind & seen && kind != last) return map->rank - dim;
    seen |= kind, last = kind;
  }
  return 0;
}

enum { LAYOUT_PLAIN, LAYOUT_TRANSPOSED };

static uint32_t layout_given(const Ir *ir, const Program *program, ValueId id, const uint32_t *known,
                             Interner *layouts) {
  const Op *op = program_op(program, ir, id);
  Contraction contraction;
  if (op->kind == OP_PACK) return tile_layout(ir, op->type, op->tiling.tile_count, layouts);
  if (op->kind == OP_UNPACK) return LAYOUT_PLAIN;
  if (story_changes_layout(ir, op)) return LAYOUT_TRANSPOSED;
  if (contraction_match(ir, op, &contraction))
    return tile_layout(ir, op->type, count_result_tiles(ir, op, &contraction), layouts);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    bool follows = op->kind != OP_GENERIC || SAME(op->generic.maps[i], op->generic.outputs[0].map);
    if (follows && known[program_operand(program, id, i).at])
      return known[program_operand(program, id, i).at];
  }
  return LAYOUT_PLAIN;
}

/* A tensor has the layout that an unpack of it undoes, or else the one that its op gives or passes on. */
static uint32_t *find_layouts(const Ir *ir, const Program *program, Interner *layouts) {
  uint32_t *known = NEW(uint32_t, program->values.count);
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    const Op *op = program_op(program, ir, id);
    if (op->kind == OP_UNPACK)
      known[story_viewed(ir, program, program_operand(program, id, 0)).at] =
          tile_layout(ir, op->operands[0], op->tiling.tile_count, layouts);
  }
  for (ValueId id = {0}; id.at < program->values.count; id.at++)
    if (!known[id.at]) known[id.at] = layout_given(ir, program, id, known, layouts);
  return known;
}

typedef struct {
  const Story *story;
  const Version *version;
  const Text *reasons; /* may be NULL */
  Interner layouts;
  uint32_t *value_layouts, *rows; /* by value; a row is IR_NONE if the value is not drawn */
} Drawing;

/* Weights, scalars, views and what costs nothing before it is read would only hide the work. */
static bool is_drawn(const Drawing *drawing, ValueId id) {
  const Ir *ir = drawing->story->ir;
  const Program *program = drawing->version->program;
  const Account *account = &drawing->version->accounts[id.at];
  const Op *op = program_op(program, ir, id);
  return SAME(story_viewed(ir, program, id), id) && account->stage != STAGE_WEIGHT &&
         (account->cost > 0 ||
          (account->stage == STAGE_CALL && op->kind > OP_FILL && !type_at(ir, op->type)->is_scalar) ||
          (op->kind == OP_INPUT && !type_at(ir, op->type)->is_scalar));
}

static json_t *name_json(const Story *story, ValueId id, const Program *program) {
  const Op *op = program_op(program, story->ir, id);
  uint32_t argument =
      op->kind == OP_INPUT ? import_input_argument(story->block->import, op->number) : IR_NONE;
  Contraction contraction;
  Text name = {0};
  if (argument != IR_NONE)
    text_printf(&name, "argument %u", argument);
  else if (contraction_match(story->ir, op, &contraction))
    text_printf(&name, contraction.window ? "convolution" : "matmul");
  else if (op->kind != OP_GENERIC)
    text_printf(&name, "%s", op_kind_name(op->kind));
  else if (story_changes_layout(story->ir, op))
    text_printf(&name, "transpose");
  else
    text_printf(&name, op->generic.reductions ? "reduce" : "map"),
        op_print_body(body_at(story->ir, op->generic.body), &name);
  return take_text(&name);
}

static json_t *row_json(const Drawing *drawing, ValueId id) {
  const Story *story = drawing->story;
  const Program *program = drawing->version->program;
  const Account *account = &drawing->version->accounts[id.at];
  const Op *op = program_op(program, story->ir, id);
  json_t *reads = json_array();
  for (uint32_t i = 0; i < op->operand_count; i++) {
    uint32_t row = drawing->rows[story_viewed(story->ir, program, program_operand(program, id, i)).at];
    if (row != IR_NONE) json_array_append_new(reads, json_integer(row));
  }
  Text type = {0}, whole = {0}, where = {0};
  uint32_t origin = op->kind == OP_INPUT ? IR_NONE : account->origin;
  type_print(story->ir, op->type, &type);
  op_print(story->ir, program_value(program, id)->op, &whole);
  if (origin != IR_NONE) story_print_origin(story, origin, &where);
  return json_pack("{so so so so sI ss sf sb sb so so}", "name", name_json(story, id, program), "type",
                   take_text(&type), "op", take_text(&whole), "where", take_text(&where), "origin",
                   origin == IR_NONE ? (json_int_t)-1 : (json_int_t)origin, "layout",
                   (const char *)intern_data(&drawing->layouts, drawing->value_layouts[id.at]), "cost",
                   account->cost, "fused", account->host != id.at && !(account->cost > 0), "moves",
                   story_changes_layout(story->ir, op), "reads", reads, "reason",
                   document_string(drawing->reasons ? text_string(&drawing->reasons[id.at]) : ""));
}

static json_t *version_json(Drawing drawing) {
  const Program *program = drawing.version->program;
  json_t *rows = json_array();
  intern(&drawing.layouts, "plain", strlen("plain"));
  intern(&drawing.layouts, "transposed", strlen("transposed"));
  drawing.value_layouts = find_layouts(drawing.story->ir, program, &drawing.layouts);
  drawing.rows = NEW(uint32_t, program->values.count);
  for (ValueId id = {0}; id.at < program->values.count; id.at++) {
    drawing.rows[id.at] = is_drawn(&drawing, id) ? (uint32_t)json_array_size(rows) : IR_NONE;
    if (drawing.rows[id.at] != IR_NONE) json_array_append_new(rows, row_json(&drawing, id));
  }
  intern_free(&drawing.layouts);
  free(drawing.value_layouts);
  free(drawing.rows);
  return json_pack("{sf so}", "cost", drawing.version->cost, "rows", rows);
}

void page_add_block(Page *page, const Story *story, const Text *steps, const Text *reasons) {
  json_t *by_origin = json_array();
  for (uint32_t origin = 0; origin < story->origin_count; origin++)
    json_array_append_new(by_origin, document_string(text_string(&steps[origin])));
  if (!page->blocks) page->blocks = json_array();
  json_array_append_new(
      page->blocks,
      json_pack("{so sb so so so}", "function", document_string(story->block->block->function), "nested",
                !story->block->block->is_function_body, "steps", by_origin, "before",
                version_json((Drawing){.story = story, .version = &story->before}), "after",
                version_json((Drawing){.story = story, .version = &story->after, .reasons = reasons})));
}

void page_finish(Page *page, const char *name, const char *unit, Text *out) {
  json_t *data = json_pack("{so ss so}", "name", document_string(name), "unit", unit, "blocks",
                           page->blocks ? page->blocks : json_array());
  Text json = {0};
  document_append(&json, data, JSON_COMPACT);
  const char *marker = strstr(TEMPLATE, DATA_MARKER);
  text_append(out, TEMPLATE, (size_t)(marker - TEMPLATE));
  /* Without a '<', no text can end the script element that holds it. */
  const char *at = text_string(&json);
  for (const char *bracket; (bracket = strchr(at, '<')); at = bracket + 1) {
    text_append(out, at, (size_t)(bracket - at));
    text_printf(out, "\\u003c");
  }
  text_append(out, at, strlen(at));
  text_printf(out, "%s", marker + strlen(DATA_MARKER));
  vec_free(&json);
  *page = (Page){0};
}
