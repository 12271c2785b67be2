/* Users' text inside other languages. */
#pragma once

#include "base/text.h"

/* Appends valid UTF-8: each byte that is no part of a character becomes a question mark. */
void markup_append_utf8(Text *out, const char *text);
/* Appends the text as HTML or SVG, fit for an element or a quoted attribute. */
void markup_append(Text *out, const char *text);
