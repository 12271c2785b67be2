/* Runs a fuzz target on the files that are named. */
#include "base/file.h"
#include "tests/fuzz/fuzz.h"
#include <stdio.h>

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    Text input = {0};
    if (!file_read(argv[i], SIZE_MAX, &input, &(Diag){0})) abort();
    LLVMFuzzerTestOneInput((const uint8_t *)input.at, input.count);
    vec_free(&input);
  }
  printf("%d inputs passed\n", argc - 1);
  return 0;
}
