/* A growable run of bytes. A zeroed one is empty; after any append it ends in an uncounted zero byte. */
#pragma once

#include "base/vec.h"
#include <stdarg.h>

typedef Vec(char) Text;

void text_append(Text *text, const void *data, size_t bytes);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vprintf(Text *text, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

static inline const char *text_string(const Text *text) { return text->count ? text->at : ""; }

/* Takes bytes piece by piece, so that a large output is never whole in memory. */
typedef struct {
  void (*write)(void *context, const void *data, size_t bytes);
  void *context;
} Sink;

/* One that appends to the text. */
Sink text_sink(Text *text);
