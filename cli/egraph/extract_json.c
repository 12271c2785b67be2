#include "cli/egraph/extract_json.h"

#include "base/document.h"
#include <math.h>
#include <string.h>

/* Keeps every sum of costs finite. */
#define MAX_COST 1e290

typedef struct {
  const char *file;
  NamedProblem *named;
  Diag *diag;
  U32Vec owners, kids;
} Reader;

static bool find_name(const Interner *names, const json_t *name, uint32_t *id) {
  return intern_find(names, json_string_value(name), json_string_length(name), id);
}

static bool declare_node(Reader *reader, const char *name, const json_t *node) {
  const json_t *owner = json_object_get(node, "eclass");
  if (!json_is_string(owner))
    return diag_error(reader->diag, reader->file, "node '%s' needs a string \"eclass\"", name);
  intern(&reader->named->node_names, name, strlen(name));
  vec_push(&reader->owners,
           intern(&reader->named->class_names, json_string_value(owner), json_string_length(owner)));
  return true;
}

static bool read_children(Reader *reader, const char *name, const json_t *children) {
  if (children && !json_is_array(children))
    return diag_error(reader->diag, reader->file, "the \"children\" of node '%s' must be an array", name);
  reader->kids.count = 0;
  for (size_t i = 0; i < json_array_size(children); i++) {
    const json_t *child = json_array_get(children, i);
    uint32_t node = 0;
    if (!json_is_string(child))
      return diag_error(reader->diag, reader->file, "the \"children\" of node '%s' must be strings", name);
    if (!find_name(&reader->named->node_names, child, &node) || node >= reader->owners.count)
      return diag_error(reader->diag, reader->file, "node '%s' has the child '%s', which is not a node", name,
                        json_string_value(child));
    vec_push(&reader->kids, reader->owners.at[node]);
  }
  return true;
}

static bool read_node(Reader *reader, const char *name, const json_t *node, uint32_t owner) {
  const json_t *cost = json_object_get(node, "cost");
  if (cost && (!json_is_number(cost) || fabs(json_number_value(cost)) > MAX_COST))
    return diag_error(reader->diag, reader->file, "the \"cost\" of node '%s' must be a number from %g to %g",
                      name, -MAX_COST, MAX_COST);
  if (!read_children(reader, name, json_object_get(node, "children"))) return false;
  double value = cost ? json_number_value(cost) : 1;
  if (json_is_true(json_object_get(node, "subsumed"))) value = INFINITY;
  extract_add_node(&reader->named->problem, owner, value, 0, reader->kids.at, (uint32_t)reader->kids.count);
  return true;
}

static bool read_nodes(Reader *reader, json_t *nodes) {
  if (!json_is_object(nodes))
    return diag_error(reader->diag, reader->file, "expected an object \"nodes\", as egraph-serialize writes");
  const char *name = NULL;
  json_t *node = NULL;
  json_object_foreach (nodes, name, node)
    if (!declare_node(reader, name, node)) return false;
  void *member = json_object_iter(nodes);
  vec_each (owner, &reader->owners) {
    if (!read_node(reader, json_object_iter_key(member), json_object_iter_value(member), *owner))
      return false;
    member = json_object_iter_next(nodes, member);
  }
  return true;
}

static bool read_roots(const Reader *reader, const json_t *roots) {
  if (!json_array_size(roots))
    return diag_error(reader->diag, reader->file, "nothing to extract; list a class in \"root_eclasses\"");
  for (size_t i = 0; i < json_array_size(roots); i++) {
    const json_t *root = json_array_get(roots, i);
    uint32_t class_id = 0;
    if (!json_is_string(root))
      return diag_error(reader->diag, reader->file, "\"root_eclasses\" must be strings");
    if (!find_name(&reader->named->class_names, root, &class_id))
      return diag_error(reader->diag, reader->file, "the root class '%s' has no node",
                        json_string_value(root));
    vec_push(&reader->named->problem.roots, class_id);
  }
  return true;
}

bool extract_json_read(const Source *source, NamedProblem *named, Diag *diag) {
  json_t *document = document_parse(source, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, diag);
  if (!document) return false;
  Reader reader = {.file = source->name, .named = named, .diag = diag};
  bool ok = read_nodes(&reader, json_object_get(document, "nodes")) &&
            read_roots(&reader, json_object_get(document, "root_eclasses"));
  vec_free(&reader.owners);
  vec_free(&reader.kids);
  json_decref(document);
  return ok;
}

void extract_json_write(const NamedProblem *named, const Extraction *extraction, Text *output) {
  json_t *choices = json_object();
  for (uint32_t class_id = 0; class_id < named->problem.class_count; class_id++)
    if (extraction->choice[class_id] != EXTRACT_NONE)
      json_object_set_new(choices, intern_data(&named->class_names, class_id),
                          json_string(intern_data(&named->node_names, extraction->choice[class_id])));
  json_t *document = json_pack("{s:f, s:f, s:o}", "cost", extraction->cost, "lower_bound",
                               extraction->lower_bound, "choices", choices);
  document_append(output, document, JSON_INDENT(2));
  text_printf(output, "\n");
}

void named_problem_free(NamedProblem *named) {
  extract_problem_free(&named->problem);
  intern_free(&named->class_names);
  intern_free(&named->node_names);
}
