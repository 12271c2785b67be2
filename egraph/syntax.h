/* S-expressions, read one top-level form at a time. */
#pragma once

#include "egraph/graph.h"

typedef enum { FORM_LIST, FORM_SYMBOL, FORM_INTEGER, FORM_STRING } FormKind;

typedef struct Form {
  FormKind kind;
  uint32_t value; /* a name's id, or a literal's value in the graph */
  size_t offset;
  uint32_t count;
  const struct Form *items;
} Form;

/* Set the first three; release with egraph_reader_free. */
typedef struct {
  EGraph *graph;
  const Source *source;
  Diag *diag;
  size_t offset;
  Arena lists;
  Vec(Form) open_items;
} Reader;

/* Skips to the next form and says whether there is one. */
bool egraph_reader_has_form(Reader *reader);
/* The form is valid until the next is read. */
bool egraph_read_form(Reader *reader, Form *form);
void egraph_reader_free(Reader *reader);

/* Records an error at a form, and is false. */
#define form_error(reader, form, ...)                                                                        \
  (diag_error_at((reader)->diag, (reader)->source, (form)->offset, __VA_ARGS__), false)

/* A symbol's text, or "" for any other form. */
static inline const char *form_symbol(const Reader *reader, const Form *form) {
  return form->kind == FORM_SYMBOL ? intern_data(&reader->graph->names, form->value) : "";
}

/* The symbol that starts a list, or "". */
static inline const char *form_head(const Reader *reader, const Form *form) {
  return form->count ? form_symbol(reader, form->items) : "";
}

/* Of a symbol. */
static inline Meaning *form_meaning(const Reader *reader, const Form *form) {
  return &reader->graph->meanings.at[form->value];
}
