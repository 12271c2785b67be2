#include "base/diag.h"

#include <string.h>

/* A line of weights can be megabytes long, so only this much is quoted on each side of the caret. */
enum { QUOTED_BYTES = 120 };

static size_t line_end(const Source *source, size_t offset) {
  if (offset >= source->bytes) return source->bytes;
  const char *newline = memchr(source->text + offset, '\n', source->bytes - offset);
  return newline ? (size_t)(newline - source->text) : source->bytes;
}

size_t source_offset(const Source *source, size_t line, size_t column) {
  size_t start = 0;
  for (; line > 1 && start < source->bytes; line--) start = line_end(source, start) + 1;
  size_t end = line_end(source, start), offset = start + (column ? column - 1 : 0);
  return offset < end ? offset : end;
}

static bool continues_character(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

static void quote_line(Text *out, const Source *source, size_t start, size_t offset) {
  size_t end = line_end(source, offset);
  if (offset - start > QUOTED_BYTES) start = offset - QUOTED_BYTES;
  if (end - offset > QUOTED_BYTES) end = offset + QUOTED_BYTES;
  if (end > offset && source->text[end - 1] == '\r') end--;
  for (size_t at = start; at < end; at++) {
    unsigned char byte = (unsigned char)source->text[at];
    text_append(out, byte < ' ' && byte != '\t' ? "?" : &source->text[at], 1);
  }
  text_append(out, "\n", 1);
  for (size_t at = start; at < offset; at++)
    if (!continues_character(source->text[at])) text_append(out, source->text[at] == '\t' ? "\t" : " ", 1);
  text_append(out, "^\n", 2);
}

__attribute__((format(printf, 2, 0))) static void add_message(Diag *diag, const char *format,
                                                              va_list arguments) {
  text_printf(&diag->messages, "error: ");
  text_vprintf(&diag->messages, format, arguments);
  text_append(&diag->messages, "\n", 1);
}

bool diag_error(Diag *diag, const char *subject, const char *format, ...) {
  if (subject) text_printf(&diag->messages, "%s: ", subject);
  va_list arguments;
  va_start(arguments, format);
  add_message(diag, format, arguments);
  va_end(arguments);
  return false;
}

bool diag_error_at(Diag *diag, const Source *source, size_t offset, const char *format, ...) {
  if (offset > source->bytes) offset = source->bytes;
  size_t line = 1, start = 0;
  for (size_t end; (end = line_end(source, start)) < offset; line++) start = end + 1;
  text_printf(&diag->messages, "%s:%zu:%zu: ", source->name, line, offset - start + 1);
  va_list arguments;
  va_start(arguments, format);
  add_message(diag, format, arguments);
  va_end(arguments);
  quote_line(&diag->messages, source, start, offset);
  return false;
}

void diag_append_reason(const char *messages, Text *out) {
  const char *marked = strstr(messages, "error: "), *reason = marked ? marked + strlen("error: ") : messages;
  text_append(out, reason, strcspn(reason, "\n"));
}
