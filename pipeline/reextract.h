/* Extracts a saved graph under any profile, without the file that it came from. */
#pragma once

#include "pipeline/optimize_file.h"

typedef struct {
  const char *name; /* the graph's label, or the start of its hash */
  WorkspaceOptions workspace;
  /* Its limit on nodes, unless 0, and its extra rules replace the graph's. The other search options stay. */
  OptimizeOptions optimize;
  OutputPaths paths;
} ReextractOptions;

/* Writes a module with one function. Its arguments are the block's inputs, then its weights. It opens the
 * workspace, which is to be closed in any case. */
bool reextract(const ReextractOptions *options, Workspace *workspace, OptimizeReport *report, Diag *diag);
