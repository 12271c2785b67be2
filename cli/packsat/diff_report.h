/* What `packsat diff` prints: a table, the same as JSON, and reproducers. */
#pragma once

#include "pipeline/campaign.h"

typedef struct {
  const DiffOptions *options;
  const char *unit;
  Text table, json;
} DiffReport;

void diff_report_cases(DiffReport *report, const char *const *names, const Verdict *verdicts, size_t count);
/* `paths` has each finding's reproducer. */
void diff_report_campaign(DiffReport *report, const Campaign *campaign, const Text *paths, double seconds);

/* A file that says what is wrong with it, and how to see that. `flags` are those of `packsat diff` that
 * matter besides the rival. */
void diff_report_reproducer(const Finding *finding, const DiffOptions *options, const char *flags, Text *out);
/* Appends a word as the shell reads it. */
void diff_report_quote(const char *word, Text *out);
