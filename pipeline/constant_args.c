#include "pipeline/constant_args.h"

enum { MAX_POSITIONS = 1 << 16 };

bool constant_args_parse(const char *list, U32Vec *positions, Diag *diag) {
  if (!list) return true;
  const char *at = list;
  for (uint32_t first; text_read_number(&at, &first);) {
    uint32_t last = first;
    if ((text_skip(&at, "-") && !text_read_number(&at, &last)) || last < first || last >= MAX_POSITIONS)
      break;
    while (first <= last) vec_push(positions, first++);
    if (!*at) return true;
    if (!text_skip(&at, ",")) break;
  }
  return diag_error(diag, NULL, "--constant-args is '%s'; give positions below %d, such as 0,2-5", list,
                    MAX_POSITIONS);
}
