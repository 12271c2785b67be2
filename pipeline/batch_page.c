/* A batch's summary as one HTML page that needs no script and no other file. */
#include "base/markup.h"
#include "base/memory.h"
#include "pipeline/batch_parts.h"
#include <math.h>

enum { LEFT = 56, TOP = 12, WIDTH = 820, HEIGHT = 240, TICKS = 4 };

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'/><title>packsat batch</title><style>\n"
    "body { font: 15px sans-serif; max-width: 900px; margin: 2em auto; color: #222 }\n"
    "table { border-collapse: collapse; width: 100% } th, td { padding: 3px 8px; text-align: right }\n"
    "th:first-child, td:first-child { text-align: left; overflow-wrap: anywhere }\n"
    "tr { border-bottom: 1px solid #ddd } pre { color: #a22; overflow-x: auto }\n"
    "rect { fill: #37a } rect:hover { fill: #e80 } text { font-size: 12px }\n"
    "</style></head><body>\n<h1>packsat batch</h1>\n";

typedef Vec(const BatchFile *) Ranking;

static int fastest_first(const void *left, const void *right) {
  const BatchFile *a = *(const BatchFile *const *)left, *b = *(const BatchFile *const *)right;
  double first = batch_speedup(a), second = batch_speedup(b);
  return first != second ? (first < second) - (first > second) : strcmp(a->name, b->name);
}

/* A bar for each file, on a logarithmic scale that starts at no change. */
static void draw_chart(const Ranking *ranking, Text *out) {
  double top = 1.1;
  vec_each (file, ranking)
    if (isfinite(batch_speedup(*file))) top = fmax(top, batch_speedup(*file));
  text_printf(out, "<svg viewBox='0 0 %d %d' role='img' aria-label='Predicted speed-up of each file'>\n",
              LEFT + WIDTH, TOP + HEIGHT + 28);
  for (int tick = 0; tick <= TICKS; tick++) {
    int y = TOP + HEIGHT - HEIGHT * tick / TICKS;
    text_printf(out,
                "<path d='M%d %dh%d' stroke='#ddd'/><text x='%d' y='%d' text-anchor='end'>%.3gx</text>\n",
                LEFT, y, WIDTH, LEFT - 6, y + 4, pow(top, (double)tick / TICKS));
  }
  double step = fmin(60, WIDTH / (double)ranking->count);
  for (size_t i = 0; i < ranking->count; i++) {
    double speedup = batch_speedup(ranking->at[i]),
           height = fmax(1, HEIGHT * fmin(1, log(speedup) / log(top)));
    text_printf(out, "<rect x='%.3f' y='%.1f' width='%.3f' height='%.1f'><title>", LEFT + step * (double)i,
                TOP + HEIGHT - height, step > 4 ? step - 1 : step, height);
    markup_append(out, ranking->at[i]->name);
    text_printf(out, ": %.2fx</title></rect>\n", speedup);
  }
  text_printf(out, "<text x='%d' y='%d'>Predicted speed-up of each file, largest first</text>\n</svg>\n",
              LEFT, TOP + HEIGHT + 20);
}

static void print_table(const Ranking *ranking, const char *unit, Text *out) {
  bool timed = !strcmp(unit, "seconds");
  text_printf(out,
              "<table>\n<tr><th>File</th><th>Speed-up</th><th>Before, %s</th><th>After</th><th>Ops left "
              "alone</th><th>Saturated</th></tr>\n",
              timed ? "ms" : unit);
  vec_each (file, ranking) {
    const double *figures = (*file)->figures, scale = timed ? 1e3 : 1;
    text_printf(out, "<tr><td>");
    markup_append(out, (*file)->name);
    text_printf(out, "</td><td>%.2fx</td><td>%.4g</td><td>%.4g</td><td>%.0f of %.0f</td><td>%s</td></tr>\n",
                batch_speedup(*file), scale * figures[BATCH_cost_before], scale * figures[BATCH_cost_after],
                figures[BATCH_opaque_ops], figures[BATCH_ops], (*file)->saturated ? "yes" : "no");
  }
  text_printf(out, "</table>\n");
}

static void print_failures(const Batch *batch, Text *out) {
  text_printf(out, "<h2>Failed</h2>\n");
  vec_each (file, &batch->files) {
    if (!file->error) continue;
    text_printf(out, "<pre>");
    markup_append(out, file->error);
    text_printf(out, "</pre>\n");
  }
}

void batch_print_page(const Batch *batch, Text *out) {
  Ranking ranking = {0};
  vec_each (file, &batch->files)
    if (!file->error) vec_push(&ranking, file);
  text_printf(out,
              "%s<p>%zu optimized, %zu failed. The geometric mean of the predicted speed-ups is %.2fx.</p>\n",
              HEAD, ranking.count, batch->failed, batch_mean_speedup(batch));
  if (ranking.count) {
    qsort(ranking.at, ranking.count, sizeof *ranking.at, fastest_first);
    draw_chart(&ranking, out);
  }
  if (batch->failed) print_failures(batch, out);
  text_printf(out, "<h2>Optimized</h2>\n");
  print_table(&ranking, batch->unit, out);
  text_printf(out, "</body></html>\n");
  vec_free(&ranking);
}
