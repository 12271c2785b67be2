#include "base/file.h"

#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_STEP = 1 << 16 };

static bool cannot_open(const char *path, Diag *diag) {
  return diag_error(diag, path, "cannot open: %s", strerror(errno));
}

static bool too_large(const char *path, size_t limit, Diag *diag) {
  return diag_error(diag, path, "the file is larger than the limit of %zu bytes", limit);
}

static size_t regular_bytes(int descriptor) {
  struct stat status;
  return !fstat(descriptor, &status) && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
}

static bool cannot_read(const char *path, Diag *diag) {
  return diag_error(diag, path, "cannot read: %s", strerror(errno));
}

/* Reads to the end, or until it has more than `wanted` bytes. */
static bool read_up_to(int descriptor, const char *path, size_t wanted, Text *contents, Diag *diag) {
  for (size_t start = contents->count;;) {
    vec_reserve(contents, contents->count + READ_STEP + 1);
    ssize_t got = read(descriptor, contents->at + contents->count, contents->capacity - contents->count - 1);
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) return cannot_read(path, diag);
    contents->count += (size_t)got;
    contents->at[contents->count] = '\0';
    if (!got || contents->count - start > wanted) return true;
  }
}

const char *file_input_name(const char *path) { return strcmp(path, "-") ? path : "<stdin>"; }

size_t file_mark_bytes(const char *contents, size_t bytes) {
  return bytes >= 3 && !memcmp(contents, "\xEF\xBB\xBF", 3) ? 3 : 0;
}

static int open_input(const char *path, Diag *diag) {
  int descriptor =
      strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0) cannot_open(file_input_name(path), diag);
  return descriptor;
}

bool file_read(const char *path, size_t limit, Text *contents, Diag *diag) {
  int descriptor = open_input(path, diag);
  if (descriptor < 0) return false;
  size_t start = contents->count, expected = regular_bytes(descriptor);
  if (expected <= limit) vec_reserve(contents, start + expected + READ_STEP + 1);
  bool ok = expected > limit || read_up_to(descriptor, file_input_name(path), limit, contents, diag);
  if (ok && (expected > limit || contents->count - start > limit))
    ok = too_large(file_input_name(path), limit, diag);
  close(descriptor);
  return ok;
}

/* Zero pages lie behind the mapping, since a file that fills its last page has no zero byte after it. */
static bool map_whole(int descriptor, size_t bytes, FileView *view) {
  char *room = mmap(NULL, bytes + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) return false;
  if (mmap(room, bytes, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
    munmap(room, bytes + 1);
    return false;
  }
  *view = (FileView){.source = {view->source.name, room, bytes}, .is_mapped = true, .descriptor = descriptor};
  return true;
}

FileView file_view_of_text(const char *name, Text *text) {
  size_t bytes = text->count;
  vec_reserve(text, bytes + FILE_VIEW_ALIGNMENT);
  char *aligned = text->at + -(uintptr_t)text->at % FILE_VIEW_ALIGNMENT;
  memmove(aligned, text->at, bytes);
  aligned[bytes] = '\0';
  FileView view = {.source = {name, aligned, bytes}, .buffer = text->at};
  *text = (Text){0};
  return view;
}

/* Copies `piece` and the rest of the input to a file in memory, and maps that. */
static bool spool(int descriptor, Text *piece, size_t limit, FileView *view, Diag *diag) {
  const char *name = view->source.name;
  int copy = memfd_create("input", MFD_CLOEXEC);
  bool ok = copy >= 0 || cannot_read(name, diag);
  size_t bytes = 0;
  while (ok && piece->count) {
    bytes += piece->count;
    errno = ENOSPC; /* which is what a short write means */
    ok = bytes > limit
             ? too_large(name, limit, diag)
             : write(copy, piece->at, piece->count) == (ssize_t)piece->count || cannot_read(name, diag);
    piece->count = 0;
    ok = ok && read_up_to(descriptor, name, 0, piece, diag);
  }
  ok = ok && (map_whole(copy, bytes, view) || cannot_read(name, diag));
  if (!ok && copy >= 0) close(copy);
  return ok;
}

bool file_view(const char *path, size_t limit, FileView *view, Diag *diag) {
  enum { MAX_COPIED_BYTES = 1 << 18 };
  const char *name = file_input_name(path);
  *view = (FileView){.source = {name, "", 0}};
  int descriptor = open_input(path, diag);
  if (descriptor < 0) return false;
  size_t bytes = regular_bytes(descriptor);
  if (bytes > MAX_COPIED_BYTES && bytes <= limit && !lseek(descriptor, 0, SEEK_CUR) &&
      map_whole(descriptor, bytes, view))
    return true;
  Text start = {0};
  bool ok = bytes > limit ? too_large(name, limit, diag)
                          : read_up_to(descriptor, name, MAX_COPIED_BYTES, &start, diag);
  if (ok && (start.count > MAX_COPIED_BYTES || start.count > limit))
    ok = spool(descriptor, &start, limit, view, diag);
  else if (ok)
    *view = file_view_of_text(name, &start);
  close(descriptor);
  vec_free(&start);
  return ok;
}

void file_view_free(FileView *view) {
  if (view->is_mapped) {
    munmap((void *)view->source.text, view->source.bytes + 1);
    close(view->descriptor);
  }
  free(view->buffer);
  *view = (FileView){0};
}

bool file_can_read(const char *path, Diag *diag) {
  return !strcmp(path, "-") || !access(path, R_OK) || cannot_open(path, diag);
}

bool file_make_folders(const char *path, unsigned mode, Diag *diag) {
  char *prefix = memory_copy_string(path);
  bool ok = true;
  for (size_t at = 1, length = strlen(path); ok && at <= length; at++) {
    if (path[at] && path[at] != '/') continue;
    prefix[at] = '\0';
    if (mkdir(prefix, mode) && errno != EEXIST)
      ok = diag_error(diag, prefix, "cannot create the folder: %s", strerror(errno));
    prefix[at] = path[at];
  }
  free(prefix);
  return ok;
}
