/* Whatever interrupts a writer, the database stays sound and keeps every write that was reported done. */
#include "base/random.h"
#include "store/timings.h"
#include "store/upkeep.h"
#include "tests/support/store_graph.h"
#include "tests/support/store_scratch.h"
#include "tests/unit/unit.h"
#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  char text[16];
} Key;

static Key key_of(uint32_t job) {
  Key key;
  snprintf(key.text, sizeof key.text, "%u", job);
  return key;
}

static bool do_job(Store *store, const EGraph *graph, uint32_t job, Diag *diag) {
  Key key = key_of(job);
  StoreBytes bytes = scratch_bytes(key.text);
  return store_save_graph(store, &(StoredGraph){.key = bytes}, graph, diag) &&
         store_put_measurement(store, &(StoreMachine){"cpu", 1},
                               &(StoreMeasurement){key.text, "", "[]", 1, 0}, diag) &&
         store_put_result(store, "job", bytes, bytes, diag);
}

/* Does jobs from `*next` to `end`, each like a run of its own. Stops at a failure, which must be explained.
 */
static bool do_jobs(const char *path, const EGraph *graph, volatile uint32_t *next, uint32_t end) {
  Diag diag = {0};
  bool ok = true;
  while (ok && *next < end) {
    Store *store = store_open(&(StoreOptions){.path = path}, &diag);
    ok = store && do_job(store, graph, *next, &diag);
    *next += ok;
    store_close(store);
  }
  bool explained = ok != diag_failed(&diag);
  diag_free(&diag);
  return explained;
}

static void count_measurement(void *count, const StoreMeasurement *measurement) {
  (void)measurement;
  ++*(uint32_t *)count;
}

static void expect_jobs(const char *path, uint32_t count) {
  Store *store = scratch_open(path);
  Diag diag = {0};
  ck_assert_msg(store_check(store, &diag), "%s", text_string(&diag.messages));
  for (uint32_t job = 0; job < count; job++) {
    Key key = key_of(job);
    Text value = {0};
    StoredGraph stored = {0};
    ck_assert_int_eq(store_get_result(store, "job", scratch_bytes(key.text), &value, &diag), STORE_HIT);
    ck_assert_str_eq(value.at, key.text);
    ck_assert_int_eq(store_load_graph(store, scratch_bytes(key.text), &stored, &diag), STORE_HIT);
    stored_graph_free(&stored);
    vec_free(&value);
  }
  uint32_t measurements = 0;
  ck_assert(
      store_each_measurement(store, &(StoreMachine){"cpu", 1}, count_measurement, &measurements, &diag));
  ck_assert_uint_ge(measurements, count);
  store_close(store);
}

START_TEST(kills_at_random_moments) {
  enum { KILLS = 200, KILLS_PER_FILE = 20, LONGEST_MICROSECONDS = 8000 };
  EGraph *graph = store_graph_of_sum(5);
  volatile uint32_t *done =
      mmap(NULL, sizeof *done, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Random random = {7};
  for (uint32_t kills = 1; kills <= KILLS; kills++) {
    Key path = key_of((kills - 1) / KILLS_PER_FILE);
    pid_t child = fork();
    if (!child) _exit(do_jobs(path.text, graph, done, UINT32_MAX));
    ck_assert_int_gt(child, 0);
    usleep(random_below(&random, LONGEST_MICROSECONDS));
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert_msg(WIFSIGNALED(status), "a writer failed on what the last one left");
    if (kills % KILLS_PER_FILE) continue;
    expect_jobs(path.text, *done);
    *done = 0;
  }
  egraph_free(graph);
}

/* SQLite's hook for system calls takes no context. */
static int *writes_left(void) {
  static int count;
  return &count;
}

static ssize_t failing_write(int descriptor, const void *data, size_t bytes, off_t offset) {
  if ((*writes_left())--) return pwrite(descriptor, data, bytes, offset);
  errno = EIO;
  return -1;
}

START_TEST(every_write_fails_in_turn) {
  EGraph *graph = store_graph_of_sum(4);
  sqlite3_vfs *system = sqlite3_vfs_find(NULL);
  int failures = 0;
  for (bool failed = true; failed; failures += failed) {
    *writes_left() = failures;
    system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)failing_write);
    uint32_t done = 0;
    ck_assert(do_jobs("a.db", graph, &done, 1));
    system->xSetSystemCall(system, NULL, NULL);
    failed = *writes_left() < 0;
    expect_jobs("a.db", done);
    ck_assert(!unlink("a.db"));
  }
  ck_assert_int_gt(failures, 50);
  egraph_free(graph);
}

START_TEST(the_disk_fills_and_is_cleared) {
  EGraph *graph = store_graph_of_sum(6);
  signal(SIGXFSZ, SIG_IGN);
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  uint32_t done = 0;
  for (rlim_t room = 10000; room < 600000; room += 50000) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max});
    bool explained = do_jobs("a.db", graph, &done, 1000);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(explained && done < 1000);
    expect_jobs("a.db", done);
  }
  ck_assert_uint_gt(done, 0);
  egraph_free(graph);
}

START_TEST(eight_writers_create_and_share_a_file) {
  enum { WRITERS = 8, JOBS_EACH = 10 };
  EGraph *graph = store_graph_of_sum(5);
  for (uint32_t writer = 0; writer < WRITERS; writer++) {
    uint32_t next = writer * JOBS_EACH;
    uint32_t end = next + JOBS_EACH;
    if (!fork()) _exit(!do_jobs("a.db", graph, &next, end) || next != end);
  }
  for (int status = 0; wait(&status) > 0;) ck_assert_int_eq(status, 0);
  expect_jobs("a.db", WRITERS * JOBS_EACH);
  egraph_free(graph);
}

Suite *unit_suite(void) {
  return scratch_suite("store faults",
                       (const TTest *const[]){kills_at_random_moments, every_write_fails_in_turn,
                                              the_disk_fills_and_is_cleared,
                                              eight_writers_create_and_share_a_file, NULL});
}
