/* Mutations for text formats. Most changes of a byte only break the syntax, so these change whole tokens and
 * bracketed groups, and reach what lies behind the parser. */
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include <ctype.h>
#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t bytes, size_t max_bytes);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t bytes, size_t max_bytes, unsigned seed);

enum { NUMBER = '0', WORD = 'a', STRING = '"' };

typedef struct {
  const char *at;
  size_t bytes;
  int kind; /* one of the above, or the opening bracket */
} Piece;
typedef Vec(Piece) Pieces;

static bool is_one_of(char byte, const char *set) { return byte && strchr(set, byte); }
static bool is_in_word(char byte) { return isalnum((unsigned char)byte) || is_one_of(byte, "_-+.%#"); }

static Piece token_at(const char *at, const char *end) {
  const char *next = at + 1;
  if (*at == '"') {
    const char *quote = memchr(next, '"', (size_t)(end - next));
    return (Piece){at, (size_t)((quote ? quote + 1 : end) - at), STRING};
  }
  while (next < end && is_in_word(*next)) next++;
  return (Piece){at, (size_t)(next - at), is_one_of(*at, "-0123456789") ? NUMBER : WORD};
}

static Pieces find_pieces(const char *at, const char *end) {
  Pieces pieces = {0};
  Strings open = {0};
  for (; at < end; at++) {
    if (is_one_of(*at, "([{<")) {
      vec_push(&open, at);
    } else if (is_one_of(*at, ")]}>") && open.count) {
      const char *start = vec_pop(&open);
      vec_push(&pieces, (Piece){start, (size_t)(at + 1 - start), *start});
    } else if (*at == '"' || is_in_word(*at)) {
      vec_push(&pieces, token_at(at, end));
      at += vec_last(&pieces).bytes - 1;
    }
  }
  vec_free(&open);
  return pieces;
}

static Piece any_piece(const Pieces *pieces, Random *random) {
  return pieces->at[random_below(random, (uint32_t)pieces->count)];
}

static Piece replacement_for(Piece old, const Pieces *pieces, Random *random) {
  static const char *const NUMBERS[] = {"0",
                                        "1",
                                        "-1",
                                        "2",
                                        "3",
                                        "7",
                                        "64",
                                        "0.5",
                                        "65536",
                                        "2147483648",
                                        "1e-30",
                                        "4294967295",
                                        "4294967296",
                                        "1e-320",
                                        "1e289",
                                        "-1e289",
                                        "1e308",
                                        "9223372036854775807",
                                        "-9223372036854775808"};
  if (old.kind == NUMBER && random_below(random, 2)) {
    const char *number = NUMBERS[random_below(random, COUNT_OF(NUMBERS))];
    return (Piece){number, strlen(number), NUMBER};
  }
  Piece other = any_piece(pieces, random);
  for (uint32_t tries = random_below(random, 32); tries && other.kind != old.kind; tries--)
    other = any_piece(pieces, random);
  return other;
}

/* Replaces a piece, drops it, or gives it a neighbour. */
static Text edited(const char *text, size_t bytes, const Pieces *pieces, Random *random) {
  Piece old = any_piece(pieces, random), other = replacement_for(old, pieces, random);
  const char *rest = old.at + old.bytes, *end = text + bytes;
  bool has_comma = rest < end && *rest == ',';
  uint32_t action = random_below(random, 6);
  Text out = {0};
  text_append(&out, text, (size_t)(old.at - text));
  if (action) text_append(&out, other.at, other.bytes);
  if (action == 1) text_append(&out, has_comma || rest == end || *rest == ']' ? "," : " ", 1);
  rest = action == 1 ? old.at : rest + (!action && has_comma);
  text_append(&out, rest, (size_t)(end - rest));
  return out;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t bytes, size_t max_bytes, unsigned seed) {
  Random random = {seed};
  const char *text = (const char *)data;
  Pieces pieces = random_below(&random, 4) ? find_pieces(text, text + bytes) : (Pieces){0};
  Text out = pieces.count ? edited(text, bytes, &pieces, &random) : (Text){0};
  if (out.count && out.count <= max_bytes)
    memcpy(data, out.at, bytes = out.count);
  else
    bytes = LLVMFuzzerMutate(data, bytes, max_bytes);
  vec_free(&out);
  vec_free(&pieces);
  return bytes;
}
