/* Saved graphs. The input is a list of edits to a real one. Most are made before it is saved, so that its
 * checksums are right, as in a crafted database; the rest are made to the rows. Run it in the project's root.
 */
#include "base/embed.h"
#include "base/file.h"
#include "base/memory.h"
#include "pipeline/optimize_file.h"
#include "pipeline/reextract.h"
#include "store/database.h"
#include "store/graph.h"
#include "tests/fuzz/fuzz.h"
#include <stdio.h>
#include <unistd.h>

EMBED_TEXT(MODEL, "tests/fuzz/saved_graph.mlir");
#define PROFILE "tests/lit/tune/Inputs/format-1.json"
#define LABEL "model@all"

enum { MAX_EDITS = 6, ROW_EDITS_FROM = 240 };

typedef struct {
  uint8_t part, how;
  uint16_t item, word, value;
} Edit;

/* libFuzzer has no place for state but this. */
static struct {
  char path[32];
  Text database;
  Ir ir;
  Search search; /* an empty graph, for its operators and rules */
} original = {.path = "/tmp/packsat-fuzz-XXXXXX"};

static void remove_database(void) { unlink(original.path); }

static void make_original(void) {
  static const uint32_t WEIGHTS[] = {1};
  static const Program NO_PROGRAM;
  Workspace workspace;
  Text model = {0}, output = {0};
  OptimizeReport report = {0};
  Diag diag = {0};
  text_printf(&model, "%s", MODEL);
  close(mkstemp(original.path));
  (void)atexit(remove_database);
  bool fine = workspace_open(&workspace, &(WorkspaceOptions){.profile = PROFILE, .database = original.path},
                             false, NULL, &diag) &&
              optimize_text(&workspace, "model", &model,
                            &(OptimizeFileOptions){.optimize.import = {WEIGHTS, 1}}, &output, &report, &diag);
  workspace_close(&workspace);
  if (!fine || !file_read(original.path, SIZE_MAX, &original.database, &diag) ||
      !search_open(&original.search, &original.ir, &NO_PROGRAM, &(SearchOptions){0}, &diag))
    fputs(text_string(&diag.messages), stderr), abort();
  optimize_report_free(&report);
  vec_free(&output);
}

static void edit_words(void *data, size_t bytes, Edit edit) {
  uint32_t *words = data;
  size_t count = bytes / sizeof *words, at = count ? edit.word % count : 0;
  if (!count) return;
  /* Most words of an op are unused, and so are zero. */
  while (edit.how & 8 && at && !words[at]) at--;
  const uint32_t choices[] = {
      edit.value % 4, edit.value % 256, words[at] + 1,         words[at] - 1,
      UINT32_MAX,     edit.value,       1U << edit.value % 32, words[edit.value % count]};
  words[at] = choices[edit.how % COUNT_OF(choices)];
}

static void edit_graph(StoredGraph *stored, Edit edit) {
  EgraphImage *image = &stored->image;
  size_t part = edit.part % (stored->pools.count + 3);
  if (part == 0) return edit_words(image->nodes.at, image->nodes.count * sizeof *image->nodes.at, edit);
  if (part == 1)
    return edit_words(image->arguments.at, image->arguments.count * sizeof *image->arguments.at, edit);
  if (part == 2) return edit_words(image->analyses.at, image->analyses.count, edit);
  StorePool *pool = &stored->pools.at[part - 3];
  if (!pool->items.count) return;
  StoreBytes *item = &pool->items.at[edit.item % pool->items.count];
  if (edit.how == UINT8_MAX)
    item->bytes = edit.value % (item->bytes + 1);
  else
    edit_words((void *)item->data, item->bytes, edit);
}

static void edit_row(Store *store, Edit edit) {
  static const char *const CELLS[][2] = {{"graph_columns", "first"}, {"graph_columns", "word"},
                                         {"graph_columns", "count"}, {"graph_columns", "width"},
                                         {"graph_pools", "first"},   {"graph_pools", "lengths"},
                                         {"graph_parts", "count"},   {"graph_parts", "record_bytes"}};
  const char *const *cell = CELLS[edit.part % COUNT_OF(CELLS)];
  int64_t value = (int64_t)((uint64_t)(int16_t)edit.value << edit.how % 64);
  Text sql = {0};
  text_printf(&sql, "UPDATE OR IGNORE %s SET %s = %s WHERE name = (SELECT name FROM %s LIMIT 1 OFFSET ?2)",
              cell[0], cell[1], strcmp(cell[1], "lengths") ? "?1" : "'[' || ?1 || ',' || substr(lengths, 2)",
              cell[0]);
  database_run(store, sql.at, "ii", value, (int64_t)edit.item % 20);
  vec_free(&sql);
}

static void craft_database(const Edit *edits, size_t count) {
  Diag diag = {0};
  StoredGraph stored = {0};
  Store *store = file_write(original.path, original.database.at, original.database.count, &diag)
                     ? store_open(&(StoreOptions){.path = original.path}, &diag)
                     : NULL;
  if (!store || !store_load_named_graph(store, LABEL, NULL, &stored, &diag)) abort();
  for (size_t i = 0; i < count; i++)
    if (edits[i].part < ROW_EDITS_FROM) edit_graph(&stored, edits[i]);
  /* Saving adds the engine's own pool again. */
  vec_each (pool, &stored.pools)
    if (strchr(pool->name, '.')) pool->name = "unused";
  store_save_graph(store, &stored, original.search.terms.graph, &diag);
  for (size_t i = 0; i < count; i++)
    if (edits[i].part >= ROW_EDITS_FROM) edit_row(store, edits[i]);
  stored_graph_free(&stored);
  store_close(store);
  diag_free(&diag);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  if (!original.database.count) make_original();
  Edit edits[MAX_EDITS];
  size_t count = 0;
  for (; count < MAX_EDITS && (count + 1) * sizeof(Edit) <= bytes; count++)
    memcpy(&edits[count], data + count * sizeof(Edit), sizeof(Edit));
  craft_database(edits, count);
  Workspace workspace;
  OptimizeReport report = {0};
  Diag diag = {0};
  ReextractOptions options = {.name = LABEL,
                              .workspace = {.profile = PROFILE, .database = original.path},
                              .paths = {"/dev/null", NULL}};
  bool accepted = reextract(&options, &workspace, &report, &diag);
  if (!count && !(accepted && report.cached_blocks)) abort();
  workspace_close(&workspace);
  optimize_report_free(&report);
  return fuzz_finish((Source){0}, accepted, &diag);
}
