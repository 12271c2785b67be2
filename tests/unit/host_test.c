/* Compiling, caching and timing, with hand-written kernels that misbehave on purpose. */
#include "base/file.h"
#include "base/folder.h"
#include "base/process.h"
#include "kernels/cache.h"
#include "kernels/library.h"
#include "kernels/measure.h"
#include "kernels/pool.h"
#include "tests/unit/unit.h"
#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static Host open_empty_host(void) {
  Host host;
  Diag diag = {0};
  ck_assert_msg(host_open(&host, &diag), "%s", text_string(&diag.messages));
  cache_trim(&host, 0);
  return host;
}

static bool load(Host *host, const char *const *bodies, size_t count, KernelFunction **functions) {
  Kernel kernels[8] = {0};
  Diag diag = {0};
  for (size_t i = 0; i < count; i++)
    text_printf(&kernels[i].text, "int KERNEL" KERNEL_PARAMETERS " { %s }\n", bodies[i]);
  bool ok = library_load(host, false, kernels, count, functions, NULL, &diag);
  ck_assert(ok != diag_failed(&diag));
  for (size_t i = 0; i < count; i++) vec_free(&kernels[i].text);
  diag_free(&diag);
  return ok;
}

static int call(KernelFunction *function) { return function(NULL, NULL, NULL, 0, 1); }

/* Counts the files in the cache, and overwrites them if there is junk. */
static size_t visit_cache(const Host *host, const char *junk) {
  ck_assert_int_eq(chdir(host->kernel_folder.at), 0);
  glob_t found = {0};
  glob("*", 0, NULL, &found);
  size_t count = found.gl_pathc;
  for (size_t i = 0; junk && i < count; i++)
    ck_assert(file_write(found.gl_pathv[i], junk, strlen(junk), &(Diag){0}));
  globfree(&found);
  return count;
}

START_TEST(a_bad_kernel_spares_its_batch) {
  Host host = open_empty_host();
  KernelFunction *functions[5];
  ck_assert(!load(&host, (const char *[]){"return 1;", "syntax error", "return 3;", "return 4;", "return 1;"},
                  5, functions));
  ck_assert(!functions[1] && functions[0] == functions[4]);
  ck_assert(call(functions[0]) == 1 && call(functions[2]) == 3 && call(functions[3]) == 4);
  ck_assert_uint_eq(visit_cache(&host, NULL), 3);
  cache_trim(&host, CACHE_MAX_BYTES);
  ck_assert_uint_eq(visit_cache(&host, NULL), 3);
  cache_trim(&host, 1);
  ck_assert_uint_eq(visit_cache(&host, NULL), 0);
  host_close(&host);
}
END_TEST

START_TEST(the_cache_is_reused_and_repaired) {
  const char *body = "return 7;";
  Host host = open_empty_host();
  KernelFunction *function;
  ck_assert(load(&host, &body, 1, &function));
  ck_assert_uint_eq(visit_cache(&host, "not a library"), 1);
  ck_assert(load(&host, &body, 1, &function) && call(function) == 7);
  host.compiler.at[0] = '?'; /* no such program */
  ck_assert(load(&host, &body, 1, &function) && call(function) == 7);
  host_close(&host);
}
END_TEST

START_TEST(folders_that_others_can_write_are_refused) {
  Text path = {0};
  Diag diag = {0};
  struct stat status;
  ck_assert(folder_user_cache(&path, &diag));
  text_printf(&path, "/open");
  ck_assert(!mkdir(path.at, 0700) && !chmod(path.at, 0755) && folder_make_private(path.at, &diag));
  ck_assert(!stat(path.at, &status) && (status.st_mode & 0777) == 0700);
  ck_assert(!chmod(path.at, 0777) && !folder_make_private(path.at, &diag));
  ck_assert(strstr(text_string(&diag.messages), "other users can write") && !rmdir(path.at));
  diag_free(&diag);
  vec_free(&path);
}
END_TEST

START_TEST(crashes_and_hangs_are_skipped) {
  const char *bodies[] = {"__builtin_trap();", "for (;;) __asm__ volatile(\"\");", "return -1;",
                          "return *(int *)buffers[0];", "return 0;"};
  const TimingStatus expected[] = {TIMING_CRASHED, TIMING_HUNG, TIMING_REFUSED, TIMING_DONE, TIMING_DONE};
  Host host = open_empty_host();
  KernelFunction *functions[5];
  Trial trials[5];
  Timing timings[5];
  ck_assert(load(&host, bodies, 5, functions));
  for (size_t i = 0; i < 5; i++)
    trials[i] = (Trial){.function = functions[i],
                        .patience = i == 1 ? 0.05 : 5,
                        .buffer_count = 1,
                        .buffers = {{.bytes = 4, .element = ELEMENT_I32}}};
  ck_assert(trial_time(&host, trials, 5, &(TimingOptions){.threads = 2, .seconds_each = 1e-3}, timings,
                       &(Diag){0}));
  for (size_t i = 0; i < 5; i++) ck_assert_int_eq(timings[i].status, expected[i]);
  ck_assert(timings[4].seconds > 0 && timings[4].runs >= 3);
  ck_assert(trial_time(&host, trials, 1, &(TimingOptions){.deadline = 1e-9}, timings, &(Diag){0}));
  ck_assert_int_eq(timings[0].status, TIMING_SKIPPED);
  host_close(&host);
}
END_TEST

static int wants_fresh_weights(void *const *buffers, const int64_t *sizes, void *scratch, int part,
                               int parts) {
  (void)sizes, (void)part, (void)parts;
  void **previous = scratch;
  bool repeats = *previous == buffers[0];
  *previous = buffers[0];
  return repeats;
}

START_TEST(weights_move_between_calls_and_activations_stay) {
  Host host = open_empty_host();
  Trial trials[2];
  Timing timings[2];
  for (size_t i = 0; i < 2; i++)
    trials[i] = (Trial){.function = wants_fresh_weights,
                        .scratch_bytes = 8,
                        .patience = 5,
                        .buffer_count = 1,
                        .buffers = {{.bytes = 100, .element = ELEMENT_F32, .is_weight = i == 0}}};
  ck_assert(trial_time(&host, trials, 2, &(TimingOptions){.weight_bytes = 4096, .seconds_each = 1e-3},
                       timings, &(Diag){0}));
  ck_assert(timings[0].status == TIMING_DONE && timings[1].status == TIMING_REFUSED);
  host_close(&host);
}
END_TEST

START_TEST(timing_waits_for_work_to_end) {
  volatile int *finished = mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Host host = open_empty_host();
  int started[2];
  ck_assert_int_eq(pipe(started), 0);
  pid_t worker = fork();
  if (!worker) {
    host_declare(&host, HOST_WORKING);
    close(started[1]);
    usleep(50000);
    *finished = 1;
    raise(SIGKILL);
  }
  close(started[1]);
  ck_assert_int_eq(read(started[0], &(char){0}, 1), 0);
  host_declare(&host, HOST_TIMING);
  ck_assert(*finished);
  ck_assert_double_gt(host.waited_seconds, 0);
  process_wait(worker);
  host_close(&host);
}
END_TEST

typedef struct {
  Host host;
  pthread_barrier_t started;
  volatile bool finished;
} Worker;

static void *work_briefly(void *context) {
  Worker *worker = context;
  host_declare(&worker->host, HOST_WORKING);
  pthread_barrier_wait(&worker->started);
  usleep(50000);
  worker->finished = true;
  host_close(&worker->host);
  return NULL;
}

START_TEST(timing_waits_for_another_thread) {
  Worker worker = {.host = open_empty_host()};
  Host host = open_empty_host();
  pthread_t thread;
  pthread_barrier_init(&worker.started, NULL, 2);
  ck_assert_int_eq(pthread_create(&thread, NULL, work_briefly, &worker), 0);
  pthread_barrier_wait(&worker.started);
  host_declare(&host, HOST_TIMING);
  ck_assert(worker.finished);
  pthread_join(thread, NULL);
  host_close(&host);
}
END_TEST

static void count_visit(const void *context, uint32_t thread, uint32_t threads) {
  uint32_t *const *visits = context;
  (*visits)[thread] += threads;
}

START_TEST(every_thread_runs_every_task_once) {
  for (uint32_t threads = 1; threads <= 5; threads++) {
    uint32_t counts[5] = {0}, *visits = counts;
    Pool *pool = pool_new(threads);
    for (uint32_t round = 1; round <= 50; round++) {
      pool_run(pool, count_visit, &visits);
      for (uint32_t i = 0; i < threads; i++) ck_assert_uint_eq(counts[i], round * threads);
    }
    pool_free(pool);
  }
}
END_TEST

Suite *unit_suite(void) {
  return UNIT_SUITE("host", a_bad_kernel_spares_its_batch, the_cache_is_reused_and_repaired,
                    folders_that_others_can_write_are_refused, crashes_and_hangs_are_skipped,
                    weights_move_between_calls_and_activations_stay, timing_waits_for_work_to_end,
                    timing_waits_for_another_thread, every_thread_runs_every_task_once);
}
