/* The most that it can cost to add a class to an answer that holds another class of the same block.
 * In a layout graph that is the price of converting one layout into another. */
#pragma once

#include "extract/budget.h"
#include "extract/graph.h"

typedef struct {
  const Graph *graph;
  Budget *budget;
  const Weight *price; /* per class: its lightest tree */
  bool *required;      /* per class: every answer under consideration holds it */
  Weight *alone;       /* per class: the most it costs given only the required classes */
  Weight **columns;    /* per class, once asked for */
  U32Vec queue;
} Conversions;

/* The roots start out required. */
void conversions_init(Conversions *conversions, const Graph *graph, const Weight *price, Budget *budget);
void conversions_free(Conversions *conversions);
void conversions_require(Conversions *conversions, uint32_t class_id);
/* Releases the block's columns. */
void conversions_forget(Conversions *conversions, uint32_t block);
const Weight *conversions_compute(Conversions *conversions, uint32_t source);

/* The prices given `source`, for each class of its block in order. They do not count on the block's
 * required classes, which may yet come to depend on the class that is priced. */
static inline const Weight *conversions_from(Conversions *conversions, uint32_t source) {
  return conversions->columns[source] ? conversions->columns[source]
                                      : conversions_compute(conversions, source);
}
