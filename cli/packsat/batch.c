#include "cli/packsat/batch.h"

#include "base/file.h"
#include "cli/packsat/output_options.h"
#include "cli/packsat/search_options.h"
#include "cli/packsat/workspace_options.h"
#include "cli/terminal.h"
#include "pipeline/batch.h"
#include <stdio.h>

enum { MAX_LIST_BYTES = 1 << 28 };

typedef struct {
  BatchOptions batch;
  OutputSettings form;
  SearchSettings search;
  const char *list, *shard;
} Settings;

static const Option OPTIONS[] = {
    {"output", 'o', OPTION_STRING, offsetof(Settings, batch.output), "DIR",
     "where the results and summaries go"},
    {"list", 0, OPTION_STRING, offsetof(Settings, list), "FILE",
     "more paths, one a line; - is standard input"},
    {"jobs", 'j', OPTION_COUNT, offsetof(Settings, batch.jobs), "N", "how many files at once (default: 1)"},
    {"shard", 0, OPTION_STRING, offsetof(Settings, shard), "I/N", "do only every Nth file"},
    {"timeout", 0, OPTION_NUMBER, offsetof(Settings, batch.max_seconds), "S",
     "processor time for one file (default: 600; 0 for no limit)"},
    {"max-memory", 0, OPTION_NUMBER, offsetof(Settings, batch.max_megabytes), "MB",
     "memory for one file (default: 8000; 0 for no limit)"},
    {"force", 0, OPTION_FLAG, offsetof(Settings, batch.force), NULL, "redo the files that are finished too"},
    {0},
};

/* The paths point into `text`. */
static bool read_list(const char *list, Text *text, Strings *paths, Diag *diag) {
  if (!file_read(list, MAX_LIST_BYTES, text, diag)) return false;
  if (strlen(text->at) < text->count)
    return diag_error(diag, list, "this holds a zero byte; give one path a line");
  char *rest = text->at + file_mark_bytes(text->at, text->count);
  for (char *line; (line = strsep(&rest, "\r\n"));)
    if (*line) vec_push(paths, line);
  return true;
}

static void tell(const char *lines) { terminal_print_errors(&(Diag){{(char *)lines, strlen(lines), 0}}); }

static int optimize(const BatchOptions *options, Diag *diag) {
  Batch batch = {0};
  bool fine = batch_run(options, &batch, diag);
  command_progress_clear();
  if (fine)
    fprintf(stderr, "%zu optimized, %zu unchanged, %zu failed; mean predicted speed-up %.2fx; see %s.html\n",
            batch.files.count - batch.skipped - batch.failed, batch.skipped, batch.failed,
            batch_mean_speedup(&batch), batch.summary.at);
  fine = fine && !batch.failed;
  batch_free(&batch);
  return fine ? EXIT_OK : EXIT_FAILED;
}

static const char *misuse(const Settings *settings, const Strings *paths) {
  if (!paths->count && !settings->list) return "name some folders or files, or a --list of them";
  if (!settings->batch.output || !strcmp(settings->batch.output, "-"))
    return "name the output folder with -o";
  return settings->batch.jobs ? NULL : "--jobs must be at least 1";
}

static int run(const void *parsed, const Strings *paths, Diag *diag) {
  const Settings *settings = parsed;
  BatchOptions options = settings->batch;
  if (misuse(settings, paths)) return diag_error(diag, NULL, "%s", misuse(settings, paths)), EXIT_USAGE;
  if (!shard_parse(settings->shard, &options.shard, diag) || !output_settings_check(&settings->form, diag))
    return EXIT_USAGE;
  SearchRequest request;
  Text list = {0};
  vec_each (path, paths) vec_push(&options.paths, *path);
  int status = search_request_read(&settings->search, &request, diag);
  if (status == EXIT_OK && settings->list && !read_list(settings->list, &list, &options.paths, diag))
    status = EXIT_FAILED;
  options.file = optimize_file_options(&request.options, &settings->form);
  options.progress = command_progress();
  options.tell = tell;
  if (status == EXIT_OK) status = optimize(&options, diag);
  vec_free(&options.paths);
  vec_free(&list);
  search_request_free(&request);
  return status;
}

const Command batch_command = {
    .name = "batch",
    .operands = "[PATH...]",
    .summary = "Optimize folders of programs, and go on from where the last run stopped",
    .examples = "packsat batch models -o fast -j 8 --profile zen5.json\n"
                "packsat batch --list models.txt -o fast --shard 3/16 --db shard-3.db",
    .max_operands = SIZE_MAX,
    .groups = {{OPTIONS, 0},
               {OUTPUT_OPTIONS, offsetof(Settings, form)},
               {SEARCH_OPTIONS, offsetof(Settings, search)},
               {WORKSPACE_OPTIONS, offsetof(Settings, batch.workspace)}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.batch = {.jobs = 1, .max_seconds = 600, .max_megabytes = 8000},
                                  .search = SEARCH_DEFAULTS},
    .run = run,
};
