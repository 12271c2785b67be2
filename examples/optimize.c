/* Optimizes the MLIR on standard input, under the profile that the argument names.
 *   cc optimize.c $(pkg-config --cflags --libs packsat) -o optimize && ./optimize bytes < model.mlir */
#include <packsat.h>
#include <stdio.h>
#include <stdlib.h>

static char *read_all(FILE *file, size_t *bytes) {
  for (char *data = NULL;;) {
    size_t capacity = 2 * *bytes + 4096;
    char *grown = realloc(data, capacity);
    if (!grown) abort();
    data = grown;
    *bytes += fread(data + *bytes, 1, capacity - *bytes, file);
    if (*bytes < capacity) return data;
  }
}

int main(int argc, char **argv) {
  size_t bytes = 0;
  char *model = read_all(stdin, &bytes);

  PacksatOptions options = packsat_default_options();
  if (argc > 1) options.profile = argv[1];
  PacksatContext *context = packsat_open(&options);
  const PacksatResult *result = packsat_optimize_buffer(context, "<stdin>", model, bytes);
  if (result) {
    fwrite(result->output, 1, result->output_bytes, stdout);
    fprintf(stderr, "%g -> %g %s\n", result->cost_before, result->cost_after, result->unit);
  } else {
    fputs(packsat_error(context), stderr);
  }
  packsat_close(context);
  free(model);
  return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
