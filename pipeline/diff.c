/* Many cases: batches for the rivals, and a child process that is replaced when it dies. */
#include "pipeline/diff.h"

#include "base/memory.h"
#include "base/process.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BATCH_CASES = 64, BATCH_BYTES = 1 << 20, ERROR_BYTES = 2000 };

/* Shared with the child. */
typedef struct {
  size_t current; /* the case that the child is working on, plus one */
  char error[ERROR_BYTES];
  struct {
    bool done;
    Verdict verdict;
  } cases[];
} Board;

typedef struct {
  size_t count, bytes, numbers[BATCH_CASES];
  Module *modules[BATCH_CASES];
  const char *names[BATCH_CASES];
  Text sources[BATCH_CASES], programs[BATCH_CASES];
} Batch;

typedef struct {
  const DiffCases *cases;
  const DiffOptions *options;
  Board *board;
  Workspace workspace;
} Worker;

static void begin_case(const Worker *worker, size_t number) {
  worker->board->current = number + 1;
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = worker->options->cpu_seconds}, NULL);
}

static void settle(Board *board, size_t number, Verdict verdict) {
  board->cases[number].verdict = verdict;
  board->cases[number].done = true;
}

static void load_case(const Worker *worker, size_t number, Batch *batch) {
  Diag diag = {0};
  size_t at = batch->count;
  begin_case(worker, number);
  Module *module =
      worker->cases->load(worker->cases->context, number, &batch->sources[at], &batch->names[at], &diag);
  if (module) {
    if (worker->options->rival_count) module_print(module, MODULE_TEXT, &batch->programs[at]);
    batch->numbers[at] = number, batch->modules[at] = module;
    batch->count++, batch->bytes += batch->programs[at].count;
  } else {
    settle(worker->board, number, diff_verdict(DIFF_BAD_INPUT, text_string(&diag.messages)));
    vec_free(&batch->sources[at]);
  }
  diag_free(&diag);
}

static void judge_batch(Worker *worker, Batch *batch) {
  const DiffOptions *options = worker->options;
  RivalAnswer *answers = NEW(RivalAnswer, options->rival_count * batch->count);
  RivalAnswer *own = NEW(RivalAnswer, options->rival_count);
  for (size_t rival = 0; rival < options->rival_count; rival++)
    rival_run(&options->rivals[rival], batch->programs, batch->count, options->cpu_seconds,
              answers + rival * batch->count);
  for (size_t i = 0; i < batch->count; i++) {
    for (size_t rival = 0; rival < options->rival_count; rival++)
      own[rival] = answers[rival * batch->count + i];
    Source source = {batch->names[i], text_string(&batch->sources[i]), batch->sources[i].count};
    begin_case(worker, batch->numbers[i]);
    settle(worker->board, batch->numbers[i],
           diff_judge_one(&worker->workspace, batch->modules[i], &source, own, options));
    for (size_t rival = 0; rival < options->rival_count; rival++) vec_free(&own[rival].text);
    module_free(batch->modules[i]);
    vec_free(&batch->sources[i]);
    vec_free(&batch->programs[i]);
  }
  free(answers);
  free(own);
}

static void work(Worker *worker) {
  const DiffOptions *options = worker->options;
  Diag diag = {0};
  if (!workspace_open(&worker->workspace, &options->workspace, options->optimize.search.terms.exact, NULL,
                      &diag))
    snprintf(worker->board->error, ERROR_BYTES, "%s", text_string(&diag.messages));
  size_t most = options->rival_count ? BATCH_CASES : 1;
  for (size_t number = 0; !diag_failed(&diag) && number < worker->cases->count;) {
    Batch batch = {0};
    for (; number < worker->cases->count && batch.count < most && batch.bytes < BATCH_BYTES; number++)
      if (!worker->board->cases[number].done) load_case(worker, number, &batch);
    judge_batch(worker, &batch);
  }
  worker->board->current = 0;
  workspace_close(&worker->workspace);
}

static Verdict death_verdict(int status) {
  char reason[DIFF_REASON_BYTES] = "it ran out of time";
  if (!WIFSIGNALED(status))
    snprintf(reason, sizeof reason, "it exited with status %d", WEXITSTATUS(status));
  else if (WTERMSIG(status) != SIGPROF)
    snprintf(reason, sizeof reason, "it crashed: %s", strsignal(WTERMSIG(status)));
  return diff_verdict(DIFF_PACKSAT_AT_FAULT, reason);
}

static bool supervise(Worker *worker, Diag *diag) {
  Board *board = worker->board;
  for (;;) {
    board->current = 0;
    pid_t child = fork();
    if (child < 0) return diag_error(diag, NULL, "cannot start a process: %s", strerror(errno));
    if (!child) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      work(worker);
      _exit(0);
    }
    int status = process_wait(child);
    if (*board->error) return text_printf(&diag->messages, "%s", board->error), false;
    if (!status) return true;
    if (!board->current) return diag_error(diag, NULL, "the worker failed: %s", death_verdict(status).reason);
    settle(board, board->current - 1, death_verdict(status));
  }
}

bool diff_judge(const DiffCases *cases, const DiffOptions *options, Verdict *verdicts, Diag *diag) {
  size_t bytes = sizeof(Board) + cases->count * sizeof *((Board *)NULL)->cases;
  Board *board = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (board == MAP_FAILED) return diag_error(diag, NULL, "cannot map memory: %s", strerror(errno));
  bool fine = supervise(&(Worker){cases, options, board, {0}}, diag);
  for (size_t i = 0; i < cases->count; i++) verdicts[i] = board->cases[i].verdict;
  munmap(board, bytes);
  return fine;
}
