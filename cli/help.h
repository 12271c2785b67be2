/* What the command tables say about themselves: help, a man page and shell completion. */
#pragma once

#include "cli/command.h"

typedef struct {
  const char *name, *summary;
  const Command *const *commands;
  size_t count;
} Tool;

void help_overview(Text *out, const Tool *tool);
void help_command(Text *out, const Tool *tool, const Command *command);
void help_man_page(Text *out, const Tool *tool);
void help_bash_completion(Text *out, const Tool *tool);

/* Pieces that the help and the man page share. */
void help_usage(Text *out, const Tool *tool, const Command *command);
void help_option_spelling(Text *out, const Option *option);
void help_option_meaning(Text *out, const Command *command, const Option *option);
