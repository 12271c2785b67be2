#include "base/document.h"

#include "base/file.h"
#include "base/markup.h"

json_t *document_parse(const Source *source, size_t flags, Diag *diag) {
  size_t mark = file_mark_bytes(source->text, source->bytes);
  Source body = {source->name, source->text + mark, source->bytes - mark};
  json_error_t error;
  json_t *value = json_loadb(body.text, body.bytes, flags, &error);
  if (!value)
    diag_error_at(diag, &body, error.position > 0 ? (size_t)error.position - 1 : 0, "%s", error.text);
  return value;
}

static int append_piece(const char *data, size_t bytes, void *out) {
  text_append(out, data, bytes);
  return 0;
}

bool document_append(Text *out, json_t *value, size_t flags) {
  bool written = !json_dump_callback(value, append_piece, out, flags);
  json_decref(value);
  return written;
}

json_t *document_string(const char *text) {
  json_t *string = json_string(text);
  if (string) return string;
  Text valid = {0};
  markup_append_utf8(&valid, text);
  string = json_string(valid.at);
  vec_free(&valid);
  return string;
}
