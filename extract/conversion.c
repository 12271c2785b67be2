#include "extract/conversion.h"

#include "base/memory.h"
#include <string.h>

/* Any price on the way is a valid bound, so a large block may be left half done. */
enum { MAX_UPDATES = 1024 };

/* Makes `source` free, and passes the saving on to the classes of its block, whose prices are `column`. */
static void spread_saving(Conversions *conversions, uint32_t source, Weight *column) {
  const Graph *graph = conversions->graph;
  uint32_t first = graph->first_class[graph->block[source]];
  uint32_t end_node = graph->first_node[graph->first_class[graph->block[source] + 1]];
  column[source - first] = 0;
  conversions->queue.count = 0;
  vec_push(&conversions->queue, source);
  for (size_t i = 0; i < conversions->queue.count && i < MAX_UPDATES; i++) {
    graph_each_use (use, graph, conversions->queue.at[i]) {
      if (*use >= end_node) break;
      const GraphNode *node = &graph->nodes[*use];
      Weight price = weight_max(node->weight, 0);
      graph_each_kid (kid, graph, *use)
        price = weight_add(price, *kid >= first ? column[*kid - first] : conversions->alone[*kid]);
      conversions->budget->spent++;
      if (price >= column[node->owner - first]) continue;
      column[node->owner - first] = price;
      vec_push(&conversions->queue, node->owner);
    }
  }
}

void conversions_init(Conversions *conversions, const Graph *graph, const Weight *price, Budget *budget) {
  *conversions = (Conversions){.graph = graph,
                               .budget = budget,
                               .price = price,
                               .required = NEW(bool, graph->class_count),
                               .alone = NEW(Weight, graph->class_count),
                               .columns = NEW(Weight *, graph->class_count)};
  memcpy(conversions->alone, price, graph->class_count * sizeof(Weight));
  for (uint32_t class_id = 0; class_id < graph->class_count; class_id++)
    if (graph->is_root[class_id]) conversions_require(conversions, class_id);
}

void conversions_free(Conversions *conversions) {
  for (uint32_t block = 0; block < conversions->graph->block_count; block++)
    conversions_forget(conversions, block);
  free(conversions->required);
  free(conversions->alone);
  free((void *)conversions->columns);
  vec_free(&conversions->queue);
}

void conversions_require(Conversions *conversions, uint32_t class_id) {
  const Graph *graph = conversions->graph;
  conversions->required[class_id] = true;
  spread_saving(conversions, class_id, conversions->alone + graph->first_class[graph->block[class_id]]);
}

void conversions_forget(Conversions *conversions, uint32_t block) {
  const uint32_t *first = conversions->graph->first_class + block;
  for (uint32_t class_id = first[0]; class_id < first[1]; class_id++) {
    free(conversions->columns[class_id]);
    conversions->columns[class_id] = NULL;
  }
}

const Weight *conversions_compute(Conversions *conversions, uint32_t source) {
  const uint32_t *first = conversions->graph->first_class + conversions->graph->block[source];
  size_t count = first[1] - first[0];
  Weight *column = memory_resize(NULL, count, sizeof(Weight));
  memcpy(column, conversions->price + first[0], count * sizeof(Weight));
  conversions->budget->spent += count;
  spread_saving(conversions, source, column);
  return conversions->columns[source] = column;
}
