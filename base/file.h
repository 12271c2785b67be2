/* Whole-file input and output. The path "-" means standard input or output. */
#pragma once

#include "base/diag.h"

/* Appends the file to `contents`. A file over `limit` bytes is refused. */
bool file_read(const char *path, size_t limit, Text *contents, Diag *diag);

/* What messages call an input. */
const char *file_input_name(const char *path);

/* The length of the byte-order mark that the contents start with, or 0. */
size_t file_mark_bytes(const char *contents, size_t bytes);

/* Replaces the file in one step: a failure or a kill leaves the old contents. Keeps its permissions,
 * follows a symbolic link, and writes straight through to a device or a pipe. */
bool file_write(const char *path, const void *data, size_t bytes, Diag *diag);

/* The same through a draft that only the caller uses, so that the next try clears what a kill has left. */
bool file_write_via(const char *path, const char *draft, const void *data, size_t bytes, Diag *diag);

/* Creates the folder and its missing parents with the given permissions. */
bool file_make_folders(const char *path, unsigned mode, Diag *diag);
