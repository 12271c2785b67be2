/* The cheapest acyclic choice of one node per needed class, counting shared classes once. */
#pragma once

#include "base/vec.h"
#include <signal.h>
#include <stdbool.h>

#define EXTRACT_NONE UINT32_MAX

typedef struct {
  uint32_t owner; /* its class */
  uint32_t first_kid, kid_count;
  double cost; /* a node whose cost is not finite is never chosen */
  /* Decides between choices of equal cost: the smaller sum wins. */
  uint32_t tie_break;
} ExtractNode;

/* Classes are numbered from 0. A zeroed problem is empty. */
typedef struct {
  uint32_t class_count;
  Vec(ExtractNode) nodes;
  U32Vec kids, roots; /* classes */
} ExtractProblem;

typedef struct {
  /* A valid choice per class that the answer must not cost more than, or NULL. */
  const uint32_t *incumbent;
  /* Scales every work budget, so that equal inputs give equal answers; 1 suits interactive use. */
  double effort;
  /* The backstop: the best answer so far is returned after this long (INFINITY for never), or once the flag
   * is set. */
  double seconds;
  const volatile sig_atomic_t *interrupted;
} ExtractOptions;

typedef struct {
  uint32_t *choice; /* per class: a node, or EXTRACT_NONE where the class is not needed */
  double cost, lower_bound;
  bool out_of_time; /* the clock or the flag ended the search, so another run may differ */
} Extraction;

/* Returns the new node's number. Raises `class_count` to cover the classes that it names. */
uint32_t extract_add_node(ExtractProblem *problem, uint32_t owner, double cost, uint32_t tie_break,
                          const uint32_t *kids, uint32_t kid_count);
void extract_problem_free(ExtractProblem *problem);

/* False if some root has no acyclic term. Otherwise the caller frees `result->choice`. */
bool extract(const ExtractProblem *problem, const ExtractOptions *options, Extraction *result);
