/* Just enough of MLIR's lexical syntax to look over text before MLIR's parser does. */
#pragma once

#include "base/diag.h"
#include <string.h>

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_MARK } TokenKind;

/* A word is a name, with its sigil if it has one, or a number. A mark is "->", ">=" or one character. */
typedef struct {
  TokenKind kind;
  size_t begin, end;
} Token;

/* The first token at or after `at`. */
Token scan_token(const Source *source, size_t at);
/* Inline, so that a literal's length is known where it is asked of every token. */
static inline bool scan_is(const Source *source, Token token, const char *text) {
  size_t bytes = token.end - token.begin;
  return bytes && source->text[token.begin] == text[0] && bytes == strlen(text) &&
         !memcmp(source->text + token.begin, text, bytes);
}
/* 1 for an opening bracket of any kind, -1 for a closing one, otherwise 0. */
int scan_bracket(const Source *source, Token token);
/* The token that closes an opening bracket, or the end. */
Token scan_closing(const Source *source, Token opening);

typedef struct {
  bool has_resources;
  bool spells_locations;
  bool spells_buffer_name; /* so its own locations cannot be told from those that the parser makes up */
} ScanFacts;

/* Refuses text that would overflow the stack of MLIR's recursive parser or printer. */
bool scan_check(const Source *source, ScanFacts *facts, Diag *diag);
