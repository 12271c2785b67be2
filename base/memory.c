#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_abort(void *block) {
  if (block) return block;
  (void)fputs("packsat: out of memory\n", stderr);
  abort();
}

void *memory_zeroed(size_t count, size_t item_bytes) {
  return or_abort(calloc(count ? count : 1, item_bytes));
}

void *memory_resize(void *block, size_t count, size_t item_bytes) {
  return or_abort(reallocarray(block, count ? count : 1, item_bytes));
}

void *memory_aligned(size_t bytes) {
  void *block = NULL;
  return or_abort(posix_memalign(&block, 64, bytes ? bytes : 1) ? NULL : block);
}

char *memory_copy_string(const char *text) { return or_abort(strdup(text)); }
