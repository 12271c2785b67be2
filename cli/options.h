/* Parsing of one command's arguments against its option tables. */
#pragma once

#include "cli/command.h"

typedef struct {
  void *settings;
  Strings operands;
  bool wants_help;
} Arguments;

/* The options of all the command's groups, with offsets into the command's own settings. */
typedef Vec(Option) Options;
Options options_of(const Command *command);

/* `arguments` points into `words`, and must be freed whether or not parsing succeeds. */
bool options_parse(const Command *command, int count, char **words, Arguments *arguments, Diag *diag);
void options_free_arguments(const Command *command, Arguments *arguments);

bool options_asks_for_help(const char *word);
