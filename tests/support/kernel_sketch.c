#include "tests/support/kernel_sketch.h"

#include "base/memory.h"
#include <assert.h>
#include <ctype.h>
#include <string.h>

/* A dynamic size is the symbol whose number is its value. */
static int64_t symbol_value(const void *context, const Size *symbol) {
  (void)context;
  return symbol->input;
}
const Symbols SKETCH_SYMBOLS = {.value = symbol_value};

static char *next_word(char **text) {
  char *word = strsep(text, " ");
  return word && !*word ? next_word(text) : word;
}

static SizeId read_size(Ir *ir, const char *word) {
  return *word == '?' ? size_dim(ir, (uint32_t)strtol(word + 1, NULL, 10), 0)
                      : size_constant(ir, strtol(word, NULL, 10));
}

static uint32_t read_sizes(Ir *ir, char *text, SizeId *sizes) {
  uint32_t count = 0;
  for (char *word; (word = next_word(&text));) sizes[count++] = read_size(ir, word);
  return count;
}

static uint32_t read_numbers(char *text, uint32_t *numbers) {
  uint32_t count = 0;
  for (char *word; (word = next_word(&text));) numbers[count++] = (uint32_t)strtol(word, NULL, 10);
  return count;
}

static Element read_element(const char *word) {
  for (Element element = 0; word && element < ELEMENT_FOREIGN; element++)
    if (!strcmp(word, element_name(element))) return element;
  abort();
}

typedef struct {
  Ir *ir;
  Op op;
  char loops[IR_MAX_LOOPS + 1];
} Sketch;

static uint32_t loop_named(const Sketch *sketch, char name) {
  const char *found = strchr(sketch->loops, name);
  assert(found);
  return (uint32_t)(found - sketch->loops);
}

/* Returns the least size that the access fits in. */
static SizeId read_access(const Sketch *sketch, char *word, Access *access) {
  Ir *ir = sketch->ir;
  SizeId size = size_constant(ir, 1);
  for (char *term, *end; (term = strsep(&word, "+"));) {
    long factor = strtol(term, &end, 10);
    SizeId last = size_constant(ir, 1);
    if (end == term) factor = 1;
    if (*end) {
      access_add_term(access, loop_named(sketch, *end), factor);
      last = size_sub(ir, sketch->op.generic.extents[loop_named(sketch, *end)], last);
    } else {
      access->offset = (int32_t)factor;
    }
    if (factor > 0) size = size_add(ir, size, size_mul(ir, last, size_constant(ir, factor)));
  }
  return size;
}

static void read_operand(Sketch *sketch, char *text) {
  Ir *ir = sketch->ir;
  Generic *generic = &sketch->op.generic;
  const char *mark = next_word(&text);
  bool is_output = !strcmp(mark, "out"), is_init = !strcmp(mark, "acc"), is_scalar = !strcmp(mark, "scalar"),
       is_table = !strcmp(mark, "table");
  Element element = read_element(is_output || is_init || is_scalar || is_table ? next_word(&text) : mark);
  SizeId dims[IR_MAX_RANK];
  Map map = {0};
  for (char *word; !is_table && (word = next_word(&text)); map.rank++)
    dims[map.rank] = read_access(sketch, word, &map.at[map.rank]);
  TypeId type = is_scalar ? type_scalar(ir, element)
                          : type_tensor(ir, element, is_table ? read_sizes(ir, text, dims) : map.rank, dims);
  if (is_output || is_init) {
    generic->outputs[generic->output_count++] =
        (Output){type, map_intern(ir, &map), is_init ? sketch->op.operand_count : IR_NONE};
    generic->reductions = ((1U << generic->loop_count) - 1) & ~map_loops(&map);
  }
  if (is_output) return;
  generic->maps[sketch->op.operand_count] = map_intern(ir, &map);
  op_add_operand(&sketch->op, type);
}

static uint8_t opcode_named(const char *name) {
  for (uint32_t opcode = 0; opcode <= SCALAR_ASSERT; opcode++) {
    const char *dot = strchr(scalar_info(opcode)->name, '.');
    if (dot && !strcmp(dot + 1, name)) return (uint8_t)opcode;
  }
  abort();
}

typedef struct {
  BodyBuilder builder;
  uint8_t values[BODY_MAX_INSTRUCTIONS];
  uint32_t count;
} Stack;

static uint8_t read_operation(const Sketch *sketch, Stack *stack, char *word, const char *element) {
  Instruction instruction = {.opcode = opcode_named(strsep(&word, "."))};
  uint8_t number = word ? (uint8_t)strtol(word, NULL, 10) : 0;
  const Type *table =
      instruction.opcode == SCALAR_EXTRACT ? type_at(sketch->ir, sketch->op.operands[number]) : NULL;
  instruction.arg_count = (uint8_t)(table ? table->rank : scalar_info(instruction.opcode)->operand_count);
  assert(stack->count >= instruction.arg_count);
  stack->count -= instruction.arg_count;
  memcpy(instruction.args, stack->values + stack->count, instruction.arg_count);
  instruction.element = stack->builder.body.at[instruction.args[instruction.opcode == SCALAR_SELECT]].element;
  if (instruction.opcode == SCALAR_CMPF || instruction.opcode == SCALAR_CMPI) {
    instruction.element = ELEMENT_I1;
    instruction.predicate = number;
  } else if (instruction.opcode == SCALAR_ASSERT) {
    instruction.bits = number;
  } else if (table) {
    instruction.element = table->element;
    instruction.source = number;
  }
  if (element) instruction.element = read_element(element);
  return body_add(&stack->builder, instruction);
}

static void read_word(const Sketch *sketch, Stack *stack, char *element) {
  char *word = strsep(&element, ":");
  uint8_t value;
  if (isdigit(*word)) {
    uint32_t operand = (uint32_t)strtol(word, NULL, 10);
    value = body_add_source(&stack->builder, SCALAR_OPERAND,
                            type_at(sketch->ir, sketch->op.operands[operand])->element, operand);
  } else if (*word == '@') {
    value = body_add_source(&stack->builder, SCALAR_INDEX, ELEMENT_INDEX, loop_named(sketch, word[1]));
  } else if (*word == '#') {
    value =
        body_add_constant(&stack->builder, scalar_from_double(read_element(element), strtod(word + 1, NULL)));
  } else if (!strcmp(word, "dup")) {
    value = stack->values[stack->count - 1];
  } else if (!strcmp(word, "swap")) {
    value = stack->values[stack->count - 2];
    stack->values[stack->count - 2] = stack->values[stack->count - 1];
    stack->count--;
  } else {
    value = read_operation(sketch, stack, word, element);
  }
  if (stack->builder.body.at[value].opcode != SCALAR_ASSERT) stack->values[stack->count++] = value;
}

static OpId read_generic(Ir *ir, char *text) {
  Sketch sketch = {.ir = ir, .op = op_blank(OP_GENERIC, (TypeId){0})};
  Generic *generic = &sketch.op.generic;
  char *loops = strsep(&text, "|"), *operands = strsep(&text, "|"), *word;
  while ((word = next_word(&loops))) {
    sketch.loops[generic->loop_count] = *word;
    generic->extents[generic->loop_count++] = read_size(ir, word + 2);
  }
  while ((word = strsep(&operands, ","))) read_operand(&sketch, word);
  Stack stack = {0};
  while ((word = next_word(&text))) read_word(&sketch, &stack, word);
  if (stack.count != generic->output_count ||
      !body_finish(ir, &stack.builder, stack.values, stack.count, &generic->body))
    abort();
  sketch.op.type = generic->outputs[0].type;
  return op_intern(ir, &sketch.op);
}

static void read_packing(Ir *ir, const char *name, char *text, Op *op) {
  TypeId plain = op->type;
  op->tiling.tile_count = read_numbers(strsep(&text, "|"), op->tiling.tiled_dims);
  read_sizes(ir, strsep(&text, "|"), op->tiling.tiles);
  read_numbers(text, op->tiling.outer_dims);
  TypeId packed = op_packed_type(ir, plain, &op->tiling);
  op->kind = strcmp(name, "unpack") ? OP_PACK : OP_UNPACK;
  op->type = op->kind == OP_PACK ? packed : plain;
  op_add_operand(op, op->kind == OP_PACK ? plain : packed);
  if (!strcmp(name, "pack")) op_add_operand(op, type_scalar(ir, type_at(ir, plain)->element));
}

static void read_window(Ir *ir, const char *name, char *text, Op *op) {
  TypeId whole = op->type;
  uint32_t rank = read_sizes(ir, strsep(&text, "|"), op->window.offsets);
  read_sizes(ir, strsep(&text, "|"), op->window.sizes);
  read_sizes(ir, text, op->window.strides);
  TypeId part = type_tensor(ir, type_at(ir, whole)->element, rank, op->window.sizes);
  op->kind = strcmp(name, "slice") ? OP_INSERT : OP_SLICE;
  if (op->kind == OP_SLICE)
    op->type = part;
  else
    op_add_operand(op, part);
  op_add_operand(op, whole);
}

static void read_pad(Ir *ir, char *text, Type type, Op *op) {
  SizeId high[IR_MAX_RANK] = {0};
  read_sizes(ir, strsep(&text, "|"), op->low);
  read_sizes(ir, text, high);
  for (uint32_t dim = 0; dim < type.rank; dim++)
    type.dims[dim] = size_add(ir, type.dims[dim], size_add(ir, op->low[dim], high[dim]));
  op->kind = OP_PAD;
  op_add_operand(op, op->type);
  op_add_operand(op, type_scalar(ir, type.element));
  op->type = type_tensor(ir, type.element, type.rank, type.dims);
}

static void read_concat(Ir *ir, char *text, Type type, Op *op) {
  SizeId sizes[IR_MAX_OPERANDS], total = size_constant(ir, 0);
  read_numbers(strsep(&text, "|"), &op->dim);
  for (uint32_t i = 0, count = read_sizes(ir, text, sizes); i < count; i++) {
    type.dims[op->dim] = sizes[i];
    op_add_operand(op, type_tensor(ir, type.element, type.rank, type.dims));
    total = size_add(ir, total, sizes[i]);
  }
  type.dims[op->dim] = total;
  op->kind = OP_CONCAT;
  op->type = type_tensor(ir, type.element, type.rank, type.dims);
}

static OpId read_named(Ir *ir, char *text) {
  char *head = strsep(&text, "|");
  const char *name = next_word(&head);
  Type type = {.element = read_element(next_word(&head))};
  type.rank = read_sizes(ir, strsep(&text, "|"), type.dims);
  Op op = op_blank(OP_FILL, type_tensor(ir, type.element, type.rank, type.dims));
  if (strstr(name, "pack")) {
    read_packing(ir, name, text, &op);
  } else if (!strcmp(name, "slice") || !strcmp(name, "insert")) {
    read_window(ir, name, text, &op);
  } else if (!strcmp(name, "pad")) {
    read_pad(ir, text, type, &op);
  } else if (!strcmp(name, "concat")) {
    read_concat(ir, text, type, &op);
  } else if (!strcmp(name, "softmax")) {
    op.kind = OP_SOFTMAX;
    read_numbers(text, &op.dim);
    op_add_operand(&op, op.type);
  } else {
    op_add_operand(&op, type_scalar(ir, type.element));
  }
  return op_intern(ir, &op);
}

OpId sketch_op(Ir *ir, const char *text) {
  char *copy = memory_copy_string(text + strspn(text, " "));
  OpId op = !*copy ? NO_OP : *copy == '|' || copy[1] == '=' ? read_generic(ir, copy) : read_named(ir, copy);
  free(copy);
  return op;
}

Group sketch_group(Ir *ir, const char *text) {
  char *copy = memory_copy_string(text), *rest = copy;
  Group group = group_of(sketch_op(ir, strsep(&rest, ";")));
  if (rest) group.init = sketch_op(ir, strsep(&rest, ";"));
  if (rest) group.epilogue = sketch_op(ir, rest);
  free(copy);
  return group;
}
