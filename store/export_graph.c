/* A saved graph in egraph-serialize's format, spelled from the database alone, without the rules. */
#include "base/document.h"
#include "base/memory.h"
#include "store/parts.h"
#include "store/upkeep.h"
#include <inttypes.h>
#include <string.h>

typedef struct {
  const char *name, *sorts[EGRAPH_MAX_ARITY];
  uint32_t arity, class_arguments;
  bool is_relation;
} Operator;

typedef struct {
  StoredGraph stored;
  Vec(Operator) operators;
  uint32_t *members; /* for each class, a live node */
} Export;

static const char *kept_text(Export *job, sqlite3_stmt *row, int column) {
  const char *text = database_text(row, column);
  return arena_copy(&job->stored.arena, text, strlen(text));
}

static bool read_operators(Store *store, Export *job, Diag *diag) {
  StoreHash hash = store_hash(job->stored.key);
  sqlite3_stmt *row =
      database_query(store,
                     "SELECT name, class_arguments, result IS NULL, json_each.key, value FROM graphs JOIN "
                     "graph_operators ON graph = graphs.id "
                     "LEFT JOIN json_each(sorts) WHERE hash = ? ORDER BY operator, json_each.key",
                     "s", hash.hex);
  while (database_next(store, row)) {
    if (!sqlite3_column_int(row, 3) || !job->operators.count)
      vec_push(&job->operators, (Operator){.name = kept_text(job, row, 0),
                                           .class_arguments = sqlite3_column_int(row, 1),
                                           .is_relation = sqlite3_column_int(row, 2)});
    Operator *last = &vec_last(&job->operators);
    if (sqlite3_column_type(row, 4) != SQLITE_NULL && last->arity < EGRAPH_MAX_ARITY)
      last->sorts[last->arity++] = kept_text(job, row, 4);
  }
  sqlite3_finalize(row);
  return database_report(store, "export the e-graph", diag);
}

/* False if a node, or an argument that is a class, is out of range. */
static bool find_members(Export *job) {
  const EgraphImage *image = &job->stored.image;
  size_t argument = 0;
  for (size_t id = 0; id < image->nodes.count; id++) {
    const EgraphImageNode *node = &image->nodes.at[id];
    if (node->table >= job->operators.count || node->class_id >= image->nodes.count) return false;
    const Operator *kind = &job->operators.at[node->table];
    for (uint32_t i = 0; i < kind->arity; i++, argument++)
      if (argument >= image->arguments.count ||
          (kind->class_arguments >> i & 1 && image->arguments.at[argument] >= image->nodes.count))
        return false;
  }
  job->members = NEW(uint32_t, image->nodes.count + 1);
  for (uint32_t id = image->nodes.count; id-- > 0;)
    if (image->nodes.at[id].twin == id) job->members[image->nodes.at[id].class_id] = id;
  return true;
}

/* docs/database.md gives the encodings. */
static void spell_literal(const StoredGraph *stored, const char *sort, uint32_t value, Text *out) {
  const uint32_t first_large = UINT32_C(1) << 31;
  const StorePool *strings = stored_graph_pool(stored, STRINGS_POOL);
  bool is_integer = !strcmp(sort, "i64");
  if (is_integer && value < first_large) {
    text_printf(out, " %" PRId64, (int64_t)value - first_large / 2);
  } else if (is_integer && value - first_large < stored->image.integers.count) {
    text_printf(out, " %" PRId64, stored->image.integers.at[value - first_large]);
  } else if (!strcmp(sort, "String") && value < strings->items.count) {
    text_printf(out, " %s", (const char *)strings->items.at[value].data);
  } else {
    text_printf(out, " %s#%" PRIu32, sort, value);
  }
}

/* A child is named by a live node of its class. Other arguments are spelled in the "op". */
static bool append_node(const Export *job, uint32_t id, size_t first_argument, Text *out) {
  const EgraphImage *image = &job->stored.image;
  const EgraphImageNode *node = &image->nodes.at[id];
  const Operator *kind = &job->operators.at[node->table];
  Text op = {0};
  text_printf(&op, "%s", kind->name);
  json_t *children = json_array();
  for (uint32_t i = 0; i < kind->arity; i++) {
    uint32_t value = image->arguments.at[first_argument + i];
    if (kind->class_arguments >> i & 1) {
      json_array_append_new(children,
                            json_sprintf("%" PRIu32, job->members[image->nodes.at[value].class_id]));
    } else {
      spell_literal(&job->stored, kind->sorts[i], value, &op);
    }
  }
  json_t *json =
      json_pack("{ss so so sf sb}", "op", text_string(&op), "children", children, "eclass",
                json_sprintf("%" PRIu32, node->class_id), "cost", 1.0, "subsumed", node->subsumed != 0);
  text_printf(out, "\"%" PRIu32 "\":", id);
  bool ok = document_append(out, json, JSON_COMPACT);
  vec_free(&op);
  return ok;
}

static bool append_graph(const Export *job, Text *out) {
  const EgraphImage *image = &job->stored.image;
  text_printf(out, "{\"nodes\":{");
  const char *separator = "\n";
  size_t argument = 0;
  for (uint32_t id = 0; id < image->nodes.count; id++) {
    const Operator *kind = &job->operators.at[image->nodes.at[id].table];
    if (image->nodes.at[id].twin == id && !kind->is_relation) {
      text_printf(out, "%s", separator);
      separator = ",\n";
      if (!append_node(job, id, argument, out)) return false;
    }
    argument += kind->arity;
  }
  text_printf(out, "},\n\"root_eclasses\":[]}\n");
  return true;
}

bool store_export_graph(Store *store, const char *name, Text *out, Diag *diag) {
  Export job = {0};
  bool ok = store_load_named_graph(store, name, NULL, &job.stored, diag) &&
            read_operators(store, &job, diag) &&
            ((find_members(&job) && append_graph(&job, out)) ||
             diag_error(diag, store->path, "the e-graph '%s' is damaged", name));
  free(job.members);
  vec_free(&job.operators);
  stored_graph_free(&job.stored);
  return ok;
}
