/* Bump allocation. Blocks never move and are all released together. A zeroed arena is empty. */
#pragma once

#include "base/vec.h"

typedef struct {
  Vec(char *) chunks;
  char *next;
  size_t left;
} Arena;

/* Zeroed, and aligned to 8 bytes. */
void *arena_alloc(Arena *arena, size_t bytes) __attribute__((returns_nonnull));
/* The copy is followed by a zero byte, so text comes back as a C string. */
void *arena_copy(Arena *arena, const void *data, size_t bytes) __attribute__((returns_nonnull));
void arena_free(Arena *arena);
