#include "base/vec.h"

#include "base/memory.h"

void *vec_grown(void *items, size_t *capacity, size_t needed, size_t item_bytes) {
  size_t doubled = *capacity ? 2 * *capacity : 8;
  *capacity = needed > doubled ? needed : doubled;
  return memory_resize(items, *capacity, item_bytes);
}
