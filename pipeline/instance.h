/* One function of a file, planned for this machine: what `run` and `compile` both start from. */
#pragma once

#include "kernels/runtime.h"
#include "pipeline/arguments.h"

typedef struct {
  const char *function; /* NULL for the first public one with results */
  ImportOptions import;
  const Arguments *arguments;
  bool exact;
  const Progress *progress;
} InstanceOptions;

/* It must not move once it is open. */
typedef struct {
  InstanceOptions options;
  const char *name; /* of the file, for messages */
  Module *module;
  Ir ir;
  Program program;
  Executable executable;
  Symbols symbols;
  uint32_t threads;
  Plan plan;
  Host host;
  Runtime *runtime;
  uint32_t made_up_weights; /* how many got seeded random data */
} Instance;

/* Reads the file and plans the function. Close the instance even after a failure. */
bool instance_open(Instance *instance, const char *path, const InstanceOptions *options, uint32_t threads,
                   Diag *diag);
void instance_close(Instance *instance);

/* Whether the arguments' sizes suit every op; if `static_only`, as far as is known without them. */
bool instance_check_sizes(const Instance *instance, bool static_only, Diag *diag);

/* Compiles the kernels and does the work on weights. */
bool instance_prepare(Instance *instance, bool prepare_only, Diag *diag);

/* True if there is no fault; otherwise reports it at its place in the source. */
bool instance_check(const Instance *instance, Fault fault, Diag *diag);
