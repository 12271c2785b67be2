#include "egraph/syntax.h"

#include "base/file.h"
#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 4096 };

static bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

static bool continues_word(char byte) {
  return (unsigned char)byte > ' ' && byte != '(' && byte != ')' && byte != ';' && byte != '"';
}

bool egraph_reader_has_form(Reader *reader) {
  const Source *source = reader->source;
  if (!reader->offset) reader->offset = file_mark_bytes(source->text, source->bytes);
  for (bool in_comment = false; reader->offset < source->bytes; reader->offset++) {
    char byte = source->text[reader->offset];
    in_comment = byte == ';' || (in_comment && byte != '\n');
    if (!in_comment && !is_space(byte)) return true;
  }
  return false;
}

static char unescape(char byte) {
  switch (byte) {
  case 'n': return '\n';
  case 't': return '\t';
  case '"':
  case '\\': return byte;
  default: return 0;
  }
}

static bool read_string_bytes(Reader *reader, const Form *form, Text *text) {
  const Source *source = reader->source;
  for (size_t at = reader->offset + 1; at < source->bytes; at++) {
    char byte = source->text[at];
    if (byte == '"') {
      reader->offset = at + 1;
      return true;
    }
    if (byte == '\r' && at + 1 < source->bytes && source->text[at + 1] == '\n') continue;
    if (byte == '\\' && at + 1 < source->bytes) byte = unescape(source->text[++at]);
    if (!byte)
      return diag_error_at(reader->diag, source, at,
                           "a string cannot hold this; the escapes are \\n, \\t, \\\" and \\\\");
    text_append(text, &byte, 1);
  }
  return form_error(reader, form, "this string is never closed");
}

static bool read_string(Reader *reader, Form *form) {
  Text text = {0};
  bool read = read_string_bytes(reader, form, &text);
  form->kind = FORM_STRING;
  form->value = egraph_string(reader->graph, text_string(&text));
  vec_free(&text);
  return read;
}

static bool read_integer(Reader *reader, Form *form, const char *word, size_t bytes) {
  bool negative = word[0] == '-';
  int64_t number = 0;
  for (size_t i = negative; i < bytes; i++) {
    if (!isdigit((unsigned char)word[i]))
      return form_error(reader, form, "the only numbers supported are decimal integers");
    int digit = word[i] - '0';
    if (__builtin_mul_overflow(number, 10, &number) ||
        __builtin_add_overflow(number, negative ? -digit : digit, &number))
      return form_error(reader, form, "this integer does not fit in 64 bits");
  }
  form->kind = FORM_INTEGER;
  form->value = egraph_integer(reader->graph, number);
  return true;
}

static bool read_word(Reader *reader, Form *form) {
  const char *word = reader->source->text + reader->offset;
  size_t bytes = 0, left = reader->source->bytes - reader->offset;
  while (bytes < left && continues_word(word[bytes])) bytes++;
  if (!bytes)
    return form_error(reader, form,
                      *word == ')' ? "this ')' closes nothing" : "unexpected control character");
  reader->offset += bytes;
  if (isdigit((unsigned char)word[bytes > 1 && word[0] == '-']))
    return read_integer(reader, form, word, bytes);
  form->kind = FORM_SYMBOL;
  egraph_meaning(reader->graph, word, bytes, &form->value);
  return true;
}

static bool read_form(Reader *reader, Form *form, uint32_t depth) {
  *form = (Form){.kind = FORM_LIST, .offset = reader->offset};
  char first = reader->source->text[reader->offset];
  if (first != '(') return first == '"' ? read_string(reader, form) : read_word(reader, form);
  if (depth == MAX_DEPTH)
    return form_error(reader, form, "lists nest more than %d deep; name the inner terms with let", MAX_DEPTH);
  size_t start = reader->open_items.count;
  for (reader->offset++;;) {
    if (!egraph_reader_has_form(reader)) return form_error(reader, form, "this '(' is never closed");
    if (reader->source->text[reader->offset] == ')') break;
    Form item;
    if (!read_form(reader, &item, depth + 1)) return false;
    vec_push(&reader->open_items, item);
  }
  reader->offset++;
  form->count = (uint32_t)(reader->open_items.count - start);
  if (form->count)
    form->items = arena_copy(&reader->lists, reader->open_items.at + start, form->count * sizeof(Form));
  reader->open_items.count = start;
  return true;
}

bool egraph_read_form(Reader *reader, Form *form) {
  arena_free(&reader->lists);
  return read_form(reader, form, 0);
}

void egraph_reader_free(Reader *reader) {
  arena_free(&reader->lists);
  vec_free(&reader->open_items);
}
