#include "cli/help.h"

#include "cli/options.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LINE_WIDTH = 100, COMMAND_COLUMN = 14, OPTION_COLUMN = 30 };

/* A term, and its meaning wrapped in a column beside it. */
static void add_row(Text *out, const char *term, int column, const char *meaning) {
  text_printf(out, "  %-*s", column - 2, term);
  if ((int)strlen(term) > column - 4) text_printf(out, "\n%*s", column, "");
  for (int used = column; *meaning; meaning += strspn(meaning, " \n")) {
    int length = (int)strcspn(meaning, " \n");
    if (used > column && used + 1 + length > LINE_WIDTH) {
      text_printf(out, "\n%*s", column, "");
      used = column;
    }
    text_printf(out, "%s%.*s", used > column ? " " : "", length, meaning);
    used += length + (used > column);
    meaning += length;
  }
  text_printf(out, "\n");
}

void help_overview(Text *out, const Tool *tool) {
  text_printf(out, "Usage: %s COMMAND [OPTION...]\n\n%s\n\nCommands:\n", tool->name, tool->summary);
  for (size_t i = 0; i < tool->count; i++)
    add_row(out, tool->commands[i]->name, COMMAND_COLUMN, tool->commands[i]->summary);
  text_printf(out, "\nOptions:\n");
  add_row(out, "-h, --help", COMMAND_COLUMN, "Show this help; after a command, its options and examples");
  add_row(out, "--version", COMMAND_COLUMN, "Show the version");
}

void help_usage(Text *out, const Tool *tool, const Command *command) {
  text_printf(out, "%s %s [OPTION...]", tool->name, command->name);
  if (command->operands && *command->operands) text_printf(out, " %s", command->operands);
}

void help_option_spelling(Text *out, const Option *option) {
  if (option->letter) text_printf(out, "-%c, ", option->letter);
  text_printf(out, "--%s", option->name);
  if (option->kind != OPTION_FLAG) text_printf(out, " %s", option->placeholder);
}

void help_option_meaning(Text *out, const Command *command, const Option *option) {
  text_printf(out, "%s", option->help);
  if (option->kind == OPTION_STRINGS && !strstr(option->help, "repeat")) text_printf(out, " (may repeat)");
  if (!command->defaults || strstr(option->help, "default")) return;
  /* Zero and the largest value stand for none. */
  const void *field = (const char *)command->defaults + option->offset;
  if (option->kind == OPTION_STRING && *(const char *const *)field)
    text_printf(out, " (default: %s)", *(const char *const *)field);
  if (option->kind == OPTION_COUNT && *(const uint64_t *)field && *(const uint64_t *)field != UINT64_MAX)
    text_printf(out, " (default: %" PRIu64 ")", *(const uint64_t *)field);
  if (option->kind == OPTION_NUMBER && isnormal(*(const double *)field))
    text_printf(out, " (default: %g)", *(const double *)field);
}

static void add_options(Text *out, const Command *command) {
  text_printf(out, "\nOptions:\n");
  Options options = options_of(command);
  vec_each (option, &options) {
    Text spelling = {0}, meaning = {0};
    if (!option->letter) text_printf(&spelling, "    ");
    help_option_spelling(&spelling, option);
    help_option_meaning(&meaning, command, option);
    add_row(out, text_string(&spelling), OPTION_COLUMN, text_string(&meaning));
    vec_free(&spelling);
    vec_free(&meaning);
  }
  vec_free(&options);
  add_row(out, "-h, --help", OPTION_COLUMN, "Show this help");
}

static void add_examples(Text *out, const char *lines) {
  text_printf(out, "\nExamples:\n");
  while (*(lines += strspn(lines, " \n"))) {
    int length = (int)strcspn(lines, "\n");
    text_printf(out, "  %.*s\n", length, lines);
    lines += length;
  }
}

void help_command(Text *out, const Tool *tool, const Command *command) {
  text_printf(out, "Usage: ");
  help_usage(out, tool, command);
  text_printf(out, "\n\n%s\n", command->summary);
  add_options(out, command);
  add_examples(out, command->examples);
}
