#include "extract/selection.h"

#include "base/memory.h"

void selection_init(Selection *selection, const Graph *graph, const uint32_t *choice, Budget *budget) {
  *selection = (Selection){.graph = graph,
                           .budget = budget,
                           .choice = NEW(uint32_t, graph->class_count),
                           .references = NEW(uint32_t, graph->class_count),
                           .seen = NEW(uint64_t, graph->class_count)};
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++) {
    uint32_t node = selection->choice[class_id] = choice[class_id];
    if (node == EXTRACT_NONE) continue;
    selection->references[class_id] += graph->is_root[class_id];
    selection->weight += graph->nodes[node].weight;
    graph_each_kid (kid, graph, node) selection->references[*kid]++;
  }
}

void selection_free(Selection *selection) {
  free(selection->choice);
  free(selection->references);
  free(selection->seen);
  vec_free(&selection->journal);
  vec_free(&selection->stack);
}

static void record(Selection *selection, uint32_t class_id) {
  vec_push(&selection->journal,
           (SelectionEdit){class_id, selection->choice[class_id], selection->references[class_id]});
  selection->budget->spent++;
}

static void acquire(Selection *selection, uint32_t first_node, const uint32_t *plan) {
  vec_push(&selection->stack, first_node);
  while (selection->stack.count) {
    uint32_t node = vec_pop(&selection->stack);
    selection->weight += selection->graph->nodes[node].weight;
    graph_each_kid (kid, selection->graph, node) {
      record(selection, *kid);
      if (selection->references[*kid]++) continue;
      selection->choice[*kid] = plan[*kid];
      vec_push(&selection->stack, plan[*kid]);
    }
  }
}

static void release(Selection *selection, uint32_t first_node) {
  vec_push(&selection->stack, first_node);
  while (selection->stack.count) {
    uint32_t node = vec_pop(&selection->stack);
    selection->weight -= selection->graph->nodes[node].weight;
    graph_each_kid (kid, selection->graph, node) {
      record(selection, *kid);
      if (--selection->references[*kid]) continue;
      vec_push(&selection->stack, selection->choice[*kid]);
      selection->choice[*kid] = EXTRACT_NONE;
    }
  }
}

void selection_switch(Selection *selection, uint32_t class_id, const uint32_t *plan) {
  uint32_t old = selection->choice[class_id];
  record(selection, class_id);
  selection->choice[class_id] = plan[class_id];
  acquire(selection, plan[class_id], plan);
  release(selection, old);
}

/* A depth-first search within one block. `seen` is `visit` on the current path, and one more once left. */
static bool reaches_cycle(Selection *selection, uint32_t start) {
  const Graph *graph = selection->graph;
  vec_push(&selection->stack, start);
  while (selection->stack.count) {
    uint32_t class_id = vec_last(&selection->stack);
    if (selection->seen[class_id] >= selection->visit) {
      selection->seen[vec_pop(&selection->stack)] = selection->visit + 1;
      continue;
    }
    selection->seen[class_id] = selection->visit;
    selection->budget->spent += 2;
    graph_each_kid (kid, graph, selection->choice[class_id]) {
      if (selection->seen[*kid] == selection->visit) {
        selection->stack.count = 0;
        return true;
      }
      if (selection->seen[*kid] < selection->visit && graph->block[*kid] == graph->block[start])
        vec_push(&selection->stack, *kid);
    }
  }
  return false;
}

bool selection_is_acyclic(Selection *selection, SelectionMark since) {
  selection->visit += 2;
  for (size_t i = since.edits; i < selection->journal.count; i++) {
    SelectionEdit edit = selection->journal.at[i];
    if (selection->references[edit.class_id] && selection->choice[edit.class_id] != edit.node &&
        reaches_cycle(selection, edit.class_id))
      return false;
  }
  return true;
}

void selection_undo(Selection *selection, SelectionMark mark) {
  while (selection->journal.count > mark.edits) {
    SelectionEdit edit = vec_pop(&selection->journal);
    selection->choice[edit.class_id] = edit.node;
    selection->references[edit.class_id] = edit.references;
  }
  selection->weight = mark.weight;
}
