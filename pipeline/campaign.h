/* Differential testing on random programs, with each fault shrunk and its repeats grouped. */
#pragma once

#include "base/shard.h"
#include "pipeline/shrink.h"

typedef struct {
  DiffOptions diff; /* its seed makes the programs too */
  uint64_t count;
  Shard shard;
  uint64_t max_shrinks;            /* of faults with one gist; later ones count as repeats of the commonest */
  const volatile int *interrupted; /* may be NULL */
  const Progress *progress;
} CampaignOptions;

typedef struct {
  Culprit culprit;       /* the smallest of its group */
  uint64_t first, count; /* the number of the first program that showed it, and how many did */
  uint64_t shrunk;
  Text gist, key;
  Text program; /* with its `// inputs:` lines */
} Finding;

/* A zeroed one is empty. */
typedef struct {
  uint64_t counts[DIFF_CLASS_COUNT];
  uint64_t priced, greedy_cheaper; /* programs on which both have a cost, and greedy's is the lower */
  double log_ratio;                /* the sum over those of log(greedy's cost / packsat's) */
  Vec(Finding) findings;
} Campaign;

bool campaign_run(const CampaignOptions *options, Campaign *campaign, Diag *diag);
void campaign_free(Campaign *campaign);
