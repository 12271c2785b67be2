/* Half-precision rounding at every value and every midpoint, and the identities of reductions. */
#include "ir/tensor.h"
#include "tests/unit/unit.h"
#include <math.h>

static const struct {
  Element element;
  int fraction_bits, bias;
} HALVES[] = {{ELEMENT_F16, 10, 15}, {ELEMENT_BF16, 7, 127}};

/* By the format's definition, taking the pattern of infinity for the next power of two. */
static double decode(uint32_t half, uint32_t bits) {
  int width = HALVES[half].fraction_bits, exponent = (int)(bits >> width);
  uint32_t fraction = bits & ((1U << width) - 1);
  return ldexp(exponent ? fraction + (1U << width) : fraction,
               (exponent ? exponent : 1) - HALVES[half].bias - width);
}

static void expect_rounding(Element element, double value, uint32_t bits) {
  if (scalar_from_double(element, value).bits != bits ||
      scalar_from_double(element, -value).bits != (bits | 0x8000))
    ck_abort_msg("%a does not round to the %s 0x%04X", value, element_name(element), bits);
}

START_TEST(halves_round_to_nearest_even) {
  for (uint32_t half = 0; half < 2; half++) {
    Element element = HALVES[half].element;
    uint32_t infinity = 0x8000 - (1U << HALVES[half].fraction_bits);
    for (uint32_t bits = 0; bits < infinity; bits++) {
      double value = decode(half, bits), middle = (value + decode(half, bits + 1)) / 2;
      if (scalar_to_double((Scalar){element, bits}) != value) ck_abort_msg("0x%04X is not %a", bits, value);
      expect_rounding(element, value, bits);
      /* A detour through f32 would round these two to the midpoint first. */
      expect_rounding(element, nextafter(middle, 0), bits);
      expect_rounding(element, nextafter(middle, INFINITY), bits + 1);
      expect_rounding(element, middle, bits + (bits & 1));
    }
    expect_rounding(element, 1e300, infinity);
    expect_rounding(element, INFINITY, infinity);
    expect_rounding(element, 1e-300, 0);
    ck_assert(isnan(scalar_to_double(scalar_from_double(element, NAN))));
    ck_assert(isnan(scalar_to_double((Scalar){element, infinity + 1})));
  }
}

static bool is_nan(Scalar scalar) {
  return element_is_float(scalar.element) && isnan(scalar_to_double(scalar));
}

static bool suits(Opcode opcode, Element element) {
  return (opcode < SCALAR_ADDI) == element_is_float(element);
}

START_TEST(identities_change_nothing) {
  Random random = {1};
  uint32_t found = 0;
  for (Opcode opcode = 0; opcode < SCALAR_CMPF; opcode++) {
    for (Element element = 0; element < ELEMENT_FOREIGN; element++) {
      Scalar args[2], result;
      if (!suits(opcode, element) || !scalar_identity(opcode, element, &args[1])) continue;
      found++;
      for (uint32_t round = 0; round < 200; round++) {
        args[0] = tensor_random_scalar(element, FILL_CORNERS, &random);
        bool same = scalar_evaluate(opcode, 0, args, element, &result) &&
                    (result.bits == args[0].bits || (is_nan(result) && is_nan(args[0])));
        if (!same) ck_abort_msg("%s on %s", scalar_info(opcode)->name, element_name(element));
      }
    }
  }
  ck_assert_uint_ge(found, 4 * 4 + 6 * 6);
}

START_TEST(ops_said_to_commute_do) {
  Random random = {2};
  for (Opcode opcode = 0; opcode < SCALAR_CMPF; opcode++) {
    for (uint32_t round = 0; scalar_info(opcode)->traits & SCALAR_COMMUTES && round < 2000; round++) {
      Element element = random_below(&random, ELEMENT_FOREIGN);
      if (!suits(opcode, element)) continue;
      Scalar a = tensor_random_scalar(element, FILL_CORNERS, &random),
             b = tensor_random_scalar(element, FILL_CORNERS, &random);
      Scalar forward, backward;
      bool same = scalar_evaluate(opcode, 0, (Scalar[]){a, b}, element, &forward) &&
                  scalar_evaluate(opcode, 0, (Scalar[]){b, a}, element, &backward) &&
                  (forward.bits == backward.bits || (is_nan(forward) && is_nan(backward)));
      if (!same) ck_abort_msg("%s on %s", scalar_info(opcode)->name, element_name(element));
    }
  }
}

Suite *unit_suite(void) {
  return UNIT_SUITE("scalar", halves_round_to_nearest_even, identities_change_nothing,
                    ops_said_to_commute_do);
}
