/* Actions, and handing over the finished program. */
#include "egraph/compile.h"

#include "base/memory.h"
#include <string.h>

static bool compile_union_with(Compiler *compiler, const Form *left_form, Operand left, const Form *form,
                               Operand *right) {
  const Reader *reader = compiler->reader;
  uint32_t target = 0, sort = register_at(compiler, left.value)->sort;
  if (!egraph_is_class_sort(reader->graph, sort))
    return form_error(reader, left_form, "values of sort %s cannot be united",
                      egraph_sort_name(reader->graph, sort));
  if (!egraph_compile_expression(compiler, form, &target) ||
      !egraph_expect_sort(compiler, form, target, sort))
    return false;
  *right = register_operand(compiler, target);
  /* A node that is born into its class needs no class of its own, and so no repair. */
  if (form->kind == FORM_LIST && vec_last(&compiler->program.actions).kind == OPERATION_ADD)
    vec_last(&compiler->program.actions).partner = left;
  else
    vec_push(&compiler->program.actions, (Operation){.kind = OPERATION_UNION,
                                                     .count = 2,
                                                     .arguments = {left, *right},
                                                     .result = no_operand,
                                                     .partner = no_operand});
  return true;
}

static void add_subsumption(Compiler *compiler, Operand node, Operand spared) {
  vec_push(&compiler->program.actions, (Operation){.kind = OPERATION_SUBSUME,
                                                   .count = 1,
                                                   .arguments = {node},
                                                   .result = no_operand,
                                                   .partner = spared});
}

bool egraph_compile_replacement(Compiler *compiler, uint32_t pattern, const Form *replacement, bool subsume) {
  const Reader *reader = compiler->reader;
  Register own = compiler->registers.at[pattern];
  Operand left = register_operand(compiler, pattern), right = no_operand;
  bool is_node = own.form->kind == FORM_LIST && form_meaning(reader, own.form->items)->table != EGRAPH_NONE;
  if (is_node)
    left.node = compiler->program.atoms.at[0].registers[ROW_NODE];
  else if (subsume)
    return form_error(reader, own.form, "only a constructor's node can be subsumed");
  if (!compile_union_with(compiler, own.form, left, replacement, &right)) return false;
  /* A node that turns out to be its own replacement must not vanish. */
  if (subsume) add_subsumption(compiler, left, replacement->kind == FORM_LIST ? right : no_operand);
  return true;
}

static bool compile_union(Compiler *compiler, const Form *form) {
  uint32_t left = 0;
  Operand right = no_operand;
  if (form->count != 3) return form_error(compiler->reader, form, "expected (union expression expression)");
  return egraph_compile_value(compiler, &form->items[1], &left) &&
         compile_union_with(compiler, &form->items[1], register_operand(compiler, left), &form->items[2],
                            &right);
}

static bool compile_subsume(Compiler *compiler, const Form *form) {
  const Reader *reader = compiler->reader;
  uint32_t target = 0;
  if (form->count != 2 || !*form_head(reader, &form->items[1]) ||
      form_meaning(reader, form->items[1].items)->table == EGRAPH_NONE)
    return form_error(reader, form, "expected (subsume (Table argument...))");
  if (!egraph_compile_expression(compiler, &form->items[1], &target)) return false;
  add_subsumption(compiler, register_operand(compiler, target), no_operand);
  return true;
}

static bool compile_let(Compiler *compiler, const Form *form) {
  const Reader *reader = compiler->reader;
  uint32_t target = 0;
  if (form->count != 3 || form->items[1].kind != FORM_SYMBOL)
    return form_error(reader, form, "expected (let name expression)");
  const Form *name = &form->items[1];
  if (egraph_find_variable(compiler, name->value) != EGRAPH_NONE ||
      form_meaning(reader, name)->global != EGRAPH_NONE)
    return form_error(reader, name, "'%s' is already bound", form_symbol(reader, name));
  return egraph_compile_value(compiler, &form->items[2], &target) &&
         egraph_add_variable(compiler, name, target);
}

static bool compile_action(Compiler *compiler, const Form *form) {
  const char *head = form_head(compiler->reader, form);
  uint32_t ignored = 0;
  if (!strcmp(head, "union")) return compile_union(compiler, form);
  if (!strcmp(head, "subsume")) return compile_subsume(compiler, form);
  if (!strcmp(head, "let")) return compile_let(compiler, form);
  if (form->kind != FORM_LIST) return form_error(compiler->reader, form, "expected an action in parentheses");
  return egraph_compile_expression(compiler, form, &ignored);
}

bool egraph_compile_actions(Compiler *compiler, const Form *actions, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (!compile_action(compiler, &actions[i])) return false;
  return true;
}

static void note_input(Program *program, bool *covered, uint32_t target) {
  if (target == EGRAPH_NONE || covered[target]) return;
  covered[target] = true;
  vec_push(&program->inputs, target);
}

static void list_inputs(Program *program) {
  bool *covered = NEW(bool, program->register_count);
  if (program->atoms.count) note_input(program, covered, program->atoms.at[0].registers[ROW_NODE]);
  vec_each (action, &program->actions) {
    for (uint32_t i = 0; i <= action->count; i++) {
      Operand operand = i < action->count ? action->arguments[i] : action->partner;
      note_input(program, covered, operand.value);
      note_input(program, covered, operand.node);
    }
    if (action->result.value != EGRAPH_NONE)
      covered[action->result.value] = covered[action->result.node] = true;
  }
  free(covered);
}

bool egraph_compile_finish(Compiler *compiler, bool compiled, Program *program) {
  compiler->program.register_count = (uint32_t)compiler->registers.count + 1; /* never empty */
  if (compiled)
    list_inputs(&compiler->program);
  else
    program_free(&compiler->program);
  *program = compiler->program;
  vec_free(&compiler->registers);
  vec_free(&compiler->variables);
  return compiled;
}
