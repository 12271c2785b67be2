#include "base/shard.h"

#include <ctype.h>

static bool read_number(const char **text, char end, uint32_t *number) {
  char *rest = NULL;
  unsigned long long value = strtoull(*text, &rest, 10);
  bool ok = isdigit((unsigned char)**text) && *rest == end && value <= UINT32_MAX;
  *number = (uint32_t)value;
  *text = rest + 1;
  return ok;
}

bool shard_parse(const char *text, Shard *shard, Diag *diag) {
  *shard = (Shard){0};
  if (!text) return true;
  const char *rest = text;
  if (!read_number(&rest, '/', &shard->index) || !read_number(&rest, '\0', &shard->count) || !shard->count ||
      shard->index > shard->count)
    return diag_error(diag, NULL, "'%s' is not a shard; write I/N with I at most N, such as 2/8", text);
  shard->index %= shard->count;
  return true;
}
