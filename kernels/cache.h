/* The folder of compiled kernels. A shared library holds a batch of them, and has a hard link named after
 * each. Links appear only once the library is whole, so readers need no lock and a kill harms nothing. */
#pragma once

#include "kernels/host.h"

#define CACHE_MAX_BYTES ((size_t)256 << 20)

/* A hash of all that decides a kernel's machine code, spelled as a C identifier. */
typedef struct {
  char text[40];
} KernelName;

/* `setting` holds what all kernels share: the host's identity and the prelude. */
KernelName cache_name(const Text *setting, const Kernel *kernel);

/* NULL if the cache lacks it. */
KernelFunction *cache_load(Host *host, const KernelName *name);

/* Appends a path in the folder that nobody else will use. */
void cache_draft_path(const Host *host, const KernelName *first, Text *path);
/* Loads a newly compiled library, and moves it into the cache. False, with the reason in `log`, if it
 * does not load. */
bool cache_adopt(Host *host, const char *draft, const KernelName *names, size_t count,
                 KernelFunction **functions, Text *log);

/* Removes the least recently used libraries beyond the limit, and the drafts that kills have left. */
void cache_trim(const Host *host, size_t limit);
