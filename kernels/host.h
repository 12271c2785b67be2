/* This machine: its processor, its C compiler and the user's cache of compiled kernels.
 * A host serves one thread at a time. */
#pragma once

#include "base/diag.h"
#include "kernels/generate.h"

/* The widest target that this processor runs, or a narrower one named by $PACKSAT_ISA
 * (avx512, avx2, neon or portable). Needs no compiler. */
bool host_detect_target(Target *target, Diag *diag);

typedef enum { HOST_IDLE, HOST_WORKING, HOST_TIMING } HostActivity;

typedef struct {
  Target target;
  size_t last_level_bytes; /* of the cache next to memory */
  Text processor;          /* its marketed name, family and model */
  Text compiler;           /* the command: $CC, or cc */
  Text compiler_version;
  Text kernel_folder;
  Vec(void *) libraries; /* loaded until the host is closed */
  int lock;
  HostActivity activity;
  double waited_seconds; /* for turns, so far */
} Host;

/* Takes a few milliseconds, and fails without a C compiler. Close the host even after a failure. */
bool host_open(Host *host, Diag *diag);
void host_close(Host *host);

/* Appends one line with all that a kernel's time depends on, apart from its group and the thread count:
 * the processor, the target, the compiler, its flags and the generator's version. */
void host_identity(const Host *host, bool exact, Text *out);

/* Tells the user's other packsat processes and threads what this one does, and returns what it did before.
 * Many may work at once, but one that times is alone: this waits for that. Compiling and measuring declare
 * themselves; other long work may too. */
HostActivity host_declare(Host *host, HostActivity activity);
