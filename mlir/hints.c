/* The `// inputs:` comments that say what to run a function on. */
#include "mlir/executable.h"

#include "base/file.h"
#include "mlir/scan.h"
#include <errno.h>
#include <string.h>

static const char MARKER[] = "// inputs:";

static bool parse_real(const char *text, double *real) {
  char *end = NULL;
  *real = strtod(text, &end);
  return end != text && !*end;
}

static bool parse_value(const char *text, ArgumentHint *hint) {
  char *end = NULL;
  if (!parse_real(text, &hint->real)) return false;
  errno = 0;
  hint->integer = strtoll(text, &end, 10);
  if (*end || errno) hint->integer = hint->real > -0x1p63 && hint->real < 0x1p63 ? (int64_t)hint->real : 0;
  return hint->has_value = true;
}

static bool parse_shape(const char *text, ArgumentHint *hint) {
  for (char *end = NULL; *text >= '0' && *text <= '9'; text = end + 1) {
    errno = 0;
    int64_t size = strtoll(text, &end, 10);
    if (errno || *end != 'x' || hint->rank == IR_MAX_RANK) return false;
    hint->dims[hint->rank++] = size;
  }
  if (!hint->rank && *text == 'x') text++;
  for (Element element = 0; element < ELEMENT_FOREIGN; element++)
    hint->has_shape |= !strcmp(text, element_name(element));
  return hint->has_shape;
}

static bool parse_range(char *text, ArgumentHint *hint) {
  char *dots = strstr(text, "..");
  if (!dots) return false;
  *dots = 0;
  return hint->has_range =
             parse_real(text, &hint->low) && parse_real(dots + 2, &hint->high) && hint->low <= hint->high;
}

static bool parse_item(const char *text, size_t bytes, ArgumentHint *hint) {
  char copy[256] = {0};
  *hint = (ArgumentHint){0};
  if (bytes >= sizeof copy) return false;
  memcpy(copy, text, bytes);
  char *range = strchr(copy, '=');
  if (range) *range++ = 0;
  if (strcmp(copy, "_") != 0 && !parse_shape(copy, hint)) {
    *hint = (ArgumentHint){0};
    if (!parse_value(copy, hint)) return false;
  }
  return !range || parse_range(range, hint);
}

bool executable_parse_hint(const char *text, ArgumentHint *hint) {
  return parse_item(text, strlen(text), hint);
}

static bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }

static bool parse_line(const Source *source, size_t at, size_t end, ArgumentHints *hints, Diag *diag) {
  for (size_t next; at < end; at = next) {
    const char *comma = memchr(source->text + at, ',', end - at);
    size_t stop = comma ? (size_t)(comma - source->text) : end;
    next = stop + 1;
    while (at < stop && is_blank(source->text[at])) at++;
    while (at < stop && is_blank(source->text[stop - 1])) stop--;
    if (at == stop) continue;
    ArgumentHint hint;
    if (!parse_item(source->text + at, stop - at, &hint))
      return diag_error_at(diag, source, at,
                           "expected a shape such as 4x8xf32 or 16xi32=0..9, a number, or _");
    vec_push(hints, hint);
  }
  return true;
}

/* The name, without its @ and quotes, of the next function at or after `at`; the end if there is none. */
static Token next_function(const Source *source, size_t at) {
  Token token = scan_token(source, at);
  while (token.kind != TOKEN_END && !scan_is(source, token, "func.func"))
    token = scan_token(source, token.end);
  while (token.kind != TOKEN_END && source->text[token.begin] != '@') token = scan_token(source, token.end);
  if (token.kind == TOKEN_END) return token;
  if (token.end - token.begin > 1) return (Token){TOKEN_WORD, token.begin + 1, token.end};
  token = scan_token(source, token.end);
  return token.end - token.begin < 2 ? token : (Token){TOKEN_WORD, token.begin + 1, token.end - 1};
}

bool executable_read_hints(const Source *source, const char *function, size_t line, ArgumentHints *hints,
                           Diag *diag) {
  Token owner = {TOKEN_WORD, 0, 0};
  for (size_t at = 0, end; at < source->bytes; at = end) {
    const char *found = memmem(source->text + at, source->bytes - at, MARKER, strlen(MARKER));
    if (!found) break;
    const char *newline = memchr(found, '\n', source->bytes - (size_t)(found - source->text));
    at = (size_t)(found - source->text);
    end = newline ? (size_t)(newline - source->text) : source->bytes;
    size_t start = at;
    while (start && is_blank(source->text[start - 1])) start--;
    bool after_mark = start == file_mark_bytes(source->text, source->bytes);
    if (start && source->text[start - 1] != '\n' && !after_mark) continue;
    if (owner.begin < end) owner = next_function(source, end);
    if ((owner.kind == TOKEN_END || scan_is(source, owner, function)) && !line--)
      return parse_line(source, at + strlen(MARKER), end, hints, diag);
  }
  return false;
}
