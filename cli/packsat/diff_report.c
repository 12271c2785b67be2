#include "cli/packsat/diff_report.h"

#include "base/document.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { CLASS_WIDTH = 16, COST_WIDTH = 11 };

void diff_report_quote(const char *word, Text *out) {
  text_printf(out, "'");
  for (; *word; word++) text_printf(out, *word == '\'' ? "'\\''" : "%c", *word == '\n' ? ';' : *word);
  text_printf(out, "'");
}

static json_t *json_cost(double cost) { return cost < 0 ? json_null() : json_real(cost); }

static json_t *json_rival(const Rival *rival) {
  if (!rival) return json_null();
  Text command = {0};
  rival_describe(rival, &command);
  json_t *string = document_string(command.at);
  vec_free(&command);
  return string;
}

static const Rival *rival_of(const DiffOptions *options, const Verdict *verdict) {
  return verdict->rival == IR_NONE ? NULL : &options->rivals[verdict->rival];
}

static void print_cost(double cost, Text *out) {
  if (cost < 0)
    text_printf(out, " %*s", COST_WIDTH, "-");
  else
    text_printf(out, cost >= 1 && cost < 1e11 ? " %*.0f" : " %*.4g", COST_WIDTH, cost);
}

static void print_remark(const Verdict *verdict, const Rival *rival, Text *out) {
  if (verdict->class == DIFF_GREEDY_SLOWER && verdict->packsat_cost > 0)
    text_printf(out, "  %.2fx", verdict->greedy_cost / verdict->packsat_cost);
  else if (verdict->class == DIFF_GREEDY_SLOWER)
    text_printf(out, "  all its work is needless");
  else if (verdict->class == DIFF_AGREE && verdict->greedy_cost >= 0 &&
           verdict->greedy_cost < verdict->packsat_cost)
    text_printf(out, "  [%s] is cheaper", rival->name);
  else if (*verdict->reason && rival)
    text_printf(out, "  [%s] %s", rival->name, verdict->reason);
  else if (*verdict->reason)
    text_printf(out, "  %s", verdict->reason);
}

static json_t *report_counts(const uint64_t *counts, Text *table) {
  json_t *object = json_object();
  const char *separator = "";
  for (DiffClass class = 0; class < DIFF_CLASS_COUNT; class ++) {
    json_object_set_new(object, diff_class_name(class), json_integer((json_int_t)counts[class]));
    if (!counts[class]) continue;
    text_printf(table, "%s%" PRIu64 " %s", separator, counts[class], diff_class_name(class));
    separator = ", ";
  }
  text_printf(table, "\n");
  return object;
}

static void finish(DiffReport *report, json_t *object) {
  document_append(&report->json, object, JSON_INDENT(2));
  text_printf(&report->json, "\n");
}

static json_t *json_case(const char *name, const Verdict *verdict, const Rival *rival) {
  bool has_ratio = verdict->greedy_cost >= 0 && verdict->packsat_cost > 0;
  return json_pack("{so ss so ss? so si so so so so}", "file", document_string(name), "class",
                   diff_class_name(verdict->class), "reason", document_string(verdict->reason), "setting",
                   rival ? rival->name : NULL, "command", json_rival(rival), "calls", (int)verdict->calls,
                   "input_cost", json_cost(verdict->input_cost), "greedy_cost",
                   json_cost(verdict->greedy_cost), "packsat_cost", json_cost(verdict->packsat_cost),
                   "greedy_slowdown",
                   json_cost(has_ratio ? verdict->greedy_cost / verdict->packsat_cost : -1));
}

void diff_report_cases(DiffReport *report, const char *const *names, const Verdict *verdicts, size_t count) {
  uint64_t counts[DIFF_CLASS_COUNT] = {0};
  json_t *cases = json_array();
  Text *table = &report->table;
  int width = (int)strlen("file");
  for (size_t i = 0; i < count; i++)
    if ((int)strlen(names[i]) > width) width = (int)strlen(names[i]);
  text_printf(table, "%-*s  %-*s %*s %*s %*s  (%s)\n", width, "file", CLASS_WIDTH, "class", COST_WIDTH,
              "input", COST_WIDTH, "greedy", COST_WIDTH, "packsat", report->unit);
  for (size_t i = 0; i < count; i++) {
    const Verdict *verdict = &verdicts[i];
    text_printf(table, "%-*s  %-*s", width, names[i], CLASS_WIDTH, diff_class_name(verdict->class));
    print_cost(verdict->input_cost, table);
    print_cost(verdict->greedy_cost, table);
    print_cost(verdict->packsat_cost, table);
    print_remark(verdict, rival_of(report->options, verdict), table);
    text_printf(table, "\n");
    json_array_append_new(cases, json_case(names[i], verdict, rival_of(report->options, verdict)));
    counts[verdict->class]++;
  }
  finish(report, json_pack("{ss so so}", "unit", report->unit, "counts", report_counts(counts, table),
                           "cases", cases));
}

/* False if the fault is packsat's. */
static bool shrunk_rival(const Finding *finding, const DiffOptions *options, Rival *rival) {
  const Rival *blamed = rival_of(options, &finding->culprit.verdict);
  if (blamed) *rival = *blamed;
  if (finding->culprit.passes.count) rival->text = finding->culprit.passes.at;
  return blamed;
}

static json_t *report_finding(DiffReport *report, const Finding *finding, const char *path) {
  const Verdict *verdict = &finding->culprit.verdict;
  Rival rival;
  bool has_rival = shrunk_rival(finding, report->options, &rival);
  text_printf(&report->table, "%s: %s, %" PRIu64 " time%s\n  ", path, diff_class_name(verdict->class),
              finding->count, finding->count == 1 ? "" : "s");
  if (has_rival) rival_describe(&rival, &report->table), text_printf(&report->table, "\n  ");
  text_printf(&report->table, "%s\n", verdict->reason);
  return json_pack("{so ss so so sI sI}", "file", document_string(path), "class",
                   diff_class_name(verdict->class), "reason", document_string(verdict->reason), "command",
                   json_rival(has_rival ? &rival : NULL), "count", (json_int_t)finding->count, "first",
                   (json_int_t)finding->first);
}

void diff_report_campaign(DiffReport *report, const Campaign *campaign, const Text *paths, double seconds) {
  json_t *findings = json_array();
  uint64_t total = 0;
  for (size_t i = 0; i < campaign->findings.count; i++)
    json_array_append_new(findings, report_finding(report, &campaign->findings.at[i], paths[i].at));
  for (DiffClass class = 0; class < DIFF_CLASS_COUNT; class ++) total += campaign->counts[class];
  text_printf(&report->table, "%" PRIu64 " programs in %.1f s: ", total, seconds);
  json_t *counts = report_counts(campaign->counts, &report->table);
  double slowdown = campaign->priced ? exp(campaign->log_ratio / (double)campaign->priced) : -1;
  if (campaign->priced)
    text_printf(&report->table,
                "greedy's best costs %.2fx as much in the geometric mean, and less on %" PRIu64 "\n",
                slowdown, campaign->greedy_cheaper);
  finish(report, json_pack("{sI sf so so sI so}", "programs", (json_int_t)total, "seconds", seconds, "counts",
                           counts, "greedy_slowdown", json_cost(slowdown), "greedy_cheaper",
                           (json_int_t)campaign->greedy_cheaper, "findings", findings));
}

void diff_report_reproducer(const Finding *finding, const DiffOptions *options, const char *flags,
                            Text *out) {
  const Verdict *verdict = &finding->culprit.verdict;
  Rival rival;
  Text command = {0};
  if (shrunk_rival(finding, options, &rival)) rival_describe(&rival, &command);
  text_printf(out, "// %s: %s\n// RUN: packsat diff %%s%s ", diff_class_name(verdict->class), verdict->reason,
              flags);
  if (verdict->class == DIFF_GREEDY_CRASHED) text_printf(out, "--timeout 5 ");
  text_printf(out, command.count ? "--greedy " : "--no-greedy");
  if (command.count) diff_report_quote(command.at, out);
  text_printf(out, "\n%s", text_string(&finding->program));
  vec_free(&command);
}
