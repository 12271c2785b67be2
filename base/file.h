/* Whole-file input and output. The path "-" means standard input or output. */
#pragma once

#include "base/diag.h"

/* What messages call the input. */
const char *file_input_name(const char *path);

/* Appends the file to `contents`. A file over `limit` bytes is refused. */
bool file_read(const char *path, size_t limit, Text *contents, Diag *diag);

/* The length of the byte-order mark that the contents start with, or 0. */
size_t file_mark_bytes(const char *contents, size_t bytes);

enum { FILE_VIEW_ALIGNMENT = 4096 };

/* A whole input, aligned and followed by a zero byte. A large one is mapped: a regular file where it
 * lies, and anything else from a copy in memory. */
typedef struct {
  Source source;
  bool is_mapped;
  int descriptor; /* of a mapped file */
  void *buffer;   /* of any other */
} FileView;

bool file_view(const char *path, size_t limit, FileView *view, Diag *diag);
/* Takes over the text, which is left empty. */
FileView file_view_of_text(const char *name, Text *text);
/* Also takes a zeroed view, a freed one, and one that failed to open. */
void file_view_free(FileView *view);

/* Replaces the file in one step: a failure or a kill leaves the old contents. Keeps its permissions,
 * follows a symbolic link, and writes straight through to a device or a pipe. */
bool file_write(const char *path, const void *data, size_t bytes, Diag *diag);

typedef struct {
  const char *path; /* NULL for an output that is not wanted */
  const void *data;
  size_t bytes;
  void (*produce)(void *context, const Sink *sink); /* writes what follows the data; may be NULL */
  void *context;
  /* May name a draft that only the caller uses, so that the next try clears what a kill has left. */
  const char *draft;
} FileOutput;

static inline FileOutput file_output(const char *path, const Text *text) {
  return (FileOutput){.path = path, .data = text->at, .bytes = text->count};
}

/* As file_write, but no file is replaced unless all the outputs could be written. */
bool file_write_together(const FileOutput *outputs, size_t count, Diag *diag);

/* These foresee the commonest failures, so that a long job can stop before it starts. */
bool file_can_read(const char *path, Diag *diag);
bool file_can_write(const char *path /* may be NULL */, Diag *diag);

/* Creates the folder and its missing parents with the given permissions. */
bool file_make_folders(const char *path, unsigned mode, Diag *diag);
