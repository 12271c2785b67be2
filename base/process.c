#include "base/process.h"

#include "base/memory.h"
#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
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
static int spawn(CommandLine *command, int input, int output, pid_t *child) {
  vec_reserve(command, command->count + 1);
  command->at[command->count] = NULL;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  int error =
      command->count ? posix_spawnp(child, command->at[0], &actions, NULL, command->at, environ) : ENOENT;
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/* Files in memory stand in for pipes, so neither side ever waits for the other. */
bool process_run(CommandLine *command, const Text *input, Text *output) {
  int fed = memfd_create("input", MFD_CLOEXEC), printed = memfd_create("output", MFD_CLOEXEC);
  bool ready =
      fed >= 0 && printed >= 0 && pwrite(fed, text_string(input), input->count, 0) == (ssize_t)input->count;
  pid_t child = 0;
  int error = ready ? spawn(command, fed, printed, &child) : errno;
  bool ok = child && !error && !process_wait(child);
  if (error) text_printf(output, "%s\n", strerror(error));
  char block[4096];
  for (off_t at = 0, got; (got = pread(printed, block, sizeof block, at)) > 0; at += got)
    text_append(output, block, (size_t)got);
  if (fed >= 0) close(fed);
  if (printed >= 0) close(printed);
  return ok;
}
