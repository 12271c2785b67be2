/* Expressions. A table's name makes an atom in a query, and an addition in an action. */
#include "egraph/compile.h"

#include <string.h>

enum { MAX_VARIABLES = 1024 };

static uint32_t new_register(Compiler *compiler, const Form *form, uint32_t sort) {
  uint32_t target = (uint32_t)compiler->registers.count;
  vec_push(&compiler->registers, (Register){target, sort, EGRAPH_NONE, false, form});
  return target;
}

bool egraph_expect_sort(Compiler *compiler, const Form *form, uint32_t target, uint32_t sort) {
  const Reader *reader = compiler->reader;
  uint32_t *actual = &register_at(compiler, target)->sort;
  if (*actual == EGRAPH_NONE) return form_error(reader, form, "'%s' gives no value", form_head(reader, form));
  if (*actual == EGRAPH_ANY) *actual = sort;
  if (sort == EGRAPH_ANY || *actual == sort) return true;
  return form_error(reader, form, "expected sort %s, but this has sort %s",
                    egraph_sort_name(reader->graph, sort), egraph_sort_name(reader->graph, *actual));
}

bool egraph_add_variable(Compiler *compiler, const Form *name, uint32_t target) {
  if (compiler->variables.count == MAX_VARIABLES)
    return form_error(compiler->reader, name, "a rule has at most %d variables", MAX_VARIABLES);
  vec_push(&compiler->variables, (Variable){name->value, target});
  return true;
}

uint32_t egraph_find_variable(const Compiler *compiler, uint32_t name) {
  vec_each (variable, &compiler->variables)
    if (variable->name == name) return variable->target;
  return EGRAPH_NONE;
}

static uint32_t add_constant(Compiler *compiler, const Form *form, uint32_t sort, uint32_t value,
                             uint32_t global) {
  uint32_t target = new_register(compiler, form, sort);
  vec_push(&compiler->program.constants, (Constant){target, value, global, compiler->in_query});
  return target;
}

static bool compile_symbol(Compiler *compiler, const Form *form, uint32_t *result) {
  const Reader *reader = compiler->reader;
  const char *name = form_symbol(reader, form);
  Meaning meaning = *form_meaning(reader, form);
  *result = egraph_find_variable(compiler, form->value);
  if (*result != EGRAPH_NONE) return true;
  if (meaning.global != EGRAPH_NONE) {
    *result = add_constant(compiler, form, reader->graph->globals.at[meaning.global].sort, 0, meaning.global);
    return true;
  }
  if (meaning.table != EGRAPH_NONE)
    return form_error(reader, form, "'%s' is a table; write (%s ...) to use it", name, name);
  if (name[0] == ':' || !strcmp(name, "true") || !strcmp(name, "false"))
    return form_error(reader, form, "'%s' is not supported here", name);
  if (!compiler->in_query) return form_error(reader, form, "variable '%s' is not bound", name);
  *result = new_register(compiler, form, EGRAPH_ANY);
  return !strcmp(name, "_") || egraph_add_variable(compiler, form, *result);
}

static bool compile_arguments(Compiler *compiler, const Form *form, const EgraphSignature *signature,
                              Operation *operation) {
  operation->count = form->count - 1;
  if (operation->count != signature->arity)
    return form_error(compiler->reader, form, "'%s' takes %u argument%s, not %u", signature->name,
                      signature->arity, signature->arity == 1 ? "" : "s", operation->count);
  for (uint32_t i = 0; i < operation->count; i++) {
    uint32_t target = 0;
    const Form *argument = &form->items[i + 1];
    if (!egraph_compile_expression(compiler, argument, &target) ||
        !egraph_expect_sort(compiler, argument, target, signature->arguments[i]))
      return false;
    operation->arguments[i] = register_operand(compiler, target);
  }
  return true;
}

static bool compile_table_call(Compiler *compiler, const Form *form, uint32_t table, uint32_t *result) {
  Program *program = &compiler->program;
  const EgraphSignature *signature = egraph_table_signature(compiler->reader->graph, table);
  size_t atom = program->atoms.count; /* claimed before the arguments', so that the root comes first */
  if (compiler->in_query) {
    if (atom == QUERY_MAX_ATOMS)
      return form_error(compiler->reader, form, "a query names at most %d tables", QUERY_MAX_ATOMS);
    vec_push(&program->atoms, (Atom){.table = table});
  }
  Operation addition = {.kind = OPERATION_ADD, .callee = table, .partner = no_operand};
  if (!compile_arguments(compiler, form, signature, &addition)) return false;
  uint32_t node = new_register(compiler, form, signature->result);
  *result = new_register(compiler, form, signature->result);
  register_at(compiler, *result)->node = node;
  addition.result = (Operand){*result, node};
  if (!compiler->in_query) {
    vec_push(&program->actions, addition);
    return true;
  }
  uint32_t *registers = program->atoms.at[atom].registers;
  registers[ROW_NODE] = node;
  registers[ROW_CLASS] = *result;
  for (uint32_t i = 0; i < addition.count; i++) registers[ROW_ARGUMENTS + i] = addition.arguments[i].value;
  return true;
}

static bool compile_primitive_call(Compiler *compiler, const Form *form, uint32_t primitive,
                                   uint32_t *result) {
  Program *program = &compiler->program;
  const EgraphSignature *signature = &compiler->reader->graph->primitives.at[primitive].signature;
  Operation call = {.kind = OPERATION_CALL, .callee = primitive, .partner = no_operand};
  if (!compiler->in_query && signature->arity && signature->arguments[0] == EGRAPH_ANY)
    return form_error(compiler->reader, form, "'%s' belongs in a query", signature->name);
  if (!compile_arguments(compiler, form, signature, &call)) return false;
  *result = new_register(compiler, form, signature->result);
  call.result = (Operand){*result, *result};
  if (!compiler->in_query)
    vec_push(&program->actions, call);
  else if (program->calls.count < QUERY_MAX_CALLS)
    vec_push(&program->calls, call);
  else
    return form_error(compiler->reader, form, "a query calls at most %d primitives", QUERY_MAX_CALLS);
  return true;
}

bool egraph_compile_expression(Compiler *compiler, const Form *form, uint32_t *result) {
  const Reader *reader = compiler->reader;
  if (form->kind == FORM_SYMBOL) return compile_symbol(compiler, form, result);
  if (form->kind != FORM_LIST) {
    *result = add_constant(compiler, form, form->kind == FORM_INTEGER ? EGRAPH_I64 : EGRAPH_STRING,
                           form->value, EGRAPH_NONE);
    return true;
  }
  if (!*form_head(reader, form))
    return form_error(reader, form, "expected the name of a table or a primitive after '('");
  Meaning meaning = *form_meaning(reader, form->items);
  if (meaning.table != EGRAPH_NONE) return compile_table_call(compiler, form, meaning.table, result);
  if (meaning.primitive != EGRAPH_NONE)
    return compile_primitive_call(compiler, form, meaning.primitive, result);
  return form_error(reader, form->items, "'%s' is not declared, or is not supported here",
                    form_head(reader, form));
}

bool egraph_compile_value(Compiler *compiler, const Form *form, uint32_t *result) {
  return egraph_compile_expression(compiler, form, result) &&
         egraph_expect_sort(compiler, form, *result, EGRAPH_ANY);
}
