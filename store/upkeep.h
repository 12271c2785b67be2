/* Jobs on a whole database. */
#pragma once

#include "store/store.h"

/* A table for people of the e-graphs, machines and results. */
bool store_list(Store *store, Text *out, Diag *diag);
/* The machines with their models and measurements, and the list of e-graphs, as JSON. */
bool store_export(Store *store, Text *out, Diag *diag);
/* One e-graph in egraph-serialize's JSON format. `name` is its label or the start of its hash. */
bool store_export_graph(Store *store, const char *name, Text *out, Diag *diag);

/* Copies in what another database has, in one transaction. Doing it again changes nothing. */
bool store_merge(Store *store, const char *path, Diag *diag);

/* Checks the file's structure and every checksum. Each fault is an error. */
bool store_check(Store *store, Diag *diag);

typedef struct {
  uint64_t max_bytes;  /* UINT64_MAX for no limit */
  double max_age_days; /* of e-graphs and results since their last use; INFINITY for no limit */
} StorePrune;

/* Drops what is damaged, too old or over the size, and gives the room back to the file system.
 * Appends a line that says how much went. */
bool store_prune(Store *store, const StorePrune *limits, Text *summary, Diag *diag);
