/* Which files a batch has, and what their outputs are called. */
#include "base/memory.h"
#include "pipeline/batch_parts.h"
#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  uint64_t device, inode;
} FileId;

static FileId id_of(const struct stat *status) { return (FileId){status->st_dev, status->st_ino}; }

static FileId id_at(const char *path) {
  struct stat status;
  return stat(path, &status) ? (FileId){0} : id_of(&status);
}

static bool same_id(FileId a, FileId b) { return a.device == b.device && a.inode == b.inode; }

typedef struct {
  Batch *batch;
  char *working_folder;
  FileId output;
  const char *root; /* the deepest folder that holds all the paths is its first `root_bytes` */
  size_t root_bytes;
  Interner inputs; /* FileIds */
} Listing;

/* Links are not followed, so that names depend only on what the user typed. */
static char *absolute_path(Listing *listing, const char *path) {
  Text joined = {0}, clean = {0};
  text_printf(&joined, "%s/%s", *path == '/' ? "" : listing->working_folder, path);
  for (char *rest = joined.at, *part; (part = strsep(&rest, "/"));) {
    if (!strcmp(part, ".."))
      while (clean.count && vec_pop(&clean) != '/') continue;
    else if (*part && strcmp(part, ".") != 0)
      text_printf(&clean, "/%s", part);
  }
  text_append(&clean, "/", !clean.count);
  char *result = arena_copy(&listing->batch->strings, clean.at, clean.count);
  vec_free(&joined);
  vec_free(&clean);
  return result;
}

/* `path` need only be right up to its last slash. */
static void widen_root(Listing *listing, const char *path) {
  if (!listing->root) listing->root = path, listing->root_bytes = strlen(path);
  size_t shared = 0;
  for (size_t at = 0; at < listing->root_bytes && path[at] == listing->root[at]; at++)
    if (path[at] == '/') shared = at + 1;
  listing->root_bytes = shared;
}

/* A path that cannot be read is listed too, and fails in its turn. */
static void add_file(Listing *listing, const char *path) {
  struct stat status = {0};
  if (!stat(path, &status)) intern(&listing->inputs, (FileId[]){id_of(&status)}, sizeof(FileId));
  vec_push(&listing->batch->files,
           (BatchFile){.input = arena_copy(&listing->batch->strings, path, strlen(path)),
                       .name = absolute_path(listing, path),
                       .bytes = (uint64_t)status.st_size});
}

static bool is_model(const char *name) {
  return !fnmatch("*.mlir", name, FNM_PERIOD) || !fnmatch("*.mlirbc", name, FNM_PERIOD);
}

static bool add_folder(Listing *listing, const char *path, Diag *diag) {
  if (same_id(id_at(path), listing->output))
    return diag_error(diag, path, "this is an input; write to another folder");
  FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
  if (!walk) return diag_error(diag, path, "cannot open: %s", strerror(errno));
  for (FTSENT *entry; (entry = fts_read(walk));) {
    int kind = entry->fts_info;
    if (kind == FTS_D && entry->fts_level &&
        (entry->fts_name[0] == '.' || same_id(id_of(entry->fts_statp), listing->output)))
      fts_set(walk, entry, FTS_SKIP);
    else if (kind == FTS_DNR || kind == FTS_ERR ||
             (kind != FTS_D && kind != FTS_DP && kind != FTS_DC && is_model(entry->fts_name)))
      add_file(listing, entry->fts_path);
  }
  fts_close(walk);
  return true;
}

static bool add_path(Listing *listing, const char *path, Diag *diag) {
  struct stat status;
  bool is_folder = !stat(path, &status) && S_ISDIR(status.st_mode);
  Text inside = {0};
  text_printf(&inside, "%s%s", path, is_folder ? "/file" : "");
  widen_root(listing, absolute_path(listing, inside.at));
  vec_free(&inside);
  if (is_folder) return add_folder(listing, path, diag);
  add_file(listing, path);
  return true;
}

static int by_name(const void *left, const void *right) {
  const BatchFile *a = left, *b = right;
  int order = strcmp(a->name, b->name);
  return order ? order : strcmp(a->input, b->input);
}

static bool is_reserved(const char *name) {
  return !fnmatch("@(" BATCH_SUMMARY "?(-*-of-*).@(json|csv|html)?(.draft)|" BATCH_RECORDS "?(/*))", name,
                  FNM_EXTMATCH);
}

static bool check_output(const Listing *listing, const char *folder, const BatchFile *file, Diag *diag) {
  Text path = {0};
  uint32_t number;
  text_printf(&path, "%s/%s", folder, file->name);
  bool fine = true;
  if (is_reserved(file->name))
    fine = diag_error(diag, file->input, "the batch needs this name for itself; rename the file");
  if (intern_find(&listing->inputs, (FileId[]){id_at(path.at)}, sizeof(FileId), &number))
    fine = diag_error(diag, path.at, "this is an input; write to another folder");
  vec_free(&path);
  return fine;
}

/* Leaves this shard's files, each once. */
static bool settle_names(const Listing *listing, const BatchOptions *options, Diag *diag) {
  Batch *batch = listing->batch;
  qsort(batch->files.at, batch->files.count, sizeof(BatchFile), by_name);
  BatchFile previous = {.name = ""};
  size_t kept = 0, number = 0;
  vec_each (entry, &batch->files) {
    BatchFile file = *entry;
    file.name += strnlen(file.name, listing->root_bytes);
    if (number && !strcmp(file.name, previous.name)) {
      if (same_id(id_at(file.input), id_at(previous.input))) continue;
      return diag_error(diag, file.input, "its output would have the same name as that of %s",
                        previous.input);
    }
    if (!check_output(listing, options->output, &file, diag)) return false;
    if (shard_holds(options->shard, number++)) batch->files.at[kept++] = file;
    previous = file;
  }
  batch->files.count = kept;
  return true;
}

bool batch_list_files(const BatchOptions *options, Batch *batch, Diag *diag) {
  Listing listing = {batch, get_current_dir_name(), .output = id_at(options->output)};
  bool fine = listing.working_folder || diag_error(diag, ".", "cannot open: %s", strerror(errno));
  vec_each (path, &options->paths) fine = fine && add_path(&listing, *path, diag);
  if (fine && !intern_count(&listing.inputs))
    fine = diag_error(diag, options->paths.count == 1 ? options->paths.at[0] : NULL,
                      "found no .mlir or .mlirbc file");
  fine = fine && settle_names(&listing, options, diag);
  intern_free(&listing.inputs);
  free(listing.working_folder);
  return fine;
}
