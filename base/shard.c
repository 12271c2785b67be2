#include "base/shard.h"

bool shard_parse(const char *text, Shard *shard, Diag *diag) {
  *shard = (Shard){0};
  if (!text) return true;
  const char *rest = text;
  if (!text_read_number(&rest, &shard->index) || !text_skip(&rest, "/") ||
      !text_read_number(&rest, &shard->count) || *rest || !shard->count || shard->index > shard->count)
    return diag_error(diag, NULL, "'%s' is not a shard; write I/N with I at most N, such as 2/8", text);
  shard->index %= shard->count;
  return true;
}
