#include "mlir/scan.h"

#include "mlir/context.h"
#include <string.h>

/* MLIR recurses once for each operator of an affine expression. */
enum { MAX_OPERATORS = 1024 };
enum { MAX_ALIAS_DEPTH = 1024, MAX_ALIAS_TOKENS = 1 << 20 };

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

/* What an alias, or a token, amounts to once the aliases in it are written out. */
typedef struct {
  size_t depth, tokens;
} Extent;

typedef struct {
  Interner aliases;
  Vec(Extent) alias_extents;
  uint32_t defining; /* an alias + 1, or 0 */
  bool defining_location;
  Text open; /* the brackets that are open */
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

static Extent track_alias(Nesting *nesting, const Source *source, Token token) {
  const char *name = source->text + token.begin;
  Token next = scan_token(source, token.end);
  uint32_t id = 0;
  if (!nesting->open.count && scan_is(source, next, "=")) {
    id = intern(&nesting->aliases, name, token.end - token.begin);
    if (id == nesting->alias_extents.count) vec_push(&nesting->alias_extents, (Extent){0});
    nesting->defining = id + 1;
    nesting->defining_location = scan_is(source, scan_token(source, next.end), "loc");
    return (Extent){0};
  }
  return intern_find(&nesting->aliases, name, token.end - token.begin, &id) ? nesting->alias_extents.at[id]
                                                                            : (Extent){0};
}

/* Adds the token to the alias being defined. Locations are printed as aliases again, so they do not grow. */
static bool aliases_fit(Nesting *nesting, const Source *source, Token token) {
  char first = source->text[token.begin];
  Extent used = first == '#' || first == '!' ? track_alias(nesting, source, token) : (Extent){0};
  bool begins_op =
      !nesting->open.count && (scan_is(source, token, "module") || scan_is(source, token, "func.func") ||
                               (first == '"' && scan_is(source, scan_token(source, token.end), "(")));
  if (first == '%' || begins_op) nesting->defining = 0;
  if (!nesting->defining) return true;
  Extent *defined = &nesting->alias_extents.at[nesting->defining - 1];
  if (nesting->open.count + used.depth > defined->depth) defined->depth = nesting->open.count + used.depth;
  if (!nesting->defining_location) defined->tokens += used.tokens + 1;
  return defined->depth <= MAX_ALIAS_DEPTH && (!used.tokens || defined->tokens <= MAX_ALIAS_TOKENS);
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
    track_bracket(&nesting, source, token);
    if (!aliases_fit(&nesting, source, token))
      fits = diag_error_at(diag, source, token.begin, "aliases within aliases expand too far");
    else if (nesting.open.count > MODULE_MAX_NESTING)
      fits = diag_error_at(diag, source, token.begin, "nesting is deeper than the limit of %d",
                           MODULE_MAX_NESTING);
    else if (operators_at(&nesting, source, token) > MAX_OPERATORS)
      fits = diag_error_at(diag, source, token.begin, "expression has more than %d operators", MAX_OPERATORS);
    facts->has_resources |= source->text[token.begin] == '{' && !strncmp(source->text + token.end, "-#", 2);
    facts->spells_locations |=
        scan_is(source, token, "loc") && scan_is(source, scan_token(source, token.end), "(");
    facts->spells_buffer_name |= scan_is(source, token, "\"" CONTEXT_BUFFER_NAME "\"");
  }
  intern_free(&nesting.aliases);
  vec_free(&nesting.alias_extents);
  vec_free(&nesting.open);
  return fits;
}
