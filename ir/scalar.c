#include "ir/scalar.h"

#include <assert.h>
#include <math.h>

static const ScalarInfo INFOS[] = {
#define X(name, spelling, operands, traits) {spelling, operands, traits},
    SCALAR_OPS(X)
#undef X
        [SCALAR_CONSTANT] = {"arith.constant", 0, 0},
    [SCALAR_OPERAND] = {"operand", 0, 0},
    [SCALAR_INDEX] = {"linalg.index", 0, 0},
    [SCALAR_EXTRACT] = {"tensor.extract", 0, SCALAR_MAY_TRAP},
    [SCALAR_ASSERT] = {"cf.assert", 1, SCALAR_MAY_TRAP},
};

const ScalarInfo *scalar_info(Opcode opcode) { return &INFOS[opcode]; }

/* The two formats that C lacks share one decoder and one encoder. */
static int fraction_bits(Element half) { return half == ELEMENT_F16 ? 10 : 7; }
static int exponent_bias(Element half) { return half == ELEMENT_F16 ? 15 : 127; }
static uint64_t sign_bit(Element element) { return UINT64_C(1) << (element_bits(element) - 1); }

static double decode_half(Scalar scalar) {
  int digits = fraction_bits(scalar.element), bias = exponent_bias(scalar.element);
  uint64_t magnitude = scalar.bits & ~sign_bit(scalar.element), unit = UINT64_C(1) << digits;
  uint64_t fraction = magnitude & (unit - 1);
  int exponent = (int)(magnitude >> digits);
  double value;
  if (exponent == 2 * bias + 1)
    value = fraction ? NAN : INFINITY;
  else
    value = ldexp((double)(exponent ? fraction + unit : fraction), (exponent ? exponent : 1) - bias - digits);
  return magnitude == scalar.bits ? value : -value;
}

static uint64_t encode_half(Element half, double value) {
  int digits = fraction_bits(half), bias = exponent_bias(half);
  uint64_t infinity = (uint64_t)(2 * bias + 1) << digits, bits = 0;
  if (!isfinite(value)) {
    bits = isnan(value) ? infinity | UINT64_C(1) << (digits - 1) : infinity;
  } else if (value != 0) {
    int exponent = ilogb(value) < 1 - bias ? 1 - bias : ilogb(value);
    /* The leading one, and a carry out of the rounding, both land in the exponent field. */
    bits = ((uint64_t)(exponent + bias - 1) << digits) +
           (uint64_t)nearbyint(ldexp(fabs(value), digits - exponent));
    if (bits > infinity) bits = infinity;
  }
  return signbit(value) ? bits | sign_bit(half) : bits;
}

typedef union {
  float value;
  uint32_t bits;
} Single;

typedef union {
  double value;
  uint64_t bits;
} Double;

static inline double decode_float(Scalar scalar) {
  if (scalar.element == ELEMENT_F32) return (Single){.bits = (uint32_t)scalar.bits}.value;
  return scalar.element == ELEMENT_F64 ? (Double){.bits = scalar.bits}.value : decode_half(scalar);
}

static inline uint64_t encode_float(Element element, double value) {
  if (element == ELEMENT_F32) return (Single){(float)value}.bits;
  return element == ELEMENT_F64 ? (Double){value}.bits : encode_half(element, value);
}

double scalar_to_double(Scalar scalar) {
  return element_is_float(scalar.element) ? decode_float(scalar) : (double)scalar_to_signed(scalar);
}

Scalar scalar_from_double(Element element, double value) {
  if (!element_is_float(element)) return scalar_from_signed(element, (int64_t)value);
  return (Scalar){element, encode_float(element, value)};
}

int64_t scalar_to_signed(Scalar scalar) {
  uint64_t sign = sign_bit(scalar.element);
  return (int64_t)((scalar.bits ^ sign) - sign);
}

Scalar scalar_from_signed(Element element, int64_t value) {
  if (element_is_float(element))
    return scalar_from_double(element, element == ELEMENT_F32 ? (float)value : (double)value);
  return (Scalar){element, (uint64_t)value & (2 * sign_bit(element) - 1)};
}

static double ordered_extremum(double a, double b, bool larger) {
  if (a == b) return (bool)signbit(a) == larger ? b : a;
  return (a > b) == larger ? a : b;
}

static double integer_power(Element element, double base, int64_t power) {
  double result = 1;
  for (uint64_t left = power < 0 ? -(uint64_t)power : (uint64_t)power; left; left >>= 1) {
    if (left & 1) result = scalar_to_double(scalar_from_double(element, result * base));
    base = scalar_to_double(scalar_from_double(element, base * base));
  }
  return power < 0 ? 1 / result : result;
}

/* Elements up to f32 are computed by the float routines, as compiled code does. */
#define LIBM(name, ...) (element == ELEMENT_F64 ? name(__VA_ARGS__) : name##f(__VA_ARGS__))

static double evaluate_float(Opcode opcode, const Scalar *args, Element element) {
  double a = scalar_to_double(args[0]),
         b = scalar_info(opcode)->operand_count > 1 ? scalar_to_double(args[1]) : 0;
  // NOLINTBEGIN(bugprone-narrowing-conversions): the narrow values are exact in float
  switch (opcode) {
  case SCALAR_ADDF: return a + b;
  case SCALAR_SUBF: return a - b;
  case SCALAR_MULF: return a * b;
  case SCALAR_DIVF: return a / b;
  case SCALAR_REMF: return fmod(a, b);
  case SCALAR_MAXIMUMF:
  case SCALAR_MINIMUMF: return isunordered(a, b) ? NAN : ordered_extremum(a, b, opcode == SCALAR_MAXIMUMF);
  case SCALAR_MAXNUMF:
  case SCALAR_MINNUMF:
    return isunordered(a, b) ? fmax(a, b) : ordered_extremum(a, b, opcode == SCALAR_MAXNUMF);
  case SCALAR_UITOFP: return element == ELEMENT_F32 ? (float)args[0].bits : (double)args[0].bits;
  case SCALAR_SITOFP: return scalar_to_double(scalar_from_signed(element, scalar_to_signed(args[0])));
  case SCALAR_CEIL: return ceil(a);
  case SCALAR_FLOOR: return floor(a);
  case SCALAR_ROUND: return round(a);
  case SCALAR_ROUNDEVEN: return nearbyint(a);
  case SCALAR_TRUNC: return trunc(a);
  case SCALAR_SQRT: return sqrt(a);
  case SCALAR_RSQRT: return 1 / LIBM(sqrt, a);
  case SCALAR_EXP: return LIBM(exp, a);
  case SCALAR_EXP2: return LIBM(exp2, a);
  case SCALAR_EXPM1: return LIBM(expm1, a);
  case SCALAR_LOG: return LIBM(log, a);
  case SCALAR_LOG2: return LIBM(log2, a);
  case SCALAR_LOG1P: return LIBM(log1p, a);
  case SCALAR_SIN: return LIBM(sin, a);
  case SCALAR_COS: return LIBM(cos, a);
  case SCALAR_TAN: return LIBM(tan, a);
  case SCALAR_ATAN: return LIBM(atan, a);
  case SCALAR_TANH: return LIBM(tanh, a);
  case SCALAR_ERF: return LIBM(erf, a);
  case SCALAR_POWF: return LIBM(pow, a, b);
  case SCALAR_ATAN2: return LIBM(atan2, a, b);
  case SCALAR_FPOWI: return integer_power(element, a, scalar_to_signed(args[1]));
  case SCALAR_COPYSIGN: return copysign(a, b);
  case SCALAR_FMA: return LIBM(fma, a, b, scalar_to_double(args[2]));
  default: assert(opcode == SCALAR_EXTF || opcode == SCALAR_TRUNCF); return a;
  }
  // NOLINTEND(bugprone-narrowing-conversions)
}

static bool compare_floats(uint32_t predicate, double a, double b) {
  if (predicate == CMPF_FALSE || predicate == CMPF_TRUE) return predicate == CMPF_TRUE;
  if (isunordered(a, b)) return predicate > CMPF_ORD;
  bool ordered[] = {a == b, a > b, a >= b, a < b, a <= b, a != b, predicate == CMPF_ORD};
  return ordered[predicate - (predicate > CMPF_ORD ? CMPF_UEQ : CMPF_OEQ)];
}

static bool compare_integers(uint32_t predicate, Scalar left, Scalar right) {
  int64_t a = scalar_to_signed(left), b = scalar_to_signed(right);
  uint64_t x = left.bits, y = right.bits;
  bool answers[] = {a == b, a != b, a<b, a <= b, a> b, a >= b, x<y, x <= y, x> y, x >= y};
  return answers[predicate];
}

static bool evaluate_division(Opcode opcode, Scalar left, Scalar right, uint64_t *result) {
  int64_t a = scalar_to_signed(left), b = scalar_to_signed(right);
  if (!b) return false;
  if (opcode == SCALAR_DIVUI || opcode == SCALAR_REMUI) {
    *result = opcode == SCALAR_DIVUI ? left.bits / right.bits : left.bits % right.bits;
    return true;
  }
  if (b == -1 && left.bits == sign_bit(left.element)) return false;
  int64_t rounding = 0;
  if (a % b && opcode == SCALAR_FLOORDIVSI) rounding = -((a < 0) != (b < 0));
  if (a % b && opcode == SCALAR_CEILDIVSI) rounding = (a < 0) == (b < 0);
  *result = (uint64_t)(opcode == SCALAR_REMSI ? a % b : a / b + rounding);
  return true;
}

static bool convert_to_integer(double value, bool is_signed, Element element, uint64_t *result) {
  double whole = trunc(value), limit = ldexp(1, (int)element_bits(element) - is_signed);
  if (!(whole >= (is_signed ? -limit : 0) && whole < limit)) return false;
  *result = is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole;
  return true;
}

static bool evaluate_integer(Opcode opcode, uint32_t predicate, const Scalar *args, Element element,
                             uint64_t *out) {
  Scalar left = args[0], right = args[scalar_info(opcode)->operand_count > 1];
  uint64_t x = left.bits, y = right.bits;
  int64_t a = scalar_to_signed(left), b = scalar_to_signed(right);
  if (scalar_info(opcode)->traits & SCALAR_MAY_TRAP) return evaluate_division(opcode, left, right, out);
  if (opcode >= SCALAR_SHLI && opcode <= SCALAR_SHRUI && y >= element_bits(element)) return false;
  switch (opcode) {
  case SCALAR_ADDI: *out = x + y; break;
  case SCALAR_SUBI: *out = x - y; break;
  case SCALAR_MULI: *out = x * y; break;
  case SCALAR_MAXSI: *out = a > b ? x : y; break;
  case SCALAR_MINSI: *out = a < b ? x : y; break;
  case SCALAR_MAXUI: *out = x > y ? x : y; break;
  case SCALAR_MINUI: *out = x < y ? x : y; break;
  case SCALAR_ANDI: *out = x & y; break;
  case SCALAR_ORI: *out = x | y; break;
  case SCALAR_XORI: *out = x ^ y; break;
  case SCALAR_SHLI: *out = x << y; break;
  case SCALAR_SHRSI: *out = (uint64_t)(a >> y); break;
  case SCALAR_SHRUI: *out = x >> y; break;
  case SCALAR_CMPF: *out = compare_floats(predicate, scalar_to_double(left), scalar_to_double(right)); break;
  case SCALAR_CMPI: *out = compare_integers(predicate, left, right); break;
  case SCALAR_ABSI: *out = a < 0 ? -x : x; break;
  case SCALAR_EXTSI:
  case SCALAR_INDEX_CAST: *out = (uint64_t)a; break;
  case SCALAR_FPTOSI:
  case SCALAR_FPTOUI:
    return convert_to_integer(scalar_to_double(left), opcode == SCALAR_FPTOSI, element, out);
  default: *out = x; /* zero extension or truncation */
  }
  return true;
}

bool scalar_evaluate(Opcode opcode, uint32_t predicate, const Scalar *args, Element element, Scalar *result) {
  assert((int)opcode < SCALAR_OP_COUNT);
  uint64_t bits = args[0].bits;
  if (opcode == SCALAR_SELECT)
    bits = args[bits ? 1 : 2].bits;
  else if (opcode == SCALAR_NEGF)
    bits ^= sign_bit(element);
  else if (opcode == SCALAR_ABSF)
    bits &= ~sign_bit(element);
  else if (opcode == SCALAR_BITCAST)
    bits = args[0].bits;
  else if (element_is_float(element))
    bits = encode_float(element, evaluate_float(opcode, args, element));
  else if (evaluate_integer(opcode, predicate, args, element, &bits))
    bits = scalar_from_signed(element, (int64_t)bits).bits;
  else
    return false;
  *result = (Scalar){element, bits};
  return true;
}

bool scalar_fold(Opcode opcode, uint32_t predicate, const Scalar *args, Element element, Scalar *result) {
  if (opcode > SCALAR_SQRT && (scalar_info(opcode)->operand_count > 1 || args[0].bits)) return false;
  return scalar_evaluate(opcode, predicate, args, element, result) && !isnan(scalar_to_double(*result));
}

bool scalar_identity(Opcode combine, Element element, Scalar *identity) {
  switch (combine) {
  case SCALAR_ADDF: *identity = scalar_from_double(element, -0.0); break;
  case SCALAR_MULF:
  case SCALAR_MULI: *identity = scalar_from_signed(element, 1); break;
  case SCALAR_MAXIMUMF: *identity = scalar_from_double(element, -INFINITY); break;
  case SCALAR_MINIMUMF: *identity = scalar_from_double(element, INFINITY); break;
  case SCALAR_MAXNUMF:
  case SCALAR_MINNUMF: *identity = scalar_from_double(element, NAN); break;
  case SCALAR_ADDI:
  case SCALAR_ORI:
  case SCALAR_XORI:
  case SCALAR_MAXUI: *identity = (Scalar){element, 0}; break;
  case SCALAR_ANDI:
  case SCALAR_MINUI: *identity = scalar_from_signed(element, -1); break;
  case SCALAR_MAXSI: *identity = (Scalar){element, sign_bit(element)}; break;
  case SCALAR_MINSI: *identity = (Scalar){element, sign_bit(element) - 1}; break;
  default: return false;
  }
  return true;
}
