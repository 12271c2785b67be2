/* One file of a batch, and the record by which a later batch knows that it is finished.
 *
 * A record is one line: hashes of the recipe, the input and the output, then the figures. It is believed only
 * while all three match, so no order of kills and failed writes can make a wrong output pass. */
#include "base/file.h"
#include "base/memory.h"
#include "cost/tuning.h"
#include "pipeline/batch_parts.h"
#include "pipeline/saved_search.h"
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { MAX_RECORD_BYTES = 1024 };

uint64_t batch_recipe(const BatchOptions *options, const Profile *profile) {
  const OptimizeOptions *optimize = &options->file.optimize;
  /* A profile that measures learns from every file, which is no reason to redo the others. */
  bool learns = profile_measures(profile);
  Fingerprint prices = learns ? profile_model_fingerprint(profile) : profile_fingerprint(profile);
  Text key = {0};
  saved_search_describe(&optimize->search, &key);
  text_append(&key, &prices, sizeof prices);
  text_printf(&key, "%s %a %d%d%d%d", profile_identity(profile), learns ? optimize->measure_seconds : 0,
              options->file.split_input, options->file.split_prepare, options->file.format,
              optimize->export.lower_packs);
  for (size_t i = 0; i < optimize->import.constant_arg_count; i++)
    text_printf(&key, " %u", optimize->import.constant_args[i]);
  vec_each (assumed, optimize->assumptions)
    text_printf(&key, " %u.%u=%" PRId64, assumed->argument, assumed->dim, assumed->size);
  uint64_t recipe = XXH3_64bits(key.at, key.count);
  vec_free(&key);
  return recipe;
}

static void put_hash(Text *line, XXH128_hash_t hash) {
  text_printf(line, " %016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

static bool is_regular(const char *path) {
  struct stat status;
  return !stat(path, &status) && S_ISREG(status.st_mode);
}

static bool put_file_hash(Text *line, const char *path) {
  int descriptor = is_regular(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0) return false;
  XXH3_state_t *state = XXH3_createState();
  XXH3_128bits_reset(state);
  char block[1 << 16];
  ssize_t got;
  while ((got = TEMP_FAILURE_RETRY(read(descriptor, block, sizeof block))) > 0)
    XXH3_128bits_update(state, block, (size_t)got);
  put_hash(line, XXH3_128bits_digest(state));
  XXH3_freeState(state);
  close(descriptor);
  return !got;
}

typedef struct {
  Text output, folder, draft, record;
} Paths;

/* Records and drafts are named by a hash, since a file's own name may be too long to add to. */
static Paths paths_of(const BatchOptions *options, const BatchFile *file) {
  Paths paths = {0};
  XXH128_hash_t hash = XXH3_128bits(file->name, strlen(file->name));
  text_printf(&paths.output, "%s/%s", options->output, file->name);
  text_append(&paths.folder, paths.output.at, (size_t)(strrchr(paths.output.at, '/') - paths.output.at));
  text_printf(&paths.draft, "%s/.draft-%016" PRIx64, paths.folder.at, hash.low64);
  text_printf(&paths.record, "%s/" BATCH_RECORDS "/%016" PRIx64 "%016" PRIx64, options->output, hash.high64,
              hash.low64);
  return paths;
}

static void paths_free(Paths *paths) {
  vec_free(&paths->output);
  vec_free(&paths->folder);
  vec_free(&paths->draft);
  vec_free(&paths->record);
}

static bool read_figures(const char *text, BatchFile *file) {
  char *rest;
  file->saturated = strtol(text, &rest, 10);
  for (size_t i = 0; i < BATCH_FIGURE_COUNT; i++) {
    if (*rest != ' ') return false;
    file->figures[i] = strtod(rest, &rest);
  }
  return !strcmp(rest, "\n");
}

static bool starts_with(const Text *text, const Text *start) {
  return text->count >= start->count && !memcmp(text->at, start->at, start->count);
}

bool batch_file_is_finished(const BatchOptions *options, uint64_t recipe, BatchFile *file) {
  Paths paths = paths_of(options, file);
  Text record = {0}, expected = {0};
  Diag ignored = {0};
  text_printf(&expected, "%016" PRIx64, recipe);
  bool finished = !options->force && file_read(paths.record.at, MAX_RECORD_BYTES, &record, &ignored) &&
                  starts_with(&record, &expected) && put_file_hash(&expected, file->input) &&
                  put_file_hash(&expected, paths.output.at) && starts_with(&record, &expected) &&
                  read_figures(record.at + expected.count, file);
  diag_free(&ignored);
  vec_free(&record);
  vec_free(&expected);
  paths_free(&paths);
  return finished;
}

static void take_figures(const OptimizeReport *report, BatchFile *file, Text *record) {
  file->saturated = report->stop == EGRAPH_SATURATED;
#define X(name) file->figures[BATCH_##name] = (double)report->name;
  BATCH_FIGURES(X)
#undef X
  text_printf(record, " %d", file->saturated);
  for (size_t i = 0; i < BATCH_FIGURE_COUNT; i++) text_printf(record, " %.17g", file->figures[i]);
  text_printf(record, "\n");
}

static bool read_input(const char *path, FileView *view, Diag *diag) {
  if (!access(path, R_OK) && !is_regular(path)) return diag_error(diag, path, "this is not a regular file");
  /* "-" is only a name here. */
  bool fine = file_view(strcmp(path, "-") ? path : "./-", MODULE_MAX_BYTES, view, diag);
  view->source.name = path;
  return fine;
}

/* Leaves the record empty if the result is not one that every run would give. */
static bool make_output(const BatchOptions *options, const Paths *paths, BatchFile *file, Text *record,
                        Text *warnings, Diag *diag) {
  OptimizeFileOptions form = options->file;
  form.optimize.progress = NULL;
  if (!fnmatch("*.mlirbc", file->name, 0)) form.format = MODULE_BYTECODE;
  Workspace workspace;
  FileView input = {0};
  Optimized result = {0};
  FileOutput output = optimized_output(&result, paths->output.at);
  output.draft = paths->draft.at;
  OptimizeReport report = {0};
  bool fine = workspace_open(&workspace, &options->workspace, form.optimize.search.terms.exact, NULL, diag) &&
              store_may_write(workspace.store, paths->output.at, diag);
  if (fine) profile_declare_work(workspace.profile, true);
  fine = fine && read_input(file->input, &input, diag);
  put_hash(record, XXH3_128bits(input.source.text, input.source.bytes));
  fine = fine && optimize_view(&workspace, &input, &form, &result, &report, diag) &&
         file_make_folders(paths->folder.at, 0777, diag) && file_write_together(&output, 1, diag);
  bool hashed = fine && put_file_hash(record, paths->output.at);
  take_figures(&report, file, record);
  text_printf(warnings, "%s", text_string(&report.warnings));
  if (report.out_of_time || !hashed) record->count = 0;
  if (report.out_of_time)
    text_printf(warnings, "%s: warning: the clock ended the extraction, so the next batch tries again\n",
                file->input);
  optimize_report_free(&report);
  workspace_close(&workspace);
  optimized_free(&result);
  return fine;
}

static bool write_record(int descriptor, const Text *record) {
  errno = ENOSPC; /* which is what a short write means */
  return !ftruncate(descriptor, 0) && write(descriptor, record->at, record->count) == (ssize_t)record->count;
}

/* The record is also the file's lock: of batches that share a folder, one does the work and the others wait.
 */
bool batch_file_optimize(const BatchOptions *options, uint64_t recipe, BatchFile *file, Text *warnings,
                         Diag *diag) {
  Paths paths = paths_of(options, file);
  Text record = {0};
  text_printf(&record, "%016" PRIx64, recipe);
  int descriptor = open(paths.record.at, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  bool fine = descriptor >= 0;
  if (fine) flock(descriptor, LOCK_EX);
  if (fine && !batch_file_is_finished(options, recipe, file))
    fine = make_output(options, &paths, file, &record, warnings, diag) && write_record(descriptor, &record);
  if (!fine && !diag_failed(diag)) diag_error(diag, paths.record.at, "cannot write: %s", strerror(errno));
  if (descriptor >= 0) close(descriptor);
  vec_free(&record);
  paths_free(&paths);
  return fine;
}
