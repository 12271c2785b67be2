#include "base/folder.h"

#include "base/file.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_make_private(const char *path, Diag *diag) {
  if (!file_make_folders(path, S_IRWXU, diag)) return false;
  struct stat entry, folder;
  if (lstat(path, &entry) || stat(path, &folder)) return diag_error(diag, path, "%s", strerror(errno));
  if (!S_ISDIR(folder.st_mode)) return diag_error(diag, path, "this is not a folder; remove it");
  if (entry.st_uid != geteuid() || folder.st_uid != geteuid())
    return diag_error(diag, path, "the folder belongs to another user, so its contents cannot be trusted");
  if (folder.st_mode & (S_IWGRP | S_IWOTH))
    return diag_error(diag, path, "other users can write to the folder; remove it, or run chmod 700 on it");
  if ((folder.st_mode & (S_IRWXG | S_IRWXO)) && chmod(path, S_IRWXU))
    return diag_error(diag, path, "cannot make the folder private: %s", strerror(errno));
  return true;
}

bool folder_user_temporary(Text *path, Diag *diag) {
  text_printf(path, "/tmp/packsat-%u", geteuid());
  return folder_make_private(path->at, diag);
}

static bool can_write_to(const char *path) {
  Diag ignored = {0};
  bool writable = file_make_folders(path, S_IRWXU, &ignored) && !access(path, W_OK);
  diag_free(&ignored);
  return writable;
}

bool folder_user_cache(Text *path, Diag *diag) {
  const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
  if (cache && *cache) {
    text_printf(path, "%s/packsat", cache);
    return folder_make_private(path->at, diag) ||
           diag_error(diag, NULL, "the cache cannot be used; set XDG_CACHE_HOME to another folder");
  }
  if (home && *home) text_printf(path, "%s/.cache/packsat", home);
  if (path->count && can_write_to(path->at)) return folder_make_private(path->at, diag);
  path->count = 0;
  return folder_user_temporary(path, diag);
}
