/* Errors, collected as text for the caller to show. A zeroed Diag holds none. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

/* A named input. Nothing here owns the bytes. */
typedef struct {
  const char *name, *text;
  size_t bytes;
} Source;

typedef struct {
  Text messages; /* whole lines, ready to print */
} Diag;

/* Each records an error and returns false, so that a failing function can return the call. */

/* "subject: error: ...", where the subject is usually a file name. Without one: "error: ...". */
bool diag_error(Diag *diag, const char *subject, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* "name:line:col: error: ...", then the source line and a caret under the byte at `offset`. */
bool diag_error_at(Diag *diag, const Source *source, size_t offset, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Appends what the first error in the messages says, without its place or the word "error". */
void diag_append_reason(const char *messages, Text *out);

static inline bool diag_failed(const Diag *diag) { return diag->messages.count > 0; }
static inline void diag_free(Diag *diag) { vec_free(&diag->messages); }

/* The offset of a position counted from 1, clamped to its line and to the text. */
size_t source_offset(const Source *source, size_t line, size_t column);
