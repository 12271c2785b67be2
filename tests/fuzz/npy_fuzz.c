/* A .npy file that is accepted must survive being written and read again. */
#include "ir/npy.h"
#include "tests/fuzz/fuzz.h"
#include <string.h>

static void check_round_trip(Tensor *tensor) {
  Text first = {0}, second = {0};
  npy_format(tensor, &first);
  tensor_free(tensor);
  if (!npy_parse(&(Source){"written", first.at, first.count}, tensor, &(Diag){0})) abort();
  npy_format(tensor, &second);
  if (first.count != second.count || memcmp(first.at, second.at, first.count) != 0) abort();
  tensor_free(tensor);
  vec_free(&first);
  vec_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  Source source = fuzz_source(data, bytes);
  Diag diag = {0};
  Tensor tensor;
  bool accepted = npy_parse(&source, &tensor, &diag);
  if (accepted) check_round_trip(&tensor);
  return fuzz_finish(source, accepted, &diag);
}
