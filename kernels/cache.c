#include "kernels/cache.h"

#include "base/clock.h"
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define NAME_PREFIX "kernel_"
#define DRAFT_PREFIX "draft_"

KernelName cache_name(const Text *setting, const Kernel *kernel) {
  XXH128_hash_t hash =
      XXH3_128bits_withSeed(kernel->text.at, kernel->text.count, XXH3_64bits(setting->at, setting->count));
  KernelName name = {0};
  snprintf(name.text, sizeof name.text, NAME_PREFIX "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return name;
}

static Text entry_path(const Host *host, const KernelName *name) {
  Text path = {0};
  text_printf(&path, "%s/%s", host->kernel_folder.at, name->text);
  return path;
}

static void *open_library(Host *host, const char *path) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library) vec_push(&host->libraries, library);
  return library;
}

KernelFunction *cache_load(Host *host, const KernelName *name) {
  Text path = entry_path(host, name);
  bool present = !utimensat(AT_FDCWD, path.at, NULL, 0); /* marks it as recently used */
  void *library = present ? open_library(host, path.at) : NULL;
  KernelFunction *function = library ? (KernelFunction *)dlsym(library, name->text) : NULL;
  if (present && !function) unlink(path.at);
  vec_free(&path);
  return function;
}

/* The loader remembers paths, so even this process must never repeat one. */
void cache_draft_path(const Host *host, const KernelName *first, Text *path) {
  text_printf(path, "%s/" DRAFT_PREFIX "%d_%.9f_%s", host->kernel_folder.at, getpid(), clock_seconds(),
              first->text);
}

static bool flush_to_disk(const char *path) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  bool flushed = !fdatasync(descriptor);
  return !close(descriptor) && flushed;
}

bool cache_adopt(Host *host, const char *draft, const KernelName *names, size_t count,
                 KernelFunction **functions, Text *log) {
  void *library = open_library(host, draft);
  if (!library) text_printf(log, "%s\n", dlerror());
  bool keep = library && flush_to_disk(draft);
  for (size_t i = 0; library && i < count; i++) {
    functions[i] = (KernelFunction *)dlsym(library, names[i].text);
    Text path = entry_path(host, &names[i]);
    /* Where another process came first, its link serves as well. */
    if (keep && link(draft, path.at)) keep = !access(path.at, F_OK);
    vec_free(&path);
  }
  return library;
}

typedef struct {
  KernelName name;
  double used;
  size_t bytes; /* its share of the library */
} Entry;

static int newest_first(const void *left, const void *right) {
  const Entry *a = left, *b = right;
  return (a->used < b->used) - (a->used > b->used);
}

static bool has_prefix(const char *text, const char *prefix) {
  return !strncmp(text, prefix, strlen(prefix));
}

void cache_trim(const Host *host, size_t limit) {
  enum { DRAFT_LIFE_SECONDS = 24 * 60 * 60 };
  DIR *folder = opendir(host->kernel_folder.at);
  if (!folder) return;
  Vec(Entry) entries = {0};
  struct stat status;
  for (const struct dirent *file; (file = readdir(folder));) {
    if (fstatat(dirfd(folder), file->d_name, &status, AT_SYMLINK_NOFOLLOW) || !status.st_nlink) continue;
    if (has_prefix(file->d_name, DRAFT_PREFIX) && time(NULL) - status.st_mtime > DRAFT_LIFE_SECONDS)
      unlinkat(dirfd(folder), file->d_name, 0);
    Entry entry = {.used = (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec,
                   .bytes = (size_t)status.st_size / status.st_nlink};
    if (!has_prefix(file->d_name, NAME_PREFIX) || strlen(file->d_name) != sizeof entry.name.text - 1)
      continue;
    memcpy(entry.name.text, file->d_name, sizeof entry.name.text);
    vec_push(&entries, entry);
  }
  if (entries.count) qsort(entries.at, entries.count, sizeof(Entry), newest_first);
  size_t total = 0;
  vec_each (entry, &entries) {
    total += entry->bytes;
    if (total > limit) unlinkat(dirfd(folder), entry->name.text, 0);
  }
  vec_free(&entries);
  closedir(folder);
}
