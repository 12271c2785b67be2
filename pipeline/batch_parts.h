/* What the files of the batch job share. */
#pragma once

#include "pipeline/batch.h"

/* In the output folder. It has a record for each file, of what its output was made from. */
#define BATCH_RECORDS ".packsat"
#define BATCH_SUMMARY "summary"

/* Fills `files`, and refuses a batch that would write over one of its inputs. */
bool batch_list_files(const BatchOptions *options, Batch *batch, Diag *diag);

/* A hash of all that decides an output, apart from the input. */
uint64_t batch_recipe(const BatchOptions *options, const Profile *profile);

/* If the output is still what this recipe makes of the input, fills in the figures. */
bool batch_file_is_finished(const BatchOptions *options, uint64_t recipe, BatchFile *file);
/* Writes the output and its record, and fills in the figures. */
bool batch_file_optimize(const BatchOptions *options, uint64_t recipe, BatchFile *file, Text *warnings,
                         Diag *diag);

/* Sets `summary`, and refuses to replace the database with one. */
bool batch_name_summaries(const BatchOptions *options, Batch *batch, const Store *store, Diag *diag);
bool batch_write_summaries(const BatchOptions *options, const Batch *batch, Diag *diag);
/* Infinite if nothing is left to do in a call. */
double batch_speedup(const BatchFile *file);
void batch_print_page(const Batch *batch, Text *out);
