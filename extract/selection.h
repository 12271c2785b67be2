/* A valid choice that can be edited. Reference counts keep its weight current, and edits can be undone. */
#pragma once

#include "extract/budget.h"
#include "extract/graph.h"

typedef struct {
  uint32_t class_id, node, references; /* as they were before the edit */
} SelectionEdit;

typedef struct {
  const Graph *graph;
  Budget *budget;
  uint32_t *choice;     /* per class; meaningful where it is referenced */
  uint32_t *references; /* per class: chosen nodes that use it, plus one for a root */
  Weight weight;
  Vec(SelectionEdit) journal;
  uint64_t *seen, visit;
  U32Vec stack;
} Selection;

typedef struct {
  size_t edits;
  Weight weight;
} SelectionMark;

/* `choice` is an answer's. */
void selection_init(Selection *selection, const Graph *graph, const uint32_t *choice, Budget *budget);
void selection_free(Selection *selection);

/* Gives a referenced class the node `plan[class_id]`. Classes that this brings in follow the plan too.
 * The result may hold a cycle: check it with selection_is_acyclic, or undo it. */
void selection_switch(Selection *selection, uint32_t class_id, const uint32_t *plan);
/* Whether no cycle can be reached from the classes whose node was set since the mark. */
bool selection_is_acyclic(Selection *selection, SelectionMark since);
void selection_undo(Selection *selection, SelectionMark mark);

static inline SelectionMark selection_mark(const Selection *selection) {
  return (SelectionMark){selection->journal.count, selection->weight};
}

static inline bool selection_has_node(const Selection *selection, uint32_t node) {
  uint32_t owner = selection->graph->nodes[node].owner;
  return selection->references[owner] && selection->choice[owner] == node;
}
