#include "cost/accuracy.h"

#include "base/markup.h"
#include "base/memory.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static int ascending(const void *left, const void *right) {
  const double *a = left;
  const double *b = right;
  return (*a > *b) - (*a < *b);
}

Accuracy accuracy_of(const Predictions *predictions, uint32_t kind) {
  double *errors = NEW(double, predictions->count + 1);
  size_t count = 0;
  vec_each (item, predictions) {
    if (kind == KIND_COUNT || item->kind == kind)
      errors[count++] = fabs(item->predicted / item->measured - 1);
  }
  qsort(errors, count, sizeof *errors, ascending);
  Accuracy accuracy = {count, errors[count / 2], errors[count * 9 / 10]};
  free(errors);
  return accuracy;
}

void accuracy_print_table(const Predictions *predictions, Text *out) {
  text_printf(out, "Error on kernels kept out of the fit:\n  %-15s %7s %7s %7s\n", "kind", "kernels",
              "median", "90%");
  for (uint32_t kind = 0; kind <= KIND_COUNT; kind++) {
    Accuracy accuracy = accuracy_of(predictions, kind);
    if (accuracy.count)
      text_printf(out, "  %-15s %7zu %6.1f%% %6.1f%%\n", kind < KIND_COUNT ? kind_name(kind) : "all",
                  accuracy.count, 100 * accuracy.median, 100 * accuracy.ninth_decile);
  }
}

/* Both axes run over the same powers of ten. */
typedef struct {
  int first, last;
} Decades;

static Decades decades_of(const Predictions *predictions) {
  double least = INFINITY;
  double most = 0;
  vec_each (item, predictions) {
    least = fmin(least, fmin(item->measured, item->predicted));
    most = fmax(most, fmax(item->measured, item->predicted));
  }
  return (Decades){(int)floor(log10(least)), (int)floor(log10(most)) + 1};
}

/* From 0 to 1. */
static double along(Decades decades, double seconds) {
  return (log10(seconds) - decades.first) / (decades.last - decades.first);
}

typedef struct {
  char text[16];
} Label;

static Label decade_label(int decade) {
  static const char *const units[] = {"ns", "us", "ms", "s"};
  int unit = decade < -6 ? 0 : decade < -3 ? 1 : decade < 0 ? 2 : 3;
  Label label;
  snprintf(label.text, sizeof label.text, "%g %s", pow(10, decade + 9 - 3 * unit), units[unit]);
  return label;
}

void accuracy_plot_text(const Predictions *predictions, Text *out) {
  enum { ROWS_PER_DECADE = 3, COLUMNS_PER_ROW = 3 };
  Decades decades = decades_of(predictions);
  int rows = (decades.last - decades.first) * ROWS_PER_DECADE;
  int columns = rows * COLUMNS_PER_ROW;
  char *line = NEW(char, columns + 1);
  text_printf(out, "Predicted (up) against measured (across); the dots mark equality:\n");
  for (int row = rows; row >= 0; row--) {
    memset(line, ' ', columns + 1);
    int end = row * COLUMNS_PER_ROW;
    line[end] = '.';
    vec_each (item, predictions) {
      if (lround(along(decades, item->predicted) * rows) != row) continue;
      int column = (int)lround(along(decades, item->measured) * columns);
      line[column] = '*';
      end = column > end ? column : end;
    }
    Label label = row % ROWS_PER_DECADE ? (Label){""} : decade_label(decades.first + row / ROWS_PER_DECADE);
    text_printf(out, "  %7s |%.*s\n", label.text, end + 1, line);
  }
  free(line);
  text_printf(out, "     ");
  for (int decade = decades.first; decade <= decades.last; decade++)
    text_printf(out, "%*s", ROWS_PER_DECADE * COLUMNS_PER_ROW, decade_label(decade).text);
  text_printf(out, "\n");
}

enum { PLOT_LEFT = 80, PLOT_TOP = 50, PLOT_SIDE = 480, PLOT_BOTTOM = PLOT_TOP + PLOT_SIDE };

static void draw_axes(Decades decades, Text *out) {
  for (int decade = decades.first; decade <= decades.last; decade++) {
    int offset = PLOT_SIDE * (decade - decades.first) / (decades.last - decades.first);
    Label label = decade_label(decade);
    text_printf(out, "<path d='M%d %dv%dM%d %dh%d' stroke='#ddd'/>\n", PLOT_LEFT + offset, PLOT_TOP,
                PLOT_SIDE, PLOT_LEFT, PLOT_BOTTOM - offset, PLOT_SIDE);
    text_printf(out, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", PLOT_LEFT + offset,
                PLOT_BOTTOM + 20, label.text);
    text_printf(out, "<text x='%d' y='%d' text-anchor='end'>%s</text>\n", PLOT_LEFT - 8,
                PLOT_BOTTOM - offset + 4, label.text);
  }
  text_printf(out, "<path d='M%d %dl%d -%d' stroke='#888'/>\n", PLOT_LEFT, PLOT_BOTTOM, PLOT_SIDE, PLOT_SIDE);
  text_printf(out, "<text x='%d' y='%d' text-anchor='middle'>measured</text>\n", PLOT_LEFT + PLOT_SIDE / 2,
              PLOT_BOTTOM + 44);
  text_printf(out, "<text transform='translate(18 %d) rotate(-90)' text-anchor='middle'>predicted</text>\n",
              PLOT_TOP + PLOT_SIDE / 2);
}

void accuracy_plot_svg(const Predictions *predictions, Text *out) {
  static const char *const colours[KIND_COUNT] = {"#88ccee", "#44aa99", "#117733", "#999933", "#ddcc77",
                                                  "#332288", "#cc6677", "#882255", "#aa4499"};
  Decades decades = decades_of(predictions);
  text_printf(out, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 590' font-family='sans-serif' "
                   "font-size='13'>\n<rect width='760' height='590' fill='white'/>\n");
  text_printf(
      out, "<text x='%d' y='30' font-size='16'>%zu kernels kept out of the fit: median error %.1f%%</text>\n",
      PLOT_LEFT, predictions->count, 100 * accuracy_of(predictions, KIND_COUNT).median);
  draw_axes(decades, out);
  vec_each (item, predictions) {
    text_printf(out, "<circle cx='%.1f' cy='%.1f' r='3' fill='%s' opacity='0.7'><title>",
                PLOT_LEFT + PLOT_SIDE * along(decades, item->measured),
                PLOT_BOTTOM - PLOT_SIDE * along(decades, item->predicted), colours[item->kind]);
    markup_append(out, item->description);
    text_printf(out, ": measured %.3g s, predicted %.3g s</title></circle>\n", item->measured,
                item->predicted);
  }
  int y = PLOT_TOP;
  for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
    Accuracy accuracy = accuracy_of(predictions, kind);
    if (!accuracy.count) continue;
    y += 22;
    text_printf(out, "<circle cx='585' cy='%d' r='5' fill='%s'/><text x='597' y='%d'>%s, %.1f%%</text>\n",
                y - 4, colours[kind], y, kind_name(kind), 100 * accuracy.median);
  }
  text_printf(out, "</svg>\n");
}
