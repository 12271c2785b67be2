/* The sorts i64 and String, and their primitives. Arithmetic that overflows has no result. */
#include "base/memory.h"
#include "egraph/graph.h"
#include <string.h>

/* An integer of 31 bits is its own value, plus a bias. Any other is interned, and marked by the top bit. */
#define INTEGER_BIAS ((int64_t)1 << 30)
#define INTEGER_INTERNED 0x80000000U

uint32_t egraph_integer(EGraph *graph, int64_t number) {
  if (number >= -INTEGER_BIAS && number < INTEGER_BIAS) return (uint32_t)(number + INTEGER_BIAS);
  return INTEGER_INTERNED | intern(&graph->integers, &number, sizeof number);
}

bool egraph_integer_entry(uint32_t value, uint32_t *entry) {
  *entry = value & ~INTEGER_INTERNED;
  return value & INTEGER_INTERNED;
}

int64_t egraph_integer_value(const EGraph *graph, uint32_t value) {
  uint32_t entry = 0;
  if (!egraph_integer_entry(value, &entry)) return (int64_t)value - INTEGER_BIAS;
  return *(const int64_t *)intern_data(&graph->integers, entry);
}

uint32_t egraph_string(EGraph *graph, const char *text) {
  return intern(&graph->strings, text, strlen(text));
}
const char *egraph_string_value(const EGraph *graph, uint32_t value) {
  return intern_data(&graph->strings, value);
}

static bool divides_safely(int64_t left, int64_t right) {
  return right && (left != INT64_MIN || right != -1);
}

/* Name, C name, result sort, and an expression of `left` and `right` that sets `out` and says if it could. */
#define INTEGER_PRIMITIVES(X)                                                                                \
  X("+", add, EGRAPH_I64, !__builtin_add_overflow(left, right, &out))                                        \
  X("-", subtract, EGRAPH_I64, !__builtin_sub_overflow(left, right, &out))                                   \
  X("*", multiply, EGRAPH_I64, !__builtin_mul_overflow(left, right, &out))                                   \
  X("/", divide, EGRAPH_I64, divides_safely(left, right) && (out = left / right, true))                      \
  X("%", remainder, EGRAPH_I64, divides_safely(left, right) && (out = left % right, true))                   \
  X("&", and, EGRAPH_I64, (out = left & right, true))                                                        \
  X("|", or, EGRAPH_I64, (out = left | right, true))                                                         \
  X("^", xor, EGRAPH_I64, (out = left ^ right, true))                                                        \
  X("<<", shift_left, EGRAPH_I64, (uint64_t)right < 64 && (out = (int64_t)((uint64_t)left << right), true))  \
  X(">>", shift_right, EGRAPH_I64, (uint64_t)right < 64 && (out = left >> right, true))                      \
  X("min", minimum, EGRAPH_I64, (out = left < right ? left : right, true))                                   \
  X("max", maximum, EGRAPH_I64, (out = left > right ? left : right, true))                                   \
  X("<", less, EGRAPH_NONE, left < right)                                                                    \
  X("<=", at_most, EGRAPH_NONE, left <= right)                                                               \
  X(">", greater, EGRAPH_NONE, left > right)                                                                 \
  X(">=", at_least, EGRAPH_NONE, left >= right)

#define DEFINE_PRIMITIVE(name, function, sort, expression)                                                   \
  static bool integer_##function(void *graph, const uint32_t *arguments, uint32_t *result) {                 \
    int64_t left = egraph_integer_value(graph, arguments[0]),                                                \
            right = egraph_integer_value(graph, arguments[1]);                                               \
    int64_t out = 0;                                                                                         \
    if (!(expression)) return false;                                                                         \
    *result = egraph_integer(graph, out);                                                                    \
    return true;                                                                                             \
  }
INTEGER_PRIMITIVES(DEFINE_PRIMITIVE)

static bool differ(void *graph, const uint32_t *arguments, uint32_t *result) {
  (void)graph;
  *result = 0;
  return arguments[0] != arguments[1];
}

#define LIST_PRIMITIVE(name, function, sort, expression) {name, EGRAPH_I64, sort, integer_##function},
static const struct {
  const char *name;
  uint32_t operands, result;
  EgraphPrimitive *function;
} builtins[] = {{"!=", EGRAPH_ANY, EGRAPH_NONE, differ}, INTEGER_PRIMITIVES(LIST_PRIMITIVE)};

void egraph_declare_builtins(EGraph *graph) {
  egraph_declare_opaque_sort(graph, "i64");
  egraph_declare_opaque_sort(graph, "String");
  for (size_t i = 0; i < COUNT_OF(builtins); i++) {
    EgraphSignature signature = {
        builtins[i].name, 2, {builtins[i].operands, builtins[i].operands}, builtins[i].result};
    egraph_declare_primitive(graph, &signature, builtins[i].function, graph);
    vec_last(&graph->primitives).built_in = true;
  }
}
