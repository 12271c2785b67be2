#include "pipeline/arguments.h"

#include "ir/npy.h"
#include "pipeline/stand_in.h"
#include <stdio.h>
#include <string.h>

static ArgumentHint hint_of_tensor(const Tensor *tensor) {
  ArgumentHint hint = {.has_shape = true, .has_value = !tensor->shape.rank, .rank = tensor->shape.rank};
  memcpy(hint.dims, tensor->shape.dims, sizeof hint.dims);
  if (!hint.has_value) return hint;
  Scalar value = tensor_get(tensor, 0).value;
  if (element_is_float(value.element))
    hint.real = scalar_to_double(value);
  else
    hint.integer = scalar_to_signed(value);
  return hint;
}

bool arguments_add(Arguments *arguments, const char *spelling, Diag *diag) {
  ArgumentHint hint = {0};
  Tensor tensor = {0};
  if (*spelling == '@') {
    if (!npy_read(spelling + 1, &tensor, diag)) return false;
    hint = hint_of_tensor(&tensor);
  } else if (!executable_parse_hint(spelling, &hint)) {
    return diag_error(
        diag, NULL, "--input is '%s'; give @FILE.npy, a number, a type such as 4x8xf32 or 16xi32=0..9, or _",
        spelling);
  }
  vec_push(&arguments->hints, hint);
  vec_push(&arguments->tensors, tensor);
  vec_push(&arguments->spellings, spelling);
  return true;
}

void arguments_free(Arguments *arguments) {
  vec_each (tensor, &arguments->tensors) tensor_free(tensor);
  vec_free(&arguments->tensors);
  vec_free(&arguments->hints);
  vec_free(&arguments->spellings);
}

static ArgumentHint hint_at(const Arguments *arguments, uint32_t position) {
  return position < arguments->hints.count ? arguments->hints.at[position] : (ArgumentHint){0};
}

static const Tensor *file_at(const Arguments *arguments, uint32_t position) {
  return position < arguments->tensors.count && arguments->tensors.at[position].data
             ? &arguments->tensors.at[position]
             : NULL;
}

bool arguments_check(const Arguments *arguments, uint32_t position, const Ir *ir, TypeId type, Diag *diag) {
  const ArgumentHint hint = hint_at(arguments, position);
  const Tensor *file = file_at(arguments, position);
  const Type *declared = type_at(ir, type);
  bool suits =
      !file || file->element == (declared->element == ELEMENT_INDEX ? ELEMENT_I64 : declared->element);
  if (hint.has_shape || hint.has_value) suits = suits && hint.rank == declared->rank;
  if (suits) return true;
  Text wanted = {0}, given = {0};
  type_print(ir, type, &wanted);
  text_printf(&given, file ? "%s holds " : "--input is %s",
              arguments->spellings.at[position] + (file != NULL));
  if (file) tensor_print_type(file->element, &file->shape, &given);
  diag_error(diag, NULL, "argument %u is %s, but %s", position, wanted.at, given.at);
  vec_free(&given);
  vec_free(&wanted);
  return false;
}

bool arguments_fill(const Arguments *arguments, uint32_t position, Tensor *tensor) {
  const ArgumentHint hint = hint_at(arguments, position);
  const Tensor *file = file_at(arguments, position);
  if (file) {
    memcpy(tensor->data, file->data, tensor_bytes(file));
  } else if (hint.has_value) {
    tensor_set(tensor, 0, (Cell){.value = executable_hint_value(&hint, tensor->element)});
  } else {
    char name[32];
    snprintf(name, sizeof name, "argument %u", position);
    Range range = stand_in_range(tensor->element, &tensor->shape);
    /* The first argument is nearly always the signal, which must not drown among the biases. */
    if (position == 0 && range.low < 0 && tensor->shape.rank > 1) range = (Range){-1, 1};
    if (hint.has_range) range = (Range){hint.low, hint.high};
    stand_in_fill(tensor, range, name, arguments->seed);
  }
  return file || hint.has_value;
}

static int64_t symbol_value(const void *context, const Size *symbol) {
  const ArgumentHint hint = hint_at(context, symbol->input);
  if (symbol->kind == SIZE_DIM) return hint.has_shape ? hint.dims[symbol->value] : SIZE_ASSUMED;
  int64_t value = 0;
  arguments_fill(context, symbol->input, &(Tensor){.element = ELEMENT_INDEX, .data = &value});
  return value;
}

Symbols arguments_symbols(const Arguments *arguments) { return (Symbols){symbol_value, arguments}; }
