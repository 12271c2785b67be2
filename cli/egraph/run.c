#include "cli/egraph/run.h"

#include "base/clock.h"
#include "base/file.h"
#include "egraph/export.h"
#include "egraph/rules.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_INPUT_BYTES = 1 << 30, DEFAULT_NODE_LIMIT = 50 * 1000 * 1000 };

typedef struct {
  EgraphLimits limits;
  const char *json, *dot;
  bool explanations, statistics, audit;
} Settings;

typedef struct {
  const Settings *settings;
  const EGraph *graph;
  double started;
} Session;

static void print_line(void *context, const char *line) {
  (void)context;
  puts(line);
}

static void report_run(void *context, EgraphRun run) {
  const Session *session = context;
  command_progress_clear();
  if (session->settings->statistics)
    fprintf(stderr, "%s: %" PRIu64 " iterations, %" PRIu64 " matches, %u nodes, %u classes, at %.3f s\n",
            egraph_stop_name(run.stop), run.iterations, run.matches, egraph_node_count(session->graph),
            egraph_class_count(session->graph), clock_seconds() - session->started);
  if (run.stop == EGRAPH_NODE_LIMIT || run.stop == EGRAPH_MATCH_LIMIT)
    fprintf(stderr, "note: a run stopped at the %s, in iteration %" PRIu64 "; --%s-limit raises it\n",
            egraph_stop_name(run.stop), run.iterations, run.stop == EGRAPH_NODE_LIMIT ? "node" : "match");
}

static void report_rules(const EGraph *graph) {
  fprintf(stderr, "%12s %12s  rule\n", "matches", "applied");
  for (uint32_t i = 0; i < egraph_rule_count(graph); i++) {
    const EgraphRule *rule = egraph_rule(graph, i);
    fprintf(stderr, "%12" PRIu64 " %12" PRIu64 "  %s%s\n", rule->matches, rule->applications, rule->name,
            rule->reversed ? " (reversed)" : "");
  }
}

static bool load_file(EGraph *graph, const char *path, const EgraphScript *script, Diag *diag) {
  Text input = {0};
  bool loaded =
      file_read(path, MAX_INPUT_BYTES, &input, diag) &&
      egraph_load(graph, &(Source){file_input_name(path), text_string(&input), input.count}, script, diag);
  vec_free(&input);
  if (fflush(stdout) != 0 || ferror(stdout)) return diag_error(diag, "<stdout>", "cannot write");
  return loaded;
}

static bool export_to(const char *path, void (*export)(const EGraph *, const EgraphExport *, Text *),
                      const EGraph *graph, Diag *diag) {
  if (!path) return true;
  Text output = {0};
  export(graph, &(EgraphExport){0}, &output);
  bool written = file_write(path, output.at, output.count, diag);
  vec_free(&output);
  return written;
}

static int run(const void *opaque, const Strings *operands, Diag *diag) {
  const Settings *settings = opaque;
  EGraph *graph = egraph_new(&(EgraphOptions){.explain = settings->explanations, .audit = settings->audit});
  Session session = {settings, graph, clock_seconds()};
  EgraphScript script = {settings->limits, &session, print_line, report_run};
  script.limits.progress = command_progress();
  bool ok = operands->count || load_file(graph, "-", &script, diag);
  vec_each (path, operands) ok = ok && load_file(graph, *path, &script, diag);
  if (ok && settings->statistics) report_rules(graph);
  ok = ok && export_to(settings->json, egraph_export_json, graph, diag) &&
       export_to(settings->dot, egraph_export_dot, graph, diag);
  egraph_free(graph);
  return ok ? EXIT_OK : EXIT_FAILED;
}

static const Option options[] = {
    {"node-limit", 0, OPTION_COUNT, offsetof(Settings, limits.nodes), "N",
     "let no run grow the graph past N nodes; 0 for no limit"},
    {"match-limit", 0, OPTION_COUNT, offsetof(Settings, limits.matches), "N", "stop a run after N matches"},
    {"backoff", 0, OPTION_COUNT, offsetof(Settings, limits.backoff_matches), "N",
     "rest a rule that has over N new matches in an iteration"},
    {"explanations", 0, OPTION_FLAG, offsetof(Settings, explanations), NULL,
     "record why each union is made, for (explain a b)"},
    {"statistics", 0, OPTION_FLAG, offsetof(Settings, statistics), NULL, "report on each run and each rule"},
    {"audit", 0, OPTION_FLAG, offsetof(Settings, audit), NULL,
     "check the engine's invariants after each rebuild; slow"},
    {"json", 0, OPTION_STRING, offsetof(Settings, json), "FILE",
     "write the final graph in egraph-serialize's format"},
    {"dot", 0, OPTION_STRING, offsetof(Settings, dot), "FILE", "write the final graph for Graphviz"},
    {0},
};

const Command run_command = {
    .name = "run",
    .operands = "[FILE.egg...]",
    .summary = "Run a program in a subset of the egglog language",
    .examples = "packsat-egraph run algebra.egg\npacksat-egraph run rules.egg terms.egg --json graph.json\n",
    .max_operands = SIZE_MAX,
    .groups = {{options, 0}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(const Settings){.limits.nodes = DEFAULT_NODE_LIMIT},
    .run = run,
};
