#include "pipeline/assume.h"

#include <ctype.h>
#include <string.h>

static bool read_number(const char **text, uint32_t *number) {
  char *end;
  unsigned long long value = isdigit((unsigned char)**text) ? strtoull(*text, &end, 10) : UINT32_MAX;
  if (value >= UINT32_MAX) return false;
  *number = (uint32_t)value;
  *text = end;
  return true;
}

static bool skip(const char **text, const char *prefix) {
  if (strncmp(*text, prefix, strlen(prefix)) != 0) return false;
  *text += strlen(prefix);
  return true;
}

bool assumptions_add(Assumptions *assumptions, const char *text, Diag *diag) {
  Assumption assumption = {.argument = IR_NONE};
  const char *rest = text;
  uint32_t size = 0;
  bool named =
      !skip(&rest, "arg") || (read_number(&rest, &assumption.argument) &&
                              (!skip(&rest, ".") || read_number(&rest, &assumption.dim)) && skip(&rest, "="));
  if (!named || !read_number(&rest, &size) || *rest)
    return diag_error(diag, NULL, "cannot read the assumption '%s'; write it as 128, arg0.1=128 or arg2=128",
                      text);
  assumption.size = size;
  vec_push(assumptions, assumption);
  return true;
}

static int64_t assumed_value(const void *context, const Size *symbol) {
  const AssumedBlock *block = context;
  uint32_t argument = import_input_argument(block->import, symbol->input);
  int64_t general = SIZE_ASSUMED;
  vec_each (assumption, block->assumptions) {
    if (assumption->argument == IR_NONE)
      general = assumption->size;
    else if (assumption->argument == argument && assumption->dim == symbol->value)
      return assumption->size;
  }
  return general;
}

Symbols assumed_symbols(const AssumedBlock *block) { return (Symbols){assumed_value, block}; }
