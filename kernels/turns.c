/* How packsat's processes and threads take turns, so that none times beside another's work. They hold locks
 * on two regions of one file; the system drops the locks of a process that dies. */
#include "base/clock.h"
#include "base/folder.h"
#include "kernels/host.h"
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Whoever waits for the machine holds the gate, so that a stream of workers cannot starve a timer. */
enum { GATE, MACHINE };

/* Not in the cache folder, because processes with different caches still share the processors. */
static int open_lock(void) {
  Text path = {0};
  Diag ignored = {0};
  bool usable = folder_user_temporary(&path, &ignored);
  text_printf(&path, "/turns.lock");
  int lock = usable ? open(path.at, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
  diag_free(&ignored);
  vec_free(&path);
  return lock;
}

static bool is_suspended(pid_t process) {
  char path[32], line[512] = "";
  snprintf(path, sizeof path, "/proc/%d/stat", process);
  FILE *file = fopen(path, "re");
  const char *after_name = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
  if (file) fclose(file);
  return after_name && (after_name[2] == 'T' || after_name[2] == 't');
}

/* The locks of threads have no owner that the system could name, so a lock's length is its holder's id. */
static struct flock region_of(off_t region, short type) {
  return (struct flock){.l_type = type,
                        .l_whence = SEEK_SET,
                        .l_start = region << 32,
                        .l_len = type == F_UNLCK ? INT32_MAX : gettid()};
}

/* A suspended holder disturbs nobody and may never resume, so it is not waited for. Nor is this thread. */
static void set_lock(int lock, off_t region, short type) {
  const struct flock wanted = region_of(region, type);
  for (unsigned retries = 0; fcntl(lock, F_OFD_SETLK, &wanted);) {
    struct flock holder = wanted;
    if (fcntl(lock, F_OFD_GETLK, &holder)) return;
    /* Refusals that no holder explains mean that the file system has no locks. */
    if (holder.l_type == F_UNLCK ? ++retries > 16
                                 : holder.l_len == wanted.l_len || is_suspended((pid_t)holder.l_len))
      return;
    usleep(2000);
  }
}

HostActivity host_declare(Host *host, HostActivity activity) {
  HostActivity before = host->activity;
  host->activity = activity;
  if (activity == before) return before;
  if (host->lock < 0) host->lock = open_lock();
  if (host->lock < 0) return before;
  set_lock(host->lock, MACHINE, F_UNLCK);
  if (activity == HOST_IDLE) return before;
  double arrival = clock_seconds();
  set_lock(host->lock, GATE, F_WRLCK);
  set_lock(host->lock, MACHINE, activity == HOST_TIMING ? F_WRLCK : F_RDLCK);
  set_lock(host->lock, GATE, F_UNLCK);
  host->waited_seconds += clock_seconds() - arrival;
  return before;
}
