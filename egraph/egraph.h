/* An e-graph over typed tables. Everything is a dense 32-bit id, and every order is deterministic.
 *
 * A node's id also stands for its class: wherever a class is wanted, any of its nodes will do. Ids stay
 * valid for ever; a node that turns out congruent to another stops being live, but can still be read.
 * The row of a relation is a node whose class is never merged. Reading updates caches, so a graph belongs
 * to one thread at a time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EGRAPH_NONE UINT32_MAX
#define EGRAPH_ANY (UINT32_MAX - 1)

enum { EGRAPH_MAX_ARITY = 8 };
enum { EGRAPH_I64, EGRAPH_STRING }; /* the built-in sorts */

typedef struct EGraph EGraph;

/* One union, and why it was made. */
typedef struct {
  uint32_t from, to; /* nodes */
  uint32_t rule;     /* the rule being applied, or EGRAPH_NONE */
  uint32_t reason;   /* what was passed to egraph_union, or one of the two below */
} EgraphStep;
#define EGRAPH_BY_ACTION UINT32_MAX           /* a rewrite, or `union` in the rule language */
#define EGRAPH_BY_CONGRUENCE (UINT32_MAX - 1) /* the nodes' arguments are pairwise equal */

/* The callbacks may read the graph but not change it. A zeroed struct gives a plain e-graph. */
typedef struct {
  bool explain; /* keep what egraph/explain.h needs */
  bool audit;   /* assert after each rebuild that egraph_audit finds nothing */
  void *context;
  /* The analysis: a value per class. `make` fills a zeroed value for a constructor's node, when it is added
   * and again when an argument's value changes. `merge` returns whether `into` changed; if so, the nodes in
   * and above the class are matched again, so guards that read the values of matched classes stay exact. */
  size_t analysis_bytes;
  void (*make)(void *context, const EGraph *graph, uint32_t node, void *value);
  bool (*merge)(void *context, void *into, const void *from);
  /* Optional. Sees every union of two different classes, while their analyses are still apart. */
  void (*before_union)(void *context, const EGraph *graph, EgraphStep step);
} EgraphOptions;

EGraph *egraph_new(const EgraphOptions *options);
void egraph_free(EGraph *graph);
/* Drops all nodes and counts, keeps declarations and rules, and repeats the loaded top-level actions. */
void egraph_reset(EGraph *graph);

/* Declarations. Names are copied. Declaring returns EGRAPH_NONE if the name is taken, finding if unknown. */

typedef struct {
  const char *name;
  uint32_t arity, arguments[EGRAPH_MAX_ARITY]; /* sorts */
  uint32_t result;                             /* EGRAPH_NONE for a relation or a predicate */
} EgraphSignature;

/* The values of an opaque sort are the host's own numbers, and are never merged. */
uint32_t egraph_declare_opaque_sort(EGraph *graph, const char *name);
uint32_t egraph_declare_class_sort(EGraph *graph, const char *name);
uint32_t egraph_find_sort(const EGraph *graph, const char *name);
const char *egraph_sort_name(const EGraph *graph, uint32_t sort);
bool egraph_is_class_sort(const EGraph *graph, uint32_t sort);

uint32_t egraph_declare_table(EGraph *graph, const EgraphSignature *signature);
uint32_t egraph_find_table(const EGraph *graph, const char *name);
uint32_t egraph_table_count(const EGraph *graph);
const EgraphSignature *egraph_table_signature(const EGraph *graph, uint32_t table);

uint32_t egraph_integer(EGraph *graph, int64_t number);
int64_t egraph_integer_value(const EGraph *graph, uint32_t value);
uint32_t egraph_string(EGraph *graph, const char *text);
const char *egraph_string_value(const EGraph *graph, uint32_t value);

/* Changes. Congruence and the analyses of parents are restored by the next rebuild. */

/* Returns the node, old or new. During a run that has reached its node limit a new node is refused with
 * EGRAPH_NONE, and the match is abandoned. The calls of this group pass over a class that is EGRAPH_NONE,
 * so a primitive need only check before it reads. */
uint32_t egraph_add(EGraph *graph, uint32_t table, const uint32_t *arguments);
/* Returns whether the classes were apart. */
bool egraph_union(EGraph *graph, uint32_t left, uint32_t right, uint32_t reason);
/* The node stays in its class and in the hashcons, but rules no longer match it. */
void egraph_subsume(EGraph *graph, uint32_t node);
/* Has the nodes in and above a class matched again, because the host has learned something about it. */
void egraph_touch(EGraph *graph, uint32_t id);
/* Not from inside a primitive. */
void egraph_rebuild(EGraph *graph);

/* Reading. */

typedef struct {
  uint32_t table, class_id;
  uint32_t arguments[EGRAPH_MAX_ARITY]; /* classes are canonical */
  bool live, subsumed;
} EgraphNode;

uint32_t egraph_find(const EGraph *graph, uint32_t id);
/* The node, or EGRAPH_NONE. Before a rebuild it can miss a node that is equal only by congruence. */
uint32_t egraph_lookup(const EGraph *graph, uint32_t table, const uint32_t *arguments);
EgraphNode egraph_node(const EGraph *graph, uint32_t node);
/* The value of the id's class. Adding a node may move it. */
const void *egraph_analysis(const EGraph *graph, uint32_t id);

uint32_t egraph_id_count(const EGraph *graph);   /* all ids are below this */
uint32_t egraph_node_count(const EGraph *graph); /* live nodes, with the rows of relations */
uint32_t egraph_class_count(const EGraph *graph);
uint32_t egraph_table_size(const EGraph *graph, uint32_t table);

/* Walks live nodes, subsumed ones too. It stays valid across additions and unions, but not rebuilds:
 *   for (EgraphCursor at = egraph_table_nodes(graph, table); egraph_next(graph, &at);) use(at.node); */
typedef struct {
  uint32_t node;
  /* private */
  uint32_t table, end_table, column, value, position, end, lone_node;
  const uint32_t *rows;
} EgraphCursor;

/* The nodes that the table holds now. */
EgraphCursor egraph_table_nodes(const EGraph *graph, uint32_t table);
/* The nodes of one table, or of EGRAPH_ANY, that shared a class with `id` at the last rebuild. A class made
 * since then yields the node that made it. */
EgraphCursor egraph_class_nodes(const EGraph *graph, uint32_t id, uint32_t table);
/* The nodes of a table that had `value` as the given argument at the last rebuild. */
EgraphCursor egraph_argument_nodes(const EGraph *graph, uint32_t table, uint32_t argument, uint32_t value);
bool egraph_next(const EGraph *graph, EgraphCursor *cursor);

/* Checks every invariant of a rebuilt graph, slowly. Returns NULL, or the one that is broken. */
const char *egraph_audit(const EGraph *graph);
