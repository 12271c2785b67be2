/* Facts, and the check that they bind every variable. */
#include "egraph/compile.h"

#include <string.h>

bool egraph_compile_pattern(Compiler *compiler, const Form *form, uint32_t *result) {
  compiler->in_query = true;
  return egraph_compile_value(compiler, form, result);
}

static bool compile_equation(Compiler *compiler, const Form *form) {
  uint32_t left = 0, right = 0;
  if (form->count != 3) return form_error(compiler->reader, form, "expected (= expression expression)");
  if (!egraph_compile_value(compiler, &form->items[1], &left) ||
      !egraph_compile_value(compiler, &form->items[2], &right) ||
      !egraph_expect_sort(compiler, &form->items[2], right, register_at(compiler, left)->sort))
    return false;
  Register *kept = register_at(compiler, left), *merged = register_at(compiler, right);
  kept->sort = merged->sort;
  if (kept->node == EGRAPH_NONE) kept->node = merged->node;
  merged->same_as = kept->same_as;
  return true;
}

static void bind(Compiler *compiler, uint32_t *target) {
  *target = register_root(compiler, *target);
  compiler->registers.at[*target].bound = true;
}

static bool is_ready(const Compiler *compiler, const Operation *call) {
  for (uint32_t i = 0; i < call->count; i++)
    if (!register_at(compiler, call->arguments[i].value)->bound) return false;
  return true;
}

/* Keeps the written order, except that a call waits for those that bind its arguments. */
static void order_calls(Compiler *compiler) {
  Operation *calls = compiler->program.calls.at;
  for (size_t done = 0, count = compiler->program.calls.count; done < count; done++) {
    size_t next = done;
    while (next < count && !is_ready(compiler, &calls[next])) next++;
    if (next == count) return;
    Operation call = calls[next];
    memmove(calls + done + 1, calls + done, (next - done) * sizeof *calls);
    for (uint32_t i = 0; i < call.count; i++) bind(compiler, &call.arguments[i].value);
    bind(compiler, &call.result.value);
    calls[done] = call;
  }
}

static bool check_bindings(Compiler *compiler) {
  const Reader *reader = compiler->reader;
  vec_each (entry, &compiler->registers)
    if (entry->form->kind == FORM_SYMBOL && !register_at(compiler, entry->same_as)->bound)
      return form_error(reader, entry->form, "variable '%s' is not bound by any table or result",
                        form_symbol(reader, entry->form));
  return true;
}

/* A variable's sort may come from a later fact, so calls that take any one sort are checked last. */
static bool check_generic_calls(Compiler *compiler) {
  vec_each (call, &compiler->program.calls) {
    const EgraphSignature *signature = &compiler->reader->graph->primitives.at[call->callee].signature;
    const Form *form = compiler->registers.at[call->result.node].form;
    for (uint32_t i = 1; i < call->count; i++)
      if (signature->arguments[0] == EGRAPH_ANY && signature->arguments[i] == EGRAPH_ANY &&
          !egraph_expect_sort(compiler, &form->items[i + 1], call->arguments[i].value,
                              register_at(compiler, call->arguments[0].value)->sort))
        return false;
  }
  return true;
}

static bool feeds_an_atom(const Compiler *compiler, const Operation *call) {
  vec_each (atom, &compiler->program.atoms)
    for (uint32_t column = ROW_CLASS; column < compiler->reader->graph->tables.at[atom->table].width;
         column++)
      if (atom->registers[column] == call->result.value) return true;
  return false;
}

/* The host's primitives are spared half-made matches where possible. The built-in ones do not mind. */
static uint32_t count_early_calls(const Compiler *compiler) {
  const Program *program = &compiler->program;
  uint32_t count = (uint32_t)program->calls.count;
  while (count && !feeds_an_atom(compiler, &program->calls.at[count - 1])) count--;
  return count;
}

bool egraph_compile_facts(Compiler *compiler, const Form *facts, uint32_t count) {
  Program *program = &compiler->program;
  compiler->in_query = true;
  for (uint32_t i = 0, ignored = 0; i < count; i++) {
    bool is_equation = !strcmp(form_head(compiler->reader, &facts[i]), "=");
    if (is_equation ? !compile_equation(compiler, &facts[i])
                    : !egraph_compile_expression(compiler, &facts[i], &ignored))
      return false;
  }
  compiler->in_query = false;
  vec_each (constant, &program->constants) bind(compiler, &constant->target);
  vec_each (atom, &program->atoms)
    for (uint32_t column = 0; column < compiler->reader->graph->tables.at[atom->table].width; column++)
      bind(compiler, &atom->registers[column]);
  order_calls(compiler);
  if (!check_bindings(compiler) || !check_generic_calls(compiler)) return false;
  program->early_calls = count_early_calls(compiler);
  return true;
}
