#include "cli/help.h"
#include "cli/options.h"
#include <string.h>

/* The script's case patterns match the words before the cursor. */

static void add_option_case(Text *out, const Command *command) {
  text_printf(out, "    '%s '*) [[ $2 == -* ]] && words='--help", command->name);
  Options options = options_of(command);
  vec_each (option, &options) text_printf(out, " --%s", option->name);
  vec_free(&options);
  text_printf(out, "' ;;\n");
}

static void add_name_words(Text *out, const Command *command) {
  int first = (int)strcspn(command->name, " ");
  text_printf(out, "  [[ $before == ' ' ]] && words+=' %.*s'\n", first, command->name);
  if (command->name[first])
    text_printf(out, "  [[ $before == '%.*s ' ]] && words+='%s'\n", first, command->name,
                command->name + first);
}

void help_bash_completion(Text *out, const Tool *tool) {
  text_printf(out, "_%s() {\n  local before=\"${COMP_WORDS[*]:1:COMP_CWORD-1} \" words=\n", tool->name);
  text_printf(out, "  case $before in\n    ' ') words='--help --version' ;;\n");
  for (size_t i = 0; i < tool->count; i++) add_option_case(out, tool->commands[i]);
  text_printf(out, "  esac\n");
  for (size_t i = 0; i < tool->count; i++) add_name_words(out, tool->commands[i]);
  text_printf(out, "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n");
  text_printf(out, "complete -o default -F _%s %s\n", tool->name, tool->name);
}
