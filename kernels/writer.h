/* Writes indented C. Within one block, an expression that is asked for twice is computed once. */
#pragma once

#include "kernels/amount.h"
#include "kernels/generate.h"

/* Zero the other fields. Every string that a writer returns lasts until it is freed. */
typedef struct {
  Ir *ir;
  const KernelOptions *options;
  Kernel *kernel;
  uint32_t depth, function_count;
  uint32_t first_name; /* the number of the variable that holds the first of `known` */
  Interner known;
  Arena strings;
} Writer;

void writer_free(Writer *writer);

const char *writer_format(Writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A line that starts with a closing brace or ends with an opening one changes the block. */
void writer_line(Writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Returns the name of a variable that holds the expression. */
const char *writer_let(Writer *writer, const char *type, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* A number, or an element of the kernel's `sizes`. */
const char *writer_amount(Writer *writer, Amount amount);
/* sum + factor * amount, spelled without needless terms. */
const char *writer_add_product(Writer *writer, const char *sum, const char *factor, Amount amount);
