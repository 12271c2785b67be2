/* The pool that interns sizes, types, maps, bodies and ops: equal things have equal ids.
 * A zeroed pool is empty. Pointers into it stay valid until it is freed. */
#pragma once

#include "base/intern.h"

enum { IR_MAX_RANK = 12, IR_MAX_LOOPS = 16, IR_MAX_OPERANDS = 24, IR_MAX_OUTPUTS = 4 };
#define IR_NONE UINT32_MAX

// clang-format off
typedef struct { uint32_t at; } SizeId;
typedef struct { uint32_t at; } TypeId;
typedef struct { uint32_t at; } MapId;
typedef struct { uint32_t at; } BodyId;
typedef struct { uint32_t at; } OpId;
// clang-format on

#define SAME(a, b) ((a).at == (b).at)

/* Knows more of the symbols than their kind says, as a proof does within one of its cases. */
typedef struct {
  bool (*never_negative)(void *context, SizeId size);
  void *context;
} SizeOracle;

typedef struct {
  Interner sizes, types, maps, bodies, ops, permutations;
  /* Set once a size has left 64 bits or grown too intricate. Sizes made since then mean nothing. */
  bool overflowed;
  SizeOracle oracle; /* optional; size_at_most asks it */
} Ir;

static inline void ir_free(Ir *ir) {
  intern_free(&ir->sizes);
  intern_free(&ir->types);
  intern_free(&ir->maps);
  intern_free(&ir->bodies);
  intern_free(&ir->ops);
  intern_free(&ir->permutations);
}
