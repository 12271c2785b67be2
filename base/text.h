/* A growable run of bytes. A zeroed one is empty; after any append it ends in an uncounted zero byte. */
#pragma once

#include "base/vec.h"
#include <stdarg.h>
#include <stdbool.h>

typedef Vec(char) Text;

void text_append(Text *text, const void *data, size_t bytes);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vprintf(Text *text, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

static inline const char *text_string(const Text *text) { return text->count ? text->at : ""; }

/* Each moves `at` past what it reads, if that is there. A number is plain digits, and below UINT32_MAX. */
bool text_skip(const char **at, const char *prefix);
bool text_read_number(const char **at, uint32_t *number);

/* Takes bytes piece by piece, so that a large output is never whole in memory. */
typedef struct {
  void (*write)(void *context, const void *data, size_t bytes);
  void *context;
} Sink;

/* One that appends to the text. */
Sink text_sink(Text *text);
