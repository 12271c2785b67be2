/* How long jobs report to their caller. A NULL or zeroed Progress reports nothing. */
#pragma once

#include <stddef.h>

typedef struct {
  void (*report)(void *context, const char *phase, size_t done, size_t total);
  void *context;
} Progress;

static inline void progress_report(const Progress *progress, const char *phase, size_t done, size_t total) {
  if (progress && progress->report) progress->report(progress->context, phase, done, total);
}
