#pragma once

#include "extract/graph.h"

/* All blocks, each before its kids, such that few are waiting at a time. Released with free(). */
uint32_t *schedule_blocks(const Graph *graph);
