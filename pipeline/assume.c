#include "pipeline/assume.h"

bool assumptions_add(Assumptions *assumptions, const char *text, Diag *diag) {
  Assumption assumption = {.argument = IR_NONE};
  const char *rest = text;
  uint32_t size = 0;
  bool named =
      !text_skip(&rest, "arg") ||
      (text_read_number(&rest, &assumption.argument) &&
       (!text_skip(&rest, ".") || text_read_number(&rest, &assumption.dim)) && text_skip(&rest, "="));
  if (!named || !text_read_number(&rest, &size) || *rest)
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
