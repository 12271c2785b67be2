#include "extract/graph.h"

#include "base/memory.h"
#include <math.h>
#include <string.h>

/* The weights of one node per class add up to less than 2 to this power. */
enum { WEIGHT_BITS = 118 };

/* Lists of numbers in one array: list `key` is items[first[key]] up to items[first[key + 1]]. */
typedef struct {
  uint32_t *first, *items;
} Lists;

/* Lists are made in three steps: lists_count for every item, lists_place, then lists_add for every item. */
static Lists lists_new(size_t keys, size_t items) {
  return (Lists){NEW(uint32_t, keys + 2), NEW(uint32_t, items)};
}
static void lists_count(const Lists *lists, uint32_t key) { lists->first[key + 2]++; }
static void lists_add(const Lists *lists, uint32_t key, uint32_t item) {
  lists->items[lists->first[key + 1]++] = item;
}

static void lists_place(const Lists *lists, size_t keys) {
  for (size_t key = 0; key < keys; key++) lists->first[key + 2] += lists->first[key + 1];
}

static void lists_free(const Lists *lists) {
  free(lists->first);
  free(lists->items);
}

uint32_t *graph_new_ids(size_t count) {
  return memset(memory_resize(NULL, count + 1, sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
}

static uint32_t kid_of(const ExtractProblem *problem, const ExtractNode *node, uint32_t index) {
  return problem->kids.at[node->first_kid + index];
}

static Lists list_problem_uses(const ExtractProblem *problem) {
  Lists uses = lists_new(problem->class_count, problem->kids.count);
  vec_each (node, &problem->nodes)
    for (uint32_t i = 0; i < node->kid_count; i++) lists_count(&uses, kid_of(problem, node, i));
  lists_place(&uses, problem->class_count);
  vec_each (node, &problem->nodes)
    for (uint32_t i = 0; i < node->kid_count; i++)
      lists_add(&uses, kid_of(problem, node, i), (uint32_t)(node - problem->nodes.at));
  return uses;
}

static bool is_excluded(const ExtractProblem *problem, const bool *dropped, uint32_t id) {
  const ExtractNode *node = &problem->nodes.at[id];
  for (uint32_t i = 0; i < node->kid_count; i++)
    if (kid_of(problem, node, i) == node->owner) return true;
  return !isfinite(node->cost) || (dropped && dropped[id]);
}

/* Per class, the nodes whose kids all have an acyclic term. */
static Lists list_usable_nodes(const ExtractProblem *problem, const bool *dropped) {
  uint32_t node_count = (uint32_t)problem->nodes.count, ready_count = 0;
  Lists uses = list_problem_uses(problem), usable = lists_new(problem->class_count, node_count);
  uint32_t *waiting = NEW(uint32_t, node_count), *ready = NEW(uint32_t, node_count);
  bool *has_term = NEW(bool, problem->class_count);
  for (uint32_t node = 0; node < node_count; node++) {
    waiting[node] = problem->nodes.at[node].kid_count + is_excluded(problem, dropped, node);
    if (!waiting[node]) ready[ready_count++] = node;
  }
  while (ready_count) {
    uint32_t owner = problem->nodes.at[ready[--ready_count]].owner;
    lists_count(&usable, owner);
    if (has_term[owner]) continue;
    has_term[owner] = true;
    for (uint32_t use = uses.first[owner]; use < uses.first[owner + 1]; use++)
      if (!--waiting[uses.items[use]]) ready[ready_count++] = uses.items[use];
  }
  lists_place(&usable, problem->class_count);
  for (uint32_t node = 0; node < node_count; node++)
    if (!waiting[node]) lists_add(&usable, problem->nodes.at[node].owner, node);
  lists_free(&uses);
  free(waiting);
  free(ready);
  free(has_term);
  return usable;
}

typedef struct {
  uint32_t class_id, member, kid, lowest;
} Visit;

/* Tarjan's search for strongly connected components, which numbers the classes that the roots reach. */
typedef struct {
  const ExtractProblem *problem;
  const Lists *usable;
  Graph *graph;
  uint32_t *number, *original; /* from the problem's classes to the graph's, and back */
  uint32_t *arrival, arrivals;
  Vec(Visit) path;
  U32Vec open;
} Numbering;

static void enter_class(Numbering *numbering, uint32_t class_id) {
  numbering->arrival[class_id] = ++numbering->arrivals;
  vec_push(&numbering->open, class_id);
  vec_push(&numbering->path, (Visit){class_id, numbering->usable->first[class_id], 0, numbering->arrivals});
}

static void leave_class(Numbering *numbering) {
  Graph *graph = numbering->graph;
  Visit visit = vec_pop(&numbering->path);
  if (numbering->path.count && visit.lowest < vec_last(&numbering->path).lowest)
    vec_last(&numbering->path).lowest = visit.lowest;
  if (visit.lowest != numbering->arrival[visit.class_id]) return;
  while (numbering->number[visit.class_id] == EXTRACT_NONE) {
    uint32_t member = vec_pop(&numbering->open);
    numbering->number[member] = graph->class_count;
    numbering->original[graph->class_count] = member;
    graph->block[graph->class_count++] = graph->block_count;
  }
  graph->first_class[++graph->block_count] = graph->class_count;
}

static uint32_t next_kid(const Numbering *numbering, Visit *visit) {
  for (; visit->member < numbering->usable->first[visit->class_id + 1]; visit->member++, visit->kid = 0) {
    const ExtractNode *node = &numbering->problem->nodes.at[numbering->usable->items[visit->member]];
    if (visit->kid < node->kid_count) return kid_of(numbering->problem, node, visit->kid++);
  }
  return EXTRACT_NONE;
}

static void number_classes(Numbering *numbering, uint32_t root) {
  if (!numbering->arrival[root]) enter_class(numbering, root);
  while (numbering->path.count) {
    Visit *visit = &vec_last(&numbering->path);
    uint32_t kid = next_kid(numbering, visit);
    if (kid == EXTRACT_NONE)
      leave_class(numbering);
    else if (!numbering->arrival[kid])
      enter_class(numbering, kid);
    else if (numbering->number[kid] == EXTRACT_NONE && numbering->arrival[kid] < visit->lowest)
      visit->lowest = numbering->arrival[kid];
  }
  numbering->graph->is_root[numbering->number[root]] = true;
}

static int bit_length(uint64_t value) { return value ? 64 - __builtin_clzll(value) : 0; }

/* Looks at all of the problem, so that graphs with different nodes dropped share their weights. */
static void choose_scale(const ExtractProblem *problem, Graph *graph) {
  double largest = 0;
  uint64_t ties = 0;
  vec_each (node, &problem->nodes) {
    if (isfinite(node->cost) && fabs(node->cost) > largest) largest = fabs(node->cost);
    ties += node->tie_break;
  }
  int exponent = 0;
  (void)frexp(largest, &exponent);
  graph->tie_bits = bit_length(ties);
  graph->cost_exponent = WEIGHT_BITS - graph->tie_bits - bit_length(problem->class_count) - exponent;
}

double graph_cost(const Graph *graph, Weight weight) {
  return ldexp((double)(weight >> graph->tie_bits), -graph->cost_exponent);
}

Weight graph_weight(const Graph *graph, double cost) {
  return (Weight)floor(ldexp(cost, graph->cost_exponent)) * ((Weight)1 << graph->tie_bits);
}

static void copy_nodes(const Numbering *numbering) {
  const ExtractProblem *problem = numbering->problem;
  const Lists *usable = numbering->usable;
  Graph *graph = numbering->graph;
  uint32_t *last_user = graph_new_ids(graph->class_count);
  for (uint32_t owner = 0; owner < graph->class_count; owner++) {
    uint32_t original = numbering->original[owner];
    for (uint32_t member = usable->first[original]; member < usable->first[original + 1]; member++) {
      const ExtractNode *node = &problem->nodes.at[usable->items[member]];
      uint32_t first_kid = graph->kid_count;
      for (uint32_t i = 0; i < node->kid_count; i++) {
        uint32_t kid = numbering->number[kid_of(problem, node, i)];
        if (last_user[kid] != member) graph->kids[graph->kid_count++] = kid;
        last_user[kid] = member;
      }
      graph->has_negative |= node->cost < 0;
      graph->nodes[graph->node_count++] =
          (GraphNode){graph_weight(graph, node->cost) + node->tie_break, owner, first_kid,
                      graph->kid_count - first_kid, usable->items[member]};
    }
    graph->first_node[owner + 1] = graph->node_count;
  }
  free(last_user);
}

static void index_uses(Graph *graph) {
  Lists uses = lists_new(graph->class_count, graph->kid_count);
  for (uint32_t i = 0; i < graph->kid_count; i++) lists_count(&uses, graph->kids[i]);
  lists_place(&uses, graph->class_count);
  for (uint32_t node = 0; node < graph->node_count; node++)
    graph_each_kid (kid, graph, node) lists_add(&uses, *kid, node);
  graph->first_use = uses.first;
  graph->uses = uses.items;
}

static void fill_graph(const ExtractProblem *problem, const Lists *usable, Graph *graph) {
  size_t classes = problem->class_count;
  *graph = (Graph){.nodes = NEW(GraphNode, problem->nodes.count),
                   .kids = NEW(uint32_t, problem->kids.count),
                   .first_node = NEW(uint32_t, classes + 1),
                   .block = NEW(uint32_t, classes),
                   .first_class = NEW(uint32_t, classes + 1),
                   .is_root = NEW(bool, classes)};
  Numbering numbering = {.problem = problem,
                         .usable = usable,
                         .graph = graph,
                         .number = graph_new_ids(classes),
                         .original = NEW(uint32_t, classes),
                         .arrival = NEW(uint32_t, classes)};
  vec_each (root, &problem->roots) number_classes(&numbering, *root);
  choose_scale(problem, graph);
  copy_nodes(&numbering);
  index_uses(graph);
  Weight bits = (Weight)1 << WEIGHT_BITS;
  for (uint32_t node = 0; node < graph->node_count; node++) bits |= graph->nodes[node].weight;
  graph->grain = bits & -bits;
  free(numbering.number);
  free(numbering.original);
  free(numbering.arrival);
  vec_free(&numbering.path);
  vec_free(&numbering.open);
}

bool graph_build(const ExtractProblem *problem, const bool *dropped, Graph *graph) {
  Lists usable = list_usable_nodes(problem, dropped);
  bool solvable = true;
  vec_each (root, &problem->roots) solvable &= usable.first[*root] < usable.first[*root + 1];
  if (solvable) fill_graph(problem, &usable, graph);
  lists_free(&usable);
  return solvable;
}

void graph_free(Graph *graph) {
  free(graph->nodes);
  free(graph->kids);
  free(graph->first_node);
  free(graph->first_use);
  free(graph->uses);
  free(graph->block);
  free(graph->first_class);
  free(graph->is_root);
}
