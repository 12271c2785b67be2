/* The main job: from a program, or a whole module, to the cheapest equal one. */
#pragma once

#include "mlir/export.h"
#include "pipeline/assume.h"
#include "pipeline/menu.h"
#include "pipeline/workspace.h"
#include "rules/search.h"

/* The stages of one block's optimization, for callers that look inside it. */
typedef struct {
  Search search;
  Program best;
  U32Vec best_nodes; /* the e-node that each value of `best` spells; empty if the input stayed best */
  Menu menu;
  uint32_t *choice; /* from the menu; NULL if the input stayed best */
} Optimization;

/* A block of a module, once its best form is known and before that is written. */
typedef struct {
  const ModuleBlock *block;
  const Import *import;
  Optimization *optimization;
  const Profile *profile;
  CostScope scope;
} Inspection;

typedef struct {
  void (*inspect)(void *context, const Inspection *inspection); /* may be NULL */
  void *context;
} Inspector;

typedef struct {
  SearchOptions search; /* its tiles come from the profile */
  ImportOptions import;
  ExportOptions export;
  const Assumptions *assumptions; /* for the blocks of a module; may be NULL */
  double measure_seconds;         /* for timing the kernels of the best programs */
  uint64_t scramble;              /* for testing: unless 0, seeds arbitrary tiles and costs */
  bool sizes_are_unified;         /* the program has been through optimize_program before */
  bool verify;                    /* check the steps that lead to the result */
  Inspector inspector;
  const Progress *progress;
} OptimizeOptions;

/* Sums over blocks. Start from a zeroed one. */
typedef struct {
  double cost_before, cost_after, lower_bound;
  double weight_cost;       /* of the work on weights that is left in the output */
  double measuring_seconds; /* spent so far, out of the options' budget */
  uint64_t nodes, ops, opaque_ops, folded_constants, blocks, cached_blocks;
  uint64_t checked_steps, unchecked_steps; /* the latter could not be evaluated */
  EgraphStop stop;                         /* a limit that some search ran into */
  bool out_of_time;                        /* the clock ended some extraction */
  Text left_alone;                         /* a line for each opaque op */
  Text warnings;
} OptimizeReport;

void optimize_report_free(OptimizeReport *report);
/* With its unit, which is a profile's. */
void optimize_print_cost(double cost, const char *unit, Text *out);

/* `program` has its sizes unified in place. The result inherits from it, has no folded constants yet and must
 * stay where it is. `label` names the block in the database; without one, its graph is not kept. */
bool optimize_program(Workspace *workspace, Ir *ir, Program *program, const char *label,
                      const OptimizeOptions *options, Optimization *result, OptimizeReport *report,
                      Diag *diag);
void optimization_free(Optimization *result);

/* Rewrites the module in place and verifies it. */
bool optimize_module(Workspace *workspace, Module *module, const char *name, const OptimizeOptions *options,
                     OptimizeReport *report, Diag *diag);
