/* A rebuilt graph as text for other tools. The rows of relations are left out. */
#pragma once

#include "base/text.h"
#include "egraph/egraph.h"

typedef struct {
  void *context;
  /* Optional: without it an opaque value is printed as its sort and number. */
  void (*print_opaque)(void *context, uint32_t sort, uint32_t value, Text *out);
  /* Optional: without it a node costs its constructor's :cost. An infinite cost marks it as subsumed. */
  double (*cost)(void *context, uint32_t node);
  const uint32_t *roots; /* without any, the classes named by `let` */
  size_t root_count;
} EgraphExport;

/* In egraph-serialize's format. Arguments that are not classes are spelled in the node's "op". */
void egraph_export_json(const EGraph *graph, const EgraphExport *options, Text *out);
/* For Graphviz, with a cluster per class. */
void egraph_export_dot(const EGraph *graph, const EgraphExport *options, Text *out);
