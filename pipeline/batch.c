/* The processes of a batch. The parent holds only the list of files, so its memory does not depend on what is
 * in them, and it has no database open while it forks. */
#include "base/file.h"
#include "base/memory.h"
#include "pipeline/batch_parts.h"
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WORKER_FAILED = 1, WORKER_OUT_OF_TIME = 3, WORKER_OUT_OF_MEMORY };
enum { WATCH_NANOSECONDS = 5000000, MAX_MESSAGE_BYTES = 4096 };

/* In memory that the worker shares with the parent. */
typedef struct {
  pid_t process; /* 0 if the place is free */
  BatchFile *file;
  BatchFile outcome;
  char message[MAX_MESSAGE_BYTES];
} Worker;

typedef struct {
  const BatchOptions *options;
  Batch *batch;
  uint64_t recipe;
  Vec(BatchFile *) pending; /* the last is next */
  Worker *workers;
  size_t places, running;
} Crew;

static void enforce_limits(const BatchOptions *options) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage); /* NOLINT(bugprone-signal-handler,cert-sig30-c): a bare system call */
  double seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
  if (options->max_seconds > 0 && seconds > options->max_seconds) _exit(WORKER_OUT_OF_TIME);
  if (options->max_megabytes > 0 && (double)usage.ru_maxrss * 1024e-6 > options->max_megabytes)
    _exit(WORKER_OUT_OF_MEMORY);
}

static void on_tick(int number, siginfo_t *info, void *context) {
  (void)number, (void)context;
  enforce_limits(info->si_value.sival_ptr);
}

/* The clock is the worker's own processor time, so waiting for a turn or for the database is free. Memory
 * cannot grow while that clock stands. A limit on address space would count MLIR's libraries instead. */
static void watch_limits(const BatchOptions *options) {
  sigaction(SIGPROF, &(struct sigaction){.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL);
  struct sigevent tick = {
      .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGPROF, .sigev_value.sival_ptr = (void *)options};
  struct timespec period = {.tv_nsec = WATCH_NANOSECONDS};
  timer_t timer;
  if (!timer_create(CLOCK_PROCESS_CPUTIME_ID, &tick, &timer))
    timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
  enforce_limits(options);
}

__attribute__((noreturn)) static void work(const Crew *crew, Worker *worker, pid_t parent) {
  /* However the batch ends, its workers end with it. */
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(WORKER_FAILED);
  watch_limits(crew->options);
  Diag diag = {0};
  Text warnings = {0};
  bool fine = batch_file_optimize(crew->options, crew->recipe, &worker->outcome, &warnings, &diag);
  const Text *message = fine ? &warnings : &diag.messages;
  size_t bytes = message->count < MAX_MESSAGE_BYTES ? message->count : MAX_MESSAGE_BYTES - 1;
  memcpy(worker->message, text_string(message), bytes);
  if (bytes) worker->message[bytes - 1] = '\n';
  _exit(fine ? 0 : WORKER_FAILED);
}

static bool start_worker(Crew *crew) {
  Worker *worker = crew->workers;
  while (worker->process) worker++;
  *worker = (Worker){.file = vec_last(&crew->pending), .outcome = *vec_last(&crew->pending)};
  pid_t parent = getpid(), process = fork();
  if (!process) work(crew, worker, parent);
  if (process < 0) return false;
  worker->process = process;
  crew->pending.count--;
  crew->running++;
  return true;
}

static void explain_failure(const BatchOptions *options, const Worker *worker, int status, Diag *diag) {
  const char *input = worker->file->input;
  if (WIFSIGNALED(status))
    diag_error(diag, input, "its process died: %s", strsignal(WTERMSIG(status)));
  else if (WEXITSTATUS(status) == WORKER_OUT_OF_TIME)
    diag_error(diag, input, "it passed the time limit of %g s; raise --timeout", options->max_seconds);
  else if (WEXITSTATUS(status) == WORKER_OUT_OF_MEMORY)
    diag_error(diag, input, "it passed the memory limit of %g MB; raise --max-memory",
               options->max_megabytes);
  else if (!strstr(worker->message, input))
    diag_error(diag, input, "it could not be finished");
  text_printf(&diag->messages, "%s", worker->message);
}

static void collect(Crew *crew, Worker *worker, int status) {
  Diag diag = {0};
  if (status) {
    explain_failure(crew->options, worker, status, &diag);
    worker->file->error = arena_copy(&crew->batch->strings, diag.messages.at, diag.messages.count - 1);
    crew->batch->failed++;
  } else {
    *worker->file = worker->outcome;
  }
  if (status || *worker->message) crew->options->tell(status ? diag.messages.at : worker->message);
  diag_free(&diag);
  worker->process = 0;
  crew->running--;
}

static bool run_workers(Crew *crew, Diag *diag) {
  for (size_t total = crew->pending.count;;) {
    progress_report(crew->options->progress, "optimizing", total - crew->pending.count - crew->running,
                    total);
    if (!crew->pending.count && !crew->running) return true;
    while (crew->pending.count && crew->running < crew->places && start_worker(crew)) continue;
    int status = 0;
    pid_t ended = crew->running ? TEMP_FAILURE_RETRY(wait(&status)) : -1;
    if (ended < 0) return diag_error(diag, NULL, "cannot run a process: %s", strerror(errno));
    for (size_t i = 0; i < crew->places; i++)
      if (crew->workers[i].process == ended) collect(crew, &crew->workers[i], status);
  }
}

static int by_size(const void *left, const void *right) {
  const BatchFile *a = *(BatchFile *const *)left, *b = *(BatchFile *const *)right;
  return a->bytes != b->bytes ? (a->bytes > b->bytes) - (a->bytes < b->bytes) : strcmp(b->name, a->name);
}

static bool run_pending(Crew *crew, Diag *diag) {
  if (!crew->pending.count) return true;
  /* Large files go first, so that none is left to run alone at the end. */
  qsort(crew->pending.at, crew->pending.count, sizeof *crew->pending.at, by_size);
  crew->places = crew->options->jobs < crew->pending.count ? crew->options->jobs : crew->pending.count;
  size_t bytes = crew->places * sizeof(Worker);
  crew->workers = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (crew->workers == MAP_FAILED)
    return diag_error(diag, NULL, "cannot run so many processes: %s", strerror(errno));
  (void)signal(SIGCHLD, SIG_DFL);
  bool fine = run_workers(crew, diag);
  munmap(crew->workers, bytes);
  return fine;
}

/* Calibrates the profile if need be, and sets the finished files aside. */
static bool plan(Crew *crew, Diag *diag) {
  const BatchOptions *options = crew->options;
  Batch *batch = crew->batch;
  Text records = {0};
  text_printf(&records, "%s/" BATCH_RECORDS, options->output);
  Workspace workspace;
  bool fine = workspace_open(&workspace, &options->workspace, options->file.optimize.search.terms.exact,
                             options->progress, diag) &&
              batch_name_summaries(options, batch, workspace.store, diag) &&
              file_make_folders(records.at, 0777, diag);
  if (fine) {
    batch->unit = profile_unit(workspace.profile);
    crew->recipe = batch_recipe(options, workspace.profile);
    profile_declare_work(workspace.profile, true);
    vec_each (file, &batch->files) {
      progress_report(options->progress, "checking", (size_t)(file - batch->files.at), batch->files.count);
      if (!batch_file_is_finished(options, crew->recipe, file)) vec_push(&crew->pending, file);
    }
    batch->skipped = batch->files.count - crew->pending.count;
  }
  workspace_close(&workspace);
  vec_free(&records);
  return fine;
}

bool batch_run(const BatchOptions *options, Batch *batch, Diag *diag) {
  Crew crew = {.options = options, .batch = batch};
  bool fine = batch_list_files(options, batch, diag) && plan(&crew, diag) && run_pending(&crew, diag) &&
              batch_write_summaries(options, batch, diag);
  vec_free(&crew.pending);
  return fine;
}

void batch_free(Batch *batch) {
  vec_free(&batch->files);
  vec_free(&batch->summary);
  arena_free(&batch->strings);
}
