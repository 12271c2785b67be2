#include "base/arena.h"

#include "base/memory.h"
#include <string.h>

enum { CHUNK_BYTES = 32 * 1024, ALIGNMENT = 8 };

void *arena_alloc(Arena *arena, size_t bytes) {
  bytes = (bytes / ALIGNMENT + 1) * ALIGNMENT;
  if (bytes > arena->left) {
    arena->left = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
    arena->next = NEW(char, arena->left);
    vec_push(&arena->chunks, arena->next);
  }
  char *block = arena->next;
  arena->next += bytes;
  arena->left -= bytes;
  return block;
}

void *arena_copy(Arena *arena, const void *data, size_t bytes) {
  void *copy = arena_alloc(arena, bytes + 1);
  return bytes ? memcpy(copy, data, bytes) : copy;
}

void arena_free(Arena *arena) {
  vec_each (chunk, &arena->chunks) free(*chunk);
  vec_free(&arena->chunks);
  *arena = (Arena){0};
}
