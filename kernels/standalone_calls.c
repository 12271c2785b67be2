#include "kernels/standalone_calls.h"

#include "base/memory.h"
#include <inttypes.h>
#include <string.h>

static const char *const c_types[ELEMENT_FOREIGN] = {
    [ELEMENT_F16] = "uint16_t", [ELEMENT_BF16] = "uint16_t", [ELEMENT_F32] = "float",
    [ELEMENT_F64] = "double",   [ELEMENT_I1] = "uint8_t",    [ELEMENT_I8] = "int8_t",
    [ELEMENT_I16] = "int16_t",  [ELEMENT_I32] = "int32_t",   [ELEMENT_I64] = "int64_t",
    [ELEMENT_INDEX] = "int64_t"};

/* One function's body. Each compound size becomes a variable, declared at its first use. */
typedef struct {
  const StandaloneOptions *options;
  Interner declared;
  Text declarations, statements;
  uint32_t *arena_slots; /* for each block of the arena, its number in the generated table */
} Writer;

static void write_size(Writer *writer, SizeId id, Text *out);

static void declare_size(Writer *writer, SizeId id) {
  static const char *const functions[] = {
      [SIZE_ADD] = "add",         [SIZE_MUL] = "mul", [SIZE_FLOORDIV] = "floordiv",
      [SIZE_CEILDIV] = "ceildiv", [SIZE_MIN] = "min", [SIZE_MAX_OF] = "max"};
  uint32_t known = intern_count(&writer->declared);
  if (intern(&writer->declared, &id, sizeof id) < known) return;
  const Size *size = size_at(writer->options->ir, id);
  Text operands = {0};
  write_size(writer, size->left, &operands);
  text_printf(&operands, ", ");
  write_size(writer, size->right, &operands);
  text_printf(&writer->declarations, "  const int64_t size%u = packsat_%s(%s%s);\n", id.at,
              functions[size->kind], operands.at,
              size->kind == SIZE_ADD || size->kind == SIZE_MUL ? ", &overflow" : "");
  vec_free(&operands);
}

static void write_size(Writer *writer, SizeId id, Text *out) {
  const StandaloneOptions *options = writer->options;
  const Size *size = size_at(options->ir, id);
  if (size->kind == SIZE_CONSTANT ||
      (size_is_symbol(size) && options->program->inputs.at[size->input].is_weight)) {
    text_printf(out, "%" PRId64, size_evaluate(options->ir, id, options->symbols));
  } else if (size->kind == SIZE_DIM) {
    text_printf(out, "arg%u_dim%" PRId64, size->input, size->value);
  } else if (size->kind == SIZE_INDEX) {
    text_printf(out, "arg%u", size->input);
  } else {
    declare_size(writer, id);
    text_printf(out, "size%u", id.at);
  }
}

static const Type *argument_type(const StandaloneOptions *options, uint32_t number) {
  return type_at(options->ir, options->program->inputs.at[number].type);
}

static const Type *result_type(const StandaloneOptions *options, uint32_t number) {
  return type_at(options->ir,
                 program_op(options->program, options->ir, options->program->roots.at[number].value)->type);
}

static bool has_dynamic_size(const Ir *ir, const Type *type) {
  for (uint32_t d = 0; d < type->rank; d++)
    if (!size_is_static(ir, type->dims[d])) return true;
  return false;
}

static bool has_dynamic_result(const StandaloneOptions *options) {
  for (uint32_t i = 0; i < options->plan->results.count; i++)
    if (has_dynamic_size(options->ir, result_type(options, i))) return true;
  return false;
}

/* $_run takes the data; $_result_shapes takes only what sizes depend on. */
static void write_signature(const StandaloneOptions *options, bool with_data, Text *out) {
  Text list = {0};
  if (with_data) text_printf(&list, ", $_state *state");
  for (uint32_t i = 0; i < options->argument_count; i++) {
    const Type *type = argument_type(options, i);
    if (options->program->inputs.at[i].is_weight) continue;
    if (type->is_scalar && (with_data || type->element == ELEMENT_INDEX))
      text_printf(&list, ", %s arg%u", c_types[type->element], i);
    else if (with_data)
      text_printf(&list, ", const %s *arg%u", c_types[type->element], i);
    for (uint32_t d = 0; d < type->rank; d++)
      if (!size_is_static(options->ir, type->dims[d])) text_printf(&list, ", int64_t arg%u_dim%u", i, d);
  }
  for (uint32_t i = 0; i < options->plan->results.count; i++) {
    const Type *type = result_type(options, i);
    if (with_data)
      text_printf(&list, ", %s *result%u", c_types[type->element], i);
    else if (has_dynamic_size(options->ir, type))
      text_printf(&list, ", int64_t result%u_shape[%u]", i, type->rank);
  }
  text_printf(out, "const char *$_%s(%s)", with_data ? "run" : "result_shapes",
              text_string(&list) + strlen(", "));
  vec_free(&list);
}

static void describe_parameter(const Ir *ir, const char *kind, uint32_t number, const Type *type, Text *out) {
  text_printf(out, "\n *   %s%u: ", kind, number);
  for (uint32_t d = 0; d < type->rank; d++)
    if (size_is_static(ir, type->dims[d]))
      text_printf(out, "%" PRId64 "x", size_at(ir, type->dims[d])->value);
    else
      text_printf(out, "?x");
  text_printf(out, "%s", element_name(type->element));
}

void standalone_declare(const StandaloneOptions *options, Text *out) {
  text_printf(out, " *");
  for (uint32_t i = 0; i < options->argument_count; i++)
    if (!options->program->inputs.at[i].is_weight)
      describe_parameter(options->ir, "arg", i, argument_type(options, i), out);
  for (uint32_t i = 0; i < options->plan->results.count; i++)
    describe_parameter(options->ir, "result", i, result_type(options, i), out);
  text_printf(out, "\n */\n");
  write_signature(options, true, out);
  text_printf(out, ";\n");
  if (!has_dynamic_result(options)) return;
  text_printf(out, "\n/* The shapes that results of dynamic size will have. */\n");
  write_signature(options, false, out);
  text_printf(out, ";\n");
}

static void write_requirements(Writer *writer) {
  Text checks = {0};
  Interner written = {0};
  vec_each (requirement, &writer->options->plan->requirements) {
    uint32_t known = intern_count(&written);
    if (intern(&written, (SizeId[]){requirement->small, requirement->large}, 2 * sizeof(SizeId)) < known)
      continue;
    text_printf(&checks, " ||\n      ");
    write_size(writer, requirement->small, &checks);
    text_printf(&checks, " > ");
    write_size(writer, requirement->large, &checks);
  }
  const StandaloneOptions *options = writer->options;
  for (uint32_t i = 0; i < options->argument_count; i++)
    for (uint32_t d = 0; d < argument_type(options, i)->rank; d++)
      if (!size_is_static(options->ir, argument_type(options, i)->dims[d]))
        text_printf(&checks, " || arg%u_dim%u < 0", i, d);
  text_printf(&writer->statements, "  if (overflow%s) return \"the sizes do not fit each other\";\n",
              text_string(&checks));
  intern_free(&written);
  vec_free(&checks);
}

static int lowest_first(const void *left, const void *right) {
  const Block *a = *(const Block *const *)left, *b = *(const Block *const *)right;
  return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset) : (a > b) - (a < b);
}

/* Stacked in the order of the plan's offsets, blocks of the planned sizes need no more room than it does. */
static void write_blocks(Writer *writer) {
  const Plan *plan = writer->options->plan;
  Text *out = &writer->statements;
  Vec(const Block *) blocks = {0};
  vec_each (block, &plan->blocks)
    if (block->region == REGION_ARENA) vec_push(&blocks, block);
  if (blocks.count) qsort(blocks.at, blocks.count, sizeof *blocks.at, lowest_first);
  text_printf(out, "  const packsat_block blocks[PACKSAT_BLOCKS + 1] = {\n");
  for (uint32_t i = 0; i < blocks.count; i++) {
    writer->arena_slots[blocks.at[i] - plan->blocks.at] = i;
    text_printf(out, "      {");
    write_size(writer, blocks.at[i]->bytes, out);
    text_printf(out, ", %u, %u},\n", blocks.at[i]->first_step, blocks.at[i]->last_step);
  }
  text_printf(
      out,
      "      {0, 0, 0}};\n  const char *error = packsat_place(state, blocks);\n  if (error) return error;\n");
  vec_free(&blocks);
}

static void write_place(Writer *writer, Place place) {
  const StandaloneOptions *options = writer->options;
  const Block *block = &options->plan->blocks.at[place.block];
  Text *out = &writer->statements;
  if (block->region == REGION_WEIGHTS)
    text_printf(out, "state->weights + %zu", block->offset);
  else if (block->region == REGION_ARENA)
    text_printf(out, "state->arena + state->offsets[%u]", writer->arena_slots[place.block]);
  else if (block->region == REGION_RESULT)
    text_printf(out, "(char *)result%u", block->number);
  else
    text_printf(out, "(char *)%sarg%u", argument_type(options, block->number)->is_scalar ? "&" : "",
                block->number);
  if (size_is(options->ir, place.offset, 0)) return;
  text_printf(out, " + ");
  write_size(writer, place.offset, out);
}

static void write_kernel_call(Writer *writer, const Step *step, const Kernel *kernel) {
  Text *out = &writer->statements;
  text_printf(out, "  if ((error = packsat_failure(packsat_kernel_%u((void *[]){", step->chain);
  for (uint32_t i = 0; i < step->place_count; i++) {
    text_printf(out, "%s", i ? ", " : "");
    write_place(writer, plan_places(writer->options->plan, step)[i]);
  }
  text_printf(out, "}, %s", kernel->sizes.count ? "(int64_t[]){" : "NULL");
  vec_each (size, &kernel->sizes) {
    write_size(writer, *size, out);
    text_printf(out, "%s", size == &vec_last(&kernel->sizes) ? "}" : ", ");
  }
  text_printf(out, ", state->scratch, 0, 1)))) return error;\n");
}

static void write_move(Writer *writer, const Step *step) {
  const StandaloneOptions *options = writer->options;
  const Op *op = program_op(options->program, options->ir, step->value);
  const Place *places = plan_places(options->plan, step), target = places[step->place_count - 1];
  Text *out = &writer->statements;
  text_printf(out, "  memcpy(");
  write_place(writer, target);
  text_printf(out, ", ");
  if (step->kind == STEP_COPY) {
    write_place(writer, places[0]);
  } else {
    text_printf(out, "&(uint64_t){");
    if (op->kind == OP_SIZE)
      write_size(writer, op->size, out);
    else
      text_printf(out, "0x%" PRIx64, op->bits);
    text_printf(out, "}");
  }
  text_printf(out, ", ");
  write_size(writer, options->plan->blocks.at[target.block].bytes, out);
  text_printf(out, ");\n");
}

static void write_result_shapes(Writer *writer) {
  for (uint32_t i = 0; i < writer->options->plan->results.count; i++) {
    const Type *type = result_type(writer->options, i);
    for (uint32_t d = 0; d < type->rank && has_dynamic_size(writer->options->ir, type); d++) {
      text_printf(&writer->statements, "  result%u_shape[%u] = ", i, d);
      write_size(writer, type->dims[d], &writer->statements);
      text_printf(&writer->statements, ";\n");
    }
  }
}

/* Without kernels, it is $_result_shapes. */
static void define_function(const StandaloneOptions *options, const Kernel *kernels, Text *out) {
  Writer writer = {.options = options, .arena_slots = NEW(uint32_t, options->plan->blocks.count)};
  write_requirements(&writer);
  if (kernels) {
    write_blocks(&writer);
    vec_each (step, &options->plan->steps[PHASE_CALL]) {
      if (step->kind == STEP_KERNEL)
        write_kernel_call(&writer, step, &kernels[step->chain]);
      else
        write_move(&writer, step);
    }
  } else {
    write_result_shapes(&writer);
  }
  text_printf(out, "\n");
  write_signature(options, kernels != NULL, out);
  text_printf(out, " {\n  int overflow = 0;\n%s%s  return NULL;\n}\n", text_string(&writer.declarations),
              text_string(&writer.statements));
  free(writer.arena_slots);
  vec_free(&writer.statements);
  vec_free(&writer.declarations);
  intern_free(&writer.declared);
}

void standalone_define(const StandaloneOptions *options, const Kernel *kernels, Text *out) {
  define_function(options, kernels, out);
  if (has_dynamic_result(options)) define_function(options, NULL, out);
}
