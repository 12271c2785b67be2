#include "mlir/scan.h"

#include "mlir/context.h"
#include <string.h>

/* MLIR recurses once for each operator of an affine expression. */
enum { MAX_OPERATORS = 1024 };

static bool continues_word(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
         byte == '_' || byte == '.' || byte == '$';
}

static bool is_sigil(char byte) {
  return byte == '%' || byte == '#' || byte == '!' || byte == '^' || byte == '@';
}

static size_t skip_blanks(const Source *source, size_t at) {
  const char *text = source->text;
  while (at < source->bytes) {
    if (text[at] == '/' && at + 1 < source->bytes && text[at + 1] == '/') {
      while (at < source->bytes && text[at] != '\n' && text[at] != '\r') at++;
    } else if ((unsigned char)text[at] <= ' ') {
      at++;
    } else {
      break;
    }
  }
  return at;
}

static size_t string_end(const Source *source, size_t at) {
  for (const char *quote; (quote = memchr(source->text + at, '"', source->bytes - at));) {
    size_t backslashes = 0;
    while (*(quote - 1 - backslashes) == '\\') backslashes++;
    at = (size_t)(quote - source->text) + 1;
    if (backslashes % 2 == 0) return at;
  }
  return source->bytes;
}

Token scan_token(const Source *source, size_t at) {
  const char *text = source->text;
  at = skip_blanks(source, at);
  if (at >= source->bytes) return (Token){TOKEN_END, source->bytes, source->bytes};
  size_t end = at + 1;
  if (text[at] == '"') return (Token){TOKEN_STRING, at, string_end(source, end)};
  if (continues_word(text[at]) || is_sigil(text[at])) {
    bool is_value = text[at] == '%' && end < source->bytes && (text[end] < '0' || text[end] > '9');
    while (end < source->bytes && (continues_word(text[end]) || (is_value && text[end] == '-') ||
                                   (text[at] == '%' && text[end] == '#')))
      end++;
    return (Token){TOKEN_WORD, at, end};
  }
  if (end < source->bytes && ((text[at] == '-' && text[end] == '>') || (text[at] == '>' && text[end] == '=')))
    end++;
  return (Token){TOKEN_MARK, at, end};
}

bool scan_is(const Source *source, Token token, const char *text) {
  size_t bytes = token.end - token.begin;
  return bytes && source->text[token.begin] == text[0] && bytes == strlen(text) &&
         !memcmp(source->text + token.begin, text, bytes);
}

int scan_bracket(const Source *source, Token token) {
  if (token.kind != TOKEN_MARK || token.end - token.begin != 1) return 0;
  char mark = source->text[token.begin];
  return (mark == '(' || mark == '[' || mark == '{' || mark == '<') -
         (mark == ')' || mark == ']' || mark == '}' || mark == '>');
}

Token scan_closing(const Source *source, Token opening) {
  Token token = opening;
  for (int64_t depth = 1; depth && token.kind != TOKEN_END; depth += scan_bracket(source, token))
    token = scan_token(source, token.end);
  return token;
}

/* Aliases nest as brackets do: each counts as deep as its definition. */
typedef struct {
  Interner aliases;
  U32Vec alias_depths;
  uint32_t defining; /* an alias + 1, or 0 */
  Text open;         /* the brackets that are open */
  uint32_t operators;
} Nesting;

static void track_bracket(Nesting *nesting, const Source *source, Token token) {
  int bracket = scan_bracket(source, token);
  char mark = source->text[token.begin];
  if (bracket > 0) vec_push(&nesting->open, mark);
  if (bracket >= 0) return;
  /* '<' and '>' also compare, so they may be unbalanced. */
  while (mark != '>' && nesting->open.count && vec_last(&nesting->open) == '<') nesting->open.count--;
  if (nesting->open.count && (mark != '>' || vec_last(&nesting->open) == '<')) nesting->open.count--;
}

static uint32_t track_alias(Nesting *nesting, const Source *source, Token token) {
  const char *name = source->text + token.begin;
  uint32_t id = 0;
  if (!nesting->open.count && scan_is(source, scan_token(source, token.end), "=")) {
    id = intern(&nesting->aliases, name, token.end - token.begin);
    if (id == nesting->alias_depths.count) vec_push(&nesting->alias_depths, 0);
    nesting->defining = id + 1;
    return 0;
  }
  return intern_find(&nesting->aliases, name, token.end - token.begin, &id) ? nesting->alias_depths.at[id]
                                                                            : 0;
}

static size_t depth_at(Nesting *nesting, const Source *source, Token token) {
  char first = source->text[token.begin];
  track_bracket(nesting, source, token);
  if (first == '%' || (!nesting->open.count && scan_is(source, token, "module"))) nesting->defining = 0;
  size_t depth =
      nesting->open.count + (first == '#' || first == '!' ? track_alias(nesting, source, token) : 0);
  if (nesting->defining && depth > nesting->alias_depths.at[nesting->defining - 1])
    nesting->alias_depths.at[nesting->defining - 1] = (uint32_t)depth;
  return depth;
}

static uint32_t operators_at(Nesting *nesting, const Source *source, Token token) {
  char first = source->text[token.begin];
  if (first == ',' || first == '=' || first == ':' || first == '{') nesting->operators = 0;
  nesting->operators += first == '+' || first == '-' || first == '*' || scan_is(source, token, "mod") ||
                        scan_is(source, token, "floordiv") || scan_is(source, token, "ceildiv");
  return nesting->operators;
}

bool scan_check(const Source *source, ScanFacts *facts, Diag *diag) {
  Nesting nesting = {0};
  bool fits = true;
  for (Token token = scan_token(source, 0); fits && token.kind != TOKEN_END;
       token = scan_token(source, token.end)) {
    if (depth_at(&nesting, source, token) > MODULE_MAX_NESTING)
      fits = diag_error_at(diag, source, token.begin, "nesting is deeper than the limit of %d",
                           MODULE_MAX_NESTING);
    else if (operators_at(&nesting, source, token) > MAX_OPERATORS)
      fits = diag_error_at(diag, source, token.begin, "expression has more than %d operators", MAX_OPERATORS);
    facts->spells_locations |=
        scan_is(source, token, "loc") && scan_is(source, scan_token(source, token.end), "(");
    facts->spells_buffer_name |= scan_is(source, token, "\"" CONTEXT_BUFFER_NAME "\"");
  }
  intern_free(&nesting.aliases);
  vec_free(&nesting.alias_depths);
  vec_free(&nesting.open);
  return fits;
}
