/* Runs other programs, never through a shell. Safe to call from several threads. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

/* A program, looked up in $PATH, and its arguments. A zeroed one is empty. */
typedef Vec(char *) CommandLine;

void process_add_argument(CommandLine *command, const char *argument);
/* Adds each of the words that spaces separate. */
void process_add_words(CommandLine *command, const char *words);
void process_free_command(CommandLine *command);

/* Feeds `input` to the program and appends all that it prints, or why it could not start, to `output`.
 * True if it exits with status 0. */
bool process_run(CommandLine *command, const Text *input, Text *output);

typedef struct {
  Text output, errors;
  int status; /* as waitpid gives it, or -1 if the program could not start */
} ProcessResult;

/* The same with the two streams apart. The program is killed after `cpu_seconds`. */
void process_capture(CommandLine *command, const Text *input, unsigned cpu_seconds, ProcessResult *result);

/* Waits for a child to end, and returns the status that waitpid gives. */
int process_wait(int child);
