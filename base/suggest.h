/* Finds the name that a mistyped word most likely meant. */
#pragma once

#include <stddef.h>

typedef struct {
  const char *typed;
  const char *best; /* NULL while no candidate is close; not owned */
  size_t distance;
} Suggestion;

/* Start from `{.typed = word}` and offer every valid name. The first of equally close ones wins. */
void suggestion_offer(Suggestion *suggestion, const char *candidate);
