#include "egraph/export.h"

#include "base/memory.h"
#include "egraph/term.h"
#include <jansson.h>
#include <limits.h>
#include <math.h>

/* JSON has no infinity, and not every reader heeds "subsumed". */
#define PROHIBITIVE_COST 1e12

typedef struct {
  const EGraph *graph;
  const EgraphExport *options;
  Text *out;
  Text label;
} Exporter;

static bool is_exported(const EGraph *graph, uint32_t id) {
  return !graph->nodes.at[id].dead && !table_is_relation(&graph->tables.at[graph->nodes.at[id].table]);
}

/* Both formats point at a class by naming one of its nodes. */
static uint32_t spokesman(const EGraph *graph, uint32_t id) {
  return graph_live_twin(graph, graph_find(graph, id));
}

static const char *label_of(Exporter *exporter, const EgraphNode *node) {
  const EgraphSignature *signature = egraph_table_signature(exporter->graph, node->table);
  const EgraphExport *options = exporter->options;
  exporter->label.count = 0;
  text_printf(&exporter->label, "%s", signature->name);
  for (uint32_t i = 0; i < signature->arity; i++) {
    uint32_t sort = signature->arguments[i];
    if (egraph_is_class_sort(exporter->graph, sort)) continue;
    text_append(&exporter->label, " ", 1);
    if (sort > EGRAPH_STRING && options->print_opaque)
      options->print_opaque(options->context, sort, node->arguments[i], &exporter->label);
    else
      egraph_print_literal(exporter->graph, sort, node->arguments[i], &exporter->label);
  }
  return exporter->label.at;
}

static bool is_utf8(const char *text) {
  json_t *string = json_string(text);
  bool valid = string;
  json_decref(string);
  return valid;
}

/* Both formats are UTF-8, so any other text is taken for Latin-1. */
static void print_quoted(Text *out, const char *text, bool is_json) {
  unsigned char last_plain = is_utf8(text) ? UCHAR_MAX : '~';
  text_append(out, "\"", 1);
  for (; *text; text++) {
    unsigned char byte = (unsigned char)*text;
    if (byte == '"' || byte == '\\') text_append(out, "\\", 1);
    if (byte < ' ' || byte > last_plain || (byte == '&' && !is_json))
      text_printf(out, is_json ? "\\u%04x" : "&#%d;", byte);
    else
      text_append(out, text, 1);
  }
  text_append(out, "\"", 1);
}

static double cost_of(const Exporter *exporter, uint32_t id) {
  if (exporter->options->cost) return exporter->options->cost(exporter->options->context, id);
  const Table *table = &exporter->graph->tables.at[exporter->graph->nodes.at[id].table];
  return table->unextractable ? (double)INFINITY : (double)table->cost;
}

static void print_json_node(Exporter *exporter, uint32_t id) {
  const EGraph *graph = exporter->graph;
  EgraphNode node = egraph_node(graph, id);
  const Table *table = &graph->tables.at[node.table];
  text_printf(exporter->out, "\n    \"n%u\": {\"op\": ", id);
  print_quoted(exporter->out, label_of(exporter, &node), true);
  text_printf(exporter->out, ", \"children\": [");
  for (uint32_t i = 0, printed = 0; i < table->signature.arity; i++)
    if (table_has_class_argument(table, i))
      text_printf(exporter->out, "%s\"n%u\"", printed++ ? ", " : "", spokesman(graph, node.arguments[i]));
  double cost = cost_of(exporter, id);
  text_printf(exporter->out, "], \"eclass\": \"c%u\", \"cost\": %.17g%s}", node.class_id,
              isfinite(cost) ? cost : PROHIBITIVE_COST,
              node.subsumed || !isfinite(cost) ? ", \"subsumed\": true" : "");
}

static void print_json_roots(const Exporter *exporter) {
  const EGraph *graph = exporter->graph;
  const EgraphExport *options = exporter->options;
  bool *listed = NEW(bool, graph->nodes.count);
  size_t count = options->root_count ? options->root_count : graph->globals.count;
  for (size_t i = 0, printed = 0; i < count; i++) {
    if (!options->root_count && !egraph_is_class_sort(graph, graph->globals.at[i].sort)) continue;
    uint32_t root = graph_find(graph, options->root_count ? options->roots[i] : graph->globals.at[i].value);
    if (!listed[root]) text_printf(exporter->out, "%s\"c%u\"", printed++ ? ", " : "", root);
    listed[root] = true;
  }
  free(listed);
}

void egraph_export_json(const EGraph *graph, const EgraphExport *options, Text *out) {
  Exporter exporter = {.graph = graph, .options = options, .out = out};
  text_printf(out, "{\n  \"nodes\": {");
  for (uint32_t id = 0, printed = 0; id < graph->nodes.count; id++) {
    if (!is_exported(graph, id)) continue;
    if (printed++) text_append(out, ",", 1);
    print_json_node(&exporter, id);
  }
  text_printf(out, "\n  },\n  \"root_eclasses\": [");
  print_json_roots(&exporter);
  text_printf(out, "]\n}\n");
  vec_free(&exporter.label);
}

static void print_dot_class(Exporter *exporter, uint32_t root) {
  const EGraph *graph = exporter->graph;
  text_printf(exporter->out, "  subgraph cluster_%u {\n    style=dashed\n", root);
  for (EgraphCursor at = egraph_class_nodes(graph, root, EGRAPH_ANY); egraph_next(graph, &at);) {
    EgraphNode node = egraph_node(graph, at.node);
    text_printf(exporter->out, "    n%u [label=", at.node);
    print_quoted(exporter->out, label_of(exporter, &node), false);
    text_printf(exporter->out, "%s]\n", node.subsumed ? ", color=gray, fontcolor=gray" : "");
  }
  text_printf(exporter->out, "  }\n");
}

static void print_dot_edges(const Exporter *exporter, uint32_t id) {
  const EGraph *graph = exporter->graph;
  EgraphNode node = egraph_node(graph, id);
  const Table *table = &graph->tables.at[node.table];
  for (uint32_t i = 0; i < table->signature.arity; i++) {
    if (!table_has_class_argument(table, i)) continue;
    text_printf(exporter->out, "  n%u -> n%u [taillabel=%u", id, spokesman(graph, node.arguments[i]), i);
    /* Graphviz cannot end an edge at the cluster that it starts in. */
    if (node.arguments[i] != node.class_id)
      text_printf(exporter->out, ", lhead=cluster_%u", node.arguments[i]);
    text_printf(exporter->out, "]\n");
  }
}

void egraph_export_dot(const EGraph *graph, const EgraphExport *options, Text *out) {
  Exporter exporter = {.graph = graph, .options = options, .out = out};
  text_printf(out, "digraph egraph {\n  compound=true\n  node [shape=box, style=rounded]\n");
  for (uint32_t id = 0; id < graph->nodes.count; id++)
    if (graph_find(graph, id) == id && is_exported(graph, graph_live_twin(graph, id)))
      print_dot_class(&exporter, id);
  for (uint32_t id = 0; id < graph->nodes.count; id++)
    if (is_exported(graph, id)) print_dot_edges(&exporter, id);
  text_printf(out, "}\n");
  vec_free(&exporter.label);
}
