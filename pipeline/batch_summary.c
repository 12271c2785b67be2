/* A batch's summaries. They hold nothing that differs between a resumed batch and an undisturbed one. */
#include "base/document.h"
#include "base/file.h"
#include "base/markup.h"
#include "base/memory.h"
#include "pipeline/batch_parts.h"
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

#define X(name) #name,
static const char *const FIGURE_NAMES[] = {BATCH_FIGURES(X)};
#undef X

double batch_speedup(const BatchFile *file) {
  double before = file->figures[BATCH_cost_before], after = file->figures[BATCH_cost_after];
  return before <= after ? 1 : after > 0 ? before / after : INFINITY;
}

double batch_mean_speedup(const Batch *batch) {
  double sum = 0, count = 0;
  vec_each (file, &batch->files)
    if (!file->error && isfinite(batch_speedup(file))) sum += log(batch_speedup(file)), count++;
  return count > 0 ? exp(sum / count) : 1;
}

static void put_json_string(Text *out, const char *text) {
  document_append(out, document_string(text), JSON_ENCODE_ANY);
}

static void put_json_figures(Text *out, const BatchFile *file) {
  if (isfinite(batch_speedup(file)))
    text_printf(out, "\"speedup\": %.6g", batch_speedup(file));
  else
    text_printf(out, "\"speedup\": null");
  for (size_t i = 0; i < BATCH_FIGURE_COUNT; i++)
    text_printf(out, ", \"%s\": %.17g", FIGURE_NAMES[i], file->figures[i]);
  text_printf(out, ", \"saturated\": %s", file->saturated ? "true" : "false");
}

/* A line for each file, so that summaries can be compared and searched as text. */
static void print_json(const Batch *batch, Text *out) {
  text_printf(out, "{\"unit\": \"%s\", \"ok\": %zu, \"failed\": %zu, \"mean_speedup\": %.6g, \"files\": [",
              batch->unit, batch->files.count - batch->failed, batch->failed, batch_mean_speedup(batch));
  vec_each (file, &batch->files) {
    text_printf(out, "%s\n  {\"file\": ", file == batch->files.at ? "" : ",");
    put_json_string(out, file->name);
    text_printf(out, ", \"status\": %s", file->error ? "\"failed\", \"error\": " : "\"ok\", ");
    if (file->error)
      put_json_string(out, file->error);
    else
      put_json_figures(out, file);
    text_printf(out, "}");
  }
  text_printf(out, "\n]}\n");
}

/* An apostrophe keeps a spreadsheet from reading a name as a formula. */
static void put_csv_string(Text *out, const char *text) {
  Text valid = {0};
  markup_append_utf8(&valid, text);
  text_printf(out, "\"%s", *text && strchr("=+-@\t\r", *text) ? "'" : "");
  vec_each (byte, &valid) text_append(out, *byte == '"' ? "\"\"" : byte, *byte == '"' ? 2 : 1);
  text_printf(out, "\"");
  vec_free(&valid);
}

static void print_csv(const Batch *batch, Text *out) {
  text_printf(out, "file,status,speedup");
  for (size_t i = 0; i < BATCH_FIGURE_COUNT; i++) text_printf(out, ",%s", FIGURE_NAMES[i]);
  text_printf(out, ",saturated,unit,error\n");
  vec_each (file, &batch->files) {
    put_csv_string(out, file->name);
    if (file->error) {
      text_printf(out, ",failed,,,,");
      for (size_t i = 0; i < BATCH_FIGURE_COUNT; i++) text_printf(out, ",");
      put_csv_string(out, file->error);
    } else {
      text_printf(out, ",ok,%.6g", batch_speedup(file));
      for (size_t i = 0; i < BATCH_FIGURE_COUNT; i++) text_printf(out, ",%.17g", file->figures[i]);
      text_printf(out, ",%s,%s,", file->saturated ? "true" : "false", batch->unit);
    }
    text_printf(out, "\n");
  }
}

static const struct {
  const char *extension;
  void (*print)(const Batch *batch, Text *out);
} FORMATS[] = {{"json", print_json}, {"csv", print_csv}, {"html", batch_print_page}};

bool batch_name_summaries(const BatchOptions *options, Batch *batch, const Store *store, Diag *diag) {
  Shard shard = options->shard;
  text_printf(&batch->summary, "%s/" BATCH_SUMMARY, options->output);
  if (shard.count > 1)
    text_printf(&batch->summary, "-%u-of-%u", shard.index ? shard.index : shard.count, shard.count);
  bool fine = true;
  for (size_t i = 0; fine && i < COUNT_OF(FORMATS); i++) {
    Text path = {0};
    text_printf(&path, "%s.%s", batch->summary.at, FORMATS[i].extension);
    fine = store_may_write(store, path.at, diag);
    vec_free(&path);
  }
  return fine;
}

bool batch_write_summaries(const BatchOptions *options, const Batch *batch, Diag *diag) {
  struct {
    Text path, draft, text;
  } files[COUNT_OF(FORMATS)] = {0};
  FileOutput outputs[COUNT_OF(FORMATS)];
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
    text_printf(&files[i].path, "%s.%s", batch->summary.at, FORMATS[i].extension);
    text_printf(&files[i].draft, "%s.draft", files[i].path.at);
    FORMATS[i].print(batch, &files[i].text);
    outputs[i] = file_output(files[i].path.at, &files[i].text);
    outputs[i].draft = files[i].draft.at;
  }
  /* Batches that share the folder take turns with the drafts. */
  int folder = open(options->output, O_RDONLY | O_CLOEXEC);
  if (folder >= 0) flock(folder, LOCK_EX);
  bool fine = file_write_together(outputs, COUNT_OF(FORMATS), diag);
  if (folder >= 0) close(folder);
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
    vec_free(&files[i].path);
    vec_free(&files[i].draft);
    vec_free(&files[i].text);
  }
  return fine;
}
