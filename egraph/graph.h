/* The engine's state, shared by the files of this folder only.
 *
 * After a rebuild every row holds canonical classes and every row is settled. Until the next one, unions
 * change only `parents`, and note in `dirty` the ids whose rows need repair. */
#pragma once

#include "base/intern.h"
#include "egraph/program.h"

/* A root's entry in `parents` is this bit plus the number of ids in its class. */
#define PARENT_ROOT 0x80000000U

typedef struct {
  uint32_t place; /* its row; once dead, a node that it is congruent to */
  uint32_t table : 30, dead : 1, subsumed : 1;
} Node;

typedef struct {
  uint32_t creator, first_argument;
} Origin;

typedef struct {
  const char *name;
  bool has_classes;
} Sort;

typedef struct {
  EgraphSignature signature; /* arguments of sort EGRAPH_ANY need only agree with each other */
  EgraphPrimitive *function;
  void *context;
  bool built_in;
} Primitive;

typedef struct {
  uint32_t sort, value;
} Global;

/* A top-level action, kept so that a reset can repeat it. */
typedef struct {
  Program program;
  uint32_t global, result; /* the global that takes the result register, or EGRAPH_NONE */
} Setup;

/* What a name stands for in each role, or EGRAPH_NONE. */
typedef struct {
  uint32_t sort, table, primitive, global, ruleset;
} Meaning;

/* The unions as trees, each node pointing at the union that leads towards its tree's root. */
typedef struct {
  uint32_t *up, *depth;
  size_t node_count, union_count;
} ProofForest;

struct EGraph {
  EgraphOptions options;

  Interner names, integers, strings;
  Vec(Meaning) meanings; /* by name */
  Vec(Sort) sorts;
  Vec(Table) tables;
  Vec(Primitive) primitives;
  Vec(Global) globals;
  Vec(Setup) setups;
  Vec(Rule) rules;
  uint32_t ruleset_count;

  Vec(Node) nodes;
  U32Vec parents;
  Text analyses; /* by id; only a root's is current */
  void *made_analysis;
  uint32_t live_count, class_count;
  uint32_t settled_ids; /* those that existed at the last rebuild */
  uint64_t changes;

  U32Vec dirty, newly_subsumed;
  Vec(uint64_t) dirty_bits; /* all clear outside a rebuild */

  Vec(Origin) origins;
  U32Vec original_arguments;
  Vec(EgraphStep) unions;
  ProofForest forest;

  uint32_t current_rule, node_limit;
  bool refused_node;
};

/* Registers the name if it is new. The result moves when another name is. */
Meaning *egraph_meaning(EGraph *graph, const char *name, size_t bytes, uint32_t *id);
void egraph_declare_builtins(EGraph *graph);
/* Whether a value of sort i64 is an entry of `integers`, and which. */
bool egraph_integer_entry(uint32_t value, uint32_t *entry);

/* Leaves the declarations and rules, and no node. */
void egraph_wipe(EGraph *graph);
void egraph_repeat_setups(EGraph *graph);

/* Gives the next id to a node that is alone in its class and has no row yet. */
uint32_t egraph_new_id(EGraph *graph, uint32_t table, const uint32_t *original_arguments);
/* Enters a row into its table, at the free slot that a probe for its arguments gave. */
void egraph_insert_row(EGraph *graph, Table *table, uint32_t *slot, const uint32_t *row);

typedef struct {
  uint32_t node, class_id; /* the class as the node's row has it */
} Added;

/* Finds or adds a node, and unites it with `partner` unless that is EGRAPH_NONE. `key` holds the classes of
 * `arguments` in the spelling most likely to be in the hashcons. */
Added egraph_add_beside(EGraph *graph, uint32_t table, const uint32_t *key, const uint32_t *arguments,
                        uint32_t partner);
/* Makes the node's analysis again, and merges it into its class's. */
void egraph_refresh_analysis(EGraph *graph, uint32_t node);

ALWAYS_INLINE uint32_t graph_find(const EGraph *graph, uint32_t id) {
  uint32_t *parents = graph->parents.at;
  while (!(parents[id] & PARENT_ROOT)) {
    uint32_t parent = parents[id], grandparent = parents[parent];
    if (grandparent & PARENT_ROOT) return parent;
    id = parents[id] = grandparent;
  }
  return id;
}

static inline uint32_t graph_live_twin(const EGraph *graph, uint32_t id) {
  Node *nodes = graph->nodes.at;
  while (nodes[id].dead) {
    uint32_t twin = nodes[id].place;
    if (nodes[twin].dead) nodes[id].place = nodes[twin].place;
    id = nodes[id].place;
  }
  return id;
}

static inline uint32_t *graph_row(const EGraph *graph, uint32_t id) {
  Node node = graph->nodes.at[graph_live_twin(graph, id)];
  return table_row(&graph->tables.at[node.table], node.place);
}

/* The class that the settled rows know the id by, whatever has been united since. */
static inline uint32_t graph_settled_class(const EGraph *graph, uint32_t id) {
  return graph_row(graph, id)[ROW_CLASS];
}

static inline bool table_is_relation(const Table *table) { return table->signature.result == EGRAPH_NONE; }

static inline bool table_has_class_argument(const Table *table, uint32_t argument) {
  return table->class_columns >> (ROW_ARGUMENTS + argument) & 1;
}

/* Returns whether any argument was not canonical. */
ALWAYS_INLINE bool graph_canonicalize(const EGraph *graph, const Table *table, const uint32_t *arguments,
                                      uint32_t *canonical) {
  uint32_t difference = 0;
  for (uint32_t i = 0; i < table->signature.arity; i++) {
    uint32_t value = table_has_class_argument(table, i) ? graph_find(graph, arguments[i]) : arguments[i];
    difference |= value ^ arguments[i];
    canonical[i] = value;
  }
  return difference;
}

static inline void *graph_analysis(const EGraph *graph, uint32_t root) {
  return graph->analyses.at + root * graph->options.analysis_bytes;
}
