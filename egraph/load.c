#include "egraph/load.h"

#include "base/memory.h"
#include <string.h>

static const struct {
  const char *keyword, *usage;
  uint32_t min_items, max_items; /* with the keyword */
  FormHandler *handler;
  bool is_command;
} top_level_forms[] = {
    {"rewrite", "pattern replacement option...", 3, UINT32_MAX, egraph_load_rewrite, false},
    {"birewrite", "pattern pattern option...", 3, UINT32_MAX, egraph_load_birewrite, false},
    {"rule", "(fact...) (action...) option...", 3, UINT32_MAX, egraph_load_rule, false},
    {"let", "name expression", 3, 3, egraph_load_let, false},
    {"union", "expression expression", 3, 3, egraph_load_action, false},
    {"subsume", "(Table argument...)", 2, 2, egraph_load_action, false},
    {"sort", "Name", 2, 3, egraph_load_sort, false},
    {"datatype", "Name (Constructor Sort...)...", 2, UINT32_MAX, egraph_load_datatype, false},
    {"datatype*", "(Name (Constructor Sort...)...)...", 1, UINT32_MAX, egraph_load_datatypes, false},
    {"constructor", "Name (Sort...) Sort option...", 4, UINT32_MAX, egraph_load_constructor, false},
    {"relation", "Name (Sort...)", 3, 3, egraph_load_relation, false},
    {"ruleset", "name", 2, 2, egraph_load_ruleset, false},
    {"run", "[ruleset] iterations", 2, UINT32_MAX, egraph_load_run, true},
    {"check", "fact...", 1, UINT32_MAX, egraph_load_check, true},
    {"fail", "(check fact...)", 2, 2, egraph_load_fail, true},
    {"extract", "expression", 2, 2, egraph_load_extract, true},
    {"explain", "expression expression", 3, 3, egraph_load_explain, true},
    {"print-size", "[Table]", 1, 2, egraph_load_print_size, true},
};

static bool load_form(Loader *loader, const Form *form) {
  const Reader *reader = &loader->reader;
  const char *head = form_head(reader, form);
  if (!*head) return form_error(reader, form, "expected a form such as (datatype ...) or (rewrite ...)");
  for (size_t i = 0; i < COUNT_OF(top_level_forms); i++) {
    if (strcmp(head, top_level_forms[i].keyword) != 0) continue;
    if (top_level_forms[i].is_command && !loader->script)
      return form_error(reader, form, "'%s' cannot be used in a file of rules", head);
    if (form->count < top_level_forms[i].min_items || form->count > top_level_forms[i].max_items)
      return form_error(reader, form, "expected (%s %s)", head, top_level_forms[i].usage);
    return top_level_forms[i].handler(loader, form);
  }
  const Meaning *meaning = form_meaning(reader, form->items);
  if (meaning->table != EGRAPH_NONE || meaning->primitive != EGRAPH_NONE)
    return egraph_load_action(loader, form);
  return form_error(reader, form->items, "'%s' is not a supported form or a declared table", head);
}

static void count_lines(Loader *loader) {
  for (; loader->counted_to < loader->reader.offset; loader->counted_to++) {
    if (loader->reader.source->text[loader->counted_to] != '\n') continue;
    loader->line++;
    loader->line_start = loader->counted_to + 1;
  }
}

bool egraph_load(EGraph *graph, const Source *source, const EgraphScript *script, Diag *diag) {
  Loader loader = {.reader = {.graph = graph, .source = source, .diag = diag}, .script = script, .line = 1};
  bool loaded = true;
  while (loaded && egraph_reader_has_form(&loader.reader)) {
    Form form;
    count_lines(&loader);
    loaded = egraph_read_form(&loader.reader, &form) && load_form(&loader, &form);
  }
  egraph_reader_free(&loader.reader);
  egraph_rebuild(graph);
  return loaded;
}

bool egraph_read_options(const Reader *reader, const Form *form, uint32_t first, const FormOption *options,
                         size_t count) {
  static const char *const kind_names[] = {"a list", "a name", "an integer", "a string"};
  for (uint32_t at = first; at < form->count; at++) {
    const Form *item = &form->items[at];
    const char *keyword = form_symbol(reader, item);
    if (keyword[0] != ':') return form_error(reader, item, "expected an option or ')'");
    const FormOption *option = options;
    while (option != options + count && strcmp(option->keyword, keyword) != 0) option++;
    if (option == options + count)
      return form_error(reader, item, "option '%s' is not supported here", keyword);
    if (*option->value) return form_error(reader, item, "option '%s' is given twice", keyword);
    if (!option->is_flag && (++at == form->count || form->items[at].kind != option->kind))
      return form_error(reader, item, "option '%s' takes %s", keyword, kind_names[option->kind]);
    *option->value = &form->items[at];
  }
  return true;
}

bool egraph_read_ruleset(const Reader *reader, const Form *name, uint32_t *ruleset) {
  *ruleset = name ? form_meaning(reader, name)->ruleset : EGRAPH_DEFAULT_RULESET;
  return *ruleset != EGRAPH_NONE ||
         form_error(reader, name, "ruleset '%s' is not declared", form_symbol(reader, name));
}
