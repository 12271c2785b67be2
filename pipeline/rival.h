/* The greedy optimizer that packsat is compared with: mlir-opt, another command, or a file of its output. */
#pragma once

#include "base/diag.h"

#define RIVAL_PROGRAM "mlir-opt-22"

typedef enum {
  RIVAL_PASSES,  /* options of mlir-opt, separated by spaces */
  RIVAL_COMMAND, /* a shell command from standard input to standard output */
  RIVAL_FILE,
} RivalKind;

typedef struct {
  RivalKind kind;
  const char *name, *text;
} Rival;

/* No setting wins everywhere, and one that fails hides what its later passes would do. */
const Rival *rival_settings(size_t *count);
/* Appends a command line that does what the rival does. */
void rival_describe(const Rival *rival, Text *out);

typedef enum { RIVAL_ANSWERED, RIVAL_REFUSED, RIVAL_CRASHED } RivalOutcome;

typedef struct {
  RivalOutcome outcome;
  Text text; /* the program, or else a line that says what went wrong */
} RivalAnswer;

/* Whether the rival can handle an empty module. If not, its failures would say nothing about the programs. */
bool rival_check(const Rival *rival, Diag *diag);
/* Answers each of the programs, in as few runs as it can. The caller frees the answers' texts. */
void rival_run(const Rival *rival, const Text *programs, size_t count, unsigned cpu_seconds,
               RivalAnswer *answers);
