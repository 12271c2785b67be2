/* The top-level forms of the rule language. Each handler gets a list that starts with its keyword. */
#pragma once

#include "egraph/syntax.h"

typedef struct {
  Reader reader;
  const EgraphScript *script;
  /* The position of the form in hand. */
  size_t line_start, counted_to;
  uint32_t line;
} Loader;

typedef bool FormHandler(Loader *loader, const Form *form);

FormHandler egraph_load_sort, egraph_load_datatype, egraph_load_datatypes, egraph_load_constructor,
    egraph_load_relation, egraph_load_ruleset;
FormHandler egraph_load_rewrite, egraph_load_birewrite, egraph_load_rule, egraph_load_let, egraph_load_action;
FormHandler egraph_load_run, egraph_load_check, egraph_load_fail, egraph_load_extract, egraph_load_print_size,
    egraph_load_explain;

/* An option is a keyword, followed by a value of the given kind unless it is a flag. */
typedef struct {
  const char *keyword;
  bool is_flag;
  FormKind kind;
  const Form **value; /* left alone if the option is absent; a flag's is its keyword */
} FormOption;

/* Reads the form's items from `first` on as options. */
bool egraph_read_options(const Reader *reader, const Form *form, uint32_t first, const FormOption *options,
                         size_t count);
bool egraph_read_ruleset(const Reader *reader, const Form *name, uint32_t *ruleset);
/* Adds the expression's nodes, and leaves the graph rebuilt. */
bool egraph_evaluate(Reader *reader, const Form *form, Global *result);
void egraph_print_and_free(const Loader *loader, Text *line);
