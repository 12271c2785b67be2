/* The egraph-serialize format, and extraction from whatever it describes. */
#include "cli/egraph/extract_json.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  Source source = fuzz_source(data, bytes);
  Diag diag = {0};
  NamedProblem named = {0};
  Extraction extraction;
  bool accepted = extract_json_read(&source, &named, &diag);
  if (accepted && extract(&named.problem, &(ExtractOptions){.effort = 0.01, .seconds = 10}, &extraction)) {
    Text answer = {0};
    extract_json_write(&named, &extraction, &answer);
    if (!(extraction.lower_bound <= extraction.cost)) abort();
    vec_free(&answer);
    free(extraction.choice);
  }
  named_problem_free(&named);
  return fuzz_finish(source, accepted, &diag);
}
