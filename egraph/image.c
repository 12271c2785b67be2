#include "egraph/image.h"

#include "egraph/explain.h"
#include "egraph/graph.h"
#include <string.h>

static void save_node(const EGraph *graph, uint32_t id, EgraphImage *image) {
  EgraphNode node = egraph_node(graph, id);
  bool explain = graph->options.explain;
  vec_push(&image->nodes,
           (EgraphImageNode){node.table, node.class_id, graph_live_twin(graph, id),
                             explain ? egraph_creator(graph, id) : EGRAPH_NONE, node.subsumed});
  const uint32_t *arguments = explain ? egraph_original_arguments(graph, id) : node.arguments;
  for (uint32_t i = 0; i < graph->tables.at[node.table].signature.arity; i++)
    vec_push(&image->arguments, arguments[i]);
  if (node.class_id == id && graph->options.analysis_bytes)
    text_append(&image->analyses, graph_analysis(graph, id), graph->options.analysis_bytes);
}

void egraph_save(const EGraph *graph, EgraphImage *image) {
  *image = (EgraphImage){0};
  for (uint32_t id = 0; id < graph->nodes.count; id++) save_node(graph, id, image);
  vec_each (step, &graph->unions) vec_push(&image->unions, *step);
  vec_each (entry, &graph->integers.entries) vec_push(&image->integers, *(const int64_t *)entry->data);
  vec_each (entry, &graph->strings.entries) text_append(&image->strings, entry->data, entry->bytes + 1);
  vec_each (rule, &graph->rules) vec_push(&image->applications, rule->about.applications);
}

void egraph_image_free(EgraphImage *image) {
  vec_free(&image->nodes);
  vec_free(&image->arguments);
  vec_free(&image->unions);
  vec_free(&image->analyses);
  vec_free(&image->integers);
  vec_free(&image->strings);
  vec_free(&image->applications);
}

/* An image comes from storage, so every number in it is checked before it is used as an index. */
typedef struct {
  EGraph *graph;
  const EgraphImage *image;
  U32Vec strings; /* the graph's value for each of the image's */
  size_t next_argument, next_analysis;
} Restorer;

static uint32_t sort_of(const Restorer *restorer, uint32_t id) {
  return restorer->graph->tables.at[restorer->image->nodes.at[id].table].signature.result;
}

static bool is_rule(const EGraph *graph, uint32_t rule) {
  return rule == EGRAPH_NONE || rule < graph->rules.count;
}

static bool nodes_fit(const Restorer *restorer) {
  const EgraphImage *image = restorer->image;
  vec_each (node, &image->nodes)
    if (node->table >= restorer->graph->tables.count || node->class_id >= image->nodes.count ||
        node->twin >= image->nodes.count || !is_rule(restorer->graph, node->creator))
      return false;
  for (uint32_t id = 0; id < image->nodes.count; id++) {
    EgraphImageNode node = image->nodes.at[id], twin = image->nodes.at[node.twin];
    if (image->nodes.at[node.class_id].class_id != node.class_id ||
        sort_of(restorer, node.class_id) != sort_of(restorer, id) || twin.twin != node.twin ||
        twin.table != node.table)
      return false;
    if (sort_of(restorer, id) == EGRAPH_NONE ? node.class_id != id : node.class_id != twin.class_id)
      return false;
  }
  return true;
}

static bool restore_strings(Restorer *restorer) {
  const Text *strings = &restorer->image->strings;
  if (strings->count && strings->at[strings->count - 1]) return false;
  for (size_t at = 0; at < strings->count; at += strlen(strings->at + at) + 1)
    vec_push(&restorer->strings, egraph_string(restorer->graph, strings->at + at));
  return true;
}

static bool read_argument(Restorer *restorer, uint32_t sort, uint32_t *value) {
  const EgraphImage *image = restorer->image;
  if (restorer->next_argument == image->arguments.count) return false;
  uint32_t stored = *value = image->arguments.at[restorer->next_argument++], entry = 0;
  if (sort == EGRAPH_STRING) {
    if (stored >= restorer->strings.count) return false;
    *value = restorer->strings.at[stored];
  } else if (sort == EGRAPH_I64 && egraph_integer_entry(stored, &entry)) {
    if (entry >= image->integers.count) return false;
    *value = egraph_integer(restorer->graph, image->integers.at[entry]);
  }
  return !egraph_is_class_sort(restorer->graph, sort) ||
         (stored < image->nodes.count && sort_of(restorer, stored) == sort);
}

static bool restore_node(Restorer *restorer, uint32_t id) {
  EGraph *graph = restorer->graph;
  EgraphImageNode node = restorer->image->nodes.at[id];
  Table *table = &graph->tables.at[node.table];
  uint32_t arguments[EGRAPH_MAX_ARITY] = {0}, row[ROW_MAX_WIDTH] = {id, node.class_id};
  for (uint32_t i = 0; i < table->signature.arity; i++) {
    if (!read_argument(restorer, table->signature.arguments[i], &arguments[i])) return false;
    bool is_class = table_has_class_argument(table, i);
    if (is_class && graph->options.explain && arguments[i] >= id) return false;
    row[ROW_ARGUMENTS + i] = is_class ? restorer->image->nodes.at[arguments[i]].class_id : arguments[i];
  }
  egraph_new_id(graph, node.table, arguments);
  if (graph->options.explain) graph->origins.at[id].creator = node.creator;
  if (node.twin != id) {
    graph->nodes.at[id] = (Node){.place = node.twin, .table = node.table, .dead = true};
    return true;
  }
  uint32_t *slot = table_probe(table, row + ROW_ARGUMENTS);
  if (slot[ROW_NODE] != ROW_DEAD) return false;
  egraph_insert_row(graph, table, slot, row);
  if (node.subsumed) egraph_subsume(graph, id);
  return true;
}

/* The unions must be a spanning forest of the classes. They are replayed on `parents`, and then undone. */
static bool restore_unions(Restorer *restorer) {
  EGraph *graph = restorer->graph;
  const EgraphImage *image = restorer->image;
  vec_each (step, &image->unions) {
    if (step->from >= image->nodes.count || step->to >= image->nodes.count || !is_rule(graph, step->rule) ||
        image->nodes.at[step->from].class_id != image->nodes.at[step->to].class_id)
      return false;
    uint32_t from = graph_find(graph, step->from), to = graph_find(graph, step->to);
    if (from == to) return false;
    graph->parents.at[to] = from;
    vec_push(&graph->unions, *step);
  }
  vec_each (parent, &graph->parents) *parent = PARENT_ROOT + 1;
  return true;
}

static bool restore_classes(Restorer *restorer) {
  EGraph *graph = restorer->graph;
  const EgraphImage *image = restorer->image;
  size_t bytes = graph->options.analysis_bytes, merged = 0;
  for (uint32_t id = 0; id < image->nodes.count; id++) {
    uint32_t root = image->nodes.at[id].class_id;
    if (root != id) {
      graph->parents.at[id] = root;
      graph->parents.at[root]++;
      merged++;
    } else if (bytes) {
      if (restorer->next_analysis + bytes > image->analyses.count) return false;
      memcpy(graph_analysis(graph, id), image->analyses.at + restorer->next_analysis, bytes);
      restorer->next_analysis += bytes;
    }
  }
  graph->class_count -= (uint32_t)merged;
  return restorer->next_analysis == image->analyses.count &&
         image->unions.count == (graph->options.explain ? merged : 0);
}

bool egraph_restore(EGraph *graph, const EgraphImage *image) {
  Restorer restorer = {.graph = graph, .image = image};
  egraph_wipe(graph);
  bool fits =
      image->applications.count == graph->rules.count && nodes_fit(&restorer) && restore_strings(&restorer);
  for (uint32_t id = 0; fits && id < image->nodes.count; id++) fits = restore_node(&restorer, id);
  fits = fits && restorer.next_argument == image->arguments.count && restore_unions(&restorer) &&
         restore_classes(&restorer);
  vec_free(&restorer.strings);
  if (!fits) egraph_wipe(graph);
  for (size_t i = 0; fits && i < graph->rules.count; i++)
    graph->rules.at[i].about.applications = image->applications.at[i];
  egraph_repeat_setups(graph);
  return fits;
}
