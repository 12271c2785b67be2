/* Preloaded, makes write number $FAIL_FIRST up to $FAIL_LAST of a family of processes find the disk full. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static long *writes, first, last;

__attribute__((constructor)) static void start(void) {
  writes = mmap(NULL, sizeof *writes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  first = atol(getenv("FAIL_FIRST"));
  last = atol(getenv("FAIL_LAST"));
}

static int fails(int descriptor) {
  if (descriptor <= STDERR_FILENO) return 0;
  long number = __atomic_add_fetch(writes, 1, __ATOMIC_RELAXED);
  if (number < first || number > last) return 0;
  if (number == first) syscall(SYS_write, STDERR_FILENO, "injected\n", 9);
  errno = ENOSPC;
  return 1;
}

ssize_t write(int descriptor, const void *data, size_t bytes) {
  return fails(descriptor) ? -1 : syscall(SYS_write, descriptor, data, bytes);
}

ssize_t pwrite64(int descriptor, const void *data, size_t bytes, off64_t at) {
  return fails(descriptor) ? -1 : syscall(SYS_pwrite64, descriptor, data, bytes, at);
}

int fsync(int descriptor) { return fails(descriptor) ? -1 : (int)syscall(SYS_fsync, descriptor); }
