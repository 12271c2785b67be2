#include "base/version.h"
#include "cli/help.h"
#include "cli/options.h"

/* Appends lines of plain text, so that roff reads none of it as markup. */
static void add_plain(Text *out, const char *text) {
  for (bool line_start = true; *text; line_start = *text++ == '\n') {
    if (line_start && *text == '.') text_printf(out, "\\&");
    if (*text == '-')
      text_printf(out, "\\-");
    else if (*text == '\\')
      text_printf(out, "\\e");
    else if (*text == '\'')
      text_printf(out, "\\(aq");
    else
      text_append(out, text, 1);
  }
  if (vec_last(out) != '\n') text_printf(out, "\n");
}

static void add_and_free(Text *out, const char *request, Text *plain) {
  text_printf(out, "%s", request);
  add_plain(out, text_string(plain));
  vec_free(plain);
}

static void add_command(Text *out, const Tool *tool, const Command *command) {
  Text plain = {0};
  help_usage(&plain, tool, command);
  add_and_free(out, ".SS ", &plain);
  add_plain(out, command->summary);
  Options options = options_of(command);
  vec_each (option, &options) {
    help_option_spelling(&plain, option);
    add_and_free(out, ".TP\n.B ", &plain);
    help_option_meaning(&plain, command, option);
    add_and_free(out, "", &plain);
  }
  vec_free(&options);
  text_printf(out, ".PP\nExamples:\n.RS\n.EX\n");
  add_plain(out, command->examples);
  text_printf(out, ".EE\n.RE\n");
}

void help_man_page(Text *out, const Tool *tool) {
  text_printf(out, ".TH %s 1 \"\" \"packsat " PACKSAT_VERSION "\"\n.SH NAME\n%s \\- ", tool->name,
              tool->name);
  add_plain(out, tool->summary);
  text_printf(out, ".SH SYNOPSIS\n.B %s\n.I COMMAND\n.RI [ OPTION ...]\n.SH COMMANDS\n", tool->name);
  for (size_t i = 0; i < tool->count; i++) add_command(out, tool, tool->commands[i]);
  text_printf(
      out,
      ".SH ENVIRONMENT\n.TP\n.B CC\nThe C compiler for kernels.\n"
      ".TP\n.B XDG_CACHE_HOME\nHolds the default database and the compiled kernels, in place of ~/.cache.\n"
      ".TP\n.B NO_COLOR\nIf not empty, turns colours off.\n"
      ".SH EXIT STATUS\n0 on success, 1 for bad input or a failed check, 2 for bad usage.\n");
}
