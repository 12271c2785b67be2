#include "pipeline/rival.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/process.h"
#include "mlir/module.h"
#include <string.h>
#include <sys/wait.h>

enum { LEAST_SECONDS = 2, BYTES_PER_SECOND = 1 << 16 };

#define TIDY " -canonicalize -cse"
#define PATTERNS " -test-linalg-transform-patterns=test-"
#define SWAP PATTERNS "swap-subtensor-padtensor"
#define FOLD PATTERNS "fold-into-pack-and-unpack" TIDY
#define SIMPLIFY PATTERNS "simplify-pack-unpack-patterns" TIDY
#define PROPAGATE " -test-linalg-data-layout-propagation" TIDY
#define DROP_UNITS " -linalg-fold-unit-extent-dims -test-linalg-rank-reduce-contraction-ops" TIDY
#define FUSE " -linalg-fuse-elementwise-ops" TIDY
#define THRICE(passes) passes passes passes

/* Simplifying comes last, since it turns packs into reshapes, which no longer cancel. */
static const Rival SETTINGS[] = {
    {RIVAL_PASSES, "fold", TIDY SWAP FOLD FOLD SIMPLIFY},
    {RIVAL_PASSES, "propagate", PROPAGATE PROPAGATE},
    {RIVAL_PASSES, "propagate+fold", TIDY DROP_UNITS SWAP THRICE(PROPAGATE FOLD) SIMPLIFY},
    {RIVAL_PASSES, "generalize",
     TIDY SWAP FOLD " -linalg-generalize-named-ops" THRICE(PROPAGATE FOLD) SIMPLIFY},
    {RIVAL_PASSES, "fuse", TIDY SWAP THRICE(FUSE PROPAGATE FOLD) SIMPLIFY},
    {RIVAL_PASSES, "block",
     TIDY DROP_UNITS " -linalg-block-pack-matmul=block-factors=32,32,32" TIDY THRICE(PROPAGATE FOLD)
         SIMPLIFY},
};

const Rival *rival_settings(size_t *count) { return *count = COUNT_OF(SETTINGS), SETTINGS; }

void rival_describe(const Rival *rival, Text *out) {
  text_printf(out, "%s%s", rival->kind == RIVAL_PASSES ? RIVAL_PROGRAM : "", rival->text);
}

static ProcessResult start(const Rival *rival, const Text *input, unsigned cpu_seconds) {
  CommandLine command = {0};
  /* Naming the frames of a crash takes seconds. */
  process_add_words(&command, "env LLVM_DISABLE_SYMBOLIZATION=1");
  if (rival->kind == RIVAL_PASSES) {
    process_add_words(&command,
                      RIVAL_PROGRAM " -allow-unregistered-dialect -split-input-file -mlir-disable-threading");
    process_add_words(&command, rival->text);
    /* Passes that never converge also grow without end, so they get only what their input's size warrants. */
    size_t warranted = LEAST_SECONDS + input->count / BYTES_PER_SECOND;
    if (warranted < cpu_seconds) cpu_seconds = (unsigned)warranted;
  } else {
    process_add_words(&command, "sh -c");
    process_add_argument(&command, rival->text);
  }
  ProcessResult result;
  process_capture(&command, input, cpu_seconds, &result);
  process_free_command(&command);
  return result;
}

static void finish(ProcessResult *result) {
  vec_free(&result->output);
  vec_free(&result->errors);
}

/* A shell reports the signal that ended its command as a status above 128. */
static int fatal_signal(int status) {
  return WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) > 128 ? WEXITSTATUS(status) - 128 : 0;
}

static RivalAnswer failure(const ProcessResult *result) {
  int signal = fatal_signal(result->status);
  RivalAnswer answer = {.outcome = signal ? RIVAL_CRASHED : RIVAL_REFUSED};
  if (signal == SIGKILL || signal == SIGXCPU)
    text_printf(&answer.text, "it ran out of time or memory");
  else if (signal)
    text_printf(&answer.text, "%s", strsignal(signal));
  else if (result->errors.count)
    diag_append_reason(result->errors.at, &answer.text);
  else
    text_printf(&answer.text, "exit status %d", WEXITSTATUS(result->status));
  return answer;
}

bool rival_check(const Rival *rival, Diag *diag) {
  Text text = {0};
  bool fine;
  if (rival->kind == RIVAL_FILE) {
    fine = file_read(rival->text, MODULE_MAX_BYTES, &text, diag);
  } else {
    text_printf(&text, "module {}\n");
    ProcessResult result = start(rival, &text, 0);
    const char *errors = text_string(&result.errors);
    fine = !result.status ||
           diag_error(diag, rival->kind == RIVAL_PASSES ? RIVAL_PROGRAM : rival->text,
                      "the rival fails on an empty module: %.*s", (int)strcspn(errors, "\n"), errors);
    finish(&result);
  }
  vec_free(&text);
  return fine;
}

static RivalAnswer answer_one(const Rival *rival, const Text *program, unsigned cpu_seconds) {
  RivalAnswer answer = {0};
  if (rival->kind == RIVAL_FILE) {
    Diag diag = {0};
    if (file_read(rival->text, MODULE_MAX_BYTES, &answer.text, &diag)) return answer;
    vec_free(&answer.text);
    return (RivalAnswer){RIVAL_REFUSED, diag.messages};
  }
  ProcessResult result = start(rival, program, cpu_seconds);
  if (result.status)
    answer = failure(&result);
  else
    text_append(&answer.text, text_string(&result.output), result.output.count);
  finish(&result);
  return answer;
}

static const char *find_error(const Text *errors, size_t first_line, size_t end_line) {
  static const char FILE_NAME[] = "<stdin>:";
  for (const char *at = text_string(errors); (at = strstr(at, FILE_NAME));) {
    size_t line = strtoul(at += strlen(FILE_NAME), NULL, 10);
    if (line >= first_line && line < end_line) return at;
  }
  return NULL;
}

static size_t count_lines(const Text *text) {
  size_t lines = 0;
  vec_each (byte, text) lines += *byte == '\n';
  return lines;
}

/* False after a crash, which loses the whole batch. For a part that fails, mlir-opt prints only errors. */
static bool answer_together(const Rival *rival, const Text *programs, size_t count, unsigned cpu_seconds,
                            RivalAnswer *answers) {
  Text input = {0};
  for (size_t i = 0; i < count; i++)
    text_printf(&input, "%s%s\n", i ? MODULE_CHUNK_MARKER "\n" : "", text_string(&programs[i]));
  ProcessResult result = start(rival, &input, cpu_seconds);
  Source output = {"", text_string(&result.output), result.output.count};
  size_t parts = 0, line = 1;
  for (ModuleChunk chunk = {0}; module_next_chunk(&output, &chunk);) parts++;
  bool whole = !fatal_signal(result.status) && parts == count;
  ModuleChunk chunk = {0};
  for (size_t i = 0; whole && module_next_chunk(&output, &chunk); i++) {
    size_t first_line = line;
    line += count_lines(&programs[i]) + 2;
    const char *text = output.text + chunk.begin, *error = find_error(&result.errors, first_line, line);
    answers[i] = (RivalAnswer){0};
    if (chunk.begin + strspn(text, "\n") < chunk.end)
      text_append(&answers[i].text, text, chunk.end - chunk.begin);
    else if (error)
      answers[i].outcome = RIVAL_REFUSED, diag_append_reason(error, &answers[i].text);
    else
      answers[i] = answer_one(rival, &programs[i], cpu_seconds);
  }
  finish(&result);
  vec_free(&input);
  return whole;
}

void rival_run(const Rival *rival, const Text *programs, size_t count, unsigned cpu_seconds,
               RivalAnswer *answers) {
  if (count == 1) *answers = answer_one(rival, programs, cpu_seconds);
  if (count <= 1 ||
      (rival->kind == RIVAL_PASSES && answer_together(rival, programs, count, cpu_seconds, answers)))
    return;
  rival_run(rival, programs, count / 2, cpu_seconds, answers);
  rival_run(rival, programs + count / 2, count - count / 2, cpu_seconds, answers + count / 2);
}
