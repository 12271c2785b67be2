#include "extract/search.h"

#include "base/memory.h"
#include "extract/greedy.h"
#include "extract/selection.h"

static void try_node(Selection *selection, uint32_t node, uint32_t *plan) {
  uint32_t owner = selection->graph->nodes[node].owner, planned = plan[owner];
  SelectionMark mark = selection_mark(selection);
  plan[owner] = node;
  selection_switch(selection, owner, plan);
  plan[owner] = planned;
  if (selection->weight >= mark.weight || !selection_is_acyclic(selection, mark))
    selection_undo(selection, mark);
  selection->journal.count = 0;
}

void search_improve(const Graph *graph, Answer *answer, Budget *budget) {
  uint32_t *plan = NEW(uint32_t, graph->class_count);
  Weight *price = NEW(Weight, graph->class_count);
  Selection selection;
  selection_init(&selection, graph, answer->choice, budget);
  do {
    greedy_choose(graph, selection.choice, plan, price);
    budget->spent += graph->node_count;
    for (uint32_t node = 0; node < graph->node_count && budget_remains(budget); node++)
      if (selection.references[graph->nodes[node].owner]) try_node(&selection, node, plan);
  } while (answer_offer(answer, graph, selection.choice));
  selection_free(&selection);
  free(plan);
  free(price);
}
