/* Makes a random program that shows a fault as small as it can. */
#pragma once

#include "pipeline/diff.h"
#include "pipeline/recipe.h"

typedef struct {
  Recipe recipe;
  Verdict verdict;
  Text passes; /* if the rival at fault is a list of passes: those that are needed */
} Culprit;

bool shrink_judge(const Recipe *recipes, size_t count, const DiffOptions *options, Verdict *verdicts,
                  Diag *diag);

/* Keeps the class of the verdict and, unless the fault is a wrong value, the gist of its reason. */
bool shrink(Culprit *culprit, const DiffOptions *options, Diag *diag);

/* Appends what repeats of a fault share: its class, and its reason without names, numbers and types. */
void shrink_gist(const Verdict *verdict, Text *out);
