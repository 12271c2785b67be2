/* Sizes as the generator plans with them: always a number, and an expression too if that number is a guess.
 */
#pragma once

#include "ir/size.h"

/* A zeroed amount is the constant 0. */
typedef struct {
  int64_t value;
  bool is_dynamic;
  SizeId size; /* if it is dynamic */
} Amount;

static inline Amount amount(int64_t value) { return (Amount){.value = value}; }
static inline bool amount_is(Amount a, int64_t value) { return !a.is_dynamic && a.value == value; }

static inline Amount amount_of(const Ir *ir, SizeId size) {
  if (size_is_static(ir, size)) return amount(size_at(ir, size)->value);
  int64_t guess = size_evaluate(ir, size, NULL);
  return (Amount){.value = guess > 0 ? guess : 1, .is_dynamic = true, .size = size};
}

static inline SizeId amount_size(Ir *ir, Amount a) {
  return a.is_dynamic ? a.size : size_constant(ir, a.value);
}

/* True only where that holds for every value of the symbols. */
static inline bool amount_equals(Amount a, Amount b) {
  return a.is_dynamic ? b.is_dynamic && SAME(a.size, b.size) : amount_is(b, a.value);
}

static inline Amount amount_add(Ir *ir, Amount a, Amount b) {
  int64_t sum;
  if (!a.is_dynamic && !b.is_dynamic && !__builtin_add_overflow(a.value, b.value, &sum)) return amount(sum);
  return amount_of(ir, size_add(ir, amount_size(ir, a), amount_size(ir, b)));
}

static inline Amount amount_mul(Ir *ir, Amount a, Amount b) {
  int64_t product;
  if (!a.is_dynamic && !b.is_dynamic && !__builtin_mul_overflow(a.value, b.value, &product))
    return amount(product);
  return amount_of(ir, size_mul(ir, amount_size(ir, a), amount_size(ir, b)));
}

static inline Amount amount_sub(Ir *ir, Amount a, Amount b) {
  return amount_add(ir, a, amount_mul(ir, b, amount(-1)));
}

static inline int64_t divide_up(int64_t a, int64_t b) { return a / b + (a % b > 0); }
static inline int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
