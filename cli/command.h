/* Commands and their options are tables, which yield the parser and the help text. */
#pragma once

#include "base/diag.h"
#include "base/progress.h"
#include <signal.h>

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

/* The kind names the type of the field that the option sets. */
typedef enum {
  OPTION_FLAG,    /* bool */
  OPTION_STRING,  /* const char * */
  OPTION_STRINGS, /* Strings; the option may repeat */
  OPTION_COUNT,   /* uint64_t */
  OPTION_NUMBER,  /* double, not negative */
} OptionKind;

typedef struct {
  const char *name; /* without dashes; NULL ends the table */
  char letter;      /* the short form, or 0 */
  OptionKind kind;
  size_t offset;           /* of the field in the settings */
  const char *placeholder; /* names the value in the help */
  const char *help;
} Option;

/* A table of options whose settings struct lies at `offset` in the command's, so commands can share it. */
typedef struct {
  const Option *options;
  size_t offset;
} OptionGroup;

enum { COMMAND_MAX_GROUPS = 4 };

typedef struct {
  const char *name; /* one word, or two such as "db merge" */
  const char *operands, *summary;
  const char *examples; /* whole command lines, separated by newlines */
  size_t min_operands, max_operands;
  OptionGroup groups[COMMAND_MAX_GROUPS];
  size_t settings_bytes;
  const void *defaults; /* the settings before parsing, or NULL for zeros */
  /* Returns the exit status. Whatever is left in `diag` is printed. */
  int (*run)(const void *settings, const Strings *operands, Diag *diag);
} Command;

/* Parses the command line, handles --help and --version, runs the command and returns its status. */
int command_main(const char *program, const char *summary, const Command *const *commands, size_t count,
                 int argc, char **argv);

/* Draws a progress line on standard error when that is a terminal. Valid while a command runs.
 * The line is erased when a phase reports done == total. A total of 0 means unknown. */
const Progress *command_progress(void);

/* Erases the progress line. Call it before printing in the middle of a phase. */
void command_progress_clear(void);

/* From now on the first Ctrl-C only sets the returned flag; a second one ends the program. */
const volatile sig_atomic_t *command_catch_interrupt(void);
