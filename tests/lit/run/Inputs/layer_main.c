#include "my layer.h"
#include <stdio.h>

enum { ROWS = 301 };
static float x[ROWS * 24], y[ROWS * 40], result[ROWS * 40];

int main(int argc, char **argv) {
  fread(x, sizeof x, 1, fopen("x.raw", "rb"));
  fread(y, sizeof y, 1, fopen("y.raw", "rb"));
  my_layer_state *state;
  const char *error = my_layer_open(argv[argc - 1], &state);
  if (error) return puts(error), 1;
  int64_t shape[2];
  if (my_layer_result_shapes(7, 7, shape)) return 2;
  printf("%dx%d\n", (int)shape[0], (int)shape[1]);
  puts(my_layer_run(state, x, 3, y, 4, result));
  for (int rows = 0; rows <= ROWS; rows += 43)
    if (my_layer_run(state, x, rows, y, rows, result)) return 3;
  fwrite(result, sizeof result, 1, fopen("result.raw", "wb"));
  my_layer_close(state);
  return 0;
}
