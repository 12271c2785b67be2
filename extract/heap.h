/* A binary heap of ids, lightest first. A zeroed one is empty. */
#pragma once

#include "extract/graph.h"
#include <assert.h>

typedef struct {
  Weight key;
  uint32_t id;
} HeapEntry;

typedef Vec(HeapEntry) Heap;

static inline void heap_push(Heap *heap, Weight key, uint32_t id) {
  vec_reserve(heap, heap->count + 1);
  size_t at = heap->count++;
  for (; at && key < heap->at[(at - 1) / 2].key; at = (at - 1) / 2) heap->at[at] = heap->at[(at - 1) / 2];
  heap->at[at] = (HeapEntry){key, id};
}

static inline HeapEntry heap_pop(Heap *heap) {
  assert(heap->count);
  HeapEntry top = heap->at[0], last = vec_pop(heap);
  size_t at = 0;
  for (size_t below = 1; below < heap->count; at = below, below = 2 * at + 1) {
    if (below + 1 < heap->count && heap->at[below + 1].key < heap->at[below].key) below++;
    if (heap->at[below].key >= last.key) break;
    heap->at[at] = heap->at[below];
  }
  heap->at[at] = last;
  return top;
}
