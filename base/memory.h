/* Heap allocation that never returns NULL: running out of memory aborts with a message. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed room for `count` items, released with free(). */
#define NEW(type, count) ((type *)memory_zeroed((count), sizeof(type)))

void *memory_zeroed(size_t count, size_t item_bytes) __attribute__((malloc, returns_nonnull));
void *memory_resize(void *block, size_t count, size_t item_bytes) __attribute__((returns_nonnull));
/* Not zeroed, and aligned to a cache line of 64 bytes. */
void *memory_aligned(size_t bytes) __attribute__((malloc, returns_nonnull));
char *memory_copy_string(const char *text) __attribute__((malloc, returns_nonnull));
