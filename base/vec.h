/* Growable arrays. A zeroed one is empty. Growth moves the items, so hold indices, not pointers. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define Vec(type)                                                                                            \
  struct {                                                                                                   \
    type *at;                                                                                                \
    size_t count, capacity;                                                                                  \
  }

typedef Vec(uint32_t) U32Vec;
typedef Vec(const char *) Strings;

#define vec_reserve(vec, needed)                                                                             \
  ((size_t)(needed) > (vec)->capacity ? (void)((vec)->at = vec_grown((vec)->at, &(vec)->capacity, (needed),  \
                                                                     sizeof(__typeof__(*(vec)->at))))        \
                                      : (void)0)

/* The item is evaluated before the array grows, so it may be read from the same array. */
#define vec_push(vec, ...)                                                                                   \
  __extension__({                                                                                            \
    __typeof__(*(vec)->at) pushed_ = (__VA_ARGS__);                                                          \
    vec_reserve((vec), (vec)->count + 1);                                                                    \
    (vec)->at[(vec)->count++] = pushed_;                                                                     \
  })

#define vec_pop(vec) ((vec)->at[--(vec)->count])
#define vec_last(vec) ((vec)->at[(vec)->count - 1])
#define vec_free(vec) (free((vec)->at), (vec)->at = NULL, (void)((vec)->count = (vec)->capacity = 0))

/* `item` points at each item in turn; the loop body must not grow the array. */
#define vec_each(item, vec)                                                                                  \
  for (__typeof__ (&*(vec)->at)(item) = (vec)->at; (item) && (item) != (vec)->at + (vec)->count; (item)++)

void *vec_grown(void *items, size_t *capacity, size_t needed, size_t item_bytes)
    __attribute__((returns_nonnull));
