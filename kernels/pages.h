/* Large zeroed blocks for tensors, in huge pages where the system grants them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { TENSOR_ALIGNMENT = 64 };

static inline size_t pages_align(size_t bytes) {
  return (bytes + TENSOR_ALIGNMENT - 1) & -(size_t)TENSOR_ALIGNMENT;
}

/* A zeroed one holds nothing. */
typedef struct {
  char *at;
  size_t bytes;
} Pages;

/* False if there is no room. */
bool pages_map(Pages *pages, size_t bytes);
void pages_unmap(Pages *pages);

/* The size of this machine's memory. */
double pages_installed_bytes(void);
