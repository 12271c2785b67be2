/* What reads MLIR text before MLIR does: the scanner, and the rewriter of old spellings. */
#include "mlir/respell.h"
#include "mlir/scan.h"
#include "tests/fuzz/fuzz.h"

static size_t count_lines(const char *text, size_t bytes) {
  size_t lines = 0;
  for (size_t i = 0; i < bytes; i++) lines += text[i] == '\n';
  return lines;
}

static void check_respelling(const Source *source, bool drop_locations) {
  Respelling respelling = {0};
  respell(source, drop_locations, &respelling);
  const Text *text = &respelling.text;
  if (respelling.edits.count &&
      count_lines(text->at, text->count) != count_lines(source->text, source->bytes))
    abort();
  vec_each (edit, &respelling.edits)
    if (respell_source_offset(&respelling, edit->new_end) > source->bytes) abort();
  respell_free(&respelling);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  Source source = fuzz_source(data, bytes);
  Diag diag = {0};
  bool accepted = scan_check(&source, &(ScanFacts){0}, &diag);
  if (accepted) check_respelling(&source, false), check_respelling(&source, true);
  return fuzz_finish(source, accepted, &diag);
}
