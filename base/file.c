#include "base/file.h"

#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool too_large(const char *path, size_t limit, Diag *diag) {
  return diag_error(diag, path, "the file is larger than the limit of %zu bytes", limit);
}

static bool read_all(int descriptor, const char *path, size_t limit, Text *contents, Diag *diag) {
  struct stat status;
  size_t expected = !fstat(descriptor, &status) && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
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

bool file_read(const char *path, size_t limit, Text *contents, Diag *diag) {
  if (!strcmp(path, "-")) return read_all(STDIN_FILENO, file_input_name(path), limit, contents, diag);
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return diag_error(diag, path, "cannot open: %s", strerror(errno));
  bool ok = read_all(descriptor, path, limit, contents, diag);
  close(descriptor);
  return ok;
}

static bool write_all(int descriptor, const char *data, size_t bytes) {
  while (bytes) {
    ssize_t put = write(descriptor, data, bytes);
    if (put < 0 && errno == EINTR) continue;
    if (put < 0) return false;
    data += put;
    bytes -= (size_t)put;
  }
  return true;
}

static bool write_through(const char *path, const void *data, size_t bytes) {
  int descriptor = open(path, O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  bool ok = write_all(descriptor, data, bytes);
  return !close(descriptor) && ok;
}

/* Without a chosen name, the draft gets an unused one beside the file. */
static int create_draft(const char *path, const char *chosen, Text *draft) {
  int descriptor = -1;
  for (unsigned attempt = 0; descriptor < 0 && (!attempt || (!chosen && errno == EEXIST)); attempt++) {
    draft->count = 0;
    if (chosen)
      text_printf(draft, "%s", chosen);
    else
      text_printf(draft, "%s.%d-%u.tmp", path, getpid(), attempt);
    descriptor = open(draft->at, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  return descriptor;
}

static bool replace(const char *path, const char *chosen, const struct stat *old, const void *data,
                    size_t bytes) {
  /* Ctrl-C waits until the draft is renamed or removed. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  Text draft = {0};
  int descriptor = create_draft(path, chosen, &draft);
  bool ok = descriptor >= 0;
  if (ok) {
    ok = (!old || !fchmod(descriptor, old->st_mode & 0777)) && write_all(descriptor, data, bytes) &&
         !fsync(descriptor);
    ok = !close(descriptor) && ok && !rename(draft.at, path);
    int cause = errno;
    if (!ok) unlink(draft.at);
    errno = cause;
  }
  vec_free(&draft);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return ok;
}

/* Such a name links to whatever the descriptor is redirected to, which others may be writing too. */
static int open_descriptor_named(const char *path) {
  if (!strcmp(path, "-") || !strcmp(path, "/dev/stdout")) return STDOUT_FILENO;
  if (!strcmp(path, "/dev/stderr")) return STDERR_FILENO;
  static const char *const FOLDERS[] = {"/dev/fd/", "/proc/self/fd/"};
  for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
    if (strncmp(path, FOLDERS[i], strlen(FOLDERS[i])) != 0) continue;
    const char *number = path + strlen(FOLDERS[i]);
    if (*number && !number[strspn(number, "0123456789")]) return (int)strtol(number, NULL, 10);
  }
  return -1;
}

static bool write_path(const char *path, const char *draft, const void *data, size_t bytes) {
  int descriptor = open_descriptor_named(path);
  if (descriptor >= 0) return write_all(descriptor, data, bytes);
  struct stat old;
  if (stat(path, &old)) return replace(path, draft, NULL, data, bytes);
  if (!S_ISREG(old.st_mode)) return write_through(path, data, bytes);
  char *target = realpath(path, NULL);
  bool ok = target && replace(target, draft, &old, data, bytes);
  free(target);
  return ok;
}

bool file_write_via(const char *path, const char *draft, const void *data, size_t bytes, Diag *diag) {
  if (draft) unlink(draft);
  return write_path(path, draft, data, bytes) || diag_error(diag, path, "cannot write: %s", strerror(errno));
}

bool file_write(const char *path, const void *data, size_t bytes, Diag *diag) {
  return file_write_via(path, NULL, data, bytes, diag);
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
