/* The results of a run, put into words. */
#include "pipeline/run.h"
#include <inttypes.h>
#include <math.h>

/* Elements that lie within a few tolerances of each other would agree in any order. */
enum { SHOWN_ELEMENTS = 8, TELLING_SPREAD = 10 };

static double number_at(const Tensor *tensor, int64_t at) {
  Scalar value = tensor_get(tensor, at).value;
  if (element_is_float(value.element)) return scalar_to_double(value);
  return value.element == ELEMENT_I1 ? (double)value.bits : (double)scalar_to_signed(value);
}

static void print_element(const Tensor *tensor, int64_t at, Text *out) {
  if (tensor->element > ELEMENT_I1)
    text_printf(out, " %" PRId64, scalar_to_signed(tensor_get(tensor, at).value));
  else
    text_printf(out, " %g", number_at(tensor, at));
}

typedef struct {
  double least, most, sum;
  int64_t finite;
} Spread;

static Spread spread_of(const Tensor *tensor) {
  Spread spread = {.least = INFINITY, .most = -INFINITY};
  for (int64_t at = 0, count = tensor_count(tensor); at < count; at++) {
    double number = number_at(tensor, at);
    if (isfinite(number))
      spread = (Spread){fmin(spread.least, number), fmax(spread.most, number), spread.sum + number,
                        spread.finite + 1};
  }
  return spread;
}

void run_summarize(const Tensor *tensor, Text *out) {
  int64_t count = tensor_count(tensor);
  tensor_print_type(tensor->element, &tensor->shape, out);
  text_printf(out, " =%s", count ? "" : " (empty)");
  for (int64_t at = 0; at < count && at < SHOWN_ELEMENTS; at++) print_element(tensor, at, out);
  if (count > SHOWN_ELEMENTS) {
    Spread spread = spread_of(tensor);
    text_printf(out, " ...");
    if (spread.finite)
      text_printf(out, " (min %g, mean %g, max %g)", spread.least, spread.sum / (double)spread.finite,
                  spread.most);
    if (spread.finite < count) text_printf(out, " (%" PRId64 " not finite)", count - spread.finite);
  }
  text_printf(out, "\n");
}

/* As a share of the largest expected magnitude. */
static double largest_difference(const Tensor *expected, const Tensor *actual, Spread spread) {
  double largest = 0;
  for (int64_t at = 0, count = tensor_count(expected); at < count; at++)
    largest = fmax(largest, fabs(number_at(expected, at) - number_at(actual, at)));
  return largest > 0 ? largest / fmax(fabs(spread.least), fabs(spread.most)) : 0;
}

bool run_compare(const RunReport *expected, const RunReport *actual, double tolerance, Text *verdict) {
  if (expected->results.count != actual->results.count) {
    text_printf(verdict, "there are %zu results instead of %zu", actual->results.count,
                expected->results.count);
    return false;
  }
  double largest = 0;
  int64_t not_finite = 0;
  bool is_flat = false;
  for (size_t i = 0; i < expected->results.count; i++) {
    const Tensor *wanted = &expected->results.at[i], *got = &actual->results.at[i];
    Text why = {0};
    bool agrees = tensor_agrees(wanted, got, tolerance, &why);
    if (!agrees) text_printf(verdict, "result %zu differs: %s", i, text_string(&why));
    vec_free(&why);
    if (!agrees) return false;
    Spread spread = spread_of(wanted);
    largest = fmax(largest, largest_difference(wanted, got, spread));
    is_flat |= element_is_float(wanted->element) && spread.finite > 1 &&
               spread.most - spread.least < TELLING_SPREAD * tolerance * fabs(spread.most);
    not_finite += tensor_count(wanted) - spread.finite;
  }
  text_printf(verdict, "results agree: the largest difference is %.2g of the largest value", largest);
  if (not_finite) text_printf(verdict, ", but %" PRId64 " elements are not finite on both sides", not_finite);
  if (is_flat) text_printf(verdict, "; a result is nearly constant on this data, so that says little");
  return true;
}
