#include "kernels/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

bool pages_map(Pages *pages, size_t bytes) {
  *pages = (Pages){0};
  if ((double)bytes > pages_installed_bytes()) return false;
  size_t whole = (bytes / HUGE_PAGE + 1) * HUGE_PAGE;
  /* Only aligned runs become huge pages: take one more, and give back the ends. */
  char *block = mmap(NULL, whole + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return false;
  size_t skipped = -(uintptr_t)block % HUGE_PAGE;
  if (skipped) munmap(block, skipped);
  munmap(block + skipped + whole, HUGE_PAGE - skipped);
  *pages = (Pages){block + skipped, whole};
  madvise(pages->at, whole, MADV_HUGEPAGE);
  return true;
}

void pages_unmap(Pages *pages) {
  if (pages->at) munmap(pages->at, pages->bytes);
  *pages = (Pages){0};
}

double pages_installed_bytes(void) { return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE); }
