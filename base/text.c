#include "base/text.h"

#include <stdio.h>
#include <string.h>

void text_append(Text *text, const void *data, size_t bytes) {
  vec_reserve(text, text->count + bytes + 1);
  if (bytes) memcpy(text->at + text->count, data, bytes);
  text->count += bytes;
  text->at[text->count] = '\0';
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  size_t bytes = (size_t)vsnprintf(NULL, 0, format, again);
  va_end(again);
  vec_reserve(text, text->count + bytes + 1);
  (void)vsnprintf(text->at + text->count, bytes + 1, format, arguments);
  text->count += bytes;
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(text, format, arguments);
  va_end(arguments);
}
