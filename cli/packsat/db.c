#include "cli/packsat/db.h"

#include "base/file.h"
#include "cli/packsat/workspace_options.h"
#include "store/upkeep.h"
#include <math.h>

typedef struct {
  WorkspaceOptions workspace;
  const char *output;
  double max_megabytes, max_age_days;
} Settings;

static const Settings DEFAULTS = {.output = "-", .max_megabytes = INFINITY, .max_age_days = INFINITY};

static Store *open_existing(const Settings *settings, Diag *diag) {
  return store_open(&(StoreOptions){.path = settings->workspace.database, .must_exist = true}, diag);
}

/* Closes the database, and writes what a successful job has to say. */
static int finish(Store *store, bool ok, const Settings *settings, Text *text, Diag *diag) {
  store_close(store);
  ok = ok && file_write(settings->output, text->at, text->count, diag);
  vec_free(text);
  return ok ? EXIT_OK : EXIT_FAILED;
}

static int run_list(const void *settings, const Strings *operands, Diag *diag) {
  (void)operands;
  Store *store = open_existing(settings, diag);
  Text text = {0};
  return finish(store, store && store_list(store, &text, diag), settings, &text, diag);
}

static int run_export(const void *untyped, const Strings *operands, Diag *diag) {
  const Settings *settings = untyped;
  Store *store = open_existing(settings, diag);
  Text text = {0};
  bool ok = store && store_may_write(store, settings->output, diag) &&
            (operands->count ? store_export_graph(store, operands->at[0], &text, diag)
                             : store_export(store, &text, diag));
  return finish(store, ok, settings, &text, diag);
}

static int run_merge(const void *untyped, const Strings *operands, Diag *diag) {
  const Settings *settings = untyped;
  Store *store = store_open(&(StoreOptions){.path = settings->workspace.database}, diag);
  bool ok = store != NULL;
  for (size_t i = 0; store && i < operands->count; i++) ok &= store_merge(store, operands->at[i], diag);
  return finish(store, ok, settings, &(Text){0}, diag);
}

static int run_check(const void *settings, const Strings *operands, Diag *diag) {
  (void)operands;
  Store *store = open_existing(settings, diag);
  bool ok = store && store_check(store, diag);
  Text text = {0};
  if (ok) text_printf(&text, "%s: ok\n", store_path(store));
  return finish(store, ok, settings, &text, diag);
}

static int run_prune(const void *untyped, const Strings *operands, Diag *diag) {
  (void)operands;
  const Settings *settings = untyped;
  double bytes = settings->max_megabytes * 1e6;
  StorePrune limits = {bytes < 0x1p63 ? (uint64_t)bytes : UINT64_MAX, settings->max_age_days};
  Store *store = open_existing(settings, diag);
  Text text = {0};
  return finish(store, store && store_prune(store, &limits, &text, diag), settings, &text, diag);
}

static const Option EXPORT_OPTIONS[] = {
    {"output", 'o', OPTION_STRING, offsetof(Settings, output), "FILE",
     "where the JSON goes (default: standard output)"},
    {0},
};

static const Option PRUNE_OPTIONS[] = {
    {"max-size", 0, OPTION_NUMBER, offsetof(Settings, max_megabytes), "MB",
     "drop e-graphs, then results, then measurements, least recently used first, down to this size"},
    {"older-than", 0, OPTION_NUMBER, offsetof(Settings, max_age_days), "DAYS",
     "drop the e-graphs and results that have not been used for this long"},
    {0},
};

#define SHARED_FIELDS                                                                                        \
  .settings_bytes = sizeof(Settings), .defaults = &DEFAULTS,                                                 \
  .groups[0] = {DATABASE_OPTIONS, offsetof(Settings, workspace)}

const Command db_list_command = {
    .name = "db list",
    .summary = "List the saved e-graphs, measurements and results",
    .examples = "packsat db list --db models.db\n",
    .run = run_list,
    SHARED_FIELDS,
};

const Command db_export_command = {
    .name = "db export",
    .operands = "[GRAPH]",
    .summary = "Write the measurements, or the e-graph with that label or hash, as JSON",
    .examples = "packsat db export -o measurements.json\npacksat db export 3fa2c1 -o graph.json\n",
    .max_operands = 1,
    .groups[1] = {EXPORT_OPTIONS, 0},
    .run = run_export,
    SHARED_FIELDS,
};

const Command db_merge_command = {
    .name = "db merge",
    .operands = "SOURCE...",
    .summary = "Copy other databases into this one",
    .examples = "packsat db merge --db all.db worker-0.db worker-1.db\n",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run_merge,
    SHARED_FIELDS,
};

const Command db_check_command = {
    .name = "db check",
    .summary = "Verify the database's structure and checksums",
    .examples = "packsat db check --db models.db\n",
    .run = run_check,
    SHARED_FIELDS,
};

const Command db_prune_command = {
    .name = "db prune",
    .summary = "Drop what is damaged, old or over a size, and shrink the file",
    .examples = "packsat db prune --older-than 30\npacksat db prune --db models.db --max-size 200\n",
    .groups[1] = {PRUNE_OPTIONS, 0},
    .run = run_prune,
    SHARED_FIELDS,
};
