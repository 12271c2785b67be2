/* Optimizes a module to say what that does, and why. */
#pragma once

#include "pipeline/optimize.h"

/* Set what is wanted, and free the texts afterwards. */
typedef struct {
  bool wants_page, wants_graph;
  Text text;
  Text page;  /* HTML that needs nothing else */
  Text graph; /* of the block with the most nodes, in egraph-serialize's format */
} Explanation;

/* Rewrites the module in place, as optimize_module does. */
bool explain_module(Workspace *workspace, Module *module, const char *name, const OptimizeOptions *options,
                    Explanation *explanation, Diag *diag);
