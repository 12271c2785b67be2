/* Optimizing a corpus, one process for each file. docs/batch.md describes the output folder. */
#pragma once

#include "base/shard.h"
#include "pipeline/optimize_file.h"

typedef struct {
  Strings paths; /* files and folders */
  const char *output;
  Shard shard;
  uint64_t jobs;
  double max_seconds, max_megabytes; /* of processor time and resident memory for one file; 0 for no limit */
  bool force;                        /* redo what is finished */
  WorkspaceOptions workspace;
  OptimizeFileOptions file;
  const Progress *progress;
  /* Gets each file's errors and warnings as soon as it ends. */
  void (*tell)(const char *lines);
} BatchOptions;

/* The numbers of a report that are the same on every run. */
#define BATCH_FIGURES(X)                                                                                     \
  X(cost_before) X(cost_after) X(lower_bound) X(weight_cost) X(nodes) X(ops) X(opaque_ops)
#define X(name) BATCH_##name,
enum { BATCH_FIGURES(X) BATCH_FIGURE_COUNT };
#undef X

typedef struct {
  const char *input;
  const char *name;  /* its path within the output folder */
  const char *error; /* NULL unless it failed */
  uint64_t bytes;
  bool saturated;
  double figures[BATCH_FIGURE_COUNT];
} BatchFile;

/* A zeroed one is empty. */
typedef struct {
  Vec(BatchFile) files; /* this shard's, in order of name */
  const char *unit;
  size_t skipped, failed;
  Text summary; /* the path of the summaries, less their extensions */
  Arena strings;
} Batch;

/* Succeeds even if some files fail. The caller must have no other threads or children. */
bool batch_run(const BatchOptions *options, Batch *batch, Diag *diag);
void batch_free(Batch *batch);

/* The geometric mean of the speed-ups of the files that have a finite one. */
double batch_mean_speedup(const Batch *batch);
