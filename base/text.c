#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

void text_append(Text *text, const void *data, size_t bytes) {
  vec_reserve(text, text->count + bytes + 1);
  if (bytes) memcpy(text->at + text->count, data, bytes);
  text->count += bytes;
  text->at[text->count] = '\0';
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
  enum { USUAL_BYTES = 128 };
  va_list again;
  va_copy(again, arguments);
  char usual[USUAL_BYTES];
  size_t bytes = (size_t)vsnprintf(usual, sizeof usual, format, arguments);
  if (bytes < sizeof usual) {
    text_append(text, usual, bytes);
  } else {
    vec_reserve(text, text->count + bytes + 1);
    text->count += (size_t)vsnprintf(text->at + text->count, bytes + 1, format, again);
  }
  va_end(again);
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(text, format, arguments);
  va_end(arguments);
}

static void append(void *text, const void *data, size_t bytes) { text_append(text, data, bytes); }

Sink text_sink(Text *text) { return (Sink){append, text}; }

bool text_skip(const char **at, const char *prefix) {
  if (strncmp(*at, prefix, strlen(prefix)) != 0) return false;
  *at += strlen(prefix);
  return true;
}

bool text_read_number(const char **at, uint32_t *number) {
  char *end = NULL;
  unsigned long long value = isdigit((unsigned char)**at) ? strtoull(*at, &end, 10) : UINT32_MAX;
  if (value >= UINT32_MAX) return false;
  *number = (uint32_t)value;
  *at = end;
  return true;
}
