#include "cli/packsat/rules.h"

#include "base/file.h"
#include "rules/catalog.h"

typedef struct {
  bool markdown;
} Settings;

static const Option OPTIONS[] = {
    {"markdown", 0, OPTION_FLAG, offsetof(Settings, markdown), NULL,
     "print the rules in full, as the manual's reference"},
    {0},
};

static int run(const void *parsed, const Strings *operands, Diag *diag) {
  const Settings *settings = parsed;
  Text text = {0};
  (void)operands;
  (settings->markdown ? catalog_print_markdown : catalog_print_list)(&text);
  bool written = file_write("-", text.at, text.count, diag);
  vec_free(&text);
  return written ? EXIT_OK : EXIT_FAILED;
}

const Command rules_command = {
    .name = "rules",
    .operands = "",
    .summary = "List the built-in rules, by the names that --disable takes",
    .examples = "packsat rules\npacksat rules --markdown",
    .groups = {{OPTIONS, 0}},
    .settings_bytes = sizeof(Settings),
    .run = run,
};
