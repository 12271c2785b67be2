/* How well predictions match measurements. */
#pragma once

#include "cost/tuning.h"

typedef struct {
  size_t count;
  double median, ninth_decile; /* of |predicted - measured| / measured */
} Accuracy;

/* Of one kind of kernel, or of all for KIND_COUNT. */
Accuracy accuracy_of(const Predictions *predictions, uint32_t kind);

/* Each needs at least one prediction. The plots show predicted against measured time on logarithmic axes. */
void accuracy_print_table(const Predictions *predictions, Text *out);
void accuracy_plot_text(const Predictions *predictions, Text *out);
void accuracy_plot_svg(const Predictions *predictions, Text *out);
