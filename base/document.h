/* JSON documents, between Jansson's values and packsat's text and errors. */
#pragma once

#include "base/diag.h"
#include <jansson.h>

/* Skips a byte-order mark. NULL after an error, which has the position. */
json_t *document_parse(const Source *source, size_t flags, Diag *diag);

/* Appends the value and releases it. False if it is NULL, as it is when Jansson could not build it. */
bool document_append(Text *out, json_t *value, size_t flags);

/* JSON is UTF-8, so a path or a message that is not loses its odd bytes. */
json_t *document_string(const char *text);
