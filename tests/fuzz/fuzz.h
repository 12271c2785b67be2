/* Each target is one file that defines libFuzzer's entry point. It aborts when it sees a fault. */
#pragma once

#include "base/diag.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

/* A copy that ends in a zero byte, as a file that was read does. Free it with fuzz_finish. */
static inline Source fuzz_source(const uint8_t *data, size_t bytes) {
  char *text = calloc(bytes + 1, 1);
  if (!text) abort();
  for (size_t i = 0; i < bytes; i++) text[i] = (char)data[i];
  return (Source){"input", text, bytes};
}

/* An input is either accepted in silence, or refused with a reason. */
static inline int fuzz_finish(Source source, bool accepted, Diag *diag) {
  if (accepted == diag_failed(diag)) abort();
  free((char *)source.text);
  diag_free(diag);
  return 0;
}
