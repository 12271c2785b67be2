#include "pipeline/constant_args.h"

#include <ctype.h>

enum { MAX_POSITIONS = 1 << 16 };

static bool read_position(const char **at, unsigned long *position) {
  if (!isdigit((unsigned char)**at)) return false;
  char *end;
  *position = strtoul(*at, &end, 10);
  *at = end;
  return *position < MAX_POSITIONS;
}

bool constant_args_parse(const char *list, U32Vec *positions, Diag *diag) {
  if (!list) return true;
  unsigned long first;
  for (const char *at = list; read_position(&at, &first); at++) {
    unsigned long last = first;
    if (*at == '-') {
      at++;
      if (!read_position(&at, &last) || last < first) break;
    }
    while (first <= last) vec_push(positions, (uint32_t)first++);
    if (!*at) return true;
    if (*at != ',') break;
  }
  return diag_error(diag, NULL, "--constant-args is '%s'; give positions below %d, such as 0,2-5", list,
                    MAX_POSITIONS);
}
