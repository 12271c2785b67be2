#include "base/markup.h"

#include <string.h>

/* The bytes of the character that starts here, or 0. */
static size_t character_bytes(const unsigned char *at) {
  static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
  if (*at < 0x80) return 1;
  size_t bytes = *at < 0xC0 || *at >= 0xF8 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
  uint32_t code = *at & (0x7FU >> bytes);
  for (size_t i = 1; i < bytes; i++) {
    if ((at[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (at[i] & 0x3FU);
  }
  return code < SMALLEST[bytes] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : bytes;
}

static const char *append_character(Text *out, const char *text) {
  size_t bytes = character_bytes((const unsigned char *)text);
  text_append(out, bytes ? text : "?", bytes ? bytes : 1);
  return text + (bytes ? bytes : 1);
}

void markup_append_utf8(Text *out, const char *text) {
  while (*text) text = append_character(out, text);
}

void markup_append(Text *out, const char *text) {
  while (*text) {
    if (strchr("<>&\"'\n\t", *text)) {
      text_printf(out, "&#%d;", *text++);
    } else if ((unsigned char)*text < ' ') {
      text_append(out, "?", 1);
      text++;
    } else {
      text = append_character(out, text);
    }
  }
}
