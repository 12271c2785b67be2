/* The state of a rebuilt graph as flat arrays without pointers or padding, ready to be stored. */
#pragma once

#include "base/text.h"
#include "egraph/egraph.h"

typedef struct {
  uint32_t table, class_id;
  uint32_t twin;    /* the live node that it is congruent to; itself if it is live */
  uint32_t creator; /* a rule, or EGRAPH_NONE */
  uint32_t subsumed;
} EgraphImageNode;

typedef struct {
  Vec(EgraphImageNode) nodes; /* by id */
  U32Vec arguments;           /* of each node in turn */
  Vec(EgraphStep) unions;
  Text analyses; /* of each node that is its own class_id, in turn */
  Vec(int64_t) integers;
  Text strings;               /* each ends in a zero byte */
  Vec(uint64_t) applications; /* by rule */
} EgraphImage;

void egraph_save(const EGraph *graph, EgraphImage *image);
/* Replaces the state of a graph that has the same options, declarations and rules; ids are kept. Returns
 * false, leaving the graph reset, if the image does not fit. Opaque values and analyses are taken on trust.
 */
bool egraph_restore(EGraph *graph, const EgraphImage *image);
void egraph_image_free(EgraphImage *image);
