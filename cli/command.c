#include "cli/command.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "base/version.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>

static void describe_version(Text *out, const Tool *tool) {
  text_printf(out, "%s " PACKSAT_VERSION "\n", tool->name);
}

static const struct {
  const char *word;
  void (*describe)(Text *out, const Tool *tool);
} DESCRIPTIONS[] = {
    {"--help", help_overview},     {"-h", help_overview},
    {"help", help_overview},       {"--version", describe_version},
    {"--man-page", help_man_page}, {"--bash-completion", help_bash_completion},
};

static bool first_word_is(const Command *command, const char *word) {
  size_t length = strcspn(command->name, " ");
  return strlen(word) == length && !strncmp(command->name, word, length);
}

/* How many of the words spell the command's name: 0 if they name something else. */
static int name_words(const Command *command, int count, char **words) {
  if (!first_word_is(command, words[0])) return 0;
  const char *space = strchr(command->name, ' ');
  if (!space) return 1;
  return count > 1 && !strcmp(space + 1, words[1]) ? 2 : 0;
}

static bool names_group(const Tool *tool, const char *word) {
  for (size_t i = 0; i < tool->count; i++)
    if (first_word_is(tool->commands[i], word)) return true;
  return false;
}

static void report_missing_subcommand(const Tool *tool, const char *group, Diag *diag) {
  Text choices = {0};
  for (size_t i = 0; i < tool->count; i++)
    if (first_word_is(tool->commands[i], group))
      text_printf(&choices, "%s%s", choices.count ? "," : "", tool->commands[i]->name + strlen(group));
  diag_error(diag, tool->name, "'%s' needs a subcommand:%s", group, text_string(&choices));
  vec_free(&choices);
}

static int unknown_command(const Tool *tool, int count, char **words, Diag *diag) {
  Text typed = {0};
  text_printf(&typed, "%s", words[0]);
  bool group = names_group(tool, words[0]);
  if (group && count > 1) text_printf(&typed, " %s", words[1]);
  Suggestion suggestion = {.typed = text_string(&typed)};
  for (size_t i = 0; i < tool->count; i++) suggestion_offer(&suggestion, tool->commands[i]->name);
  suggestion_offer(&suggestion, "--help");
  suggestion_offer(&suggestion, "--version");
  if (group && count == 1)
    report_missing_subcommand(tool, words[0], diag);
  else if (suggestion.best)
    diag_error(diag, tool->name, "unknown command '%s'; did you mean '%s'?", suggestion.typed,
               suggestion.best);
  else
    diag_error(diag, tool->name, "unknown command '%s'", suggestion.typed);
  text_printf(&diag->messages, "Try '%s --help'.\n", tool->name);
  vec_free(&typed);
  return EXIT_USAGE;
}

static int run_command(const Tool *tool, const Command *command, int count, char **words, Text *out,
                       Diag *diag) {
  Arguments arguments;
  int status = EXIT_OK;
  if (!options_parse(command, count, words, &arguments, diag))
    status = EXIT_USAGE;
  else if (arguments.wants_help)
    help_command(out, tool, command);
  else
    status = command->run(arguments.settings, &arguments.operands, diag);
  if (status == EXIT_USAGE) text_printf(&diag->messages, "Try '%s %s --help'.\n", tool->name, command->name);
  options_free_arguments(command, &arguments);
  return status;
}

static int dispatch(const Tool *tool, int count, char **words, Text *out, Diag *diag) {
  if (count < 1) {
    help_overview(&diag->messages, tool);
    return EXIT_USAGE;
  }
  for (size_t i = 0; i < tool->count; i++) {
    int used = name_words(tool->commands[i], count, words);
    if (used) return run_command(tool, tool->commands[i], count - used, words + used, out, diag);
    if (count > 1 && !strcmp(words[0], "help") && name_words(tool->commands[i], count - 1, words + 1))
      return help_command(out, tool, tool->commands[i]), EXIT_OK;
  }
  bool group_help = count > 1 && names_group(tool, words[0]) && options_asks_for_help(words[1]);
  for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
    if (strcmp(words[group_help], DESCRIPTIONS[i].word) != 0) continue;
    DESCRIPTIONS[i].describe(out, tool);
    return EXIT_OK;
  }
  return unknown_command(tool, count, words, diag);
}

int command_main(const char *program, const char *summary, const Command *const *commands, size_t count,
                 int argc, char **argv) {
  Tool tool = {program, summary, commands, count};
  Text out = {0};
  Diag diag = {0};
  terminal_start();
  int status = dispatch(&tool, argc - 1, argv + 1, &out, &diag);
  if (fputs(text_string(&out), stdout) == EOF || fflush(stdout) || ferror(stdout)) {
    diag_error(&diag, "<stdout>", "cannot write: %s", strerror(errno));
    status = EXIT_FAILED;
  }
  terminal_print_errors(&diag);
  vec_free(&out);
  diag_free(&diag);
  return status;
}
