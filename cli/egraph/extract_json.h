/* The egraph-serialize format: reads an e-graph, and writes what was extracted from it. */
#pragma once

#include "base/diag.h"
#include "base/intern.h"
#include "extract/extract.h"

/* The names' ids are the problem's class and node numbers. A zeroed one is empty. */
typedef struct {
  ExtractProblem problem;
  Interner class_names, node_names;
} NamedProblem;

bool extract_json_read(const Source *source, NamedProblem *named, Diag *diag);
void extract_json_write(const NamedProblem *named, const Extraction *extraction, Text *output);
void named_problem_free(NamedProblem *named);
