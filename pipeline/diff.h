/* Differential testing: a program, packsat's result and the greedy rivals' results, run on the same data. */
#pragma once

#include "pipeline/optimize.h"
#include "pipeline/rival.h"

/* X(name, words). A case gets the last class that applies. Those from DIFF_GREEDY_CRASHED on are findings. */
#define DIFF_CLASSES(X)                                                                                      \
  X(AGREE, "agree")                                                                                          \
  X(GREEDY_SLOWER, "greedy slower")                                                                          \
  X(NOT_RUN, "not run")                                                                                      \
  X(GREEDY_CRASHED, "greedy crashed")                                                                        \
  X(GREEDY_INVALID, "greedy invalid")                                                                        \
  X(GREEDY_WRONG, "greedy wrong")                                                                            \
  X(PACKSAT_AT_FAULT, "packsat at fault")                                                                    \
  X(BAD_INPUT, "bad input")

typedef enum {
#define X(name, words) DIFF_##name,
  DIFF_CLASSES(X)
#undef X
      DIFF_CLASS_COUNT,
} DiffClass;

const char *diff_class_name(DiffClass class);
static inline bool diff_is_finding(DiffClass class) { return class >= DIFF_GREEDY_CRASHED; }

enum { DIFF_REASON_BYTES = 400 };

/* Holds no pointers, as it crosses between processes. */
typedef struct {
  DiffClass class;
  uint32_t rival; /* the one at fault, or else the cheapest; IR_NONE if there is neither */
  uint32_t calls; /* on which the results were compared */
  double input_cost, packsat_cost,
      greedy_cost; /* negative if unknown; greedy's is its cheapest correct result's */
  char reason[DIFF_REASON_BYTES];
} Verdict;

typedef struct {
  WorkspaceOptions workspace;
  OptimizeOptions optimize;
  const Rival *rivals;
  size_t rival_count;
  uint64_t seed;        /* of the data */
  bool scrambles;       /* packsat chooses at random among equal programs */
  bool only_rivals;     /* packsat's result is neither made nor checked */
  unsigned cpu_seconds; /* for packsat on one case, and for one run of a rival */
} DiffOptions;

typedef struct {
  /* Gives a case's module, or NULL after an error, and appends a text with its `// inputs:` lines. */
  Module *(*load)(void *context, size_t number, Text *text, const char **name, Diag *diag);
  void *context;
  size_t count;
} DiffCases;

/* Judges the cases in child processes, so that a crash or a hang is a verdict too. False if the profile or
 * the database cannot be opened. */
bool diff_judge(const DiffCases *cases, const DiffOptions *options, Verdict *verdicts, Diag *diag);

/* Judges one case in this process, given each rival's answer. The module becomes packsat's result. */
Verdict diff_judge_one(Workspace *workspace, Module *module, const Source *source, const RivalAnswer *answers,
                       const DiffOptions *options);
Verdict diff_verdict(DiffClass class, const char *reason);
