#include "base/file.h"

#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool read_all(int descriptor, const char *path, size_t limit, Text *contents, Diag *diag) {
  size_t expected = regular_bytes(descriptor);
  if (expected > limit) return too_large(path, limit, diag);
  enum { STEP = 1 << 16 };
  vec_reserve(contents, contents->count + expected + STEP + 1);
  for (size_t start = contents->count;;) {
    vec_reserve(contents, contents->count + STEP + 1);
    ssize_t got = read(descriptor, contents->at + contents->count, contents->capacity - contents->count - 1);
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) return diag_error(diag, path, "cannot read: %s", strerror(errno));
    contents->count += (size_t)got;
    contents->at[contents->count] = '\0';
    if (contents->count - start > limit) return too_large(path, limit, diag);
    if (!got) return true;
  }
}

const char *file_input_name(const char *path) { return strcmp(path, "-") ? path : "<stdin>"; }

size_t file_mark_bytes(const char *contents, size_t bytes) {
  return bytes >= 3 && !memcmp(contents, "\xEF\xBB\xBF", 3) ? 3 : 0;
}

static int open_input(const char *path, Diag *diag) {
  int descriptor =
      strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0) diag_error(diag, file_input_name(path), "cannot open: %s", strerror(errno));
  return descriptor;
}

bool file_read(const char *path, size_t limit, Text *contents, Diag *diag) {
  int descriptor = open_input(path, diag);
  if (descriptor < 0) return false;
  bool ok = read_all(descriptor, file_input_name(path), limit, contents, diag);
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

bool file_view(const char *path, size_t limit, FileView *view, Diag *diag) {
  enum { MIN_MAPPED_BYTES = 1 << 18 };
  const char *name = file_input_name(path);
  *view = (FileView){.source = {name, "", 0}};
  int descriptor = open_input(path, diag);
  if (descriptor < 0) return false;
  size_t bytes = regular_bytes(descriptor);
  if (bytes >= MIN_MAPPED_BYTES && bytes <= limit && !lseek(descriptor, 0, SEEK_CUR) &&
      map_whole(descriptor, bytes, view))
    return true;
  Text contents = {0};
  bool ok = read_all(descriptor, name, limit, &contents, diag);
  close(descriptor);
  if (ok) *view = file_view_of_text(name, &contents);
  vec_free(&contents);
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
