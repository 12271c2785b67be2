#include "kernels/writer.h"

#include <inttypes.h>
#include <string.h>

void writer_free(Writer *writer) {
  intern_free(&writer->known);
  arena_free(&writer->strings);
}

__attribute__((format(printf, 2, 0))) static const char *format_list(Writer *writer, const char *format,
                                                                     va_list arguments) {
  Text text = {0};
  text_vprintf(&text, format, arguments);
  const char *string = arena_copy(&writer->strings, text_string(&text), text.count);
  vec_free(&text);
  return string;
}

#define FORMATTED(writer, format)                                                                            \
  __extension__({                                                                                            \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    const char *formatted = format_list(writer, format, arguments);                                          \
    va_end(arguments);                                                                                       \
    formatted;                                                                                               \
  })

const char *writer_format(Writer *writer, const char *format, ...) { return FORMATTED(writer, format); }

void writer_line(Writer *writer, const char *format, ...) {
  const char *line = FORMATTED(writer, format);
  bool closes = line[0] == '}', opens = line[0] && line[strlen(line) - 1] == '{';
  writer->depth -= closes;
  text_printf(&writer->kernel->text, "%*s%s\n", (int)(2 * writer->depth), "", line);
  writer->depth += opens;
  if (!closes && !opens) return;
  writer->first_name += intern_count(&writer->known);
  intern_free(&writer->known);
  writer->known = (Interner){0};
}

const char *writer_let(Writer *writer, const char *type, const char *format, ...) {
  const char *value = FORMATTED(writer, format), *key = writer_format(writer, "%s %s", type, value);
  uint32_t fresh = intern_count(&writer->known), id = intern(&writer->known, key, strlen(key));
  const char *name = writer_format(writer, "v%" PRIu32, writer->first_name + id);
  if (id == fresh) writer_line(writer, "%s %s = %s;", type, name, value);
  return name;
}

const char *writer_amount(Writer *writer, Amount amount) {
  if (!amount.is_dynamic)
    return writer_format(writer, amount.value < 0 ? "(%" PRId64 ")" : "%" PRId64, amount.value);
  size_t slot = 0;
  while (slot < writer->kernel->sizes.count && !SAME(writer->kernel->sizes.at[slot], amount.size)) slot++;
  if (slot == writer->kernel->sizes.count) vec_push(&writer->kernel->sizes, amount.size);
  return writer_format(writer, "sizes[%zu]", slot);
}

const char *writer_add_product(Writer *writer, const char *sum, const char *factor, Amount amount) {
  if (amount_is(amount, 0) || !strcmp(factor, "0")) return sum;
  const char *term = factor;
  if (!strcmp(factor, "1"))
    term = writer_amount(writer, amount);
  else if (!amount_is(amount, 1))
    term = writer_format(writer, "%s * %s", factor, writer_amount(writer, amount));
  return strcmp(sum, "0") ? writer_format(writer, "%s + %s", sum, term) : term;
}
