/* Forms that make rules, and actions at the top level. */
#include "base/memory.h"
#include "egraph/apply.h"
#include "egraph/compile.h"
#include "egraph/load.h"

typedef struct {
  const Form *name, *ruleset, *naive, *when, *subsume;
  uint32_t ruleset_id;
} RuleOptions;

/* How many of the options below each form takes. */
enum { RULE_OPTIONS = 3, BIREWRITE_OPTIONS = 4, REWRITE_OPTIONS = 5 };

static bool read_rule_options(const Reader *reader, const Form *form, size_t count, RuleOptions *found) {
  const FormOption options[] = {
      {":name", false, FORM_STRING, &found->name},      {":ruleset", false, FORM_SYMBOL, &found->ruleset},
      {":naive", true, FORM_SYMBOL, &found->naive},     {":when", false, FORM_LIST, &found->when},
      {":subsume", true, FORM_SYMBOL, &found->subsume},
  };
  return egraph_read_options(reader, form, 3, options, count) &&
         egraph_read_ruleset(reader, found->ruleset, &found->ruleset_id);
}

static const char *keep_text(EGraph *graph, const char *text) {
  return egraph_string_value(graph, egraph_string(graph, text));
}

static void add_rule(Loader *loader, const Form *form, const RuleOptions *options, Program program) {
  EGraph *graph = loader->reader.graph;
  Rule rule = {.program = program, .naive = options->naive};
  rule.about = (EgraphRule){.source = keep_text(graph, loader->reader.source->name),
                            .line = loader->line,
                            .column = (uint32_t)(form->offset - loader->line_start + 1),
                            .ruleset = options->ruleset_id,
                            .enabled = true};
  if (options->name) {
    rule.about.name = egraph_string_value(graph, options->name->value);
  } else {
    Text place = {0};
    text_printf(&place, "%s:%u", rule.about.source, rule.about.line);
    rule.about.name = keep_text(graph, place.at);
    vec_free(&place);
  }
  vec_each (atom, &rule.program.atoms) {
    U32Vec *marks = &graph->tables.at[atom->table].marks;
    atom->mark = (uint32_t)marks->count;
    vec_push(marks, 0);
  }
  vec_push(&graph->rules, rule);
}

static bool compile_rewrite(Reader *reader, const Form *from, const Form *to, const RuleOptions *options,
                            Program *program) {
  Compiler compiler = {.reader = reader};
  uint32_t pattern = 0;
  Form when = options->when ? *options->when : (Form){0};
  bool compiled = egraph_compile_pattern(&compiler, from, &pattern) &&
                  egraph_compile_facts(&compiler, when.items, when.count) &&
                  egraph_compile_replacement(&compiler, pattern, to, options->subsume);
  return egraph_compile_finish(&compiler, compiled, program);
}

bool egraph_load_rewrite(Loader *loader, const Form *form) {
  RuleOptions options = {0};
  Program program;
  if (!read_rule_options(&loader->reader, form, REWRITE_OPTIONS, &options) ||
      !compile_rewrite(&loader->reader, &form->items[1], &form->items[2], &options, &program))
    return false;
  add_rule(loader, form, &options, program);
  return true;
}

bool egraph_load_birewrite(Loader *loader, const Form *form) {
  RuleOptions options = {0};
  Program forward, backward;
  if (!read_rule_options(&loader->reader, form, BIREWRITE_OPTIONS, &options) ||
      !compile_rewrite(&loader->reader, &form->items[1], &form->items[2], &options, &forward))
    return false;
  if (!compile_rewrite(&loader->reader, &form->items[2], &form->items[1], &options, &backward)) {
    program_free(&forward);
    return false;
  }
  add_rule(loader, form, &options, forward);
  add_rule(loader, form, &options, backward);
  vec_last(&loader->reader.graph->rules).about.reversed = true;
  return true;
}

bool egraph_load_rule(Loader *loader, const Form *form) {
  Reader *reader = &loader->reader;
  const Form *facts = &form->items[1], *actions = &form->items[2];
  if (facts->kind != FORM_LIST || *form_head(reader, facts))
    return form_error(reader, facts, "expected a list of facts");
  if (actions->kind != FORM_LIST || *form_head(reader, actions))
    return form_error(reader, actions, "expected a list of actions");
  RuleOptions options = {0};
  Compiler compiler = {.reader = reader};
  Program program;
  bool compiled = read_rule_options(reader, form, RULE_OPTIONS, &options) &&
                  egraph_compile_facts(&compiler, facts->items, facts->count) &&
                  egraph_compile_actions(&compiler, actions->items, actions->count);
  if (!egraph_compile_finish(&compiler, compiled, &program)) return false;
  add_rule(loader, form, &options, program);
  return true;
}

static bool perform_setup(const Reader *reader, const Form *form, Setup *setup, uint32_t *value) {
  if (egraph_apply_once(reader->graph, &setup->program, setup->result, value)) return true;
  program_free(&setup->program);
  return form_error(reader, form, "a primitive in this form has no result for its arguments");
}

/* A program can hold a million of these, so they are trimmed to size. */
static void keep_setup(EGraph *graph, Setup setup) {
  Program *program = &setup.program;
  vec_free(&program->inputs);
  program->actions.capacity = program->actions.count;
  program->actions.at = memory_resize(program->actions.at, program->actions.count, sizeof(Operation));
  vec_push(&graph->setups, setup);
}

/* The setup is left to the caller only on success. */
static bool evaluate_setup(Reader *reader, const Form *form, Setup *setup, Global *result) {
  Compiler compiler = {.reader = reader};
  uint32_t target = 0;
  bool compiled = egraph_compile_value(&compiler, form, &target);
  if (compiled) {
    result->sort = register_at(&compiler, target)->sort;
    setup->result = register_operand(&compiler, target).node;
  }
  return egraph_compile_finish(&compiler, compiled, &setup->program) &&
         perform_setup(reader, form, setup, &result->value);
}

bool egraph_evaluate(Reader *reader, const Form *form, Global *result) {
  Setup setup = {0};
  if (!evaluate_setup(reader, form, &setup, result)) return false;
  program_free(&setup.program);
  egraph_rebuild(reader->graph);
  return true;
}

bool egraph_load_let(Loader *loader, const Form *form) {
  Reader *reader = &loader->reader;
  const Form *name = &form->items[1];
  if (name->kind != FORM_SYMBOL) return form_error(reader, name, "expected a name");
  if (form_meaning(reader, name)->global != EGRAPH_NONE)
    return form_error(reader, name, "'%s' is already bound", form_symbol(reader, name));
  Setup setup = {.global = (uint32_t)reader->graph->globals.count};
  Global global = {0};
  if (!evaluate_setup(reader, &form->items[2], &setup, &global)) return false;
  form_meaning(reader, name)->global = setup.global;
  vec_push(&reader->graph->globals, global);
  keep_setup(loader->reader.graph, setup);
  return true;
}

bool egraph_load_action(Loader *loader, const Form *form) {
  Compiler compiler = {.reader = &loader->reader};
  Setup setup = {.global = EGRAPH_NONE, .result = EGRAPH_NONE};
  bool compiled = egraph_compile_actions(&compiler, form, 1);
  if (!egraph_compile_finish(&compiler, compiled, &setup.program) ||
      !perform_setup(&loader->reader, form, &setup, NULL))
    return false;
  keep_setup(loader->reader.graph, setup);
  return true;
}
