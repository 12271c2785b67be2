#include "egraph/term.h"

#include "base/memory.h"
#include "egraph/explain.h"
#include <inttypes.h>

/* Sharing lets a small graph hold a tree of any size. */
enum { MAX_TERM_BYTES = 64 << 20, MAX_ORIGINAL_TERM_BYTES = 200 };

typedef struct {
  double cost;
  uint32_t node;
  bool found;
} Choice;

static void print_string(const char *text, Text *out) {
  text_append(out, "\"", 1);
  for (; *text; text++) {
    if (*text == '"' || *text == '\\') text_append(out, "\\", 1);
    if (*text == '\n')
      text_append(out, "\\n", 2);
    else
      text_append(out, text, 1);
  }
  text_append(out, "\"", 1);
}

void egraph_print_literal(const EGraph *graph, uint32_t sort, uint32_t value, Text *out) {
  if (sort == EGRAPH_I64)
    text_printf(out, "%" PRId64, egraph_integer_value(graph, value));
  else if (sort == EGRAPH_STRING)
    print_string(egraph_string_value(graph, value), out);
  else
    text_printf(out, "%s#%u", egraph_sort_name(graph, sort), value);
}

/* Only a strict gain replaces a choice, so the choices never form a cycle. */
static bool improves(const EGraph *graph, Choice *choices, uint32_t id) {
  Node node = graph->nodes.at[id];
  const Table *table = &graph->tables.at[node.table];
  if (node.dead || node.subsumed || table->unextractable || table_is_relation(table)) return false;
  const uint32_t *row = table_row(table, node.place);
  double cost = table->cost;
  for (uint32_t i = 0; i < table->signature.arity; i++) {
    Choice argument =
        table_has_class_argument(table, i) ? choices[row[ROW_ARGUMENTS + i]] : (Choice){1, 0, true};
    if (!argument.found) return false;
    cost += argument.cost;
  }
  Choice *choice = &choices[row[ROW_CLASS]];
  if (choice->found && choice->cost <= cost) return false;
  *choice = (Choice){cost, id, true};
  return true;
}

static Choice *choose_nodes(const EGraph *graph) {
  Choice *choices = NEW(Choice, graph->nodes.count);
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t id = 0; id < graph->nodes.count; id++) changed |= improves(graph, choices, id);
  }
  return choices;
}

/* Follows `choices`, or without them the original arguments. Returns false if it stopped at `limit` bytes.
 * It keeps a stack of its own, since rules can build a term of any depth. */
static bool print_tree(const EGraph *graph, const Choice *choices, uint32_t root, size_t limit, Text *out) {
  typedef struct {
    uint32_t node, printed;
  } Open;
  Vec(Open) open = {0};
  vec_push(&open, (Open){root, 0});
  for (size_t start = out->count; open.count && out->count - start <= limit;) {
    EgraphNode node = egraph_node(graph, vec_last(&open).node);
    const EgraphSignature *signature = egraph_table_signature(graph, node.table);
    const uint32_t *arguments =
        choices ? node.arguments : egraph_original_arguments(graph, vec_last(&open).node);
    uint32_t next = vec_last(&open).printed++;
    if (!next) text_printf(out, "(%s", signature->name);
    text_append(out, next == signature->arity ? ")" : " ", 1);
    if (next == signature->arity)
      open.count--;
    else if (egraph_is_class_sort(graph, signature->arguments[next]))
      vec_push(&open, (Open){choices ? choices[arguments[next]].node : arguments[next], 0});
    else
      egraph_print_literal(graph, signature->arguments[next], arguments[next], out);
  }
  bool complete = !open.count;
  vec_free(&open);
  return complete;
}

void egraph_print_original_term(const EGraph *graph, uint32_t node, Text *out) {
  if (!print_tree(graph, NULL, node, MAX_ORIGINAL_TERM_BYTES, out)) text_printf(out, "...");
}

const char *egraph_print_cheapest_term(const EGraph *graph, uint32_t sort, uint32_t value, Text *out) {
  if (!egraph_is_class_sort(graph, sort)) {
    egraph_print_literal(graph, sort, value, out);
    return NULL;
  }
  Choice *choices = choose_nodes(graph);
  uint32_t root = graph_find(graph, value);
  const char *problem = NULL;
  if (!choices[root].found)
    problem = "every term of this class is subsumed or unextractable";
  else if (!print_tree(graph, choices, choices[root].node, MAX_TERM_BYTES, out))
    problem = "the cheapest term is longer than 64 MiB; export the graph instead";
  free(choices);
  return problem;
}
