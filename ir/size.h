/* Symbolic integers: extents, offsets and padding amounts. Sums of products are kept in a normal form,
 * so (a + 1) * 2 and 2 + a + a have one id. Different ids may still be equal at run time. */
#pragma once

#include "base/text.h"
#include "ir/ir.h"

typedef enum {
  SIZE_CONSTANT,
  SIZE_DIM,   /* dimension `value` of tensor input `input`; never negative */
  SIZE_INDEX, /* the value of index input `input` */
  SIZE_ADD,
  SIZE_MUL,
  SIZE_FLOORDIV, /* both divisions need a positive divisor */
  SIZE_CEILDIV,
  SIZE_MIN,
  SIZE_MAX_OF,
} SizeKind;

/* The node limit keeps every recursion over an expression short, however much of it is shared. */
enum { SIZE_MAX_NODES = 2048 };

typedef struct {
  int64_t value; /* for an operator: the number of nodes in the expression */
  SizeKind kind;
  uint32_t input;
  SizeId left, right;
} Size;

static inline const Size *size_at(const Ir *ir, SizeId id) { return intern_data(&ir->sizes, id.at); }
static inline bool size_is_static(const Ir *ir, SizeId id) { return size_at(ir, id)->kind == SIZE_CONSTANT; }
static inline bool size_is(const Ir *ir, SizeId id, int64_t value) {
  return size_is_static(ir, id) && size_at(ir, id)->value == value;
}
static inline bool size_is_symbol(const Size *size) {
  return size->kind == SIZE_DIM || size->kind == SIZE_INDEX;
}

static inline int64_t size_node_count(const Size *size) { return size->kind < SIZE_ADD ? 1 : size->value; }

SizeId size_constant(Ir *ir, int64_t value);
SizeId size_dim(Ir *ir, uint32_t input, uint32_t dim);
SizeId size_index(Ir *ir, uint32_t input);
SizeId size_add(Ir *ir, SizeId a, SizeId b);
SizeId size_sub(Ir *ir, SizeId a, SizeId b);
SizeId size_mul(Ir *ir, SizeId a, SizeId b);
SizeId size_floordiv(Ir *ir, SizeId a, SizeId b);
SizeId size_ceildiv(Ir *ir, SizeId a, SizeId b);
SizeId size_min(Ir *ir, SizeId a, SizeId b);
SizeId size_max(Ir *ir, SizeId a, SizeId b);
/* One of the above, by its kind. */
SizeId size_operate(Ir *ir, SizeKind kind, SizeId a, SizeId b);

/* These three are true only where that holds for every value of the symbols. */
bool size_divide_exactly(Ir *ir, SizeId a, SizeId b, SizeId *quotient);
bool size_at_most(Ir *ir, SizeId a, SizeId b);
bool size_differs(Ir *ir, SizeId a, SizeId b);

/* Of numbers that are not negative. */
static inline int64_t greatest_common_divisor(int64_t a, int64_t b) {
  return b ? greatest_common_divisor(b, a % b) : a;
}

/* Values for the symbols. Without a callback, every symbol counts as SIZE_ASSUMED. */
typedef struct {
  int64_t (*value)(const void *context, const Size *symbol);
  const void *context;
} Symbols;
enum { SIZE_ASSUMED = 64 };

/* `symbols` may be NULL. Arithmetic saturates, and a division by zero gives zero. */
int64_t size_evaluate(const Ir *ir, SizeId id, const Symbols *symbols);

/* Maps sizes to sizes. */
typedef struct {
  SizeId (*apply)(void *context, SizeId size);
  void *context;
} SizeMapper;

/* Rebuilds the size with each symbol replaced by its image. */
SizeId size_substitute(Ir *ir, SizeId id, const SizeMapper *symbols);
void size_print(const Ir *ir, SizeId id, Text *out);
