/* Outputs go to drafts beside their files, and take the files' places only when all are complete. */
#include "base/file.h"

#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 18, WRITEBACK_BYTES = 16 << 20 };

typedef struct {
  int descriptor, error;
  bool is_draft;
  size_t unsynced;
  Text buffer;
} Writer;

static void write_out(Writer *writer, const char *data, size_t bytes) {
  while (bytes && !writer->error) {
    ssize_t put = TEMP_FAILURE_RETRY(
        write(writer->descriptor, data, bytes < WRITEBACK_BYTES ? bytes : WRITEBACK_BYTES));
    if (put < 0) return (void)(writer->error = errno);
    data += put;
    bytes -= (size_t)put;
    writer->unsynced += (size_t)put;
    if (!writer->is_draft || writer->unsynced < WRITEBACK_BYTES) continue;
    /* The disk works while the rest is produced, which leaves little for the final fsync. */
    sync_file_range(writer->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    writer->unsynced = 0;
  }
}

static void flush(Writer *writer) {
  write_out(writer, writer->buffer.at, writer->buffer.count);
  writer->buffer.count = 0;
}

static void put(void *context, const void *data, size_t bytes) {
  Writer *writer = context;
  if (writer->buffer.count + bytes > BUFFER_BYTES) flush(writer);
  if (bytes > BUFFER_BYTES)
    write_out(writer, data, bytes);
  else
    text_append(&writer->buffer, data, bytes);
}

/* Returns 0 or an error number, as do the functions that follow. */
static int write_output(const FileOutput *output, int descriptor, bool is_draft) {
  Writer writer = {.descriptor = descriptor, .is_draft = is_draft};
  write_out(&writer, output->data, output->bytes);
  if (output->produce) output->produce(output->context, &(Sink){put, &writer});
  flush(&writer);
  vec_free(&writer.buffer);
  return writer.error;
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

/* Zeroed for an output that goes straight through. */
typedef struct {
  char *target; /* the path, past any symbolic link */
  bool exists;
  mode_t mode;
  Text draft; /* empty unless there is one on the disk */
} Replacement;

static int find_target(const char *path, Replacement *replacement) {
  struct stat old;
  if (open_descriptor_named(path) >= 0) return 0;
  if (stat(path, &old)) {
    replacement->target = memory_copy_string(path);
    return 0;
  }
  if (S_ISDIR(old.st_mode)) return EISDIR;
  if (!S_ISREG(old.st_mode)) return 0;
  *replacement = (Replacement){.target = realpath(path, NULL), .exists = true, .mode = old.st_mode & 0777};
  return replacement->target ? 0 : errno;
}

static int write_through(const FileOutput *output, Replacement *replacement) {
  if (replacement->target) return 0;
  int descriptor = open_descriptor_named(output->path);
  if (descriptor >= 0) return write_output(output, descriptor, false);
  descriptor = open(output->path, O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return errno;
  int error = write_output(output, descriptor, false);
  return close(descriptor) && !error ? errno : error;
}

/* Without a chosen name, the draft gets an unused one beside the file. */
static int create_draft(const char *chosen, Replacement *replacement) {
  Text *draft = &replacement->draft;
  int descriptor = -1;
  if (chosen) unlink(chosen);
  for (unsigned attempt = 0; descriptor < 0 && (!attempt || (!chosen && errno == EEXIST)); attempt++) {
    draft->count = 0;
    if (chosen)
      text_printf(draft, "%s", chosen);
    else
      text_printf(draft, "%s.%d-%u.tmp", replacement->target, getpid(), attempt);
    descriptor = open(draft->at, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  if (descriptor < 0) draft->count = 0;
  return descriptor;
}

static int write_draft(const FileOutput *output, Replacement *replacement) {
  if (!replacement->target) return 0;
  int descriptor = create_draft(output->draft, replacement);
  if (descriptor < 0) return errno;
  int error = replacement->exists && fchmod(descriptor, replacement->mode)
                  ? errno
                  : write_output(output, descriptor, true);
  if (!error && fsync(descriptor)) error = errno;
  return close(descriptor) && !error ? errno : error;
}

static int rename_draft(const FileOutput *output, Replacement *replacement) {
  (void)output;
  if (replacement->target && rename(replacement->draft.at, replacement->target)) return errno;
  replacement->draft.count = 0;
  return 0;
}

static bool check_error(const FileOutput *output, int error, Diag *diag) {
  return !error || diag_error(diag, output->path, "cannot write: %s", strerror(error));
}

static bool find_targets(const FileOutput *outputs, Replacement *replacements, size_t count, Diag *diag) {
  for (size_t i = 0; i < count; i++) {
    if (!outputs[i].path) continue;
    if (!check_error(&outputs[i], find_target(outputs[i].path, &replacements[i]), diag)) return false;
    for (size_t j = 0; replacements[i].target && j < i; j++)
      if (replacements[j].target && !strcmp(replacements[i].target, replacements[j].target))
        return diag_error(diag, outputs[i].path, "two outputs would go to this file");
  }
  return true;
}

static bool apply(int (*step)(const FileOutput *, Replacement *), const FileOutput *outputs,
                  Replacement *replacements, size_t count, Diag *diag) {
  for (size_t i = 0; i < count; i++)
    if (outputs[i].path && !check_error(&outputs[i], step(&outputs[i], &replacements[i]), diag)) return false;
  return true;
}

bool file_write_together(const FileOutput *outputs, size_t count, Diag *diag) {
  Replacement *replacements = NEW(Replacement, count);
  bool ok = find_targets(outputs, replacements, count, diag) &&
            apply(write_through, outputs, replacements, count, diag);
  /* Ctrl-C waits until the drafts are renamed or removed. A pipe may stall, so those came before. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  ok = ok && apply(write_draft, outputs, replacements, count, diag) &&
       apply(rename_draft, outputs, replacements, count, diag);
  for (size_t i = 0; i < count; i++) {
    if (replacements[i].draft.count) unlink(replacements[i].draft.at);
    vec_free(&replacements[i].draft);
    free(replacements[i].target);
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  free(replacements);
  return ok;
}

bool file_write(const char *path, const void *data, size_t bytes, Diag *diag) {
  return file_write_together(&(FileOutput){.path = path, .data = data, .bytes = bytes}, 1, diag);
}

bool file_can_write(const char *path, Diag *diag) {
  if (!path || open_descriptor_named(path) >= 0 || !access(path, F_OK)) return true;
  char *copy = memory_copy_string(path);
  bool writable = !access(dirname(copy), W_OK) || diag_error(diag, path, "cannot write: %s", strerror(errno));
  free(copy);
  return writable;
}
