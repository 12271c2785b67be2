#include "base/process.h"

#include "base/memory.h"
#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void process_add_argument(CommandLine *command, const char *argument) {
  vec_push(command, memory_copy_string(argument));
}

void process_add_words(CommandLine *command, const char *words) {
  char *copy = memory_copy_string(words), *rest = copy;
  for (char *word; (word = strsep(&rest, " \t\r\n"));)
    if (*word) process_add_argument(command, word);
  free(copy);
}

void process_free_command(CommandLine *command) {
  vec_each (argument, command) free(*argument);
  vec_free(command);
}

int process_wait(int child) {
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

/* Returns 0 or an error number. */
static int spawn(CommandLine *command, int input, int output, int errors, pid_t *child) {
  vec_reserve(command, command->count + 1);
  command->at[command->count] = NULL;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  int error =
      command->count ? posix_spawnp(child, command->at[0], &actions, NULL, command->at, environ) : ENOENT;
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

static void drain(int file, Text *text) {
  char block[4096];
  for (off_t at = 0, got; (got = pread(file, block, sizeof block, at)) > 0; at += got)
    text_append(text, block, (size_t)got);
  if (file >= 0) close(file);
}

/* Files in memory stand in for pipes, so neither side ever waits for the other. */
static int run(CommandLine *command, const Text *input, unsigned cpu_seconds, Text *output, Text *errors) {
  int fed = memfd_create("input", MFD_CLOEXEC), printed = memfd_create("output", MFD_CLOEXEC);
  int complained = errors == output ? printed : memfd_create("errors", MFD_CLOEXEC);
  bool ready = fed >= 0 && printed >= 0 && complained >= 0 &&
               pwrite(fed, text_string(input), input->count, 0) == (ssize_t)input->count;
  pid_t child = 0;
  int error = ready ? spawn(command, fed, printed, complained, &child) : errno;
  bool started = child && !error;
  if (started && cpu_seconds) prlimit(child, RLIMIT_CPU, &(struct rlimit){cpu_seconds, cpu_seconds}, NULL);
  int status = started ? process_wait(child) : -1;
  if (error) text_printf(errors, "%s\n", strerror(error));
  drain(printed, output);
  if (errors != output) drain(complained, errors);
  if (fed >= 0) close(fed);
  return status;
}

bool process_run(CommandLine *command, const Text *input, Text *output) {
  return !run(command, input, 0, output, output);
}

void process_capture(CommandLine *command, const Text *input, unsigned cpu_seconds, ProcessResult *result) {
  *result = (ProcessResult){0};
  result->status = run(command, input, cpu_seconds, &result->output, &result->errors);
}
