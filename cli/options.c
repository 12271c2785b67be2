#include "cli/options.h"

#include "base/memory.h"
#include "base/suggest.h"
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

Options options_of(const Command *command) {
  Options all = {0};
  for (const OptionGroup *group = command->groups; group < command->groups + COMMAND_MAX_GROUPS; group++)
    for (const Option *option = group->options; option && option->name; option++) {
      Option placed = *option;
      placed.offset += group->offset;
      vec_push(&all, placed);
    }
  return all;
}

bool options_asks_for_help(const char *word) { return !strcmp(word, "--help") || !strcmp(word, "-h"); }

static bool parse_count(const char *text, uint64_t *count) {
  char *end = NULL;
  errno = 0;
  *count = strtoull(text, &end, 10);
  return isdigit((unsigned char)*text) && !*end && !errno;
}

static bool parse_number(const char *text, double *number) {
  char *end = NULL;
  *number = strtod(text, &end);
  return end != text && !*end && isfinite(*number) && *number >= 0;
}

static bool set_option(const Option *option, const char *value, void *settings, Diag *diag) {
  void *field = (char *)settings + option->offset;
  if (option->kind == OPTION_FLAG && value)
    return diag_error(diag, NULL, "--%s takes no value", option->name);
  if (option->kind != OPTION_FLAG && (!value || !*value))
    return diag_error(diag, NULL, "--%s needs a value", option->name);
  switch (option->kind) {
  case OPTION_FLAG: *(bool *)field = true; break;
  case OPTION_STRING: *(const char **)field = value; break;
  case OPTION_STRINGS: vec_push((Strings *)field, value); break;
  case OPTION_COUNT:
    return parse_count(value, field) ||
           diag_error(diag, NULL, "--%s needs a whole number of 0 or more, not '%s'", option->name, value);
  case OPTION_NUMBER:
    return parse_number(value, field) ||
           diag_error(diag, NULL, "--%s needs a number of 0 or more, not '%s'", option->name, value);
  }
  return true;
}

/* Also gives the value that the word itself holds, as in --name=value and -j2, or NULL. */
static const Option *find_option(const Options *options, const char *word, const char **value) {
  size_t length = strcspn(word, "=");
  vec_each (option, options) {
    if (length != strlen(option->name) + 2 || word[1] != '-' ||
        strncmp(word + 2, option->name, length - 2) != 0)
      continue;
    *value = word[length] ? word + length + 1 : NULL;
    return option;
  }
  vec_each (option, options) {
    if (word[1] != option->letter) continue;
    /* Only numbers may be glued on: -output is a typing mistake, not the file "utput". */
    if (length > 2 && !(option->kind == OPTION_COUNT && isdigit((unsigned char)word[2]))) continue;
    *value = word[2] ? word + 2 + (word[2] == '=') : NULL;
    return option;
  }
  return NULL;
}

static bool unknown_option(const Options *options, const char *word, Diag *diag) {
  char *spelling = memory_copy_string(word);
  spelling[strcspn(spelling, "=")] = '\0';
  Suggestion suggestion = {.typed = spelling + strspn(spelling, "-")};
  vec_each (option, options) suggestion_offer(&suggestion, option->name);
  suggestion_offer(&suggestion, "help");
  if (suggestion.best)
    diag_error(diag, NULL, "unknown option '%s'; did you mean '--%s'?", spelling, suggestion.best);
  else
    diag_error(diag, NULL, "unknown option '%s'", spelling);
  free(spelling);
  return false;
}

static bool parse_words(const Options *options, int count, char **words, Arguments *arguments, Diag *diag) {
  bool only_operands = false;
  for (int at = 0; at < count && !arguments->wants_help; at++) {
    const char *word = words[at], *value = NULL;
    if (only_operands || word[0] != '-' || !word[1]) {
      vec_push(&arguments->operands, word);
    } else if (!strcmp(word, "--")) {
      only_operands = true;
    } else if (options_asks_for_help(word)) {
      arguments->wants_help = true;
    } else {
      const Option *option = find_option(options, word, &value);
      if (!option) return unknown_option(options, word, diag);
      /* A forgotten value must not swallow the next option. */
      if (!value && option->kind != OPTION_FLAG && at + 1 < count && strncmp(words[at + 1], "--", 2) != 0)
        value = words[++at];
      if (!set_option(option, value, arguments->settings, diag)) return false;
    }
  }
  return true;
}

static bool check_operands(const Command *command, const Strings *operands, Diag *diag) {
  if (operands->count < command->min_operands)
    return diag_error(diag, NULL, "missing operand: '%s' takes %s", command->name, command->operands);
  if (operands->count > command->max_operands)
    return diag_error(diag, NULL, "unexpected operand '%s'", operands->at[command->max_operands]);
  return true;
}

bool options_parse(const Command *command, int count, char **words, Arguments *arguments, Diag *diag) {
  *arguments = (Arguments){.settings = NEW(char, command->settings_bytes)};
  if (command->defaults) memcpy(arguments->settings, command->defaults, command->settings_bytes);
  Options options = options_of(command);
  bool ok = parse_words(&options, count, words, arguments, diag);
  vec_free(&options);
  return ok && (arguments->wants_help || check_operands(command, &arguments->operands, diag));
}

void options_free_arguments(const Command *command, Arguments *arguments) {
  Options options = options_of(command);
  vec_each (option, &options) {
    if (option->kind == OPTION_STRINGS) vec_free((Strings *)((char *)arguments->settings + option->offset));
  }
  vec_free(&options);
  vec_free(&arguments->operands);
  free(arguments->settings);
}
